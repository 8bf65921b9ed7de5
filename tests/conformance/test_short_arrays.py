"""A flat array of a few elements, which cv2 reads as a scalar in some places and as an image in others."""

import warnings

import cv2
import numpy as np
import pytest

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


def test_a_norm_of_int32_and_int64(fallback_allowed):
    one, other = np.int32([[1, 2, 3, 4, 5]]), np.int64([[5, 4, 3, 2, 1]])
    with pytest.warns(lucidcv.FallbackWarning):
        assert lucidcv.norm(lucidcv.UMat(one), other) == cv2.norm(one, other)
