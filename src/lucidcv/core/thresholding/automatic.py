"""Chooses a threshold from the histogram. The device counts, and the host weighs the bins."""

from __future__ import annotations

import numpy as np

from ...constants import THRESH_OTSU
from ...dispatch import Image, read_image
from ...errors import BadArgument
from ...types import F32, F64, U8, U16, HostArray
from ...umat import UMat, download, replayed
from ..reductions.counts import level_counts

# Otsu's method ignores a split that leaves one class a smaller share than this.
_LEAST_SHARE = float(np.finfo(F32).eps)


def choose_thresholds(src: UMat, mask: Image | None, method: int) -> list[float]:
    """The threshold of each image by THRESH_OTSU or THRESH_TRIANGLE."""
    name, dtypes, choose = ("OTSU", (U8, U16), otsu) if method == THRESH_OTSU else ("TRIANGLE", (U8,), triangle)
    image = read_image(src)
    if image.dtype not in dtypes or image.channels != 1:
        raise BadArgument(
            f"THRESH_{name} takes one channel of {' or '.join(map(str, dtypes))}, not {image.channels} of "
            f"{image.dtype}; convert the image first"
        )
    return [float(choose(counts)) for counts in download(_counts(image.umat, mask.umat if mask else None))]


@replayed
def _counts(src: UMat, mask: UMat | None) -> UMat:
    return level_counts(Image(src), None if mask is None else Image(mask), F64)


def otsu(counts: HostArray) -> int:
    """The first level at which the variance between the two classes is greatest.

    Empty bins make ties that rounding decides, so the running mean is updated just as in cv2.
    """
    occupied = np.flatnonzero(counts)
    if len(occupied) < 2:
        return 0
    first, last = int(occupied[0]), int(occupied[-1])
    levels, counts = np.arange(first, last + 1, dtype=F64), counts[first : last + 1]
    scale = 1 / counts.sum()
    mean, shares = (counts * levels).sum() * scale, counts * scale
    low = shares.cumsum()
    high = 1 - low
    splits = np.minimum(low, high) >= _LEAST_SHARE
    # A level that is no split adds nothing to the running mean, and leaves it undivided.
    steps = (np.append(0, low[:-1]), levels * shares * splits, np.where(splits, low, 1))
    running = 0.0
    means = [
        running := (running * before + term) / after
        for before, term, after in zip(*(step.data for step in steps), strict=True)
    ]
    low_means = np.array(means)
    gaps = low_means - (mean - low * low_means) / np.where(splits, high, 1)
    variances = low * high * gaps * gaps * splits
    best = int(variances.argmax())
    return first + best if variances[best] > 0 else 0


def triangle(counts: HostArray) -> int:
    """The level before the bin that lies furthest under the line from the peak to the longer tail's end."""
    top = len(counts) - 1
    occupied = np.flatnonzero(counts) if counts.any() else [0]
    start, end = max(int(occupied[0]) - 1, 0), min(int(occupied[-1]) + 1, top)
    peak = int(counts.argmax())
    mirrored = peak - start < end - peak
    if mirrored:
        counts, start, peak = counts[::-1], top - end, top - peak
    levels = np.arange(start + 1, peak + 1)
    distances = counts[peak] * levels + (start - peak) * counts[levels]
    level = (int(levels[distances.argmax()]) if distances.max(initial=0) > 0 else start) - 1
    return top - level if mirrored else level
