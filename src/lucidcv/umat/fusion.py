"""Inside `fuse`, element-wise results are pending until something needs them, and are then computed by one kernel."""

from __future__ import annotations

import operator
import threading
import weakref
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from ..expression.formulas import Origin, joined
from ..runtime import Block, Device
from ..runtime.memory import NO_RELEASE, Sharing
from ..runtime.state import thread
from .base import AnyUMat, BaseUMat, empty_with, wrap
from .generated import FEW_CHANNELS, USUAL_AXES, Elementwise, protected
from .layout import Layout
from .replay import Opaque, replaying
from .writes import before_writing, readers

# The most that one of a kernel's parameters takes. An array has four of them, and a step for each axis of its pixels.
_PARAMETER_BYTES, _PARAMETERS_OF_ARRAY = 8, 4
_MOST_RESULTS = 8
# Counting this much for each call also bounds the length of a kernel, and with it the time to build it.
_CALL_BYTES = 32
# For `Fusion.gain`, in launches: the Python of a joined kernel, and the elements whose pass over memory is worth one.
_KERNEL_COST, _ELEMENTS_PER_LAUNCH = 2, 2**15

_computing = threading.RLock()


class Work:
    """An element-wise call, apart from its arrays."""

    __slots__ = ("array_bytes", "device", "inputs", "kernel", "numbered_layouts", "numbers", "room", "size")

    def __init__(
        self, device: Device, kernel: Elementwise, inputs: int, tables: int, numbers: list[bytes], layouts: list[Layout]
    ) -> None:
        self.device, self.kernel, self.inputs, self.numbers = device, kernel, inputs, numbers
        self.numbered_layouts = [*enumerate(layouts)]
        #: The bytes of a kernel's parameters that it takes besides arrays, and how many may be taken before it.
        self.size = _CALL_BYTES + _PARAMETER_BYTES * len(numbers)
        self.array_bytes = _PARAMETER_BYTES * (_PARAMETERS_OF_ARRAY + max(len(layouts[0].pixels), USUAL_AXES))
        self.room = device.max_parameter_bytes - self.size - self.array_bytes * (inputs + tables + _MOST_RESULTS + 1)


#: A `Work`, and then the `Origin` of each of its inputs and tables.
Call: TypeAlias = tuple[Any, ...]


class _PendingBlock(Block):
    """A block that is computed, and turns into a plain one, when its buffer is first asked for.

    Its `pending` holds its `Fusion`, its `Origin` in that, and its layout.
    """

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name not in ("buffer", "capacity"):
            raise AttributeError(name)
        _compute(self)
        return getattr(self, name)


