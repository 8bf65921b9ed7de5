"""A neighbour as the kernels store it: 64 bits, with its distance above its row."""

from __future__ import annotations

import sys

import numpy as np

from ...types import F32, S32, HostArray

NEIGHBOUR = np.dtype(np.int64)
#: Row -1 at an infinite distance.
NOBODY = np.int64(0x7F800000_FFFFFFFF)
_LOW = int(sys.byteorder == "big")
_ROWS, _DISTANCES = np.s_[..., _LOW::2], np.s_[..., 1 - _LOW :: 2]


def rows_of(neighbours: HostArray) -> HostArray:
    """A view, as copying would take a good share of a GPU's search. The last axis must be dense."""
    return neighbours.view(S32)[_ROWS]


def distances_of(neighbours: HostArray) -> HostArray:
    return neighbours.view(F32)[_DISTANCES]


def neighbours_of(distances: HostArray, rows: HostArray) -> HostArray:
    """The inverse of the two above, for float32 distances and rows from 0 up."""
    return distances.view(np.int32).astype(NEIGHBOUR) << 32 | rows
