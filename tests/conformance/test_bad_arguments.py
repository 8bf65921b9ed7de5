"""Whatever a function is given, the outcome is cv2's answer or a lucidcv.error."""

import random
from collections.abc import Iterator

import cv2
import numpy as np
import pytest
from deliberate_differences import DIFFERENCES
from helpers import ROOT, assert_same
from isolated_cv2 import Refusal
from recorded_calls import Call, OnDevice, recorded_calls
from spoiled_calls import Spoiled, spoilings
from spoiled_trial import Trial

import lucidcv
from lucidcv.dispatch.comparison import cases
from lucidcv.dispatch.support import RECORDS
from lucidcv.umat.calls import to_host

TRIALS_PER_FUNCTION = 16

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def fault_of(case, spoiled, reference):
    """What is wrong with the outcome of a spoiled call, or ""."""
    try:
        result = spoiled.call.run(lucidcv)
        result = to_host(list(result) if isinstance(result, Iterator) else result)
    except lucidcv.error as failure:
        return "" if failure.args and failure.args[0] else "raised an error without a message"
    except Exception as failure:
        return f"raised {failure!r}"
    trial = Trial(case, spoiled, result, reference, reference.answer(spoiled.call))
    fault = trial.deviation(trial.answer)
    return "" if fault and any(difference.explains(trial) for difference in DIFFERENCES) else fault


def chosen_spoilings(name, exhaustive):
    """Pairs of a case and a spoiled call: all, or a seeded few in which each parameter is as likely as another."""
    usable = [case for case in cases(name) if case.dtype != np.float64]
    if exhaustive:
        return [
            (case, way) for case in usable for call in recorded_calls(case) for ways in spoilings(call) for way in ways
        ]
    chance = random.Random(name)
    drawn = chance.choices(range(len(usable)), k=TRIALS_PER_FUNCTION)
    chosen = []
    for number, case in enumerate(usable):
        if number in drawn:
            parameters = [ways for call in recorded_calls(case) for ways in spoilings(call)]
            chosen += [(case, chance.choice(chance.choice(parameters))) for _ in range(drawn.count(number))]
    return chosen


@pytest.mark.parametrize("name", sorted(RECORDS))
def test_bad_arguments(name, reference, pytestconfig):
    faults = []
    for case, spoiled in chosen_spoilings(name, pytestconfig.getoption("exhaustive")):
        print(spoiled.call, flush=True)  # what is left to go by after a crash
        if fault := fault_of(case, spoiled, reference):
            faults.append(f"{spoiled.call}: {fault}")
        lucidcv.ocl.finish()
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def test_each_difference_is_in_the_manual():
    manual = " ".join((ROOT / "docs" / "differences.md").read_text("utf-8").split())
    assert [difference.reason for difference in DIFFERENCES if difference.reason not in manual] == []


def raising(failure):
    def flip(src, flipCode):
        raise failure

    return flip


IMAGE = np.arange(30, dtype=np.uint8).reshape(5, 6)
BATCH = np.stack([IMAGE, IMAGE + 1])[..., None]


@pytest.mark.parametrize(
    ("flip", "src", "code", "fault"),
    [
        (lambda src, code: src.get()[:, ::-1], IMAGE, "text", "gave a result, but cv2 refuses"),
        (lambda src, code: src.get()[:, ::-1], IMAGE, -999, "values differ"),
        (lambda src, code: src.get()[[0, 0], :, ::-1], BATCH, 1, "cv2 refuses"),
        (raising(TypeError("no number")), IMAGE, "text", "raised TypeError"),
        (raising(lucidcv.error()), IMAGE, "text", "without a message"),
        (raising(lucidcv.error("no number")), IMAGE, "text", ""),
        (lambda src, code: src.get()[::-1, ::-1], IMAGE, -999, ""),
        (lambda src, code: src.get()[:, :, ::-1], BATCH, 1, ""),
    ],
)
def test_the_check_tells_a_careless_function_from_a_careful_one(flip, src, code, fault, reference, monkeypatch):
    case = next(cases("flip"))
    spoiled = Spoiled("flipCode", code, lambda value: Call(("flip",), {0: OnDevice(src), 1: value}))
    monkeypatch.setattr(lucidcv, "flip", flip)
    found = fault_of(case, spoiled, reference)
    assert fault in found if fault else not found


@pytest.mark.parametrize(
    "call",
    [
        lambda cv: cv.Canny(IMAGE, 1, 2, L2gradient=None),
        lambda cv: cv.getDerivKernels(1, 1, 3, normalize=None),
        lambda cv: cv.add(IMAGE, True),
    ],
)
def test_odd_arguments_that_cv2_takes_are_not_refused(call):
    assert_same(call(lucidcv), call(cv2))


def test_bounds_of_one_pixel_act_as_scalars():
    image, low, high = np.dstack([IMAGE] * 3), (1, 2, 3), (20, 9, 12)
    assert_same(lucidcv.inRange(image, np.uint8([[low]]), np.uint8([[high]])), cv2.inRange(image, low, high))


def test_cv2_answers_again_after_its_process_has_died(reference):
    assert isinstance(reference.answer(Call(("os", "_exit"), {0: 1})), Refusal)
    assert np.array_equal(reference.answer(Call(("flip",), {0: IMAGE, 1: 0})), cv2.flip(IMAGE, 0))
