"""Separable filters with 8-bit weights, on NVIDIA's tensor cores."""

from __future__ import annotations

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div, rounded_up
from ...runtime import Budget, Plan, Source, constant, current_device, launch_planned
from ...runtime.queries import nvidia_generation
from ...types import S32, U8, HostArray
from .fold import Fold
from .window import Window

_TENSOR = Source(__file__, "separable_tensor.cl")

# Ampere brought the instructions.
_FIRST_GENERATION = 8
# See separable_tensor.cl.
_WARP, _STRIP, _BAND, _RUN = 32, 32, 16, 8
# The weights of each step stay in registers.
_MOST_ROW_STEPS, _MOST_COLUMN_STEPS = 12, 12
# The warps and rows of a tile, best first.
_TILES = [(4, 64), (4, 32), (2, 32), (1, 16)]


class _NoTileError(Exception):
    """Not even the smallest tile fits."""


def filter_on_tensor_cores(
    image: Image, out: Image, window: Window, fold: Fold, along_row: HostArray, along_column: HostArray
) -> bool:
    """Run the filter if the device and the weights allow that, and say whether it ran."""
    if nvidia_generation(current_device()) < _FIRST_GENERATION:
        return False
    if out.dtype != U8 or not _is_exact(image, fold, along_row, along_column):
        return False
    margin = window.anchor[0] * image.channels
    lead = rounded_up(margin, 16)  # so that the loads are aligned
    taps = lead - margin + image.channels * np.arange(len(along_row))
    row_steps, column_steps = 1 + ceil_div(int(taps[-1]), _STRIP), 1 + ceil_div(len(along_column) - 1, _BAND)
    if row_steps > _MOST_ROW_STEPS or column_steps > _MOST_COLUMN_STEPS:
        return False

    def local_bytes(warps: int, height: int) -> int:
        return (height + (column_steps - 1) * _BAND) * _STRIP * ((warps + row_steps - 1) | 1)

    def planner(budget: Budget) -> Plan:
        fitting = (tile for tile in _TILES if tile[0] * _WARP <= budget.group)
        warps, height = next((tile for tile in fitting if local_bytes(*tile) < budget.local_bytes), (0, 0))
        if not warps:
            raise _NoTileError
        sizes = {
            "CN": image.channels,
            "SIZE_Y": len(along_column),
            "ROW_STEPS": row_steps,
            "COLUMN_STEPS": column_steps,
        }
        defines = fold._replace(work=S32, row_work=None).defines(U8, out.dtype)
        group = warps * _WARP
        kernel = _TENSOR.kernel("separable_tensor", **defines, **sizes, SPAN=16, TILE_Y=height, GROUP_X=group)
        items = ceil_div(image.cols * image.channels, _STRIP) * _WARP, ceil_div(image.rows, height), image.count
        matrices = _row_matrix(along_row, taps, row_steps), _column_matrix(along_column, column_steps)
        place = image.cols, image.rows, (lead, window.anchor[1]), int(taps[-1]), window.border, window.fill
        return Plan(
            kernel, items, (group, 1, 1), (image, out, *place, *map(constant, matrices), fold.delta, fold.scale)
        )

    try:
        launch_planned(planner)
    except _NoTileError:
        return False
    return True


def _is_exact(image: Image, fold: Fold, along_row: HostArray, along_column: HostArray) -> bool:
    """Whether the totals are integers, the weights bytes, and the total of a row two bytes."""
    if image.dtype != U8 or fold.kind not in ("WEIGHTED", "SUM") or (fold.work.kind == "f" and not fold.shift):
        return False
    weights = np.concatenate([along_row, along_column])
    return bool(weights.min() >= 0 and weights.max() <= 255 and 255 * along_row.sum() < 2**16)


def _banded(weights: HostArray, taps: HostArray, distances: HostArray) -> HostArray:
    """The weight at each distance from a result to a source, or 0."""
    matrix: HostArray = ((distances[..., None] == taps) * weights).sum(axis=-1).astype(U8)
    return matrix


def _row_matrix(weights: HostArray, taps: HostArray, steps: int) -> HostArray:
    """The left operands of mma.m16n8k32. A work-item's sources are neighbours, and in the end so are its results."""
    product, step, quad, member, half, lower, byte = np.ogrid[:2, :steps, :8, :4, :2, :2, :4]
    source = _STRIP * step + 8 * member + 4 * half + byte
    result = _RUN * (quad // 2) + 4 * product + 2 * lower + quad % 2
    return _banded(weights, taps, source - result)


def _column_matrix(weights: HostArray, steps: int) -> HostArray:
    """The left operands of mma.m16n8k16, for sources in the order in which the products along rows come out."""
    step, quad, member, lower, eight, second = np.ogrid[:steps, :8, :4, :2, :2, :2]
    source = _BAND * step + 8 * eight + 2 * member + second
    return _banded(weights, np.arange(len(weights)), source - (quad + 8 * lower))
