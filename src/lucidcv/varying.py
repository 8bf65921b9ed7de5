"""Follows a call's numbers through its planning, so that a replay can redo just that part for other numbers.

While a `Tape` is open, a `Varying` stands in for each number. Arithmetic on it, and each `derivable` function that it
enters, goes on the tape. Whatever else looks at it, such as an `if`, leaves a condition that new numbers must meet.
So code that knows nothing of this stays right; its tape merely fits few numbers.
"""

from __future__ import annotations

import math
import operator
import pickle
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from functools import partial, wraps
from typing import Any, NoReturn, TypeVar, cast

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

NUMBERS = (int, float, np.integer, np.floating)


class _Thread(threading.local):
    tape: Tape | None = None


_thread = _Thread()


class Tape:
    """Steps from some inputs to the values that follow from them. Slots number the values, the inputs first."""

    def __init__(self, inputs: Sequence[Any]) -> None:
        self._values = list(inputs)
        self._steps: list[tuple[int, Callable[..., Any], list[int]]] = []
        self._inputs = len(inputs)
        self._known: dict[tuple[Any, ...], int] = {}
        self._settled: set[int] = set()
        self._made: list[weakref.ref[Varying]] = []
        self._complete = True

    def __enter__(self) -> None:
        _thread.tape = self

    def __exit__(self, *_: object) -> None:
        # An input that no step read is either no stand-in, or counts in some way that the tape cannot see.
        for slot in set(range(self._inputs)).difference(*(reads for _, _, reads in self._steps)):
            _pinned(self.stand_in(slot))
        _thread.tape = None

    @property
    def is_sound(self) -> bool:
        """Whether the tape saw all that became of its inputs. A stand-in that is still held would go stale."""
        return self._complete and all(made() is None for made in self._made)

    def stand_in(self, slot: int) -> Varying:
        varying = Varying(self, slot, self._values[slot])
        self._made.append(weakref.ref(varying))
        return varying

    def run(self, inputs: Sequence[Any]) -> list[Any] | None:
        """Each slot's value for other inputs; None if they fail a step or a condition."""
        values = self._values.copy()
        values[: self._inputs] = inputs
        read = values.__getitem__
        try:
            with np.errstate(all="ignore"):
                for slot, function, reads in self._steps:
                    values[slot] = function(*map(read, reads))
        except Exception:  # planning them in full raises whatever is due
            return None
        return values

    def note(self, function: Callable[..., Any], args: Sequence[Any]) -> Varying:
        reads = [self._slot_of(arg) for arg in args]
        if (key := (function, *reads)) not in self._known:
            try:
                self._known[key] = self._added(function(*(self._values[slot] for slot in reads)))
            except Exception:  # to catch this would be to branch unseen
                self._complete = False
                raise
            self._steps.append((self._known[key], function, reads))
        return self.stand_in(self._known[key])

    def settle(self, varying: Varying) -> None:
        if varying._tape is self and varying.slot not in self._settled:
            self._settled.add(varying.slot)
            self.note(_require, (varying, varying._value))

    def _slot_of(self, value: Any) -> int:
        if type(value) is Varying:
            return value.slot if value._tape is self else self._added(value._value)
        if _varies(value):
            return self.note(partial(_gathered, type(value)), value).slot
        return self._added(value)

    def _added(self, value: Any) -> int:
        self._values.append(value)
        return len(self._values) - 1


def derivable(function: Function) -> Function:
    """Make a pure function of host values one step of a tape. It then never meets a `Varying` itself."""

    @wraps(function)
    def noted(*args: Any, **kwargs: Any) -> Any:
        if _thread.tape is None or not _varies(args):
            return function(*args, **kwargs)
        return _thread.tape.note(partial(function, **kwargs) if kwargs else function, args)

    return cast(Function, noted)


def settled(value: Any) -> Any:
    """The plain value, for planning to branch on. New numbers must give an equal one."""
    if type(value) is not Varying:
        return value
    if _thread.tape is not None:
        _thread.tape.settle(value)
    return value._value


