"""The functions that work along an axis of a tensor. To them, an array of four axes is not a batch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...dispatch import operation
from ...dispatch.arguments import optional_flag, whole
from ...errors import BadArgument, BadType
from ...types import S32
from ...umat import Array, UMat, as_umat, evaluate, unchanged
from ...umat.destination import deliver
from ...umat.folding import LARGEST, SMALLEST, Fold, folded
from . import support


@operation(support.REDUCE_ARG_MAX)
def reduceArgMax(src: Array, axis: int, dst: Array | None = None, lastIndex: bool = False) -> Array:
    """The place of the largest element along `axis`, which keeps the length 1."""
    return _indices_of(LARGEST, src, axis, dst, lastIndex)


@operation(support.REDUCE_ARG_MIN)
def reduceArgMin(src: Array, axis: int, dst: Array | None = None, lastIndex: bool = False) -> Array:
    """The place of the smallest element along `axis`, which keeps the length 1."""
    return _indices_of(SMALLEST, src, axis, dst, lastIndex)


@operation(support.FLIP_ND)
def flipND(src: Array, axis: int, dst: Array | None = None) -> Array:
    """`src` reversed along `axis`. As in cv2, the channels of an image are no axis."""
    tensor = _read_tensor(src)
    axes = 2 if tensor.ndim == 3 and _is_image(src) else tensor.ndim
    flipped = tensor[(*[slice(None)] * (whole(axis, "axis", -axes, axes - 1) % axes), slice(None, None, -1))]
    return evaluate(unchanged, flipped, dst=dst, shape=flipped.shape)


@operation(support.TRANSPOSE_ND)
def transposeND(src: Array, order: Sequence[int], dst: Array | None = None) -> Array:
    """`src` with its axes in another order."""
    tensor = _read_tensor(src)
    if isinstance(order, str) or not hasattr(order, "__len__"):
        raise BadType(f"order must be a list of axes, not {order!r}")
    turned = tensor.transpose([whole(axis, "order", 0, tensor.ndim - 1) for axis in order])
    return evaluate(unchanged, turned, dst=dst, shape=turned.shape)


def _indices_of(extreme: Fold, src: Array, axis: int, dst: Array | None, last_of_ties: bool) -> Any:
    tensor = _read_tensor(src)
    fold = extreme._replace(places=S32, last_of_ties=optional_flag(last_of_ties, "lastIndex"), nan_wins=False)
    along = whole(axis, "axis", -tensor.ndim, 2**30) % tensor.ndim  # cv2 wraps an axis that is too large
    return deliver(folded(tensor, (along,), fold), dst)


def _read_tensor(src: Array) -> UMat:
    tensor = as_umat(src, "src")
    if not (tensor.size and tensor.ndim):
        raise BadArgument(f"src has the shape {tensor.shape}; give an array with axes and elements")
    return tensor[..., 0] if tensor.shape[2:] == (1,) and _is_image(src) else tensor


def _is_image(src: Array) -> bool:
    """Whether a third axis holds channels. It does, except in a `cv2.Mat` made with `wrap_channels=False`."""
    return getattr(src, "wrap_channels", True)
