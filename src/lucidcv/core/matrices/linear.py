"""Products: of two matrices, and of a matrix with each pixel."""

from __future__ import annotations

from typing import Any

from ...constants import GEMM_1_T, GEMM_2_T, GEMM_3_T
from ...dispatch import elementwise_operation, operation
from ...dispatch.arguments import check_ordinary, matrix, real, whole
from ...dispatch.images import check_axes
from ...errors import BadArgument, Unsupported
from ...expression.nodes import Node, channel, merge, planes
from ...expression.numbers import Given, number
from ...expression.ops import cast, fma, saturate
from ...types import F32, F64, S32
from ...umat import Array, UMat, as_umat, evaluate, host_array, is_absent
from ...umat.destination import deliver
from ...umat.generated import FEW_CHANNELS
from ...umat.indexing import broadcast_to
from ...umat.products import multiplied
from . import support


@operation(support.GEMM)
def gemm(
    src1: Array, src2: Array, alpha: float, src3: Array | None, beta: float, dst: Array | None = None, flags: int = 0
) -> Array:
    """`alpha * src1 @ src2 + beta * src3`, with the operands that `flags` names transposed."""
    alpha, beta, flags = real(alpha, "alpha"), real(beta, "beta"), whole(flags, "flags")
    given: dict[str, tuple[Any, int]] = {"src1": (src1, GEMM_1_T), "src2": (src2, GEMM_2_T)}
    if beta and not is_absent(src3):
        given["src3"] = src3, GEMM_3_T
    elif not (src3 is None or isinstance(src3, UMat)):
        host_array(src3, "src3")  # unused, but a slip in the order of the arguments shows here
    arrays = {name: as_umat(value, name) for name, (value, _) in given.items()}
    left, right, *addends = stacks = [_as_stack(arrays[name], name, flags & bit) for name, (_, bit) in given.items()]
    count, rows, cols = max(map(len, stacks)), left.shape[1], right.shape[2]
    fit = left.shape[2] == right.shape[1] and all(addend.shape[1:] == (rows, cols) for addend in addends)
    if not fit or any(stack.dtype != left.dtype or len(stack) not in (1, count) for stack in stacks):
        described = ", ".join(f"{name} {array.dtype} {array.shape}" for name, array in arrays.items())
        raise BadArgument(f"the matrices must have one type and sides that fit; they are {described}")
    left, right, *addends = (broadcast_to(stack, (count, *stack.shape[1:])) for stack in stacks)
    is_batch = any(array.ndim == 4 for array in arrays.values())
    product, *addends = (stack[..., None] if is_batch else stack[0] for stack in (multiplied(left, right), *addends))
    if addends:
        return evaluate(_weighted_sum, product, alpha, *addends, beta, dst=dst)
    return deliver(product, dst) if alpha == 1 else evaluate(_scaled, product, alpha, dst=dst)


def _as_stack(array: UMat, name: str, is_transposed: int) -> UMat:
    """A matrix, or a batch of them, as (count, rows, cols)."""
    check_axes(array, name)
    if not array.size or array.ndim == 1 or array._layout.channels > 1:
        raise Unsupported(f"the device multiplies real matrices of two axes with elements, and {name} is {array.shape}")
    stack = array.reshape(-1, *array._layout.pixels[-2:])
    return stack.swapaxes(1, 2) if is_transposed else stack


def _scaled(product: Node, alpha: Given) -> Node:
    return product * number(alpha, product.dtype)


def _weighted_sum(product: Node, alpha: Given, addend: Node, beta: Given) -> Node:
    return _scaled(product, alpha) + _scaled(addend, beta)


@elementwise_operation(support.TRANSFORM)
def transform(src: Array, m: Array, dst: Array | None = None) -> Array:
    """Each pixel multiplied by `m`, which has a row for each channel of the result. A further column is added."""
    image, weights = as_umat(src, "src"), matrix(m, "m")
    check_axes(image, "src")
    channels = image._layout.channels
    if weights.ndim != 2 or image.ndim == 1:
        raise Unsupported("the device takes arrays and matrices of at least two axes here")
    if not weights.size or weights.shape[1] not in (channels, channels + 1):
        raise BadArgument(
            f"m must have {channels} or {channels + 1} columns for pixels of the shape {image.shape}, "
            f"not the shape {weights.shape}"
        )
    if len(weights) > FEW_CHANNELS:
        raise Unsupported(f"the device gives up to {FEW_CHANNELS} channels here")
    if image.dtype.kind != "f":
        check_ordinary(weights.flat, "m", support.LARGEST_WEIGHT)
    columns = [*map(tuple, weights.T.tolist()), (0.0,) * len(weights)]
    return evaluate(_transformed, image, *columns[: channels + 1], dst=dst)


def _transformed(pixel: Node, *columns: Given) -> Node:
    work = F64 if pixel.dtype in (S32, F64) else F32
    values, results = [cast(plane, work) for plane in planes(pixel)], []
    *weights, offsets = (number(column, work) for column in columns)
    for row in range(columns[0].length):
        total = channel(offsets, row)
        for value, column in zip(values, weights, strict=True):
            total = fma(value, channel(column, row), total)
        results.append(saturate(total, pixel.dtype))
    return merge(results)
