"""Building blocks of expressions: conversions, comparisons and choices."""

from __future__ import annotations

import numpy as np

from ..types import BOOL, C_NAMES, F16, F32, S32, U8, DType
from .nodes import Node, apply, each_lane

# Adding this to a small float leaves it rounded, half to even, in the low bits of the sum.
_ROUNDER = 1.5 * 2**23


def cast(node: Node, dtype: DType) -> Node:
    """C's conversion: integers wrap, and floats lose their fraction."""
    if node.dtype == dtype:
        return node
    if node.dtype == F16:
        return cast(each_lane("from_half({0})", F32, node), dtype)
    if dtype == F16:
        wide = node if node.dtype.kind == "f" else cast(node, F32)
        return each_lane(f"half_from_{C_NAMES[wide.dtype]}({{0}})", F16, wide)
    if dtype == BOOL:
        return reinterpret(cast(compare(node, "!=", 0), U8) & 1, BOOL)
    return apply("CONVERT{N}({T}, {0})", dtype, node)


def reinterpret(node: Node, dtype: DType) -> Node:
    """The same bits as another type of the same size."""
    assert node.dtype.itemsize == dtype.itemsize
    return node if node.dtype == dtype else apply("as_{T}({0})", dtype, node)


def saturate(node: Node, dtype: DType) -> Node:
    """OpenCV's conversion: to the nearest value of an integer type, half to even. NaN gives its maximum."""
    if node.dtype == dtype or dtype.kind in "fb" or node.dtype == BOOL:
        return cast(node, dtype)
    if node.dtype == F16:
        node = cast(node, F32)
    target = np.iinfo(dtype)
    if node.dtype.kind != "f":
        source = np.iinfo(node.dtype)
        node = minimum(node, target.max) if source.max > target.max else node
        return cast(maximum(node, target.min) if source.min < target.min else node, dtype)
    highest = node.dtype.type(target.max)
    if int(highest) > target.max:
        highest = np.nextafter(highest, node.dtype.type(0))
    clamped = maximum(minimum(node, float(highest)), target.min)
    if node.dtype == F32 and dtype.itemsize <= 2:
        return cast(reinterpret(clamped + _ROUNDER, S32), dtype)
    return cast(call("rint", clamped), dtype)


def compare(left: Node, symbol: str, right: Node | float) -> Node:
    """A condition: a signed integer of the operands' size, with all bits set where it holds."""
    return apply(f"HOLDS{{N}}({{0}} {symbol} {{1}})", _condition_type(left), left, left.peer(right))


def where(condition: Node, chosen: Node, otherwise: Node | float) -> Node:
    """`chosen` where a condition from `compare` holds."""
    fitted = cast(condition, _condition_type(chosen))
    return apply("{0} ? {1} : {2}", chosen.dtype, fitted, chosen, chosen.peer(otherwise))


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
    bits = reinterpret(value, _condition_type(value))
    return reinterpret(bits & int(np.iinfo(bits.dtype).max), value.dtype)


def fma(left: Node, right: Node | float, addend: Node | float) -> Node:
    """`left * right + addend`, rounded once."""
    return call("fma", left, right, addend)


def call(function: str, first: Node, *others: Node | float) -> Node:
    """An OpenCL built-in whose arguments and result share one type."""
    slots = ", ".join(f"{{{index}}}" for index in range(1 + len(others)))
    return apply(f"{function}({slots})", first.dtype, first, *map(first.peer, others))


def _condition_type(node: Node) -> DType:
    return np.dtype(f"i{node.dtype.itemsize}")


def _extreme(name: str, node: Node) -> str:
    return f"FLOAT_{name}" if node.dtype.kind == "f" else name
