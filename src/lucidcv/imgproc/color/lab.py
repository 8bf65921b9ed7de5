"""CIE L*a*b* under the D65 illuminant, from and to sRGB or, without `gamma`, linear colours.

cv2 defines its results by tables and fixed-point steps, for bytes and also from sRGB floats. The tables
here are computed at its precisions, so they hold the same entries.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from ...expression.nodes import Node, each_lane, table
from ...expression.ops import call, cast, compare, fma, maximum, minimum, saturate, where
from ...types import F32, F64, S32, U8, U16, U64, HostArray
from .linear import BGR_FROM_XYZ, XYZ_BITS, XYZ_FROM_BGR, Planes, descaled, weighted

# The matrices, with X, Y and Z as shares of white's.
_WHITE = np.array([0.950456, 1, 1.088754])
_FROM_BGR = np.array(XYZ_FROM_BGR) / _WHITE[:, None]
_TO_BGR = np.array(BGR_FROM_XYZ) * _WHITE

# Lab's curve is a cube root that turns into a line below a knee. sRGB's is a power that does likewise.
_KNEE, _SLOPE, _INTERCEPT = 6 / 29, 841 / 108, 16 / 116
_SRGB_KNEE, _SRGB_LINEAR_KNEE, _SRGB_SLOPE, _SRGB_POWER, _SRGB_OFFSET = 0.04045, 0.0031308, 12.92, 2.4, 0.055

# From bytes: linear light runs to _FULL_LIGHT, and the curve has _CURVE_BITS binary places.
_FULL_LIGHT, _CURVE_BITS = 255 * 8, 15
# To bytes: the curve and XYZ have _UNIT_BITS binary places, and linear light _LIGHT_BITS.
_UNIT_BITS, _LIGHT_BITS = 14, 12
_UNIT = 1 << _UNIT_BITS
# From floats: a cube of 2^_CELL_BITS cells to a side, with 2^_STEP_BITS steps across each.
_CELL_BITS, _STEP_BITS = 5, 4
_CUBE_SIDE = (1 << _CELL_BITS) + 2  # a spare layer lets full intensity have neighbours too


def to_lab(bgr: Planes, gamma: bool) -> Planes:
    if bgr[0].dtype == U8:
        return _bytes_to_lab(bgr, gamma)
    if gamma:  # here alone, cv2 takes a NaN for 0 and not for 1
        return _interpolated([minimum(maximum(plane, 0), 1) for plane in bgr])
    colours = [_within(plane, 1) for plane in bgr]
    shares = [weighted(colours, row, 0) for row in _FROM_BGR]
    x, y, z = (where(compare(t, ">", _KNEE**3), call("cbrt", t), fma(t, _SLOPE, _INTERCEPT)) for t in shares)
    return [fma(y, 116, -16), (x - y) * 500, (y - z) * 200]


def from_lab(lab: Planes, gamma: bool) -> Planes:
    if lab[0].dtype == U8:
        return _bytes_from_lab(lab, gamma)
    y = (lab[0] + 16) * (1 / 116)
    curved = fma(lab[1], 1 / 500, y), y, fma(lab[2], -1 / 200, y)
    xyz = [where(compare(t, ">", _KNEE), t * t * t, (t - _INTERCEPT) * (1 / _SLOPE)) for t in curved]
    colours = [_within(weighted(xyz, row, 0), 1) for row in _TO_BGR]
    return [_encoded(light) for light in colours] if gamma else colours


def _encoded(light: Node) -> Node:
    power = fma(call("powr", maximum(light, _SRGB_LINEAR_KNEE), 1 / _SRGB_POWER), 1 + _SRGB_OFFSET, -_SRGB_OFFSET)
    return where(compare(light, ">", _SRGB_LINEAR_KNEE), power, light * _SRGB_SLOPE)


def _bytes_to_lab(bgr: Planes, gamma: bool) -> Planes:
    lights, curve = table(_light_of_bytes(gamma)), table(_curve_of_light())
    colours = [_entry(lights, plane) for plane in bgr]
    x, y, z = (_entry(curve, weighted(colours, row, XYZ_BITS)) for row in _FROM_BGR)
    lightness = descaled([y], [round(116 * 2.55)], _CURVE_BITS, -round(16 * 2.55 * 2**_CURVE_BITS))
    a, b = (descaled([gap], [scale], _CURVE_BITS, 128 << _CURVE_BITS) for gap, scale in ((x - y, 500), (y - z, 200)))
    return [cast(plane, U8) for plane in (lightness, a, b)]


def _bytes_from_lab(lab: Planes, gamma: bool) -> Planes:
    both = _entry(table(_luminance_and_curve()), lab[0])
    a, b = (cast(plane, S32) for plane in lab[1:])
    # a / 500 and b / 200, rounded as cv2 does
    a_part = ((a * 268435 + 128) >> 13) - 128 * _UNIT // 500
    b_part = ((b * 41943 + 16) >> 9) - (128 * _UNIT // 200 - 1)
    xyz = _uncurved((both >> 16) + a_part), both & 0xFFFF, _uncurved((both >> 16) - b_part)
    weights = np.rint(_TO_BGR * 2**XYZ_BITS).astype(int).tolist()
    lights = [_within(descaled(xyz, row, XYZ_BITS + _UNIT_BITS - _LIGHT_BITS), 2**_LIGHT_BITS - 1) for row in weights]
    if not gamma:
        return [cast(light * 255 >> _LIGHT_BITS, U8) for light in lights]
    encoded = table(_bytes_of_light())
    return [cast(_entry(encoded, light), U8) for light in lights]


def _uncurved(value: Node) -> Node:
    cube = (value * value >> _UNIT_BITS) * value >> _UNIT_BITS
    line = value * 108 / 841 - _UNIT * 16 // 116 * 108 // 841
    return where(compare(value, ">", round(_KNEE * _UNIT)), cube, line)


def _interpolated(colours: Planes) -> Planes:
    """Lab from the eight corners of the colours' cell in the cube."""
    places = [cast(saturate(plane * _UNIT, U16), S32) >> _UNIT_BITS - _CELL_BITS - _STEP_BITS for plane in colours]
    strides = [_CUBE_SIDE**axis for axis in range(3)]
    blue, green, red = ((place >> _STEP_BITS) * stride for place, stride in zip(places, strides, strict=True))
    cube = table(_cube())

    def blended(corner: Node, axes: int) -> Planes:
        if not axes:
            packed = each_lane("{0}[{1}]", U64, cube, corner)
            low = cast(packed, S32)
            return [low & 0xFFFF, low >> 16, cast(packed >> 32, S32)]
        step = places[axes - 1] & (1 << _STEP_BITS) - 1
        ends = zip(blended(corner, axes - 1), blended(corner + strides[axes - 1], axes - 1), strict=True)
        return [(near << _STEP_BITS) + (far - near) * step for near, far in ends]

    lightness, a, b = (cast(descaled([total], [1], 3 * _STEP_BITS), F32) for total in blended(blue + green + red, 3))
    return [lightness * (100 / _UNIT), a * (256 / _UNIT) - 128, b * (256 / _UNIT) - 128]


