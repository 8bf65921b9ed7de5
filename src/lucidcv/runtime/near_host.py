"""Buffers that a GPU writes straight into the host's memory. A few numbers so arrive without a transfer.

The memory is our own, so it needs no mapping, which would cost as much as a reduction's kernel.
"""

from __future__ import annotations

import ctypes
import mmap
from ctypes import c_char_p, c_size_t, c_uint64, c_void_p
from functools import cache, partial
from typing import Any

import numpy as np

from ..types import HostArray
from . import probes
from .device import Device
from .driver import cl, loader, pins_survive_forks

EXTENSION = "cl_nv_create_buffer"
#: The capacity of every such buffer. It is odd, which keeps them apart from all others in the pool.
CAPACITY = 2**15 + 1
_LOCATION_HOST = 1
_CREATE_BUFFER = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_uint64, c_uint64, c_size_t, c_void_p, c_void_p)


def create(device: Device) -> Any:
    """Such a buffer, with its bytes as `host_view`; None if the driver gives none."""
    if not _works(device):
        return None
    return _buffer_over(device, np.frombuffer(mmap.mmap(-1, CAPACITY, access=mmap.ACCESS_COPY), np.uint8))


@cache
def _works(device: Device) -> bool:
    wrap = partial(_buffer_over, device)
    return pins_survive_forks() and probes.works_in_place(device.queue, device.handle, device.identity, wrap)


def _buffer_over(device: Device, memory: HostArray) -> Any:
    address = _extension_function(device)
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.USE_HOST_PTR
    request = (device.queue.context.int_ptr, flags, _LOCATION_HOST, memory.nbytes, memory.ctypes.data, None)
    if not (handle := address and _CREATE_BUFFER(address)(*request)):
        return None
    buffer = cl.Buffer.from_int_ptr(handle, retain=False)
    buffer.host_view = memory
    return buffer


def _extension_function(device: Device) -> int | None:
    find = loader().clGetExtensionFunctionAddressForPlatform
    find.restype, find.argtypes = c_void_p, (c_void_p, c_char_p)
    return find(device.handle.platform.int_ptr, b"clCreateBufferNV")
