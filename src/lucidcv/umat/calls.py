"""The frame around every call on arrays: its device, its errors and its way to the host."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, cast

from ..errors import FAILURES, NoDevice, NoHost, RaisedByCv2, Unsupported, UnsupportedType, error, raise_from
from ..runtime import Device, current_device
from ..runtime.fallback import refuse_if_strict, warn_once
from ..runtime.host_copy import writes_queued
from ..runtime.planning import Function
from ..runtime.profile import HOST
from ..runtime.state import forbid_replay, overriding, thread
from .base import BaseUMat
from .defaults import with_defaults
from .readback import Readback
from .refusals import reworded
from .replay import replaying
from .transfers import download, is_foreign_umat

Arguments = tuple[Any, ...]
Keywords = dict[str, Any]
Run = Callable[[Arguments, Keywords], Any]
Check = Callable[[Arguments, Keywords], None]


def device_call(
    name: str,
    host: Callable[..., Any] | None = None,
    *,
    check: Check | None = None,
    around: Callable[[Run], Run] | None = None,
    replay: bool = True,
    joins_fusion: bool = False,
) -> Callable[[Function], Function]:
    """Make a function on UMats public under `name`.

    It runs on its arrays' device, gives NumPy arrays if it got no UMat, and names itself in errors and profiles.
    Where it or the `check` of its arguments raises `Unsupported`, `host` runs with the same arguments instead.
    `around` wraps the calls that are not replayed.
    Inside `fuse`, the `evaluate` of a function that `joins_fusion` gives pending results.
    """

    def decorate(function: Function) -> Function:
        def framed(args: Arguments, kwargs: Keywords) -> Any:
            if thread.nested:
                return within_another(args, kwargs)
            try:
                try:
                    device, umats_out = device_for(args, kwargs)
                    if (recorder := thread.profile) is None:
                        return on_device(args, kwargs, device, umats_out)
                    with recorder.attempt(name, device.name):
                        result = on_device(args, kwargs, device, umats_out)
                        if joins_fusion and umats_out:
                            recorder.elementwise(name, _blocks_in((*args, *kwargs.values())), _blocks_in([result]))
                        return result
                except Unsupported as reason:
                    if host is None:
                        raise
                    try:
                        return on_host(name, str(reason), host, args, kwargs)
                    except RaisedByCv2 as refusal:
                        raise reworded(name, refusal, _type_fault(check, args, kwargs) or reason) from None
            except FAILURES as failure:
                raise_from(name, failure)

        def on_device(args: Arguments, kwargs: Keywords, device: Device, umats_out: bool) -> Any:
            for value in (*args, *kwargs.values()) if kwargs else args:
                if value is None:
                    args, kwargs = with_defaults(function, args, kwargs)
                    break
            if check is not None:
                check(args, kwargs)
            state, before = thread.__dict__, thread.device  # the dict is the quicker way in
            try:
                state["device"], state["nested"], state["umats_out"] = device, True, umats_out
                state["joining"] = thread.fusion if joins_fusion and umats_out else None
                result = function(*args, **kwargs)
                if type(result) is Readback:
                    return result.value_of_call()
                return result if umats_out else to_host(result)
            finally:
                state["device"], state["nested"], state["umats_out"], state["joining"] = before, False, True, None
                writes_queued()

        def within_another(args: Arguments, kwargs: Keywords) -> Any:
            if check is not None:
                check(args, kwargs)
            joining, thread.joining = thread.joining, None
            try:
                result = function(*args, **kwargs)
            finally:
                thread.joining = joining
            return result.value() if type(result) is Readback else result

        run = around(framed) if around else framed
        call = replaying(run, name, joins_fusion=joins_fusion) if replay else lambda *a, **k: run(a, k)
        return cast(Function, wraps(function)(call))

    return decorate


def on_host(name: str, reason: str, host: Callable[..., Any], args: Arguments, kwargs: Keywords) -> Any:
    """Run a fallback: never in strict mode, and never silently."""
    refuse_if_strict(reason)
    forbid_replay()
    try:
        with overriding(nested=True, umats_out=holds_umat(args, kwargs)):
            if (recorder := thread.profile) is None:
                result = host(*args, **kwargs)
            else:
                with recorder.call(name, HOST, reason) as row:
                    row.is_fallback = True
                    result = host(*args, **kwargs)
    except NoHost as lack:
        raise error(f"{reason}; {lack}") from None
    warn_once(name, reason)
    return result


def _type_fault(check: Check | None, args: Arguments, kwargs: Keywords) -> UnsupportedType | None:
    """What is wrong with the arrays' types. Without a device, nothing has looked at them yet."""
    try:
        if check is not None:
            check(args, kwargs)
    except Unsupported as fault:
        return fault if isinstance(fault, UnsupportedType) else None
    return None


def holds_umat(args: Arguments, kwargs: Keywords) -> bool:
    """Whether a call on the host gives UMats. One without axes is a mere number there."""
    if args and isinstance(args[0], BaseUMat) and args[0].ndim:
        return True
    return any(getattr(umat, "ndim", 1) for umat in _umats_in((*args, *kwargs.values())))


def device_for(args: Arguments, kwargs: Keywords) -> tuple[Device, bool]:
    """The device that a call runs on, and whether it was given a UMat."""
    if not thread.mode.use_opencl:
        raise NoDevice("ocl.setUseOpenCL(False) is in force")
    if args and isinstance(args[0], BaseUMat) and (device := args[0]._block.device) is not None:
        return device, True
    any_umat = False
    for umat in _umats_in((*args, *kwargs.values())):
        any_umat = True
        if isinstance(umat, BaseUMat) and umat._device is not None:
            return umat._device, True
    return current_device(), any_umat


def to_host(result: Any) -> Any:
    """`result` with each UMat in it downloaded."""
    if isinstance(result, BaseUMat):
        return download(result)
    if type(result) in (tuple, list):
        return type(result)(map(to_host, result))
    if type(result) is dict:
        return {name: to_host(part) for name, part in result.items()}
    return result


def _blocks_in(values: Any) -> list[Any]:
    return [umat._block for umat in _umats_in(values) if isinstance(umat, BaseUMat)]


def _umats_in(values: Any, depth: int = 2) -> Iterator[Any]:
    for value in values:
        if isinstance(value, BaseUMat) or is_foreign_umat(value):
            yield value
        elif depth and type(value) in (tuple, list):
            yield from _umats_in(value, depth - 1)
