"""The one launcher: fits a kernel to the device, and plans again smaller when the driver refuses."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import prod
from typing import Any, NamedTuple

from ..errors import BuildError, Refused, Unsupported
from ..integers import ceil_div, power_within, rounded_up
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
    items: tuple[int, ...]
    group: tuple[int, ...]
    args: Sequence[Any]
    #: The simple operations of one work-item. If given, long work is cut into several launches
    #: with global offsets, so the kernel must find its place by get_global_id, not get_group_id.
    work: float = 0


def launch(
    kernel: Kernel,
    items: tuple[int, ...],
    *args: Any,
    group: tuple[int, ...] | None = None,
    tiled: bool = False,
    work: float = 0,
) -> None:
    """Run `kernel` over at least `items` work-items, in groups of `group` or as near as the device allows.

    A `tiled` kernel is compiled with the group that it gets, as GROUP_X and GROUP_Y.
    """
    launch_with(kernel, items, args, group, tiled, work)


def launch_with(
    kernel: Kernel, items: tuple[int, ...], args: Sequence[Any], group: tuple[int, ...] | None, tiled: bool, work: float
) -> None:
    """`launch`, for a caller that has the kernel's arguments in a list."""
    device = thread.device or current_device()
    most = thread.mode.group_cap or device.max_group
    while most:
        most = _attempt(device, most, kernel, items, group, args, work, tiled)


def launch_planned(planner: Callable[[Budget], Plan]) -> Plan:
    """Run the plan that `planner` makes for the largest budget that works, and return that plan."""
    device = current_device()
    most = thread.mode.group_cap or device.max_group
    while True:
        plan = planner(_budget(device, most))
        assert prod(plan.group) <= most, f"{plan.kernel.name} was planned beyond its budget"
        if not (most := _attempt(device, most, *plan, False)):
            return plan


@cache
def _budget(device: Device, most: int) -> Budget:
    return Budget(power_within(min(most, device.max_group)), device.local_bytes)


def _attempt(
    device: Device,
    most: int,
    kernel: Kernel,
    items: tuple[int, ...],
    wish: tuple[int, ...] | None,
    args: Sequence[Any],
    work: float,
    tiled: bool,
) -> int:
    """Launch in groups of at most `most` and give 0, or give a smaller size to try."""
    packer, wide = kernel.packer, False
    blocks, buffers, numbers = packer.spread(*args)
    for block in blocks:
        if block.device is not device and block is not NO_BLOCK:
            raise mixed_devices(device, block.device)
        if block.capacity > NARROW_LIMIT:
            wide = True
    steps = _steps(device, most, kernel, items, wish, work, tiled, wide)
    if type(steps) is int:
        return steps
    values = packer.pack(numbers, wide)
    for step in steps:
        try:
            if thread.profile is None:
                step.run(buffers, values)
            else:
                step.run_with_event(buffers, values)
        except Refused as refusal:
            if step is not steps[0]:  # starting over would repeat the pieces that ran
                raise
            _steps.cache_clear()
            _fitted.cache_clear()
            return _learned(device, kernel, prod(step.group) // 2, str(refusal))
        if (recording := thread.recording) is not None:
            recording.launched(step, values, packer.arrays(args, wide))
    return 0


@lru_cache(maxsize=1024)
def _steps(
    device: Device,
    most: int,
    kernel: Kernel,
    items: tuple[int, ...],
    wish: tuple[int, ...] | None,
    work: float,
    tiled: bool,
    wide: bool,
) -> Any:
    """The launches that cover `items`, or a smaller size of group to try."""
    if 0 in items:
        return ()
    compiled, group = _fitted(device, most, kernel, wish or device.tuning.usual_groups[len(items)], tiled, wide)
    if isinstance(compiled, int):
        return compiled
    step = Step(compiled, tuple(map(rounded_up, items, group)), group, None, work)
    return _pieces(step, work) if work and step.load > 1 else (step,)


@lru_cache(maxsize=4096)
def _fitted(
    device: Device, most: int, kernel: Kernel, wish: tuple[int, ...], tiled: bool, wide: bool
) -> tuple[Compiled | int, tuple[int, ...]]:
    group = Budget(min(most, device.max_group), 0).fit(wish)
    variant = kernel.specialised(GROUP_X=group[0], GROUP_Y=(*group, 1)[1]) if tiled else kernel
    return _compiled_for(device, variant, group, wide), group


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
    if (recorder := thread.profile) is not None:
        recorder.replanned(f"{reason}; now at most {most}", device.name)
    return most


def _pieces(step: Step, work: float) -> list[Step]:
    """The step as launches that are each short enough for a display's watchdog."""
    items, group, wanted, device = step.items, step.group or (), step.load, step.compiled.device
    groups = [count // side for count, side in zip(items, group, strict=True)]
    axis = max(reversed(range(len(groups))), key=lambda candidate: min(groups[candidate], wanted))
    # A piece with fewer groups than compute units would take as long, and leave units idle.
    fewest = ceil_div(device.compute_units * groups[axis], prod(groups))
    length = max(int(groups[axis] / wanted), fewest) * group[axis]
    before, after = items[:axis], items[axis + 1 :]
    pieces = []
    for start in range(0, items[axis], length):
        size, offset = (
            (*before, min(length, items[axis] - start), *after),
            (*[0] * len(before), start, *[0] * len(after)),
        )
        pieces.append(Step(step.compiled, size, group, offset, work))
    return pieces
