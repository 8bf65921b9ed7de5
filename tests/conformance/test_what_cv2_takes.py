"""Calls that no example makes, but that cv2 takes. Here an error is as wrong as another result."""

import re
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
import pytest
from helpers import assert_same
from isolated_cv2 import Refusal
from recorded_calls import Call, OnDevice, plain, recorded_calls
from spoiled_calls import Spoiled
from spoiled_trial import Trial

import lucidcv
from lucidcv.dispatch.comparison import cases
from lucidcv.dispatch.host import member_at
from lucidcv.dispatch.support import RECORDS
from lucidcv.umat.calls import to_host

OF_CV2 = sorted(name for name in RECORDS if member_at(cv2, name))
#: Required in one form of a function and absent from the other, so that None leaves a call with neither.
PICKS_THE_FORM = {("divide", "scale"), ("reduce", 1), ("reduce", 2)}

pytestmark = pytest.mark.filterwarnings("ignore::lucidcv.FallbackWarning")


@pytest.fixture(autouse=True)
def fenced_buffers():
    """In place of the folder's own: the kernels are not under test here."""


def faults_of(name, variations, reference, every_example=False):
    """What is wrong with those of the `variations` of a function's examples that cv2 takes."""
    usable = {case.number: case for case in reversed([*cases(name)]) if case.dtype != np.float64}
    faults = []
    for case in usable.values() if every_example else [usable[min(usable)]]:
        for call in variations(recorded_calls(case)[-1]):
            if not isinstance(answer := reference.answer(call), Refusal):
                fault = fault_of(case, call, answer, reference)
                faults += [f"{call}: {fault}"] * bool(fault)
    return faults


def fault_of(case, call, answer, reference):
    try:
        result = call.run(lucidcv)
    except lucidcv.error as failure:
        return f"cv2 takes it, but we raise: {failure}"
    result = to_host(list(result) if isinstance(result, Iterator) else result)
    # The example's tolerance holds for its own mode, and the record's for any other.
    same, other = (Trial(case, Spoiled(key, None, lambda _: call), result, reference, answer) for key in ("", "flags"))
    return same.deviation(answer) and other.deviation(answer)


def with_none(call):
    """With None for each argument that is no array, for each keyword of cv2's, and in the places after the last."""
    if call.arguments.get("borderMode") == cv2.BORDER_TRANSPARENT:
        return  # with another size, cv2 leaves the border undefined
    given = [key for key, value in call.arguments.items() if isinstance(value, int | float | tuple)]
    given = [key for key in given if (call.name, key) not in PICKS_THE_FORM]
    overloads = re.findall(r"^\w+\((.*)\) ->", call.function(cv2).__doc__ or "", re.MULTILINE)
    keywords = dict.fromkeys(re.findall(r"\w+", " ".join(overloads)))
    keywords.pop("masks", None)  # it picks the form for a list of images
    yield from (call.changed(key, None) for key in (*given, *(key for key in keywords if key not in call.arguments)))
    by_position = {key: value for key, value in call.arguments.items() if isinstance(key, int)}
    for count in range(len(by_position) + 1, len(keywords) + 1) if by_position else ():
        yield replace(call, arguments=dict.fromkeys(range(count)) | by_position)
    for key, value in call.arguments.items():
        if isinstance(value, Call):
            yield from (call.changed(key, inner) for inner in with_none(value))
    if call.owner:
        yield from (replace(call, owner=owner) for owner in with_none(call.owner))


@pytest.mark.parametrize("name", OF_CV2)
def test_none_in_every_place(name, reference, fallback_allowed, pytestconfig):
    # A mode of 0 may be one that only cv2 has. The images are UMats, so no other call is left to cv2.
    assert faults_of(name, with_none, reference, pytestconfig.getoption("exhaustive")) == []


@pytest.mark.parametrize(
    "call",
    [
        lambda cv: cv.getGaussianKernel(5, None, None),
        lambda cv: cv.getStructuringElement(None, (3, 5), None),
        lambda cv: cv.getDerivKernels(1, None, 3, None, None, None, None),
        lambda cv: cv.getRotationMatrix2D((3, 4), None, 2),
    ],
)
def test_none_in_the_functions_that_take_no_image(call):
    assert_same(call(lucidcv), call(cv2))


