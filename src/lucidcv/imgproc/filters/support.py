"""What the filters take, and how closely they follow cv2."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...constants import (
    ADAPTIVE_THRESH_GAUSSIAN_C,
    BORDER_CONSTANT,
    BORDER_REFLECT,
    BORDER_REFLECT_101,
    BORDER_REPLICATE,
    CV_32F,
    CV_64F,
    MORPH_HITMISS,
)
from ...dispatch import Example, Support, Tolerance
from ...dispatch.routing import is_finite
from ...dispatch.support import IMAGE_DEPTHS, UP_TO_FOUR, Arguments, Route
from ...types import F32, F64, S16, U8

_DEPTHS = (*IMAGE_DEPTHS, F64)
_BORDERS = "every border"
_DIFFERENCES = ("BORDER_WRAP is taken too.",)
_BOX_DIFFERENCES = (
    *_DIFFERENCES,
    "A mean may differ by 1 at the end of a row and in 16U boxes above 32,768 pixels, as cv2 divides in float64 there. "
    "It also sums 32F in float64, so boxes with sides of 100 to 500 differ by up to 6e-6.",
)
_MORPHOLOGY_DIFFERENCES = (
    *_DIFFERENCES,
    "Iterations that cannot change the image are skipped. More than 100,000 others are an error.",
)
_DERIVATIVE_DIFFERENCES = (
    *_DIFFERENCES,
    "With a fractional `scale` or `delta`, cv2 rounds an integer result's ties either way, depending on the "
    "channels and on IPP, so those may differ by 1.",
)
_GRADIENT_DIFFERENCES = (
    *_DERIVATIVE_DIFFERENCES,
    "A 16S result saturates after `scale`; with IPP, cv2 also saturates before it.",
)
_EXACT_INTEGERS = Tolerance(relative=2e-6)
# cv2's own results change by this much with the instruction set that it runs on.
_ROUNDED_FLOATS = Tolerance(steps=1, relative=2e-6)

_UNEVEN = np.array([0.13, -0.31, 0.77, 0.41], np.float32)
_SHARPEN = np.array([[0, -1, 0], [-1, 5, -1], [0, -1, 0]], np.float32)
_SQUARE = np.ones((5, 5), np.uint8)
_CORNER = np.array([[0, -1, -1], [1, 1, -1], [0, 1, 0]], np.int32)

_CV2_BORDERS = (BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_REFLECT_101)
#: From this side on, cv2 rounds a box's sum otherwise.
_LARGE_BOX = 100
#: From this many weights on, cv2 may take a Fourier transform.
_LARGE_KERNEL = 50
#: cv2 runs every iteration, also those that change nothing.
_MANY_ITERATIONS = 100


def _filter_route(agrees: Callable[[Arguments], Any] = lambda _: True, **fields: Any) -> Route:
    return Route(lambda call: call["borderType"] in _CV2_BORDERS and agrees(call), flat_as_is=True, **fields)


def _box_agrees(call: Arguments) -> bool:
    return bool(max(call["ksize"]) < _LARGE_BOX and call["anchor"] == (-1, -1))


def _kernel_agrees(call: Arguments) -> bool:
    rows, cols = call["kernel"].shape
    return bool(rows * cols < _LARGE_KERNEL or (rows % 2 and cols % 2 and call["anchor"] == (-1, -1)))


def _morphology_agrees(call: Arguments) -> bool:
    if call["src"].ndim == 1 and call.get("op") == MORPH_HITMISS:  # cv2 gives a row
        return False
    return 0 <= call["iterations"] < _MANY_ITERATIONS and (call["kernel"] is None or call["kernel"].ndim == 2)


def _corners_agree(call: Arguments) -> bool:
    """A block of one pixel leaves nothing but rounding."""
    return bool(call["blockSize"] > 1 and (call["blockSize"] % 2 or call["borderType"] == BORDER_REFLECT_101))


def _gaussian_saves(call: Arguments) -> tuple[float, float]:
    side = call["ksize"][0] or 6 * call["sigmaX"]
    return 0.012 * side, 0.02 * side


def _median_saves(call: Arguments) -> tuple[float, float]:
    """Up to 5, cv2 has sorting networks too. Above 9, both count levels."""
    return {1: (0, 0), 3: (0, 0), 5: (1.5, 0), 7: (35, 25), 9: (35, 10)}.get(call["ksize"], (35, 8))


def _bilateral_saves(call: Arguments) -> tuple[float, float]:
    return 0.01 * (call["d"] if call["d"] > 0 else 3 * call["sigmaSpace"]) ** 2, 0


def _morphology_saves(call: Arguments) -> tuple[float, float]:
    return 0 if call["kernel"] is None else 0.001 * call["kernel"].size, 0


_BOX_ROUTE = _filter_route(_box_agrees, saves=lambda _: (0.5, 0))
_DERIVATIVE_ROUTE = _filter_route(
    lambda call: (call["scale"] == 1 and call["delta"] % 1 == 0) or call["ddepth"] in (CV_32F, CV_64F)
)
_MORPHOLOGY_ROUTE = _filter_route(
    _morphology_agrees, saves=_morphology_saves, agrees_if_older=lambda call: call["borderValue"] is None
)
_CORNER_ROUTE = _filter_route(_corners_agree, saves=lambda _: (5, 3))


BLUR = Support(
    _DEPTHS,
    UP_TO_FOUR,
    [
        Example(lambda cv, s: cv.blur(s.image(), (3, 3)), [U8], [1]),
        Example(lambda cv, s: cv.blur(s.image(), (11, 9)), [U8], [1]),
        Example(lambda cv, s: cv.blur(s.image(), (4, 5), anchor=(3, 0), borderType=cv.BORDER_CONSTANT)),
    ],
    _BORDERS,
    _EXACT_INTEGERS,
    _BOX_DIFFERENCES,
    route=_BOX_ROUTE,
)
BOX_FILTER = Support(
    _DEPTHS,
    UP_TO_FOUR,
    [
        Example(lambda cv, s: cv.boxFilter(s.image(), cv.CV_32S, (5, 2), normalize=False), [U8], [3]),
        Example(lambda cv, s: cv.boxFilter(s.image(), cv.CV_32F, (3, 3), borderType=cv.BORDER_REFLECT), [U8, F32], [1]),
    ],
    _BORDERS,
    _EXACT_INTEGERS,
    _BOX_DIFFERENCES,
    route=_BOX_ROUTE,
)
SQR_BOX_FILTER = Support(
    _DEPTHS,
    UP_TO_FOUR,
    [Example(lambda cv, s: cv.sqrBoxFilter(s.image(), cv.CV_32F, (3, 5)), IMAGE_DEPTHS)],
    _BORDERS,
    _EXACT_INTEGERS,
    _DIFFERENCES,
    route=_filter_route(_box_agrees, agrees_if_older=lambda call: call["ddepth"] in (-1, CV_32F, CV_64F)),
)
GAUSSIAN_BLUR = Support(
    _DEPTHS,
    UP_TO_FOUR,
    [
        Example(lambda cv, s: cv.GaussianBlur(s.image(), (5, 5), 0), [U8], [3]),
        Example(lambda cv, s: cv.GaussianBlur(s.image(), (3, 7), 0.7, sigmaY=1.9, borderType=cv.BORDER_REPLICATE)),
    ],
    _BORDERS,
    _EXACT_INTEGERS,
    (
        *_DIFFERENCES,
        "`hint` changes nothing: the result is always the accurate one.",
        "In 16S, cv2 sometimes rounds the end of a row differently from the rest, by 1. lucidcv gives those pixels the "
        "values that cv2 would give them in a wider image.",
    ),
    route=_filter_route(lambda call: not call["hint"] and call["src"].dtype != S16, saves=_gaussian_saves),
)
SEP_FILTER_2D = Support(
    _DEPTHS,
    UP_TO_FOUR,
    [Example(lambda cv, s: cv.sepFilter2D(s.image(), -1, _UNEVEN, _UNEVEN[:3], anchor=(1, 2), delta=0.3))],
    _BORDERS,
    _ROUNDED_FLOATS,
    _DIFFERENCES,
    route=_filter_route(),
)
FILTER_2D = Support(
    _DEPTHS,
    UP_TO_FOUR,
    [
        Example(lambda cv, s: cv.filter2D(s.image(), -1, _SHARPEN), [U8], [3], Tolerance()),
        Example(lambda cv, s: cv.filter2D(s.image(), -1, np.outer(_UNEVEN[1:], _UNEVEN), anchor=(0, 1), delta=0.3)),
    ],
    _BORDERS,
    _ROUNDED_FLOATS,
    (
        *_DIFFERENCES,
        "With a large kernel and an anchor off its centre, cv2 reflects the border wrongly at some image sizes. "
        "As in cv2, a large kernel may take a Fourier transform, which spreads NaN beyond the window.",
    ),
    route=_filter_route(_kernel_agrees, saves=lambda call: (0.008 * call["kernel"].size, 0.02 * call["kernel"].size)),
)
SOBEL = Support(
    _DEPTHS,
    UP_TO_FOUR,
    [
        Example(lambda cv, s: cv.Sobel(s.image(), cv.CV_16S, 1, 0), [U8], [1]),
        Example(lambda cv, s: cv.Sobel(s.image(size=(203, 7)), cv.CV_16S, 1, 0), [U8], [1]),
        Example(lambda cv, s: cv.Sobel(s.image(), -1, 1, 2, ksize=5, delta=3, borderType=cv.BORDER_REPLICATE)),
    ],
    f"any order and size; {_BORDERS}",
    _EXACT_INTEGERS,
    _GRADIENT_DIFFERENCES,
    route=_DERIVATIVE_ROUTE,
)
SCHARR = Support(
    _DEPTHS,
    UP_TO_FOUR,
    [Example(lambda cv, s: cv.Scharr(s.image(), cv.CV_32F, 0, 1, scale=0.25), [U8, F32], [1])],
    _BORDERS,
    _EXACT_INTEGERS,
    _GRADIENT_DIFFERENCES,
    route=_DERIVATIVE_ROUTE,
)
LAPLACIAN = Support(
    _DEPTHS,
    UP_TO_FOUR,
    [
        Example(lambda cv, s: cv.Laplacian(s.image(), cv.CV_16S, ksize=5, scale=0.5), [U8], [1]),
        Example(lambda cv, s: cv.Laplacian(s.image(), -1, ksize=3, delta=7)),
    ],
    f"any size; {_BORDERS}",
    _EXACT_INTEGERS,
    _DERIVATIVE_DIFFERENCES,
    route=_DERIVATIVE_ROUTE,
)
ERODE = Support(
    _DEPTHS,
    UP_TO_FOUR,
    [Example(lambda cv, s: cv.erode(s.image(), _SQUARE))],
    f"any element; {_BORDERS}",
    differences=_MORPHOLOGY_DIFFERENCES,
    route=_MORPHOLOGY_ROUTE,
)
DILATE = Support(
    _DEPTHS,
    UP_TO_FOUR,
    [
        Example(lambda cv, s: cv.dilate(s.image(), None, iterations=2, borderValue=(9, 200, 0, 255)), [U8], [4]),
        Example(lambda cv, s: cv.dilate(s.image(), cv.getStructuringElement(cv.MORPH_ELLIPSE, (5, 7))), [U8, F32], [1]),
    ],
    f"any element; {_BORDERS}",
    differences=_MORPHOLOGY_DIFFERENCES,
    route=_MORPHOLOGY_ROUTE,
)
MORPHOLOGY_EX = Support(
    _DEPTHS,
    UP_TO_FOUR,
    [
        Example(lambda cv, s: cv.morphologyEx(s.image(), cv.MORPH_OPEN, _SQUARE), [U8], [1]),
        Example(lambda cv, s: cv.morphologyEx(s.image(), cv.MORPH_HITMISS, _CORNER), [U8], [1]),
        Example(lambda cv, s: cv.morphologyEx(s.image(), cv.MORPH_GRADIENT, _SQUARE), [F32], [4]),
    ],
    f"every operation; any element; {_BORDERS}",
    differences=_MORPHOLOGY_DIFFERENCES,
    route=_MORPHOLOGY_ROUTE,
)
ADAPTIVE_THRESHOLD = Support(
    [U8],
    [1],
    [
        Example(
            lambda cv, s: cv.adaptiveThreshold(s.image(), 255, cv.ADAPTIVE_THRESH_MEAN_C, cv.THRESH_BINARY, 3, 1.5)
        ),
        Example(
            lambda cv, s: cv.adaptiveThreshold(
                s.image(), 90, cv.ADAPTIVE_THRESH_GAUSSIAN_C, cv.THRESH_BINARY_INV, 11, 2
            )
        ),
    ],
    "both methods",
    route=Route(saves=lambda call: (1.5, 2) if call["adaptiveMethod"] == ADAPTIVE_THRESH_GAUSSIAN_C else (0.5, 0)),
)
CORNER_HARRIS = Support(
    [U8, F32],
    [1],
    [Example(lambda cv, s: cv.cornerHarris(s.image(), 2, 3, 0.04))],
    _BORDERS,
    Tolerance(relative=1e-5),
    (
        *_DIFFERENCES,
        "A block of even size has the same anchor for every border type. With a constant or replicated border, cv2 "
        "moves it by a pixel if it has IPP.",
    ),
    route=_CORNER_ROUTE,
)
CORNER_MIN_EIGEN_VAL = Support(
    [U8, F32],
    [1],
    [
        Example(lambda cv, s: cv.cornerMinEigenVal(s.image(), 3), [U8]),
        Example(lambda cv, s: cv.cornerMinEigenVal(s.image(), 4, ksize=5, borderType=cv.BORDER_REPLICATE), [F32]),
    ],
    _BORDERS,
    Tolerance(relative=1e-5),
    _DIFFERENCES,
    route=_CORNER_ROUTE,
)
PRE_CORNER_DETECT = Support(
    [U8, F32],
    [1],
    [
        Example(lambda cv, s: cv.preCornerDetect(s.image(), 3), [U8]),
        Example(lambda cv, s: cv.preCornerDetect(s.image(), 5, borderType=cv.BORDER_REPLICATE), [F32]),
    ],
    _BORDERS,
    Tolerance(relative=1e-5),
    (*_DIFFERENCES, "A float image that varies along one axis only gives rounding noise, which differs from cv2's."),
    # A single row or column leaves nothing but rounding.
    route=_filter_route(lambda call: call["src"].ndim > 1 and min(call["src"].shape[:2]) > 1, saves=lambda _: (1.5, 0)),
)
MEDIAN_BLUR = Support(
    IMAGE_DEPTHS,
    UP_TO_FOUR,
    [
        Example(lambda cv, s: cv.medianBlur(s.image(), 5), [U8], [1]),
        Example(lambda cv, s: cv.medianBlur(s.image(size=(139, 11)), 5), [U8], [1]),
        Example(lambda cv, s: cv.medianBlur(s.image(), 11), [U8], [3]),
        Example(lambda cv, s: cv.medianBlur(s.image(), 3)),
    ],
    "any size for 8U, else up to 9",
    differences=["The sizes 7 and 9 take every depth, and every size takes 2 channels."],
    route=Route(saves=_median_saves, flat_as_is=True),
)
BILATERAL_FILTER = Support(
    [U8, F32],
    [1, 3],
    [Example(lambda cv, s: cv.bilateralFilter(s.image(), 5, 40 if s.dtype == U8 else 0.2, 2))],
    _BORDERS,
    Tolerance(steps=1, relative=2e-5),
    [
        "The weights of float images are computed, where cv2 interpolates a table.",
        "A NaN takes the mean of its neighbours, and never spreads to them as it can in cv2.",
    ],
    route=_filter_route(
        lambda call: min(call["sigmaColor"], call["sigmaSpace"]) > 0 and is_finite(call["src"]), saves=_bilateral_saves
    ),
)
CANNY = Support(
    [U8, S16],
    UP_TO_FOUR,
    [
        Example(lambda cv, s: cv.Canny(s.image(), 50, 500), [U8], [1]),
        Example(lambda cv, s: cv.Canny(s.image(), 9000, 700, apertureSize=5, L2gradient=True), [U8], [3]),
        Example(lambda cv, s: cv.Canny(*(s.present(s.values() // 64) for _ in "xy"), 300, 800), [S16], [1]),
    ],
    "8U images and 16S derivatives; every aperture; L1 and L2",
    route=Route(
        lambda call: call["image"].dtype == U8 and call["apertureSize"] != -1,
        lambda _: (1, 2),
        parameters=("image", "threshold1", "threshold2", "edges", "apertureSize", "L2gradient"),
    ),
)
