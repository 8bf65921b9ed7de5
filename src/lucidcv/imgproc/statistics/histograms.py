"""calcHist and calcBackProject. Both start from one expression: the bin of each pixel."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

import numpy as np

from ...core.reductions.counts import histograms
from ...dispatch import Image, operation, read_image, read_mask
from ...dispatch.arguments import real, whole
from ...errors import BadArgument, BadType
from ...expression.nodes import Node, channel, each_lane, either, literal, parameter
from ...expression.ops import cast, compare, maximum, minimum, saturate, where
from ...types import F32, F64, S32, U8
from ...umat import Array, UMat, as_umat, evaluate, load, table
from ...umat.destination import deliver
from . import support

_MOST_BINS = 2**30
_BYTE_RANGE = (0.0, 256.0)
# Lifts a level on the edge of a bin over float32's rounding.
_NUDGE = 2**-13


class _Axis(NamedTuple):
    """One dimension of a histogram: `bins` equal bins from `low` up to, but not including, `high`."""

    values: Node
    bins: int
    low: float
    high: float


@operation(support.CALC_HIST)
def calcHist(
    images: Sequence[Array],
    channels: Sequence[int] | None,
    mask: Array | None,
    histSize: Sequence[int],
    ranges: Sequence[float] | None,
    hist: Array | None = None,
    accumulate: bool = False,
) -> Array:
    """A float32 histogram with an axis for each of `channels`, which count on through all the `images`."""
    sizes = [whole(size, "histSize", 1, _MOST_BINS) for size in _listed(histSize, "histSize")]
    first, values = _read_channels(images, channels, allow_empty=True)
    axes = _axes(values, sizes, ranges)
    if first.umat.size:
        counts = histograms(_bin_of(axes), prod(sizes), read_mask(mask, first), F32)
    else:
        counts = evaluate(literal(0, F32), shape=(first.count, prod(sizes)))
    shape = (first.count, *sizes) if first.batched else tuple(sizes)
    if first.batched and len(sizes) == 2:  # each image's histogram is a gray image
        shape = (*shape, 1)
    if hist is not None and _squeezed(getattr(hist, "shape", ())) == _squeezed(shape) and hist.dtype == F32:
        shape = hist.shape
        if accumulate:
            counts = evaluate(load(counts) + load(as_umat(hist, "hist").reshape(counts.shape)))
    return deliver(counts.reshape(shape), hist)


@operation(support.CALC_BACK_PROJECT)
def calcBackProject(
    images: Sequence[Array],
    channels: Sequence[int],
    hist: Array,
    ranges: Sequence[float],
    scale: float,
    dst: Array | None = None,
) -> Array:
    """Each pixel replaced by its bin of `hist` times `scale`, or by 0 outside `ranges`.

    A batch takes one histogram, or one for each image along a first axis.
    """
    first, values = _read_channels(images, channels)
    hist = as_umat(hist, "hist")
    if hist.dtype != F32 or not hist.size:
        raise BadArgument(f"hist must be float32 with bins, as calcHist gives it, not {hist.dtype} {hist.shape}")
    each = first.batched and hist.ndim > len(values) and len(hist) == first.count and _fits(hist.shape[1:], len(values))
    shape = hist.shape[1:] if each else hist.shape
    if not _fits(shape, len(values)):
        raise BadArgument(f"hist has the shape {hist.shape}; give it an axis for each of the {len(values)} channels")
    sizes = [prod(shape)] if len(values) == 1 else list(shape[: len(values)])
    bins = parameter(prod(sizes), S32)
    bin_of = cast(_bin_of(_axes(values, sizes, ranges)), S32)
    position = minimum(bin_of, bins - 1)
    if each:
        position = position + load(np.arange(0, hist.size, prod(sizes), dtype=S32).reshape(-1, 1, 1, 1))
    projected = each_lane("{0}[{1}]", F32, table(hist), position) * parameter(real(scale, "scale"), F32)
    return evaluate(saturate(where(compare(bin_of, "<", bins), projected, 0), first.dtype), dst)


def _listed(value: Any, name: str) -> list[Any]:
    if value is None:
        return []
    if not isinstance(value, list | tuple | range | np.ndarray) or getattr(value, "ndim", 1) != 1:
        raise BadType(f"{name} must be a flat list, not {type(value).__name__}")
    return list(value)


def _squeezed(shape: Sequence[int]) -> list[int]:
    return [length for length in shape if length != 1]


def _fits(shape: Sequence[int], axes: int) -> bool:
    """Whether a histogram of this shape has that many axes. One axis may be a row or a column."""
    return len(_squeezed(shape)) <= 1 if axes == 1 else len(shape) >= axes and prod(shape[axes:]) == 1


def _read_channels(images: Any, channels: Any, *, allow_empty: bool = False) -> tuple[Image, list[Node]]:
    """The first image, and the values of each chosen channel."""
    if not isinstance(images, list | tuple | np.ndarray | UMat) or not len(images):
        raise BadType("images must be a list of arrays, such as [image]")
    read = [read_image(image, "each of images", allow_empty=allow_empty) for image in images]
    first = read[0]
    support.CALC_HIST.check(first.dtype, first.channels)
    if len({(image.batched, image.count, image.rows, image.cols, image.dtype) for image in read}) > 1:
        raise BadArgument("the images differ in size or depth; give them one of each")
    available = [(image, index) for image in read for index in range(image.channels)]
    chosen = [whole(index, "channels", 0, len(available) - 1) for index in _listed(channels, "channels")]
    picked = [available[index] for index in chosen] or [(image, 0) for image in read]
    return first, [channel(load(image.umat), index) for image, index in picked]


def _axes(values: list[Node], sizes: list[int], ranges: Any) -> list[_Axis]:
    with np.errstate(over="ignore"):
        bounds = [float(np.float32(real(bound, "ranges"))) for bound in _listed(ranges, "ranges")]
    if not bounds and values[0].dtype == U8:
        bounds = [*_BYTE_RANGE] * len(sizes)
    if len(values) != len(sizes) or len(bounds) != 2 * len(sizes):
        raise BadArgument(
            f"{len(values)} channels need as many sizes and twice as many bounds, not {len(sizes)} and {len(bounds)}"
        )
    if prod(sizes) > _MOST_BINS:
        raise BadArgument(f"a histogram has at most {_MOST_BINS:,} bins, not {prod(sizes):,}")
    axes = list(map(_Axis, values, sizes, bounds[::2], bounds[1::2]))
    if not all(-np.inf < axis.low < axis.high < np.inf for axis in axes):
        raise BadArgument(f"ranges must be finite pairs of a lower and a higher bound, not {bounds}")
    return axes


def _bin_of(axes: list[_Axis]) -> Node:
    """Each pixel's bin in C order. Outside the ranges it is the number of bins."""
    values, bins, *bounds = axes[0]
    if len(axes) == 1 and values.dtype.kind == "u" and bounds == [0, bins] and bins == 256**values.dtype.itemsize:
        return values
    position = lowest = _bin_along(axes[0])
    for axis in axes[1:]:
        own = _bin_along(axis)
        position, lowest = maximum(position, 0) * parameter(axis.bins, S32) + own, minimum(lowest, own)
    return where(compare(lowest, ">=", 0), position, parameter(prod(axis.bins for axis in axes), S32))


