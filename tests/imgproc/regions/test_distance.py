import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv
from lucidcv import UMat
from lucidcv.dispatch import Tolerance
from lucidcv.runtime import current_device

MODES = [(cv2.DIST_L1, 3), (cv2.DIST_C, 5), (cv2.DIST_L2, 3), (cv2.DIST_L2, 5), (cv2.DIST_L2, 0), (1, 3, None, 0)]


@pytest.fixture
def without_ipp():
    """cv2's own code adds up paths in fixed point, as we do."""
    before = cv2.ipp.useIPP()
    cv2.ipp.setUseIPP(False)
    yield
    cv2.ipp.setUseIPP(before)


def masks(rng):
    for shape in [(1, 1), (1, 40), (70, 1), (2, 16), (33, 17), (65, 257), (140, 300), (3, 4200)]:
        for zeros in (1, 2, 7, 60, shape[0] * shape[1]):
            mask = rng.integers(1, 256, shape, np.uint8)
            mask.flat[rng.integers(mask.size, size=zeros)] = 0
            yield mask
    yield cv2.circle(np.zeros((141, 141), np.uint8), (70, 70), 68, 255, cv2.FILLED)
    yield 1 - np.eye(70, 300, 100, np.uint8)


@pytest.mark.parametrize("mode", MODES, ids=str)
def test_few_and_many_zeros_at_any_size(mode, rng, without_ipp):
    is_rough = mode[1] == 0 and not current_device().exact_division
    for mask in masks(rng):
        tolerance = Tolerance(relative=3e-7 * is_rough)
        assert_same(lucidcv.distanceTransform(UMat(mask), *mode), cv2.distanceTransform(mask, *mode), tolerance)


@pytest.mark.parametrize("shape", [(2, 2**15), (2**15, 2)])
def test_the_longest_sides(shape):
    mask = np.ones(shape, np.uint8)
    mask[0, 0] = 0
    down, across = np.indices(shape)
    assert_same(lucidcv.distanceTransform(mask, cv2.DIST_L1, 3), np.float32(down + across))
    assert_same(lucidcv.distanceTransform(mask, 2, 0), np.float32(np.hypot(down, across)), Tolerance(relative=3e-7))
    with pytest.raises(lucidcv.error, match=r"distanceTransform: .*32,768"):
        lucidcv.distanceTransform(np.tile(mask, (2, 2)), cv2.DIST_L1, 3)


def test_an_image_without_zeros_beside_one_with():
    batch = np.ones((2, 40, 300, 1), np.uint8)
    batch[1, 5, 5] = 0
    for mode, endless in zip(MODES, [*[np.finfo(np.float32).max] * 4, 65536, 255], strict=True):
        distances = lucidcv.distanceTransform(batch, *mode)
        assert (distances[0] == endless).all()
        assert_same(distances[1, ..., 0], lucidcv.distanceTransform(batch[1], *mode))


@pytest.mark.parametrize(("mode", "cause"), [((2, 7), "maskSize must be"), ((4, 3), "distanceType must be")])
def test_bad_modes_are_named(mode, cause):
    with pytest.raises(lucidcv.error, match=f"distanceTransform: {cause}"):
        lucidcv.distanceTransform(UMat(np.eye(5, dtype=np.uint8)), *mode)
