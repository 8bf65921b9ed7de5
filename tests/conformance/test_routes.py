"""A call on plain arrays gives the same in cv2 as on the device. These tests hold for any cv2 that is installed."""

import inspect
import random
from dataclasses import replace

import numpy as np
import pytest
from both_routes import disagreement
from deliberate_differences import NEAR_FLOAT32_LIMIT, SENSITIVE_TO_NON_FINITE, is_beyond
from helpers import skip_without_float64
from recorded_calls import OnDevice, plain, recorded_calls
from spoiled_calls import spoilings

import lucidcv
from lucidcv.dispatch import routing
from lucidcv.dispatch.comparison import cases
from lucidcv.dispatch.support import RECORDS

ROUTED = [name for name in sorted(RECORDS) if RECORDS[name].route]
#: The manual promises what these make of NaN, although it leaves other non-finite results open.
DEFINED_FOR_NAN = {"bilateralFilter", "minMaxLoc", "norm", "reduce", "magnitude", "threshold"}
NEED_THE_REFERENCE_VERSION = {
    "addWeighted",
    "blendLinear",
    "scaleAdd",
    "remap",
    "warpAffine",
    "warpPerspective",
    "multiply",
    "divide",
    "filter2Dp",
    "phaseCorrelate",
    "finiteMask",
    "thresholdWithMask",
    *(name for name in ROUTED if name.startswith(("Stereo", "DIS", "Variational", "Background"))),
}
TRIALS_PER_FUNCTION = 16
MODES = range(8)

pytestmark = pytest.mark.usefixtures("fallback_allowed")


@pytest.fixture(autouse=True)
def fenced_buffers():
    """In place of the folder's own: the kernels are not under test here."""


@pytest.mark.parametrize("name", ROUTED)
def test_examples_agree(name, pytestconfig):
    outcomes = {}
    for case in cases(name, exhaustive=pytestconfig.getoption("exhaustive")):
        if case.dtype == np.float64:
            skip_without_float64(case.dtype)
        outcomes |= {str(call): disagreement(case, call) for call in recorded_calls(case)}
    assert {call: fault for call, fault in outcomes.items() if fault} == {}
    assert "" in outcomes.values() or (
        routing.cv2_version() < routing.REFERENCE_CV2 and name in NEED_THE_REFERENCE_VERSION
    )


@pytest.mark.skipif(routing.cv2_version() < routing.REFERENCE_CV2, reason="an older cv2 sees columns")
@pytest.mark.parametrize("name", [name for name in ROUTED if RECORDS[name].route.flat_as_is])
def test_flat_arrays_agree(name):
    usable = [case for case in cases(name) if case.dtype != np.float64]
    outcomes = (disagreement(case, flattened(call)) for case in usable for call in recorded_calls(case))
    assert [fault for fault in outcomes if fault] == []


def other_forms(array):
    """Valid arrays that no example has."""
    yield from (np.zeros_like(array), np.ones_like(array), array.astype(array.dtype.newbyteorder()))
    if array.dtype.kind in "if":
        yield -array
    if array.ndim == 2:
        yield array[..., None]


def odd_calls(call):
    """With each bad argument, each mode, and each other form of an array."""
    for ways in spoilings(call):
        yield from (way.call for way in ways if not (type(way.value) is int and way.value == 999))  # only slow
    parameters = inspect.signature(call.function(lucidcv)).parameters
    left_out = {name: p.default for name, p in list(parameters.items())[sum(type(k) is int for k in call.arguments) :]}
    for key, value in (left_out | call.arguments).items():
        if isinstance(value, int) and not isinstance(value, bool):
            yield from (call.changed(key, mode) for mode in MODES)
        elif isinstance(plain(value), np.ndarray):
            yield from (call.changed(key, OnDevice(form)) for form in other_forms(plain(value)))
    for shape in ((1, 1), (1, 5), (5, 1), (2, 3)):
        yield call.mapped(lambda v, shape=shape: v.array[: shape[0], : shape[1]] if isinstance(v, OnDevice) else v)
    yield flattened(call)


def flattened(call):
    """With the first row of each image as a flat array."""
    return call.mapped(lambda v: OnDevice(v.array[0].ravel()) if isinstance(v, OnDevice) and v.array.size > 256 else v)


def is_left_open(name, call):
    """Whether it has pixels for which the manual allows other results than cv2's."""
    is_sensitive = name in [*SENSITIVE_TO_NON_FINITE.split(), "cvtColor"] and name not in DEFINED_FOR_NAN
    images = [value for value in map(plain, call.values()) if isinstance(value, np.ndarray)]
    return is_sensitive and any(
        is_beyond(image, NEAR_FLOAT32_LIMIT) for image in images[: 1 if "map" in name else None]
    )


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", ROUTED)
def test_odd_calls_agree(name, pytestconfig):
    usable = [case for case in cases(name) if case.dtype != np.float64]
    trials = [(case, odd) for case in usable for call in recorded_calls(case) for odd in odd_calls(call)]
    random.Random(name).shuffle(trials)
    faults, compared = [], 0
    for case, call in trials:
        if compared == TRIALS_PER_FUNCTION and not pytestconfig.getoption("exhaustive"):
            break
        if not is_left_open(name, call):
            print(call, flush=True)  # what is left to go by after a crash
            fault = disagreement(case, call, loosest_tolerance(name))
            compared += fault is not None
            faults += [f"{call}: {fault}"] * bool(fault)
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def loosest_tolerance(name):
    """An odd call may be in another mode than its example."""
    tolerances = [example.tolerance or RECORDS[name].tolerance for example in RECORDS[name].examples]
    tolerances.append(RECORDS[name].tolerance)
    steps, relative = max(each.steps for each in tolerances), max(each.relative for each in tolerances)
    return replace(tolerances[0], steps=steps, relative=relative)
