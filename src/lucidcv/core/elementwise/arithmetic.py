"""Saturating arithmetic. Each function computes in the precision that cv2 does, as that decides the ties."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import Any, overload

import numpy as np

from ...dispatch import elementwise_operation
from ...dispatch.arguments import check_ordinary, real
from ...dispatch.per_image import is_per_image
from ...errors import BadArgument
from ...expression.nodes import Node, apply
from ...expression.numbers import Given, derived, either, number, saturated
from ...expression.ops import DISTANCE, absolute, cast, compare, fma, maximum, minimum, saturate, where
from ...types import F32, F64, S8, S64, U8, U16, DType, HostArray, depth_dtype, unsigned_like
from ...umat import Array, evaluate
from . import support
from .operands import (
    Fills,
    Operand,
    are_whole,
    broadcast_mask,
    common_type,
    computable,
    read_alike,
    read_array,
    read_pair,
)
from .per_image import SCALE_ON_HOST, scale_each

#: A product or quotient of an array, a scalar and a scale, which holds for nodes and for NumPy arrays.
Rule = Callable[[Any, Any, Any], Any]


@elementwise_operation(support.ADD)
def add(src1: Operand, src2: Operand, dst: Array | None = None, mask: Array | None = None, dtype: int = -1) -> Array:
    """The sum of each pair of elements, saturated to `dtype` or the first array's type."""
    return _combined(operator.add, src1, src2, dst, mask, dtype)


@elementwise_operation(support.SUBTRACT)
def subtract(
    src1: Operand, src2: Operand, dst: Array | None = None, mask: Array | None = None, dtype: int = -1
) -> Array:
    """The difference of each pair of elements, saturated to `dtype` or the first array's type."""
    return _combined(operator.sub, src1, src2, dst, mask, dtype)


@elementwise_operation(support.ABSDIFF)
def absdiff(src1: Operand, src2: Operand, dst: Array | None = None) -> Array:
    """The absolute difference of each pair of elements, saturated to their type."""
    array, other, _ = read_pair(src1, src2, Fills.NUMBER)
    return evaluate(_absolute_difference, array, other, dst=dst)


@elementwise_operation(support.MULTIPLY)
def multiply(src1: Operand, src2: Operand, dst: Array | None = None, scale: float = 1, dtype: int = -1) -> Array:
    """`scale` times the product of each pair of elements, saturated to `dtype` or the first array's type."""
    array, other, _ = read_pair(src1, src2, Fills.NUMBER)
    return evaluate(_product, array, other, real(scale, "scale"), dst=dst, result=depth_dtype(dtype, array.dtype))


@overload
def divide(src1: Operand, src2: Operand, dst: Array | None = None, scale: float = 1, dtype: int = -1) -> Array: ...
@overload
def divide(*, scale: float, src2: Array, dst: Array | None = None, dtype: int = -1) -> Array: ...
@elementwise_operation(support.DIVIDE)
def divide(
    src1: Operand | None = None,
    src2: Operand | None = None,
    dst: Array | None = None,
    scale: float | None = None,
    dtype: int = -1,
) -> Array:
    """`src1 * scale / src2`, or `scale / src2` without `src1`. An integer divided by 0 gives 0."""
    if src1 is None and scale is None:
        raise BadArgument("give src1 or scale, to be divided by src2")
    array, other, swapped = read_pair(1 if src1 is None else src1, src2, Fills.NUMBER)
    scale, result = 1.0 if scale is None else real(scale, "scale"), depth_dtype(dtype, array.dtype)
    return evaluate(_quotient, array, other, scale, dst=dst, result=result, swapped=swapped)


@elementwise_operation(support.ADD_WEIGHTED)
def addWeighted(
    src1: Array, alpha: float, src2: Array, beta: float, gamma: float, dst: Array | None = None, dtype: int = -1
) -> Array:
    """`src1 * alpha + src2 * beta + gamma`, saturated to `dtype` or the first array's type."""
    first, second = read_array(src1, "src1"), read_array(src2, "src2")
    weights = real(alpha, "alpha"), real(beta, "beta"), real(gamma, "gamma")
    return evaluate(_weighted_sum, first, second, *weights, dst=dst, result=depth_dtype(dtype, first.dtype))


