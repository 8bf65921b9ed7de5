"""A much-used script as straight-line Python, since on a large GPU a call's Python takes as long as its kernel.

For `add(a, b)` it writes the like of this, where each `c` is a constant:

    def shortcut(args, kwargs, mode):
        if not (mode == c0 and len(args) == c1 and not kwargs
                and type(v0 := args[0]) is c2 and v0._layout is c3 and (b0 := v0._block).device is c4
                and type(v1 := args[1]) is c5 and v1._layout is c6 and (b1 := v1._block).device is c7 and b1 is not b0):
            return MISS
        b2 = c8(c9)
        c10((0, b0.buffer, 4, b1.buffer, 8, b2.buffer, ))
        return c11([v0, v1], [b0, b1, b2])
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from ..runtime import Block
from ..runtime.settings import Mode
from .array import UMat
from .script import NotReplayable, Script

Shortcut = Callable[[tuple[Any, ...], dict[str, Any], Mode], Any]

#: What a shortcut gives for a call that is not its own.
MISS = object()
_MOST_CONDITIONS = 200


def write_shortcut(script: Script, args: tuple[Any, ...], kwargs: dict[str, Any], mode: Mode) -> Shortcut | None:
    """A function that runs `script` for calls that have the same key as this one; None if it is too unusual."""
    writer = _Writer()
    constant = writer.constant
    writer.require(f"mode == {constant(mode)} and len(args) == {constant(len(args))}")
    writer.require(f"tuple(kwargs) == {constant(tuple(kwargs))}" if kwargs else "not kwargs")
    try:
        for index, value in enumerate(args):
            writer.guard(f"args[{index}]", value)
        for name, value in kwargs.items():
            writer.guard(f"kwargs[{constant(name)}]", value)
    except NotReplayable:
        return None
    given = len(writer.arrays)
    sources = [f"{constant(script.device.pool.take)}({constant(capacity)})" for capacity in script.capacities]
    sources += map(constant, script.kept)
    blocks = [f"b{slot}" for slot in range(given + len(sources))]
    choices = [*map(str, script.indices), *(f"{block}.buffer" for block in blocks)]
    lines = [
        "def shortcut(args, kwargs, mode):",
        f"if not ({' and '.join(writer.conditions)}): return MISS",
        *(f"{block} = {source}" for block, source in zip(blocks[given:], sources, strict=True)),
        *(f"{constant(step.repeat)}(({', '.join([*pick(choices), ''])}))" for step, pick in script.steps),
        f"return {constant(script.build)}([{', '.join(writer.arrays)}], [{', '.join(blocks)}])",
    ]
    exec("\n    ".join(lines), writer.namespace)
    return writer.namespace.pop("shortcut")


class _Writer:
    """Collects conditions. No value is ever written into the source: each is a name in `namespace`."""

    def __init__(self) -> None:
        self.namespace: dict[str, Any] = {"MISS": MISS}
        self.conditions: list[str] = []
        self.arrays: list[str] = []
        self._blocks: list[Block] = []
        self._variables = itertools.count()

    def constant(self, value: Any) -> str:
        name = f"c{len(self.namespace) - 1}"
        self.namespace[name] = value
        return name

    def require(self, condition: str) -> None:
        if len(self.conditions) >= _MOST_CONDITIONS:
            raise NotReplayable
        self.conditions.append(condition)

    def guard(self, place: str, value: Any) -> None:
        """Require that `describe` would say of what is at `place` what it says of `value`."""
        kind, constant = type(value), self.constant
        if value is None or kind is bool:
            self.require(f"{place} is {constant(value)}")
            return
        name = f"v{next(self._variables)}"
        self.require(f"type({name} := {place}) is {constant(kind)}")
        if kind is UMat:
            self._guard_array(name, value)
        elif kind in (tuple, list):
            self.require(f"len({name}) == {constant(len(value))}")
            for index, part in enumerate(value):
                self.guard(f"{name}[{index}]", part)
        elif isinstance(value, np.ndarray | np.generic):
            self.require(f"{name}.shape == {constant(value.shape)} and {name}.dtype == {constant(value.dtype)}")
            self.require(f"{name}.tobytes() == {constant(value.tobytes())}")
        elif kind is float and not value:  # -0.0 equals 0.0
            self.require(f"repr({name}) == {constant(repr(value))}")
        elif isinstance(value, int | float | str | np.dtype):
            self.require(f"{name} == {constant(value)}")
        else:
            raise NotReplayable

    def _guard_array(self, name: str, array: UMat) -> None:
        block, own = array._block, f"b{len(self._blocks)}"
        self.require(f"{name}._layout is {self.constant(array._layout)}")
        self.require(f"({own} := {name}._block).device is {self.constant(block.device)}")
        for slot, earlier in enumerate(self._blocks):
            self.require(f"{own} {'is' if block is earlier else 'is not'} b{slot}")
        self.arrays.append(name)
        self._blocks.append(block)
