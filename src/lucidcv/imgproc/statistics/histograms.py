"""calcHist and calcBackProject. Both start from one expression: the bin of each pixel."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

import numpy as np

from ...core.reductions.counts import histograms, level_counts
from ...dispatch import Image, operation, read_image, read_mask
from ...dispatch.arguments import flag, real, whole
from ...errors import BadArgument, BadType, Unsupported
from ...expression.nodes import Node, channel, each_lane
from ...expression.numbers import Given, derived, either, parameter
from ...expression.ops import cast, compare, maximum, minimum, saturate, where
from ...types import F32, F64, S32, U8, DType, HostArray
from ...umat import Array, Table, UMat, as_umat, evaluate, is_absent, upload
from ...umat.destination import deliver
from . import support

_MOST_BINS = 2**30
_BYTE_RANGE = (0.0, 256.0)
# Lifts a level on the edge of a bin over float32's rounding.
_NUDGE = 2**-13


class _Channel(NamedTuple):
    image: Image
    number: int


class _Axis(NamedTuple):
    """One dimension of a histogram: `bins` equal bins from `low` up to, but not including, `high`."""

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
    accumulate = flag(accumulate, "accumulate")
    first, chosen = _read_channels(images, channels, allow_empty=is_absent(mask))
    axes, (image, number) = _axes(chosen, sizes, ranges), chosen[0]
    if not first.umat.size:
        counts = evaluate(parameter, 0, shape=(first.count, prod(sizes)), dtype=F32)
    elif _has_a_bin_for_each_level(image.dtype, axes):
        plane = image if image.channels == 1 else Image(evaluate(channel, image.umat, index=number))
        counts = level_counts(plane, read_mask(mask, first), F32)
    else:
        counts = histograms(_bin_of, *_binning(chosen, axes), prod(sizes), read_mask(mask, first), F32)
    shape = (first.count, *sizes) if first.batched else tuple(sizes)
    if first.batched and len(sizes) == 2:  # each image's histogram is a gray image
        shape = (*shape, 1)
    if hist is not None and _squeezed(getattr(hist, "shape", ())) == _squeezed(shape) and hist.dtype == F32:
        shape = hist.shape
        if accumulate:
            counts = evaluate(operator.add, counts, as_umat(hist, "hist").reshape(counts.shape))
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
    first, chosen = _read_channels(images, channels)
    hist = as_umat(hist, "hist")
    if hist.dtype != F32 or not hist.size:
        raise BadArgument(f"hist must be float32 with bins, as calcHist gives it, not {hist.dtype} {hist.shape}")
    each = first.batched and hist.ndim > len(chosen) and len(hist) == first.count and _fits(hist.shape[1:], len(chosen))
    shape = hist.shape[1:] if each else hist.shape
    if not _fits(shape, len(chosen)):
        raise BadArgument(f"hist has the shape {hist.shape}; give it an axis for each of the {len(chosen)} channels")
    if len(chosen) == 2 and 1 in shape[:2]:
        raise Unsupported("cv2 reads a histogram of one row or column as that of one channel")
    sizes = [prod(shape)] if len(chosen) == 1 else list(shape[: len(chosen)])
    operands, modes = _binning(chosen, _axes(chosen, sizes, ranges))
    starts = upload(np.arange(0, hist.size, prod(sizes), dtype=S32).reshape(-1, 1, 1, 1)) if each else 0
    own = Table(hist), starts, prod(sizes), real(scale, "scale")
    return evaluate(_projected, *own, *operands, dst=dst, dtype=first.dtype, **modes)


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


def _read_channels(images: Any, channels: Any, *, allow_empty: bool = False) -> tuple[Image, list[_Channel]]:
    """The first image, and the chosen channels."""
    if not isinstance(images, list | tuple | np.ndarray | UMat) or not len(images):
        raise BadType("images must be a list of arrays, such as [image]")
    read = [read_image(image, "each of images", allow_empty=allow_empty) for image in images]
    first = read[0]
    support.CALC_HIST.check(first.dtype, first.channels)
    if len({(image.batched, image.count, image.rows, image.cols, image.dtype) for image in read}) > 1:
        raise BadArgument("the images differ in size or depth; give them one of each")
    available = [_Channel(image, index) for image in read for index in range(image.channels)]
    chosen = [whole(index, "channels", 0, len(available) - 1) for index in _listed(channels, "channels")]
    if not chosen and len(available) > len(read):
        raise BadArgument("channels may be empty only for gray images; list the channels to count")
    return first, [available[index] for index in chosen] or [_Channel(image, 0) for image in read]


def _axes(chosen: list[_Channel], sizes: list[int], ranges: Any) -> list[_Axis]:
    with np.errstate(over="ignore"):
        bounds = [float(np.float32(real(bound, "ranges"))) for bound in _listed(ranges, "ranges")]
    if not bounds and chosen[0].image.dtype == U8:
        bounds = [*_BYTE_RANGE] * len(sizes)
    if len(chosen) != len(sizes) or len(bounds) != 2 * len(sizes):
        raise BadArgument(
            f"{len(chosen)} channels need as many sizes and twice as many bounds, not {len(sizes)} and {len(bounds)}"
        )
    if prod(sizes) > _MOST_BINS:
        raise BadArgument(f"a histogram has at most {_MOST_BINS:,} bins, not {prod(sizes):,}")
    axes = list(map(_Axis, sizes, bounds[::2], bounds[1::2]))
    if not all(-np.inf < axis.low < axis.high < np.inf for axis in axes):
        raise BadArgument(f"ranges must be finite pairs of a lower and a higher bound, not {bounds}")
    return axes


def _has_a_bin_for_each_level(dtype: DType, axes: list[_Axis]) -> bool:
    levels = 256**dtype.itemsize
    return dtype.kind == "u" and axes == [(levels, 0, levels)]


def _binning(chosen: list[_Channel], axes: list[_Axis]) -> tuple[list[Any], dict[str, Any]]:
    """The operands and modes of `_bin_of`: the images, and then for each axis what `_bin_along` takes."""
    if _has_a_bin_for_each_level(chosen[0].image.dtype, axes):
        return [chosen[0].image.umat], {"picks": ((0, chosen[0].number),)}
    images = list(dict.fromkeys(image for image, _ in chosen))
    dtype = images[0].dtype
    operands: list[Any] = [image.umat for image in images]
    for axis in axes:
        operands += axis
        if dtype != F32:
            table, is_arithmetic_exact = _bins_of_levels(dtype, axis)
            operands += Table(table), is_arithmetic_exact
    return operands, {"picks": tuple((images.index(image), number) for image, number in chosen)}


@lru_cache(maxsize=16)
def _bins_of_levels(dtype: DType, axis: _Axis) -> tuple[HostArray, bool]:
    """The bin of each level or -1, and whether float32 arithmetic finds the same, as it usually does."""
    bins, low, high = axis
    levels, scale = np.arange(256**dtype.itemsize), bins / (high - low)
    inside = (low <= levels) & (levels < high)
    exact = np.clip(np.floor(levels * scale - scale * low), 0, bins - 1)
    with np.errstate(all="ignore"):
        rough = np.trunc(levels.astype(F32) * np.float32(scale) + np.float32(_NUDGE - scale * low))
    return np.where(inside, exact, -1).astype(S32), np.array_equal(np.minimum(rough, bins - 1)[inside], exact[inside])


def _bin_of(*operands: Any, picks: Sequence[tuple[int, int]]) -> Node:
    """Each pixel's bin in C order. Outside the ranges it is the number of bins."""
    if len(operands) == 1:  # a bin for each level
        return cast(channel(operands[0], picks[0][1]), S32)
    rest = iter(operands[1 + max(image for image, _ in picks) :])
    (position, bins), *others = (_bin_along(channel(operands[image], number), rest) for image, number in picks)
    lowest, sizes = position, [bins]
    for own, bins in others:
        position, lowest = maximum(position, 0) * parameter(bins, S32) + own, minimum(lowest, own)
        sizes.append(bins)
    return where(compare(lowest, ">=", 0), position, parameter(derived(lambda *counts: prod(counts), *sizes), S32))


