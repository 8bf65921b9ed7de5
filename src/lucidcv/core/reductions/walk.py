"""Shares out the pixels of images among work-groups, for kernels that walk them with walk.cl."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from math import prod
from typing import Any, NamedTuple

from ...dispatch import Image
from ...dispatch.images import LONGEST_SIDE
from ...integers import ceil_div, covering_power, power_within
from ...runtime import Budget, Device, Kernel, Plan, current_device, launch_planned, planned
from ...types import F64, DType
from ...umat import UMat, empty

_WIDEST_LOAD = 16
MOST_LANES = 16
FEW_CHANNELS = 4
# This many vectors in each turn of a loop keep a CPU's units busy, and enough of a GPU's reads under way.
_LONG_CHUNK = 4
# 32 bits hold this many 16-bit values or 8-bit squares. A GPU's item also adds up its lanes in 32 bits.
MOST_TERMS = 2**15
_GPU_GROUP = 256
_GROUPS_PER_UNIT = 4
# Each record that crosses the bus costs more than further groups gain.
_GROUPS_PER_UNIT_FOR_HOST = 2


#: Called with the `Regions` and the kernel's arguments. It gives the records, as (region, work-group, slot).
Walk = Callable[..., UMat]


class Regions(NamedTuple):
    """Some `images`, each cut into `across` x `down` regions of `cols` x `rows` pixels that get a result each."""

    images: int
    cols: int
    rows: int
    across: int = 1
    down: int = 1

    @property
    def total(self) -> int:
        return self.images * self.across * self.down


def whole_images(first: Image, *others: Image | None, as_elements: bool = False) -> Regions:
    """A region for each image. Where all rows run on, it is one long row. `as_elements` counts channels as pixels."""
    cols, rows = first.cols * (first.channels if as_elements else 1), first.rows
    for image in (first, *others):
        if image is not None and image.step != image.cols * image.channels * image.dtype.itemsize:
            return Regions(first.count, cols, rows)
    if cols * rows * first.channels <= LONGEST_SIDE:
        cols, rows = cols * rows, 1
    return Regions(first.count, cols, rows)


def chunk_macros(dtype: DType, channels: int, *, most_lanes: int = MOST_LANES, long: bool = False) -> dict[str, Any]:
    """What walk.cl needs to know of an image. A `long` chunk has several vectors of each channel, where that helps."""
    tuning = current_device().tuning
    lanes = min(tuning.chunk_lanes[dtype.itemsize], most_lanes if channels <= FEW_CHANNELS else 1)
    words = min(lanes * dtype.itemsize, _WIDEST_LOAD) // 4
    repeats = (
        ceil_div(_LONG_CHUNK, channels) if long and lanes > 1 and dtype.itemsize >= tuning.long_chunk_itemsize else 1
    )
    return {
        "T": dtype,
        "CN": channels,
        "LANES": lanes,
        "REPEATS": repeats,
        "CHUNK_WORDS": words,
        "MASK_WORDS": lanes // 4,
    }


def wide_chunk_macros(dtype: DType, channels: int, vector_bytes: int) -> dict[str, Any]:
    """As `chunk_macros`, for a CPU's kernel in vectors as long as its registers. A chunk has one for each channel."""
    lanes = vector_bytes // dtype.itemsize
    return {**chunk_macros(dtype, channels), "LANES": lanes, "WIDE_LANES": lanes}


def largest_group(budget: Budget, item_bytes: int, wish: int = _GPU_GROUP) -> int:
    """The work-group for a kernel whose items each take this much local memory: a power of two."""
    most = current_device().tuning.cooperating_items
    return min(wish, most, budget.group, power_within(budget.local_bytes // 2 // item_bytes))


def plan_totals_walk(device: Device, kernel: Kernel, slots: int, **options: Any) -> Walk:
    """`plan_walk` for a kernel whose items' records of `slots` float64 are merged."""
    return plan_walk(device, kernel, (slots, F64), item_bytes=slots * F64.itemsize, **options)


@planned
def plan_walk(
    device: Device,
    kernel: Kernel,
    record: tuple[int, DType] | None = None,
    *,
    item_bytes: int = 0,
    group: int = _GPU_GROUP,
    groups_per_unit: int = _GROUPS_PER_UNIT,
    fewest_chunks: int = 0,
    most_steps: int = MOST_TERMS,
    for_host: bool = False,
) -> Walk:
    """Launches `kernel(*args, plan)`, or `kernel(*args, records, plan)` if each group writes a `record` (count, dtype).

    If each item takes `item_bytes` of local memory, the kernel is compiled with the room for that as GROUP.
    A group takes at least `fewest_chunks`, where there are as many, and an item at most `most_steps`.
    Records `for_host` go into a `Readback`.
    """
    pixels = prod(int(dict(kernel.defines)[macro]) for macro in ("LANES", "REPEATS"))
    most_steps = most_steps if device.cpu_shaped else min(most_steps, MOST_TERMS // pixels)
    fewest = device.tuning.fewest_chunks
    if for_host:
        groups_per_unit = _GROUPS_PER_UNIT_FOR_HOST
    all_groups = device.compute_units * max(groups_per_unit, device.tuning.fewest_groups_per_unit)

    @cache
    def fitted(budget: Budget) -> tuple[Kernel, int]:
        most = largest_group(budget, item_bytes or 1, group)
        return kernel.specialised(GROUP=most) if item_bytes else kernel, most

    def walk(regions: Regions, *args: Any) -> Any:
        count, chunks = regions.total, regions.rows * ceil_div(regions.cols, pixels)
        wanted = ceil_div(all_groups, count)

        def planner(budget: Budget) -> Plan:
            variant, most = fitted(budget)
            size = min(most, covering_power(ceil_div(chunks, fewest)))
            share = size * min(max(ceil_div(chunks, wanted * size), fewest, fewest_chunks // size), most_steps)
            groups = ceil_div(chunks, share)
            records = [empty((count, groups, record[0]), record[1])] if record else []
            plan = (*regions[1:], groups, share, 0, 0)
            work = min(share, chunks) / size * pixels * 4
            return Plan(variant, (count * groups * size,), (size,), (*args, *records, plan), work)

        launched = launch_planned(planner)
        return launched.args[-2] if record else None

    return walk
