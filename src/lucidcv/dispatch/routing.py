"""Chooses between the device and cv2 for a call on plain arrays.

cv2 gets the call if it is ordinary, if the function's `Route` says that cv2 agrees with us on it, and if the kernel
would not save what the call and its transfers cost. Whatever cv2 refuses goes to the device after all, so errors, and
the input that only we take, are the same on both routes. A method's call goes to its object's twin in cv2.
"""

from __future__ import annotations

import inspect
import os
import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property, wraps
from itertools import chain
from typing import Any

import numpy as np

from ..errors import error
from ..runtime import current_device
from ..runtime.fallback import is_strict
from ..runtime.profile import HOST
from ..runtime.state import thread
from ..types import DEPTH_OF, F64, S64, HostArray, TypeCode
from ..umat import UMat
from ..umat.calls import holds_umat
from .host import REFERENCE_CV2, find_cv2, member_at
from .signatures import signature_of
from .support import ALL_DEPTHS, Arguments, Route, Support

# What the device costs besides its kernel, in nanoseconds: the Python and the waits of one call, and the way up and
# down for each byte of the first array. Both are about the same for an H100 and for a CPU's runtime.
_CALL_COST = 150_000
_BYTE_COST = 0.2

#: The oldest version whose results were compared with ours.
_OLDEST_CV2 = (4, 10)
#: cv2 overflows on some larger numbers, and then may crash.
_LARGEST_NUMBER = 65535
#: An array of up to this many elements is a matrix, a colour or the like, and is checked as numbers are.
_MOST_NUMBERS = 16
#: cv2 may take an array of up to this many elements for a scalar.
_LONGEST_SCALAR = 4
_MOST_CHANNELS = 4
#: Below this, no square of a pixel overflows float32.
_LARGEST_PIXEL = 1e18
_NUMBERS = frozenset({int, float, bool, TypeCode, *(dtype.type for dtype in (*ALL_DEPTHS, S64))})
_DEPTHS = frozenset(ALL_DEPTHS)
_SEQUENCES = (tuple, list)
_DEPTH_PARAMETERS = frozenset({"dtype", "ddepth", "sdepth", "sqdepth"})
#: The type constants that mean the same in OpenCV 4 and 5.
_COMMON_CODES = range(-1, DEPTH_OF[F64] + 1)

# Asking os.environ for a name that it lacks raises twice inside, and takes as long as a small call in cv2.
_ENVIRONMENT = os.environ._data  # type: ignore[attr-defined]
_STRICT_KEY = os.environ.encodekey("LUCIDCV_STRICT")

CV2_IS_FASTER = "cv2 is faster for these arrays, transfers counted"
DEVICE_IS_FASTER = "the device is faster for these arrays, transfers counted"
CV2_MAY_DIFFER = "cv2 might give another result for these arguments"
CV2_REFUSES = "cv2 refuses these arguments"
NO_CV2 = "cv2 is not installed, or older than 4.10"


def routed(name: str, support: Support, on_device: Callable[..., Any], position: int) -> Callable[..., Any]:
    """`on_device`, but with the calls that cv2 does faster and alike left to cv2's `name`.

    `position` is that of the first array: 1 in a method, and otherwise 0.
    """
    if support.route is None:
        return on_device
    router = _Router(name, support, support.route, on_device, position)

    @wraps(on_device)
    def call(*args: Any, **kwargs: Any) -> Any:
        if len(args) > position and type(args[position]) is UMat:
            return on_device(*args, **kwargs)
        if thread.nested or (_STRICT_KEY in _ENVIRONMENT and is_strict()):
            return on_device(*args, **kwargs)
        return router.run(args, kwargs)

    return call


def is_quicker_in_cv2(nanoseconds: float) -> bool:
    """For a call that has no `Route`, as it only builds on one of cv2's: whether work this short should go there."""
    if nanoseconds > _CALL_COST or thread.nested or (_STRICT_KEY in _ENVIRONMENT and is_strict()):
        return False
    return _cv2() is not None and cv2_version() >= _OLDEST_CV2


