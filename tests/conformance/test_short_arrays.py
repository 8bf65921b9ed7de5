"""A flat array of a few elements, which cv2 reads as a scalar in some places and as an image in others."""

import warnings

import cv2
import numpy as np
import pytest
from helpers import assert_same, skip_without_float64

import lucidcv

ONE_ARRAY = "norm sumElems mean meanStdDev minMaxLoc countNonZero hasNonZero convertScaleAbs bitwise_not sqrt exp"


@pytest.mark.parametrize("name", ONE_ARRAY.split())
@pytest.mark.parametrize("dtype", ["?", "i1", "u4", "i8", "f2"])
def test_it_gives_what_a_row_gives(name, dtype, fallback_allowed):
    flat = np.array([2.5, 0, 1]).astype(dtype)

    def outcome(array):
        with warnings.catch_warnings(action="ignore", category=lucidcv.FallbackWarning):
            try:
                result = getattr(lucidcv, name)(array)
            except lucidcv.error:
                return None
        return [str(np.ravel(part).tolist()) for part in (result if isinstance(result, tuple) else [result])]

    assert outcome(flat) == outcome(flat[None])


@pytest.mark.parametrize("name", ["norm", "sumElems", "mean", "meanStdDev", "minMaxLoc"])
@pytest.mark.filterwarnings("ignore::lucidcv.FallbackWarning")
def test_reductions_of_float16(name, fallback_allowed):
    flat = np.float16([1.5, -2, 3])
    assert_same(getattr(lucidcv, name)(flat), getattr(cv2, name)(flat))
    assert lucidcv.norm(flat) == pytest.approx(15.25**0.5)


@pytest.mark.parametrize("name", ["min", "max"])
@pytest.mark.parametrize("lone", [(5.5,), np.float32([5.5]), np.int8([-5]), np.array([300])], ids=repr)
def test_a_lone_value_widens_an_extreme(name, lone):
    skip_without_float64(np.float64 if isinstance(lone, tuple) else np.uint8)
    image = np.arange(60, dtype=np.uint8).reshape(4, 5, 3)
    for operands in ((image, lone), (lone, image)):
        assert_same(getattr(lucidcv, name)(*operands), getattr(cv2, name)(*operands))