def _bin_along(axis: _Axis) -> Node:
    """The bin on one axis, or -1."""
    values, bins, low, high = axis
    scale = bins / (high - low)
    if values.dtype == F32:
        found = cast(cast(values, F64) * parameter(scale, F64) - parameter(scale * low, F64), S32)
        return _within_range(found, values, axis)
    levels = np.arange(256**values.dtype.itemsize)
    inside = (low <= levels) & (levels < high)
    exact = np.clip(np.floor(levels * scale - scale * low), 0, bins - 1)
    looked_up = each_lane("{0}[{1}]", S32, table(np.where(inside, exact, -1).astype(S32)), values)
    # Arithmetic is quicker than a table, and in float32 it usually finds the same bins.
    with np.errstate(all="ignore"):
        slope, shift = np.float32(scale), np.float32(_NUDGE - scale * low)
        rough = np.minimum(np.trunc(levels.astype(F32) * slope + shift), bins - 1)
    as_float = cast(values, F32)
    computed = _within_range(cast(as_float * parameter(slope, F32) + parameter(shift, F32), S32), as_float, axis)
    return either(np.array_equal(rough[inside], exact[inside]), computed, looked_up)


def _within_range(found: Node, values: Node, axis: _Axis) -> Node:
    inside = compare(values, ">=", parameter(axis.low, F32)) & compare(values, "<", parameter(axis.high, F32))
    return where(inside, minimum(found, parameter(axis.bins - 1, S32)), -1)
