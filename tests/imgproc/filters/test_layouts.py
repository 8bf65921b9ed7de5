"""Each filter kernel on every border, on awkward sizes, in place, and on views and batches."""

import cv2
import numpy as np
import pytest
from helpers import assert_same, run_in_other_shape
from hypothesis import given, settings
from hypothesis import strategies as st

import lucidcv
from lucidcv.dispatch import EXACT, Tolerance
from lucidcv.runtime import current_device

BORDERS = [cv2.BORDER_CONSTANT, cv2.BORDER_REPLICATE, cv2.BORDER_REFLECT, cv2.BORDER_REFLECT_101]
SHARPEN = np.array([[0, -1, 0], [-1, 5, -1], [0, -1, 0]], np.float32)
ELLIPSE = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 7))

# name: the channels, and the call.
FILTERS = {
    "small Gaussian": (3, lambda cv, a, border, **k: cv.GaussianBlur(a, (5, 5), 0, borderType=border, **k)),
    "large Gaussian": (3, lambda cv, a, border, **k: cv.GaussianBlur(a, (21, 21), 0, borderType=border, **k)),
    "huge box": (1, lambda cv, a, border, **k: cv.blur(a, (47, 301), anchor=(40, 3), borderType=border, **k)),
    "Sobel": (1, lambda cv, a, border, **k: cv.Sobel(a, cv.CV_16S, 1, 0, borderType=border, **k)),
    "square": (1, lambda cv, a, border, **k: cv.erode(a, np.ones((5, 5), np.uint8), borderType=border, **k)),
    "ellipse": (1, lambda cv, a, border, **k: cv.dilate(a, ELLIPSE, borderType=border, borderValue=(90,), **k)),
    "filter2D": (3, lambda cv, a, border, **k: cv.filter2D(a, -1, SHARPEN, borderType=border, **k)),
    "small median": (1, lambda cv, a, _, **k: cv.medianBlur(a, 5, **k)),
    "large median": (3, lambda cv, a, _, **k: cv.medianBlur(a, 11, **k)),
    "bilateral": (1, lambda cv, a, border, **k: cv.bilateralFilter(a, 5, 40, 2, borderType=border, **k)),
    "Canny": (1, lambda cv, a, _, dst=None: cv.Canny(a, 150, 900, dst)),
}
each_filter = pytest.mark.parametrize("name", FILTERS)


def noise(name, rows, cols, seed=0):
    channels = FILTERS[name][0]
    return np.random.default_rng(seed).integers(0, 256, (rows, cols, channels)[: 2 + (channels > 1)], np.uint8)


def check(name, image, border=cv2.BORDER_REFLECT_101, on_device=None):
    call = FILTERS[name][1]
    result = call(lucidcv, lucidcv.UMat(image) if on_device is None else on_device, border)
    assert_same(result, call(cv2, image, border), Tolerance(steps=1) if name == "bilateral" else EXACT)


@each_filter
@pytest.mark.parametrize("border", BORDERS)
def test_borders(name, border, photograph):
    check(name, noise(name, 70, 176), border)
    check(name, photograph[:131, :333] if FILTERS[name][0] == 3 else photograph[:131, :333, 1].copy(), border)


@each_filter
@pytest.mark.parametrize("size", [(1, 1), (1, 9), (9, 1), (2, 2), (3, 4), (2, 40_001), (33_000, 2)])
def test_tiny_wide_and_tall_images(name, size):
    check(name, noise(name, *size))


@each_filter
@settings(max_examples=12)
@given(st.integers(1, 80), st.integers(1, 300), st.integers(0, 17), st.integers(0, 17), st.sampled_from(BORDERS))
def test_a_view_of_any_size_and_alignment_is_filtered_alone(name, rows, cols, before, after, border):
    parent, inner = noise(name, rows + 2, before + cols + after), np.s_[1:-1, before : before + cols]
    check(name, parent[inner].copy(), border, lucidcv.UMat(parent)[inner])


@each_filter
@pytest.mark.parametrize("shift", [0, 1, 45])
def test_dst_may_be_a_view_that_overlaps_the_source(name, shift):
    call, image = FILTERS[name][1], noise(name, 90, 150)
    expected = call(lucidcv, image[:44, :100], cv2.BORDER_REFLECT)
    parent = lucidcv.UMat(image)
    canvas = parent if expected.dtype == image.dtype else lucidcv.UMat(image.astype(expected.dtype))
    window = np.s_[shift : shift + 44, shift : shift + 100]
    wanted = canvas.get()
    wanted[window] = expected
    call(lucidcv, parent[:44, :100], cv2.BORDER_REFLECT, dst=canvas[window])
    assert_same(canvas, wanted)


@each_filter
def test_a_batch_takes_the_launches_of_one_image(name):
    call = FILTERS[name][1]
    images = np.stack([noise(name, 37, 53, seed) for seed in range(3)])
    with lucidcv.profile() as alone:
        expected = np.stack([call(lucidcv, image, cv2.BORDER_REFLECT) for image in images])
    with lucidcv.profile() as together:
        result = call(lucidcv, lucidcv.UMat(images.reshape(3, 37, 53, -1)), cv2.BORDER_REFLECT)
    assert_same(result, expected.reshape(3, 37, 53, -1))
    assert 3 * len(together.launches) == len(alone.launches)


@pytest.mark.parametrize("name", ["small Gaussian", "large Gaussian", "Sobel", "square", "filter2D"])
def test_wrapping_filters_the_image_as_one_of_many_tiles(name):
    call, image = FILTERS[name][1], noise(name, 23, 41)
    tiled = cv2.copyMakeBorder(image, 10, 10, 10, 10, cv2.BORDER_WRAP)
    assert_same(call(lucidcv, image, cv2.BORDER_WRAP), call(cv2, tiled, cv2.BORDER_REPLICATE)[10:-10, 10:-10])


@pytest.mark.slow
def test_the_kernels_of_the_other_shape():
    run_in_other_shape(__file__, "-k", "borders or alignment")


@pytest.mark.parametrize("name", ["large Gaussian", "square", "filter2D"])
def test_long_work_on_a_cpu_is_cut_into_launches(name, shorten_launches):
    if not current_device().cpu_shaped:
        pytest.skip("a GPU's tiles are short")
    call, image = FILTERS[name][1], noise(name, 1200, 70)
    with lucidcv.profile() as whole:
        expected = call(lucidcv, image, cv2.BORDER_REFLECT)
    shorten_launches()
    with lucidcv.profile() as cut:
        assert_same(call(lucidcv, image, cv2.BORDER_REFLECT), expected)
    assert len(cut.launches) > len(whole.launches)
