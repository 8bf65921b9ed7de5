"""NumPy's meaning of each operator, on operands that already share the type it is computed in."""

from __future__ import annotations

import operator
from collections.abc import Callable

import numpy as np

from ..types import BOOL, F16, F32, S32, S64, DType, unsigned_like
from .nodes import Node, each_lane, literal
from .numbers import Given, either, is_small_whole, parameter, power, whole_power
from .ops import absolute, call, cast, compare, reinterpret, where

COMPARISONS: dict[np.ufunc, str] = {
    np.less: "<", np.less_equal: "<=", np.equal: "==", np.not_equal: "!=", np.greater_equal: ">=", np.greater: ">",
}  # fmt: skip

_WRAPPING_POWER = """
INLINE ulong wrapping_power(ulong base, ulong exponent)
{
    ulong product = 1;
    for (; exponent; exponent >>= 1, base *= base)
        product *= exponent & 1 ? base : 1;
    return product;
}"""


def converted(node: Node, dtype: DType) -> Node:
    """NumPy's `astype`. A float that a small or unsigned integer cannot hold wraps, as it does on x86."""
    if node.dtype.kind == "f" and dtype.kind in "iu" and (dtype.itemsize < 4 or dtype == np.uint32):
        node = cast(node, S32 if dtype.itemsize < 4 else S64)
    return cast(node, dtype)


def without_half(node: Node) -> Node:
    """float16 is only stored; NumPy, too, computes it as float32."""
    return cast(node, F32) if node.dtype == F16 else node


def power_of_number(base: Node, exponent: Given) -> Node:
    if base.dtype.kind == "f":
        return power(base, exponent)
    multiplied_out = _wrapping(lambda bits: whole_power(bits, exponent))(base)
    return either(exponent.each(is_small_whole), multiplied_out, _power(base, parameter(exponent, base.dtype)))


def _wrapping(rule: Callable[..., Node], on_bools: Callable[..., Node] | None = None) -> Callable[..., Node]:
    """`rule`, with signed integers computed as unsigned ones, whose overflow C defines."""

    def wrapped(*nodes: Node) -> Node:
        dtype = nodes[0].dtype
        if dtype.kind != "i":
            return (on_bools if dtype == BOOL and on_bools else rule)(*nodes)
        return reinterpret(rule(*(reinterpret(node, unsigned_like(dtype)) for node in nodes)), dtype)

    return wrapped


_negative = _wrapping(operator.neg)


def _absolute(value: Node) -> Node:
    if value.dtype.kind == "i":
        return where(compare(value, "<", 0), _negative(value), value)
    return absolute(value) if value.dtype.kind == "f" else value


def _divmod(left: Node, right: Node) -> tuple[Node, Node]:
    """The quotient rounded down, and a remainder with the divisor's sign."""
    return (_float_divmod if left.dtype.kind == "f" else _integer_divmod)(left, right)


def _integer_divmod(left: Node, right: Node) -> tuple[Node, Node]:
    by_zero = compare(right, "==", 0)
    # Dividing by 0, or the lowest integer by -1, would stop a CPU.
    traps = by_zero | compare(right, "==", -1) if left.dtype.kind == "i" else by_zero
    divisor = where(traps, literal(1, left.dtype), right)
    quotient = left / divisor
    rest = left - quotient * divisor
    if left.dtype.kind == "i":
        overshot = compare(rest, "!=", 0) & compare(rest ^ right, "<", 0)
        quotient, rest = where(traps, _negative(left), quotient + overshot), rest + (right & overshot)
    return where(~by_zero, quotient, 0), rest


def _float_divmod(left: Node, right: Node) -> tuple[Node, Node]:
    rest, plain = call("fmod", left, right), left / right
    nearly = (left - rest) / right
    exact = compare(rest, "==", 0)
    overshot = ~exact & (compare(right, "<", 0) ^ compare(rest, "<", 0))
    nearly = where(overshot, nearly - 1, nearly)
    floor = call("floor", nearly)
    quotient = where(compare(nearly - floor, ">", 0.5), floor + 1, floor)
    quotient = where(compare(nearly, "==", 0), call("copysign", nearly, plain), quotient)
    rest = where(exact, call("copysign", rest, right), where(overshot, rest + right, rest))
    return where(compare(right, "==", 0), plain, quotient), rest


def _power(base: Node, exponent: Node) -> Node:
    if base.dtype.kind == "f":
        return call("pow", base, exponent)
    product = each_lane("wrapping_power({0}, {1})", base.dtype, base, exponent, header=_WRAPPING_POWER)
    if base.dtype.kind == "u":
        return product
    # NumPy refuses negative exponents. A kernel cannot, so it drops the fraction.
    return where(compare(exponent, ">=", 0) | compare(_absolute(base), "==", 1), product, 0)


def _shifts_within(distance: Node) -> Node:
    return compare(reinterpret(distance, unsigned_like(distance.dtype)), "<", 8 * distance.dtype.itemsize)


def _left_shift(value: Node, distance: Node) -> Node:
    return where(_shifts_within(distance), _wrapping(operator.lshift)(value, distance), 0)


def _right_shift(value: Node, distance: Node) -> Node:
    beyond = compare(value, "<", 0) if value.dtype.kind == "i" else 0
    return where(_shifts_within(distance), value >> distance, beyond)


RULES: dict[np.ufunc, Callable[..., Node]] = {
    np.add: _wrapping(operator.add, operator.or_),
    np.subtract: _wrapping(operator.sub),
    np.multiply: _wrapping(operator.mul),
    np.true_divide: operator.truediv,
    np.floor_divide: lambda left, right: _divmod(left, right)[0],
    np.remainder: lambda left, right: _divmod(left, right)[1],
    np.power: _power,
    np.bitwise_and: operator.and_,
    np.bitwise_or: operator.or_,
    np.bitwise_xor: operator.xor,
    np.left_shift: _left_shift,
    np.right_shift: _right_shift,
    np.negative: _negative,
    np.positive: lambda value: value,
    np.absolute: _absolute,
    np.invert: lambda value: value ^ 1 if value.dtype == BOOL else ~value,
}
