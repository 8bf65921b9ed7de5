"""Moves contiguous bytes between the host and a block."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np

from ..types import HostArray
from .device import Device
from .driver import cl
from .memory import Block
from .selection import current_device
from .settings import overriding, thread


def write(block: Block, offset: int, array: HostArray) -> None:
    """Copy a C-contiguous array into a device block. The array is free again on return."""
    _transfer(cl._cl._enqueue_write_buffer, "upload", block, offset, array)


def read(block: Block, offset: int, array: HostArray) -> None:
    """Fill a C-contiguous array from a device block, after all queued work."""
    _transfer(cl._cl._enqueue_read_buffer, "download", block, offset, array)


def _transfer(command: Any, direction: str, block: Block, offset: int, array: HostArray) -> None:
    assert block.device is not None
    if thread.recording is not None:
        thread.recording.abandon()
    if not array.nbytes:
        return
    queue = block.device.queue
    if thread.profile is None:
        queue.wait(command, queue.handle, block.buffer, array, offset)
    else:
        with thread.profile.transfer(direction, array.nbytes, block.device.name):
            queue.wait(command, queue.handle, block.buffer, array, offset)


def host_block(size: int) -> Block:
    """A block in host memory, for when there is no device."""
    block = Block(None, None, size)
    block.host = np.empty(size, np.uint8)
    return block


def move_to_device(block: Block, device: Device) -> None:
    """Turn a host block into a device block, under all the arrays that view it."""
    host = block.host
    if host is not None:
        fresh = device.pool.allocate(host.nbytes)
        write(fresh, 0, host)
        block.buffer, block.capacity, block.pool, fresh.pool = fresh.buffer, fresh.capacity, fresh.pool, None
        block.device, block.host = device, None


def constant(table: HostArray) -> Block:
    """A small table that kernels only read, uploaded once for each device and content."""
    return _uploaded(current_device(), table.tobytes())


@lru_cache(maxsize=256)
def _uploaded(device: Device, content: bytes) -> Block:
    with overriding(recording=None):  # a replay finds the table where it is
        block = device.pool.allocate(len(content))
        write(block, 0, np.frombuffer(content, np.uint8))
    return block
