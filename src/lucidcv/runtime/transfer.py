"""Moves contiguous bytes between the host and a block."""

from __future__ import annotations

from contextlib import nullcontext
from typing import Any

import numpy as np

from ..types import DType, HostArray
from . import staging
from .memory import Block
from .state import forbid_replay, thread


def write(block: Block, offset: int, array: HostArray) -> None:
    """Copy a C-contiguous array into a device block. The array is free again on return."""
    assert block.device is not None
    move = staging.write_directly if block.device.shares_host_memory else staging.write
    _transfer(move, "upload", block, offset, array)


def write_each(block: Block, arrays: dict[int, HostArray]) -> None:
    """As `write` over a bus, for several arrays by their offsets. They may be views with gaps."""
    assert block.device is not None
    forbid_replay()
    size, recorder = sum(array.nbytes for array in arrays.values()), thread.profile
    with nullcontext() if recorder is None else recorder.transfer("upload", size, block.device.name):
        staging.write_each(block.device.queue, block, arrays)


def read(block: Block, offset: int, array: HostArray) -> None:
    """Fill a C-contiguous array from a device block, after all queued work."""
    assert block.device is not None
    move = staging.read_directly if block.device.shares_host_memory else staging.read
    _transfer(move, "download", block, offset, array)


def peek(block: Block, offset: int, shape: tuple[int, ...], dtype: DType) -> HostArray:
    """As `read`, into a new array of a few numbers."""
    array = np.empty(shape, dtype)
    read(block, offset, array)
    return array


def _transfer(move: Any, direction: str, block: Block, offset: int, array: HostArray) -> None:
    assert block.device is not None
    forbid_replay()
    if not array.nbytes:
        return
    if (recorder := thread.profile) is None:
        move(block.device.queue, block, offset, array)
    else:
        with recorder.transfer(direction, array.nbytes, block.device.name, array):
            move(block.device.queue, block, offset, array)
