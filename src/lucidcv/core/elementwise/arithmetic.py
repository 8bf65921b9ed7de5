"""Saturating arithmetic. Each function computes in the precision that cv2 does, as that decides the ties."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ...dispatch import operation
from ...dispatch.arguments import real
from ...expression.nodes import Node, apply, either, parameter
from ...expression.numbers import number, saturated
from ...expression.ops import DISTANCE, absolute, cast, compare, fma, maximum, minimum, saturate, where
from ...types import F32, F64, S8, S64, U8, DType, depth_dtype, unsigned_like
from ...umat import Array, evaluate, load_mask
from ...varying import derivable
from . import support
from .operands import Fills, Operand, Scalar, are_whole, common_type, computable, read_alike, read_array, read_pair

#: A formula of an array, a scalar and a scale, which holds for nodes and for NumPy arrays.
Formula = Callable[[Any, Any, Any], Any]


@operation(support.ADD)
def add(src1: Operand, src2: Operand, dst: Array | None = None, mask: Array | None = None, dtype: int = -1) -> Any:
    """The sum of each pair of elements, saturated to `dtype` or the first array's type."""
    return _masked(_sum(operator.add, src1, src2, dtype), dst, mask)


@operation(support.SUBTRACT)
def subtract(src1: Operand, src2: Operand, dst: Array | None = None, mask: Array | None = None, dtype: int = -1) -> Any:
    """The difference of each pair of elements, saturated to `dtype` or the first array's type."""
    return _masked(_sum(operator.sub, src1, src2, dtype), dst, mask)


@operation(support.ABSDIFF)
def absdiff(src1: Operand, src2: Operand, dst: Array | None = None) -> Any:
    """The absolute difference of each pair of elements, saturated to their type."""
    array, other, _ = read_pair(src1, src2, Fills.NUMBER)
    array = computable(array)
    if isinstance(other, Node):
        dtype = np.result_type(array.dtype, computable(other).dtype)
        return evaluate(_distance(cast(array, dtype), cast(other, dtype)), dst)
    # cv2 clamps a whole scalar to an unsigned type, but lets it lie beyond a signed one.
    work = _twice_as_wide(array.dtype) if array.dtype.kind == "i" else array.dtype
    result = saturate(_distance(cast(array, work), number(other.values, work)), array.dtype)
    if array.dtype.kind != "f":
        fractional = _distance(cast(array, F32), number(other.values, F32))
        result = either(other.whole, result, saturate(fractional, array.dtype, never_negative=True))
    return evaluate(result, dst)


@operation(support.MULTIPLY)
def multiply(src1: Operand, src2: Operand, dst: Array | None = None, scale: float = 1, dtype: int = -1) -> Any:
    """`scale` times the product of each pair of elements, saturated to `dtype` or the first array's type."""
    array, other, _ = read_pair(src1, src2, Fills.NUMBER)
    scale, result = real(scale, "scale"), depth_dtype(dtype, array.dtype)
    if isinstance(other, Scalar):
        return evaluate(_with_scalar(lambda a, b, factor: a * (b * factor), array, other, scale, result), dst)
    work = _product_type(array, other)
    return evaluate(saturate(number(scale, work) * cast(array, work) * cast(other, work), result), dst)


@operation(support.DIVIDE)
def divide(
    src1: Operand | None = None,
    src2: Operand | None = None,
    dst: Array | None = None,
    scale: float = 1,
    dtype: int = -1,
) -> Any:
    """`src1 * scale / src2`, or `scale / src2` without `src1`. An integer divided by 0 gives 0."""
    array, other, swapped = read_pair(1 if src1 is None else src1, src2, Fills.NUMBER)
    scale, result = real(scale, "scale"), depth_dtype(dtype, array.dtype)
    if isinstance(other, Node):
        work = _product_type(array, other)
        quotient = saturate(cast(array, work) * number(scale, work) / cast(other, work), result)
        return evaluate(quotient if "f" in array.dtype.kind + other.dtype.kind else _zero_where(other, quotient), dst)
    if swapped:
        quotient = _with_scalar(lambda a, b, factor: b * factor / a, array, other, scale, result)
    else:
        quotient = _with_scalar(lambda a, b, factor: a * factor / b, array, other, scale, result)
    if array.dtype.kind != "f":
        divisor = array if swapped else parameter([value != 0 for value in other.values], S8)
        # cv2 looks no further than the first number.
        quotient = either(are_whole(other.values[:1]), _zero_where(divisor, quotient), quotient)
    return evaluate(quotient, dst)


@operation(support.ADD_WEIGHTED)
def addWeighted(
    src1: Array, alpha: float, src2: Array, beta: float, gamma: float, dst: Array | None = None, dtype: int = -1
) -> Any:
    """`src1 * alpha + src2 * beta + gamma`, saturated to `dtype` or the first array's type."""
    first, second = read_array(src1, "src1"), read_array(src2, "src2")
    work = _holding_float(np.result_type(first.dtype, second.dtype))
    partial = fma(cast(second, work), number(real(beta, "beta"), work), number(real(gamma, "gamma"), work))
    total = fma(cast(first, work), number(real(alpha, "alpha"), work), partial)
    return evaluate(saturate(total, depth_dtype(dtype, first.dtype)), dst)


