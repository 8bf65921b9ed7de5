import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv
from lucidcv.dispatch import Tolerance

CALLS = {
    "calcHist": lambda m, image: m.calcHist([image], [0], None, [256], [0, 256]),
    "equalizeHist": lambda m, image: m.equalizeHist(image),
    "CLAHE": lambda m, image: m.createCLAHE(2, (4, 3)).apply(image),
    "integral": lambda m, image: m.integral(image),
    "moments": lambda m, image: m.moments(image)["m30"],
    "matchTemplate": lambda m, image: m.matchTemplate(image, np.full((1, 1), 3, np.uint8), m.TM_CCORR),
    "threshold": lambda m, image: m.threshold(image, 0, 255, m.THRESH_OTSU),
    "minMaxLoc": lambda m, image: m.minMaxLoc(image),
    "sumElems": lambda m, image: m.sumElems(image),
}


@pytest.mark.parametrize("name", CALLS)
def test_tiny_wide_and_tall_views(name, rng):
    for rows, cols in (1, 1), (2, 5), (3, 70001), (70001, 5):
        parent = rng.integers(0, 256, (rows + 1, cols + 3), np.uint8)
        ours, theirs = CALLS[name](cv, cv.UMat(parent)[1:, 3:]), CALLS[name](cv2, parent[1:, 3:].copy())
        assert_same(ours, theirs, Tolerance(relative=1e-6))


@pytest.mark.parametrize("name", CALLS)
def test_a_batch_takes_the_launches_of_one_image(name, rng):
    launches = []
    for count in 2, 40:
        batch = cv.UMat(rng.integers(0, 256, (count, 30, 44, 1), np.uint8))
        with cv.profile() as profile:
            CALLS[name](cv, batch)
        launches.append(len(profile.launches))
    with cv.profile() as profile:
        CALLS[name](cv, batch[0])
    assert launches == [len(profile.launches)] * 2
