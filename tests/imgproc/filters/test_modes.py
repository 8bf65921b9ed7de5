"""The parameters that the support records' examples leave out."""

import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv
from lucidcv.dispatch import EXACT, Tolerance
from lucidcv.dispatch.support import RECORDS


@pytest.fixture
def gray(rng):
    return rng.integers(0, 256, (45, 83), np.uint8)


def check(name, *args, tolerance=EXACT, **kwargs):
    assert_same(getattr(lucidcv, name)(*args, **kwargs), getattr(cv2, name)(*args, **kwargs), tolerance)


@pytest.mark.parametrize(("size", "sigma"), [((1, 1), 0), ((3, 3), 0), ((9, 1), 0), ((0, 0), 2.3), ((5, 5), 0.01)])
def test_gaussian_sizes(gray, size, sigma):
    check("GaussianBlur", gray, size, sigma)


@pytest.mark.parametrize("size", [(5, 5), (21, 21), (61, 61)])
def test_a_gaussian_keeps_white_white(size):
    white = np.full((30, 70, 3), 255, np.uint8)
    assert_same(lucidcv.GaussianBlur(white, size, 0), white)


@pytest.mark.parametrize("size", [(1, 1), (2, 2), (16, 16), (17, 17), (90, 3)])
def test_boxes_round_as_cv2_does(gray, size):
    check("blur", gray, size)


@pytest.mark.parametrize(("dx", "dy", "size"), [(0, 1, 1), (2, 0, 3), (1, 1, 7), (0, 1, cv2.FILTER_SCHARR)])
def test_derivatives(gray, dx, dy, size):
    check("Sobel", gray, cv2.CV_16S, dx, dy, ksize=size)


@pytest.mark.parametrize("operation", range(cv2.MORPH_HITMISS))
@pytest.mark.parametrize("shape", [cv2.MORPH_RECT, cv2.MORPH_CROSS])
def test_morphological_operations(gray, operation, shape):
    check("morphologyEx", gray, operation, cv2.getStructuringElement(shape, (4, 3)), anchor=(3, 0), iterations=2)


@pytest.mark.parametrize("kernel", [(5, 5), np.ones(3, np.uint8), None])
def test_flat_and_missing_elements(gray, kernel):
    check("dilate", gray, kernel)
    check("erode", gray, kernel, anchor=(0, 0))


def test_an_empty_tuple_for_an_element_is_left_to_cv2(gray, fallback_allowed):
    with pytest.warns(lucidcv.FallbackWarning, match="empty tuple"):
        assert_same(lucidcv.dilate(lucidcv.UMat(gray), ()), cv2.dilate(gray, ()))


@pytest.mark.parametrize("size", [1, 3, 7, 13, 51])
def test_median_sizes(gray, size):
    check("medianBlur", gray, size)


@pytest.mark.parametrize("size", [15, 17, 127, 129, 255])
def test_large_medians_count_windows_of_one_colour(photograph, size):
    image = np.tile(photograph[:140, :, :1], (1, 1, 3))
    image[:, 100:400] = 0, 255, 128
    check("medianBlur", image, size)


def test_a_median_that_cv2_lacks(rng):
    image = rng.integers(0, 2**16, (20, 45, 2), np.uint16)
    bordered = np.pad(image, ((3, 3), (3, 3), (0, 0)), "edge")
    windows = np.lib.stride_tricks.sliding_window_view(bordered, (7, 7), axis=(0, 1))
    assert_same(lucidcv.medianBlur(image, 7), np.median(windows, axis=(3, 4)).astype(np.uint16))


@pytest.mark.parametrize(("diameter", "colour", "space"), [(9, 75, 75), (0, 10, 2.5), (1, 300, 1), (5, 0, 0)])
def test_bilateral_parameters(photograph, diameter, colour, space):
    check("bilateralFilter", photograph[:60, :90], diameter, colour, space, tolerance=Tolerance(steps=1))


