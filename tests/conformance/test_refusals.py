"""What neither the device nor cv2 takes is told in our words, outside strict mode too."""

import contextlib
import pickle
import re

import cv2
import numpy as np
import pytest

import lucidcv as cv
from lucidcv.dispatch.samples import Samples
from lucidcv.dispatch.support import RECORDS
from lucidcv.runtime import host_copy
from lucidcv.types import DEPTHS

pytestmark = [
    pytest.mark.usefixtures("fallback_allowed"),
    pytest.mark.filterwarnings("ignore::lucidcv.FallbackWarning"),
]

COLOUR = np.zeros((8, 8, 3), np.uint8)
CV2S_WORDS = re.compile(r"OpenCV\(|Assertion|\.[ch]pp|CV_\w+ \|\||\n")


def types_outside(support):
    """Each depth that it lacks at a channel count that it has, and the other way round."""
    channels = support.channels or range(1, 6)
    yield from ((dtype, channels[0]) for dtype in DEPTHS.values() if dtype not in support.depths)
    yield from ((support.depths[0], count) for count in range(1, 6) if count not in channels)


@pytest.mark.parametrize("name", sorted(RECORDS))
def test_no_depth_or_channel_count_gets_cv2s_assertion(name):
    for dtype, channels in types_outside(RECORDS[name]):
        if name == "LUT" and dtype.itemsize > 2:  # the example would make a table of every value
            continue
        for present in (np.asarray, cv.UMat):
            try:
                RECORDS[name].examples[0].call(cv, Samples(dtype, channels, 40, 48, np.random.default_rng(0), present))
            except (cv.error, cv2.error) as failure:
                message = f"{failure} [{dtype} x {channels}]"
                assert isinstance(failure, cv.error), message
                assert re.match(r"[\w.]+: ", message) and not CV2S_WORDS.search(message), message
                assert "cv2 refuses the call (" not in message, message
            except (TypeError, ValueError):
                pass  # NumPy cannot make the example's input in this type


@pytest.mark.parametrize("present", [np.asarray, cv.UMat])
@pytest.mark.parametrize("use_opencl", [True, False])
def test_it_names_the_function_the_cause_and_the_cure(present, use_opencl):
    calls = {
        "equalizeHist: the device takes 1 channel here, not 3, and cv2 refuses the call too; make it gray with "
        "cvtColor, or take one channel at a time with split": lambda: cv.equalizeHist(present(COLOUR)),
        "CLAHE.apply: the device takes uint8 or uint16 here, not float32, and cv2 refuses the call too; scale it to "
        "uint8 with convertScaleAbs": lambda: cv.createCLAHE().apply(present(np.zeros((8, 8), np.float32))),
    }
    with contextlib.ExitStack() as stack:
        stack.callback(cv.ocl.setUseOpenCL, True)
        cv.ocl.setUseOpenCL(use_opencl)
        for message, call in calls.items():
            with pytest.raises(cv.error) as caught:
                call()
            assert str(caught.value) == caught.value.msg == str(pickle.loads(pickle.dumps(caught.value))) == message
            assert isinstance(caught.value, cv2.error) and "CV_8UC1" in caught.value.err


def test_the_cure_works():
    floats = np.random.default_rng(0).random((16, 16), np.float32)
    with pytest.raises(cv.error, match=r"^Canny: .* not float32, .*convertScaleAbs$"):
        cv.Canny(floats, 50, 150)
    assert cv.Canny(cv.convertScaleAbs(floats, alpha=255), 50, 150).any()


def test_another_refusal_gives_both_reasons_on_one_line():
    with pytest.raises(cv.error, match=r"^cvtColor: the device lacks the conversion 9999, and cv2 refuses .*\(Unknown"):
        cv.cvtColor(cv.UMat(COLOUR), 9999)


def test_two_channels_never_reach_cv2s_semi_global_matcher_whose_buffers_they_overrun():
    with pytest.raises(cv.error, match=r"^StereoSGBM.compute: the images have 2 channels"):
        cv.StereoSGBM_create().compute(left=COLOUR[..., :2], right=COLOUR[..., :2])


def test_strict_mode_tells_the_cure_too(monkeypatch):
    monkeypatch.setenv("LUCIDCV_STRICT", "1")
    with pytest.raises(cv.error, match=r"not 3; make it gray .*LUCIDCV_STRICT"):
        cv.equalizeHist(COLOUR)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cv.GaussianBlur(COLOUR, (2, 2), 0), "GaussianBlur: cv2 refuses the call (it requires ksize.width > 0"),
        (lambda: cv.medianBlur(COLOUR, "3"), "(Argument 'ksize' is required to be an integer); help()"),
        (lambda: cv.exp("a"), "exp: cv2 refuses the call (src is not a numpy array, neither a scalar); help()"),
        (lambda: cv.absdiff(COLOUR, 10**30), "absdiff: an integer is too large"),
        (lambda: cv.resize_batch([COLOUR], (4, 4), dst=1), "resize_batch: dst must be"),
    ],
)
def test_without_a_device_the_arguments_are_blamed(call, message):
    with contextlib.ExitStack() as stack, pytest.raises(cv.error, match=re.escape(message)):
        stack.callback(cv.ocl.setUseOpenCL, True)
        cv.ocl.setUseOpenCL(False)
        call()


@pytest.mark.parametrize("present", [np.asarray, cv.UMat])
def test_too_many_axes(present):
    with pytest.raises(cv.error, match=r"^medianBlur: the device takes arrays of up to four axes here, and cv2 ref"):
        cv.medianBlur(present(np.zeros((2, 3, 4, 5, 1), np.uint8)), 3)


def test_a_bare_exception_of_cv2s_does_not_repeat_the_complaint_before_it(monkeypatch):
    def cvtColor(*args):
        raise cv2.error("Unknown C++ exception from OpenCV code")

    with pytest.raises(cv2.error):
        cv2.equalizeHist(COLOUR)
    monkeypatch.setattr(cv2, "cvtColor", cvtColor)
    with pytest.raises(cv.error, match=r"refuses the call \(Unknown C\+\+ exception from OpenCV code\)"):
        cv.cvtColor(cv.UMat(COLOUR), 9999)


class Unconvertible:
    def _for_cv2(self):
        raise cv.error("no")


@pytest.mark.parametrize(
    "call",
    [
        lambda canvas: cv.circle(canvas, (1, 1), -2, 255),
        lambda canvas: cv.circle(canvas[:, ::2], (1, 1), -2, 255),
        lambda canvas: cv.equalizeHist(canvas, dst=canvas),
        lambda canvas: cv.circle(canvas, Unconvertible(), 2, 255),
    ],
)
def test_a_refused_call_hands_back_what_it_borrowed(call):
    canvas, before = cv.UMat(COLOUR), set(host_copy.loans)
    with pytest.raises(cv.error):
        call(canvas)
    assert set(host_copy.loans) == before
    assert (cv.add(canvas, (1, 1, 1)).get() == 1).all()
