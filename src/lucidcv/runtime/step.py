"""One launch with everything decided: the only place where a kernel is enqueued."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from ctypes import c_size_t, c_void_p
from math import prod
from typing import Any

from ..errors import DriverError, Refused
from .driver import cl, status_of
from .profile import Launch
from .programs import Program
from .queue import OUT_OF_MEMORY
from .settings import thread

_REFUSALS = ("OUT_OF_RESOURCES", "INVALID_WORK_GROUP_SIZE", "INVALID_WORK_ITEM_SIZE")
_LAUNCHES_PER_CHECKPOINT = 256
# What a work-item is taken to cost where its kernel gives no figure.
_USUAL_WORK = 16
_creating = threading.Lock()  # PyOpenCL writes and registers a Python stub for each new kernel


class Compiled:
    """A kernel of a built program, with the limits that the driver gives for it."""

    def __init__(self, program: Program, name: str) -> None:
        self.program = program
        self.device = program.device
        self.name = name
        try:
            with _creating:
                self.handle = cl.Kernel(program.handle, name)
            self.max_group: int = min(self.query("WORK_GROUP_SIZE"), self.device.max_group)
            self.local_bytes: int = self.query("LOCAL_MEM_SIZE")
        except cl.Error as failure:
            raise DriverError(f"{self.device} did not create the kernel {name} (CL_{status_of(failure)})") from failure
        #: The by-value arguments that the driver holds now.
        self.values: tuple[Any, ...] | None = None

    def hold(self, values: tuple[Any, ...]) -> None:
        """Give the driver these by-value arguments."""
        self.values = None
        self.handle._set_arg_buf_multi(values)
        self.values = values

    def query(self, name: str) -> Any:
        return self.handle.get_work_group_info(getattr(cl.kernel_work_group_info, name), self.device.handle)


class Step:
    """A kernel with its by-value arguments and sizes. It lacks only its buffers."""

    __slots__ = ("_request", "compiled", "group", "items", "load", "offset", "queue", "values")

    def __init__(
        self,
        compiled: Compiled,
        values: tuple[Any, ...],
        items: tuple[int, ...],
        group: tuple[int, ...] | None,
        offset: tuple[int, ...] | None = None,
        work: float = 0,
    ) -> None:
        """`values` alternates argument indices and bytes. `work` is the operations of one work-item."""
        self.compiled = compiled
        self.queue = compiled.device.queue
        self.values = values
        self.items = items
        self.group = group
        self.offset = offset
        self._request: tuple[Any, ...] = ()
        share = prod(items) * (work or _USUAL_WORK) / compiled.device.work_per_launch
        self.load = max(share, 1 / _LAUNCHES_PER_CHECKPOINT)

    def filled(self, gaps: Sequence[tuple[int, int]], source: Sequence[Any]) -> Step:
        """The same launch with other by-value arguments. A gap is a place in `values` and one in `source`."""
        values = list(self.values)
        for place, slot in gaps:
            values[place] = source[slot]
        step = object.__new__(Step)
        step.compiled, step.queue, step.values, step.load = self.compiled, self.queue, tuple(values), self.load
        step.items, step.group, step.offset = self.items, self.group, self.offset
        step._request = self._request or self._make_request()
        return step

    def run(self, buffers: tuple[Any, ...], timed: bool = False) -> Any:
        """Enqueue, and return the event. `buffers` alternates argument indices and memory objects."""
        if thread.recording is not None and thread.recording.is_rehearsal:
            return None
        queue, compiled = self.queue, self.compiled
        with queue.lock:
            try:
                kernel = compiled.handle
                if compiled.values is not self.values:
                    compiled.hold(self.values)
                kernel._set_arg_multi(buffers)
                if timed or thread.profile is not None:
                    return self._run_timed()
                event = cl.enqueue_nd_range_kernel(queue.handle, kernel, self.items, self.group, self.offset)
            except cl.Error as failure:
                self._recover(failure)
                return self.run(buffers, timed)
            queue.in_flight.append(compiled.name)
            queue.load += self.load
            if queue.load >= 1:
                queue.checkpoint(event)
        return event

    def repeat(self, buffers: tuple[Any, ...]) -> None:
        """As `run`, but sparing the event, which costs a driver as much as a small kernel does."""
        queue, compiled = self.queue, self.compiled
        with queue.lock:
            load = queue.load + self.load
            if load < 1:
                try:
                    if compiled.values is not self.values:
                        compiled.hold(self.values)
                    compiled.handle._set_arg_multi(buffers)
                    failed = queue.enqueue_quietly(*(self._request or self._make_request()))
                except cl.Error:
                    failed = True
                if not failed:
                    queue.in_flight.append(compiled.name)
                    queue.load = load
                    return
            self.run(buffers)  # which also makes checkpoints and deals with failures

    def _make_request(self) -> tuple[Any, ...]:
        """The arguments of clEnqueueNDRangeKernel."""
        sizes = [numbers and (c_size_t * len(numbers))(*numbers) for numbers in (self.offset, self.items, self.group)]
        handles = (c_void_p(self.queue.handle.int_ptr), c_void_p(self.compiled.handle.int_ptr))
        self._request = (*handles, len(self.items), *sizes, 0, None, None)
        return self._request

    def _run_timed(self) -> Any:
        queue, compiled = self.queue, self.compiled
        queue.finish()
        event = cl.enqueue_nd_range_kernel(queue.profiling_handle, compiled.handle, self.items, self.group, self.offset)
        queue.in_flight.append(compiled.name)
        queue.wait(event.wait)
        if thread.profile is not None:
            seconds = (event.profile.end - event.profile.start) * 1e-9
            thread.profile.launched(Launch(compiled.name, self.items, self.group, seconds), compiled.device.name)
        return event

    def _recover(self, failure: Any) -> None:
        """Return if the same launch is worth another try, else raise."""
        status, name, device = status_of(failure), self.compiled.name, self.compiled.device
        if status in _REFUSALS:
            self.queue.finish()  # an earlier kernel's fault can wear the same status
            group = "x".join(map(str, self.group)) if self.group else "its own choice"
            raise Refused(f"{device} refused {name} with work-groups of {group} (CL_{status})") from failure
        if status in OUT_OF_MEMORY and device.pool.empty():  # drivers may allocate at first use
            self.queue.finish()
            return
        self.queue.in_flight.append(name)
        raise self.queue.explain(failure) from failure
