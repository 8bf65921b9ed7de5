"""Windows of any shape and size, which a CPU folds in stages."""

import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv
from lucidcv.dispatch.samples import Samples
from lucidcv.dispatch.support import RECORDS

BORDERS = [cv2.BORDER_CONSTANT, cv2.BORDER_REPLICATE, cv2.BORDER_REFLECT, cv2.BORDER_REFLECT_101]


def trials(rng, dtype, count):
    """Images from one pixel to several strips, each also as an unaligned view, with a window's size and options."""
    for number in range(count):
        rows, cols = rng.integers(1, [(9, 40), (300, 90), (40, 2500)][number % 3]).tolist()
        parent = Samples(np.dtype(dtype), int(rng.integers(1, 5)), rows, cols + 3, rng, np.copy).image()
        size = rng.integers(1, rng.choice([9, 24, 70], 2))
        options = {"anchor": rng.integers(size).tolist(), "borderType": BORDERS[number % 4]}
        yield parent[:, 1:-2].copy(), lucidcv.UMat(parent)[:, 1:-2], size.tolist(), options


def elements(rng, size):
    yield from (
        cv2.getStructuringElement(shape, size) for shape in (cv2.MORPH_RECT, cv2.MORPH_CROSS, cv2.MORPH_ELLIPSE)
    )
    for share in 0.1, 0.95:
        yield np.uint8(rng.random(size[::-1]) < share) | np.eye(*size[::-1], dtype=np.uint8)


@pytest.mark.parametrize(("name", "dtype"), [("erode", "u1"), ("dilate", "u1"), ("erode", "i2"), ("dilate", "f4")])
def test_morphology_with_any_element(rng, name, dtype):
    for image, view, size, options in trials(rng, dtype, 24):
        options["borderValue"] = 0.4, 200, 90, 7
        for element in elements(rng, size):
            assert_same(getattr(lucidcv, name)(view, element, **options), getattr(cv2, name)(image, element, **options))


@pytest.mark.parametrize("size", [(1, 500), (500, 1), (201, 201), (3, 1500), (4500, 2)])
@pytest.mark.parametrize("shape", [cv2.MORPH_RECT, cv2.MORPH_ELLIPSE])
def test_huge_elements(shape, size):
    image, element = np.zeros((130, 150), np.uint8), cv2.getStructuringElement(shape, size)
    image[3, 5], image[100, 140] = 200, 100
    assert_same(lucidcv.dilate(image, element), cv2.dilate(image, element))


@pytest.mark.parametrize("name", ["boxFilter", "sqrBoxFilter"])
def test_boxes_of_floats(rng, name):
    for image, view, size, options in trials(rng, "f4", 24):
        ours, theirs = getattr(lucidcv, name), getattr(cv2, name)
        arguments = cv2.CV_32F, [side + 9 for side in size]
        assert_same(ours(view, *arguments, **options), theirs(image, *arguments, **options), RECORDS[name].tolerance)


@pytest.mark.parametrize("dtype", ["u1", "f4"])
def test_weights_with_gaps(rng, dtype):
    for image, view, _, options in trials(rng, dtype, 12):
        weights, options["anchor"] = np.float32(rng.random((7, 6)) * (rng.random((7, 6)) < 0.6) / 12), (4, 1)
        expected = cv2.filter2D(image, -1, weights, **options)
        assert_same(lucidcv.filter2D(view, -1, weights, **options), expected, RECORDS["filter2D"].tolerance)
