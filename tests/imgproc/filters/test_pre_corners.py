import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv
from lucidcv.dispatch.support import RECORDS


@pytest.mark.parametrize(
    ("ksize", "border"), [(1, cv2.BORDER_CONSTANT), (5, cv2.BORDER_REFLECT), (7, cv2.BORDER_DEFAULT)]
)
def test_the_steepest_edges_overflow_no_derivative(rng, ksize, border):
    blocks = np.kron(rng.integers(0, 2, (8, 11)), np.full((3, 4), 255)).astype(np.uint8)
    expected = cv2.preCornerDetect(blocks, ksize, borderType=border)
    assert_same(cv.preCornerDetect(blocks, ksize, borderType=border), expected, RECORDS["preCornerDetect"].tolerance)
