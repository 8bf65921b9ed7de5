"""Memory that both OpenCL and CUDA see on an NVIDIA card. It needs only the driver's own library, libcuda."""

from __future__ import annotations

import ctypes
import os
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import byref, c_int, c_size_t, c_uint64, c_void_p
from functools import cache, partial
from typing import Any

from ..errors import DriverError, OutOfMemory, error
from ..integers import rounded_up
from .device import Device
from .driver import cl, enter_driver, loader
from .memory import Block
from .pool import Pool
from .state import forbid_replay

#: DLPack's number for CUDA's default stream, on which we copy.
DEFAULT_STREAM = 1

_EXTENSIONS = frozenset({"cl_khr_external_memory_opaque_fd", "cl_khr_device_uuid"})
_CL_DEVICE_UUID = 0x106A
_CL_OPAQUE_FD = 0x2060
_CUDA_OUT_OF_MEMORY = 2
_PINNED = _POSIX_FILE = _ON_DEVICE = 1
_READ_WRITE = 3
_MOST_IDLE = 512 << 20


class _Properties(ctypes.Structure):
    """CUmemAllocationProp."""

    _fields_ = (
        ("type", c_int),
        ("handle_types", c_int),
        ("location_type", c_int),
        ("ordinal", c_int),
        ("unused", c_uint64 * 2),
    )


@cache
def card_of(device: Device) -> Card | None:
    """The device as CUDA knows it; None if the two cannot share memory."""
    if device.vendor != "nvidia" or not device.extensions >= _EXTENSIONS:
        return None
    enter_driver()
    try:
        ordinal = _ordinal(device)
        card = None if ordinal is None else Card(device, ordinal)
        if card is not None:
            card.lend(1)  # a driver may list the extension and still refuse
    except (OSError, AttributeError, error):
        return None
    return card


class Card:
    """A device in CUDA's primary context, which PyTorch, CuPy and JAX use too."""

    def __init__(self, device: Device, ordinal: int) -> None:
        self.device, self.ordinal = device, ordinal
        self.properties = _Properties(_PINNED, _POSIX_FILE, _ON_DEVICE, ordinal)
        self._context, grain = c_void_p(), c_size_t()
        call_cuda("cuDevicePrimaryCtxRetain", byref(self._context), ordinal)
        call_cuda("cuMemGetAllocationGranularity", byref(grain), byref(self.properties), 0)
        self._grain = grain.value
        # Making shared memory takes milliseconds.
        self._pool = Pool(repr(device), device.memory_bytes, device.max_allocation, is_host_memory=False)
        self._pool.limit = min(self._pool.limit, _MOST_IDLE)

    def lend(self, size: int) -> tuple[Block, int]:
        """A block of shared memory that CUDA has finished with, and its address there."""
        forbid_replay()
        enter_driver()
        capacity = rounded_up(self._pool.capacity_for(size), self._grain)
        memory = self._pool.take(capacity) or self._allocate(capacity)
        if memory.was_exported:  # a tensor dies while its kernels are still queued, on any stream
            with self.current():
                call_cuda("cuCtxSynchronize")
            memory.was_exported = False
        block = Block(self.device, memory.buffer, capacity)
        block.export()
        block.release = partial(self._pool.dropped.append, (memory, capacity))
        _by_buffer[memory.buffer.int_ptr] = memory
        return block, memory.address

    def hand_over(self, block: Block) -> None:
        """Let CUDA use a lent block, on any stream."""
        self.device.queue.finish()
        _by_buffer[block.buffer.int_ptr].was_exported = True

    def copy_in(self, address: int, size: int) -> Block:
        """A lent block with a copy of CUDA's memory, as the work on the default stream leaves it."""
        block, target = self.lend(size)
        self.device.queue.finish()  # kernels may still be reading what the block held before
        with self.current():
            call_cuda("cuMemcpyDtoDAsync_v2", c_uint64(target), c_uint64(address), c_size_t(size), None)
            call_cuda("cuStreamSynchronize", None)
        return block

    @contextmanager
    def current(self) -> Iterator[None]:
        """Make this card the thread's, and leave the thread as it was."""
        call_cuda("cuCtxPushCurrent_v2", self._context)
        try:
            yield
        finally:
            call_cuda("cuCtxPopCurrent_v2", byref(c_void_p()))

    def _allocate(self, capacity: int) -> _Memory:
        try:
            return _Memory(self, capacity)
        except OutOfMemory:
            self._pool.empty()
            self.device.pool.empty()
            self.device.queue.finish()
            return _Memory(self, capacity)


