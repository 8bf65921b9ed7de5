"""Remembers a function's calls as scripts, and runs those in its place."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, TypeVar, cast

from ..errors import Refused, error, raise_from
from ..runtime.recording import Recording
from ..runtime.settings import thread
from .families import Call, Families, Family
from .script import NotReplayable, Script, describe
from .shortcut import MISS, write_shortcut

Function = TypeVar("Function", bound=Callable[..., Any])

_MOST_SCRIPTS = 512
_MOST_SHORTCUTS = 4
_RUNS_BEFORE_SHORTCUT = 32
_UNSEEN = object()


def replayed(function: Function, name: str = "") -> Function:
    """Make a warm call a lookup and its launches.

    The first call with given layouts and other arguments is recorded. If it only allocated and
    launched, later ones repeat that without running `function`. So `function` must depend on its
    arguments alone. A call that transfers, or keeps an array that it made, simply runs each time.
    Calls that differ only in their numbers soon share a script too; see families.py.
    """
    scripts: dict[tuple[Any, ...], Any] = {}
    families = Families()
    #: The scripts whose shortcuts are tried first.
    recent: tuple[Script, ...] = ()
    name = name or function.__name__

    def remember(key: tuple[Any, ...], script: Script | None) -> None:
        if len(scripts) >= _MOST_SCRIPTS:
            scripts.clear()
        scripts[key] = script

    def plan(
        args: tuple[Any, ...], kwargs: dict[str, Any], key: tuple[Any, ...], arrays: list[Any], family: Family | None
    ) -> Any:
        recording = thread.recording = Recording(name)
        try:
            result = function(*args, **kwargs)
        finally:
            thread.recording = None
        script = None
        if arrays[0]._device is not None:
            with suppress(NotReplayable):
                script = Script(recording, arrays[0]._device, arrays, recording.readback or result)
        remember(key, script)
        if family and script and recording.is_repeatable and recording.readback is None:
            family.planned(Call(function, args, kwargs, arrays), script)
        return result

    def promote(script: Script, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        nonlocal recent
        if script.runs == _RUNS_BEFORE_SHORTCUT:
            script.shortcut = write_shortcut(script, args, kwargs, thread.mode)
        if script.shortcut is not None and script not in recent:
            recent = (script, *recent[: _MOST_SHORTCUTS - 1])

    def recover(failure: error, script: Script, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        nonlocal recent
        if not isinstance(failure, Refused):
            raise_from(name, failure)
        scripts.clear()  # so that the next call goes through the launcher, which adapts
        families.clear()
        recent = ()
        if len(script.steps) != 1:  # starting over would repeat the steps that ran
            raise_from(name, failure)
        return function(*args, **kwargs)

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if thread.recording is not None:
            return function(*args, **kwargs)
        mode, profile = thread.mode, thread.profile
        for script in recent if profile is None else ():
            try:
                result = script.shortcut(args, kwargs, mode)
            except error as failure:
                return recover(failure, script, args, kwargs)
            if result is not MISS:
                return result
        key: list[Any] = [mode]
        arrays: list[Any] = []
        blocks: list[Any] = []
        try:
            describe(args, key, arrays, blocks)
            if kwargs:
                key += kwargs
                describe(kwargs.values(), key, arrays, blocks)
        except NotReplayable:
            return function(*args, **kwargs)
        found = scripts.get(exact := tuple(key), _UNSEEN) if arrays else None
        if found is None:
            return function(*args, **kwargs)
        if found is _UNSEEN:
            family, numbers = families.of(args, kwargs)
            found = family.script_for(numbers) if family else None
            if found is None:
                return plan(args, kwargs, exact, arrays, family)
            remember(exact, found)
        found.runs += 1
        if found.runs >= _RUNS_BEFORE_SHORTCUT:
            promote(found, args, kwargs)
        try:
            if profile is None:
                return found.run(arrays, blocks)
            with profile.call(name, found.device.name):
                return found.run(arrays, blocks, profiled=True)
        except error as failure:
            return recover(failure, found, args, kwargs)

    return cast(Function, call)