@elementwise_operation(support.SCALE_ADD)
def scaleAdd(src1: Array, alpha: float, src2: Array, dst: Array | None = None) -> Array:
    """`src1 * alpha + src2`, saturated to their type."""
    return evaluate(_scaled_sum, *read_alike(src1, src2, ("src1", "src2")), real(alpha, "alpha"), dst=dst)


@elementwise_operation(support.CONVERT_SCALE_ABS, host=SCALE_ON_HOST)
def convertScaleAbs(src: Array, dst: Array | None = None, alpha: Operand = 1, beta: Operand = 0) -> Array:
    """`abs(src * alpha + beta)`, saturated to uint8. A batch takes an `alpha` or a `beta` for each image too."""
    if is_per_image(alpha) or is_per_image(beta):
        return scale_each(read_array(src, "src"), alpha, beta, dst)
    value, alpha = read_array(src, "src"), real(alpha, "alpha")
    if value._layout.dtype.kind == "b":
        check_ordinary((alpha,), "the alpha of a bool image")
    return evaluate(_scaled_magnitude, value, alpha, real(beta, "beta"), dst=dst)


def _combined(combine: Callable[[Node, Node], Node], src1: Any, src2: Any, dst: Any, mask: Any, depth: int) -> Any:
    array, other, swapped = read_pair(src1, src2, Fills.NUMBER)
    result, mask = depth_dtype(depth, array.dtype), broadcast_mask(mask, array, other)
    return evaluate(_sum, array, other, dst=dst, mask=mask, combine=combine, result=result, swapped=swapped)


def _absolute_difference(array: Node, other: Node | Given) -> Node:
    array = computable(array)
    if isinstance(other, Node):
        dtype = np.result_type(array.dtype, computable(other).dtype)
        return _distance(cast(array, dtype), cast(other, dtype))
    # cv2 clamps a whole scalar to an unsigned type, but lets it lie beyond a signed one.
    work = _twice_as_wide(array.dtype) if array.dtype.kind == "i" else array.dtype
    result = saturate(_distance(cast(array, work), number(other, work)), array.dtype)
    if array.dtype.kind == "f":
        return result
    fractional = _distance(cast(array, F32), number(other, F32))
    return either(derived(are_whole, other), result, saturate(fractional, array.dtype, never_negative=True))


def _product(array: Node, other: Node | Given, scale: Given, *, result: DType) -> Node:
    if isinstance(other, Given):
        return _with_scalar(lambda a, b, factor: a * (b * factor), array, other, scale, result)
    work = _product_type(array, other)
    scaled = saturate(number(scale, work) * cast(array, work) * cast(other, work), result)
    if not array.dtype == other.dtype == result == U8:
        return scaled
    return either(scale.each(lambda value: value == 1), saturate(cast(array, U16) * cast(other, U16), U8), scaled)


def _quotient(array: Node, other: Node | Given, scale: Given, *, result: DType, swapped: bool) -> Node:
    if isinstance(other, Node):
        work = _product_type(array, other)
        quotient = saturate(cast(array, work) * number(scale, work) / cast(other, work), result)
        return quotient if "f" in array.dtype.kind + other.dtype.kind else _zero_where(other, quotient)
    if swapped:
        quotient = _with_scalar(lambda a, b, factor: b * factor / a, array, other, scale, result)
    else:
        quotient = _with_scalar(lambda a, b, factor: a * factor / b, array, other, scale, result)
    if array.dtype.kind == "f":
        return quotient
    divisor = array if swapped else number(other.each(bool), S8)
    # cv2 looks no further than the first number.
    return either(derived(lambda values: values[0].is_integer(), other), _zero_where(divisor, quotient), quotient)


def _weighted_sum(first: Node, second: Node, alpha: Given, beta: Given, gamma: Given, *, result: DType) -> Node:
    work = _holding_float(np.result_type(first.dtype, second.dtype))
    rest = fma(cast(second, work), number(beta, work), number(gamma, work))
    return saturate(fma(cast(first, work), number(alpha, work), rest), result)


