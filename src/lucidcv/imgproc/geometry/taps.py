"""Separable resamplings: the taps along each axis, and the arithmetic that sums them."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...errors import Unsupported
from ...types import BOOL, F32, F64, S32, S64, U8, DType, HostArray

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


class Axis(NamedTuple):
    """`source` pixels that become `result` pixels, magnified by `zoom`."""

    source: int
    result: int
    zoom: float

    @property
    def is_stretched(self) -> bool:
        """Whether the zoom makes the source just as long as the result, with nothing rounded away."""
        return abs(self.result / self.source - self.zoom) <= 1e-10 * self.zoom

    @property
    def stride(self) -> float:
        """Source pixels to a pixel of the result."""
        return 1 / self.zoom

    @property
    def box(self) -> int:
        """The stride if it is a whole number, else 0."""
        return round(self.stride) if abs(self.stride - round(self.stride)) < sys.float_info.epsilon else 0

    def centres(self, precision: DType) -> tuple[HostArray, HostArray]:
        """The source pixel before the centre of each of the result's, and the fraction past it."""
        positions = ((np.arange(self.result) + 0.5) * self.stride - 0.5).astype(precision)
        before = np.floor(positions)
        return before.astype(S64), positions - before

    def taps(self, first: HostArray, weights: HostArray) -> Taps:
        """Consecutive taps from `first` on, with the edges replicated."""
        indices = first[:, None] + np.arange(weights.shape[1])
        return Taps(np.minimum(np.maximum(indices, 0), self.source - 1), weights)


@lru_cache(maxsize=4096)
def stretched(source: int, result: int) -> Axis:
    """The axis on which the source just fills the result."""
    return Axis(source, result, result / source)


#: Makes the taps along an axis, given a tuple of its lengths such as an `Axis`.
Recipe: TypeAlias = Callable[[Any], Taps]


@dataclass(frozen=True, eq=False)
class Resampling:
    """A separable resampling with its arithmetic, for any size. Make each once, as it keys plans and tables."""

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
    #: Whether taps that weigh nothing only fill up the tables, so that a NaN under one must not show.
    has_spare_taps: bool = False
    #: Whether each result is a copy of one pixel.
    is_nearest: bool = False
    #: Whether a zoom of exactly a half gives the mean of each 2x2 pixels.
    halves_by_means: bool = False

    def is_narrow(self, dtype: DType) -> bool:
        """Whether the sums for an image of `dtype` fit 16 bits, once they are summed across."""
        has_small_weights = self.rounding == Rounding.HALF_UP and self.shift <= 8
        return dtype == U8 and (has_small_weights or self.rounding == Rounding.TRUNCATING)

    def defines(self, dtype: DType) -> dict[str, Any]:
        """What sums.cl is built with for an image of `dtype`."""
        sums = self.sum_type
        arithmetic = {"SUM": sums, "FLOAT_SUM": sums.kind == "f", "ROUNDING": int(self.rounding)}
        return {"T": moved_as(dtype), **arithmetic, "HAS_SPARE_TAPS": self.has_spare_taps and dtype.kind == "f"}


def in_floats(across: Recipe, down: Recipe, dtype: DType, *, is_area: bool = False) -> Resampling:
    """A resampling with float32 weights, and sums of float32 but for an image of float64."""
    rounding = Rounding.UNROUNDED if dtype.kind == "f" else Rounding.NEAREST
    return Resampling(across, down, rounding, F64 if dtype == F64 else F32, is_area=is_area, has_spare_taps=is_area)


def moved_as(dtype: DType) -> DType:
    """The type that kernels see. Labels and masks are only ever copied, so one of their size will do."""
    return F32 if dtype == S32 else U8 if dtype == BOOL else dtype


def check_blendable(dtype: DType) -> None:
    """Raise `Unsupported` for labels and masks."""
    if moved_as(dtype) != dtype:
        raise Unsupported(f"the device takes {dtype} only with INTER_NEAREST")


def check_sides(across: int, down: int) -> None:
    """Raise `Unsupported` for rows or columns of too many elements to list their taps."""
    if across > _LONGEST_SIDE or down > _LONGEST_SIDE:
        raise Unsupported(f"the device resamples sides of up to {_LONGEST_SIDE:,} elements, not {max(across, down):,}")
