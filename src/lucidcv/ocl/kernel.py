"""Users' kernels."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from math import prod
from typing import Any, Self, TypeAlias

import numpy as np

from ..dispatch.arguments import whole
from ..dispatch.naming import named
from ..errors import BadArgument, BadIndex, BadType, DriverError, Refused, error
from ..integers import power_within
from ..runtime import Block, Budget, Device, programs
from ..runtime.driver import status_of
from ..runtime.host_copy import writes_queued
from ..runtime.queries import accepted_group, device_info, kernel_info
from ..runtime.state import thread
from ..runtime.step import Compiled, Step
from ..umat.writes import before_writing
from .program import Program, ProgramSource, built
from .signature import Bound, Parameter, Part, bound, declared, expanded, side_by_side

Sizes: TypeAlias = int | Sequence[int]

# Without a local size, OpenCV rounds the global size up to these, and kernels may count on it.
_USUAL_MULTIPLES = {1: (64,), 2: (256, 8), 3: (8, 4, 4)}
_MOST_ITEMS = 2**62
_BAD_ARGUMENT_STATUSES = ("INVALID_ARG_SIZE", "INVALID_ARG_VALUE", "INVALID_MEM_OBJECT", "INVALID_SAMPLER")


class Kernel:
    """The kernel `name` of OpenCL C source, a ProgramSource or a Program, on the current device.

    Making one again costs no build. It holds its arguments, so give each thread its own.
    """

    __slots__ = ("_bound", "_compiled", "_parameters", "_required_group")

    @named
    def __init__(self, name: str, source: str | ProgramSource | Program, options: str = "") -> None:
        if not isinstance(name, str) or not name.isidentifier():
            raise BadArgument(f"name must be the kernel's name, not {name!r:.60}; the source comes second")
        self._compiled, self._parameters, self._required_group = _described(built(source, options), name)
        self._bound: list[Bound | None] = [None] * len(self._parameters)

    def __repr__(self) -> str:
        return f"<ocl.Kernel {self._compiled.name}({', '.join(map(str, self._parameters))})>"

    def empty(self) -> bool:
        """False: where OpenCV leaves a kernel empty, this class raises."""
        return False

    @named
    def set(self, i: int, arg: Any) -> int:
        """Set the parameters from index `i` on that `arg` stands for, and return the next index."""
        parts = expanded(arg)
        end, count = whole(i, "i", 0) + len(parts), len(self._parameters)
        passed = [*self._passed(), *[None] * (min(i, count + 1) - count)]
        passed[i:end] = parts
        if end > count:
            raise self._shown(BadIndex(f"takes {count} arguments, so there is none at index {end - 1}"), passed)
        self._bind(i, end, passed)
        return end

    @named
    def args(self, *values: Any) -> Self:
        """Set all parameters, and return the kernel."""
        parts = [part for value in values for part in expanded(value)]
        if len(parts) != len(self._parameters):
            raise self._shown(BadType(f"takes {len(self._parameters)} arguments, not {len(parts)}"), parts)
        self._bind(0, len(parts), parts)
        return self

    @named
    def run(self, global_size: Sizes, local_size: Sizes | None = None, sync: bool = False) -> bool:
        """Queue the kernel over `global_size`, rounded up to whole work-groups. Gives True, or raises."""
        self._launch(global_size, local_size, sync=bool(sync))
        return True

    @named
    def runTask(self, sync: bool = False) -> bool:
        """Queue a single work-item."""
        self._launch(1, 1, sync=bool(sync))
        return True

    @named
    def runProfiling(self, global_size: Sizes, local_size: Sizes | None = None) -> int:
        """Run, wait, and give the kernel's time in nanoseconds by the device's clock."""
        event = self._launch(global_size, local_size, sync=True, timed=True)
        return int(event.profile.end - event.profile.start)

    @named
    def workGroupSize(self) -> int:
        """The most work-items in a group: the driver's limit, lowered by `ocl.limits` and by what it has refused."""
        return min(self._learned_limit(), accepted_group(self._compiled.device))

    @named
    def preferedWorkGroupSizeMultiple(self) -> int:
        return int(kernel_info(self._compiled, "PREFERRED_WORK_GROUP_SIZE_MULTIPLE"))

    def compileWorkGroupSize(self) -> tuple[int, ...]:
        """The three sides of the kernel's `reqd_work_group_size`, or zeros."""
        return self._required_group

    def localMemSize(self) -> int:
        """The bytes of local memory that a group uses, with the `KernelArg.Local` arguments set so far."""
        return self._compiled.local_bytes + sum(entry.local_bytes for entry in self._bound if entry)

    def _passed(self) -> list[Part | None]:
        return [entry.part if entry else None for entry in self._bound]

    def _shown(self, failure: error, passed: Sequence[Part | None]) -> error:
        failure.args = (f"{self._compiled.name} {failure.args[0]}\n{side_by_side(self._parameters, passed)}",)
        return failure

    def _bind(self, start: int, end: int, passed: Sequence[Any]) -> None:
        """Set all of these parameters, or none."""
        fresh = []
        for index in range(start, end):
            try:
                fresh.append(bound(self._parameters[index], passed[index], self._compiled.device))
            except (BadArgument, BadType) as failure:
                failure.args = (f"cannot take argument {index}: {failure.args[0]}",)
                raise self._shown(failure, passed) from None
        self._bound[start:end] = fresh

    def _launch(self, global_size: Sizes, local_size: Sizes | None, *, sync: bool, timed: bool = False) -> Any:
        compiled = self._compiled
        values, blocks = self._arguments()
        buffers = tuple(part for index, block in blocks for part in (index, block.buffer))
        items, group = self._sizes(global_size, local_size)
        is_ours_to_choose = group is None
        while True:
            step = Step(compiled, items, self._chosen_group(items) if is_ours_to_choose else group)
            try:
                event = step.run_with_event(buffers, values, timed)
                break
            except Refused as refusal:
                self._learn_from(refusal, step, retry=is_ours_to_choose)
            except DriverError as failure:
                if status_of(failure.__cause__) not in _BAD_ARGUMENT_STATUSES:
                    raise
                rejection = BadType(f"was given an argument of the wrong type (CL_{status_of(failure.__cause__)})")
                raise self._shown(rejection, self._passed()) from failure
        writes_queued()
        if sync:
            compiled.device.queue.finish()
        return event

    def _arguments(self) -> tuple[tuple[Any, ...], list[tuple[int, Block]]]:
        values: list[Any] = []
        blocks = []
        for index, entry in enumerate(self._bound):
            if entry is None:
                raise self._shown(BadType(f"has not been given argument {index}"), self._passed())
            if isinstance(entry.value, bytes):
                values += index, entry.value
            else:
                blocks.append((index, entry.value))
                if entry.written is not None:
                    before_writing(entry.written)
        needed, device = self.localMemSize(), self._compiled.device
        if needed > device.local_bytes:
            raise BadArgument(
                f"{self._compiled.name} needs {needed} bytes of local memory, but the limit of {device} is "
                f"{device.local_bytes}; use smaller tiles"
            )
        return tuple(values), blocks

    def _sizes(self, global_size: Sizes, local_size: Sizes | None) -> tuple[tuple[int, ...], tuple[int, ...] | None]:
        """The global size rounded up, and the group if the user or the kernel's source chose one."""
        wanted = _read_sizes(global_size, "global_size")
        group = None if local_size is None else _read_sizes(local_size, "local_size")
        if group is not None and len(group) != len(wanted):
            raise BadArgument(f"local_size {group} must have as many dimensions as global_size {wanted}")
        if any(self._required_group):
            group = group or self._required_group[: len(wanted)]
            if (*group, 1, 1)[:3] != self._required_group:
                raise BadArgument(f"{self._compiled.name} requires work-groups of {self._required_group}, not {group}")
        if group is not None:
            self._check_fits(group)
        multiples = zip(wanted, group or _usual_group(wanted), strict=True)
        items = tuple(-(-count // side) * side for count, side in multiples)
        if prod(items) > _MOST_ITEMS:
            raise BadArgument(f"global_size {wanted} is more than any device can count; run it in pieces")
        return items, group

    def _group_limit(self) -> int:
        return min(self._compiled.max_group, thread.mode.group_cap or self._compiled.max_group)

    def _learned_limit(self) -> int:
        compiled = self._compiled
        return min(self._group_limit(), compiled.device.learned_groups.get(compiled, compiled.max_group))

    def _check_fits(self, group: tuple[int, ...]) -> None:
        name, device, limit = self._compiled.name, self._compiled.device, self._group_limit()
        if prod(group) > limit:
            origin = "set by ocl.limits" if limit == thread.mode.group_cap else f"on {device}"
            raise BadArgument(
                f"a work-group of {group} has {prod(group)} items, but the limit for {name} {origin} is {limit}; "
                "choose local_size by workGroupSize()"
            )
        if any(side > most for side, most in zip(group, device.max_group_sides, strict=False)):
            raise BadArgument(
                f"a work-group of {group} exceeds the longest sides of {device}, {device.max_group_sides}"
            )

    def _chosen_group(self, items: tuple[int, ...]) -> tuple[int, ...] | None:
        """None leaves it to the driver, which is right unless there is a limit that it does not know."""
        compiled, limit = self._compiled, self._learned_limit()
        if limit == compiled.max_group and not _is_capped(compiled.device):
            return None
        sides = zip(_usual_group(items), compiled.device.max_group_sides, strict=False)
        return Budget(limit, 0).fit([min(side, power_within(most)) for side, most in sides])

    def _learn_from(self, refusal: Refused, step: Step, *, retry: bool) -> None:
        """Lower `workGroupSize`. Then return, if a smaller group of our choice is worth a try."""
        compiled = self._compiled
        size = prod(step.group) if step.group else self._learned_limit()
        if size == 1:
            raise refusal
        limit = min(power_within(size - 1), self.workGroupSize())
        compiled.device.learned_groups[compiled] = limit
        if not retry:
            raise Refused(
                f"{refusal}; its limit is now taken to be {limit}, so choose local_size by workGroupSize()"
            ) from refusal
        if (recorder := thread.profile) is not None:
            recorder.replanned(f"{refusal}; now at most {limit}", compiled.device.name)


@lru_cache(maxsize=1024)
def _described(program: programs.Program, name: str) -> tuple[Compiled, list[Parameter], tuple[int, ...]]:
    """A kernel, its parameters and its required group. Every launch sets all arguments, so Kernels share it."""
    if program.signatures and name not in program.signatures:
        raise BadArgument(f"the program has no kernel {name}; it has {', '.join(program.signatures)}")
    compiled = Compiled(program, name)
    parameters = [declared(*entry) for entry in program.signatures.get(name, [])]
    required = tuple(kernel_info(compiled, "COMPILE_WORK_GROUP_SIZE"))
    return compiled, parameters or [Parameter()] * compiled.handle.num_args, required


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
