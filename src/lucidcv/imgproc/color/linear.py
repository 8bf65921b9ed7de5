"""Colour spaces that are linear in blue, green and red: gray, YCrCb, YUV and XYZ.

Each function maps planes to planes, with colours in the order blue, green, red. Integers follow
cv2's fixed-point arithmetic.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import add
from typing import NamedTuple

import numpy as np

from ...expression.nodes import Node, literal
from ...expression.ops import cast, fma, saturate
from ...types import F32, S32, DType

Planes = Sequence[Node]

LUMA = (0.114, 0.587, 0.299)
LUMA_15_BITS = (3735, 19235, 9798)
_CHROMA_BITS = 14
XYZ_BITS = 12
#: Linear sRGB under the D65 illuminant, and back.
XYZ_FROM_BGR = ((0.180423, 0.357580, 0.412453), (0.072169, 0.715160, 0.212671), (0.950227, 0.119193, 0.019334))
BGR_FROM_XYZ = ((0.055648, -0.204043, 1.057311), (-0.969256, 1.875991, 0.041556), (3.240479, -1.53715, -0.498535))


def descaled(planes: Planes, weights: Sequence[int], bits: int, offset: int = 0) -> Node:
    """The weighted sum of integers and `offset`, over 2^bits and rounded half up."""
    terms = [cast(plane, S32) * weight for plane, weight in zip(planes, weights, strict=True) if weight]
    return (reduce(add, terms) + (offset + (1 << bits - 1))) >> bits


def weighted(planes: Planes, weights: Sequence[float], bits: int) -> Node:
    """The weighted sum of floats, or of integers with weights rounded to `bits` binary places."""
    if planes[0].dtype != F32:
        return descaled(planes, [round(weight * 2**bits) for weight in weights], bits)
    total = planes[0] * weights[0]
    for plane, weight in zip(planes[1:], weights[1:], strict=True):
        total = fma(plane, weight, total)
    return total


def opaque(dtype: DType) -> Node:
    """The alpha of a pixel that had none."""
    return literal(1 if dtype == F32 else np.iinfo(dtype).max, dtype)


def to_gray(bgr: Planes) -> Planes:
    dtype = bgr[0].dtype
    return [weighted(bgr, LUMA, 0) if dtype == F32 else cast(descaled(bgr, LUMA_15_BITS, 15), dtype)]


def to_bgr(given: Planes) -> Planes:
    """Colours as they are, or gray three times."""
    return given if len(given) == 3 else [given[0]] * 3


def to_xyz(bgr: Planes) -> Planes:
    return [saturate(weighted(bgr, row, XYZ_BITS), bgr[0].dtype) for row in XYZ_FROM_BGR]


def from_xyz(xyz: Planes) -> Planes:
    return [saturate(weighted(xyz, row, XYZ_BITS), xyz[0].dtype) for row in BGR_FROM_XYZ]


class LumaChroma(NamedTuple):
    """A space of luma and the scaled differences of blue and red from it. Pairs are (blue, red)."""

    scales: tuple[float, float]
    inverse_scales: tuple[float, float]
    green_weights: tuple[float, float]
    #: 1 if blue's difference is stored first, and -1 if red's.
    order: int

    def encode(self, bgr: Planes) -> Planes:
        dtype = bgr[0].dtype
        luma = weighted(bgr, LUMA, _CHROMA_BITS)
        chroma = [
            saturate(weighted([cast(plane, luma.dtype) - luma], [scale], _CHROMA_BITS) + _neutral(dtype), dtype)
            for plane, scale in zip(bgr[::2], self.scales, strict=True)
        ]
        return [cast(luma, dtype), *chroma[:: self.order]]

    def decode(self, given: Planes) -> Planes:
        dtype = given[0].dtype
        luma, *stored = (cast(plane, F32 if dtype == F32 else S32) for plane in given)
        blue, red = (plane - _neutral(dtype) for plane in stored[:: self.order])
        sums = ([blue], self.inverse_scales[:1]), ([blue, red], self.green_weights), ([red], self.inverse_scales[1:])
        return [saturate(luma + weighted(planes, weights, _CHROMA_BITS), dtype) for planes, weights in sums]


YCRCB = LumaChroma((0.564, 0.713), (1.773, 1.403), (-0.344, -0.714), -1)
YUV = LumaChroma((0.492, 0.877), (2.032, 1.140), (-0.395, -0.581), 1)


def _neutral(dtype: DType) -> float:
    return 0.5 if dtype == F32 else np.iinfo(dtype).max // 2 + 1
