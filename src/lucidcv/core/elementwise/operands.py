"""Reads the operands of cv2's element-wise functions: arrays, and the many spellings of a scalar."""

from __future__ import annotations

import math
from collections.abc import Sequence
from enum import Enum, auto
from functools import reduce
from typing import Any, TypeAlias

import numpy as np

from ...dispatch.arguments import channel_value
from ...errors import BadArgument, BadType, Unsupported
from ...expression.nodes import Node
from ...expression.ops import cast
from ...types import BOOL, F16, F32, F64, S32, S64, U8, DType
from ...umat import Array, UMat, as_umat, host_array, mask_for
from ...umat.base import relaid
from ...umat.elementwise import common_pixels
from ...umat.layout import image_shape

#: An array, a number, or a number for each channel.
Operand: TypeAlias = Array | float | Sequence[float]

#: One number for all channels, or one for each.
Scalar: TypeAlias = tuple[float, ...]

_SCALAR_LENGTH = 4
_NUMBERS = (float, int, np.number)
_NO_ARRAYS = (*_NUMBERS, tuple, list)


class Fills(Enum):
    """Which spelling of a single value stands for all channels. Any other gives 0 to all but the first."""

    NUMBER = auto()  # 5
    SEQUENCE = auto()  # (5,)
    OWN_TYPE = auto()  # numpy.uint8([5]) beside an image of uint8


def are_whole(values: Sequence[float]) -> bool:
    """Whether cv2 counts a scalar as an integer, which decides the precision that it computes in."""
    return all(map(float.is_integer, values))


def read_array(value: Any, name: str) -> UMat:
    """An operand that is meant to be an array. cv2 also takes a lone scalar there, as a 4x1 matrix."""
    if isinstance(value, (int, float, tuple)):
        raise Unsupported(f"{name} is a scalar, not an array")
    array: UMat = as_umat(value, name)
    return array


def read_pair(src1: Any, src2: Any, fills: Fills) -> tuple[UMat, UMat | Scalar, bool]:
    """An array, the other operand, and whether they were given the other way round."""
    first, second = _extent(src1), _extent(src2)
    if first == second == 0:
        raise Unsupported("neither operand is an array")
    if (first == 2 and _has_no_axes(src1)) or (second == 2 and _has_no_axes(src2)):  # one element
        raise Unsupported("an array without axes sets the result's type in cv2; give a number")
    if first < second:
        array = as_umat(src2, "src2")
        other = read_beside(src1, array, "src1", fills)
        return (array, other, True) if isinstance(other, tuple) else (other, array, False)
    array = as_umat(src1, "src1")
    return array, read_beside(src2, array, "src2", fills), False


def read_beside(value: Any, array: UMat, name: str, fills: Fills) -> UMat | Scalar:
    """An operand that goes with `array`."""
    if isinstance(value, _NUMBERS):
        numbers, is_for_all = [_read_number(value, name)], fills is Fills.NUMBER
    elif isinstance(value, (tuple, list)):
        # Only arithmetic pads a short tuple.
        if len(value) not in (1, array._layout.channels, _SCALAR_LENGTH) and (fills is not Fills.NUMBER or value == []):
            raise BadArgument(f"{name} has {len(value)} numbers; give one, four, or one for each channel")
        numbers, is_for_all = [_read_number(part, name) for part in value], fills is Fills.SEQUENCE
    elif _holds_scalar(value, array):
        numbers = host_array(value, name).astype(F64).ravel().tolist()
        is_for_all = value.ndim != 1 if fills is Fills.NUMBER else fills is Fills.SEQUENCE or value.dtype == array.dtype
    else:
        other: UMat = as_umat(value, name)
        return other
    if is_for_all and len(numbers) == 1:
        return tuple(numbers)
    channels = array._layout.channels
    if len(numbers) > max(channels, _SCALAR_LENGTH):
        raise BadArgument(f"{name} has {len(numbers)} numbers for {channels} channels; for an image, give an array")
    return (*numbers, *[0.0] * channels)[: channels or 1]


