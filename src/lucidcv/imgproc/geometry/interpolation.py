"""The taps and arithmetic of each of resize's modes, as cv2 has them."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ...constants.flags import (
    INTER_AREA,
    INTER_CUBIC,
    INTER_LANCZOS4,
    INTER_LINEAR,
    INTER_LINEAR_EXACT,
    INTER_NEAREST,
    INTER_NEAREST_EXACT,
)
from ...dispatch.arguments import whole
from ...errors import BadArgument
from ...types import F32, F64, S32, S64, U8, DType, HostArray
from .taps import Recipe, Resampling, Rounding, Taps, check_blendable, check_sides, in_floats, moved_as

_WEIGHT_BITS = 11
# cv2 has code of its own for these counts, which rounds differently.
_COMMON_CHANNELS = (1, 3, 4)
_KEYS_SLOPE = -0.75
# A source pixel that covers less of a result's pixel than this is left out of an area.
_LEAST_COVER = 1e-3


class Axis(NamedTuple):
    """`source` pixels that become `result` pixels, magnified by `zoom`."""

    source: int
    result: int
    zoom: float

    @classmethod
    def stretched(cls, source: int, result: int) -> Axis:
        return cls(source, result, result / source)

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


def read_interpolation(value: Any) -> int:
    """One of resize's modes."""
    if not INTER_NEAREST <= whole(value, "interpolation") <= INTER_NEAREST_EXACT:
        raise BadArgument(
            "interpolation must be INTER_NEAREST, INTER_LINEAR, INTER_CUBIC, INTER_AREA, INTER_LANCZOS4, "
            f"INTER_LINEAR_EXACT or INTER_NEAREST_EXACT, not {value}"
        )
    return int(value)


def plan_resize(x: Axis, y: Axis, mode: int, dtype: DType, channels: int) -> Resampling:
    """How to resize an image of this type."""
    check_sides(x.result * channels, y.result)
    if (x.source, y.source) == (x.result, y.result):
        x, y, mode = x._replace(zoom=1), y._replace(zoom=1), INTER_NEAREST
    if mode in (INTER_NEAREST, INTER_NEAREST_EXACT):
        across, down = (Recipe(_nearest, (axis, mode == INTER_NEAREST_EXACT)) for axis in (x, y))
        return Resampling(across, down, Rounding.UNROUNDED, F32 if moved_as(dtype) == F32 else S32)
    check_blendable(dtype)
    if mode == INTER_LINEAR_EXACT and dtype == F32:
        mode = INTER_LINEAR
    # On x86, cv2 hands these to Intel's IPP, which keeps positions in float64.
    # It needs sides as long as the taps, unless factors that give no whole size make it warp instead.
    is_taken = channels in _COMMON_CHANNELS and (mode == INTER_CUBIC or (mode == INTER_LINEAR and dtype != U8))
    least_side = 4 if mode == INTER_CUBIC and x.is_stretched and y.is_stretched else 2
    is_precise = is_taken and min(x.source, y.source) >= least_side
    precision = F64 if is_precise else F32
    is_halving = x.box == y.box == 2
    if is_halving and ((mode == INTER_LINEAR and not is_precise) or (mode == INTER_LINEAR_EXACT and channels != 2)):
        mode = INTER_AREA
    if mode == INTER_AREA and min(x.stride, y.stride) >= 1:
        return _area(x, y, dtype, channels)
    if mode == INTER_LINEAR_EXACT:
        bits = 8 * dtype.itemsize
        across, down = (Recipe(_exact_linear, (axis, bits)) for axis in (x, y))
        return Resampling(across, down, Rounding.HALF_UP, S32 if dtype == U8 else S64, shift=2 * bits)
    if mode in (INTER_LINEAR, INTER_AREA):
        across, down = (
            Recipe(_linear, (axis, precision, mode == INTER_AREA, held)) for axis, held in ((x, True), (y, False))
        )
        if dtype == U8:
            return Resampling(Recipe(_fixed, (across,)), Recipe(_fixed, (down,)), Rounding.TRUNCATING, S32)
        return in_floats(across, down, dtype)
    across, down = (
        Recipe(_windowed, (axis, precision, _cubic if mode == INTER_CUBIC else _lanczos)) for axis in (x, y)
    )
    if mode == INTER_LANCZOS4 and dtype == U8:
        return Resampling(
            Recipe(_fixed, (across,)), Recipe(_fixed, (down,)), Rounding.HALF_UP, S32, shift=2 * _WEIGHT_BITS
        )
    return in_floats(across, down, dtype)


def _nearest(axis: Axis, exact: bool) -> Taps:
    if exact:
        stride = axis.source / axis.result
        positions = np.cumsum(np.r_[stride / 2, np.full(axis.result - 1, stride)])  # cv2's rounding errors add up so
    else:
        positions = np.arange(axis.result) * axis.stride
    return axis.taps(positions.astype(S64), np.ones((axis.result, 1), S32))


