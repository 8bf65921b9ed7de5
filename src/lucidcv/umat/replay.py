"""Makes a call that comes again a lookup and its launches, as even a plan's Python outlasts a small kernel.

The second call with the same layouts and other arguments is recorded. If it only allocated and launched, later ones
repeat that on their own arrays, wherever those lie.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import wraps
from typing import Any, cast

import numpy as np

from ..errors import Refused, error, raise_from
from ..runtime.launcher import NARROW_LIMIT
from ..runtime.planning import Function
from ..runtime.state import thread
from ..types import TypeCode
from .base import BaseUMat
from .recording import LARGEST_PARAMETER, NotReplayable, Recording

_MOST_SCRIPTS = 512
# After that many calls in a row that were not replayed, only one in this many is looked up. It is prime, so that it
# meets each call of a loop in the end.
_SAMPLE = 13
#: A function may look at an offset's remainder by this, and at whether it is 0, but never at more of it.
_ALIGNMENT = 32
# What a key stands for while it has no script.
_SEEN_ONCE, _NOT_REPLAYABLE = "seen once", "not replayable"


class Opaque(tuple[Any, ...]):
    """An argument that is its own key, and so holds no array and no number that equals another of a different type."""

    __slots__ = ()


_PLAIN = frozenset({bool, str, TypeCode, Opaque})


def replayed(function: Function) -> Function:
    """Replay the repeated calls of `function`, which must depend on its arguments alone."""
    call = replaying(lambda args, kwargs: function(*args, **kwargs), function.__name__)
    return cast(Function, wraps(function)(call))


def replaying(
    run: Callable[[tuple[Any, ...], dict[str, Any]], Any], name: str, *, joins_fusion: bool = False
) -> Callable[..., Any]:
    """A function that replays its repeated calls, and hands the arguments and keywords of any other to `run`."""
    scripts: dict[tuple[Any, ...], Any] = {}
    new_calls = 0

    def call(*args: Any, **kwargs: Any) -> Any:
        nonlocal new_calls
        new_calls += 1
        if (new_calls > _MOST_SCRIPTS and new_calls % _SAMPLE) or thread.recording or thread.profile:
            return run(args, kwargs)
        joins = joins_fusion and thread.fusion is not None and not thread.nested
        parts: list[Any] = [thread.mode, joins]
        arrays: list[BaseUMat] = []
        try:
            _describe(args, parts, arrays)
            if kwargs:
                parts += kwargs
                _describe(kwargs.values(), parts, arrays)
        except NotReplayable:
            return run(args, kwargs)
        script = scripts.get(key := tuple(parts)) if arrays else _NOT_REPLAYABLE
        if callable(script):
            new_calls = 0
            try:
                return script(*arrays)
            except error as failure:
                if isinstance(failure, Refused):  # the next call goes through the launcher, which adapts
                    scripts.clear()
                raise_from(name, failure)
        if script is _SEEN_ONCE:
            new_calls = 0
            result, scripts[key] = _recorded(run, args, kwargs, Recording(arrays, joins))
            return result
        if script is None:
            if len(scripts) >= _MOST_SCRIPTS:
                scripts.clear()
            scripts[key] = _SEEN_ONCE
        return run(args, kwargs)

    return call


def _describe(values: Any, key: list[Any], arrays: list[BaseUMat]) -> None:
    """Append to `key` all that a function may depend on in `values`, and collect their arrays."""
    for value in values:
        kind = type(value)
        if kind is BaseUMat._public:
            block, offset = value._block, value._offset
            if (device := block.device) is None:  # it has no buffer, though another thread may give it one meanwhile
                raise NotReplayable
            key.append(value._layout)
            key.append(device)
            if offset:
                key.append((offset % _ALIGNMENT, block.capacity > NARROW_LIMIT))
            for earlier in arrays:
                if earlier._block is block:
                    key.append(_shared(arrays, value))
                    break
            arrays.append(value)
        elif kind is int or value is None:
            key.append(value)
        elif kind is float:
            key.append(float)
            key.append(value or str(value))  # -0.0 equals 0.0
        elif kind in _PLAIN:
            key += kind, value
        elif isinstance(value, (tuple, list)):
            key += kind, len(value)
            _describe(value, key, arrays)
        elif (settings := getattr(value, "_replay_key", None)) is not None:  # of an object without other state
            key += kind, settings
        elif isinstance(value, (np.ndarray, np.generic)) and value.nbytes <= LARGEST_PARAMETER:
            key += kind, value.dtype, value.shape, value.tobytes()
        elif isinstance(value, (int, type, np.dtype, Enum)):
            key += kind, value
        elif is_dataclass(value) and value.__dataclass_params__.frozen:  # type: ignore[union-attr]
            key.append(kind)
            _describe([getattr(value, field.name) for field in fields(value)], key, arrays)
        else:
            raise NotReplayable


def _shared(arrays: list[BaseUMat], array: BaseUMat) -> tuple[str, int, int]:
    """Which earlier array has the same block, and how far apart the two lie."""
    first = [earlier._block for earlier in arrays].index(array._block)
    return "shared", first, array._offset - arrays[first]._offset


def _recorded(run: Any, args: Any, kwargs: Any, recording: Recording) -> tuple[Any, Any]:
    thread.recording = recording
    try:
        result = run(args, kwargs)
    finally:
        thread.recording = None
    try:
        return result, recording.script(result)
    except NotReplayable:
        return result, _NOT_REPLAYABLE
