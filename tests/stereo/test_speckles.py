import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv
from lucidcv import UMat


@pytest.mark.parametrize("shape", [(1, 1), (1, 70), (70, 1), (9, 16), (33, 32), (40, 33), (61, 131)])
def test_speckles_are_as_in_cv2(shape, rng):
    for levels, most_pixels, most_step in [(2, 30, 0), (4, 5, 0), (5, 200, 1), (3, 1, -1), (3, 10**6, 5)]:
        image = rng.integers(-1, levels - 1, shape, np.int16)
        found, _ = lucidcv.filterSpeckles(UMat(image), -1, most_pixels, most_step)
        assert_same(found, cv2.filterSpeckles(image.copy(), -1, most_pixels, most_step)[0])


def test_a_winding_region_is_counted_to_the_pixel():
    image = np.zeros((41, 100), np.uint8)
    image[::2] = image[1::4, -1] = image[3::4, 0] = 9
    pixels = np.count_nonzero(image)
    assert_same(lucidcv.filterSpeckles(UMat(image), 0, pixels - 1, 0)[0], image)
    assert not lucidcv.filterSpeckles(UMat(image), 0, pixels, 0)[0].get().any()


@pytest.mark.parametrize("form", [np.copy, UMat])
@pytest.mark.parametrize("part", [np.s_[...], np.s_[3:-2, 5:-4], np.s_[::-1, ::2]])
def test_it_works_in_place(form, part, rng):
    image = rng.integers(0, 4, (30, 50), np.uint8)
    whole = form(image)
    view = whole[part]
    assert lucidcv.filterSpeckles(view, 7, 3, 0)[0] is view
    image[part] = cv2.filterSpeckles(image[part].copy(), 7, 3, 0)[0]
    assert_same(whole, image)
