"""The data of a UMat, and the making of new ones. Its methods rest on this package, so they come last, in array.py."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, TypeAlias

import numpy as np

from ..errors import NoDevice
from ..runtime import Block, Device, current_device, host_copy
from ..runtime.fallback import announce_host_arrays
from ..runtime.memory import allocate
from ..runtime.selection import host_requested
from ..types import U8, Cv2UMat, DType
from .layout import Layout, dense_layout

#: A UMat, which the modules below array.py cannot name.
AnyUMat: TypeAlias = Any

#: The layout of `UMat()`, which holds nothing until it is passed as `dst`.
NOTHING = Layout((0, 0), (0, 1), U8)


class BaseUMat(Cv2UMat):
    """Elements with a layout, from an offset in a block on. Every instance is a UMat."""

    __slots__ = ("__weakref__", "_block", "_is_part", "_layout", "_offset")
    _block: Block
    _layout: Layout
    _offset: int
    _is_part: bool
    #: UMat, once it is defined.
    _public: ClassVar[type]

    @property
    def _device(self) -> Device | None:
        return self._block.device

    @property
    def shape(self) -> tuple[int, ...]:
        return self._layout.shape

    @property
    def dtype(self) -> DType:
        return self._layout.dtype

    @property
    def ndim(self) -> int:
        return len(self._layout.shape)

    @property
    def size(self) -> int:
        return self._layout.size

    @property
    def itemsize(self) -> int:
        return self._layout.dtype.itemsize

    @property
    def nbytes(self) -> int:
        return self._layout.nbytes

    @property
    def strides(self) -> tuple[int, ...]:
        return self._layout.strides

    @property
    def offset(self) -> int:  # type: ignore[override]
        """Where the first element lies in the OpenCL buffer, in bytes."""
        return self._offset


def wrap(block: Block, layout: Layout, offset: int = 0, is_part: bool = False) -> AnyUMat:
    """A view of `block`."""
    umat: BaseUMat = object.__new__(BaseUMat._public)
    umat._block = block
    umat._layout = layout
    umat._offset = offset
    umat._is_part = is_part
    return umat


def relaid(umat: BaseUMat, layout: Layout, shift: int = 0) -> AnyUMat:
    """Another view of the same memory, whose first element lies `shift` bytes further on."""
    return wrap(umat._block, layout, umat._offset + shift, umat._is_part or layout.size < umat._layout.size)


def overlap(one: BaseUMat, other: BaseUMat) -> bool:
    """Whether two arrays may share memory."""
    return one._block is other._block and one._layout.overlaps(other._layout, other._offset - one._offset)


def coincide(one: BaseUMat, other: BaseUMat) -> bool:
    """Whether two arrays are the same element for element."""
    is_alike = (one.shape, one.strides, one.itemsize) == (other.shape, other.strides, other.itemsize)
    return one._block is other._block and one._offset == other._offset and is_alike


def empty(shape: Sequence[int], dtype: DType, device: Device | None = None) -> AnyUMat:
    """A new array with undefined contents, on `device` or the current one."""
    return empty_with(dense_layout(tuple(map(int, shape)), dtype), device or current_device())


def empty_with(layout: Layout, device: Device) -> AnyUMat:
    """As `empty`, given its dense layout."""
    return wrap(allocate(device, layout.size * layout.dtype.itemsize), layout)


def empty_anywhere(shape: Sequence[int], dtype: DType) -> AnyUMat:
    """As `empty`, but in host memory when there is no device or the user asked for the host."""
    if not host_requested():
        try:
            return empty(shape, dtype)
        except NoDevice as reason:
            announce_host_arrays(str(reason))
    layout = dense_layout(tuple(map(int, shape)), dtype)
    return wrap(host_copy.host_block(np.empty(layout.nbytes, U8)), layout)
