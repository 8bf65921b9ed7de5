"""Hands a method's call to cv2's object with the same settings."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import wraps
from typing import Any, cast

import numpy as np

from ...dispatch.host import REFERENCE_CV2, find_cv2, run_in_cv2
from ...dispatch.routing import CV2_IS_FASTER, cv2_version
from ...errors import error
from ...runtime import current_device
from ...runtime.fallback import is_strict
from ...runtime.planning import Function
from ...runtime.profile import HOST
from ...runtime.state import thread
from ..algorithm import Algorithm
from .frames import refusing_colour


def on_twin(method: str) -> Callable[..., Any]:
    """The fallback of a method."""

    def fallback(self: Algorithm, *args: Any, **kwargs: Any) -> Any:
        with self._twin() as twin:
            return run_in_cv2(getattr(twin, method), args, kwargs, batches=True)

    return refusing_colour(fallback)


def small_frames_to_cv2(method: Function) -> Function:
    """What a `Route` does for a function: plain frames go to cv2 if the object's `_suits_cv2` says so of their size."""

    @wraps(method)
    def call(self: Any, *args: Any, **kwargs: Any) -> Any:
        first = args[0] if args else kwargs.get("I0")
        if type(first) is np.ndarray and first.ndim == 2 and all(map(_is_plain, (*args, *kwargs.values()))):
            cv2 = None if thread.nested or is_strict() else find_cv2()
            if cv2 is not None and cv2_version() >= REFERENCE_CV2:
                # Whatever fails here is tried on the device, which alone words the errors.
                with suppress(error, cv2.error):
                    if first.size and self._suits_cv2(first.shape[1], first.shape[0]):
                        with _row_in_profile(method.__qualname__), self._twin() as twin:
                            return getattr(twin, method.__name__)(*args, **kwargs)
        return method(self, *args, **kwargs)

    return cast(Function, call)


def is_small(pixels: int, *, on_gpu: int, on_cpu: int) -> bool:
    """Whether there are at most as many as the kind of device allows. The fewest start no driver."""
    return pixels <= on_gpu or (pixels <= on_cpu and current_device().kind == "cpu")


def _is_plain(value: Any) -> bool:
    return value is None or (type(value) is np.ndarray and value.ndim < 4 and value.dtype.isnative)


def _row_in_profile(name: str) -> Any:
    return thread.profile.trial(name, HOST, CV2_IS_FASTER) if thread.profile else nullcontext()
