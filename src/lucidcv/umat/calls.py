"""The frame around every call on arrays: its device, its replay, its errors and its way to the host."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import wraps
from typing import Any, TypeVar, cast

from ..errors import FAILURES, NoDevice, NoHost, Refused, Unsupported, error, raise_from
from ..runtime import Device, current_device
from ..runtime.fallback import refuse_if_strict, warn_once
from ..runtime.profile import HOST
from ..runtime.settings import overriding, thread
from ..runtime.step import Recording
from .array import UMat
from .readback import Readback
from .script import NotReplayable, Script, describe
from .storage import download, is_foreign_umat

Function = TypeVar("Function", bound=Callable[..., Any])

_MOST_SCRIPTS = 512
_UNSEEN = object()


def replayed(function: Function, name: str = "") -> Function:
    """Make a warm call a lookup and its launches.

    The first call with given layouts and other arguments is recorded. If it only allocated and
    launched, later ones repeat that without running `function`. So `function` must depend on its
    arguments alone. A call that transfers, or keeps an array that it made, simply runs each time.
    """
    scripts: dict[tuple[Any, ...], Any] = {}
    name = name or function.__name__

    def plan(args: tuple[Any, ...], kwargs: dict[str, Any], key: tuple[Any, ...], arrays: list[Any]) -> Any:
        recording = thread.recording = Recording(name)
        try:
            result = function(*args, **kwargs)
        finally:
            thread.recording = None
        if len(scripts) >= _MOST_SCRIPTS:
            scripts.clear()
        scripts[key] = None
        if recording.usable and arrays[0]._device is not None:
            with suppress(NotReplayable):
                scripts[key] = Script(recording, arrays[0]._device, arrays, recording.readback or result)
        return result

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if thread.recording is not None:
            return function(*args, **kwargs)
        key: list[Any] = [thread.mode]
        arrays: list[Any] = []
        blocks: list[Any] = []
        try:
            describe(args, key, arrays, blocks)
            if kwargs:
                key += kwargs
                describe(kwargs.values(), key, arrays, blocks)
        except NotReplayable:
            return function(*args, **kwargs)
        script = scripts.get(tuple(key), _UNSEEN) if arrays else None
        if script is None:
            return function(*args, **kwargs)
        if script is _UNSEEN:
            return plan(args, kwargs, tuple(key), arrays)
        try:
            if thread.profile is None:
                return script.run(arrays, blocks)
            with thread.profile.call(name, script.device.name):
                return script.run(arrays, blocks, profiled=True)
        except error as failure:
            if isinstance(failure, Refused):
                scripts.clear()  # so that the next call goes through the launcher, which adapts
                if len(script.steps) == 1:
                    return function(*args, **kwargs)
            failure.func = failure.func or name
            raise

    return cast(Function, call)


def device_call(
    name: str, host: Callable[..., Any] | None = None, *, replay: bool = True
) -> Callable[[Function], Function]:
    """Make a function on UMats public under `name`.

    It runs on its arrays' device, gives NumPy arrays if it got no UMat, and names itself in errors
    and profiles. Where it raises `Unsupported`, `host` runs with the same arguments instead.
    """

    def decorate(function: Function) -> Function:
        @wraps(function)
        def framed(*args: Any, **kwargs: Any) -> Any:
            if thread.nested:
                result = function(*args, **kwargs)
                return result.value() if type(result) is Readback else result
            try:
                try:
                    return _on_device(name, function, args, kwargs)
                except Unsupported as reason:
                    if host is None:
                        raise
                    return on_host(name, str(reason), host, args, kwargs)
            except FAILURES as failure:
                raise_from(name, failure)

        return cast(Function, replayed(framed, name) if replay else framed)

    return decorate


def on_host(name: str, reason: str, host: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Run a fallback: never in strict mode, and never silently."""
    refuse_if_strict(reason)
    if thread.recording is not None:
        thread.recording.abandon()
    try:
        with overriding(nested=True, umats_out=holds_umat(args, kwargs)):
            if thread.profile is None:
                result = host(*args, **kwargs)
            else:
                with thread.profile.call(name, HOST, reason):
                    result = host(*args, **kwargs)
    except NoHost as lack:
        raise error(f"{reason}; {lack}") from None
    warn_once(name, reason)
    return result


def holds_umat(args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    return next(_umats_in((*args, *kwargs.values())), None) is not None


def device_for(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Device, bool]:
    """The device that a call runs on, and whether it was given a UMat."""
    if not thread.mode.use_opencl:
        raise NoDevice("ocl.setUseOpenCL(False) is in force")
    any_umat = False
    for umat in _umats_in((*args, *kwargs.values())):
        any_umat = True
        if isinstance(umat, UMat) and umat._device is not None:
            return umat._device, True
    return current_device(), any_umat


def to_host(result: Any) -> Any:
    """`result` with each UMat in it downloaded."""
    if isinstance(result, UMat):
        return download(result)
    if type(result) in (tuple, list):
        return type(result)(map(to_host, result))
    if type(result) is dict:
        return {name: to_host(part) for name, part in result.items()}
    return result


def _on_device(name: str, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    device, umats_out = device_for(args, kwargs)
    before, recorder = thread.device, thread.profile
    thread.device, thread.nested, thread.umats_out = device, True, umats_out
    try:
        if recorder is None:
            return _handed_over(function(*args, **kwargs), name, umats_out)
        try:
            with recorder.call(name, device.name) as row:
                return _handed_over(function(*args, **kwargs), name, umats_out)
        except Unsupported:
            recorder.withdraw(row)
            raise
    finally:
        thread.device, thread.nested, thread.umats_out = before, False, True


def _handed_over(result: Any, name: str, umats_out: bool) -> Any:
    if type(result) is Readback:
        return result.value_of_call(name)
    return result if umats_out else to_host(result)


def _umats_in(values: Any, depth: int = 2) -> Iterator[Any]:
    for value in values:
        if isinstance(value, UMat) or is_foreign_umat(value):
            yield value
        elif depth and type(value) in (tuple, list):
            yield from _umats_in(value, depth - 1)
