"""Inside `fuse`, element-wise results wait until something needs them. All that they rest on is then one kernel."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from ..expression.formulas import joined
from ..runtime import Block, Device
from ..runtime.memory import Sharing, allocate
from ..runtime.state import thread
from .base import AnyUMat, BaseUMat, wrap
from .generated import FEW_CHANNELS, Elementwise, protected
from .layout import Layout

#: An element-wise call with its inputs (arrays, or a `Value` for a pending one), its tables and its packed numbers.
Call: TypeAlias = tuple[Elementwise, list[Any], list[BaseUMat], list[bytes]]
#: A call, which of its results, and that result's layout.
Value: TypeAlias = tuple[Call, int, Layout]

# What an array and a number take of a kernel's parameters, at the most.
_ARRAY_BYTES, _NUMBER_BYTES = 48, 8
_MOST_RESULTS = 8
# Counting this much for each call also bounds the length of a kernel, and with it the time to build it.
_CALL_BYTES = 32

#: Those of all threads, as any thread may write what another's pending results have yet to read.
_fusions: set[Fusion] = set()
_computing = threading.RLock()


class _PendingBlock(Block):
    """A block that is computed, and turns into a plain one, when its buffer is first asked for."""

    __slots__ = ()

    def __init__(self, device: Device, value: Value) -> None:
        self.device, self.pending = device, value
        self.pool = self.host = self.sharing = None

    def __getattr__(self, name: str) -> Any:
        if name not in ("buffer", "capacity"):
            raise AttributeError(name)
        _compute([self])
        return getattr(self, name)


class Fusion:
    """The pending results of one run of a fused function."""

    __slots__ = ("_arguments", "_blocks", "_bytes", "_read", "has_joined")

    def __init__(self, arguments: Sequence[Any]) -> None:
        self._arguments = arguments
        self._blocks: dict[int, weakref.ref[Block]] = {}
        #: The `id` of each block that a pending result may read.
        self._read: set[int] = set()
        self._bytes = 0
        #: Whether any kernel did the work of several calls.
        self.has_joined = False
        _fusions.add(self)

    def add(
        self,
        kernel: Elementwise,
        arrays: list[BaseUMat],
        tables: list[BaseUMat],
        numbers: list[bytes],
        layouts: Sequence[Layout],
        targets: Sequence[BaseUMat | None],
        device: Device,
    ) -> list[AnyUMat]:
        """A call's results, which have these layouts. They go into `targets`, or where those are None into new arrays."""
        size = _CALL_BYTES + _NUMBER_BYTES * len(numbers) + _ARRAY_BYTES * len(tables)
        if self._bytes + size + _ARRAY_BYTES * (len(arrays) + _MOST_RESULTS + 1) > device.max_parameter_bytes:
            self.compute_all()
        can_wait = True
        for target in targets:
            if target is not None:
                before_writing(target)
                can_wait &= _value_of(target) is not None
        inputs: list[Any] = []
        for array in arrays:
            block = array._block
            if (value := block.pending) is not None and value[2] is array._layout and not array._offset:
                inputs.append(value)
                self.has_joined = True
            else:
                can_wait &= self._may_read_later(array)
                inputs.append(array)
                size += _ARRAY_BYTES
        for table in tables:
            can_wait &= self._may_read_later(table)
        self._bytes += size
        call, results = (kernel, inputs, tables, numbers), []
        if not can_wait:
            with _Aside(device):
                results = [_new(layout, device) if t is None else t for t, layout in zip(targets, layouts, strict=True)]
                _run([(call, index, layout) for index, layout in enumerate(layouts)], results, overwrites=True)
            return results
        for index, target in enumerate(targets):
            if target is None:
                target = wrap(_PendingBlock(device, (call, index, layouts[index])), layouts[index])
            else:
                target._block.pending = call, index, target._layout
            self._blocks[id(target._block)] = weakref.ref(target._block)
            results.append(target)
        return results

    def compute_all(self) -> None:
        """Compute the results that anything still refers to."""
        if blocks := self._waiting():
            self.has_joined |= len(blocks) > 1
            _compute(blocks)
        self._blocks, self._bytes = {}, 0
        self._read.clear()

    def close(self) -> None:
        self.compute_all()
        _fusions.remove(self)

    def _may_read_later(self, array: BaseUMat) -> bool:
        """Whether we will learn of every write to `array`, and so can put off reading it."""
        block = array._block
        if block.pending is not None:  # only whole results are joined
            _compute([block])
        self._read.add(id(block))
        if block.sharing is None:
            return True
        return block.sharing is Sharing.BORROWED and any(array is argument for argument in self._arguments)

    def _waiting(self) -> list[Block]:
        return [block for held in [*self._blocks.values()] if (block := held()) is not None and block.pending]


