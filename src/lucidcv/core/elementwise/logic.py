"""Comparing, choosing and combining bits."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from ...constants.flags import CMP_EQ, CMP_GE, CMP_GT, CMP_LE, CMP_LT, CMP_NE
from ...dispatch import elementwise_operation
from ...dispatch.arguments import one_of, real
from ...errors import BadArgument
from ...expression import ops
from ...expression.nodes import Node, planes
from ...expression.numbers import Given, compare_to_numbers, number
from ...expression.ops import MIRRORED, cast, reinterpret, saturate, where
from ...expression.ufuncs import RULES
from ...types import BOOL, F64, NUMBERS, U8, DType, storable, unsigned_like
from ...umat import Array, UMat, as_umat, evaluate, mask_for, unchanged
from . import support
from .operands import Fills, Operand, Scalar, broadcast_mask, computable, read_array, read_beside, read_pair

_SYMBOLS = {CMP_EQ: "==", CMP_GT: ">", CMP_GE: ">=", CMP_LT: "<", CMP_LE: "<=", CMP_NE: "!="}


@elementwise_operation(support.MIN)
def min(src1: Operand, src2: Operand, dst: Array | None = None) -> Array:
    """The smaller of each pair of elements."""
    return _chosen("<", src1, src2, dst)


@elementwise_operation(support.MAX)
def max(src1: Operand, src2: Operand, dst: Array | None = None) -> Array:
    """The larger of each pair of elements."""
    return _chosen(">", src1, src2, dst)


@elementwise_operation(support.BITWISE_AND)
def bitwise_and(src1: Operand, src2: Operand, dst: Array | None = None, mask: Array | None = None) -> Array:
    """The bits that both elements of each pair have."""
    return _bitwise(operator.and_, src1, src2, dst, mask)


@elementwise_operation(support.BITWISE_OR)
def bitwise_or(src1: Operand, src2: Operand, dst: Array | None = None, mask: Array | None = None) -> Array:
    """The bits that either element of each pair has."""
    return _bitwise(operator.or_, src1, src2, dst, mask)


@elementwise_operation(support.BITWISE_XOR)
def bitwise_xor(src1: Operand, src2: Operand, dst: Array | None = None, mask: Array | None = None) -> Array:
    """The bits in which each pair of elements differs."""
    return _bitwise(operator.xor, src1, src2, dst, mask)


@elementwise_operation(support.BITWISE_NOT)
def bitwise_not(src: Array, dst: Array | None = None, mask: Array | None = None) -> Array:
    """Each element with its bits inverted."""
    value = read_array(src, "src")
    return evaluate(_inverted, value, dst=dst, mask=broadcast_mask(mask, value))


@elementwise_operation(support.COMPARE)
def compare(src1: Operand, src2: Operand, cmpop: int, dst: Array | None = None) -> Array:
    """255 for each pair of elements that stands in the relation `cmpop`, and 0 for the others."""
    symbol = one_of(cmpop, "cmpop", _SYMBOLS, "CMP_EQ, CMP_NE, CMP_LT, CMP_LE, CMP_GT or CMP_GE")
    array, other, swapped = read_pair(src1, src2, Fills.SEQUENCE)
    return evaluate(_comparison, array, other, dst=dst, symbol=MIRRORED[symbol] if swapped else symbol)


@elementwise_operation(support.IN_RANGE)
def inRange(src: Array, lowerb: Operand, upperb: Operand, dst: Array | None = None) -> Array:
    """255 for each pixel whose channels all lie within their bounds, and 0 for the others."""
    value = read_array(src, "src")
    fills = Fills.SEQUENCE if value.dtype.itemsize >= 4 else Fills.OWN_TYPE
    low, high = read_beside(lowerb, value, "lowerb", fills), read_beside(upperb, value, "upperb", fills)
    if type(low) is not tuple or type(high) is not tuple:
        _check_array_bounds(value, low, high)
    return evaluate(_in_range, value, low, high, dst=dst)


@elementwise_operation(support.FINITE_MASK)
def finiteMask(src: Array, mask: Array | None = None) -> Array:
    """255 for each pixel whose channels are all finite, and 0 for the others."""
    return evaluate(_is_finite, read_array(src, "src"), dst=mask)


@elementwise_operation(support.PATCH_NANS)
def patchNaNs(a: Array, val: float = 0) -> Array:
    """Replace each NaN of `a` with `val`, in place."""
    return evaluate(_without_nans, as_umat(a, "a"), real(val, "val"), dst=a)


@elementwise_operation(support.COPY_TO)
def copyTo(src: Array, mask: Array | None, dst: Array | None = None) -> Array:
    """Copy what `mask` selects. Elsewhere a fitting `dst` keeps its values, and a new one gets 0."""
    value = read_array(src, "src")
    return evaluate(unchanged, value, dst=dst, mask=mask_for(mask, value, channels=value._layout.channels))


def _in_common_type(left: Node, right: Node) -> tuple[Node, Node]:
    dtype = np.result_type(computable(left).dtype, computable(right).dtype)
    return cast(left, dtype), cast(right, dtype)


def _comparison(array: Node, other: Node | Given, *, symbol: str) -> Node:
    if isinstance(other, Given):
        return cast(compare_to_numbers(computable(array), symbol, other), U8)
    left, right = _in_common_type(array, other)
    return cast(ops.compare(left, symbol, right), U8)


def _chosen(symbol: str, src1: Any, src2: Any, dst: Any) -> Any:
    array, other, swapped = read_pair(src1, src2, Fills.SEQUENCE)
    dtype, given = array._layout.dtype, src1 if swapped else src2
    # cv2 takes a lone value for an array that broadcasts, and so its type counts. A tuple's is float64.
    if type(other) is tuple and not isinstance(given, NUMBERS) and np.size(given) == 1:
        dtype = storable(getattr(given, "dtype", F64))
    return evaluate(_extreme, array, other, dst=dst, symbol=symbol, swapped=swapped, scalar_type=dtype)


def _extreme(array: Node, other: Node | Given, *, symbol: str, swapped: bool, scalar_type: DType) -> Node:
    """As on cv2's vector path, a pair with a NaN gives its second element."""
    pair = _in_common_type(array, number(other, scalar_type) if isinstance(other, Given) else other)
    first, second = reversed(pair) if swapped else pair
    return where(ops.compare(first, symbol, second), first, second)


