from functools import partial

import cv2
import numpy as np
import pytest
from helpers import assert_same, skip_without_float64

import lucidcv as cv
from lucidcv.dispatch import Tolerance
from lucidcv.dispatch.samples import Samples

MODES = ["NEAREST", "LINEAR", "CUBIC", "AREA", "LANCZOS4", "LINEAR_EXACT", "NEAREST_EXACT"]
DEPTHS = [np.uint8, np.uint16, np.int16, np.float32]


def noise(rng, dtype, rows, cols, channels=1):
    return Samples(np.dtype(dtype), channels, rows, cols, rng, np.copy).image()


def images(rng, dtype, count, most_channels=5):
    """From single pixels to some hundred a side."""
    for number in range(count):
        yield noise(
            rng, dtype, *rng.integers(1, (4, 20, 70, 200)[number % 4], 2), int(rng.integers(1, most_channels + 1))
        )


def resized(module, image, dst=None, *, size, mode):
    return module.resize(image, size, dst, interpolation=getattr(module, f"INTER_{mode}"))


def between_views(call, image, shape):
    """What `call` writes from one unaligned view into another, around which it must leave all as it is."""
    inner = np.s_[1:-1, 1:-1]
    source = cv.UMat(cv2.copyMakeBorder(image, 1, 1, 1, 1, cv2.BORDER_CONSTANT))
    target = cv.UMat(np.zeros((shape[0] + 2, shape[1] + 2, *image.shape[2:]), image.dtype))
    call(cv, source[inner], target[inner])
    written = target.get()
    assert np.count_nonzero(written) == np.count_nonzero(written[inner])
    return written[inner]


def tolerance(dtype, mode):
    is_float_sum = mode == "CUBIC" or (dtype != np.uint8 and mode in ("LINEAR", "LANCZOS4"))
    return Tolerance(steps=int(is_float_sum), relative=0 if "NEAREST" in mode else 6e-6 if mode == "CUBIC" else 1e-6)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("dtype", [*DEPTHS, np.float64])
def test_resize_at_any_size(rng, dtype, mode):
    skip_without_float64(dtype)
    for number, image in enumerate(images(rng, dtype, 40, 4 if mode == "AREA" else 5)):
        rows, cols = image.shape[:2]
        size = [
            {"dsize": rng.integers(1, 150, 2).tolist()},
            {"dsize": rng.integers(1, (cols + 1, rows + 1)).tolist()},
            {"dsize": None, "fx": rng.uniform(0.6, 2), "fy": rng.uniform(0.6, 2)},
            {"dsize": None, "fx": 0.5, "fy": 0.5},
            {"dsize": None, "fx": 1 / 3, "fy": 0.25},
        ][number % 5]
        if size["dsize"] or min(cols * size["fx"], rows * size["fy"]) > 0.5:
            options = {**size, "interpolation": getattr(cv, f"INTER_{mode}")}
            assert_same(cv.resize(image, **options), cv2.resize(image, **options), tolerance(dtype, mode))


@pytest.mark.parametrize("channels", [1, 2, 3])
@pytest.mark.parametrize("size", [(64, 48), (67, 48), (64, 51), (65, 51)])
def test_halving_rounds_as_cv2_does_for_each_count_of_channels(rng, size, channels):
    image = noise(rng, np.uint8, size[1], size[0], channels)
    for mode in (cv.INTER_LINEAR, cv.INTER_AREA, cv.INTER_LINEAR_EXACT):
        options = {"fx": 0.5, "fy": 0.5, "interpolation": mode}
        assert_same(cv.resize(image, None, **options), cv2.resize(image, None, **options))


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("dtype", DEPTHS)
def test_halving_rows_of_every_length(rng, dtype, channels):
    for cols in range(1, 50):
        image = noise(rng, dtype, 6, 2 * cols, channels)
        for mode in ("AREA", "LINEAR"):
            halve = partial(resized, size=(cols, 3), mode=mode)
            assert_same(between_views(halve, image, (3, cols)), halve(cv2, image), tolerance(dtype, mode))


@pytest.mark.parametrize(("dtype", "channels"), [(np.uint8, 1), (np.uint8, 3), (np.int16, 2), (np.float32, 3)])
@pytest.mark.parametrize("mode", ["LINEAR", "CUBIC", "LANCZOS4", "AREA"])
def test_resizing_a_view_of_many_tiles(rng, dtype, channels, mode):
    image = noise(rng, dtype, 150, 2900, channels)
    for size in (4001, 211), (1777, 97), (224, 60), (19, 170), (725, 50), (145, 3), (101, 4):
        scale = partial(resized, size=size, mode=mode)
        assert_same(between_views(scale, image, size[::-1]), scale(cv2, image), tolerance(dtype, mode))