def broadcast_mask(value: Any, *operands: UMat | Scalar) -> UMat | None:
    """As `mask_for`, but a mask of one row or column stands for all, as in cv2's arithmetic."""
    if value is None:
        return None
    if getattr(value, "ndim", 0) == 2 and min(value.shape) == 1:
        sizes = [operand._layout.pixels[-2:] for operand in operands if isinstance(operand, UMat)]
        if (size := reduce(common_pixels, sizes)) == common_pixels(size, value.shape):
            mask = as_umat(value, "mask")
            value = relaid(mask, mask._layout.broadcast(size))
    chosen: UMat | None = mask_for(value, *operands)
    return chosen


def computable(node: Node) -> Node:
    """bool counts as uint8, and float16 as float32."""
    return cast(node, {BOOL: U8, F16: F32}.get(node.dtype, node.dtype))


def common_type(one: DType, other: DType) -> DType:
    """The type in which cv2 adds or multiplies two arrays. Unlike in NumPy, float32 prevails over int32."""
    return F32 if F32 in (one, other) and max(one.itemsize, other.itemsize) <= 4 else np.result_type(one, other)


def read_alike(first: Any, second: Any, names: tuple[str, str]) -> tuple[UMat, UMat]:
    """Two arrays that must have one type."""
    one, other = read_array(first, names[0]), read_array(second, names[1])
    if (one._layout.pixel_type, one._layout.pixels[-2:]) != (other._layout.pixel_type, other._layout.pixels[-2:]):
        raise BadArgument(
            f"{names[0]} is {one.dtype} {one.shape}, but {names[1]} {other.dtype} {other.shape}; "
            "give them one size and type"
        )
    return one, other


def read_arrays(values: Any, name: str) -> list[UMat]:
    """A list of arrays. As in cv2, an array stands for the list of its slices."""
    if not isinstance(values, (tuple, list, np.ndarray, UMat)):
        raise BadType(f"{name} must be a list of arrays, not {type(values).__name__}")
    if not len(values):
        raise BadArgument(f"{name} is empty; give at least one array")
    arrays = [as_umat(value, f"each of {name}") for value in values]
    if arrays[0].dtype in (S32, S64):
        refuse_mixed_integers(*arrays)
    return arrays


def refuse_mixed_integers(*arrays: UMat) -> None:
    if {array.dtype for array in arrays} == {S32, S64}:
        raise Unsupported("the device takes arrays of one type, where cv2 reads a UMat of int64 as int32")


def refuse_tensor_form(arguments: Any) -> None:
    """cv2 5 overloads some names for arrays of any number of axes."""
    if arguments:
        raise Unsupported("the device takes this function's form for images only")


def _read_number(value: Any, name: str) -> float:
    if type(value) is not int:
        return channel_value(value, name)
    if value.bit_length() > 63 and value != -(2**63):
        raise BadArgument(f"{name} holds {value}, which is beyond int64; give it as a float")
    return float(value)


def _has_no_axes(value: Any) -> bool:
    return isinstance(value, np.ndarray) and not value.ndim


def _extent(value: Any) -> float:
    """Ranks operands: 0 for what is no array, and highest for the one that is surely an image."""
    if isinstance(value, (UMat, np.ndarray)):
        return 1 + value.size
    return 0 if isinstance(value, _NO_ARRAYS) else math.inf


def _holds_scalar(value: Any, array: UMat) -> bool:
    """Whether cv2 would take a small array for a scalar."""
    pixels, channels = array._layout.pixels, array._layout.channels
    if not isinstance(value, (UMat, np.ndarray)) or not 0 < value.size <= max(channels, _SCALAR_LENGTH):
        return False
    if value.shape in (image_shape(pixels, channels), pixels):
        return False
    if value.ndim <= 1:
        return (isinstance(value, np.ndarray) and value.size <= _SCALAR_LENGTH) or value.size == channels > 1
    if value.shape == (_SCALAR_LENGTH, 1) and value.dtype == F64:
        return pixels[-2:-1] != (_SCALAR_LENGTH,)
    by_value = channels > 1 or isinstance(value, np.ndarray)
    return by_value and value.shape in ((1, channels), (channels, 1))
