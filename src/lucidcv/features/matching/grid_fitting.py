"""Fits a grid of 7 bits to a sample of the descriptors. A search is exact on any grid: a poor one only costs time."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ...integers import ceil_div
from ...types import F32, HostArray
from ...umat import Array, UMat, as_umat
from ...umat.lending import for_reading

#: Rounding blurs the distances of narrower rows, and wider ones get too few levels for their 16-bit sums.
GRID_WIDTHS = range(24, 257)

# The floats before the columns' origins.
_HEADER = 4
_TOP_LEVEL = 127
# In steps: the root mean square distance, and the distance from which a pair's sums often overflow.
_USUAL_DISTANCE, _FAR_DISTANCE = 360, 500
# Within these, no square of a step underflows or overflows.
_LEAST_SCALE, _MOST_SCALE = 2.0**-40, 2.0**40
_SAMPLED_SETS, _SAMPLED_QUERIES, _SAMPLED_ROWS = 4, 16, 128
# If a query has more of the sampled rows to measure, a screen in floats is faster.
_MOST_MEASURED = 7


def fitted_grid(queries: Sequence[Array], train: Sequence[Array]) -> UMat | None:
    """A grid as grid.cl takes it, or None if 7 bits would not tell the rows apart."""
    asking, rows = _sample(queries, _SAMPLED_QUERIES, 1 / 2), _sample(train, _SAMPLED_ROWS, 0)
    if not len(asking) or not len(rows):
        return None
    with np.errstate(all="ignore"):
        lowest, highest, mean = rows.min(axis=0), rows.max(axis=0), rows.mean(axis=0)
        asking, rows = asking - mean, rows - mean
        usual_distance = np.sqrt(2 * _squared_norms(rows).mean())
        scale = min(_TOP_LEVEL / (highest - lowest).max(), _USUAL_DISTANCE / usual_distance)
        if not _LEAST_SCALE < scale < _MOST_SCALE:
            return None
        # Each column's mean lies as near the middle as its range allows.
        span = _TOP_LEVEL / scale
        origin = np.minimum(np.maximum(mean - span / 2, highest - span), lowest)
        clamped = np.minimum(np.maximum(asking, origin - mean), origin - mean + span)
        if not _rows_to_measure(asking * scale, clamped * scale, rows * scale) <= _MOST_MEASURED:
            return None
    grid = np.zeros(_HEADER + GRID_WIDTHS[-1], F32)
    grid[0], grid[_HEADER : _HEADER + len(origin)] = scale, origin
    return as_umat(grid)


def _sample(sets: Sequence[Array], count: int, phase: float) -> HostArray:
    """About `count` finite rows, evenly spread over a few of the sets, from `phase` of their spacing on."""
    sets = sets[:: ceil_div(len(sets), _SAMPLED_SETS)]
    step = ceil_div(sum(map(len, sets)), count)
    parts = [rows[min(int(step * phase), len(rows) - 1) :: step] for rows in sets]
    sample = np.concatenate([for_reading(part) if isinstance(part, UMat) else part for part in parts], dtype=F32)
    finite: HostArray = sample[np.isfinite(sample).all(axis=1)]
    return finite


def _rows_to_measure(queries: HostArray, clamped: HostArray, train: HostArray) -> float:
    """How many rows the grid could not tell from a query's nearest, on average. All values count steps."""
    # Not by BLAS, whose threads would go on spinning beside the kernel.
    squares = _squared_norms(clamped)[:, None] + _squared_norms(train) - 2 * np.einsum("ik,jk->ij", clamped, train)
    nearest = np.sqrt(_squared_norms(queries - train[squares.argmin(axis=1)]))
    # Rounding moves a value by up to a third of a step, as the root mean square of a row.
    reach = nearest + 2 * math.sqrt(train.shape[1]) / 3
    return np.count_nonzero(~(squares > reach[:, None] ** 2) | (squares > _FAR_DISTANCE**2)) / len(queries)


def _squared_norms(rows: HostArray) -> HostArray:
    norms: HostArray = np.einsum("ij,ij->i", rows, rows)
    return norms
