"""The public `apply` of a background subtractor, which has two orders of arguments in cv2."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, overload

from ...dispatch import Support, operation
from ...dispatch.algorithm import on_twin
from ...dispatch.arguments import real
from ...errors import FAILURES, raise_from
from ...types import NUMBERS
from ...umat import Array
from .subtractor import BackgroundSubtractor


def apply_method(class_name: str, support: Support) -> Callable[..., Array]:
    """The `apply` of a kind of subtractor."""
    name = f"{class_name}.apply"
    run = operation(support, name, host=on_twin("apply"), replay=False)(BackgroundSubtractor._apply)

    @overload
    def apply(
        self: BackgroundSubtractor, image: Array, fgmask: Array | None = None, learningRate: float = -1
    ) -> Array: ...
    @overload
    def apply(
        self: BackgroundSubtractor,
        image: Array,
        knownForegroundMask: Array,
        fgmask: Array | None = None,
        learningRate: float = -1,
    ) -> Array: ...
    def apply(self: BackgroundSubtractor, image: Array, *args: Any, **kwargs: Any) -> Array:
        """The frame's foreground, as 255 on 0. The model then learns from it. A batch is a sequence of frames."""
        try:
            call = image, *_read_call(*args, **kwargs)
        except FAILURES as failure:
            raise_from(name, failure)
        return run(self, *call)

    return apply


def _read_call(*args: Any, **kwargs: Any) -> tuple[Any, Any, float]:
    """The known foreground, the output and the rate, from the first of cv2's two forms that fits."""
    fits_first = len(args) < 2 or (len(args) == 2 and (args[1] is None or isinstance(args[1], NUMBERS)))
    named_too = {"knownForegroundMask", *("fgmask", "learningRate")[: len(args)]}
    if fits_first and not kwargs.keys() & named_too:
        args = None, *args
    return _second_form(*args, **kwargs)


def _second_form(knownForegroundMask: Any, fgmask: Any = None, learningRate: Any = None) -> tuple[Any, Any, float]:
    return knownForegroundMask, fgmask, -1.0 if learningRate is None else real(learningRate, "learningRate")
