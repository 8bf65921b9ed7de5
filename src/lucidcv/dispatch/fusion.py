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
from ..umat.fusion import Fusion

# Putting calls off costs time where few join and images are small. After this many runs in a row that gained nothing,
# only one in so many is fused.
_PATIENCE = 64


def fuse(function: Function) -> Function:
    """Run each stretch of element-wise calls on UMats in `function` as one kernel.

    The body runs on every call, and all its results and effects are those that it would have unfused.
    """
    if not callable(function):
        raise BadType(f"fuse: decorate a function, not {function!r}")
    runner = _Runner()

    # A plain function that refers to no state of the runtime, so that it pickles wherever `function` would.
    @wraps(function)
    def fused(*args: Any, **kwargs: Any) -> Any:
        runner.runs_in_vain += 1
        if runner.runs_in_vain > _PATIENCE and runner.runs_in_vain % _PATIENCE:
            return function(*args, **kwargs)
        return runner.run(function, args, kwargs)

    return cast(Function, fused)


class _Runner:
    runs_in_vain = 0

    def run(self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if thread.fusion is not None:
            self.runs_in_vain -= 1
            return function(*args, **kwargs)
        if (recorder := thread.profile) is None:
            return self._fused(function, args, kwargs)
        try:
            row: Any = recorder.call(getattr(function, "__name__", "fused"), device_for(args, kwargs)[0].name)
        except NoDevice:
            row = nullcontext()
        with row:
            return self._fused(function, args, kwargs)

    def _fused(self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        fusion = Fusion(args)
        try:
            thread.fusion = fusion
            return function(*args, **kwargs)
        finally:
            thread.fusion = None
            fusion.close()
            if fusion.gain > 0:
                self.runs_in_vain = 0
