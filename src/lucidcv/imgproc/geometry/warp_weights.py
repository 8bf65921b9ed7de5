"""The table of Lanczos' weights that blending.cl reads."""

from __future__ import annotations

import numpy as np

from ...runtime import Block, Device, planned
from ...runtime.planning import read_only
from ...types import F32
from .interpolation import lanczos

_FRACTIONS = 32
_BYTE_SCALE = 2**15
# The taps, counted row by row, of which one makes up for the rounding of the rest.
_SPARE_TAPS = np.array([36, 37, 44, 45])


@planned
def lanczos_table(device: Device) -> Block:
    """The weights by tap and fraction. Then for each fraction down and across, what bytes lack and at which tap."""
    weights = lanczos(np.arange(_FRACTIONS, dtype=F32) / _FRACTIONS)
    rounded = np.rint(weights[:, None, :, None] * weights[None, :, None, :] * _BYTE_SCALE).reshape(_FRACTIONS**2, -1)
    lacks, spare = _BYTE_SCALE - rounded.sum(axis=1), rounded[:, _SPARE_TAPS]
    taps = _SPARE_TAPS[np.where(lacks > 0, spare.argmax(axis=1), spare.argmin(axis=1))]
    parts = weights.T.ravel(), np.column_stack([lacks / _BYTE_SCALE, taps]).ravel()
    return read_only(device, np.concatenate(parts).astype(F32).tobytes())
