"""Declares one of cv2's functions as ours."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import cache, partial
from typing import Any, cast

import numpy as np

from ..errors import Unsupported
from ..runtime.planning import Function
from ..types import HostArray
from ..umat import UMat, device_call
from ..umat.calls import Run
from .bindings import as_cv2_binds
from .host import fallback_to
from .routing import routed
from .support import RECORDS, Support


def operation(
    support: Support,
    name: str = "",
    *,
    host: Callable[..., Any] | None = None,
    replay: bool = True,
    joins_fusion: bool = False,
) -> Callable[[Function], Function]:
    """Make a function on UMats public under cv2's name for it.

    Its first array is checked against `support`, and wherever it raises `Unsupported`, cv2's function
    of that name runs instead. A method names a `host` of its own, such as `algorithm.on_twin` gives.
    With a `route` in `support`, calls on plain arrays run in cv2 where that is faster.
    A method with a route belongs to an `Algorithm`, whose twin then gets the call.
    """

    def decorate(function: Function) -> Function:
        public_name = name or function.__name__
        RECORDS[public_name] = support
        position = int("." in function.__qualname__)  # after a method's `self`
        taken: set[tuple[Any, int]] = set()

        def check(args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
            first = args[position] if len(args) > position else kwargs.get(_parameter_name(function, position))
            if isinstance(first, UMat):
                pixel_type = first._layout.pixel_type
            elif isinstance(first, np.ndarray) and not (joins_fusion and _may_be_scalar(first)):
                pixel_type = first.dtype, first.shape[-1] if first.ndim >= 3 else 1
            else:
                return
            if support.cv2_takes_empty and not first.size:
                raise Unsupported("the device takes no empty array here")
            if pixel_type not in taken and first.size:
                support.check(pixel_type[0].newbyteorder("="), pixel_type[1])
                taken.add(pixel_type)

        fallback = host or fallback_to(public_name, support.batches)
        around: Callable[[Run], Run] = partial(
            as_cv2_binds, public_name, function, support.tensors, lambda: public, fallback
        )
        frame = device_call(public_name, fallback, check=check, around=around, replay=replay, joins_fusion=joins_fusion)
        public: Callable[..., Any] = routed(public_name, support, frame(function), position)
        return cast(Function, public)

    return decorate


#: As `operation`, for a function that ends in `evaluate` and so joins the kernels of `fuse`.
elementwise_operation = partial(operation, joins_fusion=True)


def _may_be_scalar(array: HostArray) -> bool:
    """Whether an element-wise function may read this as a scalar, whose type does not matter."""
    return array.ndim <= 1 and array.size <= 4


@cache
def _parameter_name(function: Callable[..., Any], position: int) -> str:
    return list(inspect.signature(function).parameters)[position]
