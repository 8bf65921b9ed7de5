"""Building blocks of expressions: conversions, comparisons and choices."""

from __future__ import annotations

from functools import cache

import numpy as np

from ..types import BOOL, C_NAMES, F16, F32, S8, S16, S32, S64, U8, DType
from .nodes import Node, apply

# The templates that rewrites.py looks for.
CONVERT = "CONVERT{N}({T}, {0})"
REINTERPRET = "AS_TYPE({T}, {0})"
ROUNDED = "CONVERT{N}({T}, AS_TYPE(int{N}, {0}))"
DISTANCE = "MAX({0}, {1}) - MIN({0}, {1})"
WHERE = "{0} ? {1} : {2}"
FMA = "FMA{N}({T}, {0}, {1}, {2})"
comparison_template = "HOLDS{{N}}({{0}} {} {{1}})".format

#: The comparison that holds with its sides swapped.
MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<"}

# Adding one of these to a small float leaves it rounded, half to even, in the low bits of the sum.
_FLOAT_ROUNDER = 1.5 * 2**23
_DOUBLE_ROUNDER = 1.5 * 2**52
_SIGNED = {dtype.itemsize: dtype for dtype in (S8, S16, S32, S64)}


def cast(node: Node, dtype: DType) -> Node:
    """C's conversion: integers wrap, and floats lose their fraction."""
    if node.dtype == dtype:
        return node
    if node.dtype == F16:
        return cast(apply("from_half{N}({0})", F32, node, header="BOTH_WIDTHS(FROM_HALF)"), dtype)
    if dtype == F16:
        wide = node if node.dtype.kind == "f" else cast(node, F32)
        name = C_NAMES[wide.dtype]
        return apply(f"half_from_{name}{{N}}({{0}})", F16, wide, header=f"BOTH_WIDTHS(HALF_FROM_{name.upper()})")
    if dtype == BOOL:
        return as_bool(compare(node, "!=", 0))
    return apply(CONVERT, dtype, node)


def reinterpret(node: Node, dtype: DType) -> Node:
    """The same bits as another type of the same size."""
    assert node.dtype.itemsize == dtype.itemsize
    return node if node.dtype == dtype else apply(REINTERPRET, dtype, node)


def saturate(node: Node, dtype: DType, *, never_negative: bool = False) -> Node:
    """OpenCV's conversion: to the nearest value of an integer type, half to even. NaN gives its maximum."""
    if node.dtype == dtype or dtype.kind in "fb" or node.dtype == BOOL:
        return cast(node, dtype)
    if node.dtype == F16:
        node = cast(node, F32)
    lowest, highest = integer_range(dtype)
    if node.dtype.kind != "f":
        own_lowest, own_highest = integer_range(node.dtype)
        node = minimum(node, highest) if own_highest > highest else node
        return cast(maximum(node, lowest) if own_lowest < lowest else node, dtype)
    clamped = minimum(node, highest_within(dtype, node.dtype))
    clamped = clamped if never_negative else maximum(clamped, lowest)
    if dtype.itemsize >= node.dtype.itemsize:
        return cast(call("rint", clamped), dtype)
    if node.dtype == F32:
        return apply(ROUNDED, dtype, clamped + _FLOAT_ROUNDER)
    return cast(reinterpret(clamped + _DOUBLE_ROUNDER, S64), dtype)


@cache
def integer_range(dtype: DType) -> tuple[int, int]:
    """The lowest and highest values of an integer type."""
    return int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)


@cache
def highest_within(integers: DType, floats: DType) -> float:
    """The largest float that an integer type can hold."""
    limit = integer_range(integers)[1]
    nearest = floats.type(limit)
    return float(np.nextafter(nearest, floats.type(0)) if int(nearest) > limit else nearest)


def compare(left: Node, symbol: str, right: Node | float) -> Node:
    """A condition: a signed integer of the operands' size, with all bits set where it holds."""
    return apply(comparison_template(symbol), _condition_type(left), left, left.peer(right))


def as_bool(condition: Node) -> Node:
    """A condition from `compare` as 0 or 1."""
    return reinterpret(cast(condition, U8) & 1, BOOL)


def where(condition: Node, chosen: Node, otherwise: Node | float) -> Node:
    """`chosen` where a condition from `compare` holds."""
    fitted = cast(condition, _condition_type(chosen))
    return apply(WHERE, chosen.dtype, fitted, chosen, chosen.peer(otherwise))


def minimum(value: Node, bound: Node | float) -> Node:
    """The smaller one; `bound` if `value` is NaN."""
    return apply(f"{_extreme('MIN', value)}({{0}}, {{1}})", value.dtype, value, value.peer(bound))


def maximum(value: Node, bound: Node | float) -> Node:
    """The larger one; `bound` if `value` is NaN."""
    return apply(f"{_extreme('MAX', value)}({{0}}, {{1}})", value.dtype, value, value.peer(bound))


def absolute(value: Node) -> Node:
    """The magnitude of a float or signed integer."""
    if value.dtype.kind != "f":
        return maximum(value, -value)
    if value.dtype == F32:
        return apply("FLOAT_ABS({N}, {0})", F32, value)
    bits = reinterpret(value, _condition_type(value))
    return reinterpret(bits & int(np.iinfo(bits.dtype).max), value.dtype)


def fma(left: Node, right: Node | float, addend: Node | float) -> Node:
    """`left * right + addend`, rounded once."""
    return apply(FMA, left.dtype, left, left.peer(right), left.peer(addend))


def call(function: str, first: Node, *others: Node | float) -> Node:
    """An OpenCL built-in whose arguments and result share one type."""
    slots = ", ".join(f"{{{index}}}" for index in range(1 + len(others)))
    return apply(f"{function}({slots})", first.dtype, first, *map(first.peer, others))


def _condition_type(node: Node) -> DType:
    return _SIGNED[node.dtype.itemsize]


def _extreme(name: str, node: Node) -> str:
    return f"FLOAT_{name}" if node.dtype.kind == "f" else name
