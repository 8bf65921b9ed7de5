"""Colour spaces that are linear in blue, green and red: gray, YCrCb, YUV and XYZ.

Each function maps planes to planes, with colours in the order blue, green, red. Integers follow
cv2's fixed-point arithmetic, and floats its order of operations.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import add

from ...expression.nodes import Node
from ...expression.ops import cast, fma
from ...types import F32, S32

Planes = Sequence[Node]

_LUMA = (0.114, 0.587, 0.299)
_LUMA_15_BITS = (3735, 19235, 9798)


def descaled(planes: Planes, weights: Sequence[int], bits: int) -> Node:
    """The weighted sum of integers over 2^bits, rounded half up."""
    terms = [cast(plane, S32) * weight for plane, weight in zip(planes, weights, strict=True) if weight]
    return (reduce(add, terms) + (1 << bits - 1)) >> bits


def weighted(planes: Planes, weights: Sequence[float]) -> Node:
    """The weighted sum of three floats."""
    return fma(planes[2], weights[2], fma(planes[1], weights[1], planes[0] * weights[0]))


def to_gray(bgr: Planes) -> Planes:
    dtype = bgr[0].dtype
    return [weighted(bgr, _LUMA) if dtype == F32 else cast(descaled(bgr, _LUMA_15_BITS, 15), dtype)]


def from_gray(gray: Planes) -> Planes:
    return [gray[0]] * 3
