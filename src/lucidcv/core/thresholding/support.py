"""What the threshold functions support."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...constants import THRESH_BINARY, THRESH_OTSU, THRESH_TOZERO_INV, THRESH_TRIANGLE, THRESH_TRUNC
from ...dispatch import Example, Route, Support
from ...dispatch.routing import is_finite
from ...dispatch.samples import Samples
from ...dispatch.support import Arguments, never
from ...types import F32, F64, S16, U8, U16

_DEPTHS = (U8, U16, S16, F32, F64)
_MODES = "The five types, THRESH_OTSU (8UC1, 16UC1), THRESH_TRIANGLE (8UC1) and THRESH_DRYRUN"
_TRUNCATED_NAN = "THRESH_TRUNC keeps each NaN of 32F; cv2 keeps or replaces it, depending on its address."


def _threshold_agrees(call: Arguments) -> bool:
    kind = call["type"] & ~(THRESH_OTSU | THRESH_TRIANGLE)
    return kind in range(THRESH_TOZERO_INV + 1) and (kind != THRESH_TRUNC or is_finite(call["src"]))


def _masked_agrees(call: Arguments) -> bool:
    """With a threshold outside an integer type's range, cv2 forgets the mask."""
    image, dst = call["src"], call["dst"]
    is_within = image.dtype.kind == "f" or 0 <= call["thresh"] < np.iinfo(image.dtype).max
    return is_within and (dst.shape, dst.dtype) == (image.shape, image.dtype) and _threshold_agrees(call)


def _level(s: Samples) -> float:
    return 0.4 if s.dtype.kind == "f" else 100.7


def _plain(kind: int) -> Example:
    return Example(lambda cv, s: cv.threshold(s.image(), _level(s), 200.5, kind))


def _masked(cv: Any, s: Samples, flags: int) -> Any:
    return cv.thresholdWithMask(s.image(), s.image(), s.mask(), _level(s), 200, flags)


THRESHOLD = Support(
    _DEPTHS,
    None,
    [
        _plain(THRESH_BINARY),
        Example(lambda cv, s: cv.threshold(s.image(), 0, 255, THRESH_OTSU), depths=(U8,), channels=(1,)),
        Example(lambda cv, s: cv.threshold(s.image(), 0, 255, THRESH_OTSU), depths=(U16,), channels=(1,)),
        Example(lambda cv, s: cv.threshold(s.image(), 0, 255, THRESH_TRIANGLE), depths=(U8,), channels=(1,)),
        *map(_plain, range(THRESH_BINARY + 1, THRESH_TOZERO_INV + 1)),
    ],
    _MODES,
    differences=[_TRUNCATED_NAN],
    route=Route(_threshold_agrees, in_place=True, flat_as_is=True),
)

THRESHOLD_WITH_MASK = Support(
    _DEPTHS,
    None,
    [
        Example(lambda cv, s: _masked(cv, s, THRESH_BINARY), depths=(U8, F32), channels=(1, 3)),
        Example(lambda cv, s: _masked(cv, s, THRESH_OTSU), depths=(U8,), channels=(1,)),
    ],
    _MODES,
    differences=["Unselected pixels keep their values also when the threshold lies outside the type's range."],
    route=Route(_masked_agrees, agrees_if_older=never),
)
