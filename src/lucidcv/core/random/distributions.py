"""randu and randn."""

from __future__ import annotations

import math
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache, wraps
from typing import Any, cast

import numpy as np

from ...dispatch import operation
from ...dispatch.arguments import channel_value, check_ordinary
from ...dispatch.host import find_cv2
from ...errors import BadArgument, BadType, Unsupported
from ...integers import ceil_div
from ...runtime import Block, Device, Source, current_device, launch
from ...runtime.fallback import is_strict
from ...runtime.planning import Function, read_only
from ...runtime.profile import HOST
from ...runtime.state import thread
from ...types import BOOL, F16, F32, F64, NUMBERS, S32, DType, storable
from ...umat import Array, UMat, as_umat, empty, host_array
from ...umat.destination import deliver, fitting
from ...umat.writes import before_writing
from ..elementwise.operands import Operand
from . import support
from .generator import next_stream

_RANDOM = Source(__file__, "random.cl")

# As in random.cl: each _SPAN counters give _WORDS numbers each.
_SPAN, _WORDS = 32, 4
_SCALAR_LENGTH = 4
# The kernel writes neither of these, so they are converted afterwards.
_MADE_AS = {F16: F32, BOOL: S32}
_LARGEST_FLOAT32, _LARGEST_FLOAT64 = float(np.finfo(F32).max), float(np.finfo(F64).max)


class Distribution(IntEnum):
    """See random.cl."""

    WHOLE = 0
    FRACTION = 1
    NORMAL = 2


def _arrays_in_cv2(on_device: Function) -> Function:
    """Leave every plain array to cv2, so that a seeded program gets the same numbers as with cv2."""
    name = on_device.__name__

    @wraps(on_device)
    def call(*args: Any, **kwargs: Any) -> Any:
        given, cv2 = (*args, *kwargs.values()), find_cv2()
        if cv2 is None or any(isinstance(value, UMat) for value in given) or is_strict():
            return on_device(*args, **kwargs)
        try:
            if (recorder := thread.profile) is None:
                return getattr(cv2, name)(*args, **kwargs)
            with recorder.trial(name, HOST, "plain arrays get cv2's own random numbers"):
                return getattr(cv2, name)(*args, **kwargs)
        except (cv2.error, TypeError, SystemError):  # the device takes more, and has clearer errors
            return on_device(*args, **kwargs)

    return cast(Function, call)


@_arrays_in_cv2
@operation(support.RANDU, replay=False)
def randu(dst: Array, low: Operand, high: Operand) -> Array:
    """Fill `dst` with numbers from `low` up to, but without, `high`. A bare number is for the first channel alone."""
    dtype, channels = _pixel_type(dst)
    bounds = _per_channel(low, "low", dtype, channels), _per_channel(high, "high", dtype, channels)
    return _filled(dst, dtype, Distribution.FRACTION if dtype.kind == "f" else Distribution.WHOLE, *bounds)


@_arrays_in_cv2
@operation(support.RANDN, replay=False)
def randn(dst: Array, mean: Operand, stddev: Operand) -> Array:
    """Fill `dst` with normally distributed numbers, saturated. A bare number is for the first channel alone."""
    dtype, channels = _pixel_type(dst)
    if channels > 1 and getattr(stddev, "shape", None) == (channels, channels):
        raise Unsupported("the device takes a stddev for each channel, not a matrix")
    moments = _per_channel(mean, "mean", dtype, channels), _per_channel(stddev, "stddev", dtype, channels)
    return _filled(dst, dtype, Distribution.NORMAL, *moments)


def _pixel_type(dst: Any) -> tuple[DType, int]:
    if not isinstance(dst, UMat | np.ndarray):
        raise BadType(f"dst must be a UMat or a NumPy array to fill, not {type(dst).__name__}")
    if not dst.size:
        raise BadArgument(f"dst is empty (its shape is {dst.shape}); give an array of the size and type to fill")
    return storable(dst.dtype), dst.shape[-1] if dst.ndim >= 3 else 1


