"""Runs NumPy's own functions and methods on UMats, on the host. A write either reaches the UMat or raises."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from ..types import HostArray
from .base import BaseUMat
from .lending import for_reading, for_writing, take_back


def method(name: str, *, writes: bool = False) -> Callable[..., Any]:
    """ndarray's method of this name, for UMat."""

    def on_host(self: BaseUMat, *args: Any, **kwargs: Any) -> Any:
        return in_numpy(getattr(np.ndarray, name), (self, *args), kwargs, written_first="self" if writes else None)

    on_host.__name__, on_host.__doc__ = name, f"NumPy's `ndarray.{name}`, on the host."
    return on_host


def in_numpy(function: Any, args: Sequence[Any], kwargs: dict[str, Any], *, written_first: str | None = None) -> Any:
    """Call `function` with arrays for UMats. Only `out` can be written, and a first argument that is named here."""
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

    writable = 0 if written_first else None, _place_of_out(function.__name__) if len(args) > 1 else None
    host_args = [_replaced(value, to_write if at in writable else to_read) for at, value in enumerate(args)]
    host_kwargs = {
        name: _replaced(value, to_write if name in ("out", written_first) else to_read)
        for name, value in kwargs.items()
    }
    try:
        return detached(function(*host_args, **host_kwargs))
    finally:
        for umat, array in written:
            take_back(umat, array)


@cache
def _place_of_out(name: str) -> int | None:
    """Where `out` stands in NumPy's function of this name, and so in the method, which may have no signature."""
    function = getattr(np, name, None)
    if isinstance(function, np.ufunc):  # its hook gets `out` by keyword
        return None
    with suppress(TypeError, ValueError):
        parameters = inspect.signature(function).parameters.values()  # type: ignore[arg-type]
        return [one.name for one in parameters if one.kind <= one.POSITIONAL_OR_KEYWORD].index("out")
    return None


def _replaced(value: Any, lend: Callable[[BaseUMat], HostArray]) -> Any:
    if type(value) in (tuple, list):
        return type(value)([_replaced(part, lend) for part in value])
    return lend(value) if isinstance(value, BaseUMat) else value
