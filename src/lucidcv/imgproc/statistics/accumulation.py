"""Running sums and averages of frames, and blendLinear: element-wise expressions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...dispatch import operation
from ...dispatch.arguments import real
from ...dispatch.support import FLOAT_DEPTHS
from ...errors import BadArgument
from ...expression.nodes import Node, parameter
from ...expression.ops import cast, fma, saturate
from ...types import F32
from ...umat import Array, evaluate, load, load_mask
from . import support

# Keeps a pixel whose weights are both 0 from dividing by 0.
_LEAST_WEIGHT = 1e-5


@operation(support.ACCUMULATE)
def accumulate(src: Array, dst: Array, mask: Array | None = None) -> Array:
    """Add `src` to the float image `dst`, where `mask` selects."""
    return _updated(dst, mask, lambda total, value: total + value, src=src)


@operation(support.ACCUMULATE_SQUARE)
def accumulateSquare(src: Array, dst: Array, mask: Array | None = None) -> Array:
    """Add the square of `src` to the float image `dst`, where `mask` selects."""
    return _updated(dst, mask, lambda total, value: fma(value, value, total), src=src)


@operation(support.ACCUMULATE_PRODUCT)
def accumulateProduct(src1: Array, src2: Array, dst: Array, mask: Array | None = None) -> Array:
    """Add the product of `src1` and `src2` to the float image `dst`, where `mask` selects."""
    return _updated(dst, mask, lambda total, one, other: fma(one, other, total), src1=src1, src2=src2)


@operation(support.ACCUMULATE_WEIGHTED)
def accumulateWeighted(src: Array, dst: Array, alpha: float, mask: Array | None = None) -> Array:
    """Move the float image `dst` the share `alpha` of the way to `src`, where `mask` selects."""

    def average(total: Node, value: Node) -> Node:
        share = parameter(real(alpha, "alpha"), total.dtype)
        return fma(total, 1 - share, value * share)

    return _updated(dst, mask, average, src=src)


@operation(support.BLEND_LINEAR)
def blendLinear(src1: Array, src2: Array, weights1: Array, weights2: Array, dst: Array | None = None) -> Array:
    """The average of two images, weighted at each pixel by two float32 gray images."""
    one, other = load(src1, "src1"), load(src2, "src2")
    weights = load(weights1, "weights1"), load(weights2, "weights2")
    if (one.shape, one.dtype) != (other.shape, other.dtype):
        raise BadArgument(f"src1 is {one.dtype} {one.shape} and src2 {other.dtype} {other.shape}; make them alike")
    if any((w.dtype, w.channels) != (F32, 1) or w.pixels not in (one.pixels, one.pixels[-2:]) for w in weights):
        raise BadArgument(f"the weights must be one channel of float32 with the images' size, {one.pixels}")
    total = cast(one, F32) * weights[0] + cast(other, F32) * weights[1]
    return evaluate(saturate(total / (weights[0] + weights[1] + _LEAST_WEIGHT), one.dtype), dst)


def _updated(dst: Any, mask: Any, update: Callable[..., Node], **sources: Any) -> Any:
    """Write `update(dst, *sources)` into `dst`, computed in its type."""
    total = load(dst, "dst")
    values = [load(source, name) for name, source in sources.items()]
    for name, value in zip(sources, values, strict=True):
        if total.dtype not in FLOAT_DEPTHS or total.dtype.itemsize < value.dtype.itemsize or total.shape != value.shape:
            raise BadArgument(
                f"dst must be float32 or float64, no narrower than {name} ({value.dtype}) and of its shape "
                f"{value.shape}, not {total.dtype} {total.shape}"
            )
    updated = update(total, *(cast(value, total.dtype) for value in values))
    return evaluate(updated, dst, mask=load_mask(mask, total.pixels))
