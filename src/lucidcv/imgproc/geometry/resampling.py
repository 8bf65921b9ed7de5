"""Resamples an image in one launch, with the kernel that suits the device and the taps."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from math import prod
from typing import Any, NamedTuple

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div
from ...runtime import Budget, Device, Kernel, Plan, Source, current_device, launch, launch_planned, planned
from ...types import F64, S16, S32, U8, U16, U32, DType
from . import tables
from .tables import KEPT_ROWS, Table, rows_down, runs_across, table_for, tiles_across, tiles_down
from .taps import Axis, Resampling, Rounding

_RESAMPLE = Source(__file__, "resample.cl")
_TILES = Source(__file__, "tiles.cl")
_BANDS = Source(__file__, "bands.cl")
_HALVING = Source(__file__, "halving.cl")

_MOST_TILE_CHANNELS = 4
_HALVING_LANES = 16
# From areas of this height on, a GPU does better to share each among several work-items.
_LEAST_SHARED_TAPS = 12


class Sampling(NamedTuple):
    """What a kernel that includes separable.cl is launched with."""

    kernel: Kernel
    across: Table
    down: Table
    #: The argument that sums.cl takes apart.
    plan: tuple[int, ...]
    #: The work-items across, down and through the images.
    items: tuple[int, int, int]
    group: tuple[int, int, int]
    work: int

    @property
    def args(self) -> tuple[Any, ...]:
        return self.across.block, self.down.block, self.plan


#: Takes the image, the result, and the lengths that the recipes take across and down.
Resampler = Callable[[Image, Image, Any, Any], None]


def plan_sampling(
    kernel: Kernel, resampling: Resampling, dtype: DType, order: tuple[int, ...]
) -> Callable[[Image, Image, Any, Any], Sampling]:
    """How `kernel` fills a result from the channels in `order`. A result with one channel gets them as planes."""
    tuning, plan_of = current_device().tuning, _plan_argument(resampling)
    lanes, strip_rows = tuning.resampling_strip
    strip_rows = 1 if resampling.is_area else strip_rows

    @cache
    def with_taps(taps: int) -> Kernel:
        return kernel.specialised(**resampling.defines(dtype), TAPS=taps, LANES=lanes, STRIP_ROWS=strip_rows)

    def sampling(image: Image, out: Image, x: Any, y: Any) -> Sampling:
        rest = 0 if dtype == F64 else image.cols, order, out.channels == 1, lanes
        across = table_for(image.device, runs_across, resampling.across, x, resampling.sum_type, *rest)
        down = table_for(image.device, rows_down, resampling.down, y, resampling.sum_type, resampling.is_area)
        return Sampling(
            with_taps(0 if resampling.is_area else down.taps),
            across,
            down,
            plan_of(across, down),
            (ceil_div(out.cols * out.channels, lanes), ceil_div(out.rows, strip_rows), out.count),
            tuning.resampling_group,
            4 * strip_rows * across.taps * down.taps,
        )

    return sampling


@planned
def plan_resampling(device: Device, resampling: Resampling, dtype: DType, channels: int) -> Resampler:
    """Fills a result from an image of this type."""
    gpu_shaped = not device.cpu_shaped
    if gpu_shaped and not resampling.is_area and channels <= _MOST_TILE_CHANNELS and dtype != F64:
        return _in_tiles(resampling, dtype, channels)
    in_runs = _in_runs(resampling, dtype, channels)
    if gpu_shaped or resampling.is_nearest or resampling.sum_type.itemsize > 4:
        return in_runs
    in_bands = _in_bands(resampling, dtype, channels, in_runs)
    if resampling.halves_by_means and channels <= _MOST_TILE_CHANNELS:
        return _by_halving(resampling, dtype, channels, in_bands)
    return in_bands


def _by_halving(resampling: Resampling, dtype: DType, channels: int, otherwise: Resampler) -> Resampler:
    """On a CPU, exactly half the size needs no tables."""
    sums = {U8: U16, U16: U32, S16: S32}.get(dtype, dtype)
    arithmetic = {"SUM": sums, "FLOAT_SUM": sums.kind == "f", "HALF_TO_EVEN": resampling.rounding == Rounding.NEAREST}
    kernel = _HALVING.kernel("halve", T=dtype, CN=channels, **arithmetic)

    def run(image: Image, out: Image, x: Any, y: Any) -> None:
        length = out.cols * channels
        if x.zoom == y.zoom == 0.5 and _has_whole_boxes(x, y) and length >= _HALVING_LANES:
            launch(kernel, (1, out.rows, out.count), image, out, length, out.rows, group=(1, 16, 1))
        else:
            otherwise(image, out, x, y)

    return run


def _in_bands(resampling: Resampling, dtype: DType, channels: int, otherwise: Resampler) -> Resampler:
    """A CPU's way, unless rows are tiny or shrink a hundredfold."""
    sizes = {"TILE_BYTES": tables.BAND_BYTES, "TILE_ELEMENTS": tables.BAND_ELEMENTS}
    defines = {**resampling.defines(dtype), **sizes, "LANES": tables.BAND_LANES, "NARROW": resampling.is_narrow(dtype)}
    plan_of, sum_type = _plan_argument(resampling), resampling.sum_type

    @cache
    def with_taps(taps: int) -> Kernel:
        return _BANDS.kernel("resample_bands", **defines, TAPS=taps)

    def run(image: Image, out: Image, x: Any, y: Any) -> None:
        if resampling.rounding == Rounding.AVERAGED and not _has_whole_boxes(x, y):
            otherwise(image, out, x, y)
            return
        row = image.cols, channels, dtype.itemsize
        across = table_for(image.device, tables.bands_across, resampling.across, x, sum_type, *row)
        if not across.tiles:
            otherwise(image, out, x, y)
            return
        down = table_for(image.device, tables.bands_down, resampling.down, y, sum_type, resampling.is_area)
        args = image, out, across.block, down.block, plan_of(across, down), across.split, across.tile_length
        work = across.tile_length * (across.taps * down.tile_length + down.taps * out.rows / down.tiles)
        items = across.tiles, down.tiles, out.count
        kernel = with_taps(0 if resampling.is_area else down.taps)
        launch(kernel, items, *args, prod(row), out.cols * channels, group=(1, 1, 1), work=work)

    return run


