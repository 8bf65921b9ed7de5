"""Scripts for calls whose numbers keep changing, such as a weight, a threshold or a matrix.

Once a family of calls has been planned several times, the function is rehearsed: it runs on stand-ins for the numbers
that changed, and launches nothing. If that gives the launches of the real call, its tape and script become a template.
"""

from __future__ import annotations

import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ..runtime import Device
from ..runtime.recording import Recording
from ..runtime.settings import overriding, thread
from ..types import BOOL, C_NAMES
from ..varying import Tape, Varying
from .array import UMat
from .script import Script, describe

_PLANS_BEFORE_REHEARSAL = 8
_MOST_WASTED_REHEARSALS = 2
_MOST_FAMILIES = 128
_MOST_NUMBERS_IN_AN_ARGUMENT = 16
_NUMBER_TYPES = frozenset({int, float, *(dtype.type for dtype in C_NAMES if dtype != BOOL)})


class Call(NamedTuple):
    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    arrays: list[UMat]

    @property
    def numbers(self) -> list[Any]:
        return list(filter(_is_numbers, (*self.args, *self.kwargs.values())))

    def made_with(self, numbers: Sequence[Any]) -> Any:
        others, count = iter(numbers), len(self.args)
        values = [next(others) if _is_numbers(value) else value for value in (*self.args, *self.kwargs.values())]
        return self.function(*values[:count], **dict(zip(self.kwargs, values[count:], strict=True)))


class _Template:
    """A script that lacks some by-value arguments, and the tape that computes them."""

    def __init__(self, tape: Tape, script: Script) -> None:
        self.tape, self._script = tape, script
        self.was_used = False
        self._gaps = []
        for step, _ in script.steps:
            self._gaps.append([(at, value.slot) for at, value in enumerate(step.values) if type(value) is Varying])
            step.values = tuple(None if type(value) is Varying else value for value in step.values)

    def script_for(self, numbers: Sequence[Any]) -> Script | None:
        values = self.tape.run(numbers)
        if values is None:
            return None
        steps = [
            (step.filled(gaps, values) if gaps else step, pick)
            for (step, pick), gaps in zip(self._script.steps, self._gaps, strict=True)
        ]
        return self._script.variant(steps, values)


class Family:
    """The calls of one function that differ only in their numbers."""

    def __init__(self) -> None:
        self._templates: list[_Template] = []
        self._latest: list[bytes] = []
        self._changed: set[int] = set()
        self._plans = 0
        self._wasted = 0

    def script_for(self, numbers: Sequence[Any]) -> Script | None:
        for template in self._templates:
            if (script := template.script_for(numbers)) is not None:
                template.was_used = True
                return script
        return None

    def planned(self, call: Call, script: Script) -> None:
        """Note a call that had to be planned. Each rehearsal waits for twice as many as the last."""
        self._plans += 1
        if self._plans == 1 or self._wasted >= _MOST_WASTED_REHEARSALS:  # ever-changing sizes get no further
            return
        latest = list(map(pickle.dumps, call.numbers))
        self._changed |= {at for at, earlier in enumerate(self._latest) if earlier != latest[at]}
        self._latest = latest
        if self._plans < _PLANS_BEFORE_REHEARSAL or self._plans.bit_count() > 1:
            return
        used = [template for template in self._templates if template.was_used]
        self._wasted += len(self._templates) - len(used)
        self._templates = used
        if self._wasted < _MOST_WASTED_REHEARSALS:
            self._learn(call, script)

    def _learn(self, call: Call, script: Script) -> None:
        with suppress(Exception):  # the function cannot follow stand-ins, so it goes on being planned
            template = _rehearsed(call, self._changed, script.device)
            likeness = template.script_for(call.numbers) if template.tape.is_sound else None
            if likeness is not None and likeness.launches_as(script):
                self._templates = [*self._templates, template]
                return
        self._wasted += 1


class Families:
    """One function's."""

    def __init__(self) -> None:
        self._by_key: dict[tuple[Any, ...], Family] = {}

    def of(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Family | None, list[Any]]:
        """A call's family, if it has numbers, and those."""
        numbers, others = [], []
        for value in (*args, *kwargs.values()):
            if _is_numbers(value):
                numbers.append(value)
                value = type(value)
            others.append(value)
        if not numbers:
            return None, numbers
        parts: list[Any] = [thread.mode, *kwargs]
        describe(others, parts, [], [])
        if (family := self._by_key.get(key := tuple(parts))) is None:
            if len(self._by_key) >= _MOST_FAMILIES:
                self.clear()
            family = self._by_key[key] = Family()
        return family, numbers

    def clear(self) -> None:
        self._by_key.clear()


def _rehearsed(call: Call, changed: set[int], device: Device) -> _Template:
    tape, recording = Tape(call.numbers), Recording(is_rehearsal=True)
    with overriding(recording=recording, profile=None), tape:
        result = call.made_with([tape.stand_in(at) if at in changed else own for at, own in enumerate(call.numbers)])
    return _Template(tape, Script(recording, device, call.arrays, result))


def _is_numbers(value: Any) -> bool:
    kind = type(value)
    if kind is tuple or kind is list:
        return 0 < len(value) <= _MOST_NUMBERS_IN_AN_ARGUMENT and _NUMBER_TYPES.issuperset(map(type, value))
    if kind is np.ndarray:
        return value.size <= _MOST_NUMBERS_IN_AN_ARGUMENT and value.dtype.type in _NUMBER_TYPES
    return kind in _NUMBER_TYPES
