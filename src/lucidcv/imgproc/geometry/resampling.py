"""Resamples an image in one launch, with the kernel that suits the device and the taps."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div
from ...runtime import Budget, Plan, Source, current_device, launch, launch_planned
from ...types import S32
from .tables import CPU_LANES, KEPT_ROWS, Table, rows_down, runs_across, tiles_across, tiles_down
from .taps import Resampling

_RESAMPLE = Source(__file__, "resample.cl")
_TILES = Source(__file__, "tiles.cl")

_MOST_TILE_CHANNELS = 4
# From areas of this height on, a GPU does better to share each among several work-items.
_LEAST_SHARED_TAPS = 12


class Sampler(NamedTuple):
    """What a kernel that includes separable.cl is built and launched with."""

    defines: dict[str, Any]
    #: The two tables and the plan.
    args: tuple[Any, ...]
    taps_down: int
    #: The work-items across, down and through the images.
    items: tuple[int, int, int]
    group: tuple[int, int, int]
    work: int


def plan_sampler(image: Image, out: Image, resampling: Resampling, order: tuple[int, ...]) -> Sampler:
    """How to fill `out` from the channels in `order`. If `out` has only one, its images are their planes."""
    cpu_shaped = current_device().cpu_shaped
    across = runs_across(resampling.across, resampling.sum_type, image.cols, order, out.channels == 1)
    down = rows_down(resampling.down, resampling.sum_type, resampling.is_area)
    taps = 0 if resampling.is_area else down.taps
    lanes = CPU_LANES if cpu_shaped else 1
    strip_rows = 1 if not taps else 16 if cpu_shaped else 8
    return Sampler(
        {**resampling.defines(image.dtype), "TAPS": taps, "LANES": lanes, "STRIP_ROWS": strip_rows},
        _arguments(resampling, across, down),
        down.taps,
        (ceil_div(out.cols * out.channels, lanes), ceil_div(out.rows, strip_rows), out.count),
        (256, 1, 1) if cpu_shaped else (128, 1, 1),
        4 * strip_rows * across.taps * down.taps,
    )


def resample(image: Image, out: Image, resampling: Resampling) -> None:
    """Fill `out` from `image`."""
    gpu_shaped = not current_device().cpu_shaped
    if gpu_shaped and not resampling.is_area and image.channels <= _MOST_TILE_CHANNELS:
        _in_tiles(image, out, resampling)
        return
    sampler = plan_sampler(image, out, resampling, tuple(range(image.channels)))
    if gpu_shaped and sampler.taps_down >= _LEAST_SHARED_TAPS:
        _in_shared_areas(image, out, sampler)
        return
    launch(
        _RESAMPLE.kernel("resample", **sampler.defines),
        sampler.items,
        *(image, out, *sampler.args, out.cols * out.channels, out.rows),
        group=sampler.group,
        work=sampler.work,
    )


def _arguments(resampling: Resampling, across: Table, down: Table) -> tuple[Any, ...]:
    box_share = int((np.float32(1) / np.float32(resampling.box_area)).view(S32))
    plan = (across.taps, down.taps, down.split, down.tile_rows, resampling.shift, resampling.box_area, box_share, 0)
    return across.block, down.block, plan


def _in_shared_areas(image: Image, out: Image, sampler: Sampler) -> None:
    elements = out.cols * out.channels

    def planner(budget: Budget) -> Plan:
        x, y = budget.fit((32, 8))
        kernel = _RESAMPLE.kernel("resample_areas", GROUP_X=x, GROUP_Y=y, **sampler.defines)
        args = (image, out, *sampler.args, elements)
        return Plan(kernel, (elements, out.rows * y, out.count), (x, y, 1), args, sampler.work / y)

    launch_planned(planner)


def _in_tiles(image: Image, out: Image, resampling: Resampling) -> None:
    across, down = (
        tiles_across(resampling.across, resampling.sum_type),
        tiles_down(resampling.down, resampling.sum_type),
    )
    taps, tile_rows, channels, element_bytes = down.taps, down.tile_rows, image.channels, image.dtype.itemsize
    span, span_pixels = (4, 4) if element_bytes > 1 else (12, 4) if channels == 3 else (8, 8)
    row_bytes = taps * channels * element_bytes
    burst = 16 if channels == 1 and row_bytes <= 5 else 8 if row_bytes <= 16 else 4
    kernel = _TILES.kernel(
        "resample_tiles",
        **resampling.defines(image.dtype),
        TAPS=taps,
        LANES=1,
        CN=channels,
        KEPT_ROWS=KEPT_ROWS,
        BURST=burst,
        SPAN=span,
        LEAST_TILE_PIXELS=span_pixels,
    )
    args = (image, out, *_arguments(resampling, across, down), (image.cols, image.rows, out.cols, out.rows))

    def planner(budget: Budget) -> Plan:
        x, y = budget.fit((64 if channels <= 2 or row_bytes <= 6 else 32, 2 if channels == 1 else 4))
        pixels = max(x, span_pixels)
        items = (ceil_div(out.cols, pixels) * x, ceil_div(out.rows, tile_rows) * y, out.count)
        work = 4 * taps * channels * (KEPT_ROWS + tile_rows) * pixels / (x * y)
        return Plan(kernel.specialised(GROUP_X=x, GROUP_Y=y), items, (x, y, 1), args, work)

    launch_planned(planner)
