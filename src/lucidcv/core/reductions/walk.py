"""Shares out the pixels of images among work-groups, for kernels that walk them with walk.cl."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

from ...dispatch import Image
from ...dispatch.images import LONGEST_SIDE
from ...integers import ceil_div, covering_power, power_within
from ...runtime import Budget, Kernel, Plan, current_device, launch_planned
from ...types import F64, DType
from ...umat import UMat, empty
from ...umat.readback import empty_for_readback

_WIDEST_LOAD = 16
MOST_LANES = 16
_FEW_CHANNELS = 4
# This many vectors in each turn of a loop keep a CPU's units busy, and enough of a GPU's reads under way.
_LONG_CHUNK = 4
# 32 bits hold this many 16-bit values or 8-bit squares. A GPU's item also adds up its lanes in 32 bits.
MOST_TERMS = 2**15
_GPU_GROUP = 256
_GROUPS_PER_UNIT = 4
# Each record that crosses the bus costs more than further groups gain.
_GROUPS_PER_UNIT_FOR_HOST = 2


@dataclass(frozen=True)
class Regions:
    """`count` images, each cut into `across` x `down` regions of `cols` x `rows` pixels that get a result each."""

    count: int
    cols: int
    rows: int
    across: int = 1
    down: int = 1

    def __len__(self) -> int:
        return self.count * self.across * self.down


def whole_images(*images: Image | None, as_elements: bool = False) -> Regions:
    """A region for each image. Where all rows run on, it is one long row. `as_elements` counts channels as pixels."""
    given = [image for image in images if image is not None]
    cols, rows = given[0].cols * (given[0].channels if as_elements else 1), given[0].rows
    run_on = all(image.step == image.cols * image.channels * image.dtype.itemsize for image in given)
    if run_on and cols * rows * given[0].channels <= LONGEST_SIDE:
        cols, rows = cols * rows, 1
    return Regions(given[0].count, cols, rows)


def chunk_macros(dtype: DType, channels: int, *, most_lanes: int = MOST_LANES, long: bool = False) -> dict[str, Any]:
    """What walk.cl needs to know of an image. A `long` chunk has several vectors of each channel, where that helps."""
    tuning = current_device().tuning
    lanes = min(tuning.chunk_lanes[dtype.itemsize], most_lanes if channels <= _FEW_CHANNELS else 1)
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


def largest_group(budget: Budget, item_bytes: int, wish: int = _GPU_GROUP) -> int:
    """The work-group for a kernel whose items each take this much local memory: a power of two."""
    most = current_device().tuning.cooperating_items
    return min(wish, most, budget.group, power_within(budget.local_bytes // 2 // item_bytes))


def walk(kernel: Kernel, regions: Regions, inputs: Sequence[Any], slots: int, **options: Any) -> UMat:
    """Launch a kernel whose items' records of `slots` float64 are merged: (region, work-group, slot)."""
    plan = launch_walk(kernel, regions, inputs, (slots, F64), item_bytes=slots * F64.itemsize, **options)
    records: UMat = plan.args[-2]
    return records


def launch_walk(
    kernel: Kernel,
    regions: Regions,
    args: Sequence[Any],
    record: tuple[int, DType] | None = None,
    *,
    item_bytes: int = 0,
    group: int = _GPU_GROUP,
    groups_per_unit: int = _GROUPS_PER_UNIT,
    fewest_chunks: int = 0,
    most_steps: int = MOST_TERMS,
    for_host: bool = False,
) -> Plan:
    """Launch `kernel(*args, plan)`, or `kernel(*args, records, plan)` if each group writes a `record` (count, dtype).

    If each item takes `item_bytes` of local memory, the kernel is compiled with the room for that as GROUP.
    A group takes at least `fewest_chunks`, where there are as many, and an item at most `most_steps`.
    Records `for_host` go into a `Readback`.
    """
    device = current_device()
    pixels = prod(int(dict(kernel.defines)[macro]) for macro in ("LANES", "REPEATS"))
    chunks = regions.rows * ceil_div(regions.cols, pixels)
    most_steps = most_steps if device.cpu_shaped else min(most_steps, MOST_TERMS // pixels)
    fewest = device.tuning.fewest_chunks
    if for_host:
        groups_per_unit = _GROUPS_PER_UNIT_FOR_HOST
    wanted = ceil_div(device.compute_units * max(groups_per_unit, device.tuning.fewest_groups_per_unit), len(regions))
    allocate = empty_for_readback if for_host else empty

    def planner(budget: Budget) -> Plan:
        most = largest_group(budget, item_bytes or 1, group)
        size = min(most, covering_power(ceil_div(chunks, fewest)))
        share = size * min(max(ceil_div(chunks, wanted * size), fewest, fewest_chunks // size), most_steps)
        groups = ceil_div(chunks, share)
        records = [allocate((len(regions), groups, record[0]), record[1])] if record else []
        plan = (regions.cols, regions.rows, regions.across, regions.down, groups, share, 0, 0)
        variant = kernel.specialised(GROUP=most) if item_bytes else kernel
        work = min(share, chunks) / size * pixels * 4
        return Plan(variant, (len(regions) * groups * size,), (size,), (*args, *records, plan), work)

    return launch_planned(planner)