@operation(support.SCALE_ADD)
def scaleAdd(src1: Array, alpha: float, src2: Array, dst: Array | None = None) -> Any:
    """`src1 * alpha + src2`, saturated to their type."""
    first, second = read_alike(src1, src2, ("src1", "src2"))
    work = _holding_float(first.dtype)
    total = fma(cast(first, work), number(real(alpha, "alpha"), work), cast(second, work))
    return evaluate(saturate(total, first.dtype), dst)


@operation(support.CONVERT_SCALE_ABS)
def convertScaleAbs(src: Array, dst: Array | None = None, alpha: float = 1, beta: float = 0) -> Any:
    """`abs(src * alpha + beta)`, saturated to uint8."""
    scaled = fma(cast(read_array(src, "src"), F32), number(real(alpha, "alpha"), F32), number(real(beta, "beta"), F32))
    return evaluate(saturate(absolute(scaled), U8, never_negative=True), dst)


def _masked(result: Node, dst: Any, mask: Any) -> Any:
    return evaluate(result, dst, mask=load_mask(mask, result.pixels))


def _holding_float(dtype: DType) -> DType:
    return F32 if np.can_cast(dtype, F32) else F64


def _twice_as_wide(integers: DType) -> DType:
    return np.dtype(f"i{2 * integers.itemsize}") if integers.itemsize < S64.itemsize else F64


def _sum(formula: Callable[[Node, Node], Node], src1: Any, src2: Any, depth: int) -> Node:
    """`formula` is `operator.add` or `operator.sub`."""
    array, other, swapped = read_pair(src1, src2, Fills.NUMBER)
    result, array = depth_dtype(depth, array.dtype), computable(array)
    if isinstance(other, Node):
        return _sum_of_arrays(formula, array, computable(other), result)

    def computed_in(work: DType) -> Node:
        operands = cast(array, work), number(other.values, work)
        return saturate(formula(*operands[:: -1 if swapped else 1]), result)

    if array.dtype.kind == "f":
        return computed_in(array.dtype)
    if result == F64 or max(array.dtype.itemsize, result.itemsize) <= 2:
        return computed_in(_holding_float(result))
    return either(other.whole, computed_in(F64), computed_in(F32))


def _sum_of_arrays(formula: Callable[[Node, Node], Node], left: Node, right: Node, result: DType) -> Node:
    if left.dtype == right.dtype == result and result.kind == "u":  # compilers know these as saturating instructions
        return minimum(left, ~right) + right if formula is operator.add else maximum(left, right) - right
    work = common_type(left.dtype, right.dtype)
    if work.kind != "f":
        work = _twice_as_wide(max(left.dtype, right.dtype, key=lambda dtype: dtype.itemsize))
    return saturate(formula(cast(left, work), cast(right, work)), result)


def _distance(left: Node, right: Node) -> Node:
    if left.dtype.kind == "f":
        return absolute(left - right)
    if left.dtype.kind == "u":
        return apply(DISTANCE, left.dtype, left, right)
    bits = unsigned_like(left.dtype)
    return saturate(cast(maximum(left, right), bits) - cast(minimum(left, right), bits), left.dtype)


def _product_type(left: Node, right: Node) -> DType:
    one, other = computable(left).dtype, computable(right).dtype
    if "f" in one.kind + other.kind:
        return common_type(one, other)
    return _holding_float(one) if one == other or one.itemsize == other.itemsize == 1 else F64


def _with_scalar(formula: Formula, array: Node, scalar: Scalar, scale: float, result: DType) -> Node:
    """A product or quotient of an array, a scalar and a scale."""

    def computed_in(work: DType) -> Node:
        return saturate(formula(cast(array, work), number(scalar.values, work), number(scale, work)), result)

    if array.dtype.kind == "f" or array.dtype.itemsize > 2:
        return computed_in(F64 if array.dtype.kind != "f" else _holding_float(array.dtype))
    single_will_do = _single_will_do(formula, array.dtype, scalar.values, scale, result)
    return either(single_will_do, computed_in(F32), computed_in(F64))


@derivable
def _single_will_do(formula: Formula, dtype: DType, scalar: Sequence[float], scale: float, result: DType) -> bool:
    """For a fraction, this tries every 8-bit value, as most GPUs are many times slower in float64."""
    if are_whole(scalar) or dtype.itemsize > 1:
        return are_whole(scalar)
    every_value = np.arange(256, dtype=U8).view(dtype if dtype.kind == "i" else U8)[:, None]
    with np.errstate(all="ignore"):
        single, double = (
            saturated(formula(every_value.astype(work), np.array(scalar, work), work.type(scale)), result)
            for work in (F32, F64)
        )
    return np.array_equal(single, double)


def _zero_where(divisor: Node, quotient: Node) -> Node:
    return where(compare(divisor, "!=", 0), quotient, 0)
