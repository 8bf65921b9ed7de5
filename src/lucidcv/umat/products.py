"""Products of float matrices."""

from __future__ import annotations

from math import prod
from typing import Any

import numpy as np

from ..errors import BadArgument, Unsupported
from ..integers import ceil_div
from ..runtime import Source, current_device, launch
from ..runtime.compiler import no_float64
from ..types import F32, F64
from .base import AnyUMat, BaseUMat, empty
from .conversion import astype
from .indexing import broadcast_to, reshape
from .transfers import as_umat, host_array

_PRODUCTS = Source(__file__, "products.cl")

#: Rows, columns and the depth are counted in 32 bits, with room for a tile past the end.
_LONGEST_SIDE = 2**30
#: The bytes of a panel's row, and the rows of one work-item, on a CPU.
_PANEL_BYTES, _ITEM_ROWS = 64, 192
#: From this many elements on, a result has enough of the larger tiles to fill an H100.
_LARGE_RESULT = 1 << 21


def multiplied(left: BaseUMat, right: BaseUMat) -> AnyUMat:
    """The products of two stacks of matrices of one float type: (count, rows, depth) by (count, depth, cols)."""
    (count, rows, depth), cols, dtype, device = left.shape, right.shape[2], left.dtype, current_device()
    if dtype == F64 and not device.has_fp64:
        raise no_float64(device)
    if not 0 < min(count, rows, depth, cols) <= max(rows, depth, cols) <= _LONGEST_SIDE:
        raise Unsupported(f"the device multiplies matrices whose sides hold 1 to {_LONGEST_SIDE:,} elements")
    product = empty((count, rows, cols), dtype)
    args = *_with_strides(left), *_with_strides(right), product, rows, cols, depth
    if device.cpu_shaped:
        panel = _PANEL_BYTES // dtype.itemsize
        kernel = _PRODUCTS.kernel("multiply_panels", T=dtype, PANEL_COLS=panel, ITEM_ROWS=_ITEM_ROWS)
        launch(kernel, (ceil_div(cols, panel), ceil_div(rows, _ITEM_ROWS), count), *args, group=(1, 1, 1))
    else:
        own = 8 if dtype == F32 and product.size >= _LARGE_RESULT and min(rows, cols) >= 128 else 4
        kernel, items = _PRODUCTS.kernel("multiply_tiles", T=dtype, OWN=own), (ceil_div(cols, own), ceil_div(rows, own))
        launch(kernel, (*items, count), *args, group=(16, 16, 1), tiled=True, work=depth * own * own)
    return product


def _with_strides(stack: BaseUMat) -> tuple[Any, ...]:
    return stack, *(stride // stack.itemsize for stride in stack.strides)


def matmul(x1: Any, x2: Any, /) -> AnyUMat:
    """`numpy.matmul`."""
    left, right = (as_umat(one if isinstance(one, BaseUMat) else host_array(one)) for one in (x1, x2))
    dtype = np.promote_types(left.dtype, right.dtype)
    if dtype not in (F32, F64) or not (left.ndim and right.ndim) or left.ndim == right.ndim == 1:
        raise Unsupported("the device multiplies float matrices")
    left, right = (one if one.dtype == dtype else astype(one, dtype) for one in (left, right))
    # A vector is a row on the left and a column on the right, and the result lacks that axis.
    sides = (*left.shape[-2:-1], *right.shape[-1:][: right.ndim - 1])
    left, right = left[None] if left.ndim == 1 else left, right[:, None] if right.ndim == 1 else right
    if left.shape[-1] != right.shape[-2]:
        raise BadArgument(f"the shapes {left.shape} and {right.shape} have no product")
    stack = np.broadcast_shapes(left.shape[:-2], right.shape[:-2])
    if right.ndim == 2:  # as for an image times a colour matrix: one tall product, and not one for each row
        operands = reshape(left, (1, prod(left.shape[:-1]), left.shape[-1])), right[None]
    else:
        operands = _stacked(left, stack), _stacked(right, stack)
    return reshape(multiplied(*operands), (*stack, *sides))


def _stacked(matrices: BaseUMat, stack: tuple[int, ...]) -> AnyUMat:
    sides = matrices.shape[-2:]
    return reshape(broadcast_to(matrices, (*stack, *sides)), (prod(stack), *sides))


def dot(a: Any, b: Any) -> AnyUMat:
    """`numpy.dot`, where that is `matmul`."""
    if np.ndim(b) > 2:
        raise Unsupported("the device takes no dot product with a stack of matrices")
    return matmul(a, b)
