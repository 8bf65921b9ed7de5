"""The pool that recycles a device's buffers."""

from __future__ import annotations

import threading
from collections import OrderedDict
from contextlib import suppress
from typing import Any

from ..errors import OutOfMemory
from . import settings
from .driver import enter_driver

#: Every buffer's size is a multiple of this, so a kernel may read the whole aligned word around any byte.
PADDING = 16
_SMALLEST_POOLED = 512
_MOST_POOLED = 4 << 30
_SECONDS_BETWEEN_SWEEPS = 0.1


class Pool:
    """Keeps freed buffers by size class, up to a cap, and gives up the longest unused first.

    Any thread may come here, and the garbage collector at any point. So each change is one step that Python does not
    interrupt, which is also far quicker than a lock.
    """

    def __init__(self, device_name: str, memory_bytes: int, max_allocation: int, *, is_host_memory: bool) -> None:
        self._device_name, self._memory_bytes = device_name, memory_bytes
        self._largest = max_allocation // PADDING * PADDING
        default = min(memory_bytes // (16 if is_host_memory else 4), _MOST_POOLED)
        self.limit: float = settings.size("OPENCV_OPENCL_BUFFERPOOL_LIMIT", default)
        self.idle_bytes = 0
        #: The bytes of all buffers, idle or in use.
        self.held_bytes = 0
        self._idle: OrderedDict[int, list[Any]] = OrderedDict()
        #: The buffers of dead blocks with their capacities, which are not counted as idle until they are swept up.
        self.dropped: list[tuple[Any, int]] = []
        self._sweeping = threading.Lock()

    def capacity_for(self, size: int) -> int:
        """The size class of a buffer that holds `size` bytes."""
        if size > self._largest:
            raise OutOfMemory(
                f"{size:,} bytes exceed the largest allocation of {self._device_name}, {self._largest:,} bytes; "
                "work in smaller pieces"
            )
        # Eight classes to each doubling: ever-changing sizes reuse buffers, and waste an eighth at most.
        grain = 1 << size.bit_length() >> 4
        if size > self.limit or not self.limit:
            grain = PADDING
        elif grain < _SMALLEST_POOLED:
            grain = _SMALLEST_POOLED
        capacity = size + -size % grain or grain
        return capacity if capacity < self._largest else self._largest

    def take(self, capacity: int) -> Any:
        """A free buffer of this size class, or None."""
        try:
            while self.dropped:
                buffer, size = self.dropped.pop()
                if size == capacity <= self.limit:
                    return buffer
                self.give_back(buffer, size)
        except IndexError:  # another thread took the last
            pass
        return self._take_idle(capacity)

    def sweep(self) -> None:
        """Make the dropped buffers idle, or release them."""
        self.take(0)

    def grow(self, capacity: int) -> None:
        """Count a new buffer. Beyond the limit, dropped buffers cannot wait for a `take` that may never come."""
        self.held_bytes += capacity
        if self.held_bytes > self.limit and self._sweeping.acquire(blocking=False):
            timer = threading.Timer(_SECONDS_BETWEEN_SWEEPS, self._sweep_when_due)
            timer.daemon = True
            with suppress(RuntimeError):  # no thread starts while the interpreter exits
                timer.start()

    def give_back(self, buffer: Any, capacity: int) -> None:
        if capacity > self.limit:
            self.held_bytes -= capacity
            return
        self._idle.setdefault(capacity, []).append(buffer)
        self._idle.move_to_end(capacity)  # last in the order of eviction
        self.idle_bytes += capacity
        if self.idle_bytes > self.limit:
            self._shrink_to(self.limit)

    def empty(self) -> bool:
        """Release every idle buffer, and say whether there was any."""
        had_any = self.idle_bytes > 0 or bool(self.dropped)
        self.sweep()
        self._shrink_to(0)
        return had_any

    def after_fork(self) -> None:
        """Never call the parent's driver again, not even to release a buffer."""
        self.limit = float("inf")

    def shortage(self, wanted: str) -> str:
        """The message for a device that is full."""
        return (
            f"{self._device_name} has no room for {wanted}: arrays hold {self.held_bytes - self.idle_bytes:,} of "
            f"its {self._memory_bytes:,} bytes. Free some UMats, or work in smaller pieces"
        )

    def _take_idle(self, capacity: int) -> Any:
        try:
            buffer = self._idle[capacity].pop()
        except LookupError:
            return None
        self.idle_bytes -= capacity
        return buffer

    def _sweep_when_due(self) -> None:
        enter_driver()
        self.sweep()
        self._sweeping.release()
        self.grow(0)  # and again later, for as long as the pool is beyond its limit

    def _shrink_to(self, target: float) -> None:
        for capacity in [*self._idle]:
            while self.idle_bytes > target and self._take_idle(capacity) is not None:
                self.held_bytes -= capacity
