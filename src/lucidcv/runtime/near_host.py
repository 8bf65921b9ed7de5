"""Buffers that a GPU writes straight into the host's memory. A few numbers so arrive without a transfer."""

from __future__ import annotations

import ctypes
from ctypes import c_char_p, c_size_t, c_uint64, c_void_p
from typing import Any

import numpy as np

from .device import Device
from .driver import cl, loader

EXTENSION = "cl_nv_create_buffer"
#: The capacity of every such buffer. It is odd, which keeps them apart from all others in the pool.
CAPACITY = 2**15 + 1
_LOCATION_HOST = 1
_CREATE_BUFFER = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_uint64, c_uint64, c_size_t, c_void_p, c_void_p)


def create(device: Device) -> Any:
    """Such a buffer, with its bytes as `host_view`; None if the driver gives none."""
    queue, find = device.queue, loader().clGetExtensionFunctionAddressForPlatform
    find.restype, find.argtypes = c_void_p, (c_void_p, c_char_p)
    address = find(device.handle.platform.int_ptr, b"clCreateBufferNV")
    request = (queue.context.int_ptr, cl.mem_flags.READ_WRITE, _LOCATION_HOST, CAPACITY, None, None)
    handle = address and _CREATE_BUFFER(address)(*request)
    if not handle:
        return None
    buffer = cl.Buffer.from_int_ptr(handle, retain=False)
    # Mapping for each result would cost as much as the kernel. A mapping that follows a later write is the buffer's
    # own memory, which lasts as long as the buffer.
    mapping = cl.enqueue_map_buffer(queue.handle, buffer, cl.map_flags.READ, 0, (CAPACITY,), np.uint8)[0]
    changed = ~mapping[:16]
    cl.enqueue_copy(queue.handle, buffer, changed)
    queue.handle.finish()
    if not np.array_equal(mapping[:16], changed):
        return None
    buffer.host_view = (ctypes.c_char * CAPACITY).from_address(mapping.ctypes.data)
    return buffer
