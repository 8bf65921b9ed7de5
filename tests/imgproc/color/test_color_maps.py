import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv

LEVELS = np.arange(256, dtype=np.uint8).reshape(16, 16)


def test_every_colour_of_every_map():
    for name in (name for name in dir(cv2) if name.startswith("COLORMAP_")):
        assert_same(cv.applyColorMap(cv.UMat(LEVELS), vars(cv)[name]), cv2.applyColorMap(LEVELS, getattr(cv2, name)))


@pytest.mark.parametrize("shape", [(256, 1), (256, 1, 3)])
def test_a_users_table(shape, rng):
    table = rng.integers(0, 256, shape, np.uint8)
    assert_same(cv.applyColorMap(LEVELS, userColor=cv.UMat(table)), cv2.applyColorMap(LEVELS, table))
