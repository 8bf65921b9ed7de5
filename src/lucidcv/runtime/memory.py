"""Device memory: blocks, and the pool that recycles them."""

from __future__ import annotations

import gc
import threading
from typing import TYPE_CHECKING, Any

from ..errors import OutOfMemory
from ..types import HostArray
from . import near_host, settings
from .driver import cl, status_of
from .settings import thread

if TYPE_CHECKING:
    from .device import Device

#: Every buffer's size is a multiple of this, so a kernel may read the whole aligned word around any byte.
PADDING = 16
_SMALLEST_POOLED = 512
_MOST_POOLED = 4 << 30


class Block:
    """A stretch of memory that arrays view. Without a device it lies in `host`."""

    __slots__ = ("__weakref__", "buffer", "capacity", "device", "host", "pool")

    def __init__(self, device: Device | None, buffer: Any, capacity: int, pool: Pool | None = None) -> None:
        self.device = device
        self.buffer = buffer
        self.capacity = capacity
        #: Where the buffer goes when the last view dies; None if it is not ours to reuse.
        self.pool = pool
        self.host: HostArray | None = None

    def __del__(self) -> None:
        # Work on this buffer is already in the one in-order queue, so its next user comes after.
        if self.pool is not None:
            self.pool.give_back(self.buffer, self.capacity)

    def export(self) -> Any:
        """The PyOpenCL buffer, for a holder who may keep it longer than this block lives."""
        pool, self.pool = self.pool, None
        if pool is not None:
            pool.forget(self.capacity)
        return self.buffer


class Pool:
    """Keeps freed buffers by size class, up to a cap, and gives up the longest unused first."""

    def __init__(self, device: Device) -> None:
        self._device = device
        share = 16 if device.shares_host_memory else 4
        default = min(device.memory_bytes // share, _MOST_POOLED)
        self.limit: float = settings.size("OPENCV_OPENCL_BUFFERPOOL_LIMIT", default)
        self.idle_bytes = 0
        self.held_bytes = 0
        self._idle: dict[int, list[Any]] = {}
        self._lock = threading.RLock()  # re-entrant, as the garbage collector can free a block at any point

    def allocate(self, size: int, *, for_host: bool = False) -> Block:
        """A block of at least `size` bytes, with undefined contents. One `for_host` is only written, and read back."""
        is_near = for_host and size + PADDING <= near_host.CAPACITY and near_host.EXTENSION in self._device.extensions
        block = self.take(near_host.CAPACITY if is_near else self._capacity_for(size))
        if thread.recording is not None:
            thread.recording.allocated(block)
        return block

    def take(self, capacity: int) -> Block:
        """A block of a capacity that `allocate` once chose."""
        with self._lock:
            idle = self._idle.get(capacity)
            if idle:
                self.idle_bytes -= capacity
                return Block(self._device, idle.pop(), capacity, self)
        return Block(self._device, self._create(capacity), capacity, self)

    def give_back(self, buffer: Any, capacity: int) -> None:
        with self._lock:
            if capacity > self.limit:
                self.held_bytes -= capacity
                return
            idle = self._idle.pop(capacity, None) or []
            idle.append(buffer)
            self._idle[capacity] = idle  # now last in the order of eviction
            self.idle_bytes += capacity
            if self.idle_bytes > self.limit:
                self._shrink_to(self.limit)

    def forget(self, capacity: int) -> None:
        with self._lock:
            self.held_bytes -= capacity

    def empty(self) -> bool:
        """Release every idle buffer, and say whether there was any."""
        with self._lock:
            had_any = self.idle_bytes > 0
            self._shrink_to(0)
        return had_any

    def after_fork(self) -> None:
        """Never call the parent's driver again, not even to release a buffer."""
        self._lock = threading.RLock()
        self.limit = float("inf")

    def shortage(self, wanted: str) -> str:
        """The message for a device that is full."""
        return (
            f"{self._device} has no room for {wanted}: arrays hold {self.held_bytes - self.idle_bytes:,} of its "
            f"{self._device.memory_bytes:,} bytes. Free some UMats, or work in smaller pieces"
        )

    def _capacity_for(self, size: int) -> int:
        largest = self._device.max_allocation // PADDING * PADDING
        if size > largest:
            raise OutOfMemory(
                f"{size:,} bytes exceed the largest allocation of {self._device}, {largest:,} bytes; "
                "work in smaller pieces"
            )
        if size > self.limit or not self.limit:
            return max(-(-size // PADDING), 1) * PADDING
        # Eight classes to each doubling: ever-changing sizes reuse buffers, and waste an eighth at most.
        grain = max(1 << max(size.bit_length() - 4, 0), _SMALLEST_POOLED)
        return min(max(-(-size // grain), 1) * grain, largest)

    def _create(self, capacity: int) -> Any:
        queue, status = self._device.queue, ""
        for attempt in range(3):
            if attempt == 2:
                gc.collect()  # cycles can hold dead arrays, as the traceback of a failed call does
            if attempt:
                self.empty()
                queue.finish()  # drivers free a buffer only once its work is done
            # Drivers that allocate lazily would accept anything here, and fail in a later call.
            if self.held_bytes + capacity > self._device.memory_bytes:
                continue
            try:
                buffer = near_host.create(queue) if capacity == near_host.CAPACITY else None
                buffer = buffer or cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, capacity)
            except cl.Error as failure:
                status = f" (CL_{status_of(failure)})"
                continue
            with self._lock:
                self.held_bytes += capacity
            return buffer
        raise OutOfMemory(self.shortage(f"{capacity:,} more bytes{status}"))

    def _shrink_to(self, target: float) -> None:
        for capacity, idle in list(self._idle.items()):
            while idle and self.idle_bytes > target:
                idle.pop()
                self.idle_bytes -= capacity
                self.held_bytes -= capacity
