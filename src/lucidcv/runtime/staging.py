"""Speeds up transfers of plain arrays by doing their copying with several threads, where a driver takes one.

Over a bus, they go through pinned memory of our own. A CPU's buffer is mapped instead.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from ..errors import OutOfMemory
from ..parallel_copy import copy_each, threads_for
from ..types import HostArray
from .driver import cl
from .host_memory import is_pinned, pinned
from .memory import Block
from .queue import Queue
from .shortcuts import enqueue_read, enqueue_write

_SLOT_BYTES = 1 << 23
_MOST_SLOTS = 4
_WORTH_A_SLOT = 1 << 16


def write(queue: Queue, block: Block, offset: int, array: HostArray) -> None:
    if array.nbytes < _WORTH_A_SLOT:
        queue.wait(enqueue_write, queue.handle, block.buffer, array, offset)
    elif is_pinned(array):
        queue.wait(_await, enqueue_write, queue, block, offset, array)
    else:
        for start, piece in _slot_sized(offset, array):
            _write_through_slot(queue, block, start, start + piece.nbytes, [(start, piece)])


def read(queue: Queue, block: Block, offset: int, array: HostArray) -> None:
    if is_pinned(array):
        queue.wait(_await, enqueue_read, queue, block, offset, array)
        return
    slot = _take_slot(block.device)
    for start, piece in _slot_sized(offset, array):
        staged = np.ndarray(piece.shape, piece.dtype, slot)
        queue.wait(_await, enqueue_read, queue, block, start, staged)
        copy_each([(piece, staged)])
    queue.slots.append((slot, None))


def write_each(queue: Queue, block: Block, arrays: dict[int, HostArray]) -> None:
    """Write each array's elements from its offset on. The offsets ascend, and the bytes in between become undefined.

    The arrays may be any views, such as crops.
    """
    together: list[tuple[int, HostArray]] = []
    end = 0
    for start, piece in (part for offset, array in arrays.items() for part in _slot_sized(offset, array)):
        if together and start + piece.nbytes - together[0][0] > _SLOT_BYTES:
            _write_through_slot(queue, block, together[0][0], end, together)
            together = []
        together.append((start, piece))
        end = start + piece.nbytes
    _write_through_slot(queue, block, together[0][0], end, together)


def write_directly(queue: Queue, block: Block, offset: int, array: HostArray) -> None:
    """`write` for a device that shares the host's memory."""
    if _is_worth_mapping(block.device, array):
        copy_each([(_mapped(queue, block, offset, array, cl.map_flags.WRITE_INVALIDATE_REGION), array)])
    else:
        queue.wait(enqueue_write, queue.handle, block.buffer, array, offset)


def read_directly(queue: Queue, block: Block, offset: int, array: HostArray) -> None:
    if _is_worth_mapping(block.device, array):
        copy_each([(array, _mapped(queue, block, offset, array, cl.map_flags.READ))])
    else:
        queue.wait(enqueue_read, queue.handle, block.buffer, array, offset)


def _is_worth_mapping(device: Any, array: HostArray) -> bool:
    return threads_for(array.nbytes) > 1 and device.kind == "cpu"


def _mapped(queue: Queue, block: Block, offset: int, like: HostArray, flags: int) -> HostArray:
    """A stretch of the block as an array, whose end queues the unmapping."""
    request = queue.handle, block.buffer, flags, offset, like.shape, like.dtype
    mapping: HostArray = queue.wait(cl.enqueue_map_buffer, *request)[0]
    return mapping


def _slot_sized(offset: int, array: HostArray) -> Iterator[tuple[int, HostArray]]:
    """Views that make up the array in order and each fit a slot, with their offsets."""
    if array.nbytes <= _SLOT_BYTES:
        yield offset, array
        return
    row_bytes = array.nbytes // len(array)
    if rows := _SLOT_BYTES // row_bytes:
        yield from ((offset + top * row_bytes, array[top : top + rows]) for top in range(0, len(array), rows))
    else:
        for number, row in enumerate(array):
            yield from _slot_sized(offset + number * row_bytes, row)


def _write_through_slot(queue: Queue, block: Block, start: int, end: int, pieces: list[tuple[int, HostArray]]) -> None:
    """Return once the pieces are in a slot. The bus then works while the caller goes on."""
    slot = _take_slot(block.device)
    copy_each([(np.ndarray(piece.shape, piece.dtype, slot, offset - start), piece) for offset, piece in pieces])
    upload = queue.run(enqueue_write, queue.handle, block.buffer, slot[: end - start], start, None, False)
    queue.slots.append((slot, upload))


def _await(command: Any, queue: Queue, block: Block, offset: int, staged: HostArray) -> None:
    # NVIDIA's driver returns sooner from this than from a blocking command.
    command(queue.handle, block.buffer, staged, offset, None, False).wait()


def _take_slot(device: Any) -> HostArray:
    """The slot that was used longest ago, or a new one while that is busy and there are few."""
    queue = device.queue
    with suppress(IndexError):
        slot, upload = queue.slots.popleft()
        if upload is None:
            return slot
        if len(queue.slots) + 1 >= _MOST_SLOTS or queue.run(getattr, upload, "command_execution_status") <= 0:
            queue.run(upload.wait)
            return slot
        queue.slots.appendleft((slot, upload))
    try:
        return pinned(device, _SLOT_BYTES)
    except OutOfMemory:  # slower, and still right
        return np.empty(_SLOT_BYTES, np.uint8)
