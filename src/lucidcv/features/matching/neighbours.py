"""A neighbour as the kernels store it: 64 bits, with its distance above its row."""

from __future__ import annotations

import sys

import numpy as np

from ...types import HostArray

NEIGHBOUR = np.dtype(np.int64)
#: Row -1 at an infinite distance.
NOBODY = np.int64(0x7F800000_FFFFFFFF)
_LOW = int(sys.byteorder == "big")


def rows_of(neighbours: HostArray) -> HostArray:
    return _halves(neighbours, np.int32)[..., _LOW]


def distances_of(neighbours: HostArray) -> HostArray:
    return _halves(neighbours, np.float32)[..., 1 - _LOW]


def neighbours_of(distances: HostArray, rows: HostArray) -> HostArray:
    """The inverse of the two above, for float32 distances and rows from 0 up."""
    return distances.view(np.int32).astype(NEIGHBOUR) << 32 | rows


def _halves(neighbours: HostArray, dtype: type) -> HostArray:
    """A view, as copying would take a good share of a GPU's search."""
    return neighbours[..., None].view(dtype)
