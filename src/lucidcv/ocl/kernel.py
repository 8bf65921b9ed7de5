"""Users' kernels."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Self

from ..dispatch.arguments import whole
from ..dispatch.naming import named
from ..errors import BadArgument, BadIndex, BadType, DriverError, Refused, error
from ..runtime import Block, programs
from ..runtime.driver import status_of
from ..runtime.host_copy import writes_queued
from ..runtime.queries import kernel_info
from ..runtime.step import Compiled, Step
from ..umat.writes import before_writing
from .program import Program, ProgramSource, built
from .signature import Bound, Parameter, Part, bound, declared, expanded, side_by_side
from .work_groups import Sizes, chosen_group, largest_group, launch_sizes, learn_from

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
        return largest_group(self._compiled)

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
        items, group = launch_sizes(compiled, self._required_group, global_size, local_size)
        is_ours_to_choose = group is None
        while True:
            step = Step(compiled, items, chosen_group(compiled, items) if is_ours_to_choose else group)
            try:
                event = step.run_with_event(buffers, values, timed)
                break
            except Refused as refusal:
                learn_from(compiled, refusal, step, retry=is_ours_to_choose)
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


@lru_cache(maxsize=1024)
def _described(program: programs.Program, name: str) -> tuple[Compiled, list[Parameter], tuple[int, ...]]:
    """A kernel, its parameters and its required group. Every launch sets all arguments, so Kernels share it."""
    if program.signatures and name not in program.signatures:
        raise BadArgument(f"the program has no kernel {name}; it has {', '.join(program.signatures)}")
    compiled = Compiled(program, name)
    parameters = [declared(*entry) for entry in program.signatures.get(name, [])]
    required = tuple(kernel_info(compiled, "COMPILE_WORK_GROUP_SIZE"))
    return compiled, parameters or [Parameter()] * compiled.handle.num_args, required
