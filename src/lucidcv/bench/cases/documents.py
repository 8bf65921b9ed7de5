"""Cleaning a scan, and finding its lines."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...dispatch import Tolerance
from ..layouts import Layout
from .images import image_case, within


def _denoise(cv: Any, _: Layout) -> Callable[..., Any]:
    return lambda image: cv.fastNlMeansDenoising(image, None, 10, 7, 21)


def _denoise_colour(cv: Any, _: Layout) -> Callable[..., Any]:
    return lambda image: cv.fastNlMeansDenoisingColored(image, None, 10, 10, 7, 21)


def _lines(cv: Any, _: Layout) -> Callable[..., Any]:
    return lambda image: cv.HoughLines(cv.Canny(image, 150, 300), 1, np.pi / 180, 300)


def _pre_corners(cv: Any, _: Layout) -> Callable[..., Any]:
    return lambda image: cv.preCornerDetect(image, 3)


CASES = (
    image_case("documents", "fastNlMeansDenoising 7, 21", "8U", _denoise),
    image_case("documents", "fastNlMeansDenoisingColored 7, 21", "8UC3", _denoise_colour),
    image_case("documents", "Canny, HoughLines", "8U", _lines, split=iter),
    image_case("documents", "preCornerDetect 3", "8U", _pre_corners, within(Tolerance(relative=1e-5))),
)