def _within(value: Node, highest: int) -> Node:
    if value.dtype.kind == "f":  # NaN gives `highest`. NVIDIA would merge the two limits into one step that gives 0
        return where(compare(value, "<", highest), maximum(value, 0), highest)
    return maximum(minimum(value, highest), 0)


def _entry(entries: Node, index: Node) -> Node:
    return each_lane("{0}[{1}]", S32, entries, index)


def _decoded(levels: HostArray) -> HostArray:
    wide = levels.astype(F64)
    power = ((wide + _SRGB_OFFSET) / (1 + _SRGB_OFFSET)) ** _SRGB_POWER
    return np.where(wide <= _SRGB_KNEE, wide / _SRGB_SLOPE, power).astype(F32)


def _curved(shares: HostArray) -> HostArray:
    wide = shares.astype(F64)
    root = np.cbrt(wide)
    root = (root.view(U64) >> np.uint64(29) << np.uint64(29)).view(F64)  # cv2 cuts its root down to a float32
    return np.where(wide > _KNEE**3, root, wide * np.float32(_SLOPE) + np.float32(_INTERCEPT)).astype(F32)


@cache
def _light_of_bytes(gamma: bool) -> HostArray:
    levels = np.arange(256, dtype=F32) / 255
    return np.rint((_decoded(levels) if gamma else levels) * _FULL_LIGHT).astype(S32)


@cache
def _curve_of_light() -> HostArray:
    return np.rint(_curved(np.arange(_FULL_LIGHT + 1, dtype=F32) * (1 / _FULL_LIGHT)) * 2**_CURVE_BITS).astype(S32)


@cache
def _luminance_and_curve() -> HostArray:
    """For each byte of lightness: Y in the low half, and its place on the curve in the high half."""
    curve = (np.arange(256) / 2.55 + 16) / 116
    luminance = np.where(curve > _KNEE, curve**3, (curve - _INTERCEPT) / _SLOPE)
    packed: HostArray = np.rint(luminance * _UNIT).astype(S32) | np.rint(curve * _UNIT).astype(S32) << 16
    return packed


@cache
def _bytes_of_light() -> HostArray:
    light = np.arange(2**_LIGHT_BITS) / 2**_LIGHT_BITS
    power = light ** (1 / _SRGB_POWER) * (1 + _SRGB_OFFSET) - _SRGB_OFFSET
    return np.rint(np.where(light > _SRGB_LINEAR_KNEE, power, light * _SRGB_SLOPE).astype(F32) * 255).astype(S32)


@cache
def _cube() -> HostArray:
    """L, a and b as 16 bits each of one number, indexed by red, green and blue."""
    lights = _decoded(np.arange(_CUBE_SIDE) / 2**_CELL_BITS)
    red, green, blue = np.meshgrid(lights, lights, lights, indexing="ij")
    x, y, z = (_curved(blue * row[0] + green * row[1] + red * row[2]) for row in _FROM_BGR.astype(F32))
    fields = (y * 116 - 16) * _UNIT / 100, ((x - y) * 500 + 128) * _UNIT / 256, ((y - z) * 200 + 128) * _UNIT / 256
    lightness, a, b = (np.rint(field).astype(np.int64) for field in fields)
    packed: HostArray = (lightness | a << 16 | b << 32).astype(U64)
    return packed
