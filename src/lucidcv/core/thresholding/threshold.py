"""threshold and thresholdWithMask, as element-wise expressions."""

from __future__ import annotations

import math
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
from ...dispatch import operation, read_image, read_mask
from ...dispatch.arguments import real, whole
from ...errors import BadArgument
from ...expression.nodes import Node, literal
from ...expression.numbers import number, saturated
from ...expression.ops import compare, integer_range, minimum, where
from ...types import F32, S32, DType
from ...umat import Array, UMat, as_umat, evaluate, load, replayed
from ...varying import derivable
from . import support
from .automatic import choose_thresholds

_AUTOMATIC = THRESH_OTSU | THRESH_TRIANGLE


@operation(support.THRESHOLD)
def threshold(src: Array, thresh: float, maxval: float, type: int, dst: Array | None = None) -> tuple[Any, Any]:
    """The threshold used, and `src` with each element replaced according to whether it exceeds that."""
    return _threshold(src, dst, None, thresh, maxval, type)


@operation(support.THRESHOLD_WITH_MASK)
def thresholdWithMask(
    src: Array, dst: Array | None, mask: Array | None, thresh: float, maxval: float, type: int
) -> tuple[Any, Any]:
    """As `threshold`, for the pixels that `mask` selects. The others keep their values in `dst`."""
    return _threshold(src, dst, mask, thresh, maxval, type)


def _threshold(src: Any, dst: Any, mask: Any, thresh: float, maxval: float, flags: int) -> tuple[Any, Any]:
    flags = whole(flags, "type")
    kind, automatic = _split_flags(flags)
    # Scripts pass None for the one that their type does not use, which cv2 reads as 0.
    thresh, maxval = real(0 if thresh is None else thresh, "thresh"), real(0 if maxval is None else maxval, "maxval")
    src = as_umat(src, "src")
    selected = None if mask is None else read_mask(mask, read_image(src))
    if automatic:
        used = choose_thresholds(src, selected, automatic)
    else:
        used = [thresh if src.dtype.kind == "f" else _whole_threshold(thresh)]
    result = None
    if not flags & THRESH_DRYRUN:
        result = _applied(src, dst, selected.umat if selected else None, used, maxval, kind)
    return (np.full(len(src), used) if src.ndim == 4 else used[0]), result


@derivable
def _whole_threshold(thresh: float) -> float:
    lowest, highest = integer_range(S32)
    return float(math.floor(max(min(highest, thresh), lowest)))


@replayed
def _applied(src: UMat, dst: Any, mask: UMat | None, thresholds: list[float], maxval: float, kind: int) -> Any:
    value = load(src)
    replaced = _replaced(value, thresholds, maxval, kind)
    return evaluate(replaced, dst, mask=None if mask is None else load(mask))


def _split_flags(flags: int) -> tuple[int, int]:
    """The kind of replacement, and the flag that chooses the threshold, if any."""
    kind, automatic = flags & THRESH_MASK, flags & _AUTOMATIC
    if kind > THRESH_TOZERO_INV or flags & ~(THRESH_MASK | _AUTOMATIC | THRESH_DRYRUN) or automatic == _AUTOMATIC:
        raise BadArgument(
            "type must be THRESH_BINARY, THRESH_BINARY_INV, THRESH_TRUNC, THRESH_TOZERO or THRESH_TOZERO_INV, "
            f"with at most one of THRESH_OTSU and THRESH_TRIANGLE, not {flags}"
        )
    return kind, automatic


def _of_each_image(values: list[Any], dtype: DType) -> Node:
    return number(values, dtype) if len(values) == 1 else load(saturated(values, dtype).reshape(-1, 1, 1, 1))


def _replaced(value: Node, thresholds: list[float], maxval: float, kind: int) -> Node:
    dtype = value.dtype
    limit = _of_each_image(thresholds, dtype)
    if kind == THRESH_TRUNC and dtype != F32:
        return minimum(value, limit)
    above, is_binary = compare(value, ">", limit), kind in (THRESH_BINARY, THRESH_BINARY_INV)
    if dtype.kind == "f":
        within = compare(value, "<=", limit)
    else:
        # Even the lowest value exceeds a threshold below the type's range.
        all_exceed = [threshold < integer_range(dtype)[0] for threshold in thresholds]
        if is_binary:
            is_inverse = kind == THRESH_BINARY_INV
            otherwise = _of_each_image([maxval if exceed != is_inverse else 0 for exceed in all_exceed], dtype)
            return where(above, number(0 if is_inverse else maxval, dtype), otherwise)
        above |= _of_each_image([-exceed for exceed in all_exceed], above.dtype)
        within = ~above
    if is_binary:
        return where(above if kind == THRESH_BINARY else within, number(maxval, dtype), 0)
    if dtype == F32:  # cv2 lets a NaN through in this type alone
        replacement = limit if kind == THRESH_TRUNC else literal(0, F32)
        return where(within if kind == THRESH_TOZERO else above, replacement, value)
    return where(above if kind == THRESH_TOZERO else within, value, 0)