def _has_whole_boxes(x: Axis, y: Axis) -> bool:
    """Where a side shrinks by a whole factor, the image may end within the last box."""
    return x.result * x.box <= x.source and y.result * y.box <= y.source


def _in_runs(resampling: Resampling, dtype: DType, channels: int) -> Resampler:
    """Takes any taps on any device."""
    gpu_shaped = not current_device().cpu_shaped
    sampling_for = plan_sampling(_RESAMPLE.kernel("resample"), resampling, dtype, tuple(range(channels)))

    def run(image: Image, out: Image, x: Any, y: Any) -> None:
        kernel, _, down, _, items, group, work = sampling = sampling_for(image, out, x, y)
        if gpu_shaped and down.taps >= _LEAST_SHARED_TAPS:
            _in_shared_areas(image, out, sampling)
        else:
            launch(kernel, items, image, out, *sampling.args, out.cols * channels, out.rows, group=group, work=work)

    return run


def _plan_argument(resampling: Resampling) -> Callable[[Table, Table], tuple[int, ...]]:
    box_share = int((np.float32(1) / np.float32(resampling.box_area)).view(S32))
    arithmetic = resampling.shift, resampling.box_area, box_share, 0
    return lambda across, down: (across.taps, down.taps, down.split, down.tile_length, *arithmetic)


def _in_shared_areas(image: Image, out: Image, sampling: Sampling) -> None:
    elements, kernel = out.cols * out.channels, _RESAMPLE.kernel("resample_areas", **dict(sampling.kernel.defines))

    def planner(budget: Budget) -> Plan:
        x, y = budget.fit((32, 8))
        variant, args = kernel.specialised(GROUP_X=x, GROUP_Y=y), (image, out, *sampling.args, elements)
        return Plan(variant, (elements, out.rows * y, out.count), (x, y, 1), args, sampling.work / y)

    launch_planned(planner)


def _in_tiles(resampling: Resampling, dtype: DType, channels: int) -> Resampler:
    span, span_pixels = (4, 4) if dtype.itemsize > 1 else (12, 4) if channels == 3 else (8, 8)
    plan_of = _plan_argument(resampling)

    @cache
    def fitted(budget: Budget, taps: int) -> tuple[Kernel, int, int]:
        row_bytes = taps * channels * dtype.itemsize
        burst = 16 if channels == 1 and row_bytes <= 5 else 8 if row_bytes <= 16 else 4
        x, y = budget.fit((64 if channels <= 2 or row_bytes <= 6 else 32, 2 if channels == 1 else 4))
        sizes = {"KEPT_ROWS": KEPT_ROWS, "BURST": burst, "SPAN": span, "LEAST_TILE_PIXELS": span_pixels}
        defines = {**resampling.defines(dtype), "TAPS": taps, "LANES": 1, "CN": channels, **sizes}
        return _TILES.kernel("resample_tiles", **defines, GROUP_X=x, GROUP_Y=y), x, y

    def run(image: Image, out: Image, lengths_across: Any, lengths_down: Any) -> None:
        across = table_for(image.device, tiles_across, resampling.across, lengths_across, resampling.sum_type)
        down = table_for(image.device, tiles_down, resampling.down, lengths_down, resampling.sum_type)
        args = image, out, across.block, down.block, plan_of(across, down), (image.cols, image.rows, out.cols, out.rows)

        def planner(budget: Budget) -> Plan:
            kernel, x, y = fitted(budget, down.taps)
            pixels = max(x, span_pixels)
            items = ceil_div(out.cols, pixels) * x, ceil_div(out.rows, down.tile_length) * y, out.count
            work = 4 * down.taps * channels * (KEPT_ROWS + down.tile_length) * pixels / (x * y)
            return Plan(kernel, items, (x, y, 1), args, work)

        launch_planned(planner)

    return run
