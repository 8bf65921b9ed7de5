"""A block's second copy, on the host, which lets a run of host calls share one trip over the bus.

Where `block.host` exists it is current. The device's copy is current unless the block is a `_Behind`, which catches up
when its buffer is next asked for, so that no launch needs to know. A CPU's host copy is its buffer, mapped.
"""

from __future__ import annotations

import ctypes
import os
import threading
from typing import Any
from weakref import ref

import numpy as np

from ..types import U8, HostArray
from . import transfer
from .device import Device
from .driver import cl
from .memory import NO_RELEASE, Block, allocate
from .results import result_array
from .state import overriding, thread

# A transfer of a few bytes takes about as long as this many more would.
_LATENCY_BYTES = 1 << 17
_MOST_COPIES, _MOST_BYTES = 256, 512 << 20

#: Held while a host copy is made, written or dropped.
lock = threading.RLock()
# The device blocks that have a host copy, the oldest first, each with the span of bytes that its device lacks.
# The dead stay until the next copy is made, as a weak dictionary's callback could swallow a Ctrl-C.
_copies: dict[ref[Block], tuple[int, int] | None] = {}
# By thread, the `id` of each block that a kernel is about to write. A copy made meanwhile would miss that write.
_announced: dict[int, set[int]] = {}
#: By its `id`, each array that host code is writing, with what it held when it ceased to be part of a host copy.
loans: dict[int, tuple[HostArray, HostArray | None]] = {}
_BUFFER = vars(Block)["buffer"]


class _Behind(Block):
    """A block whose host copy is newer, or is mapped."""

    __slots__ = ()

    @property
    def buffer(self) -> Any:
        with lock:
            _catch_up(self)
            return _BUFFER.__get__(self)


def host_block(memory: HostArray) -> Block:
    """A block of these bytes, which has no device yet."""
    block = Block(None, None, len(memory))
    block.host = memory
    return block


def move_to_device(block: Block, device: Device) -> None:
    """Give a block its first device, under all the arrays that view it."""
    with lock:
        if block.device is None:
            _part_from_loans(block)
            host, fresh = block.host, allocate(device, block.capacity)
            assert host is not None
            transfer.write(fresh, 0, host)
            block.take_over(fresh)
            if not _maps(device) and _may_keep(block):
                _keep(block, host)


def fetch(block: Block, wanted_bytes: int) -> HostArray | None:
    """All of the block's bytes on the host, or None if the caller is to move just those that it wants.

    Small parts go alone until they have cost half as much as the whole would.
    """
    if (host := block.host) is not None:
        return host
    writes_queued()
    buffer, device = block.buffer, block.device  # which computes what is pending
    assert device is not None
    with lock:
        block.crossed += wanted_bytes + _LATENCY_BYTES
        if block.host is not None or block.sharing is not None:
            return block.host
        if not _maps(device) and 2 * block.crossed < block.capacity:
            return None
        if not _may_keep(block):
            return None
        if _maps(device):
            host = _mapped(block, device, buffer)
            block.__class__ = _Behind
        else:
            host = result_array(device, (block.capacity,), U8)
            transfer.read(block, 0, host)
        _keep(block, host)
        return host


def is_ahead(block: Block) -> bool:
    """Whether the host has pixels that the device lacks."""
    return block.device is None or type(block) is _Behind


def before_host_write(block: Block) -> None:
    """A kernel that another thread queued may still be reading a mapped buffer."""
    if block.device is not None and _maps(block.device):
        block.device.queue.finish()


def written_on_host(block: Block, start: int, end: int) -> None:
    """Note that these bytes of the host copy have changed. The caller holds the lock."""
    if block.device is not None:
        earlier = _copies.get(ref(block)) or (start, end)
        _copies[ref(block)], block.__class__ = (min(start, earlier[0]), max(end, earlier[1])), _Behind


def before_device_write(block: Block) -> None:
    """Drop the host copy, and let none be made until this thread's `writes_queued`."""
    _announced.setdefault(threading.get_ident(), set()).add(id(block))
    block.crossed = 0
    if ref(block) in _copies:
        with lock:
            _drop(block)