class Fusion:
    """The element-wise calls that one run of a fused function has put off."""

    __slots__ = ("_arguments", "_arrays", "_blocks", "_bytes", "_calls", "_counted", "_places", "gain")

    def __init__(self, arguments: Sequence[Any]) -> None:
        self._arguments = arguments
        #: About how many launches' worth of time it saved, or with a minus lost.
        self.gain = 0
        self._start_afresh()
        readers.add(self)

    def add(self, work: Work, arrays: Sequence[BaseUMat], targets: Sequence[BaseUMat | None]) -> list[AnyUMat]:
        """The results of `work` on its inputs and tables. They go into any `targets` that are not None."""
        if self._bytes + len(self._arrays) * work.array_bytes > work.room:
            self.compute_all()
        can_wait = self._prepare(targets) if targets else True
        call: tuple[Any, ...] = (work,)
        earlier_arrays = len(self._arrays)
        for array in arrays:
            block = array._block
            if (pending := block.pending) is not None:
                if pending[2] is not array._layout or pending[0] is not self or len(call) > work.inputs:
                    _compute(block)  # only whole results join, and not as tables
                    return self.add(work, arrays, targets)
                call += (pending[1],)
                continue
            if (place := self._places.get(id(array))) is None:
                place = self._places[id(array)] = len(self._arrays)
                self._arrays.append(array)
            call += (place,)
            if block.sharing is not None:
                can_wait &= block.sharing is Sharing.BORROWED and any(array is given for given in self._arguments)
        number = len(self._calls)
        self._calls.append(call)
        self._bytes += work.size
        if not can_wait:
            return self._run_at_once(targets, earlier_arrays)
        results = []
        for index, layout in work.numbered_layouts:
            if targets and (result := targets[index]) is not None:
                result._block.pending = self, (number, index), result._layout
            else:
                block = object.__new__(_PendingBlock)
                block.device, block.pending = work.device, (self, (number, index), layout)
                block.pool = block.host = block.sharing = None
                block.release = NO_RELEASE
                self._blocks.append(weakref.ref(block))
                result = wrap(block, layout)
            results.append(result)
        return results

    def compute(self, blocks: list[Block]) -> None:
        """Give pending blocks of one device and size their memory and contents, with one kernel."""
        results = self._run(tuple([block.pending[1] for block in blocks]), ())
        for block in reversed(blocks):
            block.take_over(results.pop()._block)
            block.__class__ = Block

    def compute_all(self) -> None:
        """Compute the results that anything still refers to."""
        with _computing:
            blocks = self._waiting()
            while blocks:
                alike = blocks if len(blocks) == 1 else _alike(blocks)
                self.compute(alike)
                blocks = [] if alike is blocks else self._waiting()
            if thread.fusion is self:
                self._start_afresh()

    def compute_one(self, block: Block) -> None:
        self.compute([block])
        if thread.fusion is self and not self._waiting():
            self._start_afresh()

    def finish_reading(self, block: Block) -> None:
        for array in self._arrays:
            if array._block is block:
                return self.compute_all()
        return None

    def close(self) -> None:
        if self._blocks:
            self.compute_all()
        readers.remove(self)

    def _start_afresh(self) -> None:
        """Only the function's own thread does this, as it may be in the midst of adding a call."""
        self._calls: list[Call] = []
        #: The arrays that the calls read, and the place among them of each one's `id`.
        self._arrays: list[BaseUMat] = []
        self._places: dict[int, int] = {}
        self._blocks: list[weakref.ref[Block]] = []
        self._bytes = self._counted = 0

    def _waiting(self) -> list[Block]:
        return [block for block in map(operator.call, self._blocks) if block is not None and block.pending]

    def _prepare(self, targets: Sequence[BaseUMat | None]) -> bool:
        """Whether writing the targets can be put off, as each is the whole of one of these pending results."""
        given = [target for target in targets if target is not None]
        for target in given:
            before_writing(target)
        return all((own := t._block.pending) is not None and own[0] is self and own[2] is t._layout for t in given)

    def _run_at_once(self, targets: Sequence[BaseUMat | None], earlier_arrays: int) -> list[AnyUMat]:
        """Run the last call, and let go of it: a borrowed array is its owner's again once nothing holds it."""
        number, work = len(self._calls) - 1, self._calls[-1][0]
        results = self._run(tuple((number, index) for index, _ in work.numbered_layouts), targets)
        self._calls.pop()
        self._counted = number
        while len(self._arrays) > earlier_arrays:
            del self._places[id(self._arrays.pop())]
        return results

    def _run(self, wanted: tuple[Origin, ...], targets: Sequence[BaseUMat | None]) -> list[AnyUMat]:
        """Launch apart from the call that happens to need the results, which may be being recorded."""
        calls, recording = self._calls, thread.recording
        thread.recording = None
        try:
            results: list[AnyUMat] = _launch(Opaque((wanted, *calls)), *self._arrays, *targets, len(targets))
        finally:
            thread.recording = recording
        saved, self._counted = len(calls) - self._counted - 1, len(calls)
        self.gain += (saved > 0 and saved * (1 + results[0]._layout.size // _ELEMENTS_PER_LAUNCH)) - _KERNEL_COST
        return results


def _alike(blocks: list[Block]) -> list[Block]:
    """The first pending blocks that can share a kernel."""

    def kind(block: Block) -> tuple[Any, ...]:
        layout = block.pending[2]
        # Arrays with many channels share a kernel only with their like, which spares unrolling them.
        return block.device, layout.pixels, max(layout.channels, FEW_CHANNELS)

    return [block for block in blocks if kind(block) == kind(blocks[0])][:_MOST_RESULTS]


def _compute(block: Block) -> None:
    with _computing:
        if (pending := block.pending) is not None:  # another thread may just have done it
            pending[0].compute_one(block)


def _launch_joined(args: tuple[Any, ...], _kwargs: Any) -> list[AnyUMat]:
    """`args` holds the wanted origins with all calls, the arrays that those read, and any targets with their count."""
    (wanted, *calls), *given, count = args
    device = calls[wanted[0][0]][0].device
    results = [
        empty_with(calls[number][0].numbered_layouts[index][1], device) if target is None else target
        for (number, index), target in zip(wanted, given[-count:] if count else [None] * len(wanted), strict=True)
    ]
    kernel, needed, *places = _joined(wanted, *[(call[0].kernel, call[0].inputs, *call[1:]) for call in calls])
    inputs, tables = ([given[place] for place in part] for part in places)
    before, thread.device = thread.device, device
    try:
        protected(inputs, tables, results)
        for number in needed:
            tables += calls[number][0].numbers
        kernel.run(inputs + results, tables, results[0]._layout.pixels)
    finally:
        thread.device = before
    return results


_launch = replaying(_launch_joined, "fuse")


@lru_cache(maxsize=1024)
def _joined(wanted: tuple[Any, ...], *calls: Call) -> tuple[Elementwise, list[int], list[int], list[int]]:
    """The kernel for the `wanted` results, the calls that it takes, and the places of its inputs and of its tables."""
    needed = {number for number, _ in wanted}
    for number in reversed(range(len(calls))):
        if number in needed:
            needed.update(origin[0] for origin in calls[number][2:] if isinstance(origin, tuple))
    order, inputs, tables, parts = sorted(needed), {}, [], []  # type: ignore[var-annotated]

    def renumbered(origin: Origin) -> Any:
        return (
            inputs.setdefault(origin, len(inputs)) if isinstance(origin, int) else (order.index(origin[0]), origin[1])
        )

    for number in order:
        kernel, count, *origins = calls[number]
        parts.append((kernel.program, [renumbered(origin) for origin in origins[:count]]))
        tables += origins[count:]
    return Elementwise(joined(parts, [renumbered(origin) for origin in wanted])), order, list(inputs), tables
