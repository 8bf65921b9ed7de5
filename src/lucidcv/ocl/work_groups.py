"""The global size and the work-group of a user's launch."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import prod
from typing import Any, TypeAlias

import numpy as np

from ..dispatch.arguments import whole
from ..errors import BadArgument, Refused
from ..integers import power_within, rounded_up
from ..runtime import Budget, Device
from ..runtime.queries import accepted_group, device_info
from ..runtime.state import thread
from ..runtime.step import Compiled, Step

Sizes: TypeAlias = int | Sequence[int]

# Without a local size, OpenCV rounds the global size up to these, and kernels may count on it.
_USUAL_MULTIPLES = {1: (64,), 2: (256, 8), 3: (8, 4, 4)}
_MOST_ITEMS = 2**62


def launch_sizes(
    compiled: Compiled, required: tuple[int, ...], global_size: Sizes, local_size: Sizes | None
) -> tuple[tuple[int, ...], tuple[int, ...] | None]:
    """The global size rounded up, and the group if the user or the kernel's source chose one."""
    wanted = _read_sizes(global_size, "global_size")
    group = None if local_size is None else _read_sizes(local_size, "local_size")
    if group is not None and len(group) != len(wanted):
        raise BadArgument(f"local_size {group} must have as many dimensions as global_size {wanted}")
    if any(required):
        group = group or required[: len(wanted)]
        if (*group, 1, 1)[:3] != required:
            raise BadArgument(f"{compiled.name} requires work-groups of {required}, not {group}")
    if group is not None:
        _check_fits(compiled, group)
    multiples = zip(wanted, group or _usual_group(wanted), strict=True)
    items = tuple(rounded_up(count, side) for count, side in multiples)
    if prod(items) > _MOST_ITEMS:
        raise BadArgument(f"global_size {wanted} is more than any device can count; run it in pieces")
    return items, group


def largest_group(compiled: Compiled) -> int:
    """The driver's limit, lowered by `ocl.limits` and by what it has refused."""
    return min(_learned_limit(compiled), accepted_group(compiled.device))


def chosen_group(compiled: Compiled, items: tuple[int, ...]) -> tuple[int, ...] | None:
    """None leaves it to the driver, which is right unless there is a limit that it does not know."""
    limit = _learned_limit(compiled)
    if limit == compiled.max_group and not _is_capped(compiled.device):
        return None
    sides = zip(_usual_group(items), compiled.device.max_group_sides, strict=False)
    return Budget(limit, 0).fit([min(side, power_within(most)) for side, most in sides])


def learn_from(compiled: Compiled, refusal: Refused, step: Step, *, retry: bool) -> None:
    """Lower `workGroupSize`. Then return, if a smaller group of our choice is worth a try."""
    size = prod(step.group) if step.group else _learned_limit(compiled)
    if size == 1:
        raise refusal
    limit = min(power_within(size - 1), largest_group(compiled))
    compiled.device.learned_groups[compiled] = limit
    if not retry:
        raise Refused(
            f"{refusal}; its limit is now taken to be {limit}, so choose local_size by workGroupSize()"
        ) from refusal
    if (recorder := thread.profile) is not None:
        recorder.replanned(f"{refusal}; now at most {limit}", compiled.device.name)


def _group_limit(compiled: Compiled) -> int:
    return min(compiled.max_group, thread.mode.group_cap or compiled.max_group)


def _learned_limit(compiled: Compiled) -> int:
    return min(_group_limit(compiled), compiled.device.learned_groups.get(compiled, compiled.max_group))


def _check_fits(compiled: Compiled, group: tuple[int, ...]) -> None:
    name, device, limit = compiled.name, compiled.device, _group_limit(compiled)
    if prod(group) > limit:
        origin = "set by ocl.limits" if limit == thread.mode.group_cap else f"on {device}"
        raise BadArgument(
            f"a work-group of {group} has {prod(group)} items, but the limit for {name} {origin} is {limit}; "
            "choose local_size by workGroupSize()"
        )
    if any(side > most for side, most in zip(group, device.max_group_sides, strict=False)):
        raise BadArgument(f"a work-group of {group} exceeds the longest sides of {device}, {device.max_group_sides}")


@cache
def _is_capped(device: Device) -> bool:
    """Whether OPENCV_OPENCL_DEVICE_MAX_WORK_GROUP_SIZE lowers the device's limit."""
    return bool(device.max_group < device_info(device, "MAX_WORK_GROUP_SIZE"))


def _read_sizes(sizes: Any, name: str) -> tuple[int, ...]:
    sides = sizes if isinstance(sizes, tuple | list) or np.ndim(sizes) else (sizes,)
    if not 1 <= len(sides) <= 3:
        raise BadArgument(f"{name} must have one to three dimensions, not {len(sides)}")
    return tuple(whole(side, name, 1, _MOST_ITEMS) for side in sides)


def _usual_group(sizes: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(1 if size == 1 else side for size, side in zip(sizes, _USUAL_MULTIPLES[len(sizes)], strict=True))
