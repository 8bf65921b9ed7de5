"""A NumPy integer counts as its value, and its narrow type takes no part in the planning."""

import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv

CALLS = {
    "threshold": lambda cv, gray, n: cv.threshold(gray, 100, 255, n(cv.THRESH_BINARY_INV)),
    "cornerHarris": lambda cv, gray, n: cv.cornerHarris(gray, n(3), n(5), 0.04),
    "goodFeaturesToTrack": lambda cv, gray, n: cv.goodFeaturesToTrack(gray, n(50), 0.01, n(20)),
    "ORB": lambda cv, gray, n: cv.ORB_create(n(200), 1.2, n(3), n(31), n(1)).detectAndCompute(gray, None)[1],
}


@pytest.mark.parametrize("name", CALLS)
def test_a_uint8_argument_gives_what_an_int_gives(name, photograph):
    gray = cv2.cvtColor(photograph, cv2.COLOR_BGR2GRAY)
    assert_same(CALLS[name](lucidcv, gray, np.uint8), CALLS[name](lucidcv, gray, int))
