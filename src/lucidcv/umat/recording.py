"""Notes what a call does, and makes a script that does the same for other arrays of those layouts."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Sequence
from enum import Enum
from operator import itemgetter
from typing import Any

import numpy as np

from ..runtime import Block
from ..runtime.memory import allocate_again
from ..runtime.packing import NO_BLOCK, PassedArray
from ..runtime.state import thread
from ..runtime.step import Step
from .base import BaseUMat, wrap
from .pending import before_writing
from .readback import Readback

#: Given a call's arrays and their blocks, gives its result. It may add to both lists.
Script = Callable[[list[BaseUMat], list[Block]], Any]

#: A NumPy array of up to this many bytes is a parameter, such as a matrix or a filter, and counts by its contents.
LARGEST_PARAMETER = 16384


class NotReplayable(Exception):
    """An argument that no key can describe, or a call that no script can repeat."""


class Recording:
    """What a call did. A slot numbers a block: first the arguments', then the new ones, then the tables that it read."""

    def __init__(self, arrays: list[BaseUMat], joins_fusion: bool) -> None:
        self._joins_fusion = joins_fusion
        self.is_usable = True
        self.written: set[int] = set()
        #: The download that gave the call its result, and that result.
        self._readback: tuple[Readback, Any] | None = None
        self._arrays, self._given = arrays, [array._block for array in arrays]
        # A buffer that the pool hands out twice in a call has one slot.
        self._buffers: dict[int, tuple[int, Any, int]] = {}
        self._new: weakref.WeakKeyDictionary[Block, int] = weakref.WeakKeyDictionary()
        self._launches: list[tuple[Step, list[tuple[PassedArray, int | None]]]] = []
        self._put_off: list[tuple[Any, ...]] = []
        self._tables: list[Block] = []

    def allocated(self, block: Block) -> None:
        if self.is_usable:
            entry = len(self._given) + len(self._buffers), block.buffer, block.capacity
            self._new[block] = self._buffers.setdefault(id(block.buffer), entry)[0]

    def launched(self, step: Step, arrays: Sequence[PassedArray]) -> None:
        if self.is_usable:  # holding a new block would keep it from the pool
            slots = [self._new.get(array.block) for array in arrays]
            held = [a if slot is None else a._replace(block=NO_BLOCK) for a, slot in zip(arrays, slots, strict=True)]
            self._launches.append((step, list(zip(held, slots, strict=True))))

    def put_off(self, *call: Any) -> None:
        self._put_off.append(call)

    def read_back(self, readback: Readback, value: Any) -> None:
        self.is_usable &= self._readback is None
        self._readback = readback, value

    def script(self, result: Any) -> Script:
        if not self.is_usable or self._given[0].device is None:
            raise NotReplayable
        return self._script_that_puts_off(result) if self._put_off else self._script_that_launches(result)

    def _script_that_launches(self, result: Any) -> Script:
        device, tables = self._given[0].device, self._tables
        assert device is not None
        capacities = [capacity for _, _, capacity in self._buffers.values()]
        written = [slot for slot, block in enumerate(self._given) if id(block) in self.written]
        launches = [self._launch_on_slots(*launch) for launch in self._launches]
        returned: list[Block] = []
        build = self._builder(result, self._arrays, returned)
        # An array that outlives the call other than as its result would be stale after a replay.
        if any(block not in returned for block in self._new):
            raise NotReplayable

        def script(arrays: list[BaseUMat], blocks: list[Block]) -> Any:
            for slot in written:
                before_writing(arrays[slot])
            for capacity in capacities:
                blocks.append(allocate_again(device, capacity))  # noqa: PERF401 - the fastest for so few
            blocks += tables
            for step, slots, offsets in launches:
                buffers: tuple[Any, ...] = ()
                values = step.values
                for parameter, slot in slots:
                    buffers += parameter, blocks[slot].buffer
                if offsets:
                    moved = [*values]
                    for place, pack, slot, shift in offsets:
                        moved[place] = pack(arrays[slot]._offset + shift)
                    values = tuple(moved)
                step.run(buffers, values)
            return build(arrays, blocks)

        return script

    def _launch_on_slots(self, step: Step, arrays: list[tuple[PassedArray, int | None]]) -> tuple[Step, Any, Any]:
        """The step, the slot of each buffer, and how its offsets follow from those of the arguments."""
        slots, offsets = [], []
        for array, slot in arrays:
            if slot is None and array.block in self._given:
                slot = self._given.index(array.block)
                if origin := self._arrays[slot]._offset:
                    if array.place is None:
                        raise NotReplayable
                    offsets.append((array.place, array.pack_offset, slot, array.offset - origin))
            elif slot is None:
                slot = len(self._given) + len(self._buffers) + len(self._tables)
                self._tables.append(array.block)
            slots.append((array.parameter, slot))
        return step, slots, offsets

    def _script_that_puts_off(self, result: Any) -> Script:
        """For a call inside `fuse` that is one element-wise kernel on its own arguments."""
        (kernel, inputs, tables, numbers, layouts, targets, results), *others = self._put_off
        if others or self._launches or self._buffers or not self._joins_fusion:
            raise NotReplayable
        device, known = self._given[0].device, [*self._arrays, None]
        kept: list[Any] = [None, *(table for table in tables if table._block not in self._given)]
        known += kept[1:]
        pick_inputs, pick_tables, pick_targets = (_picker(known, part) for part in (inputs, tables, targets))
        build = self._builder(result, [*known, *results], [])

        def script(arrays: list[BaseUMat], blocks: list[Block]) -> Any:
            arrays += kept
            own = pick_inputs(arrays), pick_tables(arrays), numbers, layouts, pick_targets(arrays)
            return build(arrays + thread.fusion.add(kernel, *own, device), blocks)

        return script

    def _builder(self, result: Any, known: list[Any], returned: list[Block]) -> Script:
        """A function that makes the like of `result`, given the like of the `known` arrays and all blocks."""
        if self._readback is not None and result is self._readback[1]:
            (numbers, convert), self._readback = self._readback[0], None
            build_numbers = self._builder(numbers, known, returned)
            return lambda arrays, blocks: Readback(build_numbers(arrays, blocks), convert).value()
        if self._readback is not None:
            raise NotReplayable
        if isinstance(result, BaseUMat):
            if result._block not in self._new:
                place = _place_of(result, known)
                return lambda arrays, _: arrays[place]
            returned.append(result._block)
            slot, layout, offset, is_part = self._new[result._block], result._layout, result._offset, result._is_part
            return lambda _, blocks: wrap(blocks[slot], layout, offset, is_part)
        if isinstance(result, tuple | list):
            parts = [self._builder(part, known, returned) for part in result]
            make = getattr(result, "_make", type(result))
            return lambda arrays, blocks: make([part(arrays, blocks) for part in parts])
        if type(result) is np.ndarray and result.base is None and result.nbytes <= LARGEST_PARAMETER:
            values = result.copy()  # nothing was downloaded, so they follow from the arguments
            return lambda _arrays, _blocks: values.copy()
        if result is None or isinstance(result, int | float | str | np.generic | np.dtype | Enum):
            return lambda _arrays, _blocks: result
        raise NotReplayable


def _place_of(array: Any, known: list[Any]) -> int:
    """The last, as `dst` comes after the inputs and may be one of them."""
    for place in reversed(range(len(known))):
        if known[place] is array:
            return place
    raise NotReplayable


def _picker(known: list[Any], wanted: list[Any]) -> Callable[[list[Any]], Any]:
    places = [_place_of(array, known) for array in wanted]
    return (
        itemgetter(*places) if len(places) > 1 else itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
    )
