"""An image as a few numbers: its sum, mean, deviation, non-zero count and extremes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...dispatch import Image, operation, read_image, read_mask
from ...errors import BadArgument
from ...runtime import Source, launch
from ...types import F64, HostArray
from ...umat import Array, Readback, UMat, as_umat, empty, is_absent
from ...umat.destination import deliver, fitting
from . import support
from .totals import Fold, Term, extremes, folded, image_totals

_DEVIATION = Source(__file__, "deviation.cl")

_ZERO_SCALAR = (0.0, 0.0, 0.0, 0.0)


@operation(support.SUM_ELEMS)
def sumElems(src: Array) -> tuple[float, float, float, float]:
    """The sum of each channel, padded with zeros to four."""
    src = as_umat(src, "src")
    if not src.size:
        return for_no_pixels(src, _ZERO_SCALAR)
    image = read_image(src)
    padding = _ZERO_SCALAR[image.channels :]
    return from_totals(image, image_totals(image, Term.VALUE, for_host=True), lambda sums: (*sums, *padding))  # type: ignore[return-value]


@operation(support.MEAN)
def mean(src: Array, mask: Array | None = None) -> tuple[float, float, float, float]:
    """The mean of each channel over the pixels that `mask` selects, padded with zeros to four."""
    src = as_umat(src, "src")
    if not src.size and is_absent(mask):
        return for_no_pixels(src, _ZERO_SCALAR)
    image = read_image(src)
    channels, pixels = image.channels, image.rows * image.cols

    def means(row: list[float]) -> tuple[float, ...]:
        count = row[channels] if len(row) > channels else pixels
        return (*[total * (1 / count) for total in row[:channels]], *_ZERO_SCALAR[channels:]) if count else _ZERO_SCALAR

    return from_totals(image, image_totals(image, Term.VALUE, mask=read_mask(mask, image), for_host=True), means)  # type: ignore[return-value]


@operation(support.MEAN_STD_DEV)
def meanStdDev(
    src: Array, mean: Array | None = None, stddev: Array | None = None, mask: Array | None = None
) -> tuple[Array, Array]:
    """The mean and standard deviation of each channel, as two float64 columns."""
    image = read_image(src)
    selected = read_mask(mask, image)
    totals = image_totals(image, Term.VALUE, mask=selected, with_squares=True)
    parts = totals.shape[1]
    if parts > image.device.tuning.parts_for_one_item:
        totals, parts = folded(totals), 1
    shape = (image.count, image.channels, 1, 1) if image.batched else (image.channels, 1)
    means, deviations = empty(shape, F64), empty(shape, F64)
    sizes = (image.count, parts, image.channels, selected is not None, image.rows * image.cols)
    launch(_DEVIATION.kernel("mean_and_deviation"), (means.size,), totals, means, deviations, *sizes, group=(32,))
    return _delivered_column(means, mean), _delivered_column(deviations, stddev)


@operation(support.COUNT_NON_ZERO)
def countNonZero(src: Array) -> int:
    """The number of elements that are not zero. NaN counts."""
    return _from_nonzero_count(src, int)


@operation(support.HAS_NON_ZERO)
def hasNonZero(src: Array) -> bool:
    """Whether any element is not zero."""
    return _from_nonzero_count(src, bool)


@operation(support.MIN_MAX_LOC)
def minMaxLoc(src: Array, mask: Array | None = None) -> tuple[float, float, tuple[int, int], tuple[int, int]]:
    """The smallest and largest element that `mask` selects, and the (x, y) where each first occurs."""
    image = single_channel(src)
    cols = image.cols

    def of_image(parts: HostArray) -> tuple[float, float, tuple[int, int], tuple[int, int]]:
        # The parts are in the order of their pixels, so the first of equal ones wins.
        lowest, _, lowest_at, _ = parts[parts[:, 0].argmin()].tolist()
        _, highest, _, highest_at = parts[parts[:, 1].argmax()].tolist()
        if lowest > highest:
            return 0.0, 0.0, (-1, -1), (-1, -1)
        # One has no position only if all pixels are equal.
        if lowest == highest:
            lowest_at = highest_at = max(lowest_at, highest_at)
        return lowest, highest, divmod(int(lowest_at), cols)[::-1], divmod(int(highest_at), cols)[::-1]

    def of_batch(parts: HostArray) -> tuple[HostArray, ...]:
        """The same for each image; a loop would take ten times as long as the kernel."""
        images, chosen = np.arange(len(parts)), (parts[..., 0].argmin(axis=1), parts[..., 1].argmax(axis=1))
        values, places = (np.array([parts[images, chosen[end], field + end] for end in (0, 1)]) for field in (0, 2))
        places = np.where(values[0] == values[1], places.max(axis=0), places)
        has_none = values[0] > values[1]
        values[:, has_none] = places[:, has_none] = 0
        points = np.stack(np.divmod(places.astype(int), cols)[::-1], axis=-1)
        points[:, has_none] = -1
        return (*values, *points)

    records = extremes(image, read_mask(mask, image), for_host=True)
    if not image.batched:
        return Readback(records[0], of_image)  # type: ignore[return-value]
    return Readback(records, of_batch)  # type: ignore[return-value]


def from_totals(image: Image, partials: UMat, finish: Callable[[list[float]], Any], fold: Fold = Fold.SUM) -> Readback:
    """`finish` of an image's totals, or an array of that for a batch. The host folds sooner than a launch does."""
    merge: Any = np.ones(partials.shape[1]).dot if fold is Fold.SUM else partial(np.maximum.reduce, axis=-2)
    if image.dtype.kind == "f":
        merge = np.errstate(all="ignore")(merge)
    if image.batched:
        return Readback(partials, lambda images: np.array(list(map(finish, merge(images).tolist()))))
    return Readback(partials[0], lambda parts: finish(merge(parts).tolist()))


def for_no_pixels(src: UMat, result: Any) -> Any:
    """An empty image's result, or a batch's as an array."""
    return np.array([result] * len(src)) if src.ndim == 4 else result


def image_count(src: UMat) -> int:
    return len(src) if src.ndim == 4 else 1


def single_channel(value: Any, name: str = "src") -> Image:
    """An argument as an image that must have one channel."""
    image = read_image(value, name)
    if image.channels != 1:
        raise BadArgument(f"{name} must have one channel, not {image.channels}; pick one, or convert it to gray")
    return image


def _from_nonzero_count(src: Any, kind: Callable[[float], Any]) -> Any:
    src = as_umat(src, "src")
    if not src.size:
        return for_no_pixels(src, kind(0))
    image = single_channel(src)
    return from_totals(image, image_totals(image, Term.NONZERO, for_host=True), lambda row: kind(row[0]))


def _delivered_column(column: UMat, dst: Any) -> Any:
    """As in cv2, a `dst` that is a row takes the numbers too."""
    if column.ndim == 2 and fitting(dst, column.shape[::-1], F64) is not None:
        column = column.reshape(column.shape[::-1])
    return deliver(column, dst)
