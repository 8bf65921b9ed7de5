"""The outer variables that a fused function reads, so that changing one never leaves a stale result."""

from __future__ import annotations

import dis
import itertools
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..umat import UMat
from ..umat.script import NotReplayable, describe

State = int | tuple[Any, ...]

_DEEPEST = 3
_LONGEST = 64
_MOST_STATES = 64


class Captures:
    """Numbers each state of the globals and closure variables of a function, and of those that it calls."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._readers: list[Callable[[], Any]] | None = None
        self._numbers: dict[tuple[Any, ...], int] = {}
        self._counter = itertools.count()
        #: The function itself changes outer variables.
        self.changes_variables = False
        #: The function itself puts arrays into outer variables, so its body must run on every call.
        self.keeps_arrays = False

    def state(self) -> State:
        """The number of the present state, with the arrays in it if there are any."""
        if self._readers == [] and () in self._numbers:
            return self._numbers[()]
        number, arrays = self._numbered()
        return (number, *arrays) if arrays else number

    def _numbered(self) -> tuple[int, list[UMat]]:
        key: list[Any] = []
        arrays: list[UMat] = []
        for read in self._all_readers():
            _summarise(read(), key, arrays, _DEEPEST)
        if len(self._numbers) > _MOST_STATES:
            self._numbers.clear()
        return self._numbers.setdefault(tuple(key), next(self._counter)), arrays

    def watching(self, body: Callable[[], Any]) -> Any:
        """Run the function's body. Variables that it changes itself, such as a counter, stop counting as state."""
        readers, (number, _) = self._all_readers(), self._numbered()
        before = [_snapshot(read()) for read in readers]
        result = body()
        after = [_snapshot(read()) for read in readers]
        steady = [index for index in range(len(readers)) if before[index] == after[index]]
        if len(steady) < len(readers):
            self.changes_variables = True
            self.keeps_arrays |= any(old[1] or new[1] for old, new in zip(before, after, strict=True) if old != new)
            self._readers = [readers[index] for index in steady]
            self._numbers = {tuple(part for index in steady for part in before[index][0]): number}
        return result

    def _all_readers(self) -> list[Callable[[], Any]]:
        if self._readers is None:  # found at the first call, when the helpers further down a file exist
            self._readers = list(_readers(self._function, set()))
        return self._readers


class _Itself:
    """Stands for an object by identity, and holds it so that no other can take its address."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Itself) and other.value is self.value


def _readers(function: Any, seen: set[Any]) -> Iterator[Callable[[], Any]]:
    function = getattr(function, "__wrapped__", function)
    if not isinstance(function, FunctionType) or function in seen:
        return
    if seen and (function.__module__ or "").partition(".")[0] == "lucidcv":
        return
    seen.add(function)
    names = dict.fromkeys(_global_names(function.__code__))
    found: list[Callable[[], Any]] = [partial(function.__globals__.get, name) for name in names]
    found += (partial(_contents, cell) for cell in function.__closure__ or ())
    for read in found:
        if not isinstance(read(), ModuleType):
            yield read
            yield from _readers(read(), seen)


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL"))
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)


def _contents(cell: Any) -> Any:
    with suppress(ValueError):  # not yet assigned
        return cell.cell_contents
    return None


def _snapshot(value: Any) -> tuple[list[Any], list[int]]:
    key: list[Any] = []
    arrays: list[UMat] = []
    _summarise(value, key, arrays, _DEEPEST)
    return key, [id(array) for array in arrays]


def _summarise(value: Any, key: list[Any], arrays: list[UMat], depth: int) -> None:
    if isinstance(value, UMat):
        key.append(UMat)
        arrays.append(value)
    elif isinstance(value, FunctionType | ModuleType | type):
        key.append(value)
    elif isinstance(value, tuple | list | dict) or hasattr(value, "__dict__"):
        parts = (
            value if isinstance(value, tuple | list) else (value if isinstance(value, dict) else vars(value)).values()
        )
        key += (type(value), len(parts))
        if depth and len(parts) <= _LONGEST:
            for part in parts:
                _summarise(part, key, arrays, depth - 1)
        else:
            key.append(_Itself(value))
    else:
        try:
            describe((value,), key, [], [])
        except NotReplayable:
            key.append(_Itself(value))
