"""Speeds up transfers of plain arrays over a bus, by taking them through pinned memory of our own.

A driver does the same, but with one thread, whose copying then takes far longer than the bus.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from ..errors import OutOfMemory
from ..types import HostArray
from .host_memory import is_pinned, pinned
from .memory import Block
from .queue import Queue
from .shortcuts import enqueue_read, enqueue_write

Move = Callable[[Queue, Block, int, HostArray], None]

_SLOT_BYTES = 1 << 21
_WORTH_THREADS = 2 * _SLOT_BYTES
_THREADS = min(os.cpu_count() or 1, 8)
_FEWEST_THREADS = 4
_MOST_SLOTS = 8
_WORTH_A_SLOT = 1 << 16


def write(queue: Queue, block: Block, offset: int, array: HostArray) -> None:
    if is_pinned(array):
        queue.wait(_await, enqueue_write, queue, block, offset, array)
    elif _WORTH_A_SLOT <= array.nbytes <= _SLOT_BYTES:
        _write_piece(queue, block, offset, array)
    elif not _in_parallel(_write_piece, queue, block, offset, array):
        write_directly(queue, block, offset, array)


def read(queue: Queue, block: Block, offset: int, array: HostArray) -> None:
    if is_pinned(array):
        queue.wait(_await, enqueue_read, queue, block, offset, array)
    elif array.nbytes <= _SLOT_BYTES:
        _read_piece(queue, block, offset, array)
    elif not _in_parallel(_read_piece, queue, block, offset, array):
        read_directly(queue, block, offset, array)


def write_each(queue: Queue, block: Block, arrays: dict[int, HostArray]) -> None:
    """Write each array's elements from its offset on. The arrays may be any views, such as crops."""
    pieces = []
    for offset, array in arrays.items():
        row_bytes = array.nbytes // len(array)
        rows = _SLOT_BYTES // row_bytes
        if not rows:
            write(queue, block, offset, np.ascontiguousarray(array))
        else:
            pieces += [(offset + top * row_bytes, array[top : top + rows]) for top in range(0, len(array), rows)]
    _shared_out(_write_piece, queue, block, pieces)


def write_directly(queue: Queue, block: Block, offset: int, array: HostArray) -> None:
    queue.wait(enqueue_write, queue.handle, block.buffer, array, offset)


def read_directly(queue: Queue, block: Block, offset: int, array: HostArray) -> None:
    queue.wait(enqueue_read, queue.handle, block.buffer, array, offset)


def _write_piece(queue: Queue, block: Block, offset: int, piece: HostArray) -> None:
    """Return once the piece is in a slot. The bus then works while the caller goes on."""
    slot = _take_slot(block.device)
    staged = np.ndarray(piece.shape, piece.dtype, slot)
    staged[...] = piece
    queue.slots.append((slot, queue.run(enqueue_write, queue.handle, block.buffer, staged, offset, None, False)))


def _read_piece(queue: Queue, block: Block, offset: int, piece: HostArray) -> None:
    slot = _take_slot(block.device)
    staged = np.ndarray(piece.shape, piece.dtype, slot)
    queue.wait(_await, enqueue_read, queue, block, offset, staged)
    piece[...] = staged
    queue.slots.append((slot, None))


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


def _in_parallel(move: Move, queue: Queue, block: Block, offset: int, array: HostArray) -> bool:
    """Move a large plain array in pieces, and say whether it was one."""
    if array.nbytes < _WORTH_THREADS or _THREADS < _FEWEST_THREADS:
        return False
    flat = array.reshape(-1).view(np.uint8)
    starts = range(0, len(flat), _SLOT_BYTES)
    _shared_out(move, queue, block, [(offset + start, flat[start : start + _SLOT_BYTES]) for start in starts])
    return True


def _shared_out(move: Move, queue: Queue, block: Block, pieces: list[tuple[int, HostArray]]) -> None:
    """Move pieces that each fit a slot to or from their offsets, in several threads."""
    waiting = iter(pieces)

    def move_share() -> None:
        for offset, piece in waiting:
            move(queue, block, offset, piece)

    shares: list[Future[None]] = []
    with suppress(RuntimeError):  # Python starts no more tasks once it is exiting
        shares.extend(_workers().submit(move_share) for _ in range(min(_THREADS, len(pieces)) - 1))
    try:
        move_share()
    finally:
        for share in shares:
            share.result()


@cache
def _workers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_THREADS - 1, "lucidcv-transfer")
