"""Large filters and templates, which go through spectra."""

import math
from contextlib import contextmanager

import cv2
import numpy as np
import pytest
from helpers import assert_same, run_in_other_shape, run_on_small_gpu, skip_without_float64

import lucidcv as cv
from lucidcv.dispatch import Tolerance
from lucidcv.dispatch.support import RECORDS
from lucidcv.runtime import current_device

BORDERS = [cv.BORDER_CONSTANT, cv.BORDER_REPLICATE, cv.BORDER_REFLECT, cv.BORDER_WRAP, cv.BORDER_REFLECT_101]


@contextmanager
def taking_spectra(wanted=True):
    """Overrules the costs, and has the tiles transformed a few at a time."""
    with pytest.MonkeyPatch.context() as patch, cv.profile() as profile:
        patch.setattr(current_device().tuning, "spectra_start", -math.inf if wanted else math.inf)
        patch.setattr(current_device().tuning, "spectra_bytes", 200_000)
        yield
    assert took_spectra(profile) == wanted


def took_spectra(profile):
    return any(launch.name == "transform_lines" for launch in profile.launches)


def filtered_exactly(image, weights, anchor, border, delta):
    (height, width), (left, top) = weights.shape, anchor
    padded = cv2.copyMakeBorder(image.astype(float), top, height - 1 - top, left, width - 1 - left, border)
    return cv2.filter2D(padded, -1, weights.astype(float), anchor=(0, 0))[: len(image), : image.shape[1]] + delta


@pytest.mark.parametrize(
    ("source", "result", "channels"),
    [("u1", "u1", 1), ("u1", "i2", 3), ("u1", "f4", 1), ("u2", "u2", 4), ("f4", "f4", 1), ("f8", "f8", 2)],
)
def test_filters_with_every_border(rng, source, result, channels):
    skip_without_float64("f8" if source != "u1" or result == "f4" else "f4")
    depth = {"u1": cv.CV_8U, "i2": cv.CV_16S, "u2": cv.CV_16U, "f4": cv.CV_32F, "f8": cv.CV_64F}[result]
    for border, shape in zip(BORDERS, [(150, 203), (5, 300), (97, 3), (64, 64), (201, 77)], strict=True):
        image = np.squeeze(rng.random((*shape, channels)) * (65535 if source == "u2" else 255)).astype(source)
        weights, anchor = rng.standard_normal((13, 18), np.float32) / 10, (rng.integers(18), rng.integers(13))
        expected = filtered_exactly(image, weights, anchor, border, 7.25)
        if result[0] != "f":
            expected = np.rint(expected).clip(np.iinfo(result).min, np.iinfo(result).max)
        with taking_spectra():
            ours = cv.filter2D(image, depth, weights, anchor=anchor, delta=7.25, borderType=border)
        assert_same(ours, expected.astype(result), RECORDS["filter2D"].tolerance)
        assert result[0] == "f" or np.mean(ours != expected) < 0.01


def test_faint_detail_on_a_bright_image_keeps_its_precision(rng):
    skip_without_float64("f8")
    image, weights = 1000 + rng.random((60, 90), np.float32) / 10, np.full((16, 16), -1 / 256, np.float32)
    weights[8, 8] += 1
    with taking_spectra():
        ours = cv.filter2D(image, -1, weights)
    expected = filtered_exactly(image, weights, (8, 8), cv.BORDER_DEFAULT, 0)
    assert_same(ours, expected.astype(np.float32), RECORDS["filter2D"].tolerance)


@pytest.mark.parametrize("largest", [1, 200])
def test_whole_weights_give_exact_sums(rng, largest):
    skip_without_float64("f4" if largest == 1 else "f8")
    image, weights = rng.integers(0, 256, (130, 170), np.uint8), rng.integers(-largest, largest + 1, (21, 21))
    with taking_spectra():
        ours = cv.filter2D(image, cv.CV_32F, weights.astype(np.float32))
    assert_same(ours, np.rint(filtered_exactly(image, weights, (10, 10), cv.BORDER_DEFAULT, 0)).astype(np.float32))


def test_nan_stays_in_its_image_of_a_batch(rng):
    skip_without_float64("f8")
    batch, weights = rng.random((3, 30, 40, 1), np.float32), rng.random((15, 15), np.float32)
    batch[1] = np.nan
    with taking_spectra():
        ours = cv.filter2D(batch, -1, weights)
    for index in 0, 2:
        assert_same(ours[index, ..., 0], cv2.filter2D(batch[index], -1, weights), RECORDS["filter2D"].tolerance)


@pytest.mark.parametrize("masked", [False, True])
@pytest.mark.parametrize("templates", [1, 2])
def test_scores_of_bytes_are_those_of_plain_sums(photograph, rng, templates, masked):
    skip_without_float64("f8")
    images = cv.UMat(photograph[:260, :200].reshape(2, 130, 200, 3))[:, ::-1, 3:174]
    template = photograph[40 : 40 + 19 * templates, 50:73].reshape(templates, 19, 23, 3)
    mask = rng.integers(0, 2, (19, 23), np.uint8) if masked else None
    for method in cv.TM_SQDIFF, cv.TM_CCOEFF_NORMED:
        with taking_spectra(False):
            expected = cv.matchTemplate(images, template, method, mask=mask).get()
        with taking_spectra():
            assert_same(cv.matchTemplate(images, template, method, mask=mask), expected)


@pytest.mark.parametrize("size", [(50, 70), (1, 70), (50, 1), (1, 1)])
def test_templates_from_one_pixel_to_the_whole_image(rng, size):
    skip_without_float64("f8")
    image = rng.random((50, 70), np.float32)
    template = image[: size[0], : size[1]]
    with taking_spectra():
        ours = cv.matchTemplate(image, template, cv.TM_CCORR)
    assert_same(ours, cv2.matchTemplate(image, template, cv.TM_CCORR), Tolerance(relative=1e-5))


@pytest.mark.parametrize(("side", "expected"), [(3, False), (101, True)])
def test_the_size_decides(photograph, side, expected):
    gray = photograph[..., 1]
    with cv.profile() as filtering:
        cv.filter2D(gray, -1, np.full((side, side), 1 / side**2))
    with cv.profile() as matching:
        cv.matchTemplate(gray, gray[:side, :side], cv.TM_CCORR)
    assert (took_spectra(filtering), took_spectra(matching)) == (expected, expected and current_device().has_fp64)


@pytest.mark.slow
def test_the_kernels_of_the_other_shape():
    run_in_other_shape(__file__, "-k", "u1-i2 or f4-f4 or plain_sums")


@pytest.mark.slow
def test_a_small_gpu_takes_spectra_for_bytes_only():
    code = """
        import numpy as np, cv2, lucidcv as cv
        image, weights = np.random.default_rng(0).integers(0, 256, (300, 400), np.uint8), np.full((61, 61), 1 / 61**2)
        for pixels, close in (image, 1), (np.float32(image), 1e-3):
            with cv.profile() as profile:
                ours = cv.filter2D(pixels, -1, weights)
            assert cv2.norm(ours, cv2.filter2D(pixels, -1, weights), cv2.NORM_INF) <= close
            assert ("transform_lines" in [launch.name for launch in profile.launches]) == (pixels is image)
    """
    run_on_small_gpu(code)
