"""Notes what a call does, and writes a script that does the same for other arrays of those layouts.

A script is straight-line Python, as loops would take as long as the launch. For `add(a, b)` it is the like of this,
where each `c` is a constant:

    def script(a0, a1):
        b0 = c0(c1, c2)  # allocates
        c3((0, a0._block.buffer, 4, a1._block.buffer, 8, b0.buffer), c4)  # launches
        return c5(b0, c6, 0, False)  # makes the UMat
"""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from functools import lru_cache
from typing import Any

import numpy as np

from ..runtime import Block
from ..runtime.host_copy import writes_queued
from ..runtime.memory import allocate_again
from ..runtime.packing import PassedArray
from ..runtime.state import thread
from ..runtime.step import Step
from .base import BaseUMat, wrap
from .readback import Readback
from .writes import before_writing

#: A NumPy array of up to this many bytes is a parameter, such as a matrix or a filter, and counts by its contents.
LARGEST_PARAMETER = 16384


class NotReplayable(Exception):
    """An argument that no key can describe, or a call that no script can repeat."""


class Recording:
    """What a call did. No value is ever written into a script: each is a constant that it is given."""

    def __init__(self, arrays: list[BaseUMat], joins_fusion: bool) -> None:
        self.is_usable = True
        self.written: set[int] = set()
        self._arrays, self._given, self._joins_fusion = arrays, [array._block for array in arrays], joins_fusion
        self._lines: list[str] = []
        self._constants: list[Any] = []
        #: The name of each new buffer, by its `id`. One that the pool hands out twice in a call keeps its name.
        self._buffers: dict[int, tuple[str, Any]] = {}
        self._new: weakref.WeakKeyDictionary[Block, str] = weakref.WeakKeyDictionary()
        #: The results that the call left pending.
        self._pending: list[BaseUMat] = []
        #: The download that gave the call its result, and that result.
        self._readback: tuple[Readback, Any] | None = None

    def allocated(self, block: Block) -> None:
        if not self.is_usable:
            return
        if id(block.buffer) not in self._buffers:
            name, constant = f"b{len(self._buffers)}", self._constant
            self._buffers[id(block.buffer)] = name, block.buffer
            self._lines.append(
                f"{name} = {constant(allocate_again)}({constant(block.device)}, {constant(block.capacity)})"
            )
        self._new[block] = self._buffers[id(block.buffer)][0]

    def launched(self, step: Step, values: tuple[Any, ...], arrays: Sequence[PassedArray]) -> None:
        if not self.is_usable:
            return
        buffers, moving = [], {}
        for array in arrays:
            if array.block in self._given:
                place = self._given.index(array.block)
                name = f"a{place}._block"
                if origin := self._arrays[place]._offset:
                    self.is_usable &= array.place is not None
                    pack, shift = self._constant(array.pack_offset), self._constant(array.offset - origin)
                    moving[array.place] = f"{pack}(a{place}._offset + {shift})"
            else:
                name = self._new.get(array.block) or self._constant(array.block)
            buffers.append(f"{array.parameter}, {name}.buffer")
        each = (moving.get(place) or self._constant(value) for place, value in enumerate(values))
        numbers = _listed(each) if moving else self._constant(values)
        self._lines.append(f"{self._constant(step.run)}({_listed(buffers)}, {numbers})")

    def put_off(self, work: Any, read: list[BaseUMat], targets: Sequence[BaseUMat | None], results: list[Any]) -> None:
        """Note that the call, inside `fuse`, is one element-wise kernel on its own arguments and constant tables."""
        self.is_usable &= self._joins_fusion and not self._lines
        if self.is_usable:
            try:
                inputs = _listed(self._named(a) if a._block in self._given else self._constant(a) for a in read)
                outputs = _listed("None" if target is None else self._named(target) for target in targets)
            except NotReplayable:
                self.is_usable = False
                return
            add = f"{self._constant(thread)}.fusion.add"
            self._lines.append(f"pending = {add}({self._constant(work)}, {inputs}, {outputs})")
            self._pending = results

    def read_back(self, readback: Readback, value: Any) -> None:
        self.is_usable &= self._readback is None
        self._readback = readback, value

    def script(self, result: Any) -> Callable[..., Any]:
        """A function of the call's arrays that gives the like of `result`."""
        if not self.is_usable or (self._pending and len(self._lines) > 1):
            raise NotReplayable
        returned: list[Block] = []
        if self._readback is None:
            ending = self._rebuilt(result, returned)
        elif result is self._readback[1]:
            numbers, convert = self._readback[0]
            ending = (
                f"{self._constant(Readback)}({self._rebuilt(numbers, returned)}, {self._constant(convert)}).value()"
            )
        else:
            raise NotReplayable
        # An array that outlives the call other than as its result would be stale after a replay.
        if any(block not in returned for block in self._new):
            raise NotReplayable
        written = [] if self._pending else [at for at, block in enumerate(self._given) if id(block) in self.written]
        before = [f"{self._constant(before_writing)}(a{at})" for at in written]
        after = [f"{self._constant(writes_queued)}()"] if self.written else []
        lines = *before, *self._lines, *after, f"return {ending}"
        return _script_maker(len(self._constants), len(self._arrays), lines)(*self._constants)

    def _constant(self, value: Any) -> str:
        self._constants.append(value)
        return f"c{len(self._constants) - 1}"

    def _named(self, array: BaseUMat) -> str:
        """A pending result or an argument. Of equal arguments it is the last, as `dst` comes after the inputs."""
        for spelling, known in (("pending[{}]", self._pending), ("a{}", self._arrays)):
            for place in reversed(range(len(known))):
                if known[place] is array:
                    return spelling.format(place)
        raise NotReplayable

    def _rebuilt(self, result: Any, returned: list[Block]) -> str:
        """An expression for the like of `result`."""
        constant = self._constant
        if isinstance(result, BaseUMat):
            if result._block not in self._new:
                return self._named(result)
            returned.append(result._block)
            view = map(constant, (result._layout, result._offset, result._is_part))
            return f"{constant(wrap)}({self._new[result._block]}, {', '.join(view)})"
        if isinstance(result, tuple | list):
            parts = _listed(self._rebuilt(part, returned) for part in result)
            return parts if type(result) is tuple else constant(getattr(result, "_make", type(result))) + f"({parts})"
        if type(result) is np.ndarray and result.base is None and result.nbytes <= LARGEST_PARAMETER:
            return f"{constant(result.copy())}.copy()"  # nothing was downloaded, so it follows from the arguments
        if result is None or isinstance(result, int | float | str | np.generic | np.dtype | Enum):
            return constant(result)
        raise NotReplayable


def _listed(expressions: Iterable[str]) -> str:
    return "(" + "".join(f"{expression}, " for expression in expressions) + ")"


@lru_cache(maxsize=256)
def _script_maker(constants: int, arrays: int, lines: tuple[str, ...]) -> Callable[..., Any]:
    """Scripts for other sizes and numbers have the same text, and so are compiled once."""
    namespace: dict[str, Any] = {}
    outer, inner = (
        ", ".join(f"{letter}{at}" for at in range(count)) for letter, count in (("c", constants), ("a", arrays))
    )
    body = "".join(f"        {line}\n" for line in lines)
    exec(f"def maker({outer}):\n    def script({inner}):\n{body}    return script", namespace)
    return namespace["maker"]
