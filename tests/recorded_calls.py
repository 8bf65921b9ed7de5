"""The calls in the examples of support records as data, to be changed and then made on lucidcv or on cv2."""

from __future__ import annotations

import inspect
from dataclasses import dataclass, field, replace
from functools import reduce
from types import ModuleType

import numpy as np
from interception import samples_for

import lucidcv
from lucidcv.umat.calls import to_host


@dataclass(frozen=True)
class OnDevice:
    """What lucidcv gets as a UMat, and cv2 as a plain array. None is `UMat()`."""

    array: np.ndarray | None


def plain(value):
    return value.array if isinstance(value, OnDevice) else value


@dataclass(frozen=True)
class Call:
    """A call of a function, or of a method of what `owner` gives. An argument may be a call too."""

    path: tuple[str, ...]
    #: By position or by keyword.
    arguments: dict[int | str, object] = field(default_factory=dict)
    owner: Call | None = None

    def __str__(self):
        arguments = (f"{key}=" * isinstance(key, str) + _described(value) for key, value in self.arguments.items())
        return f"{self.owner}." * bool(self.owner) + f"{'.'.join(self.path)}({', '.join(arguments)})"

    @property
    def name(self):
        return self.path[-1]

    def function(self, module):
        return reduce(getattr, self.path, self.owner.run(module) if self.owner else module)

    def run(self, module):
        def handed_over(value):
            if isinstance(value, Call):
                return value.run(module)
            if isinstance(value, OnDevice) and module is lucidcv:
                return lucidcv.UMat() if value.array is None else lucidcv.UMat(value.array)
            value = plain(value)
            return value.copy() if isinstance(value, np.ndarray) else value

        arguments = self.mapped(handed_over).arguments
        args = [value for key, value in arguments.items() if isinstance(key, int)]
        return self.function(module)(*args, **{key: value for key, value in arguments.items() if isinstance(key, str)})

    def changed(self, key, value):
        return replace(self, arguments={**self.arguments, key: value})

    def mapped(self, change):
        """With `change` applied to each argument, and to the items of those that are lists or tuples."""

        def deep(value):
            return type(value)(map(deep, value)) if type(value) in (list, tuple) else change(value)

        return replace(self, arguments={key: deep(value) for key, value in self.arguments.items()})

    def values(self):
        """The arguments, with lists and tuples taken apart."""
        found = []
        self.mapped(found.append)
        return found


def recorded_calls(case):
    """The calls of an example that give results. Those that make objects are their owners and arguments."""
    calls = []

    def record(call):
        calls.append(call)
        return call.run(lucidcv)

    case.example.call(_Recorder(record), samples_for(case))
    return calls


def as_example_gives(case, result):
    """`result` in the form that the example's judge and tolerance are meant for, such as keypoints in a table."""
    return to_host(case.example.call(_Recorder(lambda _: result), samples_for(case)))


class _Recorder:
    """Acts as lucidcv, or as the object that `owner` makes, and has `answer(call)` give each result."""

    def __init__(self, answer, path=(), owner=None):
        self._answer, self._path, self._owner = answer, path, owner

    def __getattr__(self, name):
        path = (*self._path, name)
        value = Call(path, owner=self._owner).function(lucidcv)
        if isinstance(value, ModuleType):
            return _Recorder(self._answer, path)
        if not callable(value) or name == "KeyPoint":
            return value

        def record(*args, **kwargs):
            call = Call(path, {**dict(enumerate(args)), **kwargs}, self._owner).mapped(_as_data)
            makes_object = inspect.isclass(value) or "create" in name
            return _Recorder(self._answer, owner=call) if makes_object else self._answer(call)

        return record


def _as_data(value):
    if isinstance(value, _Recorder):
        return value._owner
    return OnDevice(value.get()) if isinstance(value, lucidcv.UMat) else value


def _described(value):
    if isinstance(value, OnDevice):
        return f"UMat({'' if value.array is None else _described(value.array)})"
    if isinstance(value, np.ndarray):
        is_constant = value.size and np.unique(value).size == 1
        return f"{value.dtype}{list(value.shape)}" + (f" of {value.flat[0]!s}" if is_constant else "")
    if type(value) in (list, tuple):
        items = ", ".join([*["..."] * (len(value) > 6), *map(_described, value[-6:])])
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if isinstance(value, Call):
        return str(value)
    return f"{type(value).__name__}()" if type(value).__name__ in ("object", "KeyPoint") else repr(value)
