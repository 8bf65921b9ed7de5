"""The angles and distances that a Hough transform tries, counted and rounded as in cv2."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ...dispatch import Image
from ...dispatch.arguments import real, real32
from ...errors import BadArgument, Unsupported
from ...integers import INT_MAX
from ...types import F32, F64, HostArray

#: A point's coordinates take 16 bits each.
_LONGEST_SIDE = 2**16
#: The kernel rounds a distance by adding FLOAT_ROUNDER.
_MOST_DISTANCES = 2**22


class Grid(NamedTuple):
    """An accumulator has a row for each angle, and in it a cell for each distance and a spare one at either end."""

    angles: int
    distances: int
    rho: float
    theta: float
    min_theta: float


def read_grid(image: Image, rho: Any, theta: Any, min_theta: Any, max_theta: Any) -> Grid:
    rho, theta = _read_step(rho, "rho"), _read_step(theta, "theta")
    low, high = real(min_theta, "min_theta", finite=True), real(max_theta, "max_theta", finite=True)
    if high < low:
        raise BadArgument(f"max_theta must be at least min_theta, which is {low}, not {high}")
    steps, extent = (high - low) / theta, 2 * (image.cols + image.rows) + 1
    if not (cells := (steps + 3) * (extent / rho + 2)) <= INT_MAX:
        raise BadArgument(f"the accumulator would have {cells:.3g} cells, of {INT_MAX:,}; raise rho or theta")
    angles, distances = math.floor(steps) + 1, round(float(np.float32(extent / rho)))
    if angles > 1 and abs(math.pi - (angles - 1) * theta) < theta / 2:
        angles -= 1  # half a turn on, the last angle would find the first one's lines again
    if max(image.cols, image.rows) > _LONGEST_SIDE or image.cols * image.rows > INT_MAX:
        raise Unsupported(f"the device takes sides of up to {_LONGEST_SIDE:,} and {INT_MAX:,} pixels here")
    if distances > _MOST_DISTANCES:
        raise Unsupported(f"the device takes up to {_MOST_DISTANCES:,} steps of rho, not {distances:,}")
    return Grid(angles, distances, rho, theta, low)


@lru_cache(maxsize=16)
def normals(angles: int, rho: float, theta: float, min_theta: float) -> HostArray:
    """The cosine and sine of each angle, over `rho`. As in cv2, the angles are a running sum in float32."""
    steps = np.full(angles, theta, F32)
    steps[0] = min_theta
    turns = np.cumsum(steps).astype(F64)
    return (np.stack([np.cos(turns), np.sin(turns)], axis=1) * float(np.float32(1 / rho))).astype(F32)


def _read_step(value: Any, name: str) -> float:
    step = real32(value, name)
    if not 0 < step < math.inf:
        raise BadArgument(f"{name} must be finite and above 0, not {value}")
    return step
