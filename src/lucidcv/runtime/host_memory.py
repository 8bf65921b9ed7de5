"""Host memory that a device reaches quickly (pinned), or uses in place (borrowed and mapped)."""

from __future__ import annotations

import ctypes
import mmap
import weakref
from contextlib import suppress
from typing import Any

import numpy as np

from ..errors import OutOfMemory
from ..types import HostArray
from .device import Device
from .driver import cl, forked, status_of
from .memory import Block, Sharing
from .queue import Queue

# Drivers use host memory in place only if it starts on a page and ends on a cache line.
_PAGE = 4096
_CACHE_LINE = 64

_borrowed: weakref.WeakValueDictionary[tuple[Device, int, int], Block] = weakref.WeakValueDictionary()


def pinned(device: Device, size: int) -> HostArray:
    """Bytes that `device` reads and writes at its full speed."""
    size = max(size, 1)
    try:
        if device.shares_host_memory:
            return np.frombuffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), np.uint8)
        queue = device.queue
        buffer = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE | cl.mem_flags.ALLOC_HOST_PTR, size)
        access = cl.map_flags.READ | cl.map_flags.WRITE
        return cl.enqueue_map_buffer(queue.handle, buffer, access, 0, (size,), np.uint8)[0]
    except (cl.Error, OSError, OverflowError) as failure:
        raise OutOfMemory(
            f"{device} did not pin {size:,} bytes ({status_of(failure)}); free other pinned arrays, or use plain ones"
        ) from failure


def is_pinned(array: HostArray) -> bool:
    return isinstance(_root(array).base, cl.MemoryMap)


def borrow(device: Device, array: HostArray) -> tuple[Block, int] | None:
    """A block that is `array`'s own memory, and the array's offset in it; None if the device needs a copy."""
    root = _root(array)
    usable = array.size and array.flags.aligned and array.flags.writeable and root.flags.forc
    if not usable or not device.shares_host_memory:
        return None
    # A CPU only takes the address, so its block may start before the array, within the same page.
    lead = root.ctypes.data % _PAGE
    start, size = root.ctypes.data - lead, -(-(lead + root.nbytes) // _CACHE_LINE) * _CACHE_LINE
    if (lead and device.kind != "cpu") or size > device.max_allocation:
        return None
    # Views of one array get one block, which is how overlap is noticed.
    key = (device, id(root), start)
    block = _borrowed.get(key)
    if block is None:
        memory: Any = (ctypes.c_char * size).from_address(start)
        memory.owner = root
        queue = device.queue
        try:
            buffer = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE | cl.mem_flags.USE_HOST_PTR, hostbuf=memory)
        except cl.Error:
            return None
        block = _borrowed[key] = Block(device, buffer, size)
        block.sharing = Sharing.BORROWED
        weakref.finalize(block, _finish_with, queue, buffer)
    return block, array.ctypes.data - start


def mapped(block: Block, start: int, end: int) -> HostArray:
    """Bytes of a block as a read-only array, after all queued work."""
    return np.asarray(_Mapping(block, start, end))


class _Mapping:
    """Keeps a block out of the pool for as long as an array shows it."""

    def __init__(self, block: Block, start: int, end: int) -> None:
        assert block.device is not None
        queue = block.device.queue
        request = (queue.handle, block.buffer, cl.map_flags.READ, start, (end - start,), np.uint8)
        self._memory = queue.wait(cl.enqueue_map_buffer, *request)[0]
        self._block = block  # set last, so that it is let go after the unmapping
        self.__array_interface__ = {**self._memory.__array_interface__, "data": (self._memory.ctypes.data, True)}


def _root(array: HostArray) -> HostArray:
    while isinstance(array.base, np.ndarray):
        array = array.base
    return array


def _finish_with(queue: Queue, _buffer: Any) -> None:
    """Hold the buffer, and so the host's memory, until no kernel can still be using it."""
    if not forked():
        with suppress(cl.Error):  # nobody could catch it here, and a lost device fails the next call too
            queue.handle.finish()
