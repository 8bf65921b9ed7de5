"""A neighbour as the kernels store it: 64 bits, with its distance above its row."""

from __future__ import annotations

import numpy as np

from ...types import HostArray

NEIGHBOUR = np.dtype(np.int64)
#: Row -1 at an infinite distance.
NOBODY = np.int64(0x7F800000_FFFFFFFF)


def rows_of(neighbours: HostArray) -> HostArray:
    return neighbours.astype(np.int32)


def distances_of(neighbours: HostArray) -> HostArray:
    distances: HostArray = (neighbours >> 32).astype(np.int32).view(np.float32)
    return distances


def neighbours_of(distances: HostArray, rows: HostArray) -> HostArray:
    """The inverse of the two above, for float32 distances and rows from 0 up."""
    return distances.view(np.int32).astype(NEIGHBOUR) << 32 | rows
