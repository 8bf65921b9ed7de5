"""Reads the operands of cv2's element-wise functions: arrays, and the many spellings of a scalar."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeAlias

import numpy as np

from ...dispatch.arguments import real
from ...errors import BadArgument, BadType, Unsupported
from ...expression.nodes import Node
from ...expression.ops import cast
from ...types import BOOL, F16, F32, F64, U8, DType
from ...umat import Array, UMat, as_umat, host_array, load
from ...varying import derivable

#: An array, a number, or a number for each channel.
Operand: TypeAlias = Array | float | tuple[float, ...] | list[float]

_SCALAR_LENGTH = 4


class Fills(Enum):
    """Which spelling of a single value stands for all channels. Any other gives 0 to all but the first."""

    NUMBER = auto()  # 5
    SEQUENCE = auto()  # (5,)
    OWN_TYPE = auto()  # numpy.uint8([5]) beside an image of uint8


@dataclass(frozen=True)
class Scalar:
    """One number for all channels, or one for each."""

    values: tuple[float, ...]

    @property
    def whole(self) -> bool:
        """Whether cv2 counts it as an integer, which decides the precision that it computes in."""
        return are_whole(self.values)


@derivable
def are_whole(values: Sequence[float]) -> bool:
    return all(value.is_integer() for value in values)


def read_array(value: Any, name: str) -> Node:
    """An operand that is meant to be an array. cv2 also takes a lone scalar there, as a 4x1 matrix."""
    if isinstance(value, int | float | tuple):
        raise Unsupported(f"{name} is a scalar, not an array")
    return load(value, name)


def read_pair(src1: Any, src2: Any, fills: Fills) -> tuple[Node, Node | Scalar, bool]:
    """An array, the other operand, and whether they were given the other way round."""
    if _extent(src1) == _extent(src2) == 0:
        raise Unsupported("neither operand is an array")
    if _extent(src1) < _extent(src2):
        array = load(src2, "src2")
        other = read_beside(src1, array, "src1", fills)
        return (array, other, True) if isinstance(other, Scalar) else (other, array, False)
    array = load(src1, "src1")
    return array, read_beside(src2, array, "src2", fills), False


def read_beside(value: Any, array: Node, name: str, fills: Fills) -> Node | Scalar:
    """An operand that goes with `array`."""
    if isinstance(value, int | float | np.number):
        numbers, is_for_all = [real(value, name)], fills is Fills.NUMBER
    elif isinstance(value, tuple | list):
        numbers, is_for_all = [real(part, name) for part in value], fills is Fills.SEQUENCE
    elif _holds_scalar(value, array):
        numbers = list(_flattened(value, name))
        spellings = {Fills.NUMBER: value.ndim != 1, Fills.SEQUENCE: True, Fills.OWN_TYPE: value.dtype == array.dtype}
        is_for_all = spellings[fills]
    else:
        return load(value, name)
    return Scalar(tuple(numbers)) if is_for_all and len(numbers) == 1 else _padded(numbers, array.channels, name)


@derivable
def _flattened(value: Array, name: str) -> list[float]:
    return host_array(value, name).astype(F64).ravel().tolist()


def _padded(values: list[float], channels: int, name: str) -> Scalar:
    if len(values) > max(channels, _SCALAR_LENGTH):
        raise BadArgument(f"{name} has {len(values)} numbers for {channels} channels; for an image, give an array")
    return Scalar((*values, *[0.0] * channels)[: max(channels, 1)])


def computable(node: Node) -> Node:
    """bool counts as uint8, and float16 as float32."""
    return cast(node, {BOOL: U8, F16: F32}.get(node.dtype, node.dtype))


def common_type(one: DType, other: DType) -> DType:
    """The type in which cv2 adds or multiplies two arrays. Unlike in NumPy, float32 prevails over int32."""
    return F32 if F32 in (one, other) and max(one.itemsize, other.itemsize) <= 4 else np.result_type(one, other)


def read_alike(first: Any, second: Any, names: tuple[str, str]) -> tuple[Node, Node]:
    """Two arrays that must have one type."""
    one, other = read_array(first, names[0]), read_array(second, names[1])
    if (one.dtype, one.channels, one.pixels[-2:]) != (other.dtype, other.channels, other.pixels[-2:]):
        raise BadArgument(
            f"{names[0]} is {one.dtype} {one.shape}, but {names[1]} {other.dtype} {other.shape}; "
            "give them one size and type"
        )
    return one, other


def read_arrays(values: Any, name: str) -> list[UMat]:
    """A list of arrays. As in cv2, an array stands for the list of its slices."""
    if not isinstance(values, tuple | list | np.ndarray | UMat):
        raise BadType(f"{name} must be a list of arrays, not {type(values).__name__}")
    if not len(values):
        raise BadArgument(f"{name} is empty; give at least one array")
    return [as_umat(value, f"each of {name}") for value in values]


def refuse_tensor_form(arguments: Any) -> None:
    """cv2 5 overloads some names for arrays of any number of axes."""
    if arguments:
        raise Unsupported("the device takes this function's form for images only")


def _extent(value: Any) -> float:
    """Ranks operands: 0 for what is no array, and highest for the one that is surely an image."""
    if isinstance(value, int | float | np.number | tuple | list):
        return 0
    return 1 + int(value.size) if isinstance(value, UMat | np.ndarray) else math.inf


def _holds_scalar(value: Any, array: Node) -> bool:
    """Whether cv2 would take a small array for a scalar."""
    if not isinstance(value, UMat | np.ndarray) or not value.size or value.shape in (array.shape, array.pixels):
        return False
    if value.ndim <= 1:
        return (isinstance(value, np.ndarray) and value.size <= _SCALAR_LENGTH) or value.size == array.channels > 1
    if value.shape == (_SCALAR_LENGTH, 1) and value.dtype == F64:
        return array.pixels[-2:-1] != (_SCALAR_LENGTH,)
    by_value = array.channels > 1 or isinstance(value, np.ndarray)
    return by_value and value.shape in ((1, array.channels), (array.channels, 1))