def _bin_along(values: Node, operands: Iterator[Any]) -> tuple[Node, Given]:
    """The bin on one axis or -1, and the number of bins."""
    bins, low, high = next(operands), next(operands), next(operands)
    scale = derived(lambda count, first, end: count / (end - first), bins, low, high)
    start = derived(operator.mul, scale, low)

    def within_range(found: Node, level: Node) -> Node:
        inside = compare(level, ">=", parameter(low, F32)) & compare(level, "<", parameter(high, F32))
        return where(inside, minimum(cast(found, S32), parameter(bins.each(lambda count: count - 1), S32)), -1)

    if values.dtype == F32:
        return within_range(cast(values, F64) * parameter(scale, F64) - parameter(start, F64), values), bins
    looked_up, level = each_lane("{0}[{1}]", S32, next(operands), values), cast(values, F32)
    computed = within_range(
        level * parameter(scale, F32) + parameter(start.each(lambda value: _NUDGE - value), F32), level
    )
    return either(next(operands), computed, looked_up), bins  # arithmetic is quicker than a table


def _projected(
    hist: Node, start: Node | Given, bins: Given, scale: Given, *operands: Any, dtype: DType, **modes: Any
) -> Node:
    found, count = _bin_of(*operands, **modes), parameter(bins, S32)
    position = minimum(found, count - 1) + (start if isinstance(start, Node) else 0)
    projected = each_lane("{0}[{1}]", F32, hist, position) * parameter(scale, F32)
    return saturate(where(compare(found, "<", count), projected, 0), dtype)
