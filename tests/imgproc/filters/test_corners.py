import cv2
import numpy as np
import pytest
from helpers import run_in_other_shape

import lucidcv as cv


def assert_close(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-5 * abs(theirs).max())


@pytest.mark.parametrize("shape", [(1, 18), (2, 19), (33, 127), (70, 319), (17, 2100)])
@pytest.mark.parametrize("border", [cv2.BORDER_REPLICATE, cv2.BORDER_REFLECT, cv2.BORDER_REFLECT_101])
def test_one_pass_gives_cv2s_strengths(rng, shape, border):
    noise = rng.integers(0, 256, shape, np.uint8)
    even = 4 if border != cv2.BORDER_REPLICATE else 5  # there cv2's IPP path centres an even block differently
    for block in (1, 3, even, 45):
        with cv.profile() as profile:
            ours = cv.cornerHarris(noise, block, 3, 0.05, borderType=border)
        assert [launch.name for launch in profile.launches] in (["corner_strips"], ["corner_tiles"])
        assert_close(ours, cv2.cornerHarris(noise, block, 3, 0.05, borderType=border))


def test_the_largest_sums_do_not_overflow(rng):
    stripes = np.tile(np.uint8([0, 0, 255, 255]), (100, 30)) ^ (rng.random((100, 120)) < 0.01) * np.uint8(255)
    for block in (45, 47):
        assert_close(cv.cornerHarris(stripes, block, 3, 0.04), cv2.cornerHarris(stripes, block, 3, 0.04))


@pytest.mark.parametrize("border", [cv2.BORDER_REPLICATE, cv2.BORDER_REFLECT, cv2.BORDER_REFLECT_101])
@pytest.mark.parametrize(("dtype", "block"), [(np.uint8, 3), (np.float32, 1), (np.float32, 7)])
def test_small_blocks_at_any_size(rng, dtype, block, border):
    for shape in (2, 3), (9, 5), (101, 131):
        noise = (255 * rng.random(shape)).astype(dtype)
        ours = cv.cornerHarris(noise, block, 3, 0.05, borderType=border)
        assert_close(ours, cv2.cornerHarris(noise, block, 3, 0.05, borderType=border))


def test_in_the_other_shape():
    run_in_other_shape(__file__, "-k", "small_blocks")
