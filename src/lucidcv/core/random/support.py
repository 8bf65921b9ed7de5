"""What the random fills take, and how closely they follow cv2."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...dispatch import Example, Support
from ...dispatch.samples import Samples
from ...dispatch.support import ALL_DEPTHS
from ...types import BOOL, F16, S64, U32, U64, HostArray

# Two samples of one distribution pass this scaled Kolmogorov-Smirnov distance in all but 1 of 100,000 tries.
_LARGEST_DISTANCE = 2.5


def alike_in_distribution(ours: HostArray, theirs: HostArray) -> str:
    """How two images or batches differ in the distribution of a channel's values, or ""."""
    if (ours.shape, ours.dtype) != (theirs.shape, theirs.dtype):
        return f"gave {ours.dtype} {ours.shape}, not {theirs.dtype} {theirs.shape}"
    if ours.ndim == 4:
        return next(filter(None, map(alike_in_distribution, ours, theirs)), "")
    channels = ours.shape[2] if ours.ndim == 3 else 1
    for channel in range(channels):
        one, other = (np.sort(image.reshape(-1, channels)[:, channel]) for image in (ours, theirs))
        both = np.concatenate([one, other])
        distance = np.abs(one.searchsorted(both, "right") - other.searchsorted(both, "right")).max() / len(one)
        if distance > _LARGEST_DISTANCE * (2 / len(one)) ** 0.5:
            return f"in channel {channel}, {distance:.0%} of the values lie elsewhere than in cv2"
    return ""


def _support(name: str, first: tuple[float, ...], second: tuple[float, ...], modes: str, *differences: str) -> Support:
    def fill(cv: Any, s: Samples) -> Any:
        cv.setRNGSeed(1)
        return getattr(cv, name)(s.image(), first, second)

    return Support(
        (*ALL_DEPTHS, F16, U32, S64, U64, BOOL),
        None,
        [Example(fill, ALL_DEPTHS, judge=alike_in_distribution)],
        modes=modes,
        differences=[
            "A UMat gets other numbers than cv2's, of the same distribution. A NumPy array gets cv2's own.",
            "int64 is filled too, and the two parameters may be spelt in different ways.",
            *differences,
        ],
    )


RANDU = _support(
    "randu",
    (-20, 3, 50.5, 7),
    (100, 9, 300, 7),
    "bounds for each channel",
    "A range wider than 2^31 is covered evenly; cv2 overflows.",
)
RANDN = _support(
    "randn",
    (100, 3, 50.5, 7),
    (20, 9, 0.8, 0),
    "a mean and a deviation for each channel",
    "int32 saturates at its very limit; cv2 saturates 127 below it.",
)