def before_writing(target: BaseUMat) -> None:
    """Compute whatever still waits to read the present contents of `target`. Every write comes here first."""
    block = target._block
    if (recording := thread.recording) is not None:
        recording.written.add(id(block))
    for fusion in _fusions.copy() if _fusions else ():
        if id(block) in fusion._read:
            _compute([other for other in fusion._waiting() if _reads(other.pending, block)])


class _Aside:
    """Runs pending work on its own device, and apart from the call that happens to need it."""

    __slots__ = ("_before", "_device")

    def __init__(self, device: Device | None) -> None:
        self._device = device

    def __enter__(self) -> None:
        self._before = thread.device, thread.recording
        thread.device, thread.recording = self._device, None

    def __exit__(self, *_: object) -> None:
        thread.device, thread.recording = self._before


def _value_of(array: BaseUMat) -> Value | None:
    """How to compute `array`, if it is the whole of a pending result."""
    value: Value | None = array._block.pending
    return value if value is not None and value[2] is array._layout and not array._offset else None


def _new(layout: Layout, device: Any) -> AnyUMat:
    return wrap(allocate(device, layout.nbytes), layout)


def _compute(blocks: list[Block]) -> None:
    """Give pending blocks their memory and contents, those of one size with one kernel."""
    with _computing:
        by_size: dict[Any, list[Block]] = {}
        for block in blocks:
            if block.pending is not None:
                layout = block.pending[2]
                # Arrays with many channels share a kernel only with their like, which spares unrolling them.
                many = layout.channels > FEW_CHANNELS and layout.channels
                by_size.setdefault((block.device, layout.pixels, many), []).append(block)
        for (device, _, _), alike in by_size.items():
            while group := alike[:_MOST_RESULTS]:
                values, results = [], []
                with _Aside(device):
                    for block in group:
                        values.append(block.pending)
                        results.append(_new(block.pending[2], device))
                    _run(values, results, overwrites=False)
                for block, result in zip(group, results):  # noqa: B905
                    block.take_over(result._block)
                    block.pending, block.__class__ = None, Block
                del alike[:_MOST_RESULTS]


class _Graph:
    """The calls that some values rest on, in the order in which they can run."""

    __slots__ = ("_places", "arrays", "numbers", "tables", "wiring")

    def __init__(self) -> None:
        self.arrays: list[BaseUMat] = []
        self.tables: list[BaseUMat] = []
        self.numbers: list[bytes] = []
        #: For each call, its kernel and then the `Origin` of each input.
        self.wiring: list[tuple[Any, ...]] = []
        self._places: dict[int, int] = {}

    def add(self, value: Value) -> tuple[int, int]:
        """Take in all that `value` rests on, and give its call's place and the number of its result."""
        call, places = value[0], self._places
        if (place := places.get(id(call))) is None:
            kernel, inputs, tables, numbers = call
            wires: list[Any] = [kernel]
            for source in inputs:
                if type(source) is tuple:
                    wires.append(self.add(source))
                    continue
                if (origin := places.get(id(source))) is None:
                    origin = places[id(source)] = len(self.arrays)
                    self.arrays.append(source)
                wires.append(origin)
            place = places[id(call)] = len(self.wiring)
            self.wiring.append(tuple(wires))
            self.tables += tables
            self.numbers += numbers
        return place, value[1]


def _reads(value: Value | None, block: Block) -> bool:
    graph = _Graph()
    if value is not None:  # another thread may just have computed it
        graph.add(value)
    return any(array._block is block for array in (*graph.arrays, *graph.tables))


def _run(values: list[Value], results: list[BaseUMat], *, overwrites: bool) -> None:
    graph = _Graph()
    wanted = tuple(map(graph.add, values))
    if overwrites:
        protected(graph.arrays, graph.tables, results)
    _joined(wanted, *graph.wiring).run(graph.arrays + results, graph.tables + graph.numbers, values[0][2].pixels)


@lru_cache(maxsize=1024)
def _joined(wanted: tuple[tuple[int, int], ...], *wiring: tuple[Any, ...]) -> Elementwise:
    return Elementwise(joined([(kernel.program, origins) for kernel, *origins in wiring], wanted))
