"""Expressions with a caller's number in them. The number's value never changes the kernel."""

from __future__ import annotations

import math
import struct
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..types import F32, F64, S8, DType, HostArray
from ..varying import derivable
from .nodes import Node, either, literal, packed_parameter, parameter
from .ops import call, compare, highest_within, integer_range, where

#: Whole exponents below 2 ** this are multiplied out, which is exact wherever the result can be.
_EXPONENT_BITS = 6


@derivable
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


def number(values: Any, dtype: DType) -> Node:
    """A parameter of the nearest values that `dtype` holds."""
    return packed_parameter(_nearest(values, dtype), dtype)


@derivable
def _nearest(values: Any, dtype: DType) -> list[bytes]:
    """`saturated` for a few numbers, where NumPy would take many times as long."""
    given = values if isinstance(values, tuple | list) else (values,)
    if dtype.kind in "iu":
        lowest, highest = integer_range(dtype)[0], highest_within(dtype, F64)
        return [struct.pack(dtype.char, round(max(min(highest, float(value)), lowest))) for value in given]
    try:
        return [struct.pack(f"={dtype.char}", float(value)) for value in given]
    except OverflowError:
        return [value.tobytes() for value in saturated(np.array(given, F64), dtype)]


def compare_to_numbers(node: Node, symbol: str, values: Sequence[float]) -> Node:
    """As `ops.compare`. Integers meet the numbers' true values, and floats the nearest of their type."""
    if node.dtype.kind == "f":
        return compare(node, symbol, number(values, node.dtype))
    firsts, lasts = (parameter(bounds, node.dtype) for bounds in _integers_that_are(symbol, values, node.dtype))
    between = compare(node, ">=", firsts) & compare(node, "<=", lasts)
    return ~between if symbol == "!=" else between


@derivable
def _integers_that_are(symbol: str, values: Sequence[float], dtype: DType) -> list[tuple[int, ...]]:
    """The first and the last integers in the relation to each value. For != they are those of ==."""
    if symbol == ">":
        values = [math.floor(value) + 1 if abs(value) < math.inf else value for value in values]
    elif symbol == "<":
        values = [math.ceil(value) - 1 if abs(value) < math.inf else value for value in values]
    least, most = integer_range(dtype)
    ranges = []
    for value in values:
        first, last = least if symbol[0] == "<" else max(value, least), most if symbol[0] == ">" else min(value, most)
        ranges.append((math.ceil(first), math.floor(last)) if first <= last else (1, 0))
    return list(zip(*ranges, strict=True))


@derivable
def is_small_whole(exponent: float) -> bool:
    return abs(exponent) < 2**_EXPONENT_BITS and exponent == int(exponent)


def power(base: Node, exponent: float) -> Node:
    """Floats to a power."""
    return either(is_small_whole(exponent), whole_power(base, exponent), any_power(base, exponent))


def any_power(base: Node, exponent: float) -> Node:
    """Floats to a power, as closely as the device's library gets."""
    return either(exponent == 0.5, call("sqrt", base), call("pow", base, number(exponent, base.dtype)))


def whole_power(base: Node, exponent: float) -> Node:
    """Floats to a power for which `is_small_whole` holds; any other counts as 0."""
    is_negative, *bits = _sign_and_bits(exponent)
    one = literal(1, base.dtype)
    product, factor = one, base
    for bit in bits:
        product = product * where(parameter(-bit, S8), factor, one)
        factor = factor * factor
    return either(is_negative, one / product, product)


@derivable
def _sign_and_bits(exponent: float) -> list[Any]:
    count = int(exponent) if is_small_whole(exponent) else 0
    return [count < 0, *(abs(count) >> bit & 1 for bit in range(_EXPONENT_BITS))]
