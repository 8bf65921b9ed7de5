"""The user's own PyOpenCL objects: queues to adopt, and arrays whose memory we share."""

from __future__ import annotations

import importlib
import sys
import weakref
from typing import Any

from ..errors import BadArgument, BadType
from .device import Device, opened_devices
from .discovery import survey
from .driver import cl
from .memory import Block, Sharing
from .pool import PADDING

# Each buffer has one block, which is how overlap is noticed.
_shared: weakref.WeakValueDictionary[int, Block] = weakref.WeakValueDictionary()


def adopt_queue(queue: Any) -> Device:
    """Make a PyOpenCL queue and its context those of its device."""
    if cl is None or not isinstance(queue, cl.CommandQueue):
        raise BadType(f"the queue must be a pyopencl.CommandQueue, not {type(queue).__name__}")
    if queue.properties & cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE:
        raise BadArgument("the queue runs out of order; make one without OUT_OF_ORDER_EXEC_MODE_ENABLE")
    known = [*survey().devices, *opened_devices()]
    device = next((device for device in known if device.handle == queue.device), None)
    device = device or Device(queue.device, queue.device.platform.name.strip())  # a sub-device
    if device.open(queue).handle != queue:
        raise BadArgument(
            f"{device} already has a context; attach yours before any other use of lucidcv, or work in ours, "
            "from ocl.Queue.getDefault().to_pyopencl()"
        )
    return device


def is_pyopencl_array(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("pyopencl.array"), "Array", ()))


def block_under(array: Any) -> Block:
    """The memory of a PyOpenCL array that has elements, ordered after the work that its own queue holds."""
    buffer = array.base_data
    if not isinstance(buffer, cl.MemoryObjectHolder):
        raise BadArgument("this pyopencl array lies in shared virtual memory; give one that lies in a Buffer")
    device = next((device for device in opened_devices() if device.queue.context == array.context), None)
    if device is None:
        raise BadArgument(
            "this pyopencl array belongs to another context; call ocl.attachContext(queue) before any other use of "
            "lucidcv, or make the array on ocl.Queue.getDefault().to_pyopencl()"
        )
    ours = device.queue
    if array.queue != ours.handle:
        ours.wait(array.finish)
        if array.queue is not None:
            ours.wait(array.queue.finish)
    block = _shared.get(buffer.int_ptr)
    if block is None:
        _check_usable(buffer)
        block = _shared[buffer.int_ptr] = Block(device, buffer, buffer.get_info(cl.mem_info.SIZE))
        block.sharing = Sharing.EXPORTED
    return block


def array_over(block: Block, shape: tuple[int, ...], dtype: Any, strides: tuple[int, ...], offset: int) -> Any:
    """A PyOpenCL array in a block's memory, on its device's queue."""
    assert block.device is not None
    buffer = block.export()
    _shared[buffer.int_ptr] = block
    array_type = importlib.import_module("pyopencl.array").Array
    return array_type(block.device.queue.handle, shape, dtype, data=buffer, offset=offset, strides=strides)


def local_memory(size: int) -> Any:
    """What a `__local` pointer is set to."""
    return cl.LocalMemory(size)


def _check_usable(buffer: Any) -> None:
    if buffer.get_info(cl.mem_info.FLAGS) & cl.mem_flags.USE_HOST_PTR:
        address = buffer.get_host_array((1,), "u1").ctypes.data
        if address % PADDING:
            raise BadArgument(
                f"this pyopencl array lies in host memory that is not aligned to {PADDING} bytes; copy it"
            )