def _scaled_sum(first: Node, second: Node, alpha: Given) -> Node:
    work = _holding_float(first.dtype)
    return saturate(fma(cast(first, work), number(alpha, work), cast(second, work)), first.dtype)


def _scaled_magnitude(value: Node, alpha: Given, beta: Given) -> Node:
    scaled = fma(cast(value, F32), number(alpha, F32), number(beta, F32))
    return saturate(absolute(scaled), U8, never_negative=True)


def _holding_float(dtype: DType) -> DType:
    return F32 if np.can_cast(dtype, F32) else F64


def _twice_as_wide(integers: DType) -> DType:
    return np.dtype(f"i{2 * integers.itemsize}") if integers.itemsize < S64.itemsize else F64


def _sum(
    array: Node, other: Node | Given, *, combine: Callable[[Node, Node], Node], result: DType, swapped: bool
) -> Node:
    """`combine` is `operator.add` or `operator.sub`."""
    array = computable(array)
    if isinstance(other, Node):
        return _sum_of_arrays(combine, array, computable(other), result)

    def computed_in(work: DType) -> Node:
        operands = cast(array, work), number(other, work)
        return saturate(combine(*operands[:: -1 if swapped else 1]), result)

    if array.dtype.kind == "f":
        return computed_in(array.dtype)
    if result == F64 or max(array.dtype.itemsize, result.itemsize) <= 2:
        return computed_in(_holding_float(result))
    return either(derived(are_whole, other), computed_in(F64), computed_in(F32))


def _sum_of_arrays(combine: Callable[[Node, Node], Node], left: Node, right: Node, result: DType) -> Node:
    if left.dtype == right.dtype == result and result.kind == "u":  # compilers know these as saturating instructions
        return minimum(left, ~right) + right if combine is operator.add else maximum(left, right) - right
    work = common_type(left.dtype, right.dtype)
    if work.kind != "f":
        work = _twice_as_wide(max(left.dtype, right.dtype, key=lambda dtype: dtype.itemsize))
    return saturate(combine(cast(left, work), cast(right, work)), result)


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


def _with_scalar(rule: Rule, array: Node, scalar: Given, scale: Given, result: DType) -> Node:
    def computed_in(work: DType) -> Node:
        return saturate(rule(cast(array, work), number(scalar, work), number(scale, work)), result)

    if array.dtype.kind == "f" or array.dtype.itemsize > 2:
        return computed_in(F64 if array.dtype.kind != "f" else _holding_float(array.dtype))
    single_will_do = derived(partial(_single_will_do, rule, array.dtype, result), scalar, scale)
    return either(single_will_do, computed_in(F32), computed_in(F64))


def _single_will_do(rule: Rule, dtype: DType, result: DType, scalar: Sequence[float], scale: float) -> bool:
    """For a fraction, this tries every 8-bit value, as most GPUs are many times slower in float64."""
    if (is_whole := are_whole(scalar)) or dtype.itemsize > 1:
        return is_whole
    return all(_single_rounds_alike(rule, dtype, result, value, scale) for value in scalar)


@lru_cache(maxsize=256)
def _single_rounds_alike(rule: Rule, dtype: DType, result: DType, value: float, scale: float) -> bool:
    singles, doubles = _every_value(dtype)
    with np.errstate(all="ignore"):
        single, double = rule(singles, np.float32(value), np.float32(scale)), rule(doubles, value, scale)
        is_narrow = result.itemsize <= 2 and result.kind in "iu"
        if is_narrow and np.rint(single).tobytes() == np.rint(double).astype(F32).tobytes():
            return True  # a tenth of the time that saturating takes
        return np.array_equal(saturated(single, result), saturated(double, result))


@cache
def _every_value(dtype: DType) -> tuple[HostArray, HostArray]:
    values = np.arange(256, dtype=U8).view(dtype if dtype.kind == "i" else U8)
    return values.astype(F32), values.astype(F64)


def _zero_where(divisor: Node, quotient: Node) -> Node:
    return where(compare(divisor, "!=", 0), quotient, 0)
