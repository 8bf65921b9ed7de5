"""Makes a call that comes again a lookup and its launches, as even a plan's Python outlasts a small kernel.

The second call with the same layouts and other arguments is recorded. If it only allocated and launched, later ones
repeat that on their own arrays, wherever those lie.
"""

from __future__ import annotations

from dataclasses import fields, is_dataclass
from enum import Enum
from functools import wraps
from typing import Any, cast

import numpy as np

from ..errors import Refused, error, raise_from
from ..runtime import Block
from ..runtime.launcher import NARROW_LIMIT
from ..runtime.planning import Function
from ..runtime.state import thread
from ..types import TypeCode
from .base import BaseUMat
from .recording import LARGEST_PARAMETER, NotReplayable, Recording

_MOST_SCRIPTS = 512
#: A function may look at an offset's remainder by this, and at whether it is 0, but never at more of it.
_ALIGNMENT = 32
_PLAIN = frozenset({int, bool, str, type(None), TypeCode})
# What a key stands for while it has no script.
_SEEN_ONCE, _NOT_REPLAYABLE = "seen once", "not replayable"


def replayed(function: Function, name: str = "", *, joins_fusion: bool = False) -> Function:
    """Replay the repeated calls of `function`, which must depend on its arguments alone."""
    scripts: dict[tuple[Any, ...], Any] = {}
    name = name or function.__name__

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if thread.recording is not None or thread.profile is not None:
            return function(*args, **kwargs)
        joins = joins_fusion and thread.fusion is not None and not thread.nested
        parts: list[Any] = [thread.mode, joins]
        arrays: list[BaseUMat] = []
        blocks: list[Block] = []
        try:
            _describe(args, parts, arrays, blocks)
            if kwargs:
                parts += kwargs
                _describe(kwargs.values(), parts, arrays, blocks)
        except NotReplayable:
            arrays.clear()
        script = scripts.get(key := tuple(parts)) if arrays else _NOT_REPLAYABLE
        if callable(script):
            try:
                return script(arrays, blocks)
            except error as failure:
                if isinstance(failure, Refused):  # the next call goes through the launcher, which adapts
                    scripts.clear()
                raise_from(name, failure)
        if script is _SEEN_ONCE:
            result, scripts[key] = _recorded(function, args, kwargs, Recording(arrays, joins))
            return result
        if script is None:
            if len(scripts) >= _MOST_SCRIPTS:
                scripts.clear()
            scripts[key] = _SEEN_ONCE
        return function(*args, **kwargs)

    return cast(Function, call)


def _describe(values: Any, key: list[Any], arrays: list[BaseUMat], blocks: list[Block]) -> None:
    """Append to `key` all that a function may depend on in `values`, and collect their arrays."""
    for value in values:
        kind = type(value)
        if kind in _PLAIN:
            key += kind, value
        elif kind is float:
            key += kind, value or str(value)  # -0.0 equals 0.0
        elif isinstance(value, BaseUMat):
            block, offset = value._block, value._offset
            key += value._layout, block.device, offset and (offset % _ALIGNMENT, block.capacity > NARROW_LIMIT)
            if block in blocks:
                first = blocks.index(block)
                key += first, offset - arrays[first]._offset
            arrays.append(value)
            blocks.append(block)
        elif isinstance(value, (tuple, list)):
            key += kind, len(value)
            _describe(value, key, arrays, blocks)
        elif isinstance(value, (np.ndarray, np.generic)) and value.nbytes <= LARGEST_PARAMETER:
            key += kind, value.dtype, value.shape, value.tobytes()
        elif isinstance(value, (int, type, np.dtype, Enum)):
            key += kind, value
        elif is_dataclass(value) and value.__dataclass_params__.frozen:  # type: ignore[union-attr]
            key.append(kind)
            _describe([getattr(value, field.name) for field in fields(value)], key, arrays, blocks)
        else:
            raise NotReplayable


def _recorded(function: Any, args: Any, kwargs: Any, recording: Recording) -> tuple[Any, Any]:
    thread.recording = recording
    try:
        result = function(*args, **kwargs)
    finally:
        thread.recording = None
    try:
        return result, recording.script(result)
    except NotReplayable:
        return result, _NOT_REPLAYABLE
