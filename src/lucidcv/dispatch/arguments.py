"""Reads the plain arguments of functions, with errors that name them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import numpy as np

from ..errors import BadArgument, BadType, Unsupported
from ..integers import INT_MAX
from ..types import F32, F64, INTEGERS, NUMBERS, HostArray
from ..umat import host_array

Choice = TypeVar("Choice")

_FLOAT32_LIMIT = 2.0**128 - 2.0**103
_ZEROS = 0.0, 0.0, 0.0, 0.0
_FLAGS = (int, np.integer, np.bool_)


def whole(value: Any, name: str, low: int = -INT_MAX - 1, high: int = INT_MAX) -> int:
    """An integer from `low` to `high`."""
    if type(value) is int and low <= value <= high:
        return value
    if not isinstance(value, INTEGERS) or type(value) is bool:
        raise BadType(f"{name} must be a whole number, not {value!r}")
    if not low <= value <= high:
        raise BadArgument(f"{name} must be from {low} to {high}, not {value}")
    return int(value)


def real(value: Any, name: str, *, finite: bool = False) -> float:
    """A number."""
    if type(value) is not float and (not isinstance(value, NUMBERS) or type(value) is bool):
        raise BadType(f"{name} must be a number, not {value!r}")
    if finite and not math.isfinite(value):
        raise BadArgument(f"{name} must be finite, not {value}")
    return float(value)


def real32(value: Any, name: str) -> float:
    """A number that cv2 keeps as a float32."""
    number = real(value, name)
    return float(F32.type(number)) if abs(number) < _FLOAT32_LIMIT else number * math.inf


def channel_value(value: Any, name: str) -> float:
    """One number of a scalar, where cv2 also takes True and False."""
    return float(value) if isinstance(value, NUMBERS) else real(value, name)


def check_ordinary(numbers: Iterable[float], name: str, limit: float = INT_MAX) -> None:
    """Leave NaN and numbers beyond `limit` to cv2, whose results for them differ from one function to the next."""
    for number in numbers:
        if not abs(number) <= limit:
            raise Unsupported(f"the device does not take {number} for {name}")


def flag(value: Any, name: str) -> bool:
    """True or False, or as in cv2 a whole number for one."""
    if not isinstance(value, _FLAGS):
        raise BadType(f"{name} must be True or False, not {value!r}")
    return bool(value)


def optional_flag(value: Any, name: str) -> bool:
    """As `flag`, where None means False."""
    return value is not None and flag(value, name)


def pair(value: Any, name: str, low: int = -INT_MAX - 1, high: int = INT_MAX) -> tuple[int, int]:
    """A size (width, height) or a point (x, y)."""
    if type(value) is tuple and len(value) == 2:
        x, y = value
        if type(x) is type(y) is int and low <= x <= high and low <= y <= high:
            return value
    if not isinstance(value, (tuple, list, np.ndarray)) or getattr(value, "ndim", 1) != 1 or len(value) != 2:
        raise BadType(f"{name} must be two whole numbers, not {value!r}")
    return whole(value[0], name, low, high), whole(value[1], name, low, high)


def scalar(value: Any, name: str, default: tuple[float, ...] = _ZEROS) -> tuple[float, ...]:
    """OpenCV's Scalar. A bare number is padded with zeros, and a short sequence with the parameter's `default`."""
    if isinstance(value, NUMBERS):
        return float(value), 0.0, 0.0, 0.0
    values = value if isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim) else (value,)
    if len(values) > 4:
        raise BadArgument(f"{name} must be a number or up to four, not {len(values)}")
    return (*[channel_value(part, name) for part in values], *default[len(values) :])


def matrix(value: Any, name: str, shape: tuple[int, int] | None = None) -> HostArray:
    """A small matrix that planning reads on the host, as float64."""
    array = host_array(value, name).astype(F64, copy=False)
    if shape is not None and array.shape != shape:
        raise BadArgument(f"{name} must have the shape {shape}, not {array.shape}")
    return array


def one_of(value: Any, name: str, choices: Mapping[int, Choice], spelled: str) -> Choice:
    """What a constant stands for. `spelled` lists the constants for the error."""
    if whole(value, name) not in choices:
        raise BadArgument(f"{name} must be {spelled}, not {value}")
    return choices[value]