def test_the_check_sees_a_refusal(reference, monkeypatch):
    def fussy(src, flipCode, dst=None, flip=lucidcv.flip):
        if flipCode is None:
            raise lucidcv.error("flipCode must be a number")
        return flip(src, flipCode, dst)

    monkeypatch.setattr(lucidcv, "flip", fussy)
    assert "cv2 takes it, but we raise" in faults_of("flip", with_none, reference)[0]


def with_images(call, change):
    return call.mapped(lambda value: change(value.array) if isinstance(value, OnDevice) else value)


def as_tensors(call):
    """Plain arrays of four and five axes, whose elements are those of the images."""

    def blob(image):
        return (
            np.stack([np.atleast_3d(image)[..., 0]] * 2)[:, None]
            if image.ndim < 3
            else blob(image[..., 1 % image.shape[2]])
        )

    def batch(image):
        return np.stack([np.atleast_3d(image), np.atleast_3d(image[::-1])])

    yield from (with_images(call, form) for form in (blob, batch, lambda image: OnDevice(blob(image)[None])))


@pytest.mark.parametrize("name", [name for name in OF_CV2 if name not in ("dct", "idct")])  # where cv2 hangs
def test_four_axes_and_more(name, reference, request):
    if RECORDS[name].tensors is None:  # cv2 may take over, but not image by image
        request.getfixturevalue("fallback_allowed")
    assert faults_of(name, as_tensors, reference, every_example=RECORDS[name].tensors is not None) == []


@pytest.mark.parametrize("name", [name for name in OF_CV2 if not name.startswith("dnn.")])
def test_flat_arrays(name, reference, fallback_allowed):
    def flat(call):
        if all(np.ndim(plain(value)) < 3 for value in call.values()):
            yield with_images(call, lambda image: OnDevice(image[0]))

    assert faults_of(name, flat, reference) == []


@pytest.mark.parametrize("held", [np.asarray, lucidcv.UMat])
@pytest.mark.parametrize(
    "call",
    [lambda cv, src, dst: cv.blur(src, (3, 1), dst), lambda cv, src, dst: cv.threshold(src, 9, 99, 0, dst)[1]],
)
def test_a_flat_dst_takes_a_row(call, held):
    signal, dst = np.arange(20, dtype=np.uint8) ** 2, held(np.zeros(20, np.uint8))
    assert call(lucidcv, held(signal), dst) is dst
    assert_same(dst, call(cv2, signal, np.zeros(20, np.uint8)))


SMALL, LARGE = np.arange(-20, 20).reshape(5, 8), np.arange(40).reshape(5, 8) << 40


@pytest.mark.parametrize(
    "call",
    [
        lambda cv, other: cv.norm(SMALL, other),
        lambda cv, other: cv.hconcat([other, SMALL]),
        lambda cv, other: cv.vconcat([SMALL, other]),
        lambda cv, other: cv.merge([SMALL, other]),
        lambda cv, other: cv.absdiff(SMALL, other),
        lambda cv, other: cv.max(other, SMALL),
        lambda cv, other: cv.divide(SMALL, other),
        lambda cv, other: cv.multiply(SMALL << 20, other),
    ],
)
def test_int64_that_fits_is_int32(call, monkeypatch):
    for other in (SMALL[::-1] * 5000, SMALL[::-1].astype(np.int32)):
        assert_same(call(lucidcv, other), call(cv2, other))
    monkeypatch.setenv("LUCIDCV_STRICT", "0")
    assert np.array_equal(call(lucidcv, lucidcv.UMat(SMALL[::-1])), call(cv2, SMALL[::-1]))


def test_int64_that_does_not_fit_stays():
    assert_same(lucidcv.hconcat([LARGE, LARGE]), cv2.hconcat([LARGE, LARGE]))


@pytest.mark.parametrize("name", [name for name in OF_CV2 if RECORDS[name].cv2_takes_empty])
def test_empty_arrays(name, reference, fallback_allowed):
    def empty(call):
        yield with_images(call, lambda image: np.empty((0, 0, *image.shape[2:]), image.dtype))

    case = next(case for case in cases(name) if case.dtype != np.float64)
    (call,) = empty(recorded_calls(case)[-1])
    assert not isinstance(reference.answer(call), Refusal)
    assert faults_of(name, empty, reference) == []
