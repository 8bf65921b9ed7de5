"""Moves contiguous bytes between the host and a block."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from ..types import DType, HostArray
from . import staging
from .driver import cl, enter_driver
from .memory import Block
from .queue import Queue
from .state import forbid_replay, thread

# PyOpenCL waits for a transfer whose event is dropped, so each is kept until it has ended.
_under_way: set[Started] = set()


class Started:
    """A transfer that is in the queue. It keeps its host array alive."""

    def __init__(self, queue: Queue, event: Any) -> None:
        self._queue, self._event = queue, event
        _under_way.difference_update([earlier for earlier in _under_way.copy() if earlier._status() <= 0])
        _under_way.add(self)

    def done(self) -> bool:
        status = self._status()
        if status < 0:  # it failed, and waiting says why
            self.wait()
        return status == cl.command_execution_status.COMPLETE

    def wait(self) -> None:
        self._queue.wait(self._event.wait)
        _under_way.discard(self)

    def _status(self) -> int:
        enter_driver()
        try:
            return int(self._event.command_execution_status)
        except cl.Error as failure:
            raise self._queue.explain(failure) from failure


def write(block: Block, offset: int, array: HostArray) -> None:
    """Copy a C-contiguous array into a device block. The array is free again on return."""
    assert block.device is not None
    move = staging.write_directly if block.device.shares_host_memory else staging.write
    _transfer(move, "upload", block, offset, array)


def read(block: Block, offset: int, array: HostArray) -> None:
    """Fill a C-contiguous array from a device block, after all queued work."""
    assert block.device is not None
    move = staging.read_directly if block.device.shares_host_memory else staging.read
    _transfer(move, "download", block, offset, array)


def peek(block: Block, offset: int, shape: tuple[int, ...], dtype: DType) -> HostArray:
    """As `read`, for a few numbers that the caller lets go of before the block."""
    memory = getattr(block.buffer, "host_view", None)
    if memory is None or thread.profile is not None:
        array = np.empty(shape, dtype)
        read(block, offset, array)
        return array
    forbid_replay()
    block.device.queue.finish()  # type: ignore[union-attr]
    return np.ndarray(shape, dtype, memory, offset)


def start_write(block: Block, offset: int, array: HostArray) -> Started | None:
    """As `write`, without waiting. None if there is nothing to move."""
    return _transfer(partial(_start, cl._cl._enqueue_write_buffer), "upload", block, offset, array)


def start_read(block: Block, offset: int, array: HostArray) -> Started | None:
    """As `read`, without waiting. None if there is nothing to move."""
    return _transfer(partial(_start, cl._cl._enqueue_read_buffer), "download", block, offset, array)


def _start(command: Any, queue: Queue, block: Block, offset: int, array: HostArray) -> Started:
    try:
        event = command(queue.handle, block.buffer, array, offset, None, False)
        queue.handle.flush()
    except cl.Error as failure:
        raise queue.explain(failure) from failure
    return Started(queue, event)


def _transfer(move: Any, direction: str, block: Block, offset: int, array: HostArray) -> Any:
    assert block.device is not None
    forbid_replay()
    if not array.nbytes:
        return None
    if thread.profile is None:
        return move(block.device.queue, block, offset, array)
    with thread.profile.transfer(direction, array.nbytes, block.device.name):
        return move(block.device.queue, block, offset, array)
