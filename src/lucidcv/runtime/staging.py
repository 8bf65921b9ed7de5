"""Speeds up transfers of plain arrays over a bus, by taking them through pinned memory of our own.

A driver does the same, but with one thread, whose copying then takes far longer than the bus.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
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
_WORTH_THREADS = 3 * _SLOT_BYTES
_THREADS = min(os.cpu_count() or 1, 8)
_FEWEST_THREADS = 4

_idle_slots: defaultdict[Queue, list[HostArray]] = defaultdict(list)


def write(queue: Queue, block: Block, offset: int, array: HostArray) -> None:
    if is_pinned(array):
        queue.wait(_await, enqueue_write, queue, block, offset, array)
    elif not _in_parallel(_write_piece, queue, block, offset, array):
        write_directly(queue, block, offset, array)


def read(queue: Queue, block: Block, offset: int, array: HostArray) -> None:
    if is_pinned(array):
        queue.wait(_await, enqueue_read, queue, block, offset, array)
    elif array.nbytes <= _SLOT_BYTES:
        _read_piece(queue, block, offset, array)
    elif not _in_parallel(_read_piece, queue, block, offset, array):
        read_directly(queue, block, offset, array)


def write_directly(queue: Queue, block: Block, offset: int, array: HostArray) -> None:
    queue.wait(enqueue_write, queue.handle, block.buffer, array, offset)


def read_directly(queue: Queue, block: Block, offset: int, array: HostArray) -> None:
    queue.wait(enqueue_read, queue.handle, block.buffer, array, offset)


def _write_piece(queue: Queue, block: Block, offset: int, piece: HostArray) -> None:
    slot = _take_slot(block.device)
    staged = np.ndarray(piece.shape, piece.dtype, slot)
    staged[...] = piece
    queue.wait(_await, enqueue_write, queue, block, offset, staged)
    _idle_slots[queue].append(slot)


def _read_piece(queue: Queue, block: Block, offset: int, piece: HostArray) -> None:
    slot = _take_slot(block.device)
    staged = np.ndarray(piece.shape, piece.dtype, slot)
    queue.wait(_await, enqueue_read, queue, block, offset, staged)
    piece[...] = staged
    _idle_slots[queue].append(slot)


def _await(command: Any, queue: Queue, block: Block, offset: int, staged: HostArray) -> None:
    # NVIDIA's driver returns sooner from this than from a blocking command.
    command(queue.handle, block.buffer, staged, offset, None, False).wait()


def _take_slot(device: Any) -> HostArray:
    try:
        return _idle_slots[device.queue].pop()
    except IndexError:
        pass
    try:
        return pinned(device, _SLOT_BYTES)
    except OutOfMemory:  # slower, and still right
        return np.empty(_SLOT_BYTES, np.uint8)


def _in_parallel(move: Move, queue: Queue, block: Block, offset: int, array: HostArray) -> bool:
    """Move a large plain array in pieces, and say whether it was one."""
    if array.nbytes < _WORTH_THREADS or _THREADS < _FEWEST_THREADS:
        return False
    flat = array.reshape(-1).view(np.uint8)

    def move_share(first: int) -> None:
        for start in range(first * _SLOT_BYTES, len(flat), _THREADS * _SLOT_BYTES):
            move(queue, block, offset + start, flat[start : start + _SLOT_BYTES])

    try:
        shares = [_workers().submit(move_share, first) for first in range(1, _THREADS)]
    except RuntimeError:  # Python starts no more tasks once it is exiting
        return False
    try:
        move_share(0)
    finally:
        for share in shares:
            share.result()
    return True


@cache
def _workers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_THREADS - 1, "lucidcv-transfer")
