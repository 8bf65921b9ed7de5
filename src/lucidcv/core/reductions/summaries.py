"""An image as a few numbers: its sum, mean, deviation, non-zero count and extremes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import prod, sqrt
from typing import Any

import numpy as np

from ...dispatch import Image, operation, read_image, read_mask
from ...errors import BadArgument
from ...runtime.settings import thread
from ...types import F64, HostArray
from ...umat import Array, UMat, as_umat, download, replayed, upload
from ...umat.destination import deliver, fitting
from . import support
from .totals import EXTREMES, Term, extremes, totals

_SCALAR_LENGTH = 4


@operation(support.SUM_ELEMS, replay=False)
def sumElems(src: Array) -> Any:
    """The sum of each channel, padded with zeros to four."""
    src = as_umat(src, "src")
    return for_each_image(src, [_scalar(row) for row in _total_rows(src, None, Term.VALUE)])


@operation(support.MEAN, replay=False)
def mean(src: Array, mask: Array | None = None) -> Any:
    """The mean of each channel over the pixels that `mask` selects, padded with zeros to four."""
    src = as_umat(src, "src")
    rows = _averages(src, mask, _total_rows(src, mask, Term.VALUE))
    return for_each_image(src, [_scalar(row) for row in rows])


@operation(support.MEAN_STD_DEV, replay=False)
def meanStdDev(
    src: Array, mean: Array | None = None, stddev: Array | None = None, mask: Array | None = None
) -> tuple[Any, Any]:
    """The mean and standard deviation of each channel, as two float64 columns."""
    src = as_umat(src, "src")
    rows = _averages(src, mask, download(_totals(src, mask, Term.VALUE, True)).tolist())
    channels = len(rows[0]) // 2
    means = [row[:channels] for row in rows]
    variances = ([row[channels + c] - row[c] * row[c] for c in range(channels)] for row in rows)
    deviations = [[sqrt(max(variance, 0.0)) for variance in row] for row in variances]
    shape = (len(src), channels, 1, 1) if src.ndim == 4 else (channels, 1)
    return _as_output(np.reshape(means, shape), mean), _as_output(np.reshape(deviations, shape), stddev)


@operation(support.COUNT_NON_ZERO, replay=False)
def countNonZero(src: Array) -> Any:
    """The number of elements that are not zero. NaN counts."""
    return _from_nonzero_count(src, int)


@operation(support.HAS_NON_ZERO, replay=False)
def hasNonZero(src: Array) -> Any:
    """Whether any element is not zero."""
    return _from_nonzero_count(src, bool)


@operation(support.MIN_MAX_LOC, replay=False)
def minMaxLoc(src: Array, mask: Array | None = None) -> tuple[Any, Any, Any, Any]:
    """The smallest and largest element that `mask` selects, and the (x, y) where each first occurs."""
    src = as_umat(src, "src")
    records, cols = _extremes(src, mask)
    found = [
        (lowest, -negated_highest, (lowest_at % cols, lowest_at // cols), (highest_at % cols, highest_at // cols))
        if lowest_at >= 0
        else (0.0, 0.0, (-1, -1), (-1, -1))
        for lowest, negated_highest, lowest_at, highest_at in download(records).view(EXTREMES).ravel().tolist()
    ]
    return tuple(map(np.array, zip(*found, strict=True))) if src.ndim == 4 else found[0]  # type: ignore[return-value]


def for_each_image(src: UMat, results: Sequence[Any]) -> Any:
    """An image's result, or a batch's as an array."""
    return np.array(results) if src.ndim == 4 else results[0]


def image_count(src: UMat) -> int:
    return len(src) if src.ndim == 4 else 1


def single_channel(value: Any, name: str = "src") -> Image:
    """An argument as an image that must have one channel."""
    image = read_image(value, name)
    if image.channels != 1:
        raise BadArgument(f"{name} must have one channel, not {image.channels}; pick one, or convert it to gray")
    return image


@replayed
def _totals(src: UMat, mask: Any, term: Term, with_squares: bool) -> UMat:
    image = single_channel(src) if term is Term.NONZERO else read_image(src)
    return totals(image, term, mask=read_mask(mask, image), with_squares=with_squares)


@replayed
def _extremes(src: UMat, mask: Any) -> tuple[UMat, int]:
    image = single_channel(src)
    return extremes(image, read_mask(mask, image)), image.cols


def _total_rows(src: UMat, mask: Any, term: Term) -> list[list[float]]:
    if not src.size:
        return [[0.0]] * image_count(src)
    return download(_totals(src, mask, term, False)).tolist()


def _averages(src: UMat, mask: Any, rows: list[list[float]]) -> list[list[float]]:
    """Totals over the number of pixels, which ends each row if there is a mask."""
    masked = mask is not None and getattr(mask, "size", 1) != 0
    pixels = prod(src.shape[1:3] if src.ndim == 4 else src.shape[:2])
    counts = [row[-1] if masked else pixels for row in rows]
    return [
        [total * (1 / count) if count else 0.0 for total in row[: len(row) - masked]]
        for row, count in zip(rows, counts, strict=True)
    ]


def _scalar(values: list[float]) -> tuple[float, ...]:
    return (*values, 0.0, 0.0, 0.0, 0.0)[:_SCALAR_LENGTH]


def _from_nonzero_count(src: Any, kind: Callable[[float], Any]) -> Any:
    src = as_umat(src, "src")
    return for_each_image(src, [kind(row[0]) for row in _total_rows(src, None, Term.NONZERO)])


def _as_output(column: HostArray, dst: Any) -> Any:
    """Numbers from the host as a result. As in cv2, a `dst` that is a row takes them too."""
    if dst is None and not thread.umats_out:
        return column
    if fitting(dst, column.shape[::-1], F64) is not None and column.ndim == 2:
        column = column.T
    return deliver(upload(column), dst)
