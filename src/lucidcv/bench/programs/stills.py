"""Programs that prepare still images for a network or a reader."""

from __future__ import annotations

import random
from typing import Any

import numpy as np

from .program import Size, Turn, on_host

_SIDE = 224


def augment(cv: Any) -> Turn:
    """Makes a training batch. Its crops, angles and gains are new in every turn."""
    rng = random.Random(0)

    def varied(photograph: Any) -> Any:
        rows, cols = photograph.shape[:2]
        height, width = rng.randint(rows // 2, rows), rng.randint(cols // 2, cols)
        top, left = rng.randint(0, rows - height), rng.randint(0, cols - width)
        image = cv.flip(cv.resize(photograph[top : top + height, left : left + width], (_SIDE, _SIDE)), 1)
        rotation = cv.getRotationMatrix2D((_SIDE / 2, _SIDE / 2), rng.uniform(-15, 15), 1)
        return cv.convertScaleAbs(cv.warpAffine(image, rotation, (_SIDE, _SIDE)), alpha=rng.uniform(0.7, 1.3))

    def turn(*photographs: Any) -> Any:
        return on_host(cv.dnn.blobFromImages([varied(photograph) for photograph in photographs], 1 / 255, swapRB=True))

    return turn


def document(cv: Any, size: Size) -> Turn:
    """Cleans a scan, and turns it until its lines are level. Gives the angle and the page."""
    cols, rows = size

    def turn(scan: Any) -> Any:
        clean = cv.fastNlMeansDenoising(scan, None, 10, 7, 21)
        page = cv.adaptiveThreshold(clean, 255, cv.ADAPTIVE_THRESH_GAUSSIAN_C, cv.THRESH_BINARY, 31, 15)
        lines = on_host(cv.HoughLines(cv.Canny(page, 50, 150), 1, np.pi / 360, cols * 2 // 5))
        skew = float(np.degrees(np.median(lines[..., 1]))) - 90
        rotation = cv.getRotationMatrix2D((cols / 2, rows / 2), skew, 1)
        return skew, on_host(cv.warpAffine(page, rotation, size, borderValue=255))

    return turn
