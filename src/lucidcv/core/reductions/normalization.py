"""normalize: its factors are found and applied on the device."""

from __future__ import annotations

import math

from ...constants import (
    NORM_INF,
    NORM_L1,
    NORM_L2,
    NORM_MINMAX,
)
from ...dispatch import operation, read_image, read_mask
from ...dispatch.arguments import check_ordinary, one_of, real
from ...errors import BadArgument, Unsupported
from ...expression.nodes import Kind, Node, apply
from ...expression.ops import cast, fma, saturate
from ...integers import covering_power
from ...runtime import Budget, Plan, Source, launch_planned
from ...types import F32, F64, S32, DType, depth_dtype
from ...umat import Array, Table, empty, evaluate
from . import support
from .norms import NORMS
from .totals import extremes, float64_bits, image_totals
from .walk import largest_group

_NORMALIZE = Source(__file__, "normalize.cl")
# The methods of normalize.cl.
_NORMALIZATIONS = {NORM_MINMAX: 0, NORM_L1: 1, NORM_L2: 2, NORM_INF: 3}


@operation(support.NORMALIZE)
def normalize(
    src: Array,
    dst: Array | None,
    alpha: float = 1.0,
    beta: float = 0.0,
    norm_type: int = NORM_L2,
    dtype: int = -1,
    mask: Array | None = None,
) -> Array:
    """`src` scaled so that its norm is `alpha`, or with NORM_MINMAX so that it spans `alpha` to `beta`."""
    method = one_of(norm_type, "norm_type", _NORMALIZATIONS, "NORM_INF, NORM_L1, NORM_L2 or NORM_MINMAX")
    alpha, beta = real(alpha, "alpha"), real(beta, "beta")
    image = read_image(src)
    selected = read_mask(mask, image)
    result = depth_dtype(dtype, image.dtype)
    if result not in support.NORMALIZE.depths:
        raise Unsupported(f"the device does not normalize to {result}")
    if result.kind == "f":
        check_ordinary((alpha, beta), "alpha or beta", math.inf)
    else:
        check_ordinary((alpha, beta), "the range of an integer result")
    if norm_type != NORM_MINMAX:
        low, size = 0.0, alpha
        partials = image_totals(image, *NORMS[norm_type], mask=selected, pooled=True)
    elif selected is None or image.channels == 1:
        low, size = min(alpha, beta), abs(beta - alpha)
        partials = extremes(image, selected)
    else:
        raise BadArgument(f"NORM_MINMAX takes a mask only with one channel, not {image.channels}")

    needs_float64 = result == F64 or (image.dtype, result) in ((S32, S32), (F64, S32), (F64, F32))
    work = F64 if needs_float64 else F32
    scales, shifts = (empty((image.count, 1, 1, 1), work) for _ in range(2))
    _, parts, stride = partials.shape
    slots = 1 if norm_type == NORM_MINMAX else stride - (selected is not None)
    args = (partials, scales, shifts, parts, stride, slots, method, result == F32, *map(float64_bits, (low, size)))

    def planner(budget: Budget) -> Plan:
        most = largest_group(budget, 3 * F64.itemsize)
        group = min(most, covering_power(parts))
        return Plan(
            _NORMALIZE.kernel("coefficients", COEFFICIENT=work, GROUP=most), (image.count * group,), (group,), args
        )

    launch_planned(planner)
    # A table is read once for each vector, and an array for each lane.
    factors = (Table(scales), Table(shifts)) if image.count == 1 else (scales, shifts)
    return evaluate(_scaled, image.umat, *factors, dst=dst, mask=selected.umat if selected else None, result=result)


def _scaled(value: Node, *factors: Node, result: DType) -> Node:
    scale, shift = (apply("({T})({0}[0])", part.dtype, part) if part.kind is Kind.TABLE else part for part in factors)
    return saturate(fma(cast(value, scale.dtype), scale, shift), result)
