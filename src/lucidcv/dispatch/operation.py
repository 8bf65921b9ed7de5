"""Declares one of cv2's functions as ours."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, cast

import numpy as np

from ..umat import UMat, device_call
from ..umat.replay import Function
from .host import fallback_to
from .support import RECORDS, Support


def operation(
    support: Support, name: str = "", *, host: Callable[..., Any] | None = None, replay: bool = True
) -> Callable[[Function], Function]:
    """Make a function on UMats public under cv2's name for it.

    Its first array is checked against `support`, and wherever it raises `Unsupported`, cv2's function
    of that name runs instead. A method names a `host` of its own, which `host.run_in_cv2` helps to write.
    """

    def decorate(function: Function) -> Function:
        public_name = name or function.__name__
        RECORDS[public_name] = support

        @wraps(function)
        def checked(*args: Any, **kwargs: Any) -> Any:
            first = _first_array(function, args, kwargs)
            if first is not None and first.size:
                support.check(first.dtype.newbyteorder("="), first.shape[-1] if first.ndim >= 3 else 1)
            return function(*args, **kwargs)

        fallback = host or fallback_to(public_name, support.batches)
        return device_call(public_name, fallback, replay=replay)(cast(Function, checked))

    return decorate


def _first_array(function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """The first argument, or the first after a method's `self`, if it is an array."""
    position = int("." in function.__qualname__)
    if len(args) > position:
        first = args[position]
    else:
        first = kwargs.get(list(inspect.signature(function).parameters)[position])
    # cv2 reads a flat array of up to four numbers as a scalar.
    is_array = isinstance(first, UMat) or (isinstance(first, np.ndarray) and (first.ndim > 1 or first.size > 4))
    return first if is_array else None