@pytest.mark.parametrize("mode", MODES)
def test_resize_far_wider_than_32767(rng, mode):
    image, flag = noise(rng, np.uint8, 3, 100_003), getattr(cv, f"INTER_{mode}")
    for source, size in ((image, (70_001, 2)), (image.T.copy(), (2, 70_001))):
        expected = cv2.resize(source, size, interpolation=flag)
        assert_same(cv.resize(source, size, interpolation=flag), expected, tolerance(np.uint8, mode))


@pytest.mark.parametrize("rows", [1, 2, 3, 4])
@pytest.mark.parametrize("factors", [(3, 2), (1.3, 2), (3, 0.77)])
def test_cubic_positions_in_a_thin_strip_are_as_precise_as_cv2s(rng, rows, factors):
    image = noise(rng, np.float32, rows, 5001)
    options = {"fx": factors[0], "fy": factors[1], "interpolation": cv.INTER_CUBIC}
    expected = cv2.resize(image, None, **options)
    assert_same(cv.resize(image, None, **options), expected, tolerance(np.float32, "CUBIC"))


@pytest.mark.parametrize("size", [(1, 1), (8, 8), (13, 5), (247, 2)])
def test_area_of_very_many_pixels(photograph, size):
    expected = cv2.resize(photograph, size, interpolation=cv.INTER_AREA)
    assert_same(cv.resize(photograph, size, interpolation=cv.INTER_AREA), expected)


def test_area_keeps_infinity_to_the_pixels_that_cover_it(rng):
    image = noise(rng, np.float32, 30, 50)
    image[::7, ::9] = np.inf
    expected = cv2.resize(image, (21, 13), interpolation=cv.INTER_AREA)
    assert_same(cv.resize(image, (21, 13), interpolation=cv.INTER_AREA), expected, Tolerance(relative=1e-6))


def test_a_new_size_builds_nothing(rng):
    cv.resize(noise(rng, np.uint8, 40, 50, 3), (31, 17))
    with cv.profile() as profile:
        cv.resize(noise(rng, np.uint8, 9, 500, 3), (23, 70))
    assert profile.builds == 0


def test_a_width_and_a_height_seen_before_make_no_taps(rng, monkeypatch):
    for rows, cols in ((41, 53), (43, 59)):
        cv.resize(noise(rng, np.uint8, rows, cols, 3), (31, 17))
    monkeypatch.delattr("lucidcv.imgproc.geometry.taps.Axis.taps")
    image = noise(rng, np.uint8, 41, 59, 3)
    assert_same(cv.resize(image, (31, 17)), cv2.resize(image, (31, 17)))


@pytest.mark.parametrize("dtype", DEPTHS)
def test_pyramids_at_any_size(rng, dtype):
    close = Tolerance(relative=1e-6)
    for image in images(rng, dtype, 24):
        rows, cols = image.shape[:2]
        for border in (cv.BORDER_REPLICATE, cv.BORDER_REFLECT, cv.BORDER_WRAP, cv.BORDER_REFLECT_101):
            assert_same(cv.pyrDown(image, borderType=border), cv2.pyrDown(image, borderType=border), close)
        for extra in (-1, 0, 1)[: 2 + (cols > 1)]:
            size = (2 * cols + extra, 2 * rows - extra)
            assert_same(cv.pyrUp(image, dstsize=size), cv2.pyrUp(image, dstsize=size), close)


def test_a_wide_dstsize_centres_every_column(rng):
    image = noise(rng, np.uint8, 12, 12)
    widened = cv2.copyMakeBorder(image, 0, 0, 0, 4, cv.BORDER_REFLECT_101)
    assert_same(cv.pyrDown(image, dstsize=(7, 6)), cv2.pyrDown(widened)[:, :7])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda image: cv.resize(image, None), "resize: fx=0 and fy=0 leave no pixels"),
        (lambda image: cv.resize(image, (4.5, 3)), "resize: dsize must be a whole number"),
        (lambda image: cv.resize(image, (4, 3), interpolation=7), "resize: interpolation must be"),
        (lambda image: cv.pyrDown(image, borderType=cv.BORDER_CONSTANT), "pyrDown: borderType must be"),
        (lambda image: cv.pyrDown(image, dstsize=(2, 4)), "pyrDown: dstsize must be within a pixel"),
        (lambda image: cv.pyrUp(image, dstsize=(18, 16)), "pyrUp: dstsize must be within a pixel"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(cv.error, match=cause):
        call(np.zeros((8, 8), np.uint8))


def test_doubling_keeps_nan_and_infinity_to_the_pixels_that_they_weigh_in(rng):
    image = noise(rng, np.float32, 30, 50)
    image[::7, ::9], image[3::7, 4::9] = np.nan, np.inf
    assert_same(cv.pyrUp(image), cv2.pyrUp(image), Tolerance(relative=1e-6))
