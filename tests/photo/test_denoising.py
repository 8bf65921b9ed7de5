import cv2
import numpy as np
import pytest
from helpers import assert_same, run_in_other_shape

import lucidcv as cv


@pytest.fixture
def noisy(photograph, rng):
    """Wider and taller than a CPU's tile, and no multiple of any."""
    crop = photograph[200:235, 300:441]
    return (crop + rng.normal(0, 8, crop.shape)).clip(0, 255).astype(np.uint8)


def check(image, *args, name="fastNlMeansDenoising", **kwargs):
    expected = getattr(cv2, name)(image, *args, **kwargs)
    assert_same(getattr(cv, name)(cv.UMat(image), *args, **kwargs), expected)
    return expected


@pytest.mark.parametrize(("template", "search"), [(7, 21), (6, 4), (1, 9), (0, -1), (3, 35), (21, 3)])
def test_windows(noisy, template, search):
    gray = noisy[..., 1].copy()
    assert (check(gray, None, 12, template, search) != gray).any() == (search > 1)


@pytest.mark.parametrize("h", [0, 0.4, -15, 300, 1e30, float("inf"), float("nan")])
def test_strengths(noisy, h):
    check(noisy[..., 0] // 16 * 16, None, h, 7, 5)


@pytest.mark.parametrize(
    ("dtype", "channels", "h", "norm"),
    [
        (np.uint8, 3, [5, 0, 30], cv2.NORM_L2),
        (np.uint8, 2, [14], cv2.NORM_L1),
        (np.uint16, 1, [2500], cv2.NORM_L1),
        (np.uint16, 4, [900, 4000, 70000, 2000], cv2.NORM_L1),
    ],
)
def test_types_and_norms(noisy, dtype, channels, h, norm):
    image = np.tile(noisy, 2)[..., :channels].squeeze().astype(dtype) * (np.iinfo(dtype).max // 255)
    assert (check(image, h, None, 5, 7, norm) != image).any()


def test_the_brightest_pixels_overflow_no_sum():
    check(np.full((9, 9), 255, np.uint8), None, 10, 7, 21)
    check(np.full((9, 9), 65535, np.uint16), [10], None, 5, 21, cv2.NORM_L1)


@pytest.mark.parametrize("shape", [(1, 1), (1, 30), (30, 1), (2, 3), (70, 17)])
def test_images_smaller_than_the_windows_or_tall(rng, shape):
    check(rng.integers(100, 140, shape, np.uint8), None, 15)


def test_both_orders_of_arguments_are_told_apart_as_in_cv2(noisy):
    gray = noisy[:12, :20, 0].copy()
    check(gray, [20])
    check(gray, h=np.float32([20]))
    check(gray, (20,), None, 7, 5, cv2.NORM_L2)
    check(gray, np.array([20.0]), dst=None)
    check(gray, 20)  # which is `dst`
    check(gray, (20,), None, 7, 5)  # and so is this
    check(gray, None, None, None, 5)


def test_in_place(noisy):
    image = cv.UMat(noisy[..., 0])
    assert cv.fastNlMeansDenoising(image, image, 10) is image
    assert_same(image, cv2.fastNlMeansDenoising(noisy[..., 0], None, 10))


def test_colored(noisy):
    check(noisy, None, 6, 14, 7, 11, name="fastNlMeansDenoisingColored")
    check(np.dstack([noisy, noisy[..., 0]])[:9], name="fastNlMeansDenoisingColored")


@pytest.mark.parametrize(
    ("dtype", "args", "message"),
    [
        (np.uint16, (None, 3), "NORM_L1"),
        (np.uint8, ([3, 4],), "one for each of 3 channels"),
        (np.uint8, ([3], None, 7, 21, cv2.NORM_INF), "NORM_L1 or NORM_L2"),
        (np.uint8, (None, 3, -7), "templateWindowSize"),
        (np.uint8, (None, 3, 7, 5000), "searchWindowSize"),
    ],
)
def test_bad_arguments(noisy, dtype, args, message):
    with pytest.raises(cv.error, match=message):
        cv.fastNlMeansDenoising(cv.UMat(noisy.astype(dtype)), *args)


def test_a_window_too_large_for_the_device_runs_in_cv2(noisy, fallback_allowed):
    with pytest.warns(cv.FallbackWarning, match="template up to 63"):
        check(noisy[:9, :9], None, 10, 65, 3)


def test_in_short_launches(noisy, shorten_launches):
    shorten_launches()
    check(noisy[..., 0].copy(), None, 10, 7, 7)


@pytest.mark.slow
def test_other_shape():
    run_in_other_shape(__file__)