def _per_channel(value: Any, name: str, dtype: DType, channels: int) -> tuple[float, ...]:
    for part in value if type(value) is tuple else ():
        channel_value(part, name)
    given = host_array(value, name)
    if isinstance(value, NUMBERS):
        numbers = [float(value)] + [0.0] * (channels - 1)
    else:
        is_list = given.ndim <= 2 and given.size in (1, *given.shape)
        if not is_list or not (given.size in (1, channels) or channels < given.size == _SCALAR_LENGTH):
            raise BadArgument(
                f"{name} has the shape {given.shape}; give one number, or one for each of {channels} channels"
            )
        numbers = (given.astype(F64).ravel().tolist() * channels)[:channels]
    check_ordinary(numbers, name, _LARGEST_FLOAT64 if dtype == F64 else _LARGEST_FLOAT32)
    return tuple(numbers)


def _filled(dst: Any, dtype: DType, distribution: Distribution, first: Sequence[float], second: Sequence[float]) -> Any:
    """`first` and `second` are the distribution's two parameters, by channel."""
    fitting(dst, dst.shape, dtype)  # refuses a read-only array
    device, made_as, pairs = current_device(), _MADE_AS.get(dtype, dtype), tuple(zip(first, second, strict=True))
    pairs = pairs if len(set(pairs)) > 1 else pairs[:1]
    table, work_type = _parameters(device, distribution, dtype, pairs)
    is_direct = isinstance(dst, UMat) and dst._layout.contiguous and made_as == dtype
    out = as_umat(dst, "dst") if is_direct else empty(dst.shape, made_as)
    before_writing(out)
    lanes = device.tuning.random_lanes
    kernel = _RANDOM.kernel(
        "fill_random",
        T=made_as,
        WORK=work_type,
        IS_FLOAT=made_as.kind == "f",
        IS_WIDE=work_type.itemsize == 8,
        DISTRIBUTION=int(distribution),
        CHANNELS=len(pairs),
        LANES=lanes,
    )
    launch(kernel, (ceil_div(out.size, _WORDS * _SPAN) * _SPAN // lanes,), out, out.size, next_stream(), table)
    return deliver(out if made_as == dtype else out.astype(dtype), dst)


@lru_cache(maxsize=256)
def _parameters(
    device: Device, distribution: Distribution, dtype: DType, pairs: tuple[tuple[float, float], ...]
) -> tuple[Block, DType]:
    """The kernel's table for each channel's pair of parameters, and the type of its entries."""
    if distribution is Distribution.WHOLE:
        work_type = dtype if dtype.itemsize >= S32.itemsize else S32
        columns = [_whole_range(min(pair), max(pair), work_type) for pair in pairs]
        table = np.array(columns, f"u{work_type.itemsize}")
    else:
        work_type = F64 if dtype == F64 else F32
        is_normal = distribution is Distribution.NORMAL
        table = np.array(
            pairs if is_normal else [_float_range(min(pair), max(pair), dtype) for pair in pairs], work_type
        )
    return read_only(device, table.T.take(range(len(pairs) + _SPAN), axis=1, mode="wrap").tobytes()), work_type


def _whole_range(low: float, high: float, work_type: DType) -> tuple[int, int]:
    """The bits of the least number, and how many there are."""
    limits = np.iinfo(work_type)
    least, end = (min(max(bound, limits.min), limits.max) for bound in (math.ceil(low), math.floor(high)))
    return least % 2**limits.bits, max(end - least, 0)


def _float_range(low: float, high: float, dtype: DType) -> tuple[float, ...]:
    """The middle, half the width, and the least and the greatest number."""
    with np.errstate(over="ignore"):
        least, end = np.array([low, high]).astype(dtype)
    return low / 2 + high / 2, high / 2 - low / 2, least, np.nextafter(end, least)
