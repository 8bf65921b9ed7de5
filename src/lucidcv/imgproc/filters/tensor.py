"""Separable filters with 8-bit weights, on NVIDIA's tensor cores."""

from __future__ import annotations

from functools import cache

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div, rounded_up
from ...runtime import Budget, Kernel, Plan, Source, constant, current_device, launch_planned
from ...tuning import WARP
from ...types import S32, U8, HostArray
from .fold import Filter, Filtering, Fold, Line
from .window import Window

_TENSOR = Source(__file__, "separable_tensor.cl")

# Ampere brought the instructions.
_FIRST_GENERATION = 8
# See separable_tensor.cl.
_STRIP, _BAND, _RUN = 32, 16, 8
# The weights of each step stay in registers.
_MOST_ROW_STEPS, _MOST_COLUMN_STEPS = 12, 12
# The warps and rows of a tile, best first.
_TILES = [(4, 64), (4, 32), (2, 32), (1, 16)]


class _NoTileError(Exception):
    """Not even the smallest tile fits."""


def plan_on_tensor_cores(filtering: Filtering, otherwise: Filter) -> Filter:
    """Takes the tensor cores where the device and the weights allow that, and else the filter `otherwise`."""
    source, channels, result, (width, height), (anchor_x, anchor_y), form = filtering
    has_whole_totals = form.kind in ("WEIGHTED", "SUM") and (form.work.kind != "f" or form.shift)
    if current_device().nvidia_generation < _FIRST_GENERATION or (source, result) != (U8, U8) or not has_whole_totals:
        return otherwise
    lead = rounded_up(anchor_x * channels, 16)  # so that the loads are aligned
    taps = lead + channels * (np.arange(width) - anchor_x)
    reach = int(taps[-1])
    row_steps, column_steps = 1 + ceil_div(reach, _STRIP), 1 + ceil_div(height - 1, _BAND)
    if row_steps > _MOST_ROW_STEPS or column_steps > _MOST_COLUMN_STEPS:
        return otherwise
    defines = form._replace(work=S32, row_work=None).defines(U8, U8)
    sizes = {"CN": channels, "SIZE_Y": height, "ROW_STEPS": row_steps, "COLUMN_STEPS": column_steps}
    # Each entry of the matrices is a place in the weights along a row, a zero, those along a column, and another zero.
    places = np.concatenate([_row_matrix(taps, row_steps), width + 1 + _column_matrix(height, column_steps)])

    @cache
    def tile_within(budget: Budget) -> tuple[Kernel, int, int]:
        for warps, rows in _TILES:
            staged_bytes = (rows + (column_steps - 1) * _BAND) * _STRIP * ((warps + row_steps - 1) | 1)
            if (group := warps * WARP) <= budget.group and staged_bytes < budget.local_bytes:
                kernel = _TENSOR.kernel("separable_tensor", **defines, **sizes, SPAN=16, TILE_Y=rows, GROUP_X=group)
                return kernel, group, rows
        raise _NoTileError

    def run(image: Image, out: Image, window: Window, fold: Fold, along_row: Line, along_column: Line) -> None:
        weights = (*along_row, 0, *along_column, 0)
        # The weights must be bytes, and the total of a row two bytes.
        if min(weights) < 0 or max(weights) > 255 or 255 * sum(along_row) >= 2**16:
            return otherwise(image, out, window, fold, along_row, along_column)
        matrices = constant(np.array(weights, U8).take(places))
        place = image.cols, image.rows, (lead, anchor_y), reach, window.border, window.fill
        args = image, out, *place, matrices, fold.delta, fold.scale

        def planner(budget: Budget) -> Plan:
            kernel, group, rows = tile_within(budget)
            items = ceil_div(image.cols * channels, _STRIP) * WARP, ceil_div(image.rows, rows), image.count
            return Plan(kernel, items, (group, 1, 1), args)

        try:
            launch_planned(planner)
        except _NoTileError:
            otherwise(image, out, window, fold, along_row, along_column)
        return None

    return run


def _banded(taps: HostArray, distances: HostArray) -> HostArray:
    """Which tap lies at each distance from a result to a source, or the number of taps if none does."""
    matches = distances.reshape(-1, 1) == taps
    return np.where(matches.any(axis=1), matches.argmax(axis=1), len(taps))


def _row_matrix(taps: HostArray, steps: int) -> HostArray:
    """The left operands of mma.m16n8k32. A work-item's sources are neighbours, and in the end so are its results."""
    product, step, quad, member, half, lower, byte = np.ogrid[:2, :steps, :8, :4, :2, :2, :4]
    source = _STRIP * step + 8 * member + 4 * half + byte
    result = _RUN * (quad // 2) + 4 * product + 2 * lower + quad % 2
    return _banded(taps, source - result)


def _column_matrix(height: int, steps: int) -> HostArray:
    """The left operands of mma.m16n8k16, for sources in the order in which the products along rows come out."""
    step, quad, member, lower, eight, second = np.ogrid[:steps, :8, :4, :2, :2, :2]
    source = _BAND * step + 8 * eight + 2 * member + second
    return _banded(np.arange(height), source - (quad + 8 * lower))
