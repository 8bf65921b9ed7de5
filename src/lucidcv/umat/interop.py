"""Arrays of other libraries, in and out: PyOpenCL's, DLPack's, and NumPy's without a copy."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..errors import BadArgument, BadType, NoDevice, error
from ..runtime import current_device, foreign, host_memory, transfer
from ..runtime.selection import host_requested
from ..runtime.settings import thread
from ..types import HostArray, storable
from . import storage
from .array import UMat
from .layout import layout

#: DLPack's name for host memory. Its consumers read no OpenCL buffers.
DLPACK_HOST = (1, 0)


class CopyNeeded(error, BufferError):
    """DLPack's refusal of an exchange."""


def from_pyopencl(array: Any) -> UMat:
    """A view of a PyOpenCL array's memory."""
    if not foreign.is_pyopencl_array(array):
        raise BadType(f"the array must be a pyopencl.array.Array, not {type(array).__name__}")
    dtype = storable(array.dtype)
    if not array.size:
        return storage.empty(array.shape, dtype)
    if dtype != array.dtype or any(distance % dtype.itemsize for distance in (array.offset, *array.strides)):
        raise BadArgument("this pyopencl array is byte-swapped or not aligned to its elements; give a plain one")
    transfer.forbid_replay()
    view = layout(tuple(map(int, array.shape)), tuple(map(int, array.strides)), int(array.offset), dtype)
    return storage.wrap(foreign.block_under(array), view)


def to_pyopencl(umat: UMat) -> Any:
    """A PyOpenCL array in the same memory."""
    transfer.forbid_replay()
    storage.before_writing(umat)
    transfer.move_to_device(umat._block, umat._device or current_device())
    return foreign.array_over(umat._block, umat.shape, umat.dtype, umat.strides, umat.offset)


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


def to_dlpack(
    umat: UMat, *, stream: Any = None, dl_device: Any = None, copy: bool | None = None, **options: Any
) -> Any:
    """The capsule of `UMat.__dlpack__`: a copy on the host, which is the consumer's to change."""
    if stream not in (None, -1) or (dl_device is not None and tuple(dl_device) != DLPACK_HOST):
        raise CopyNeeded("UMat.__dlpack__: a UMat is exported to the host only; move the result from there")
    if copy is False:
        raise CopyNeeded("UMat.__dlpack__: a UMat is exported as a copy; leave out copy=False, or use ocl.as_numpy")
    given = {name: value for name, value in options.items() if value is not None}
    array = umat._values()
    return array.__dlpack__(**given)


def sharing(array: HostArray) -> UMat | None:
    """A UMat in `array`'s own memory, if the current device can work there."""
    try:
        borrowed = None if host_requested() else host_memory.borrow(current_device(), array)
    except NoDevice:
        return None
    if borrowed is None:
        return None
    transfer.forbid_replay()
    block, offset = borrowed
    return storage.wrap(block, layout(array.shape, array.strides, offset, array.dtype))


def shown(umat: UMat) -> HostArray:
    """The contents as a read-only array: the UMat's own memory if the host can read that, else a copy."""
    device = umat._device
    if device is None or not device.shares_host_memory or not umat.size or thread.trace is not None:
        array = umat._values()
    else:
        transfer.forbid_replay()
        start, end = umat._layout.span()
        array = umat._layout.over(host_memory.mapped(umat._block, start, end), start)
    array.flags.writeable = False
    return array