@pytest.mark.parametrize("diameter", [15, 17])
def test_the_largest_bilateral_filter_in_tiles_and_the_smallest_without(rng, diameter):
    image = rng.random((85, 83), np.float32)
    check("bilateralFilter", image, diameter, 0.2, 3, tolerance=RECORDS["bilateralFilter"].tolerance)


@pytest.mark.parametrize("method", [cv2.ADAPTIVE_THRESH_MEAN_C, cv2.ADAPTIVE_THRESH_GAUSSIAN_C])
@pytest.mark.parametrize("kind", [cv2.THRESH_BINARY, cv2.THRESH_BINARY_INV])
@pytest.mark.parametrize("offset", [0, 2.5, -2.5, 300])
def test_adaptive_thresholds(photograph, method, kind, offset):
    check("adaptiveThreshold", photograph[:90, :120, 0].copy(), 200.5, method, kind, 11, offset)


@pytest.mark.parametrize("shape", [cv2.MORPH_RECT, cv2.MORPH_CROSS, cv2.MORPH_ELLIPSE])
@pytest.mark.parametrize("size", [(1, 1), (2, 5), (7, 7), (20, 9), (6, 1)])
def test_structuring_elements(shape, size):
    check("getStructuringElement", shape, size)


@pytest.mark.parametrize("size", [1, 3, 4, 9, 31])
@pytest.mark.parametrize("sigma", [0, 0.4, 7])
def test_gaussian_kernels(size, sigma):
    check("getGaussianKernel", size, sigma, tolerance=Tolerance(relative=1e-14))


@pytest.mark.parametrize(("dx", "dy", "size"), [(1, 0, 1), (2, 1, 5), (0, 3, 31), (1, 0, cv2.FILTER_SCHARR)])
@pytest.mark.parametrize("normalize", [False, True])
def test_derivative_kernels(dx, dy, size, normalize):
    check("getDerivKernels", dx, dy, size, normalize=normalize)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda a: lucidcv.GaussianBlur(a, (4, 3), 0), "must be odd"),
        (lambda a: lucidcv.medianBlur(a, 4), "must be odd"),
        (lambda a: lucidcv.medianBlur(a.astype(np.float32), 11), "takes uint8"),
        (lambda a: lucidcv.blur(a, (3, 3), anchor=(3, 0)), "outside the 3x3 kernel"),
        (lambda a: lucidcv.Sobel(a, -1, 0, 0), "both 0"),
        (lambda a: lucidcv.sepFilter2D(a, -1, np.ones((2, 2)), np.ones(3)), "a row or a column"),
        (lambda a: lucidcv.bilateralFilter(a, 0, 1, 1e9), "give a `d`"),
        (lambda _: lucidcv.getStructuringElement(0, 3), "^getStructuringElement: ksize"),
        (lambda _: lucidcv.getGaussianKernel(0, 1), "^getGaussianKernel: ksize"),
        (lambda _: lucidcv.createCLAHE(2, 8), "^createCLAHE: tileGridSize"),
    ],
)
def test_bad_parameters_are_named(gray, call, message):
    with pytest.raises(lucidcv.error, match=message):
        call(gray)


@pytest.mark.parametrize("name", ["boxFilter", "sqrBoxFilter"])
@pytest.mark.parametrize("size", [(3, 2001), (2001, 3)])
def test_a_long_box_does_not_drift(name, size):
    check(name, np.full((9, 70), 0.7, np.float32), cv2.CV_32F, size, tolerance=RECORDS[name].tolerance)


