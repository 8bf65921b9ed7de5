"""Makes arrays, and moves their contents between host and device."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from ..errors import BadArgument, BadType, NoDevice
from ..runtime import Block, Device, current_device, transfer
from ..runtime.compiler import mixed_devices
from ..runtime.fallback import announce_host_storage
from ..runtime.foreign import is_pyopencl_array
from ..runtime.selection import host_requested
from ..runtime.settings import overriding, thread
from ..types import U8, DType, HostArray, storable
from ..varying import derivable
from . import interop
from .array import UMat
from .layout import Layout, dense_layout
from .store import View, copy_view

#: What functions take and give: a UMat, or a NumPy array that pays a transfer each way.
Array: TypeAlias = UMat | HostArray

#: The layout of `UMat()`, which holds nothing until it is passed as `dst`.
NOTHING = Layout((0, 0), (0, 1), 0, U8)
# Up to this ratio of spanned to wanted bytes, reading the span beats packing a view on the device.
_SPAN_WORTH_READING = 1.5


def wrap(block: Block, layout: Layout) -> UMat:
    """A view of `block`."""
    umat = object.__new__(UMat)
    umat._block = block
    umat._layout = layout
    return umat


def empty(shape: Sequence[int], dtype: DType, device: Device | None = None) -> UMat:
    """A new array with undefined contents, on `device` or the current one."""
    layout = dense_layout(tuple(map(int, shape)), dtype)
    return wrap((device or current_device()).pool.allocate(layout.nbytes), layout)


def empty_anywhere(shape: Sequence[int], dtype: DType) -> UMat:
    """As `empty`, but in host memory when there is no device or the user asked for the host."""
    if not host_requested():
        try:
            return empty(shape, dtype)
        except NoDevice as reason:
            announce_host_storage(str(reason))
    return empty_on_host(shape, dtype)


def empty_on_host(shape: Sequence[int], dtype: DType) -> UMat:
    layout = dense_layout(tuple(map(int, shape)), dtype)
    return wrap(transfer.host_block(layout.nbytes), layout)


def is_foreign_umat(value: Any) -> bool:
    """Whether `value` is another library's device array: a cv2.UMat, or one of PyOpenCL's."""
    return type(value) is getattr(sys.modules.get("cv2"), "UMat", None) or is_pyopencl_array(value)


def is_absent(value: Any) -> bool:
    """Whether an optional array was left out. As in cv2, an empty one counts as none."""
    return value is None or getattr(value, "size", None) == 0


@derivable
def host_array(value: Any, name: str = "the array") -> HostArray:
    """A NumPy array of a dtype that a UMat can hold, in native byte order."""
    if isinstance(value, UMat):
        return download(value)
    if is_pyopencl_array(value):
        return download(interop.from_pyopencl(value))
    if is_foreign_umat(value):
        value = value.get()
    elif not isinstance(value, np.ndarray) and hasattr(value, "__dlpack__"):
        value = interop.from_dlpack(value)
    if value is None or isinstance(value, str | bytes):
        raise _not_an_array(value, name)
    try:
        array = np.asarray(value)
    except (TypeError, ValueError) as failure:
        raise BadType(f"{name} must be a UMat or a NumPy array: {failure}") from None
    return array.astype(storable(array.dtype), copy=False)


def upload(value: Any, name: str = "the array") -> UMat:
    """A copy of a host array on the current device."""
    array = host_array(value, name)
    return filled(empty(array.shape, array.dtype), array)


def filled(target: UMat, array: HostArray) -> UMat:
    """Write an array of the same shape and dtype into `target`."""
    before_writing(target)
    block, layout = target._block, target._layout
    if block.host is not None:
        layout.over(block.host)[...] = array
    elif layout.contiguous:
        transfer.write(block, layout.offset, np.ascontiguousarray(array))
    else:
        with overriding(device=block.device):
            copy_into(target, upload(array))
    return target


def as_umat(value: Any, name: str = "the array") -> UMat:
    """`value` on the current device: a UMat as it is, anything else uploaded."""
    if not isinstance(value, UMat):
        if is_pyopencl_array(value):
            return as_umat(interop.from_pyopencl(value), name)
        if not (hasattr(value, "__array__") or hasattr(value, "__dlpack__") or is_foreign_umat(value)):
            raise _not_an_array(value, name)
        return upload(value, name)
    if value._layout is NOTHING:
        raise BadArgument(f"{name} is an empty UMat(); give one that holds data")
    device = value._device
    if device is None:
        transfer.move_to_device(value._block, current_device())
    elif device is not current_device():
        raise mixed_devices(current_device(), device)
    return value


def download(umat: UMat) -> HostArray:
    """The contents as a new C-contiguous NumPy array."""
    block, layout = umat._block, umat._layout
    if block.host is not None:
        transfer.forbid_replay()
        return layout.over(block.host).copy()
    if layout.contiguous:
        result = np.empty(layout.shape, layout.dtype)
        transfer.read(block, layout.offset, result)
        return result
    start, end = layout.span()
    if end - start > layout.nbytes * _SPAN_WORTH_READING + 4096:
        with overriding(device=block.device):
            return download(copy_of(umat))
    spanned = np.empty(end - start, U8)
    transfer.read(block, start, spanned)
    return layout.over(spanned, start).copy()


def view_of(array: UMat) -> View:
    return View(array._block, array._layout)


def copy_into(target: UMat, source: UMat) -> None:
    """Copy between arrays of one dtype, repeating `source` as NumPy would, whatever their overlap."""
    shape = target.shape
    fitted = source._layout.reshaped(shape) if source.size == target.size else source._layout.broadcast(shape)
    assert fitted is not None, "shapes of one size differ only by axes of one"
    block = source._block
    before_writing(target)
    copy_view(view_of(target), View(block, fitted))


def copy_of(source: UMat) -> UMat:
    """A contiguous copy."""
    target = empty(source.shape, source.dtype)
    copy_into(target, source)
    return target


def before_writing(target: UMat) -> None:
    """Inside `fuse`, compute whatever still waits to read the present contents of `target`."""
    if thread.trace is not None:
        thread.trace.settle_readers(target._block)


def rebind(target: UMat, source: UMat) -> UMat:
    """Make `target` view what `source` views, as cv2 does with a `dst` of the wrong size."""
    transfer.forbid_replay()
    target._block, target._layout, target._partial = source._block, source._layout, False
    if target._pending:
        target.__class__ = UMat
    return target


def overlap(one: UMat, other: UMat) -> bool:
    """Whether two arrays may share memory."""
    return one._block is other._block and one._layout.overlaps(other._layout)


def _not_an_array(value: Any, name: str) -> BadType:
    hint = " (imread gives None for a file that it cannot read)" if value is None else ""
    return BadType(f"{name} must be a UMat or a NumPy array, not {type(value).__name__}{hint}")
