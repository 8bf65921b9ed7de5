"""`fuse`: runs the element-wise stretches of a function as single kernels."""

from __future__ import annotations

from contextlib import nullcontext
from functools import wraps
from typing import Any, cast

import numpy as np

from ..errors import BadType, NoDevice
from ..runtime.recording import Recording
from ..runtime.settings import overriding, thread
from ..runtime.transfer import forbid_replay
from ..umat import UMat, as_umat, download, replayed
from ..umat.calls import device_for, holds_umat, to_host
from ..umat.pending import Trace, settle
from ..umat.replay import Function
from ..umat.storage import is_foreign_umat
from .captures import Captures, State

# Beside an image, a NumPy array up to this size is a matrix or a filter that planning reads on the host.
_LARGEST_PARAMETER = 128
_STAYING = frozenset({UMat, int, float})


def fuse(function: Function) -> Function:
    """Run each element-wise stretch of `function` as one kernel, with the results it would give unfused.

    The body runs for new shapes and types and for the first few values of a number, and later calls repeat
    its launches. Other lucidcv calls in it run in order. It cannot read pixel values, nor branch on them.
    """
    if not callable(function):
        raise BadType(f"fuse: decorate a function, not {function!r}")
    name = getattr(function, "__name__", "fused")
    captures = Captures(function)

    def trace(_state: State, keywords: tuple[str, ...] | None, *values: Any) -> tuple[Any, frozenset[int]]:
        """The result, and the positions of the arguments that were written to."""
        names = keywords or ()
        count = len(values) - len(names)
        args, kwargs = values[:count], dict(zip(names, values[count:], strict=True))
        try:
            device, _ = device_for(args, kwargs)
        except NoDevice:
            forbid_replay()
            return function(*args, **kwargs), frozenset()
        traced, recording = Trace(), thread.recording or _abandoned_recording()
        row = thread.profile.call(name, device.name) if thread.profile else nullcontext()
        with overriding(trace=traced, recording=recording, device=device), row:
            result = captures.watching(lambda: function(*args, **kwargs))
            settle(traced.pending())
        recording.is_repeatable = not captures.changes_variables
        if captures.keeps_arrays:
            recording.abandon()
        return result, frozenset(
            i for i, value in enumerate(values) if isinstance(value, UMat) and value._block in traced.written
        )

    run = replayed(trace, name)

    @wraps(function)
    def fused(*args: Any, **kwargs: Any) -> Any:
        if thread.trace is not None:
            return function(*args, **kwargs)
        values = (*args, *kwargs.values()) if kwargs else args
        for value in values:
            if type(value) not in _STAYING and (isinstance(value, np.ndarray) or is_foreign_umat(value)):
                return with_transfers(args, kwargs, values)
        return run(captures.state(), tuple(kwargs) if kwargs else None, *values)[0]

    def with_transfers(args: tuple[Any, ...], kwargs: dict[str, Any], values: tuple[Any, ...]) -> Any:
        try:
            device, umats_out = device_for(args, kwargs)
        except NoDevice:
            return function(*args, **kwargs)
        with overriding(device=device):
            moved = [as_umat(value) if _is_image(value, values) else value for value in values]
        result, written = run(captures.state(), tuple(kwargs), *moved)
        for position in written:
            if isinstance(values[position], np.ndarray):
                values[position][...] = download(moved[position])
        return result if umats_out else to_host(result)

    return cast(Function, fused)


def _is_image(value: Any, values: tuple[Any, ...]) -> bool:
    if not isinstance(value, np.ndarray):
        return is_foreign_umat(value)
    if value.size > _LARGEST_PARAMETER:
        return True
    sizes = [other.size for other in values if isinstance(other, np.ndarray)]
    return value.ndim > 1 and value.size == max(sizes) and not holds_umat(values, {})


def _abandoned_recording() -> Recording:
    """While any recording is open, calls run their bodies instead of replaying, as tracing needs."""
    recording = Recording()
    recording.abandon()
    return recording
