"""Blocks of memory, and their allocation."""

from __future__ import annotations

import gc
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from operator import attrgetter
from typing import Any

from ..errors import OutOfMemory
from ..types import HostArray
from .device import Device
from .driver import cl, status_of
from .pool import Pool
from .state import thread

#: The `release` of a block without a pool: any built-in that does nothing.
NO_RELEASE = int


class Sharing(Enum):
    """How a block's memory can change without our seeing it."""

    BORROWED = auto()  # it is a NumPy array's, which the user may change once the UMat is gone
    EXPORTED = auto()  # the user's own OpenCL code has the buffer


class Block:
    """A stretch of memory that arrays view. Without a device it lies in `host`."""

    __slots__ = (
        "__weakref__", "buffer", "capacity", "crossed", "device", "host", "pending", "pool", "release", "sharing",
    )  # fmt: skip
    #: With `_block`, this lets a kernel take a block where it takes an array.
    offset = 0

    def __init__(self, device: Device | None, buffer: Any, capacity: int, pool: Pool | None = None) -> None:
        self.device = device
        self.buffer = buffer
        self.capacity = capacity
        #: Where the buffer goes when the last view dies; None if it is not ours to reuse.
        self.pool = pool
        #: What does that. Work on the buffer is already in the one in-order queue, so its next user comes after.
        self.release: Callable[[], Any] = partial(pool.dropped.append, (buffer, capacity)) if pool else NO_RELEASE
        #: The bytes on the host, while there is a current copy there. See host_copy.py.
        self.host: HostArray | None = None
        #: What the parts that went to the host alone have cost since the last write, in bytes.
        self.crossed = 0
        self.sharing: Sharing | None = None
        #: Inside `fuse`, how to compute the contents, for as long as that is put off.
        self.pending: Any = None

    # Python discards what a finalizer raises, so one that ran any Python code could swallow a Ctrl-C.
    __del__ = property(attrgetter("release"))

    @property
    def _block(self) -> Block:
        return self

    def take_over(self, other: Block) -> None:
        """Make the memory of a new block this one's, under all the arrays that view it."""
        self.buffer, self.capacity, self.pool, other.pool = other.buffer, other.capacity, other.pool, None
        self.release, other.release = other.release, NO_RELEASE
        self.device, self.crossed = other.device, 0
        self.host = self.sharing = self.pending = None

    def export(self) -> Any:
        """The PyOpenCL buffer, for a holder who may keep it longer than this block lives."""
        buffer = self.buffer
        self.host, self.sharing = None, Sharing.EXPORTED
        self.leave_pool()
        return buffer

    def leave_pool(self) -> None:
        pool, self.pool, self.release = self.pool, None, NO_RELEASE
        if pool is not None:
            pool.held_bytes -= self.capacity


def allocate(device: Device, size: int) -> Block:
    """A block of at least `size` bytes, with undefined contents."""
    block = allocate_again(device, device.pool.capacity_for(size))
    if (recording := thread.recording) is not None:
        recording.allocated(block)
    return block


def allocate_again(device: Device, capacity: int) -> Block:
    """A block of a capacity that `allocate` once chose."""
    pool = device.pool
    return Block(device, pool.take(capacity) or _new_buffer(device, capacity), capacity, pool)


def _new_buffer(device: Device, capacity: int) -> Any:
    queue, pool, status = device.queue, device.pool, ""
    for attempt in range(3):
        if attempt == 2:
            gc.collect()  # cycles can hold dead arrays, as the traceback of a failed call does
        if attempt:
            pool.empty()
            queue.finish()  # drivers free a buffer only once its work is done
        # Drivers that allocate lazily would accept anything here, and fail in a later call.
        if pool.held_bytes + capacity > device.memory_bytes:
            continue
        try:
            buffer = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, capacity)
        except cl.Error as failure:
            status = f" (CL_{status_of(failure)})"
            continue
        pool.grow(capacity)
        return buffer
    raise OutOfMemory(pool.shortage(f"{capacity:,} more bytes{status}"))
