"""The frame around every call on arrays: its device, its errors and its way to the host."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, cast

from ..errors import FAILURES, NoDevice, NoHost, Unsupported, error, raise_from
from ..runtime import Device, current_device
from ..runtime.fallback import refuse_if_strict, warn_once
from ..runtime.profile import HOST
from ..runtime.settings import overriding, thread
from ..runtime.transfer import forbid_replay
from .array import UMat
from .defaults import with_defaults
from .readback import Readback
from .replay import Function, replayed
from .storage import download, is_foreign_umat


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
    forbid_replay()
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
    """Whether a call on the host gives UMats. One without axes is a mere number there."""
    return any(getattr(umat, "ndim", 1) for umat in _umats_in((*args, *kwargs.values())))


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
    if any(value is None for value in (*args, *kwargs.values())):
        args, kwargs = with_defaults(function, args, kwargs)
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
