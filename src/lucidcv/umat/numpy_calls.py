"""NumPy's functions and methods on UMats. They run on the host, and a write either reaches the UMat or raises."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..types import HostArray
from .base import BaseUMat
from .lending import for_reading, for_writing, take_back

# These need only a UMat's attributes, or make a view with its own methods.
_WITHOUT_PIXELS = frozenset(
    {np.shape, np.ndim, np.size, np.result_type, np.reshape, np.transpose, np.squeeze, np.moveaxis, np.flip}
)
_WRITING_THEIR_FIRST = frozenset({np.copyto, np.put, np.put_along_axis, np.putmask, np.place, np.fill_diagonal})


def run_function(function: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
    """NumPy's hook for its functions."""
    if function in _WITHOUT_PIXELS:
        return function.__wrapped__(*args, **kwargs)
    # Without the wrapper, a UMat that `_replaced` did not reach cannot bring the call back here.
    return in_numpy(
        getattr(function, "__wrapped__", function), args, kwargs, writes_first=function in _WRITING_THEIR_FIRST
    )


def method(name: str, *, writes: bool = False) -> Callable[..., Any]:
    """ndarray's method of this name, for UMat."""

    def on_host(self: BaseUMat, *args: Any, **kwargs: Any) -> Any:
        return in_numpy(getattr(np.ndarray, name), (self, *args), kwargs, writes_first=writes)

    on_host.__name__, on_host.__doc__ = name, f"NumPy's `ndarray.{name}`, on the host."
    return on_host


def in_numpy(function: Any, args: Sequence[Any], kwargs: dict[str, Any], *, writes_first: bool = False) -> Any:
    """Call `function` with arrays for UMats. Only `out`, and with `writes_first` the first argument, can be written."""
    read: list[HostArray] = []
    written: list[tuple[BaseUMat, HostArray]] = []

    def to_read(umat: BaseUMat) -> HostArray:
        read.append(for_reading(umat))
        return read[-1]

    def to_write(umat: BaseUMat) -> HostArray:
        written.append((umat, for_writing(umat)))
        return written[-1][1]

    def detached(result: Any) -> Any:
        """A view of lent pixels would follow some later writes and miss others."""
        if type(result) in (tuple, list) and result and isinstance(result[0], np.ndarray):
            return type(result)(map(detached, result))
        for umat, array in written:
            if result is array:
                return umat
        if isinstance(result, np.ndarray) and any(np.may_share_memory(result, array) for array in read):
            result = result.copy()
            result.flags.writeable = False
        return result

    host_args = [_replaced(value, to_write if writes_first and not at else to_read) for at, value in enumerate(args)]
    host_kwargs = {name: _replaced(value, to_write if name == "out" else to_read) for name, value in kwargs.items()}
    try:
        return detached(function(*host_args, **host_kwargs))
    finally:
        for umat, array in written:
            take_back(umat, array)


def _replaced(value: Any, lend: Callable[[BaseUMat], HostArray]) -> Any:
    if type(value) in (tuple, list):
        return type(value)([_replaced(part, lend) for part in value])
    return lend(value) if isinstance(value, BaseUMat) else value
