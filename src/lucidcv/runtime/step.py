"""One launch with everything decided: the only place where a kernel is enqueued."""

from __future__ import annotations

import struct
from ctypes import c_void_p
from math import prod
from typing import Any

from ..errors import DriverError, Refused
from .driver import cl, status_of
from .profile import Launch
from .programs import Program
from .queue import OUT_OF_MEMORY
from .shortcuts import new_kernel, setters
from .state import thread

_REFUSALS = ("OUT_OF_RESOURCES", "INVALID_WORK_GROUP_SIZE", "INVALID_WORK_ITEM_SIZE")
# The queue makes a checkpoint after 256 launches at the latest.
_LEAST_LOAD = 1 / 256
_PACK_SIZES = [struct.Struct(f"{axes}N").pack for axes in range(4)]
# What a work-item is taken to cost where its kernel gives no figure.
_USUAL_WORK = 16


class Compiled:
    """A kernel of a built program, with the limits that the driver gives for it."""

    def __init__(self, program: Program, name: str) -> None:
        self.program = program
        self.device = program.device
        self.queue = program.device.queue
        self.name = name
        try:
            self.handle = new_kernel(program.handle, name)
            self.max_group: int = min(self.query("WORK_GROUP_SIZE"), self.device.max_group)
            self.local_bytes: int = self.query("LOCAL_MEM_SIZE")
        except cl.Error as failure:
            raise DriverError(f"{self.device} did not create the kernel {name} (CL_{status_of(failure)})") from failure
        self.queue_address, self.address = c_void_p(self.queue.handle.int_ptr), c_void_p(self.handle.int_ptr)
        self.set_buffers, self._set_values = setters(self.handle)
        #: The by-value arguments that the driver holds now.
        self.values: tuple[Any, ...] | None = None

    def hold(self, values: tuple[Any, ...]) -> None:
        """Give the driver these by-value arguments."""
        self.values = None
        self._set_values(values)
        self.values = values

    def query(self, name: str) -> Any:
        return self.handle.get_work_group_info(getattr(cl.kernel_work_group_info, name), self.device.handle)


class Step:
    """A kernel with its sizes. It lacks only its arguments."""

    __slots__ = ("_request", "compiled", "group", "items", "load", "offset")

    def __init__(
        self,
        compiled: Compiled,
        items: tuple[int, ...],
        group: tuple[int, ...] | None,
        offset: tuple[int, ...] | None = None,
        work: float = 0,
    ) -> None:
        """`work` is the operations of one work-item."""
        self.compiled = compiled
        self.items = items
        self.group = group
        self.offset = offset
        share = prod(items) * (work or _USUAL_WORK) / compiled.device.work_per_launch
        self.load = share if share > _LEAST_LOAD else _LEAST_LOAD
        sizes = _PACK_SIZES[len(items)]
        #: The arguments of clEnqueueNDRangeKernel.
        self._request = (
            compiled.queue_address, compiled.address, len(items),
            offset and sizes(*offset), sizes(*items), group and sizes(*group), 0, None, None,
        )  # fmt: skip

    def run(self, buffers: tuple[Any, ...], values: tuple[Any, ...]) -> None:
        """Enqueue. In `buffers` the parameters' indices alternate with memory objects, and in `values` with bytes.

        This asks for no event, which would cost a driver as much as a small kernel does.
        """
        compiled = self.compiled
        queue = compiled.queue
        with queue.lock:
            load = queue.load + self.load
            if load < 1:
                try:
                    if compiled.values is not values:
                        compiled.hold(values)
                    compiled.set_buffers(buffers)
                    failed = queue.enqueue_quietly(*self._request)
                except cl.Error:
                    failed = True
                if not failed:
                    queue.in_flight.append(compiled.name)
                    queue.load = load
                    return
            self.run_with_event(buffers, values)  # which makes checkpoints, and deals with failures

    def run_with_event(self, buffers: tuple[Any, ...], values: tuple[Any, ...], timed: bool = False) -> Any:
        """As `run`, and give the event. A profile gets the kernel's time."""
        compiled = self.compiled
        queue = compiled.queue
        with queue.lock:
            try:
                compiled.hold(values)
                compiled.set_buffers(buffers)
                if timed or thread.profile is not None:
                    return self._run_timed()
                event = cl.enqueue_nd_range_kernel(queue.handle, compiled.handle, self.items, self.group, self.offset)
            except cl.Error as failure:
                self._recover(failure)
                return self.run_with_event(buffers, values, timed)
            queue.in_flight.append(compiled.name)
            queue.load += self.load
            if queue.load >= 1:
                queue.checkpoint(event)
        return event

    def _run_timed(self) -> Any:
        queue, compiled = self.compiled.queue, self.compiled
        queue.finish()
        event = cl.enqueue_nd_range_kernel(queue.profiling_handle, compiled.handle, self.items, self.group, self.offset)
        queue.in_flight.append(compiled.name)
        queue.wait(event.wait)
        if (recorder := thread.profile) is not None:
            seconds = (event.profile.end - event.profile.start) * 1e-9
            recorder.launched(Launch(compiled.name, self.items, self.group, seconds), compiled.device.name)
        return event

    def _recover(self, failure: Any) -> None:
        """Return if the same launch is worth another try, else raise."""
        status, name, device = status_of(failure), self.compiled.name, self.compiled.device
        if status in _REFUSALS:
            device.queue.finish()  # an earlier kernel's fault can wear the same status
            group = "x".join(map(str, self.group)) if self.group else "its own choice"
            raise Refused(f"{device} refused {name} with work-groups of {group} (CL_{status})") from failure
        if status in OUT_OF_MEMORY and device.pool.empty():  # drivers may allocate at first use
            device.queue.finish()
            return
        device.queue.in_flight.append(name)
        raise device.queue.explain(failure) from failure
