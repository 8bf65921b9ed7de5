"""The taps and arithmetic of each of resize's modes, as cv2 has them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any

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
from .taps import Axis, Recipe, Resampling, Rounding, Taps, check_blendable, check_sides, in_floats, moved_as

_WEIGHT_BITS = 11
# cv2 has code of its own for these counts, which rounds differently.
_COMMON_CHANNELS = (1, 3, 4)
_KEYS_SLOPE = -0.75
# A source pixel that covers less of a result's pixel than this is left out of an area.
_LEAST_COVER = 1e-3


def read_interpolation(value: Any) -> int:
    """One of resize's modes."""
    if not INTER_NEAREST <= whole(value, "interpolation") <= INTER_NEAREST_EXACT:
        raise BadArgument(
            "interpolation must be INTER_NEAREST, INTER_LINEAR, INTER_CUBIC, INTER_AREA, INTER_LANCZOS4, "
            f"INTER_LINEAR_EXACT or INTER_NEAREST_EXACT, not {value}"
        )
    return int(value)


def choose_resampling(x: Axis, y: Axis, mode: int, dtype: DType, channels: int) -> Resampling:
    """How cv2 resizes an image of this type along these axes."""
    check_sides(x.result * channels, y.result)
    if x.source == x.result and y.source == y.result:
        return _nearest_resampling(_same, dtype)
    if mode in (INTER_NEAREST, INTER_NEAREST_EXACT):
        return _nearest_resampling(_nearest if mode == INTER_NEAREST else _exact_nearest, dtype)
    if mode == INTER_LINEAR_EXACT and dtype.kind == "f":
        mode = INTER_LINEAR
    # On x86, cv2 hands these to Intel's IPP, which keeps positions in float64.
    # It needs sides as long as the taps, unless factors that give no whole size make it warp instead.
    is_in_ipp = (mode == INTER_CUBIC and dtype != F64) or (mode == INTER_LINEAR and dtype != U8)
    is_precise = is_in_ipp and channels in _COMMON_CHANNELS
    if is_precise and (shortest := min(x.source, y.source)) < 4:
        is_precise = shortest >= 2 and not (mode == INTER_CUBIC and x.is_stretched and y.is_stretched)
    may_halve = (mode == INTER_LINEAR and not is_precise) or (mode == INTER_LINEAR_EXACT and channels != 2)
    if may_halve and abs(x.zoom - 0.5) < 1e-9 and x.box == y.box == 2:
        mode = INTER_AREA
    if mode != INTER_AREA or min(x.stride, y.stride) < 1:
        return _interpolating(mode, is_precise, dtype)
    check_sides(x.source * channels, y.source)
    has_whole_boxes = 2 * x.result <= x.source and 2 * y.result <= y.source
    return _averaging((x.box, y.box), has_whole_boxes, dtype, channels)


@cache
def _nearest_resampling(recipe: Recipe, dtype: DType) -> Resampling:
    sum_type = moved_as(dtype) if moved_as(dtype).kind == "f" else S32
    return Resampling(recipe, recipe, Rounding.UNROUNDED, sum_type, is_nearest=True)


@cache
def _interpolating(mode: int, is_precise: bool, dtype: DType) -> Resampling:
    check_blendable(dtype)
    precision = F64 if is_precise else F32
    if mode == INTER_LINEAR_EXACT:
        bits = 8 * dtype.itemsize
        both = partial(_exact_linear, bits=bits)
        return Resampling(both, both, Rounding.HALF_UP, S32 if dtype == U8 else S64, shift=2 * bits)
    if mode in (INTER_LINEAR, INTER_AREA):
        linear = partial(_linear, precision=precision, is_area=mode == INTER_AREA)
        across, down = partial(linear, is_held=True), partial(linear, is_held=False)
        if dtype == U8:
            return Resampling(partial(_fixed, across), partial(_fixed, down), Rounding.TRUNCATING, S32)
        return replace(in_floats(across, down, dtype), halves_by_means=mode == INTER_LINEAR)
    both = partial(_windowed, precision=precision, weights_for=_cubic if mode == INTER_CUBIC else lanczos)
    if mode == INTER_LANCZOS4 and dtype == U8:
        both = partial(_fixed, both)
        return Resampling(both, both, Rounding.HALF_UP, S32, shift=2 * _WEIGHT_BITS)
    return in_floats(both, both, dtype)


@lru_cache(maxsize=256)
def _averaging(box: tuple[int, int], has_whole_boxes: bool, dtype: DType, channels: int) -> Resampling:
    """INTER_AREA where neither axis grows. `box` holds each axis' `Axis.box`."""
    check_blendable(dtype)
    if 0 in box:
        return _covering(dtype)
    is_halving = box == (2, 2)
    has_few_taps = is_halving and has_whole_boxes
    if dtype.kind == "f" or (has_few_taps and channels not in _COMMON_CHANNELS):
        return replace(in_floats(_means, _means, dtype, is_area=not has_few_taps), halves_by_means=has_few_taps)
    if has_few_taps:
        return Resampling(_boxes, _boxes, Rounding.HALF_UP, S32, shift=2, halves_by_means=True)
    area = box[0] * box[1]
    sum_type = S32 if area << 8 * dtype.itemsize < 2**30 else S64
    shift = 2 if is_halving and channels in _COMMON_CHANNELS else 0
    return Resampling(_boxes, _boxes, Rounding.AVERAGED, sum_type, shift, is_area=True, box_area=area)


@cache
def _covering(dtype: DType) -> Resampling:
    return in_floats(_covered, _covered, dtype, is_area=True)


def _same(axis: Axis) -> Taps:
    return _nearest(axis._replace(zoom=1))


def _nearest(axis: Axis) -> Taps:
    return _single_taps(axis, np.arange(axis.result) * axis.stride)


def _exact_nearest(axis: Axis) -> Taps:
    stride = axis.source / axis.result
    # cv2's rounding errors add up so.
    return _single_taps(axis, np.cumsum(np.r_[stride / 2, np.full(axis.result - 1, stride)]))


def _single_taps(axis: Axis, positions: HostArray) -> Taps:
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


def _fixed(recipe: Recipe, axis: Axis) -> Taps:
    taps = recipe(axis)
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


def lanczos(fraction: HostArray) -> HostArray:
    """sinc(d) sinc(d / 4), less the factor that all eight taps share, and with cv2's roundings to float32."""
    taps = np.arange(8)
    distances = (fraction + 3)[:, None] - taps.astype(F32)
    sines = (-1.0) ** taps * np.sin((taps - (fraction + 3).astype(F64)[:, None]) * np.pi / 4)
    on_a_pixel = np.abs(distances) < 1e-6
    weights = np.where(on_a_pixel, 1e30, sines / np.where(on_a_pixel, 1, distances.astype(F64) * np.pi / 4) ** 2)
    weights = weights.astype(F32)
    return weights * (1 / np.cumsum(weights, axis=1)[:, -1:])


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
