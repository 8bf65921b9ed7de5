"""Expressions with a caller's number in them. The number's value never changes the kernel."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..types import F32, F64, S8, DType, HostArray
from .nodes import Node, either, literal, parameter
from .ops import call, compare, highest_within, integer_range, where

#: Whole exponents below 2 ** this are multiplied out, which is exact wherever the result can be.
_EXPONENT_BITS = 6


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
    return parameter(saturated(np.asarray(values, F64), dtype), dtype)


def between(node: Node, lowest: Sequence[float], highest: Sequence[float]) -> Node:
    """The condition that integers lie within real bounds: one pair, or one for each channel."""
    least, most = integer_range(node.dtype)
    ranges = []
    for low, high in zip(lowest, highest, strict=True):
        first, last = max(low, least), min(high, most)
        ranges.append((math.ceil(first), math.floor(last)) if first <= last else (1, 0))
    firsts, lasts = (parameter(bounds, node.dtype) for bounds in zip(*ranges, strict=True))
    return compare(node, ">=", firsts) & compare(node, "<=", lasts)


def compare_to_numbers(node: Node, symbol: str, values: Sequence[float]) -> Node:
    """As `ops.compare`. Integers meet the numbers' true values, and floats the nearest of their type."""
    if node.dtype.kind == "f":
        return compare(node, symbol, number(values, node.dtype))
    if symbol == "!=":
        return ~between(node, values, values)
    if symbol == ">":
        values = [math.floor(value) + 1 if abs(value) < math.inf else value for value in values]
    elif symbol == "<":
        values = [math.ceil(value) - 1 if abs(value) < math.inf else value for value in values]
    lowest = [-math.inf] * len(values) if symbol[0] == "<" else values
    return between(node, lowest, [math.inf] * len(values) if symbol[0] == ">" else values)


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
    count = int(exponent) if is_small_whole(exponent) else 0
    one = literal(1, base.dtype)
    product, factor = one, base
    for bit in range(_EXPONENT_BITS):
        product = product * where(parameter(-(abs(count) >> bit & 1), S8), factor, one)
        factor = factor * factor
    return either(count < 0, one / product, product)
