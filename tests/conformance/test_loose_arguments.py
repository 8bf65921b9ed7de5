"""Arguments that cv2 passes over, and that scripts therefore have."""

import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv

CALLS = {
    "a flag as dst": lambda cv, gray: cv.resize(gray, (30, 20), cv.INTER_AREA),
    "a size as dst": lambda cv, gray: cv.pyrDown(gray, (6, 5)),
    "0 as a masked dst": lambda cv, gray: cv.bitwise_not(gray, 0, gray),
    "a float as dst": lambda cv, gray: cv.convertScaleAbs(gray, 1.3, 2),
    "None by position": lambda cv, gray: cv.convertScaleAbs(gray, None, None, 9),
    "None as Otsu's level": lambda cv, gray: cv.threshold(gray, None, 255, cv.THRESH_OTSU),
    "None by name": lambda cv, gray: cv.resize(gray, (30, 20), fx=None, interpolation=None),
    "a mask of one row": lambda cv, gray: cv.add(gray, 9, mask=np.arange(37, dtype=np.uint8)[None] % 3),
    "a mask of one column": lambda cv, gray: cv.bitwise_not(gray, mask=np.arange(26, dtype=np.uint8)[:, None] % 3),
}


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("held", [np.asarray, lucidcv.UMat])
def test_they_give_what_cv2_gives(name, held, rng):
    gray = rng.integers(0, 256, (26, 37), np.uint8)
    assert_same(CALLS[name](lucidcv, held(gray)), CALLS[name](cv2, gray))


@pytest.mark.parametrize("dst", ["text", [1, 2], (np.zeros((5, 5), np.uint8),)])
def test_any_other_dst_is_an_error(dst):
    with pytest.raises(lucidcv.error, match="dst must be"):
        lucidcv.bitwise_not(np.zeros((5, 5), np.uint8), dst)
