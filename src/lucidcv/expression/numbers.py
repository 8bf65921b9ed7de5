"""Expressions with a caller's number in them. The number's value never changes the kernel."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..types import F32, F64, S32, DType, HostArray
from .nodes import Kind, Node, apply, literal
from .ops import call, compare, highest_within, integer_range

#: Whole exponents below 2 ** this are multiplied out, which is exact wherever the result can be.
_EXPONENT_BITS = 6


class Given(NamedTuple):
    """How to get a number, or a tuple with one for each channel, from the numbers of a call.

    A formula sees this in place of the value, which goes to the kernel as an argument.
    """

    read: Callable[[Sequence[Any]], Any]
    #: The length of the tuple; 0 for a single number.
    length: int = 0

    def each(self, function: Callable[[Any], Any]) -> Given:
        """`function` of each number."""
        read = self.read
        if self.length:
            return Given(lambda numbers: [*map(function, read(numbers))], self.length)
        return Given(lambda numbers: function(read(numbers)))


def derived(function: Callable[..., Any], *givens: Given) -> Given:
    """The single number that `function` makes of these, on the host and at each call."""
    return Given(lambda numbers: function(*[given.read(numbers) for given in givens]))


def fixed(value: Any) -> Given:
    """A number that follows from a mode. Unlike a literal, it lets all modes share one kernel."""
    return Given(lambda _: value)


def saturated(values: Any, dtype: DType) -> HostArray:
    """What `ops.saturate` gives, on the host."""
    array = np.asarray(values)
    with np.errstate(all="ignore"):
        if dtype.kind in "fb" or array.dtype.kind == "b":
            return array.astype(dtype)
        lowest, highest = integer_range(dtype)
        if array.dtype.kind != "f":
            own_lowest, own_highest = integer_range(array.dtype)
            return array.clip(max(own_lowest, lowest), min(own_highest, highest)).astype(dtype)
        within = np.fmin(array.astype(F64), highest_within(dtype, F64 if array.dtype == F64 else F32))
        return np.rint(np.maximum(within, float(lowest))).astype(dtype)


def number(given: Given, dtype: DType) -> Node:
    """A kernel's argument with the nearest values that `dtype` holds."""
    return _argument(given, dtype, nearest_bytes(dtype))


def parameter(given: Given, dtype: DType) -> Node:
    """As `number`, by NumPy's conversion: integers keep all their digits, and must fit."""
    if dtype.kind == "f":
        return number(given, dtype)
    return _argument(given, dtype, lambda value: np.asarray(value, dtype).tobytes())


def nearest_bytes(dtype: DType) -> Callable[[float], bytes]:
    """`saturated` for one number, where NumPy would take many times as long."""
    pack = struct.Struct(dtype.char if dtype.kind in "iu" else f"={dtype.char}").pack
    if dtype.kind in "iu":
        lowest, highest = integer_range(dtype)[0], highest_within(dtype, F64)
        return lambda value: pack(round(lowest if value < lowest else float(value) if value < highest else highest))

    def nearest_float(value: float) -> bytes:
        try:
            return pack(float(value))
        except OverflowError:
            return saturated(float(value), dtype).tobytes()

    return nearest_float


def _argument(given: Given, dtype: DType, to_bytes: Callable[[Any], bytes]) -> Node:
    read, length = given
    if length:
        return Node(Kind.PARAMETER, dtype, lambda numbers: map(to_bytes, read(numbers)), (), length * (length > 1))
    return Node(Kind.PARAMETER, dtype, lambda numbers: (to_bytes(read(numbers)),))


def either(flag: Given, chosen: Node, otherwise: Node) -> Node:
    """`chosen` if the flag is set, else `otherwise`. The kernel holds the code of both, and branches when it runs."""
    like = apply("", chosen.dtype, chosen, chosen.peer(otherwise))
    switch = _argument(flag, S32, struct.Struct("=i").pack)
    return Node(Kind.EITHER, like.dtype, None, (switch, *like.args), like.channels)


def compare_to_numbers(node: Node, symbol: str, values: Given) -> Node:
    """As `ops.compare`. Integers meet the numbers' true values, and floats the nearest of their type."""
    if node.dtype.kind == "f":
        return compare(node, symbol, number(values, node.dtype))
    ranges = values.each(partial(_integers_that_are, symbol, *integer_range(node.dtype)))
    pack = struct.Struct(node.dtype.char).pack
    firsts = _argument(ranges, node.dtype, lambda ends: pack(ends[0]))
    lasts = _argument(ranges, node.dtype, lambda ends: pack(ends[1]))
    between = compare(node, ">=", firsts) & compare(node, "<=", lasts)
    return ~between if symbol == "!=" else between


def _integers_that_are(symbol: str, least: int, most: int, value: float) -> tuple[int, int]:
    """The first and the last integer x for which `x symbol value` holds. For != they are those of ==."""
    if symbol in ("<", ">") and abs(value) < math.inf:
        value = math.floor(value) + 1 if symbol == ">" else math.ceil(value) - 1
    first = least if symbol[0] == "<" or value < least else value
    last = most if symbol[0] == ">" or value > most else value
    return (math.ceil(first), math.floor(last)) if first <= last else (1, 0)


def is_small_whole(exponent: float) -> bool:
    return abs(exponent) < 2**_EXPONENT_BITS and exponent == int(exponent)


def power(base: Node, exponent: Given) -> Node:
    """Floats to a power."""
    return either(exponent.each(is_small_whole), whole_power(base, exponent), any_power(base, exponent))


def any_power(base: Node, exponent: Given) -> Node:
    """Floats to a power, as closely as the device's library gets."""
    is_root = exponent.each(lambda value: value == 0.5)
    return either(is_root, call("sqrt", base), call("pow", base, number(exponent, base.dtype)))


def whole_power(base: Node, exponent: Given) -> Node:
    """Floats to a power for which `is_small_whole` holds; any other counts as 0."""
    count = exponent.each(lambda value: int(value) if is_small_whole(value) else 0)
    one = literal(1, base.dtype)
    product, factor = one, base
    for bit in range(_EXPONENT_BITS):
        product = either(count.each(partial(_has_bit, bit)), product * factor, product)
        factor = factor * factor
    return either(count.each(lambda value: value < 0), one / product, product)


def _has_bit(bit: int, count: int) -> bool:
    return bool(abs(count) >> bit & 1)
