"""Reads and makes DLPack capsules of memory that the host cannot touch."""

from __future__ import annotations

import ctypes
from ctypes import POINTER, c_char_p, c_int32, c_int64, c_uint8, c_uint16, c_uint64, c_void_p, py_object
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from ..types import DType

#: DLPack's number for memory on a CUDA device.
CUDA = 2

_KINDS = {0: "i", 1: "u", 2: "f", 6: "b"}
# A versioned capsule starts with its version, two pointers and its flags. Then comes the tensor.
_FLAGS_OFFSET = 8 + 2 * ctypes.sizeof(c_void_p)
_TENSOR_OFFSETS = {b"dltensor": 0, b"dltensor_versioned": _FLAGS_OFFSET + 8}
_IS_COPIED = 2
_name_of = ctypes.PYFUNCTYPE(c_char_p, py_object)(("PyCapsule_GetName", ctypes.pythonapi))
_pointer_of = ctypes.PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))


class _Tensor(ctypes.Structure):
    """DLTensor."""

    _fields_ = (
        ("data", c_void_p),
        ("device_type", c_int32),
        ("device_id", c_int32),
        ("ndim", c_int32),
        ("code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("byte_offset", c_uint64),
    )


class Contents(NamedTuple):
    """An array's first element and layout. Strides count bytes, and are None for a dense array."""

    address: int
    shape: tuple[int, ...]
    strides: tuple[int, ...] | None
    dtype: DType


def contents(capsule: Any) -> Contents | None:
    """What a capsule holds for as long as it lives; None if NumPy has no such type."""
    tensor = _tensor_in(capsule)
    if tensor.code not in _KINDS or tensor.lanes != 1 or tensor.bits not in (8, 16, 32, 64):
        return None
    dtype = np.dtype(f"{_KINDS[tensor.code]}{tensor.bits // 8}")
    strides = tuple(step * dtype.itemsize for step in tensor.strides[: tensor.ndim]) if tensor.strides else None
    return Contents((tensor.data or 0) + tensor.byte_offset, tuple(tensor.shape[: tensor.ndim]), strides, dtype)


def capsule_of(array: Contents, device: tuple[int, int], owner: Any, **options: Any) -> Any:
    """A capsule that keeps `owner` alive until its consumer lets go."""
    # NumPy makes it, and never reads the address. Its deleter is C, so it is safe in any thread and at exit.
    interface = {"shape": array.shape, "strides": array.strides, "typestr": array.dtype.str, "version": 3}
    holder = SimpleNamespace(__array_interface__={**interface, "data": (array.address, False)}, owner=owner)
    capsule = np.asarray(holder).__dlpack__(**options)
    tensor = _tensor_in(capsule)
    tensor.device_type, tensor.device_id = device
    return capsule


def marked_as_copy(capsule: Any) -> Any:
    """Tell the consumer that the memory is its alone. A capsule from before DLPack 1.0 has no flags."""
    if (name := _name_of(capsule)) == b"dltensor_versioned":
        c_uint64.from_address(_pointer_of(capsule, name) + _FLAGS_OFFSET).value |= _IS_COPIED
    return capsule


def _tensor_in(capsule: Any) -> _Tensor:
    name = _name_of(capsule)
    return _Tensor.from_address(_pointer_of(capsule, name) + _TENSOR_OFFSETS[name])
