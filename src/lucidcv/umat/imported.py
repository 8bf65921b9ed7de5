"""Takes in the arrays of other libraries: PyOpenCL's, DLPack's, and NumPy's without a copy."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..errors import BadArgument, BadType, NoDevice
from ..runtime import cuda, current_device, dlpack, foreign, host_memory
from ..runtime.selection import host_requested
from ..runtime.state import overriding
from ..types import C_NAMES, HostArray, storable
from .base import AnyUMat, empty, wrap
from .generated import copy_of
from .layout import dense_layout, layout

#: DLPack's name for host memory. Its consumers read no OpenCL buffers.
DLPACK_HOST = (1, 0)
# A view of a CUDA tensor is copied with its gaps, unless that makes it this many times larger.
_SPARSEST = 64


def from_pyopencl(array: Any) -> AnyUMat:
    """A view of a PyOpenCL array's memory."""
    if not foreign.is_pyopencl_array(array):
        raise BadType(f"the array must be a pyopencl.array.Array, not {type(array).__name__}")
    dtype = storable(array.dtype)
    if not array.size:
        return empty(array.shape, dtype)
    if dtype != array.dtype or any(distance % dtype.itemsize for distance in (array.offset, *array.strides)):
        raise BadArgument("this pyopencl array is byte-swapped or not aligned to its elements; give a plain one")
    view = layout(tuple(map(int, array.shape)), tuple(map(int, array.strides)), dtype)
    return wrap(foreign.block_under(array), view, int(array.offset))


def from_dlpack(value: Any) -> HostArray:
    """A DLPack array on the host: its own memory if it lies there, else its producer's copy."""
    try:
        if value.__dlpack_device__()[0] == DLPACK_HOST[0]:
            return np.from_dlpack(value)
        try:
            return np.from_dlpack(value, device="cpu")
        except (TypeError, ValueError, BufferError, NotImplementedError):
            if not hasattr(value, "cpu"):
                raise
            return np.from_dlpack(value.cpu())  # PyTorch or NumPy from before DLPack 1.0
    except (TypeError, ValueError, BufferError, RuntimeError) as failure:
        raise BadType(f"this {type(value).__name__} did not export itself to the host: {failure}") from failure


def from_cuda(value: Any) -> AnyUMat:
    """A copy of a CUDA tensor that never leaves the current device's card; None for what must go through the host."""
    if isinstance(value, np.ndarray) or not hasattr(value, "__dlpack_device__"):
        return None
    try:
        kind, ordinal = value.__dlpack_device__()
        card = cuda.card_of(current_device()) if kind == dlpack.CUDA and not host_requested() else None
        if card is None or card.ordinal != ordinal:
            return None
        capsule = value.__dlpack__(stream=cuda.DEFAULT_STREAM)  # the producer puts its work before that stream's
    except (NoDevice, TypeError, ValueError, BufferError, RuntimeError):  # the way through the host says what is wrong
        return None
    tensor = dlpack.contents(capsule)
    if tensor is None or tensor.dtype not in C_NAMES or 0 in tensor.shape:
        return None
    address, shape, strides, dtype = tensor
    view = dense_layout(shape, dtype) if strides is None else layout(shape, strides, dtype)
    start, end = view.span(0)
    if end - start > min(view.nbytes * _SPARSEST, card.device.max_allocation):
        return None
    with overriding(device=card.device):
        return copy_of(wrap(card.copy_in(address + start, end - start), view, -start))


def sharing(array: HostArray) -> AnyUMat:
    """A UMat in `array`'s own memory, if the current device can work there; else None."""
    try:
        borrowed = None if host_requested() else host_memory.borrow(current_device(), array)
    except NoDevice:
        return None
    if borrowed is None:
        return None
    block, offset = borrowed
    return wrap(block, layout(array.shape, array.strides, array.dtype), offset)
