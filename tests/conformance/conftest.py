import ctypes
import mmap
import sys
from contextlib import suppress

import pytest
from isolated_cv2 import IsolatedCv2

from lucidcv.runtime import current_device, memory
from lucidcv.runtime.driver import cl

FENCE = 1 << 24
# Drivers use host memory in place only if it is aligned to this.
ALIGNMENT = 128
# Each takes three of the 65,530 mappings that Linux allows a process.
MOST_REGIONS = 10_000


@pytest.fixture(scope="session")
def reference():
    isolated = IsolatedCv2()
    yield isolated
    isolated.close()


@pytest.fixture(autouse=True)
def fenced_buffers(monkeypatch):
    """On a CPU, puts each buffer between unreadable pages, so that a kernel that strays crashes there and then."""
    device = current_device()
    if device.kind != "cpu" or sys.platform != "linux":
        yield
        return
    pool, plain_create, regions = device.pool, memory._new_buffer, []

    def unmap_unused():
        device.queue.finish()
        for region in regions:
            with suppress(BufferError):  # a buffer still lies in it
                region.close()
        regions[:] = [region for region in regions if not region.closed]

    def create(device, capacity):
        if capacity > FENCE:
            return plain_create(device, capacity)
        if len(regions) >= MOST_REGIONS:
            unmap_unused()
        inside = -(-capacity // mmap.PAGESIZE) * mmap.PAGESIZE
        regions.append(mmap.mmap(-1, inside + 2 * FENCE, mmap.MAP_PRIVATE))
        address = ctypes.addressof(ctypes.c_char.from_buffer(regions[-1]))
        for fence in (address, address + FENCE + inside):
            assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(fence), ctypes.c_size_t(FENCE), 0) == 0
        start = (FENCE + inside - capacity) // ALIGNMENT * ALIGNMENT
        fenced = memoryview(regions[-1])[start : start + capacity]
        pool.held_bytes += capacity
        return cl.Buffer(device.queue.context, cl.mem_flags.READ_WRITE | cl.mem_flags.USE_HOST_PTR, hostbuf=fenced)

    pool.empty()
    monkeypatch.setattr(pool, "limit", 0)  # a pooled buffer's slack would hide an overrun
    monkeypatch.setattr(memory, "_new_buffer", create)
    yield
    device.queue.finish()  # before the regions are unmapped
