"""Transfers that the caller does not wait for. Over a bus, each direction has a queue that runs beside the kernels."""

from __future__ import annotations

from contextlib import nullcontext
from typing import Any

from ..types import HostArray
from .device import Device
from .driver import cl, enter_driver
from .memory import Block
from .shortcuts import enqueue_read, enqueue_write
from .state import forbid_replay, thread


def has_lanes(device: Device) -> bool:
    """Whether transfers run beside the kernels. Where memory is shared, they would only compete for it."""
    return not device.shares_host_memory


def start_write(block: Block, offset: int, array: HostArray) -> Started | None:
    """Start to copy a C-contiguous array into a block, which no kernel may use before `join`. None if it is empty."""
    return _start("upload", enqueue_write, block, offset, array)


def start_read(block: Block, offset: int, array: HostArray) -> Started | None:
    """Start to fill a C-contiguous array from a block, which no kernel may change before `join`."""
    return _start("download", enqueue_read, block, offset, array)


class Started:
    """A transfer that follows the work queued before it. It keeps its host array alive."""

    def __init__(self, device: Device, event: Any, block: Block | None) -> None:
        self._queue, self._event = device.queue, event
        #: Kept out of the pool for as long as new kernels could overtake the transfer.
        self._block = block
        for earlier in self._queue.transfers.copy():
            if earlier._status() <= cl.command_execution_status.COMPLETE:
                earlier._end()
        self._queue.transfers.add(self)

    def join(self) -> None:
        """Make the kernels queued from now on follow the transfer. The host does not wait."""
        if self._block is not None:
            enter_driver()
            try:
                cl.enqueue_barrier(self._queue.handle, [self._event])
            except cl.Error as failure:
                raise self._queue.explain(failure) from failure
            self._block = None

    def done(self) -> bool:
        status = self._status()
        if status < 0:  # it failed, and waiting says why
            self.wait()
        return status == cl.command_execution_status.COMPLETE

    def wait(self) -> None:
        self._queue.wait(self._event.wait)
        self._end()

    def _end(self) -> None:
        self._block = None
        self._queue.transfers.discard(self)

    def _status(self) -> int:
        enter_driver()
        try:
            return int(self._event.command_execution_status)
        except cl.Error as failure:
            raise self._queue.explain(failure) from failure


def _start(direction: str, command: Any, block: Block, offset: int, array: HostArray) -> Started | None:
    forbid_replay()
    if not array.nbytes:
        return None
    buffer, device, profile = block.buffer, block.device, thread.profile
    assert device is not None
    queue = device.queue
    with nullcontext() if profile is None else profile.transfer(direction, array.nbytes, device.name):
        try:
            lane, earlier_work = queue.handle, None
            if has_lanes(device):
                # Even a new block's memory may be in use by kernels that are still queued.
                lane, earlier_work = queue.lane(direction), [cl.enqueue_marker(queue.handle)]
                queue.handle.flush()
            event = command(lane, buffer, array, offset, earlier_work, False)
            lane.flush()
        except cl.Error as failure:
            raise queue.explain(failure) from failure
    return Started(device, event, block if has_lanes(device) else None)
