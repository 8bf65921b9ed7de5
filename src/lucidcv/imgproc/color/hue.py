"""Colour spaces with a hue: HSV and HLS.

Floats hold the hue in degrees. Bytes divide the circle into `turn` steps. Where cv2 computes bytes by way
of floats, the operations here are in its order, since that decides the roundings.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...expression.nodes import Node, apply, literal
from ...expression.ops import absolute, cast, compare, fma, maximum, minimum, reinterpret, saturate, where
from ...types import F32, S32, U8
from .linear import Planes, descaled

_EPSILON = float(np.finfo(F32).eps)
_HSV_BITS = 12
# Adding this to a small float leaves it rounded in the low bits of the sum.
_ROUNDER = np.float32(1.5 * 2**23)
# Three units in the last place are close enough for `_rounded_quotient`, and NVIDIA documents two.
_QUICK_DIVIDE = """#ifdef VENDOR_NVIDIA
#define QUICK_DIVIDE native_divide
#else
#define QUICK_DIVIDE(a, b) ((a) / (b))
#endif"""


def to_hsv(bgr: Planes, turn: int) -> Planes:
    blue, green, red = wide = [plane if plane.dtype == F32 else cast(plane, S32) for plane in bgr]
    value, least = _extremes(wide)
    spread = value - least
    if value.dtype == F32:
        return [_degrees(wide, value, spread + _EPSILON), spread / (absolute(value) + _EPSILON), value]
    sixths = _by_largest(wide, value, [red - green + spread * 4, blue - red + spread * 2, green - blue])
    hue = descaled([sixths * _rounded_quotient((turn << _HSV_BITS) / 6, spread)], [1], _HSV_BITS)
    saturation = descaled([spread * _rounded_quotient(255 << _HSV_BITS, value)], [1], _HSV_BITS)
    return [cast(plane, U8) for plane in (hue + (hue >> 31 & turn), saturation, value)]


def from_hsv(hsv: Planes, turn: int, *, truncate: bool = False) -> Planes:
    saturation, value = map(_as_share, hsv[1:])
    sector, within = _sector(hsv[0], turn)
    falling, rising = (value * fma(-saturation, part, 1) for part in (within, 1 - within))
    levels = [value, value * (1 - saturation), falling, rising]
    if hsv[0].dtype == U8:
        levels = [cast(level * 255, S32) if truncate else _rounded(level * 255) for level in levels]
    return [cast(plane, hsv[0].dtype) for plane in _around_the_circle(sector, *levels)]


def to_hls(bgr: Planes, turn: int) -> Planes:
    shares = [_as_share(plane) for plane in bgr]
    most, least = _extremes(shares)
    spread, total = most - least, most + least
    lightness, coloured = total * 0.5, compare(spread, ">", _EPSILON)
    hue = where(coloured, _degrees(shares, most, spread), 0)
    saturation = where(coloured, spread / where(compare(lightness, "<", 0.5), total, 2 - total), 0)
    if bgr[0].dtype == F32:
        return [hue, lightness, saturation]
    scaled = hue * (turn / 360), lightness * 255, saturation * 255
    return [saturate(plane, U8, never_negative=True) for plane in scaled]


def from_hls(hls: Planes, turn: int) -> Planes:
    lightness, saturation = map(_as_share, hls[1:])
    sector, within = _sector(hls[0], turn)
    product = lightness * saturation
    reach = where(compare(lightness, "<=", 0.5), product, saturation - product)
    most, least, slope = lightness + reach, lightness - reach, reach * (within + within)
    colours = _around_the_circle(sector, most, least, most - slope, least + slope)
    return colours if hls[0].dtype == F32 else [cast(_rounded(plane * 255), U8) for plane in colours]


def _extremes(bgr: Planes) -> tuple[Node, Node]:
    blue, green, red = bgr
    return maximum(maximum(blue, green), red), minimum(minimum(blue, green), red)


def _by_largest(bgr: Planes, largest: Node, choices: Planes) -> Node:
    """The choice that belongs to the largest colour. In a tie, red goes before green before blue."""
    return where(compare(bgr[2], "==", largest), choices[2], where(compare(bgr[1], "==", largest), *choices[1::-1]))


def _degrees(bgr: Planes, largest: Node, spread: Node) -> Node:
    blue, green, red = bgr
    red_start = where(compare(green, "<", blue), literal(360, F32), 0)
    start = _by_largest(bgr, largest, [literal(240, F32), literal(120, F32), red_start])
    return fma(_by_largest(bgr, largest, [red - green, blue - red, green - blue]), literal(60, F32) / spread, start)


def _rounded(value: Node) -> Node:
    return reinterpret(value + float(_ROUNDER), S32) - int(_ROUNDER.view(S32))


def _rounded_quotient(dividend: float, divisor: Node) -> Node:
    """What cv2 keeps in a table for each byte. It only ever multiplies the entry for 0 by 0."""
    operands = literal(dividend, F32), cast(divisor, F32)
    return _rounded(apply("QUICK_DIVIDE({0}, {1})", F32, *operands, header=_QUICK_DIVIDE))


def _as_share(plane: Node) -> Node:
    return plane if plane.dtype == F32 else cast(cast(plane, S32), F32) * (1 / 255)


def _sector(hue: Node, turn: int) -> tuple[Node, Node]:
    """The sixth of the circle that a hue lies in, from 0 to 5, and how far into it."""
    if hue.dtype == U8:
        sixths = cast(cast(hue, S32), F32) * (6 / turn)
        whole = cast(cast(sixths, S32), F32)
        return where(compare(whole, "<", 6), whole, whole - 6), sixths - whole
    sixths = hue * (6 / 360)
    whole = _floor(sixths)
    return whole - _floor((whole + 0.5) * (1 / 6)) * 6, sixths - whole


def _floor(value: Node) -> Node:
    """For magnitudes below 2^22, without the built-in, which is a call on a CPU."""
    nearest = value + float(_ROUNDER) - float(_ROUNDER)
    return where(compare(nearest, ">", value), nearest - 1, nearest)


def _around_the_circle(sector: Node, most: Node, least: Node, falling: Node, rising: Node) -> Planes:
    """Blue, green and red, which take the same course through the sectors, a third of a turn apart."""

    def chosen(course: Sequence[Node]) -> Node:
        result = course[-1]
        for index in reversed(range(5)):
            if course[index] is not course[index + 1]:
                result = where(compare(sector, "<=", index), course[index], result)
        return result

    red = [most, falling, least, least, rising, most]
    return [chosen(red[shift:] + red[:shift]) for shift in (2, 4, 0)]