def breaking_even(on_gpu: float, on_cpu: float) -> tuple[float, float]:
    """For a route's `saves`: the savings of a kernel that wins once the first array has more than so many bytes."""
    return _CALL_COST / on_gpu + _BYTE_COST, _CALL_COST / on_cpu + _BYTE_COST


def is_finite(array: HostArray) -> bool:
    """For a route's `agrees`: whether an array holds no NaN, no infinity and nothing near float32's limit."""
    return array.dtype.kind != "f" or bool(_cv2().norm(array, _cv2().NORM_L1) < _LARGEST_PIXEL)


class _Router:
    """The choice for one function or method."""

    def __init__(self, name: str, support: Support, route: Route, on_device: Callable[..., Any], position: int) -> None:
        self._name, self._route, self._on_device, self._position = name, route, on_device, position
        self._depths = _DEPTHS.intersection(support.depths)
        parameters = inspect.signature(on_device).parameters.values()
        named = [p for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]
        self._names = tuple(route.parameters or (p.name for p in named))
        self._defaults = dict.fromkeys(self._names) | {p.name: p.default for p in named if p.default is not p.empty}
        self._may_be_none = {p.name for p in named if str(p.annotation).endswith("| None")}
        self._outputs: set[str] = set()

    @cached_property
    def _in_cv2(self) -> Callable[..., Any] | None:
        """What runs a call in cv2. Its docstring also tells the outputs, and what may be left out."""
        if (cv2 := _cv2()) is None or cv2_version() < _OLDEST_CV2 or (theirs := member_at(cv2, self._name)) is None:
            return None
        signature, method = signature_of(theirs.__doc__), self._name.rpartition(".")[2]
        self._outputs = set(filter(signature.writes, self._names[self._position + 1 :]))
        self._may_be_none |= self._outputs | signature.optional.intersection(self._names)
        if self._position:
            return lambda owner, *args, **kwargs: owner._call_twin(_call, method, args, kwargs)
        return theirs if self._route.mend is None else _mending(theirs, self._route.mend)

    def run(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        in_cv2, recorder, reason = self._in_cv2, thread.profile, NO_CV2
        if in_cv2 is not None:
            host_args = tuple(map(_as_row, args)) if self._route.flat_as_row else args
            try:
                reason = self._choose(host_args, kwargs)
            except (TypeError, ValueError, LookupError, AttributeError, error, _cv2().error):
                reason = CV2_MAY_DIFFER  # the device names the argument
            if reason is CV2_IS_FASTER:
                try:
                    if recorder is None:
                        return in_cv2(*host_args, **kwargs)
                    with recorder.trial(self._name, HOST, reason):
                        return in_cv2(*host_args, **kwargs)
                except (_cv2().error, error, TypeError, SystemError):
                    reason = CV2_REFUSES
        if recorder is None or holds_umat(args, kwargs):
            return self._on_device(*args, **kwargs)
        with recorder.explaining(reason):
            return self._on_device(*args, **kwargs)

    def _choose(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
        """The reason for the route that a call takes. Each small call pays for every line here."""
        route, names, position = self._route, self._names, self._position
        first = args[position] if len(args) > position else kwargs[names[position]]
        size = 0
        for image in first if type(first) in _SEQUENCES else (first,):
            if not (_is_image(image) or self._is_flat(image)) or image.dtype not in self._depths:
                return CV2_MAY_DIFFER
            size += image.size
        if size <= (0 if route.flat_as_row else _LONGEST_SCALAR) or len(args) > len(names):
            return CV2_MAY_DIFFER
        call, outputs = self._defaults.copy(), []
        given = zip(names, args)  # noqa: B905 - the rest are left out, and the keyword is slow
        for name, value in chain(given, kwargs.items()) if kwargs else given:
            if value is None:  # as if left out
                if name not in self._may_be_none:
                    return CV2_MAY_DIFFER
                continue
            call[name] = value
            if type(value) in _NUMBERS:
                if not -_LARGEST_NUMBER <= value <= _LARGEST_NUMBER:
                    return CV2_MAY_DIFFER
                if name in _DEPTH_PARAMETERS and value not in _COMMON_CODES:
                    return CV2_MAY_DIFFER
            elif name in self._outputs:
                outputs.append(name)
            elif (value is not first and name != "self" and not _is_ordinary(value)) or (
                name == "mask" and value.shape != image.shape[:2]
            ):
                return CV2_MAY_DIFFER
        for name in outputs:
            if not self._is_free_output(name, call):
                return CV2_MAY_DIFFER
        if route.saves is not None and _device_wins(route.saves(call), size, image.itemsize):
            return DEVICE_IS_FASTER
        if route.agrees_if_older is not None and cv2_version() < REFERENCE_CV2 and not route.agrees_if_older(call):
            return CV2_MAY_DIFFER
        return CV2_IS_FASTER if route.agrees is None or route.agrees(call) else CV2_MAY_DIFFER

    def _is_flat(self, value: Any) -> bool:
        is_flat = type(value) is np.ndarray and value.ndim == 1
        return is_flat and self._route.flat_as_is and cv2_version() >= REFERENCE_CV2

    def _is_free_output(self, name: str, call: Arguments) -> bool:
        """Whether cv2 can write to an output without spoiling an input."""
        output = call[name]
        if not (_is_image(output) or self._is_flat(output)) or output.dtype not in _DEPTHS:
            return False
        for other, value in call.items():
            if value is output:
                if other != name and not (self._route.in_place and other.startswith("src")):
                    return False
            elif type(value) is np.ndarray:
                if _may_overlap(value, output):
                    return False
            elif type(value) in _SEQUENCES and any(_may_overlap(part, output) for part in value):
                return False
        return True


def _may_overlap(value: Any, output: HostArray) -> bool:
    """Asking NumPy is slow, and needless for a number or for two arrays that own their memory."""
    if type(value) is not np.ndarray or (value is not output and value.flags.owndata and output.flags.owndata):
        return False
    return np.may_share_memory(value, output)


def _call(function: Callable[..., Any], args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
    return function(*args, **kwargs)


def _mending(function: Callable[..., Any], mend: Callable[[Any], None]) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        mend(result := function(*args, **kwargs))
        return result

    return call


def _device_wins(savings: tuple[float, float], size: int, item_size: int) -> bool:
    cost = _CALL_COST / size + _BYTE_COST * item_size
    if max(savings) <= cost:  # so a small call starts no driver
        return False
    try:
        return savings[current_device().kind == "cpu"] > cost
    except error:  # the call's frame falls back, or raises, as it does for any other call
        return True


def _is_image(value: Any) -> bool:
    if type(value) is not np.ndarray or not value.size:
        return False
    return value.ndim == 2 or (value.ndim == 3 and value.shape[2] <= _MOST_CHANNELS)


def _is_ordinary(value: Any) -> bool:
    """Whether an argument is a sequence of moderate numbers, or an array that cv2 reads as we do."""
    if type(value) in _SEQUENCES:
        for number in value:
            if type(number) not in _NUMBERS or not -_LARGEST_NUMBER <= number <= _LARGEST_NUMBER:
                return False
        return len(value) > 0
    if not (_is_image(value) or (type(value) is np.ndarray and value.ndim == 1 and value.size)):
        return False
    if value.size > _MOST_NUMBERS or value.itemsize <= 2:
        return value.dtype in _DEPTHS
    is_matrix_or_points = value.ndim < 3 or value.shape[1:] == (1, 2)
    is_readable = is_matrix_or_points and (value.dtype in _DEPTHS or value.dtype == S64)
    return is_readable and sum(map(abs, value.ravel().tolist())) <= _LARGEST_NUMBER


def _as_row(value: Any) -> Any:
    """A flat array as one row, where cv2 4 would see a column."""
    return value[None] if type(value) is np.ndarray and value.ndim == 1 else value


@cache
def _cv2() -> Any:
    return find_cv2()


@cache
def cv2_version() -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", _cv2().__version__)[:2]))