def _bits(value: Node) -> Node:
    return reinterpret(value, unsigned_like(value.dtype))


def _bitwise(combine: Callable[[Node, Node], Node], src1: Any, src2: Any, dst: Any, mask: Any) -> Any:
    array, other, _ = read_pair(src1, src2, Fills.SEQUENCE)
    return evaluate(_combined_bits, array, other, dst=dst, mask=broadcast_mask(mask, array, other), combine=combine)


def _combined_bits(array: Node, other: Node | Given, *, combine: Callable[[Node, Node], Node]) -> Node:
    other = number(other, array.dtype) if isinstance(other, Given) else saturate(other, array.dtype)
    return reinterpret(combine(_bits(array), _bits(other)), array.dtype)


def _inverted(value: Node) -> Node:
    return reinterpret(RULES[np.invert](value if value.dtype == BOOL else _bits(value)), value.dtype)


def _check_array_bounds(value: UMat, *bounds: UMat | Scalar) -> None:
    """A single pixel counts as a scalar, and nothing else broadcasts."""
    sizes = {(1, 1) if isinstance(bound, tuple) else bound._layout.pixels[-2:] for bound in bounds}
    if sizes not in ({(1, 1)}, {value._layout.pixels[-2:]}):
        raise BadArgument(f"lowerb and upperb must both be scalars, or both have the size of src, {value.shape}")


def _in_range(value: Node, low: Node | Given, high: Node | Given) -> Node:
    return _in_all_channels(_within(value, ">=", low, "lowerb") & _within(value, "<=", high, "upperb"))


def _within(value: Node, symbol: str, bound: Node | Given, name: str) -> Node:
    if isinstance(bound, Given):
        return compare_to_numbers(value, symbol, bound if value.dtype.kind == "f" else bound.each(_rounded))
    if (bound.dtype, bound.channels) != (value.dtype, value.channels):
        raise BadArgument(
            f"{name} must be a scalar, or an array of src's type, not {bound.channels} channels of {bound.dtype}"
        )
    return ops.compare(value, symbol, bound)


def _rounded(bound: float) -> float:
    """cv2 rounds the bounds of integers, and takes a NaN for the highest."""
    return round(bound) if math.isfinite(bound) else -math.inf if bound < 0 else math.inf


def _is_finite(value: Node) -> Node:
    return _in_all_channels(_compared_to_infinity(value, "<"))


def _without_nans(value: Node, replacement: Given) -> Node:
    return where(_compared_to_infinity(value, ">"), number(replacement, value.dtype), value)


def _in_all_channels(condition: Node) -> Node:
    return reduce(operator.and_, planes(cast(condition, U8)) or [cast(condition, U8)])


def _compared_to_infinity(value: Node, symbol: str) -> Node:
    """Compares a float's magnitude by its bits, among which NaNs lie above infinity."""
    if value.dtype.kind != "f":
        raise BadArgument(f"the array must hold floats, not {value.dtype}")
    infinity = np.array(np.inf, value.dtype).view(unsigned_like(value.dtype)).item()
    return ops.compare(_bits(ops.absolute(value)), symbol, infinity)
