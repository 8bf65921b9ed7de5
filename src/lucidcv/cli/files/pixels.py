"""What every format shares: the limit on size, the orientations, and the way from deep samples to 8 bits."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ...types import F32, F64, U8, HostArray
from .access import BadFile

#: The largest cameras give 400 million, by shifting their sensors.
MOST_PIXELS = 500_000_000
# The share of a deep picture's values that may become black, and white.
_OUTLIERS = 1e-4
# How many different fill values a picture may have at each end of its range.
_MOST_FILLS = 8
_FEWEST_LEVELS = 8
# About this many values are searched for fill values.
_SAMPLED = 1 << 20
# For each EXIF orientation: whether to swap the axes, and then the steps along rows and along columns.
_ORIENTATIONS = {
    2: (False, 1, -1),
    3: (False, -1, -1),
    4: (False, -1, 1),
    5: (True, 1, 1),
    6: (True, 1, -1),
    7: (True, -1, -1),
    8: (True, -1, 1),
}


def check_size(path: Path, width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise BadFile(
            path, f"has {width}x{height} pixels, and the limit is {MOST_PIXELS:,}; scale it down or cut it up"
        )


def turned(stored: HostArray, orientation: int) -> HostArray:
    """The picture as it is meant to be shown."""
    swaps, down, across = _ORIENTATIONS.get(orientation, (False, 1, 1))
    return (stored.swapaxes(0, 1) if swaps else stored)[::down, ::across]


def turned_back(shown: HostArray, orientation: int) -> HostArray:
    return turned(shown, {6: 8, 8: 6}.get(orientation, orientation))  # the others undo themselves


def eight_bit(samples: HostArray, no_data: float | None = None) -> HostArray:
    """Deeper samples are stretched over the range that their data uses. Those without data become black or white."""
    if samples.dtype == U8:
        return samples
    with np.errstate(over="ignore", invalid="ignore"):
        levels = samples.astype(F32 if samples.itemsize <= 2 else F64)
        if no_data is not None:
            levels[samples == no_data] = np.nan
        low, high = _range_in_use(levels[np.isfinite(levels)])
        levels -= low
        levels *= 255 / (high - low or 1)
        np.fmin(np.fmax(levels, 0, out=levels), 255, out=levels)  # unlike clip, fmax turns NaN into 0
    return np.rint(levels, out=levels).astype(U8)


def _range_in_use(values: HostArray) -> tuple[float, float]:
    """Cameras fill only a part of the range, and neither hot pixels nor a fill value must flatten the rest."""
    values = _without_fills(values)
    if not values.size:
        return 0, 0
    low, high = np.quantile(values, (_OUTLIERS, 1 - _OUTLIERS), overwrite_input=True)
    return (low, high) if low < high else (values.min(), values.max())


def _without_fills(values: HostArray) -> HostArray:
    """Files seldom declare a fill value such as -9999. It shows as one of the outermost levels, far from the rest."""
    levels = np.unique(values[:: values.size // _SAMPLED + 1])
    if len(levels) < _FEWEST_LEVELS:  # a mask or a chart, in which every level counts
        return values
    outermost = min(len(levels) // 4, _MOST_FILLS)
    inner = levels[outermost:-outermost]
    span = inner[-1] - inner[0]
    fills = levels[(levels < inner[0] - span) | (levels > inner[-1] + span)]
    return values[~np.isin(values, fills)] if fills.size else values
