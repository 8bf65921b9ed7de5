"""Separable resamplings: the taps along each axis, and the arithmetic that sums them."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple

from ...errors import Unsupported
from ...types import BOOL, F32, S32, U8, DType, HostArray

# Tables grow with the sides, and making one takes the host some hundred bytes for each element.
_LONGEST_SIDE = 2**23


class Rounding(IntEnum):
    """How sums become results; see sums.cl."""

    UNROUNDED = 0
    NEAREST = 1
    HALF_UP = 2
    TRUNCATING = 3
    AVERAGED = 4


class Taps(NamedTuple):
    """For each position of the result along one axis, a row of source indices and a row of their weights."""

    indices: HostArray
    weights: HostArray

    def at(self, positions: HostArray) -> Taps:
        return Taps(self.indices[positions], self.weights[positions])


class Recipe(NamedTuple):
    """Taps that are yet to be made. Unlike the taps, this can key a cache of their table."""

    make: Callable[..., Taps]
    args: tuple[Any, ...]

    def taps(self) -> Taps:
        return self.make(*self.args)


class Resampling(NamedTuple):
    """A separable resampling with its arithmetic."""

    across: Recipe
    down: Recipe
    rounding: Rounding
    sum_type: DType
    #: The fraction bits of a fixed-point sum.
    shift: int = 0
    #: Whether the number of taps varies with the scale, and so is no compile key.
    is_area: bool = False
    #: The pixels in a whole box of `Rounding.AVERAGED`.
    box_area: int = 1

    def defines(self, dtype: DType) -> dict[str, Any]:
        """What sums.cl is built with for an image of `dtype`."""
        sums = self.sum_type
        return {"T": moved_as(dtype), "SUM": sums, "FLOAT_SUM": sums == F32, "ROUNDING": int(self.rounding)}


def in_floats(across: Recipe, down: Recipe, dtype: DType, *, is_area: bool = False) -> Resampling:
    """A resampling with float32 weights and sums."""
    return Resampling(across, down, Rounding.UNROUNDED if dtype == F32 else Rounding.NEAREST, F32, is_area=is_area)


def moved_as(dtype: DType) -> DType:
    """The type that kernels see. Labels and masks are only ever copied, so one of their size will do."""
    return F32 if dtype == S32 else U8 if dtype == BOOL else dtype


def check_blendable(dtype: DType) -> None:
    """Raise `Unsupported` for labels and masks."""
    if moved_as(dtype) != dtype:
        raise Unsupported(f"the device takes {dtype} only with INTER_NEAREST")


def check_sides(*lengths: int) -> None:
    """Raise `Unsupported` for rows or columns of too many elements to list their taps."""
    if max(lengths) > _LONGEST_SIDE:
        raise Unsupported(f"the device resamples sides of up to {_LONGEST_SIDE:,} elements, not {max(lengths):,}")
