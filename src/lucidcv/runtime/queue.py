"""A device's one in-order queue: waiting for it, bounding it, and explaining its failures."""

from __future__ import annotations

import atexit
import ctypes
import os
import sys
import threading
import time
import traceback
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from ..errors import DriverError, OutOfMemory, error
from .driver import cl, enter_driver, forked, loader, shut_out_other_threads, status_of
from .pool import Pool

OUT_OF_MEMORY = ("MEM_OBJECT_ALLOCATION_FAILURE", "OUT_OF_HOST_MEMORY")
# The share by which sleeping may lengthen a wait.
_OVERSLEEPING = 1 / 32
_opened: list[Queue] = []


def _bare_enqueue() -> Callable[..., int]:
    try:
        return loader().clEnqueueNDRangeKernel
    except (OSError, AttributeError):  # every launch then fails over to PyOpenCL
        return lambda *_: -1


class _Gate:
    """Takes the lock's place in a forked child and at exit, so that launches refuse without a check of their own."""

    def __enter__(self) -> None:
        enter_driver()

    def __exit__(self, *details: object) -> None:
        pass


class Queue:
    """The context and command queue that all threads share."""

    def __init__(self, device_handle: Any, device_name: str, pool: Pool, adopted: Any = None) -> None:
        self._device_handle, self._device_name, self._pool = device_handle, device_name, pool
        try:
            self.context = adopted.context if adopted else cl.Context([device_handle])
            self.handle = adopted or cl.CommandQueue(self.context, device_handle)
        except cl.Error as failure:
            raise DriverError(f"{device_name} did not open ({status_of(failure)}); check its driver") from failure
        #: Held while a kernel's arguments are set and it is enqueued.
        self.lock: Any = threading.RLock()
        self.in_flight: deque[str] = deque(maxlen=64)
        #: The share of one checkpoint's worth of work that was queued since the last.
        self.load = 0.0
        self._checkpoint: Any = None
        #: Whether to sleep until the work is done, as a thread that waits inside this driver joins in. See cores.py.
        self.waits_asleep = False
        self._lanes: dict[str, Any] = {}
        #: Asynchronous transfers that may not have ended. PyOpenCL waits for one whose event is dropped.
        self.transfers: set[Any] = set()
        #: The pinned memory of staging.py that no thread is filling, each with the upload that may still read it.
        self.slots: deque[tuple[Any, Any]] = deque()
        self._releases: set[Callable[[], None]] = set()
        #: clEnqueueNDRangeKernel itself, as PyOpenCL's always asks for an event. It gives a status.
        self.enqueue_quietly = _bare_enqueue()
        _opened.append(self)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._disable)

    @cached_property
    def profiling_handle(self) -> Any:
        """A second queue for timed launches, which would slow every launch on the first."""
        return cl.CommandQueue(self.context, self._device_handle, cl.command_queue_properties.PROFILING_ENABLE)

    def lane(self, purpose: str) -> Any:
        """A further queue, whose commands run beside the kernels. Only events order the two."""
        if purpose not in self._lanes:
            self._lanes.setdefault(purpose, cl.CommandQueue(self.context, self._device_handle))
        return self._lanes[purpose]

    def checkpoint(self, event: Any) -> None:
        """Wait for the previous checkpoint, so that at most two stretches of work are ever queued."""
        previous, self._checkpoint, self.load = self._checkpoint, event, 0.0
        try:
            self.handle.flush()
            if previous is not None:
                if self.waits_asleep:
                    self._sleep_until(previous)
                previous.wait()
        except cl.Error as failure:
            raise self.explain(failure) from failure

    def finish(self) -> None:
        """Wait for everything queued."""
        self.wait(self.handle.finish)

    def finish_with_lanes(self) -> None:
        """Wait for the transfers that run beside the queue too."""
        for handle in self.handles():
            self.wait(handle.finish)

    def handles(self) -> list[Any]:
        return [self.handle, *self._lanes.values()]

    def wait(self, command: Callable[..., Any], *args: Any) -> Any:
        """`run` a command that blocks until the queue is empty."""
        if self.waits_asleep:
            self.run(self._sleep_until, self.run(cl.enqueue_marker, self.handle))
        result = self.run(command, *args)
        self.in_flight.clear()
        return result

    def _sleep_until(self, event: Any) -> None:
        self.handle.flush()
        start = time.perf_counter()
        while event.command_execution_status > cl.command_execution_status.COMPLETE:
            time.sleep((time.perf_counter() - start) * _OVERSLEEPING)

    def run(self, command: Callable[..., Any], *args: Any) -> Any:
        """Run one of PyOpenCL's commands, once more after freeing memory if need be."""
        enter_driver()
        try:
            return command(*args)
        except cl.Error as failure:
            if status_of(failure) not in OUT_OF_MEMORY or not self._pool.empty():
                raise self.explain(failure) from failure
            return self.run(command, *args)

    def release_after(self, owner: Any, release: Callable[[], None]) -> None:
        """Call `release` when `owner` dies. A forked child keeps it instead, and with it the driver's objects."""
        self._releases.add(release)
        weakref.finalize(owner, self._release, release).atexit = False

    def _release(self, release: Callable[[], None]) -> None:
        if not forked():
            self._releases.discard(release)
            with suppress(cl.Error, error):  # nobody could catch it here, and a lost device fails the next call too
                release()

    def explain(self, failure: Any) -> error:
        """The error for a failure that may stem from any kernel since the last wait."""
        status = status_of(failure)
        kernels = ", ".join(dict.fromkeys(self.in_flight.copy())) or "none"
        self.in_flight.clear()
        self._checkpoint = None
        if status in OUT_OF_MEMORY:
            return OutOfMemory(self._pool.shortage(f"the arrays in use (CL_{status}; in flight: {kernels})"))
        return DriverError(
            f"{self._device_name} reported CL_{status}; kernels in flight: {kernels}. Run `lucidcv check`, and try a "
            "smaller OPENCV_OPENCL_DEVICE_MAX_WORK_GROUP_SIZE or a newer driver"
        )

    def _disable(self) -> None:
        self.lock = _Gate()
        self._pool.after_fork()
        # Never freed, not even at exit: on NVIDIA, a child that releases the context destroys its parent's too.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self))


@atexit.register  # on import, so that it runs after the program's own handlers
def _drain() -> None:
    """Leave the driver idle. Running kernels can crash the exit, and so does a daemon thread inside PyOpenCL."""
    if forked() or not _opened:
        return
    shut_out_other_threads()
    for queue in _opened:
        queue.lock = _Gate()
    while _runtime_is_busy():
        time.sleep(0.001)
    for queue in _opened:
        for handle in queue.handles():
            with suppress(cl.Error):
                handle.finish()


def _runtime_is_busy() -> bool:
    """Whether another thread is in this package. Looking at stacks spares each call a count of its own."""
    tops = sys._current_frames()
    del tops[threading.get_ident()]
    frames = (frame for top in tops.values() for frame, _ in traceback.walk_stack(top))
    return any(frame.f_globals.get("__package__") == __package__ for frame in frames)
