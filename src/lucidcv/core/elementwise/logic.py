"""Comparing, choosing and combining bits."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from ...constants.flags import CMP_EQ, CMP_GE, CMP_GT, CMP_LE, CMP_LT, CMP_NE
from ...dispatch import operation
from ...dispatch.arguments import one_of, real
from ...errors import BadArgument
from ...expression import ops
from ...expression.nodes import Node, planes
from ...expression.numbers import compare_to_numbers, number
from ...expression.ops import MIRRORED, cast, reinterpret, saturate, where
from ...expression.ufuncs import RULES
from ...types import BOOL, U8, unsigned_like
from ...umat import Array, evaluate, load, load_mask
from ...varying import derivable
from . import support
from .operands import Fills, Operand, Scalar, computable, read_array, read_beside, read_pair

_SYMBOLS = {CMP_EQ: "==", CMP_GT: ">", CMP_GE: ">=", CMP_LT: "<", CMP_LE: "<=", CMP_NE: "!="}


@operation(support.MIN)
def min(src1: Operand, src2: Operand, dst: Array | None = None) -> Any:
    """The smaller of each pair of elements."""
    return evaluate(_extreme("<", src1, src2), dst)


@operation(support.MAX)
def max(src1: Operand, src2: Operand, dst: Array | None = None) -> Any:
    """The larger of each pair of elements."""
    return evaluate(_extreme(">", src1, src2), dst)


@operation(support.BITWISE_AND)
def bitwise_and(src1: Operand, src2: Operand, dst: Array | None = None, mask: Array | None = None) -> Any:
    """The bits that both elements of each pair have."""
    return _bitwise(operator.and_, src1, src2, dst, mask)


@operation(support.BITWISE_OR)
def bitwise_or(src1: Operand, src2: Operand, dst: Array | None = None, mask: Array | None = None) -> Any:
    """The bits that either element of each pair has."""
    return _bitwise(operator.or_, src1, src2, dst, mask)


@operation(support.BITWISE_XOR)
def bitwise_xor(src1: Operand, src2: Operand, dst: Array | None = None, mask: Array | None = None) -> Any:
    """The bits in which each pair of elements differs."""
    return _bitwise(operator.xor, src1, src2, dst, mask)


@operation(support.BITWISE_NOT)
def bitwise_not(src: Array, dst: Array | None = None, mask: Array | None = None) -> Any:
    """Each element with its bits inverted."""
    value = read_array(src, "src")
    inverted = RULES[np.invert](value if value.dtype == BOOL else _bits(value))
    return evaluate(reinterpret(inverted, value.dtype), dst, mask=load_mask(mask, value.pixels))


@operation(support.COMPARE)
def compare(src1: Operand, src2: Operand, cmpop: int, dst: Array | None = None) -> Any:
    """255 for each pair of elements that stands in the relation `cmpop`, and 0 for the others."""
    symbol = one_of(cmpop, "cmpop", _SYMBOLS, "CMP_EQ, CMP_NE, CMP_LT, CMP_LE, CMP_GT or CMP_GE")
    array, other, swapped = read_pair(src1, src2, Fills.SEQUENCE)
    if isinstance(other, Scalar):
        condition = compare_to_numbers(computable(array), MIRRORED[symbol] if swapped else symbol, other.values)
    else:
        left, right = _in_common_type(array, other)
        condition = ops.compare(left, symbol, right)
    return evaluate(cast(condition, U8), dst)


@operation(support.IN_RANGE)
def inRange(src: Array, lowerb: Operand, upperb: Operand, dst: Array | None = None) -> Any:
    """255 for each pixel whose channels all lie within their bounds, and 0 for the others."""
    value = read_array(src, "src")
    fills = Fills.SEQUENCE if value.dtype.itemsize >= 4 else Fills.OWN_TYPE
    low, high = read_beside(lowerb, value, "lowerb", fills), read_beside(upperb, value, "upperb", fills)
    return evaluate(_in_all_channels(_within(value, ">=", low, "lowerb") & _within(value, "<=", high, "upperb")), dst)


@operation(support.FINITE_MASK)
def finiteMask(src: Array, mask: Array | None = None) -> Any:
    """255 for each pixel whose channels are all finite, and 0 for the others."""
    return evaluate(_in_all_channels(_compared_to_infinity(read_array(src, "src"), "<")), mask)


@operation(support.PATCH_NANS)
def patchNaNs(a: Array, val: float = 0) -> Any:
    """Replace each NaN of `a` with `val`, in place."""
    value = load(a, "a")
    return evaluate(where(_compared_to_infinity(value, ">"), number(real(val, "val"), value.dtype), value), a)


@operation(support.COPY_TO)
def copyTo(src: Array, mask: Array | None, dst: Array | None = None) -> Any:
    """Copy what `mask` selects. Elsewhere a fitting `dst` keeps its values, and a new one gets 0."""
    value = read_array(src, "src")
    return evaluate(value, dst, mask=load_mask(mask, value.pixels, value.channels))


def _in_common_type(left: Node, right: Node) -> tuple[Node, Node]:
    dtype = np.result_type(computable(left).dtype, computable(right).dtype)
    return cast(left, dtype), cast(right, dtype)


def _extreme(symbol: str, src1: Any, src2: Any) -> Node:
    """As on cv2's vector path, a pair with a NaN gives its second element."""
    array, other, swapped = read_pair(src1, src2, Fills.SEQUENCE)
    pair = _in_common_type(array, number(other.values, array.dtype) if isinstance(other, Scalar) else other)
    first, second = reversed(pair) if swapped else pair
    return where(ops.compare(first, symbol, second), first, second)


def _bits(value: Node) -> Node:
    return reinterpret(value, unsigned_like(value.dtype))


def _bitwise(combine: Callable[[Node, Node], Node], src1: Any, src2: Any, dst: Any, mask: Any) -> Any:
    array, other, _ = read_pair(src1, src2, Fills.SEQUENCE)
    other = number(other.values, array.dtype) if isinstance(other, Scalar) else saturate(other, array.dtype)
    result = reinterpret(combine(_bits(array), _bits(other)), array.dtype)
    return evaluate(result, dst, mask=load_mask(mask, result.pixels))


def _within(value: Node, symbol: str, bound: Node | Scalar, name: str) -> Node:
    if isinstance(bound, Scalar):
        if value.dtype.kind == "f":
            return compare_to_numbers(value, symbol, bound.values)
        return compare_to_numbers(value, symbol, _rounded(bound.values))
    if (bound.dtype, bound.channels) != (value.dtype, value.channels):
        raise BadArgument(f"{name} must be a scalar, or an array of src's type, not {bound.dtype} {bound.shape}")
    return ops.compare(value, symbol, bound)


@derivable
def _rounded(bounds: Sequence[float]) -> list[float]:
    """cv2 rounds the bounds of integers, and takes a NaN for the highest."""
    return [math.inf if math.isnan(bound) else round(bound, 0) for bound in bounds]


def _in_all_channels(condition: Node) -> Node:
    return reduce(operator.and_, planes(cast(condition, U8)) or [cast(condition, U8)])


def _compared_to_infinity(value: Node, symbol: str) -> Node:
    """Compares a float's magnitude by its bits, among which NaNs lie above infinity."""
    if value.dtype.kind != "f":
        raise BadArgument(f"the array must hold floats, not {value.dtype}")
    infinity = np.array(np.inf, value.dtype).view(unsigned_like(value.dtype)).item()
    return ops.compare(_bits(ops.absolute(value)), symbol, infinity)
