"""The arrays that results come down into. Pinning takes milliseconds, so their memory is pooled, up to a bound."""

from __future__ import annotations

import threading
from functools import cache
from math import prod
from typing import Any

import numpy as np

from ..errors import OutOfMemory
from ..types import DType, HostArray
from . import settings
from .device import Device
from .driver import forked
from .host_memory import Pages
from .memory import Block
from .pool import Pool

# Below this, a copy out of a staging slot costs no more than the pool's bookkeeping.
_SMALLEST = 1 << 17
_DEFAULT_LIMIT = 256 << 20
# Idle memory of other sizes makes room only after this many refusals, or two alternating sizes would pin for ever.
_PATIENCE = 500


def result_array(device: Device, shape: tuple[int, ...], dtype: DType) -> HostArray:
    """As `numpy.empty`, but pinned for `device` where that pays and the bound allows."""
    size = prod(shape) * dtype.itemsize
    if size >= _SMALLEST and not device.shares_host_memory and not forked():
        memory = _pool_of(device).lend(size)
        if memory is not None:
            return np.ndarray(shape, dtype, memory)
    return np.empty(shape, dtype)


class _PinnedPool:
    """One device's pinned memory for results, lent or idle."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._limit = min(settings.size("LUCIDCV_PINNED_LIMIT", _DEFAULT_LIMIT), device.max_allocation)
        self.pool = Pool(repr(device), device.memory_bytes, device.max_allocation, is_host_memory=True)
        self.pool.limit = self._limit
        self._refusals = 0
        self._growing = threading.RLock()

    def lend(self, size: int) -> Any:
        """At least `size` bytes, which return to the pool when the last array over them dies; or None."""
        if size > self._limit // 2:
            return None
        capacity = self.pool.capacity_for(size)
        pages = self.pool.take(capacity) or self._grow(capacity)
        if pages is None:
            return None
        window = pages.window()
        window.loan = Block(None, pages, capacity, self.pool)  # which gives them back as it dies
        return window

    def _grow(self, capacity: int) -> Pages | None:
        with self._growing:
            if self.pool.held_bytes + capacity > self._limit:
                self._refusals += 1
                if self._refusals % _PATIENCE == 0:
                    self.pool.empty()
                return None
            try:
                pages = Pages(self._device, capacity)
            except OutOfMemory:
                self._limit = self.pool.held_bytes  # the driver's own bound is lower than ours
                return None
            self.pool.held_bytes += capacity
            return pages


@cache
def _pool_of(device: Device) -> _PinnedPool:
    return _PinnedPool(device)
