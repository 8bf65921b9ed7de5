"""A corner strength from first and second derivatives."""

from __future__ import annotations

from ...constants.flags import BORDER_DEFAULT
from ...core.border import read_border
from ...dispatch import operation, read_image
from ...dispatch.arguments import whole
from ...expression.nodes import Node
from ...expression.numbers import Given, number
from ...expression.ops import cast
from ...types import F32, S16, U8
from ...umat import Array, evaluate
from .linear import differentiate
from .support import PRE_CORNER_DETECT

_ORDERS = (1, 0), (0, 1), (2, 0), (0, 2), (1, 1)
# Up to this aperture, the derivatives of bytes fit 16 bits.
_LARGEST_SHORT_APERTURE = 5


@operation(PRE_CORNER_DETECT)
def preCornerDetect(src: Array, ksize: int, dst: Array | None = None, borderType: int = BORDER_DEFAULT) -> Array:
    """The curvature of the contour through each pixel, times the cube of its gradient. Corners are its extremes."""
    image, ksize, border = read_image(src), whole(ksize, "ksize", 1, 31), read_border(borderType)
    is_short = image.dtype == U8 and ksize <= _LARGEST_SHORT_APERTURE
    derivatives = [image.output(dtype=S16 if is_short else F32) for _ in _ORDERS]
    for derivative, orders in zip(derivatives, _ORDERS, strict=True):
        differentiate(image, derivative, orders, ksize, border)
    gain = 2 ** (ksize - 1) * (255 if image.dtype == U8 else 1)
    return evaluate(_strength, *(derivative.umat for derivative in derivatives), 1 / gain**3, dst=dst)


def _strength(dx: Node, dy: Node, dxx: Node, dyy: Node, dxy: Node, scale: Given) -> Node:
    dx, dy, dxx, dyy, dxy = (cast(derivative, F32) for derivative in (dx, dy, dxx, dyy, dxy))
    return (dx * dx * dyy + dy * dy * dxx - dx * dy * dxy * 2.0) * number(scale, F32)
