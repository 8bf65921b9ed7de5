"""The one launcher: fits a kernel to the device, and plans again smaller when the driver refuses."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from math import prod
from typing import Any, NamedTuple

from ..errors import BuildError, Refused, Unsupported
from ..integers import ceil_div, power_within
from .compiler import prepare
from .device import Device
from .selection import current_device
from .settings import thread
from .source import Kernel
from .step import Step

_GPU_GROUPS = {1: (256,), 2: (32, 8), 3: (32, 8, 1)}
_CPU_GROUPS = {1: (256,), 2: (128, 2), 3: (128, 2, 1)}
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
    group: Sequence[int]
    args: Sequence[Any]
    #: The simple operations of one work-item. If given, long work is cut into several launches
    #: with global offsets, so the kernel must find its place by get_global_id, not get_group_id.
    work: float = 0


def launch(
    kernel: Kernel,
    items: Sequence[int],
    *args: Any,
    group: Sequence[int] | None = None,
    tiled: bool = False,
    work: float = 0,
) -> None:
    """Run `kernel` over at least `items` work-items, in groups of `group` or as near as the device allows.

    A `tiled` kernel is compiled with the group that it gets, as GROUP_X and GROUP_Y.
    """
    wish = group or (_CPU_GROUPS if current_device().cpu_shaped else _GPU_GROUPS)[len(items)]

    def planner(budget: Budget) -> Plan:
        fitted = budget.fit(wish)
        variant = kernel.specialised(GROUP_X=fitted[0], GROUP_Y=(*fitted, 1)[1]) if tiled else kernel
        return Plan(variant, items, fitted, args, work)

    launch_planned(planner)


def launch_planned(planner: Callable[[Budget], Plan]) -> Plan:
    """Run the plan that `planner` makes for the largest budget that works, and return that plan."""
    device = current_device()
    most = min(device.max_group, thread.mode.group_cap or device.max_group)
    while True:
        plan = planner(Budget(power_within(most), device.local_bytes))
        size, family = prod(plan.group), (plan.kernel.source, plan.kernel.name)
        assert size <= most, f"{plan.kernel.name} was planned beyond its budget"
        if not prod(plan.items):
            return plan
        most = device.learned_groups.get(family, size)
        if most >= size:
            most, reason = _attempt(device, plan)
            if most >= size:
                return plan
            if most < 1:
                raise Unsupported(f"{reason}, even in work-groups of one")
            device.learned_groups[family] = most
            if thread.profile is not None:
                thread.profile.replanned(f"{reason}; now at most {most}", device.name)


def _attempt(device: Device, plan: Plan) -> tuple[int, str]:
    """Run the plan and give its group's size, or give a smaller size to try and the reason."""
    size, name = prod(plan.group), plan.kernel.name
    if any(side > most for side, most in zip(plan.group, device.max_group_sides, strict=False)):
        return size // 2, f"a side of {name}'s work-group is too long"
    try:
        compiled, values, blocks = prepare(device, plan.kernel, plan.args)
    except BuildError as failure:
        if not _TOO_MUCH_LOCAL_MEMORY.search(failure.log):
            raise
        return size // 2, f"{name} does not build in the local memory there is"
    if size > compiled.max_group:
        return compiled.max_group, f"the driver allows {name} work-groups of {compiled.max_group}"
    if compiled.local_bytes > device.local_bytes:
        return size // 2, f"{name} needs {compiled.local_bytes} bytes of local memory"
    buffers = tuple(part for index, block in blocks for part in (index, block.buffer))
    for number, (items, offset) in enumerate(_pieces(plan, device)):
        step = Step(compiled, values, items, tuple(plan.group), offset, plan.work)
        try:
            step.run(buffers)
        except Refused as refusal:
            if number:  # starting over would repeat the pieces that ran
                raise
            return size // 2, str(refusal)
        if thread.recording is not None:
            thread.recording.launched(step, blocks)
    return size, ""


def _pieces(plan: Plan, device: Device) -> list[tuple[tuple[int, ...], tuple[int, ...] | None]]:
    """The sizes and offsets of launches that are each short enough for a display's watchdog."""
    groups = [ceil_div(int(count), side) for count, side in zip(plan.items, plan.group, strict=True)]
    items = tuple(count * side for count, side in zip(groups, plan.group, strict=True))
    wanted = prod(items) * plan.work / device.work_per_launch
    if wanted <= 1:
        return [(items, None)]
    axis = max(reversed(range(len(groups))), key=lambda candidate: min(groups[candidate], wanted))
    # A piece with fewer groups than compute units would take as long, and leave units idle.
    fewest = ceil_div(device.compute_units * groups[axis], prod(groups))
    length = max(int(groups[axis] / wanted), fewest) * plan.group[axis]
    before, after = items[:axis], items[axis + 1 :]
    return [
        ((*before, min(length, items[axis] - start), *after), (*[0] * len(before), start, *[0] * len(after)))
        for start in range(0, items[axis], length)
    ]