class _Memory:
    """One allocation: at `address` for CUDA, and in `buffer` for OpenCL."""

    def __init__(self, card: Card, capacity: int) -> None:
        size, handle, address, descriptor, zero = c_size_t(capacity), c_uint64(), c_uint64(), c_int(), c_uint64(0)
        with card.current(), ExitStack() as undo:
            call_cuda("cuMemCreate", byref(handle), size, byref(card.properties), zero)
            undo.callback(call_cuda, "cuMemRelease", handle)
            call_cuda("cuMemAddressReserve", byref(address), size, zero, zero, zero)
            undo.callback(call_cuda, "cuMemAddressFree", address, size)
            call_cuda("cuMemMap", address, size, zero, handle, zero)
            undo.callback(call_cuda, "cuMemUnmap", address, size)
            call_cuda("cuMemSetAccess", address, size, (c_int * 3)(_ON_DEVICE, card.ordinal, _READ_WRITE), c_size_t(1))
            call_cuda("cuMemExportToShareableHandle", byref(descriptor), handle, _POSIX_FILE, zero)
            self.buffer = _imported(card.device, descriptor.value, capacity)
            card.device.queue.release_after(self, partial(_free, card, undo.pop_all(), self.buffer))
        self.address = address.value
        self.was_exported = False


_by_buffer: weakref.WeakValueDictionary[int, _Memory] = weakref.WeakValueDictionary()


def _free(card: Card, undo: ExitStack, _buffer: Any) -> None:
    """Hold the buffer and the mapping until neither side can still be using them."""
    card.device.queue.finish()
    with card.current(), undo:
        call_cuda("cuCtxSynchronize")


def _imported(device: Device, descriptor: int, size: int) -> Any:
    """The OpenCL buffer over exported memory. It takes over the file descriptor."""
    create, status = loader().clCreateBufferWithProperties, c_int()
    create.restype = c_void_p
    properties = (c_uint64 * 3)(_CL_OPAQUE_FD, descriptor, 0)
    context, flags = c_void_p(device.queue.context.int_ptr), c_uint64(cl.mem_flags.READ_WRITE)
    handle = create(context, properties, flags, c_size_t(size), None, byref(status))
    if not handle:
        os.close(descriptor)
        raise DriverError(f"{device} did not take CUDA's memory (status {status.value}); go through the host")
    return cl.Buffer.from_int_ptr(handle, retain=False)


def _ordinal(device: Device) -> int | None:
    """CUDA's number for the device. The two may count cards in different orders."""
    ours, theirs, count = ctypes.create_string_buffer(16), ctypes.create_string_buffer(16), c_int()
    if loader().clGetDeviceInfo(c_void_p(device.handle.int_ptr), _CL_DEVICE_UUID, c_size_t(16), ours, None):
        return None
    call_cuda("cuInit", 0)
    call_cuda("cuDeviceGetCount", byref(count))
    for ordinal in range(count.value):
        call_cuda("cuDeviceGetUuid_v2", theirs, ordinal)
        if theirs.raw == ours.raw:
            return ordinal
    return None


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL("libcuda.so.1")


def call_cuda(name: str, *args: Any) -> None:
    """Call a function of CUDA's driver, and raise if it fails."""
    status = getattr(_library(), name)(*args)
    if status == _CUDA_OUT_OF_MEMORY:
        raise OutOfMemory(f"the card has no room for memory shared with CUDA ({name}); free some tensors or UMats")
    if status:
        text = ctypes.c_char_p()
        _library().cuGetErrorName(status, byref(text))
        cause = text.value.decode() if text.value else status
        raise DriverError(f"{name} reported {cause}; an earlier CUDA kernel may have failed, so check those first")
