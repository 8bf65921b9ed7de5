"""`fuse`: runs the element-wise stretches of a function as single kernels."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any, cast

from ..errors import BadType, NoDevice
from ..runtime.planning import Function
from ..runtime.state import thread
from ..umat.calls import device_for
from ..umat.pending import Fusion

# Putting off a call that joins no other costs time. After this many such runs in a row, only one in so many tries.
_PATIENCE = 32


def fuse(function: Function) -> Function:
    """Run each stretch of element-wise calls on UMats in `function` as one kernel.

    The body runs on every call, and all its results and effects are those that it would have unfused.
    """
    if not callable(function):
        raise BadType(f"fuse: decorate a function, not {function!r}")
    runner = _Runner(function)

    # A plain function that refers to no state of the runtime, so that it pickles wherever `function` would.
    @wraps(function)
    def fused(*args: Any, **kwargs: Any) -> Any:
        return runner.run(args, kwargs)

    return cast(Function, fused)


class _Runner:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._runs_in_vain = 0

    def run(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if thread.fusion is not None:
            return self._function(*args, **kwargs)
        self._runs_in_vain += 1
        if self._runs_in_vain > _PATIENCE and self._runs_in_vain % _PATIENCE:
            return self._function(*args, **kwargs)
        if thread.profile is None:
            return self._fused(args, kwargs)
        try:
            name = getattr(self._function, "__name__", "fused")
            row: Any = thread.profile.call(name, device_for(args, kwargs)[0].name)
        except NoDevice:
            row = nullcontext()
        with row:
            return self._fused(args, kwargs)

    def _fused(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        fusion = Fusion(args)
        try:
            thread.fusion = fusion
            return self._function(*args, **kwargs)
        finally:
            thread.fusion = None
            fusion.close()
            if fusion.has_joined:
                self._runs_in_vain = 0
