"""Powers, logarithms and polar coordinates."""

from __future__ import annotations

import math

from ...dispatch import elementwise_operation
from ...dispatch.arguments import check_ordinary, flag, real
from ...errors import Unsupported
from ...expression.nodes import Node
from ...expression.numbers import Given, any_power, either, is_small_whole, number, power, whole_power
from ...expression.ops import absolute, call, cast, compare, fma, saturate, where
from ...types import F32, F64
from ...umat import Array, evaluate, evaluate_together, is_absent
from . import support
from .operands import read_alike, read_array

# cv2's angles come from this odd polynomial for the arctangent on 0 to 1, which is off by up to 0.01 degrees.
_ARCTANGENT = (0.9997878412794807, -0.3258083974640975, 0.1555786518463281, -0.04432655554792128)
# Keeps the angle of the origin at 0.
_TINY = 2.0**-52
# cv2 rounds the reciprocals of 2 and -2 away from zero.
_PAST_HALF = 1.25
# Beyond float32's range, cv2 raises 1 to NaN.
_LARGEST_POWER = 3.4e38


@elementwise_operation(support.EXP)
def exp(src: Array, dst: Array | None = None) -> Array:
    """e to the power of each element."""
    return evaluate(_built_in, read_array(src, "src"), dst=dst, function="exp")


@elementwise_operation(support.LOG)
def log(src: Array, dst: Array | None = None) -> Array:
    """The natural logarithm of each element."""
    return evaluate(_built_in, read_array(src, "src"), dst=dst, function="log")


@elementwise_operation(support.SQRT)
def sqrt(src: Array, dst: Array | None = None) -> Array:
    """The square root of each element."""
    return evaluate(_built_in, read_array(src, "src"), dst=dst, function="sqrt")


@elementwise_operation(support.POW)
def pow(src: Array, power: float, dst: Array | None = None) -> Array:
    """Each element to a power, saturated to its type."""
    base, power = read_array(src, "src"), real(power, "power")
    if (kind := base._layout.dtype.kind) == "f":
        check_ordinary((power,), "power", _LARGEST_POWER)
    else:
        check_ordinary((power,), "a power of integers")
        if kind == "i" and not power.is_integer():
            raise Unsupported("the device raises signed integers to whole powers only")
    return evaluate(_power, base, power, dst=dst)


@elementwise_operation(support.MAGNITUDE)
def magnitude(x: Array, y: Array, magnitude: Array | None = None) -> Array:
    """The length of each vector (x, y)."""
    return evaluate(_length, *read_alike(x, y, ("x", "y")), dst=magnitude)


@elementwise_operation(support.PHASE)
def phase(x: Array, y: Array, angle: Array | None = None, angleInDegrees: bool = False) -> Array:
    """The direction of each vector (x, y), from 0 to a full turn."""
    return evaluate(_direction, *read_alike(x, y, ("x", "y")), _units_per_degree(angleInDegrees), dst=angle)


@elementwise_operation(support.CART_TO_POLAR)
def cartToPolar(
    x: Array, y: Array, magnitude: Array | None = None, angle: Array | None = None, angleInDegrees: bool = False
) -> tuple[Array, Array]:
    """The length and direction of each vector (x, y)."""
    operands = *read_alike(x, y, ("x", "y")), _units_per_degree(angleInDegrees)
    lengths, angles = evaluate_together(_polar, *operands, dsts=(magnitude, angle))
    return lengths, angles


@elementwise_operation(support.POLAR_TO_CART)
def polarToCart(
    magnitude: Array | None,
    angle: Array,
    x: Array | None = None,
    y: Array | None = None,
    angleInDegrees: bool = False,
) -> tuple[Array, Array]:
    """The vector (x, y) of each length and direction. Without `magnitude`, the lengths are 1."""
    arrays = (
        [read_array(angle, "angle")] if is_absent(magnitude) else read_alike(angle, magnitude, ("angle", "magnitude"))
    )
    radians_per_unit = math.radians(1) if flag(angleInDegrees, "angleInDegrees") else 1
    across, down = evaluate_together(_cartesian, radians_per_unit, *arrays, dsts=(x, y))
    return across, down


def _units_per_degree(in_degrees: bool) -> float:
    return 1 if flag(in_degrees, "angleInDegrees") else math.radians(1)


def _built_in(value: Node, *, function: str) -> Node:
    return call(function, _floats(value))


def _polar(x: Node, y: Node, units_per_degree: Given) -> list[Node]:
    return [_length(x, y), _direction(x, y, units_per_degree)]


def _cartesian(radians_per_unit: Given, direction: Node, length: Node | None = None) -> list[Node]:
    radians = _floats(direction) * number(radians_per_unit, direction.dtype)
    parts = [call(function, radians) for function in ("cos", "sin")]
    return parts if length is None else [part * length for part in parts]


def _floats(value: Node) -> Node:
    """The record is only checked against a first argument, and only if that is more than a few numbers."""
    support.EXP.check(value.dtype, value.channels)
    return value


def _power(base: Node, exponent: Given) -> Node:
    if base.dtype.kind == "f":
        return power(base, exponent)
    exact = whole_power(cast(base, F32 if base.dtype.itemsize <= 2 else F64), exponent)
    exact = exact * number(exponent.each(lambda value: _PAST_HALF if value == -1 else 1), exact.dtype)
    rough = any_power(cast(base, F32), exponent)
    return either(exponent.each(is_small_whole), saturate(exact, base.dtype), saturate(rough, base.dtype))


def _length(x: Node, y: Node) -> Node:
    return call("sqrt", fma(_floats(x), x, y * y))


def _direction(x: Node, y: Node, units_per_degree: Given) -> Node:
    across, down = absolute(_floats(x)), absolute(y)
    flat = compare(across, ">=", down)
    slope = where(flat, down, across) / (where(flat, across, down) + _TINY)
    square, series = slope * slope, x.peer(math.degrees(_ARCTANGENT[-1]))
    for coefficient in reversed(_ARCTANGENT[:-1]):
        series = fma(series, square, math.degrees(coefficient))
    degrees = series * slope
    degrees = where(flat, degrees, 90 - degrees)
    degrees = where(compare(x, "<", 0), 180 - degrees, degrees)
    degrees = where(compare(y, "<", 0), 360 - degrees, degrees)
    return degrees * number(units_per_degree, x.dtype)
