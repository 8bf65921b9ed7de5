"""The arithmetic of a filter, apart from its window. fold.cl carries it out."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

import numpy as np

from ...errors import Unsupported
from ...types import C_NAMES, F32, F64, S16, U8, U16, U32, U64, DType, depth_dtype, depth_name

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

    def defines(self, source: DType, result: DType) -> dict[str, Any]:
        """The macros of fold.cl."""
        last, finish = self.work, "UNSCALED"
        if self.shift:
            is_wide_enough = self.work == U64 or (self.work, self.scale) == (U16, 1)
            last, finish = (self.work if is_wide_enough else U32), "SHIFTED_DOWN" if self.scale == 1 else "FIXED_POINT"
        elif self.scale != 1:
            last, finish = (F64 if F64 in (self.work, result) else F32), "SCALED"
        types = {"T": source, "T4": f"{C_NAMES[source]}4", "D": result}
        types |= {"R": self.row_work or self.work, "W": self.work, "S": last}
        limits = _saturation(last, result)
        return {**types, "FOLD": self.kind, "FINISH": finish, "SHIFT": self.shift, "SATURATES": bool(limits), **limits}


def read_depth(ddepth: Any, default: DType, allowed: tuple[DType, ...] = RESULT_DEPTHS) -> DType:
    """The type of result that `ddepth` asks for."""
    dtype = depth_dtype(ddepth, default)
    if dtype not in allowed:
        raise Unsupported(f"the device gives {', '.join(map(depth_name, allowed))} here, not {dtype}")
    return dtype


def float_work(source: DType, result: DType) -> DType:
    """The float type that cv2 filters in."""
    return F64 if F64 in (source, result) else F32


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
