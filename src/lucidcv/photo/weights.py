"""The table that turns the distance of two patches into a weight, in cv2's fixed point."""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np

from ..integers import INT_MAX
from ..types import F32, F64, U8, U32, DType, HostArray

#: A weight below this share of the largest counts as 0.
_LEAST_SHARE = 0.001
#: From this exponent on, not even rounding lifts a weight to that share.
_LARGEST_EXPONENT = 8


def distance_shift(template: int) -> int:
    """A patch's mean distance is its sum shifted by this, and the table makes up for the rest of the division."""
    return (template * template - 1).bit_length()


@lru_cache(maxsize=16)
def weight_table(
    dtype: DType, channels: int, squared: bool, template: int, search: int, strengths: tuple[float, ...]
) -> HostArray:
    """A row for each shifted distance and a column for each strength. The last row also serves larger distances."""
    brightest = int(np.iinfo(dtype).max)
    # A search window's weighted sum fits 31 bits for bytes. Deeper pixels are summed in 64.
    full = INT_MAX // (search * search * brightest) if dtype == U8 else INT_MAX
    step = 2 ** distance_shift(template) / template**2
    with np.errstate(all="ignore"):
        spreads = (np.square(np.array(strengths).astype(F32)) * np.float32(channels)).astype(F64)
        farthest: float = channels * (brightest**2 if squared else brightest)
        if math.isfinite(reach := _LARGEST_EXPONENT * spreads.max()):
            farthest = min(farthest, (reach if squared else math.sqrt(reach)) + step)
        distances = np.arange(int(farthest / step + 1))[:, None] * step
        # A strength of 0 leaves only equal patches, whose share is 0 / 0.
        shares = np.nan_to_num(np.exp(-(distances if squared else distances * distances) / spreads), nan=1)
    weights = np.rint(full * shares)
    return np.where(weights < _LEAST_SHARE * full, 0, weights).astype(U32)
