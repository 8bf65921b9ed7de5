"""A call's recorded allocations and launches, ready to run on other arrays of the same layouts."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from operator import itemgetter
from typing import Any

import numpy as np

from ..runtime import Block, Device
from ..runtime.recording import Recording
from ..runtime.transfer import peek
from ..types import TypeCode
from ..varying import NUMBERS, Varying
from .array import UMat
from .layout import Layout
from .readback import Readback
from .storage import wrap

Builder = Callable[[list[UMat], list[Block]], Any]

_PLAIN = frozenset({int, bool, str, type(None), TypeCode})
_SEQUENCES = (tuple, list)
_NUMPY_VALUES = (np.ndarray, np.generic)
_OWN_KEYS = (int, type, np.dtype, Enum)
# A NumPy array up to this size is a parameter, such as a matrix or a filter, and is keyed by its contents.
_LARGEST_KEYED_ARRAY = 16384


class NotReplayable(Exception):
    """An argument or result that a key or script cannot stand for."""


def describe(values: Any, key: list[Any], arrays: list[UMat], blocks: list[Block]) -> None:
    """Append to `key` all that planning may depend on in `values`, and collect their arrays."""
    for value in values:
        kind = type(value)
        if kind in _PLAIN:
            key += (kind, value)
        elif kind is float:
            key += (kind, value if value and value == value else repr(value))  # -0.0 equals 0.0, and NaN nothing
        elif kind is UMat or (kind is not tuple and isinstance(value, UMat)):
            block = value._block
            key += (value._layout, block.device, blocks.index(block) if block in blocks else -1)
            arrays.append(value)
            blocks.append(block)
        elif isinstance(value, _SEQUENCES):
            key += (kind, len(value))
            describe(value, key, arrays, blocks)
        elif isinstance(value, _NUMPY_VALUES) and value.nbytes <= _LARGEST_KEYED_ARRAY:
            key += (kind, value.dtype, value.shape, value.tobytes())
        elif isinstance(value, _OWN_KEYS):
            key += (kind, value)
        elif kind is dict:
            key += (kind, *value)
            describe(value.values(), key, arrays, blocks)
        elif _is_frozen(value):
            key.append(kind)
            describe([getattr(value, field.name) for field in fields(value)], key, arrays, blocks)
        else:
            raise NotReplayable


class Script:
    """Slots number the blocks: the arguments' first, then the new ones, then those that the call kept."""

    __slots__ = ("build", "capacities", "device", "indices", "kept", "runs", "shortcut", "steps")

    def __init__(self, recording: Recording, device: Device, arrays: Sequence[UMat], result: Any) -> None:
        if not recording.usable:
            raise NotReplayable
        self.device = device
        self.runs = 0
        self.shortcut: Any = None
        self.capacities = [capacity for _, capacity in recording.buffers.values()]
        self.kept: list[Block] = []
        slots = _Slots(recording, arrays, self.kept)
        # A step picks its argument indices and buffers from one list, of all indices and then each slot's buffer.
        self.indices = list(range(max((index + 1 for _, uses in recording.steps for index, _ in uses), default=0)))
        self.steps = [
            (step, _picker([place for index, used in uses for place in (index, len(self.indices) + slots.of(used))]))
            for step, uses in recording.steps
        ]
        self.build = slots.builder(result)
        # An array that outlives the call other than as its result would be stale after a replay.
        if any(block() is not None and block() not in slots.returned for block in recording.blocks):
            raise NotReplayable

    def variant(self, steps: list[Any], values: list[Any]) -> Script:
        """A rehearsed script with its steps filled in, and its tape's values at hand for the result."""
        script, build = object.__new__(Script), self.build
        script.device, script.capacities, script.kept = self.device, self.capacities, self.kept
        script.indices, script.steps, script.runs, script.shortcut = self.indices, steps, 0, None
        script.build = lambda arrays, blocks: build(arrays + values, blocks)
        return script

    def launches_as(self, other: Script) -> bool:
        return self._summary() == other._summary()

    def _summary(self) -> tuple[Any, ...]:
        places: Any = range(sys.maxsize)
        steps = [(s.compiled, s.values, s.items, s.group, s.offset, pick(places)) for s, pick in self.steps]
        return self.capacities, [block.buffer for block in self.kept], steps

    def run(self, arrays: list[UMat], blocks: list[Block], profiled: bool = False) -> Any:
        # Plain loops are the fastest for so few.
        for capacity in self.capacities:
            blocks.append(self.device.pool.take(capacity))  # noqa: PERF401
        blocks += self.kept
        choices = self.indices.copy()
        for block in blocks:
            choices.append(block.buffer)
        for step, pick in self.steps:
            if profiled:
                step.run(pick(choices))
            else:
                step.repeat(pick(choices))
        return self.build(arrays, blocks)


def _picker(places: list[int]) -> Callable[[list[Any]], tuple[Any, ...]]:
    return itemgetter(*places) if places else lambda _: ()


class _Slots:
    def __init__(self, recording: Recording, arrays: Sequence[UMat], kept: list[Block]) -> None:
        self._recording, self._arrays, self._kept = recording, arrays, kept
        self._known: list[Block | int] = [*(array._block for array in arrays), *recording.buffers]
        self.returned: list[Block] = []

    def of(self, used: Block | int) -> int:
        if used not in self._known:
            assert isinstance(used, Block)
            self._known.append(used)
            self._kept.append(used)
        return self._known.index(used)

    def _returned(self, array: UMat) -> tuple[int, Layout]:
        self.returned.append(array._block)
        return self.of(self._recording.identify(array._block)), array._layout

    def builder(self, result: Any) -> Builder:
        """A function that makes the like of `result` from a replay's arrays and blocks."""
        if type(result) is Varying:
            if not isinstance(result, NUMBERS):
                raise NotReplayable
            position = len(self._arrays) + result.slot
            return lambda arrays_and_values, _: arrays_and_values[position]
        if isinstance(result, UMat):
            positions = [position for position, array in enumerate(self._arrays) if array is result]
            if positions:
                return lambda arrays, _, position=positions[-1]: arrays[position]  # type: ignore[misc]
            slot, layout = self._returned(result)
            return lambda _, blocks: wrap(blocks[slot], layout)
        if type(result) is Readback:
            (slot, layout), convert = self._returned(result.numbers), result.convert
            return lambda _, blocks: convert(peek(blocks[slot], layout.offset, layout.shape, layout.dtype))
        if isinstance(result, tuple | list):
            parts, make = [self.builder(part) for part in result], getattr(result, "_make", type(result))
            if make is tuple and len(parts) == 2:
                first, second = parts
                return lambda arrays, blocks: (first(arrays, blocks), second(arrays, blocks))
            return lambda arrays, blocks: make([part(arrays, blocks) for part in parts])
        if type(result) is dict:
            named = {name: self.builder(part) for name, part in result.items()}
            return lambda arrays, blocks: {name: part(arrays, blocks) for name, part in named.items()}
        if type(result) is np.ndarray and result.base is None and result.nbytes <= _LARGEST_KEYED_ARRAY:
            values = result.copy()  # nothing was downloaded, so they follow from the arguments
            return lambda _arrays, _blocks: values.copy()
        if result is None or isinstance(result, int | float | str | frozenset | np.generic | np.dtype | Enum):
            return lambda _arrays, _blocks: result
        raise NotReplayable


def _is_frozen(value: Any) -> bool:
    return is_dataclass(value) and value.__dataclass_params__.frozen  # type: ignore[union-attr]
