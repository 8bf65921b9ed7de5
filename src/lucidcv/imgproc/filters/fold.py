"""The arithmetic of a filter, apart from its window. fold.cl carries it out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from ...dispatch import Image
from ...errors import Unsupported
from ...types import C_NAMES, F32, F64, S16, U8, U16, U32, U64, DType, depth_dtype, depth_name
from .window import Window

RESULT_DEPTHS = (U8, U16, S16, F32, F64)


class Fold(NamedTuple):
    """A result is `(delta + the folded window) * scale`, saturated."""

    kind: Literal["WEIGHTED", "SUM", "SUM_OF_SQUARES", "MINIMUM", "MAXIMUM"]
    #: The type of the total.
    work: DType
    delta: float = 0
    scale: float = 1
    #: If given, `scale` is an integer with this many fractional bits, and the result is rounded down.
    shift: int = 0
    #: A faster type that holds the total of one row, where a separable filter has one.
    row_work: DType | None = None
    #: Whether the weights of 0 along a row are left out, and the one in the middle of a column.
    skips_zeros: tuple[bool, bool] = (False, False)

    def defines(self, source: DType, result: DType) -> dict[str, Any]:
        """The macros of fold.cl."""
        usual = _defines(self.kind, self.work, self.scale != 1, self.shift, self.row_work or self.work, source, result)
        in_row, in_column = self.skips_zeros
        return {**usual, "SKIPS_IN_ROW": in_row, "SKIPS_IN_COLUMN": in_column, "FLOAT_SOURCE": source.kind == "f"}


@cache
def _defines(
    kind: str, work: DType, is_scaled: bool, shift: int, row_work: DType, source: DType, result: DType
) -> dict[str, Any]:
    last, finish = work, "UNSCALED"
    if shift:
        is_wide_enough = work == U64 or (work == U16 and not is_scaled)
        last, finish = (work if is_wide_enough else U32), "FIXED_POINT" if is_scaled else "SHIFTED_DOWN"
    elif is_scaled:
        last, finish = (F64 if F64 in (work, result) else F32), "SCALED"
    types = {"T": source, "T4": f"{C_NAMES[source]}4", "D": result, "R": row_work, "W": work, "S": last}
    for name, dtype in (("R_ARITHMETIC", row_work), ("W_ARITHMETIC", work)):
        types[name] = "IN_FLOATS" if dtype.kind == "f" else "IN_INTEGERS"
    limits = _saturation(last, result)
    return {**types, "FOLD": kind, "FINISH": finish, "SHIFT": shift, "SATURATES": bool(limits), **limits}


class Filtering(NamedTuple):
    """All that decides a filter's kernel."""

    source: DType
    channels: int
    result: DType
    size: tuple[int, int]
    anchor: tuple[int, int]
    fold: Fold

    def defines(self) -> dict[str, Any]:
        return self.fold.defines(self.source, self.result)


#: The weights along a row or a column.
Line: TypeAlias = Sequence[float]
#: A planned filter. It takes the image, the result, the window, the fold, and then any weights.
Filter: TypeAlias = Callable[..., None]


def filtering_key(image: Image, out: Image, window: Window, fold: Fold) -> tuple[Any, ...]:
    """What `filtering_of` takes. Of the fold's numbers, a kernel depends only on whether the scale is 1."""
    kind, work, _, scale, shift, row_work, skips_zeros = fold
    form = kind, work, 0, scale == 1, shift, row_work, skips_zeros
    return image.device, image.dtype, image.channels, out.dtype, window.size, window.anchor, form


def filtering_of(key: tuple[Any, ...]) -> Filtering:
    return Filtering._make((*key[1:-1], Fold._make(key[-1])))


def read_depth(ddepth: Any, default: DType, allowed: tuple[DType, ...] = RESULT_DEPTHS) -> DType:
    """The type of result that `ddepth` asks for."""
    dtype = depth_dtype(0 if ddepth is None else ddepth, default)  # cv2 reads a required None as 0
    if dtype not in allowed:
        raise Unsupported(f"the device gives {', '.join(map(depth_name, allowed))} here, not {dtype}")
    return dtype


def float_work(source: DType, result: DType) -> DType:
    """The float type that cv2 filters in."""
    return F64 if F64 in (source, result) else F32


@cache
def largest(dtype: DType) -> int:
    """The largest magnitude in an integer type."""
    return max(np.iinfo(dtype).max, -np.iinfo(dtype).min)


def _saturation(value: DType, result: DType) -> dict[str, Any]:
    if result.kind == "f" or np.can_cast(value, result):
        return {}
    target = np.iinfo(result)
    if value.kind == "f":
        return {"LOWEST": target.min, "HIGHEST": target.max, "ROUNDER": 3 << np.finfo(value).nmant - 1}
    return {"LOWEST": max(target.min, np.iinfo(value).min), "HIGHEST": min(target.max, np.iinfo(value).max)}
