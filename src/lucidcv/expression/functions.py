"""NumPy's meaning of the mathematical ufuncs that have no operator, on operands that share their type."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import partial

import numpy as np

from ..types import BOOL, F32, F64
from .nodes import Node, literal
from .ops import absolute, as_bool, call, cast, compare, where
from .ufuncs import RULES

#: The ufuncs on floats that OpenCL has, with its name for each.
_BUILT_IN = {
    np.sqrt: "sqrt", np.cbrt: "cbrt", np.hypot: "hypot", np.copysign: "copysign", np.rint: "rint",
    np.exp: "exp", np.exp2: "exp2", np.expm1: "expm1", np.log: "log", np.log2: "log2", np.log10: "log10",
    np.log1p: "log1p", np.sin: "sin", np.cos: "cos", np.tan: "tan", np.arcsin: "asin", np.arccos: "acos",
    np.arctan: "atan", np.arctan2: "atan2", np.sinh: "sinh", np.cosh: "cosh", np.tanh: "tanh",
}  # fmt: skip


def _is_nan(value: Node) -> Node:
    return compare(value, "!=", value)


def _extreme(symbol: str, nan_wins: bool, left: Node, right: Node) -> Node:
    keeps_left = compare(left, symbol, right)
    if left.dtype.kind == "f":
        keeps_left |= _is_nan(left if nan_wins else right)
    return where(keeps_left, left, right)


def _rounded(function: str, value: Node) -> Node:
    return call(function, value) if value.dtype.kind == "f" else value


def _sign(value: Node) -> Node:
    zero_or_nan = where(_is_nan(value), value, 0)
    below = zero_or_nan
    if value.dtype.kind != "u":
        below = where(compare(value, "<", 0), literal(-1, value.dtype), zero_or_nan)
    return where(compare(value, ">", 0), literal(1, value.dtype), below)


def _compared_to_infinity(symbol: str, value: Node) -> Node:
    return as_bool(compare(absolute(value if value.dtype == F64 else cast(value, F32)), symbol, math.inf))


def _logical(combine: Callable[[Node, Node], Node], left: Node, right: Node) -> Node:
    return combine(cast(left, BOOL), cast(right, BOOL))


def _converted_angle(numerator: float, denominator: float, angle: Node) -> Node:
    """NumPy rounds both to the angle's type before it divides."""
    return angle * float(angle.dtype.type(numerator) / angle.dtype.type(denominator))


FUNCTIONS: dict[np.ufunc, Callable[..., Node]] = {
    **{ufunc: partial(call, name) for ufunc, name in _BUILT_IN.items()},
    **{ufunc: partial(_rounded, ufunc.__name__) for ufunc in (np.floor, np.ceil, np.trunc)},
    **dict.fromkeys((np.deg2rad, np.radians), partial(_converted_angle, math.pi, 180)),
    **dict.fromkeys((np.rad2deg, np.degrees), partial(_converted_angle, 180, math.pi)),
    np.maximum: partial(_extreme, ">", True),
    np.minimum: partial(_extreme, "<", True),
    np.fmax: partial(_extreme, ">", False),
    np.fmin: partial(_extreme, "<", False),
    np.square: lambda value: RULES[np.multiply](value, value),
    np.fabs: absolute,
    np.sign: _sign,
    np.isnan: lambda value: as_bool(_is_nan(value)),
    np.isinf: partial(_compared_to_infinity, "=="),
    np.isfinite: partial(_compared_to_infinity, "<"),
    np.logical_and: partial(_logical, operator.and_),
    np.logical_or: partial(_logical, operator.or_),
    np.logical_xor: partial(_logical, operator.xor),
    np.logical_not: lambda value: cast(value, BOOL) ^ 1,
}
