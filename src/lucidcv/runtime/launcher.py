"""The one launcher: fits a kernel to the device, and plans again smaller when the driver refuses."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import prod
from typing import Any, NamedTuple

from ..errors import BuildError, Refused, Unsupported
from ..integers import ceil_div, power_within
from .compiler import compile_kernel, mixed_devices
from .device import Device
from .packing import NO_BLOCK
from .selection import current_device
from .source import Kernel
from .state import thread
from .step import Compiled, Step

#: A buffer up to this size is addressed in 32 bits, with room for a kernel to look a little past it.
NARROW_LIMIT = 2**31 - 2**24
_TOO_MUCH_LOCAL_MEMORY = re.compile(r"too much shared|local memory", re.IGNORECASE)


class Budget(NamedTuple):
    """What one work-group may use. `group` is a power of two."""

    group: int
    local_bytes: int

    def fit(self, wish: Sequence[int]) -> tuple[int, ...]:
        """`wish`, with its longest side halved until the group is small enough."""
        sides = list(wish)
        while prod(sides) > self.group:
            sides[sides.index(max(sides))] //= 2
        return tuple(sides)


class Plan(NamedTuple):
    """A launch. `items` is rounded up to whole groups, so the kernel checks its bounds."""

    kernel: Kernel
    items: Sequence[int]
    group: tuple[int, ...]
    args: Sequence[Any]
    #: The simple operations of one work-item. If given, long work is cut into several launches
    #: with global offsets, so the kernel must find its place by get_global_id, not get_group_id.
    work: float = 0


def launch(
    kernel: Kernel,
    items: Sequence[int],
    *args: Any,
    group: tuple[int, ...] | None = None,
    tiled: bool = False,
    work: float = 0,
) -> None:
    """Run `kernel` over at least `items` work-items, in groups of `group` or as near as the device allows.

    A `tiled` kernel is compiled with the group that it gets, as GROUP_X and GROUP_Y.
    """
    device = current_device()
    wish, most = group or device.tuning.usual_groups[len(items)], _largest_group(device)
    while most:
        variant, fitted = _fitted(kernel, wish, tiled, most)
        most = _attempt(device, variant, items, fitted, args, work)


def launch_planned(planner: Callable[[Budget], Plan]) -> Plan:
    """Run the plan that `planner` makes for the largest budget that works, and return that plan."""
    device = current_device()
    most = _largest_group(device)
    while True:
        plan = planner(_budget(most, device.local_bytes))
        assert prod(plan.group) <= most, f"{plan.kernel.name} was planned beyond its budget"
        if not (most := _attempt(device, *plan)):
            return plan


def _largest_group(device: Device) -> int:
    cap = thread.mode.group_cap
    return cap if cap and cap < device.max_group else device.max_group


@cache
def _budget(most: int, local_bytes: int) -> Budget:
    return Budget(power_within(most), local_bytes)


@lru_cache(maxsize=4096)
def _fitted(kernel: Kernel, wish: tuple[int, ...], tiled: bool, most: int) -> tuple[Kernel, tuple[int, ...]]:
    group = _budget(most, 0).fit(wish)
    return kernel.specialised(GROUP_X=group[0], GROUP_Y=(*group, 1)[1]) if tiled else kernel, group


def _attempt(
    device: Device, kernel: Kernel, items: Sequence[int], group: tuple[int, ...], args: Sequence[Any], work: float
) -> int:
    """Launch and give 0, or give a smaller size of work-group to try."""
    if 0 in items:
        return 0
    packer, wide = kernel.packer, False
    blocks, buffers, numbers = packer.spread(*args)
    for block in blocks:
        if block.device is not device and block is not NO_BLOCK:
            raise mixed_devices(device, block.device)
        if block.capacity > NARROW_LIMIT:
            wide = True
    compiled = _compiled_for(device, kernel, group, wide)
    if isinstance(compiled, int):
        return compiled
    values = packer.pack(numbers, wide)
    items = tuple(map(_whole_groups, items, group))
    is_long = prod(items) * work > device.work_per_launch
    has_started = False
    for piece, offset in _pieces(items, group, work, device) if is_long else ((items, None),):
        step = Step(compiled, values, piece, group, offset, work)
        try:
            (step.run if thread.profile is None else step.run_with_event)(buffers, values)
        except Refused as refusal:
            if has_started:  # starting over would repeat the pieces that ran
                raise
            _compiled_for.cache_clear()
            return _learned(device, kernel, prod(group) // 2, str(refusal))
        has_started = True
        if (recording := thread.recording) is not None:
            recording.launched(step, packer.arrays(args, wide))
    return 0


def _whole_groups(count: int, side: int) -> int:
    return count + -count % side


@lru_cache(maxsize=4096)
def _compiled_for(device: Device, kernel: Kernel, group: tuple[int, ...], wide: bool) -> Compiled | int:
    """The compiled kernel if it is believed to run in such groups, else a smaller size of group to try."""
    size, name = prod(group), kernel.name
    if (most := device.learned_groups.get((kernel.source, name), size)) < size:
        return most
    if any(side > most for side, most in zip(group, device.max_group_sides, strict=False)):
        return _learned(device, kernel, size // 2, f"a side of {name}'s work-group is too long")
    try:
        compiled = compile_kernel(device, kernel, wide)
    except BuildError as failure:
        if not _TOO_MUCH_LOCAL_MEMORY.search(failure.log):
            raise
        return _learned(device, kernel, size // 2, f"{name} does not build in the local memory there is")
    if size > (most := compiled.max_group):
        return _learned(device, kernel, most, f"the driver allows {name} work-groups of {most}")
    if compiled.local_bytes > device.local_bytes:
        return _learned(device, kernel, size // 2, f"{name} needs {compiled.local_bytes} bytes of local memory")
    return compiled


def _learned(device: Device, kernel: Kernel, most: int, reason: str) -> int:
    """Remember that no variant of the kernel should get groups of more than `most`."""
    if most < 1:
        raise Unsupported(f"{reason}, even in work-groups of one")
    device.learned_groups[kernel.source, kernel.name] = most
    if thread.profile is not None:
        thread.profile.replanned(f"{reason}; now at most {most}", device.name)
    return most


def _pieces(
    items: tuple[int, ...], group: tuple[int, ...], work: float, device: Device
) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """The sizes and offsets of launches that are each short enough for a display's watchdog."""
    groups = [count // side for count, side in zip(items, group, strict=True)]
    wanted = prod(items) * work / device.work_per_launch
    axis = max(reversed(range(len(groups))), key=lambda candidate: min(groups[candidate], wanted))
    # A piece with fewer groups than compute units would take as long, and leave units idle.
    fewest = ceil_div(device.compute_units * groups[axis], prod(groups))
    length = max(int(groups[axis] / wanted), fewest) * group[axis]
    before, after = items[:axis], items[axis + 1 :]
    return [
        ((*before, min(length, items[axis] - start), *after), (*[0] * len(before), start, *[0] * len(after)))
        for start in range(0, items[axis], length)
    ]