@pytest.mark.parametrize("name", ["erode", "dilate"])
@pytest.mark.parametrize("border", [cv2.BORDER_CONSTANT, cv2.BORDER_REFLECT_101])
@pytest.mark.parametrize(
    "element",
    [
        [[0, 1, 0], [1, 1, 1], [0, 1, 0]],
        [[0, 0, 1], [0, 1, 0], [1, 0, 1]],
        [[0] * 9, [0, 0, 0, 1, 1, 0, 0, 0, 0], [0] * 8 + [1]],  # four steps back for each step down
    ],
)
def test_endless_iterations_stop_once_the_image_is_steady(name, border, element):
    image = np.full((7, 9), 100, np.uint8)
    image[-1, -1], image[-1, -2] = (0, 200) if name == "erode" else (200, 0)
    element = np.uint8(element)
    expected = getattr(cv2, name)(image, element, iterations=999, borderType=border)
    assert_same(getattr(lucidcv, name)(image, element, iterations=2**31 - 1, borderType=border), expected)


def test_an_element_without_its_anchor_may_never_settle(gray):
    ring = np.uint8([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
    for iterations in 40, 41:
        check("dilate", gray[:4, :5], ring, iterations=iterations)
    with pytest.raises(lucidcv.error, match="iterations must be at most 100,000"):
        lucidcv.dilate(gray, ring, iterations=2**31 - 1)


def test_the_sum_of_many_weights_does_not_drift():
    image, wide = np.full((20, 70), 0.7, np.float32), np.full((3, 601), 1 / 1803)
    check("filter2D", image, -1, wide, tolerance=RECORDS["filter2D"].tolerance)


@pytest.mark.parametrize(("dtype", "channels"), [(np.uint8, 3), (np.float32, 1)])
def test_large_filters_in_place(photograph, rng, dtype, channels):
    images = np.stack([photograph[:90, :75, :channels], photograph[90:180, :75, :channels]]).astype(dtype)
    arguments = {"kernel": rng.random((23, 30), np.float32) / 400, "anchor": (4, 20), "delta": 3.3}
    expected = np.stack([np.atleast_3d(cv2.filter2D(image, -1, **arguments)) for image in images])
    for _ in range(3):  # the last is a replay
        batch = lucidcv.UMat(images)
        lucidcv.filter2D(batch, -1, dst=batch, **arguments)
        assert_same(batch, expected, RECORDS["filter2D"].tolerance)


def test_a_large_filter_of_whole_weights_counts_exactly(gray):
    specks = (gray == 0).astype(np.uint8)
    expected = cv2.boxFilter(specks, cv2.CV_32F, (25, 25), normalize=False)
    assert_same(lucidcv.filter2D(specks, cv2.CV_32F, np.ones((25, 25))), expected)


@pytest.mark.parametrize(("dtype", "ddepth"), [("?", cv2.CV_32F), ("f2", -1), ("f2", cv2.CV_32F), ("u1", cv2.CV_16F)])
def test_a_laplacian_that_would_crash_cv2_is_refused(dtype, ddepth, fallback_allowed):
    with pytest.raises(lucidcv.error, match=r"Laplacian: src and ddepth cannot be (bool|float16)"):
        lucidcv.Laplacian(np.ones((40, 50), dtype), ddepth)


@pytest.mark.parametrize("special", [np.nan, np.inf])
@pytest.mark.parametrize(
    "call",
    [
        lambda cv, image: cv.Sobel(image, cv.CV_32F, 1, 0),
        lambda cv, image: cv.Sobel(image, cv.CV_32F, 0, 1, ksize=5),
        lambda cv, image: cv.Sobel(image, cv.CV_16S, 1, 1),
        lambda cv, image: cv.Scharr(image, cv.CV_8U, 0, 1),
        lambda cv, image: cv.sepFilter2D(image, cv.CV_16U, np.float32([1, 2, 1]), np.float32([1, 2, 1])),
        lambda cv, image: cv.sepFilter2D(image, -1, np.ones(3, np.float32), np.arange(-25, 26, dtype=np.float32)),
    ],
)
def test_a_pixel_without_data_spoils_what_it_spoils_in_cv2(call, special, rng):
    image = rng.integers(0, 99, (60, 48)).astype(np.float32)
    image[30, 10] = special
    assert_same(call(lucidcv, image), call(cv2, image))