def writes_queued() -> None:
    """Note that this thread has launched all that it announced, unless it is within a call."""
    if _announced and not thread.nested:
        _announced.pop(threading.get_ident(), None)


def _maps(device: Device) -> bool:
    return device.shares_host_memory and device.kind == "cpu"


def _may_keep(block: Block) -> bool:
    _copies[ref(block)] = None  # from here on, a writer waits for the lock
    if any(id(block) in blocks for blocks in list(_announced.values())):
        del _copies[ref(block)]
    return ref(block) in _copies


def _keep(block: Block, host: HostArray) -> None:
    block.host, _copies[ref(block)] = host, None
    others = [other for other in _living() if other is not block]
    size = block.capacity + sum(other.capacity for other in others)
    while others and (len(others) >= _MOST_COPIES or size > _MOST_BYTES):
        size -= others[0].capacity
        _drop(others.pop(0))


def _living() -> list[Block]:
    """The blocks that have a host copy. The dead are forgotten."""
    blocks = {entry: entry() for entry in [*_copies]}
    for entry in [entry for entry, block in blocks.items() if block is None]:
        del _copies[entry]
    return [block for block in blocks.values() if block is not None]


def _catch_up(block: Block) -> None:
    if type(block) is not _Behind:
        return
    assert block.device is not None and block.host is not None
    if _is_mapping(block.host):
        _unmap(block)
        del _copies[ref(block)]
    elif span := _copies[ref(block)]:
        # The upload is no part of the call that happens to need it, which can still be replayed.
        with overriding(recording=None):
            plain = Block(block.device, _BUFFER.__get__(block), block.capacity)
            transfer.write(plain, span[0], block.host[span[0] : span[1]])
        _copies[ref(block)] = None
    block.__class__ = Block  # type: ignore[assignment]


def _mapped(block: Block, device: Device, buffer: Any) -> HostArray:
    """The buffer on the host. If the block dies first, the buffer goes back to the pool when the mapping has ended."""
    request = device.queue.handle, buffer, cl.map_flags.READ | cl.map_flags.WRITE, 0, block.capacity, np.uint8
    mapping = device.queue.wait(cl.enqueue_map_buffer, *request)[0]
    window: Any = (ctypes.c_char * block.capacity).from_address(mapping.ctypes.data)
    heir = Block(None, None, 0)
    heir.release, block.release = block.release, NO_RELEASE
    window.holds = heir, mapping  # a tuple lets go of its last item first
    return np.ndarray(block.capacity, U8, window)


def _is_mapping(host: Any) -> bool:
    """Whether `_mapped` made this array."""
    return hasattr(getattr(host, "base", None), "holds")


def _unmap(block: Block) -> None:
    """The mapping ends with the last array that shows it. If cv2 has kept one, the buffer must not be used again."""
    heir = block.host.base.holds[0]  # type: ignore[union-attr]
    block.release, heir.release = heir.release, NO_RELEASE
    mapping, block.host = ref(block.host), None
    if mapping() is not None:
        block.leave_pool()


def is_in_place(block: Block, array: HostArray) -> bool:
    """Whether a lent array is a CPU's buffer itself, so that writes land even once it is no host copy."""
    return _is_mapping(array.base) and block.device is not None and block.device.works_in_place


def _part_from_loans(block: Block) -> None:
    """Leave the host copy to the threads that are still writing it, and go on with a snapshot.

    What they change from here on shows against that snapshot, so they need not write back what they left alone.
    """
    host = block.host
    lent = [array for array, _ in [*loans.values()] if array.base is host is not None]
    if lent and host is not None and not _is_mapping(host):
        block.host = snapshot = host.copy()
        written_on_host(block, 0, len(host))
        for array in lent:
            start = array.ctypes.data - host.ctypes.data
            loans[id(array)] = array, np.ndarray(array.shape, array.dtype, snapshot, start, array.strides).copy()


def _drop(block: Block) -> None:
    _part_from_loans(block)
    _catch_up(block)
    block.host = None
    _copies.pop(ref(block), None)


def _after_fork() -> None:
    """Unmapping would call a driver that no longer answers, and the lock may have been another thread's."""
    _inherited.extend(_living())
    lock._at_fork_reinit()  # type: ignore[attr-defined]


_inherited: list[Block] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
