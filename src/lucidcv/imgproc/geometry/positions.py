"""How a warp computes its positions in the source.

cv2 has several implementations of each warp, and picks one by type, mode, border and matrix. They round positions
differently, which on sharp edges is worth many grey levels, so the kernels follow the one that cv2 5.1 picks on x86.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from enum import IntEnum

from ...dispatch import Image
from ...types import F32, S16, U8, DType
from .transforms import corner_depths

# While a position's terms are below these, float32 errs by less than an 8-bit step, and FIXED's sums fit an int.
FLOAT32_REACH = 2**14
FIXED_REACH = 2**19
# And below this, float32 errs by much less than a pixel.
STEADY_REACH = 2**18
# Well within float32's range.
_LEAST_DEPTH = 1e-30


class Positions(IntEnum):
    """See warp.cl."""

    FUSED = 0
    MIXED = 1
    WIDE = 2
    HALF_UP = 3
    FIXED = 4


def choose_positions(
    dtype: DType,
    channels: int,
    taps: int,
    is_old: bool,
    in_ipp: bool,
    is_perspective: bool,
    within_float32: bool,
    within_fixed: bool,
) -> Positions:
    """cv2's way. `is_old` stands for its older code, and `in_ipp` for Intel's IPP, which keeps positions in float64."""
    if taps == 4:
        return Positions.MIXED
    if in_ipp and taps == 1 and (not is_perspective or dtype == S16 or (dtype, channels) == (F32, 1)):
        return Positions.HALF_UP
    if is_old:
        return Positions.FIXED if within_fixed and not is_perspective else Positions.WIDE
    if in_ipp and taps == 2 and (dtype != U8 or not within_float32):
        return Positions.WIDE
    return Positions.FUSED


def shows_horizon(inverse: Sequence[float], cols: int, rows: int) -> bool:
    """Whether a homography's horizon crosses the result."""
    depths = corner_depths(inverse, cols - 1, rows - 1)
    return min(depths) < 0 < max(depths)


def is_whole_shift(inverse: Sequence[float]) -> bool:
    if len(inverse) != 6 or inverse[0] != 1:
        return False
    return (inverse[1], inverse[3], inverse[4]) == (0, 0, 1) and inverse[2].is_integer() and inverse[5].is_integer()


def reach_of(inverse: Sequence[float], source: Image, cols: int, rows: int) -> float:
    """The size of the largest terms of a position, in proportion to which it is rounded."""
    across = abs(inverse[0]) * cols + abs(inverse[1]) * rows + abs(inverse[2])
    down = abs(inverse[3]) * cols + abs(inverse[4]) * rows + abs(inverse[5])
    if len(inverse) == 6:
        return max(across, down) if math.isfinite(across + down) else math.inf
    depth = abs(inverse[6]) * cols + abs(inverse[7]) * rows + abs(inverse[8])
    if not math.isfinite(across + down + depth):
        return math.inf
    corners = corner_depths(inverse, cols, rows)
    nearest = max(min(corners), -max(corners))
    largest = max(across + depth * source.cols, down + depth * source.rows)
    return largest / nearest if nearest > _LEAST_DEPTH and largest < 1 / _LEAST_DEPTH else math.inf
