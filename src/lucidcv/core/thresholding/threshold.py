"""threshold and thresholdWithMask, as element-wise expressions."""

from __future__ import annotations

import math
import operator
from typing import Any

import numpy as np

from ...constants import (
    THRESH_BINARY,
    THRESH_BINARY_INV,
    THRESH_DRYRUN,
    THRESH_MASK,
    THRESH_OTSU,
    THRESH_TOZERO,
    THRESH_TOZERO_INV,
    THRESH_TRIANGLE,
    THRESH_TRUNC,
)
from ...dispatch import elementwise_operation, read_image, read_mask
from ...dispatch.arguments import real, whole
from ...dispatch.images import as_image
from ...errors import BadArgument
from ...expression.nodes import Node, literal
from ...expression.numbers import Given, derived, fixed, number, saturated
from ...expression.ops import compare, integer_range, minimum, where
from ...types import F32, S32
from ...umat import Array, evaluate, upload
from . import support
from .automatic import choose_thresholds

_AUTOMATIC = THRESH_OTSU | THRESH_TRIANGLE


@elementwise_operation(support.THRESHOLD)
def threshold(src: Array, thresh: float, maxval: float, type: int, dst: Array | None = None) -> tuple[float, Array]:
    """The threshold used, and `src` with each element replaced according to whether it exceeds that."""
    return _threshold(src, dst, None, thresh, maxval, type)


@elementwise_operation(support.THRESHOLD_WITH_MASK)
def thresholdWithMask(
    src: Array, dst: Array | None, mask: Array | None, thresh: float, maxval: float, type: int
) -> tuple[float, Array]:
    """As `threshold`, for the pixels that `mask` selects. The others keep their values in `dst`."""
    return _threshold(src, dst, mask, thresh, maxval, type)


def _threshold(src: Any, dst: Any, mask: Any, thresh: float, maxval: float, flags: int) -> tuple[Any, Any]:
    flags = whole(flags, "type")
    kind, automatic = _split_flags(flags)
    thresh, maxval = real(thresh, "thresh"), real(maxval, "maxval")
    src = as_image(src, "src")
    selected = None if mask is None else read_mask(mask, read_image(src))
    if automatic:
        used = choose_thresholds(src, selected, automatic)
    else:
        used = [thresh if src.dtype.kind == "f" else _whole_threshold(thresh)]
    result = None
    if not flags & THRESH_DRYRUN:
        # Only an automatic threshold differs from image to image, and lies within the type's range.
        limit = used[0] if len(used) == 1 else upload(saturated(used, src.dtype).reshape(-1, 1, 1, 1))
        result = evaluate(_replaced, src, limit, maxval, dst=dst, mask=selected.umat if selected else None, kind=kind)
    return (np.full(len(src), used) if src.ndim == 4 else used[0]), result


def _whole_threshold(thresh: float) -> float:
    lowest, highest = integer_range(S32)
    return float(math.floor(max(min(highest, thresh), lowest)))


def _split_flags(flags: int) -> tuple[int, int]:
    """The kind of replacement, and the flag that chooses the threshold, if any."""
    kind, automatic = flags & THRESH_MASK, flags & _AUTOMATIC
    if kind > THRESH_TOZERO_INV or flags & ~(THRESH_MASK | _AUTOMATIC | THRESH_DRYRUN) or automatic == _AUTOMATIC:
        raise BadArgument(
            "type must be THRESH_BINARY, THRESH_BINARY_INV, THRESH_TRUNC, THRESH_TOZERO or THRESH_TOZERO_INV, "
            f"with at most one of THRESH_OTSU and THRESH_TRIANGLE, not {flags}"
        )
    return kind, automatic


def _replaced(value: Node, threshold: Given | Node, maxval: Given, *, kind: int) -> Node:
    dtype = value.dtype
    limit = number(threshold, dtype) if isinstance(threshold, Given) else threshold
    if kind == THRESH_TRUNC and dtype != F32:
        return minimum(value, limit)
    above, is_binary = compare(value, ">", limit), kind in (THRESH_BINARY, THRESH_BINARY_INV)
    if dtype.kind == "f":
        within = compare(value, "<=", limit)
    else:
        # Even the lowest value exceeds a threshold below the type's range.
        lowest = integer_range(dtype)[0]
        all_exceed = threshold.each(lambda level: level < lowest) if isinstance(threshold, Given) else fixed(False)
        if is_binary:
            is_inverse = kind == THRESH_BINARY_INV
            otherwise = derived(lambda exceed, level: level if exceed != is_inverse else 0, all_exceed, maxval)
            return where(above, number(fixed(0) if is_inverse else maxval, dtype), number(otherwise, dtype))
        above |= number(all_exceed.each(operator.neg), above.dtype)
        within = ~above
    if is_binary:
        return where(above if kind == THRESH_BINARY else within, number(maxval, dtype), 0)
    if dtype == F32:  # cv2 lets a NaN through in this type alone
        replacement = limit if kind == THRESH_TRUNC else literal(0, F32)
        return where(within if kind == THRESH_TOZERO else above, replacement, value)
    return where(above if kind == THRESH_TOZERO else within, value, 0)
