"""Running sums and averages of frames, and blendLinear: element-wise expressions."""

from __future__ import annotations

from typing import Any

from ...dispatch import elementwise_operation
from ...dispatch.arguments import real
from ...dispatch.images import as_image
from ...dispatch.support import FLOAT_DEPTHS
from ...errors import BadArgument
from ...expression.nodes import Node
from ...expression.numbers import Given, number
from ...expression.ops import cast, fma, saturate
from ...types import F32
from ...umat import Array, as_umat, evaluate, mask_for
from ...umat.elementwise import Formula
from . import support

# Keeps a pixel whose weights are both 0 from dividing by 0.
_LEAST_WEIGHT = 1e-5


@elementwise_operation(support.ACCUMULATE)
def accumulate(src: Array, dst: Array, mask: Array | None = None) -> Array:
    """Add `src` to the float image `dst`, where `mask` selects."""
    return _updated(_sum, dst, mask, src=src)


@elementwise_operation(support.ACCUMULATE_SQUARE)
def accumulateSquare(src: Array, dst: Array, mask: Array | None = None) -> Array:
    """Add the square of `src` to the float image `dst`, where `mask` selects."""
    return _updated(_sum_of_products, dst, mask, src=src)


@elementwise_operation(support.ACCUMULATE_PRODUCT)
def accumulateProduct(src1: Array, src2: Array, dst: Array, mask: Array | None = None) -> Array:
    """Add the product of `src1` and `src2` to the float image `dst`, where `mask` selects."""
    return _updated(_sum_of_products, dst, mask, src1=src1, src2=src2)


@elementwise_operation(support.ACCUMULATE_WEIGHTED)
def accumulateWeighted(src: Array, dst: Array, alpha: float, mask: Array | None = None) -> Array:
    """Move the float image `dst` the share `alpha` of the way to `src`, where `mask` selects."""
    return _updated(_running_mean, dst, mask, real(alpha, "alpha"), src=src)


@elementwise_operation(support.BLEND_LINEAR)
def blendLinear(src1: Array, src2: Array, weights1: Array, weights2: Array, dst: Array | None = None) -> Array:
    """The average of two images, weighted at each pixel by two float32 gray images."""
    one, other = as_image(src1, "src1"), as_image(src2, "src2")
    weights = as_image(weights1, "weights1"), as_image(weights2, "weights2")
    pixels = one._layout.pixels
    if (pixels, one._layout.pixel_type) != (other._layout.pixels, other._layout.pixel_type):
        raise BadArgument(f"src1 is {one.dtype} {one.shape} and src2 {other.dtype} {other.shape}; make them alike")
    if any(w._layout.pixel_type != (F32, 1) or w._layout.pixels not in (pixels, pixels[-2:]) for w in weights):
        raise BadArgument(f"the weights must be one channel of float32 with the images' size, {pixels}")
    return evaluate(_blend, one, other, *weights, dst=dst)


def _updated(update: Formula, dst: Any, mask: Any, *numbers: float, **sources: Any) -> Any:
    """Write `update(dst, *numbers, *sources)` into `dst`."""
    total, values = as_umat(dst, "dst"), []
    for name, source in sources.items():
        values.append(value := as_umat(source, name))
        own, given = total._layout, value._layout
        is_wide_enough = own.dtype in FLOAT_DEPTHS and own.dtype.itemsize >= given.dtype.itemsize
        if not is_wide_enough or (own.pixels, own.channels) != (given.pixels, given.channels):
            raise BadArgument(
                f"dst must be float32 or float64, no narrower than {name} ({value.dtype}) and of its shape "
                f"{value.shape}, not {total.dtype} {total.shape}"
            )
    return evaluate(update, total, *numbers, *values, dst=dst, mask=mask_for(mask, total))


def _sum(total: Node, value: Node) -> Node:
    return total + cast(value, total.dtype)


def _sum_of_products(total: Node, one: Node, other: Node | None = None) -> Node:
    return fma(cast(one, total.dtype), cast(other or one, total.dtype), total)


def _running_mean(total: Node, alpha: Given, value: Node) -> Node:
    share = number(alpha, total.dtype)
    return fma(total, 1 - share, cast(value, total.dtype) * share)


def _blend(one: Node, other: Node, weight: Node, other_weight: Node) -> Node:
    total = cast(one, F32) * weight + cast(other, F32) * other_weight
    return saturate(total / (weight + other_weight + _LEAST_WEIGHT), one.dtype)
