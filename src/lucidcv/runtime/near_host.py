"""Buffers that a GPU writes straight into the host's memory. A few numbers so arrive without a transfer."""

from __future__ import annotations

import ctypes
from ctypes import c_char_p, c_size_t, c_uint64, c_void_p
from typing import TYPE_CHECKING, Any

from .driver import cl, loader

if TYPE_CHECKING:
    from .queue import Queue

EXTENSION = "cl_nv_create_buffer"
#: The capacity of every such buffer. It is odd, which keeps them apart from all others in the pool.
CAPACITY = 2**15 + 1
_LOCATION_HOST = 1
_CREATE_BUFFER = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_uint64, c_uint64, c_size_t, c_void_p, c_void_p)


def create(queue: Queue) -> Any:
    """Such a buffer, or None if the driver gives none."""
    find = loader().clGetExtensionFunctionAddressForPlatform
    find.restype, find.argtypes = c_void_p, (c_void_p, c_char_p)
    address = find(queue.device.handle.platform.int_ptr, b"clCreateBufferNV")
    request = (queue.context.int_ptr, cl.mem_flags.READ_WRITE, _LOCATION_HOST, CAPACITY, None, None)
    handle = address and _CREATE_BUFFER(address)(*request)
    return cl.Buffer.from_int_ptr(handle, retain=False) if handle else None