def _require(actual: Any, expected: Any) -> None:
    if actual != expected:
        raise ValueError("the numbers take another path")


def _gathered(kind: Any, *parts: Any) -> Any:
    return kind(parts)


def _varies(value: Any) -> bool:
    return type(value) is Varying or (type(value) in (tuple, list) and any(map(_varies, value)))


def _derived(function: Callable[..., Any], *args: Any) -> Any:
    if _thread.tape is None:
        return function(*(arg._value if type(arg) is Varying else arg for arg in args))
    return _thread.tape.note(function, args)


def _pinned(varying: Varying) -> Any:
    """The plain value, which new numbers must give bit for bit."""
    settled(_derived(pickle.dumps, varying))
    return varying._value


def _following(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args: _derived(function, *args)


def _settling(function: Callable[[Any], Any]) -> Callable[[Varying], Any]:
    return lambda self: settled(_derived(function, self))


def _pinning(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *args: function(_pinned(self), *args)


def _binary(function: Callable[[Any, Any], Any]) -> Callable[[Varying, Any], Any]:
    def method(self: Varying, other: Any) -> Any:
        if type(other) is Varying or isinstance(other, (*NUMBERS, np.bool_)):
            return _derived(function, self, other)
        if getattr(type(other), "_takes_varying", False):
            return NotImplemented
        return function(_pinned(self), other)

    return method


def _both_ways(function: Callable[[Any, Any], Any]) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return _binary(function), _binary(lambda right, left: function(left, right))


class Varying:
    """Passes for a number, a tuple of numbers or a small NumPy array, and for what is computed from them."""

    __slots__ = ("__weakref__", "_tape", "_value", "slot")
    __array_ufunc__ = None  # so that NumPy's scalars leave their operators to ours

    def __init__(self, tape: Tape, slot: int, value: Any) -> None:
        self._tape, self.slot, self._value = tape, slot, value

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        is_input = self.slot < self._tape._inputs  # whose types are part of a call's key
        return type(self._value) if is_input else settled(_derived(type, self))

    def __getattr__(self, name: str) -> Any:
        is_private = name.startswith("_") and not name.endswith("_")
        if is_private or not hasattr(self.__class__, name):
            raise AttributeError(name)
        if name in ("dtype", "ndim", "shape", "size"):
            return settled(_derived(getattr, self, name))
        return self.__array__() if isinstance(self._value, np.ndarray | list) else getattr(_pinned(self), name)

    def __array__(self, *_: Any, **_options: Any) -> NoReturn:
        self._tape._complete = False
        raise TypeError("NumPy cannot follow a varying number")

    def __iter__(self) -> Iterator[Any]:
        return iter([self[index] for index in range(len(self))])

    __add__, __radd__ = _both_ways(operator.add)
    __sub__, __rsub__ = _both_ways(operator.sub)
    __mul__, __rmul__ = _both_ways(operator.mul)
    __truediv__, __rtruediv__ = _both_ways(operator.truediv)
    __floordiv__, __rfloordiv__ = _both_ways(operator.floordiv)
    __mod__, __rmod__ = _both_ways(operator.mod)
    __pow__, __rpow__ = _both_ways(operator.pow)
    __lt__, __le__, __gt__, __ge__ = map(_binary, (operator.lt, operator.le, operator.gt, operator.ge))
    __eq__, __ne__ = map(_binary, (operator.eq, operator.ne))
    __neg__, __abs__, __getitem__ = _following(operator.neg), _following(abs), _following(operator.getitem)
    __floor__, __ceil__, __round__ = _following(math.floor), _following(math.ceil), _following(round)
    __bool__, __len__ = map(_settling, (bool, len))
    __int__, __float__, __index__, __hash__ = map(_pinning, (int, float, operator.index, hash))
    __repr__, __str__, __format__ = map(_pinning, (repr, str, format))
