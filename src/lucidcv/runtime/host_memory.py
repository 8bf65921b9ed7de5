"""Host memory that a device reaches quickly (pinned), or uses in place (borrowed and mapped)."""

from __future__ import annotations

import ctypes
import mmap
import weakref
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from ..errors import OutOfMemory
from ..types import HostArray
from .device import Device
from .driver import cl, forked, pins_survive_forks, status_of
from .memory import Block, Sharing
from .queue import Queue

# Drivers use host memory in place only if it starts on a page and ends on a cache line.
_PAGE = 4096
_CACHE_LINE = 64

_borrowed: weakref.WeakValueDictionary[tuple[Device, int, int], Block] = weakref.WeakValueDictionary()


class Pages:
    """Memory that a device reads and writes at its full speed.

    It is our own private mapping. A driver's pinned memory may be shared, so a forked child's writes would reach us.
    """

    def __init__(self, device: Device, size: int) -> None:
        try:
            self._memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
            self._type = ctypes.c_char * size
            if not device.shares_host_memory and pins_survive_forks():
                self._pin(device.queue, size)
        except (cl.Error, OSError, OverflowError) as failure:
            raise OutOfMemory(
                f"{device} did not pin {size:,} bytes ({status_of(failure)}); free other pinned arrays, or use plain "
                "ones"
            ) from failure

    def window(self) -> Any:
        """A new object with the bytes as its buffer, which keeps them alive."""
        window: Any = self._type.from_buffer(self._memory)
        window.pages = self
        return window

    def _pin(self, queue: Queue, size: int) -> None:
        """Drivers pin the memory under a buffer that is mapped. No kernel uses the buffer itself."""
        buffer = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE | cl.mem_flags.USE_HOST_PTR, hostbuf=self._memory)
        mapping = cl.enqueue_map_buffer(queue.lane("pinning"), buffer, cl.map_flags.READ, 0, (size,), np.uint8)[0]
        queue.release_after(self, partial(_unpin, mapping.base, buffer))


def pinned(device: Device, size: int) -> HostArray:
    """New `Pages`, as an array of bytes."""
    size = max(size, 1)
    return np.ndarray(size, np.uint8, Pages(device, size).window())


def is_pinned(array: HostArray) -> bool:
    return type(getattr(_root(array).base, "pages", None)) is Pages


def borrow(device: Device, array: HostArray) -> tuple[Block, int] | None:
    """A block that is `array`'s own memory, and the array's offset in it; None if the device needs a copy."""
    root = _root(array)
    usable = array.size and array.flags.aligned and array.flags.writeable and root.flags.forc
    if not usable or not device.shares_host_memory or not device.works_in_place:
        return None
    # A CPU only takes the address, so its block may start before the array, within the same page.
    lead = root.ctypes.data % _PAGE
    start, size = root.ctypes.data - lead, -(-(lead + root.nbytes) // _CACHE_LINE) * _CACHE_LINE
    if (lead and device.kind != "cpu") or size > device.max_allocation:
        return None
    # Views of one array get one block, which is how overlap is noticed.
    key = (device, id(root), start)
    block = _borrowed.get(key)
    if block is not None and device.kind != "cpu":  # its caches may hold parts that the host has changed since
        return None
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


def _unpin(mapping: Any, _buffer: Any) -> None:
    """Hold the buffer, and so the pages, until the driver has let go of them."""
    mapping.release().wait()
