"""How far each program's result may lie from cv2's. Each function says what is wrong, or "".

All ways get the same check, so it leaves room for cv2.UMat, whose kernels round otherwise than cv2's CPU code.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ...types import HostArray
from ..libraries import host_cv2
from .scenes import corners_of

# SGBM gives disparities in sixteenths of a pixel.
_DISPARITY_UNIT = 16


def same_count(actual: int, expected: int) -> str:
    return _near("the count", actual, expected, 0.01 * expected)


def same_regions(actual: HostArray, expected: HostArray) -> str:
    """Each row is a box and an area. Their order is the labelling's own affair."""
    if len(actual) != len(expected):
        return f"found {len(actual)} regions, and cv2 {len(expected)}"
    for region in expected:
        nearest = actual[np.abs(actual[:, :4] - region[:4]).max(axis=1).argmin()]
        if fault := _near("a box", nearest[:4], region[:4], 2) or _near(
            "an area", nearest[4], region[4], region[4] / 50
        ):
            return fault
    return ""


def same_drawing(actual: HostArray, expected: HostArray) -> str:
    return _alike(actual, expected, allowed=1, outliers=0)


def same_length(actual: float, expected: float) -> str:
    return _near("the mean length", actual, expected, 0.02 * expected)


def same_disparities(actual: HostArray, expected: HostArray) -> str:
    return _alike(actual, expected, allowed=_DISPARITY_UNIT, outliers=0.02)


def same_alignment(actual: tuple[HostArray, HostArray], expected: tuple[HostArray, HostArray]) -> str:
    """What counts is where the homography sends the corners. The order of the matches alone moves them by pixels."""
    corners = corners_of(expected[1].shape[1::-1])[None]
    sent = [host_cv2().perspectiveTransform(corners, homography)[0] for homography, _ in (actual, expected)]
    return _near("the corners' place", sent[0], sent[1], 6) or _alike(actual[1], expected[1], allowed=32, outliers=0.05)


def same_blob(actual: HostArray, expected: HostArray) -> str:
    return _alike(actual, expected, allowed=3.5 / 255, outliers=0.002)


def same_page(actual: tuple[float, HostArray], expected: tuple[float, HostArray]) -> str:
    return _near("the skew", actual[0], expected[0], 0.1) or _alike(actual[1], expected[1], allowed=32, outliers=0.01)


def same_place(actual: tuple[Any, float], expected: tuple[Any, float]) -> str:
    return _near("the place", actual[0], expected[0], 0) or _near("the score", actual[1], expected[1], 0.002)


def same_shift(actual: tuple[Any, float], expected: tuple[Any, float]) -> str:
    return _near("the shift", actual[0], expected[0], 0.05) or _near("the response", actual[1], expected[1], 0.02)


def _near(what: str, actual: Any, expected: Any, allowed: float) -> str:
    if np.all(np.abs(np.subtract(actual, expected)) <= allowed):
        return ""
    return f"{what} is {np.round(actual, 3).tolist()}, and cv2's {np.round(expected, 3).tolist()}"


def _alike(actual: HostArray, expected: HostArray, *, allowed: float, outliers: float) -> str:
    """At most the share `outliers` of the values may differ by more than `allowed`."""
    if (actual.shape, actual.dtype) != (expected.shape, expected.dtype):
        return f"gave {actual.dtype} {actual.shape}, not {expected.dtype} {expected.shape}"
    wrong = np.count_nonzero(~(np.abs(actual.astype(np.float32) - expected) <= allowed))
    return "" if wrong <= outliers * expected.size else f"{wrong:,} of {expected.size:,} values differ from cv2's"
