"""Moves the contents of arrays between host and device."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..errors import BadArgument, BadType
from ..parallel_copy import copy_each
from ..runtime import current_device, host_copy, transfer
from ..runtime.compiler import mixed_devices
from ..runtime.foreign import is_pyopencl_array
from ..runtime.results import result_array
from ..runtime.state import forbid_replay, overriding, thread
from ..types import C_NAMES, U8, HostArray, storable
from .base import NOTHING, AnyUMat, BaseUMat, empty, wrap
from .copying import copy_into
from .generated import copy_of
from .imported import from_cuda, from_dlpack, from_pyopencl
from .layout import dense_layout
from .writes import before_writing, before_writing_on_host

# Up to this ratio of spanned to wanted bytes, reading the span beats packing a view on the device.
_SPAN_WORTH_READING = 1.5
#: NumPy is through with this many elements before a kernel would have started.
FEW_ELEMENTS = 1 << 14


def is_foreign_umat(value: Any) -> bool:
    """Whether `value` is another library's device array: a cv2.UMat, or one of PyOpenCL's."""
    return (type(value).__name__ == "UMat" and type(value).__module__ == "cv2") or is_pyopencl_array(value)


def is_absent(value: Any) -> bool:
    """Whether an optional array was left out. As in cv2, an empty one counts as none, and so does `()`."""
    return value is None or getattr(value, "size", None) == 0 or (type(value) is tuple and not value)


def host_array(value: Any, name: str = "the array") -> HostArray:
    """A NumPy array of a dtype that a UMat can hold, in native byte order."""
    if type(value) is np.ndarray and value.dtype in C_NAMES:
        return value
    if isinstance(value, BaseUMat):
        return download(value)
    if is_pyopencl_array(value):
        return download(from_pyopencl(value))
    if is_foreign_umat(value):
        value = value.get()
    elif not isinstance(value, np.ndarray) and hasattr(value, "__dlpack__"):
        value = from_dlpack(value)
    if value is None or isinstance(value, str | bytes):
        raise _not_an_array(value, name)
    try:
        array = np.asarray(value)
    except (TypeError, ValueError) as failure:
        raise BadType(f"{name} must be a UMat or a NumPy array: {failure}") from None
    return array.astype(storable(array.dtype), copy=False)


def upload(value: Any, name: str = "the array") -> AnyUMat:
    """A copy of a host array on the current device."""
    array = host_array(value, name)
    return write_into(empty(array.shape, array.dtype), array)


def host_resident(array: HostArray) -> AnyUMat:
    """A UMat that is uploaded only when a device needs it."""
    return adopted(np.array(array, storable(array.dtype), order="C"))


def adopted(array: HostArray) -> AnyUMat:
    """As `host_resident`, without a copy if the array has its memory to itself. The caller must let go of it."""
    if not (array.flags.owndata and array.flags.c_contiguous and array.flags.writeable):
        return host_resident(array)
    # Through a memoryview, the bytes become the `base` of what is lent from them, which is how that is recognised.
    memory = np.frombuffer(array.reshape(-1).view(U8).data, U8)
    return wrap(host_copy.host_block(memory), dense_layout(array.shape, array.dtype))


def write_into(target: BaseUMat, array: HostArray) -> AnyUMat:
    """Write an array of the same shape and dtype into `target`."""
    block, layout, offset = target._block, target._layout, target._offset
    if is_written_on_host(target):
        before_writing_on_host(target)
        with host_copy.lock:
            if block.host is not None:
                layout.over(block.host, offset)[...] = array
                if layout.size:
                    host_copy.written_on_host(block, *layout.span(offset))
                return target
    before_writing(target)
    if layout.contiguous:
        transfer.write(block, offset, np.ascontiguousarray(array))
    else:
        with overriding(device=block.device):
            copy_into(target, upload(array))
    host_copy.writes_queued()
    return target


def is_small_on_host(umat: BaseUMat) -> bool:
    """Whether this is a table, a matrix or the like that no device has seen, and so NumPy's to work on."""
    return umat._block.device is None and umat._layout.size <= FEW_ELEMENTS


def is_written_on_host(target: BaseUMat) -> bool:
    """Whether host values are best written into the host's copy: if they are few, or the device is behind anyway."""
    block = target._block
    return block.host is not None and (target._layout.size <= FEW_ELEMENTS or host_copy.is_ahead(block))


def as_umat(value: Any, name: str = "the array") -> AnyUMat:
    """`value` on the current device: a UMat as it is, anything else uploaded."""
    if isinstance(value, BaseUMat) and value._block.device is thread.device is not None:
        return value
    if not isinstance(value, BaseUMat):
        if is_pyopencl_array(value):
            return as_umat(from_pyopencl(value), name)
        if not (hasattr(value, "__array__") or hasattr(value, "__dlpack__") or is_foreign_umat(value)):
            raise _not_an_array(value, name)
        on_card = from_cuda(value)
        return upload(value, name) if on_card is None else on_card
    if value._layout is NOTHING:
        raise BadArgument(f"{name} is an empty UMat(); give one that holds data")
    device = value._block.device
    if device is None:
        host_copy.move_to_device(value._block, current_device())
    elif device is not current_device():
        raise mixed_devices(current_device(), device)
    return value


def download(umat: BaseUMat) -> HostArray:
    """The contents as a new C-contiguous NumPy array."""
    block, layout, offset = umat._block, umat._layout, umat._offset
    if (host := block.host) is not None:
        forbid_replay()
        if block.device is None:
            return layout.over(host, offset).copy()
        result = result_array(block.device, layout.shape, layout.dtype)
        copy_each([(result, layout.over(host, offset))])
        return result
    if layout.contiguous:
        result = result_array(block.device, layout.shape, layout.dtype)  # type: ignore[arg-type]
        transfer.read(block, offset, result)
        return result
    start, end = layout.span(offset)
    if end - start > layout.nbytes * _SPAN_WORTH_READING + 4096:
        with overriding(device=block.device):
            return download(copy_of(umat))
    spanned = np.empty(end - start, U8)
    transfer.read(block, start, spanned)
    return layout.over(spanned, offset - start).copy()


def _not_an_array(value: Any, name: str) -> BadType:
    hint = " (imread gives None for a file that it cannot read)" if value is None else ""
    return BadType(f"{name} must be a UMat or a NumPy array, not {type(value).__name__}{hint}")