def _linear(axis: Axis, precision: DType, is_area: bool, is_held: bool) -> Taps:
    before, fraction = _enlarged(axis) if is_area else axis.centres(precision)
    if is_held:
        before, fraction = _held_at_edges(axis, before, fraction)
    return axis.taps(before, np.stack([1 - fraction, fraction], axis=1))


def _held_at_edges(axis: Axis, before: HostArray, fraction: HostArray) -> tuple[HostArray, HostArray]:
    return before, fraction * ((before >= 0) & (before < axis.source - 1))


def _exact_linear(axis: Axis, bits: int) -> Taps:
    before, fraction = _held_at_edges(axis, *axis.centres(F64))
    weights = np.rint(fraction * 2**bits).astype(S32)
    return axis.taps(before, np.stack([2**bits - weights, weights], axis=1))


def _enlarged(axis: Axis) -> tuple[HostArray, HostArray]:
    """INTER_AREA's positions where an axis grows: only pixels that straddle two source pixels mix them."""
    positions = np.arange(axis.result)
    before = np.floor(positions * axis.stride)
    beyond = (positions + 1 - (before + 1) * axis.zoom).astype(F32)
    return before.astype(S64), (beyond - np.floor(beyond)) * (beyond > 0)


def _fixed(recipe: Recipe) -> Taps:
    taps = recipe.taps()
    return Taps(taps.indices, np.rint(taps.weights * 2**_WEIGHT_BITS).astype(S32))


def _windowed(axis: Axis, precision: DType, weights_for: Callable[[HostArray], HostArray]) -> Taps:
    before, fraction = axis.centres(precision)
    weights = weights_for(fraction)
    return axis.taps(before + 1 - weights.shape[1] // 2, weights)


def _cubic(fraction: HostArray) -> HostArray:
    """Keys' kernel."""
    slope, far = _KEYS_SLOPE, fraction + 1
    first = ((slope * far - 5 * slope) * far + 8 * slope) * far - 4 * slope
    second, third = (((slope + 2) * near - (slope + 3)) * near * near + 1 for near in (fraction, 1 - fraction))
    return np.stack([first, second, third, 1 - first - second - third], axis=1)


def _lanczos(fraction: HostArray) -> HostArray:
    """sinc(d) sinc(d / 4), less the factor that all eight taps share, and with cv2's roundings to float32."""
    taps = np.arange(8)
    distances = (fraction + 3)[:, None] - taps.astype(F32)
    sines = (-1.0) ** taps * np.sin((taps - (fraction + 3).astype(F64)[:, None]) * np.pi / 4)
    on_a_pixel = np.abs(distances) < 1e-6
    weights = np.where(on_a_pixel, 1e30, sines / np.where(on_a_pixel, 1, distances.astype(F64) * np.pi / 4) ** 2)
    weights = weights.astype(F32)
    return weights * (1 / np.cumsum(weights, axis=1)[:, -1:])


def _area(x: Axis, y: Axis, dtype: DType, channels: int) -> Resampling:
    check_sides(x.source * channels, y.source)
    if not (x.box and y.box):
        return in_floats(Recipe(_covered, (x,)), Recipe(_covered, (y,)), dtype, is_area=True)
    across, down = Recipe(_boxes, (x,)), Recipe(_boxes, (y,))
    is_halving = x.box == y.box == 2
    has_few_taps = is_halving and 2 * x.result <= x.source and 2 * y.result <= y.source
    if dtype == F32 or (has_few_taps and channels not in _COMMON_CHANNELS):
        return in_floats(Recipe(_means, (x,)), Recipe(_means, (y,)), dtype, is_area=not has_few_taps)
    if has_few_taps:
        return Resampling(across, down, Rounding.HALF_UP, S32, shift=2)
    area = x.box * y.box
    sum_type = S32 if area << 8 * dtype.itemsize < 2**30 else S64
    shift = 2 if is_halving and channels in _COMMON_CHANNELS else 0
    return Resampling(across, down, Rounding.AVERAGED, sum_type, shift, is_area=True, box_area=area)


def _boxes(axis: Axis) -> Taps:
    first = np.arange(axis.result) * axis.box
    return axis.taps(first, (first[:, None] + np.arange(axis.box) < axis.source).astype(S32))


def _means(axis: Axis) -> Taps:
    indices, ones = _boxes(axis)
    return Taps(indices, ones / ones.sum(axis=1, keepdims=True))


def _covered(axis: Axis) -> Taps:
    """Each source pixel weighs the share that it covers of the result's pixel."""
    start = np.arange(axis.result)[:, None] * axis.stride
    end = start + axis.stride
    first = np.floor(start)
    first += (first + 1 - start <= _LEAST_COVER) & (first + 1 < axis.source)
    pixels = first + np.arange(int(np.ceil(axis.stride)) + 1)
    covers = np.minimum(pixels + 1, end) - np.maximum(pixels, start)
    covers[(covers <= _LEAST_COVER) | (pixels >= axis.source)] = 0
    weights = covers / np.minimum(axis.stride, axis.source - start)
    return axis.taps(first[:, 0].astype(S64), weights[:, : np.count_nonzero(covers, axis=1).max()])
