"""Limits the cores that a CPU's runtime keeps busy. OpenCL has no call for that, so each runtime has its own way.

Sub-devices would be the portable one, but they need a new context, and so could not serve the UMats that exist.
"""

from __future__ import annotations

import ctypes
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import ClassVar

from .. import parallel_copy
from . import settings
from .driver import forked
from .queue import Queue

#: How many threads PoCL (before and since version 4) and Mesa's llvmpipe start. They read these only once.
_THREAD_VARIABLES = ("POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT", "LP_NUM_THREADS")
# The library under Intel's runtime, and its functions that put a `tbb::global_control` in force and out of it.
_TBB, _TBB_CREATE, _TBB_DESTROY = (
    ("tbb12.dll", *(f"?{verb}@r1@detail@tbb@@YAXAEAVglobal_control@d1@23@@Z" for verb in ("create", "destroy")))
    if sys.platform == "win32"
    else ("libtbb.so.12", *(f"_ZN3tbb6detail2r1{verb}ERNS0_2d114global_controlE" for verb in ("6create", "7destroy")))
)


class _Process:
    #: What `limit_cores` was last given.
    limit: int | None = None
    #: The limit that the runtimes found in their environment as they started.
    limit_at_start: int | None = None
    #: The system's numbers of the threads that drivers have started.
    driver_threads: ClassVar[set[int]] = set()
    runtimes: ClassVar[list[_Runtime]] = []
    lock = threading.RLock()


def limit_cores(count: int | None) -> None:
    """Let each CPU device use at most `count` cores, or with None as many as at first. It starts no driver."""
    _Process.limit = count
    parallel_copy.Limit.cores = allowed_cores()
    if not forked():
        with _Process.lock:
            for runtime in _Process.runtimes:
                runtime.follow()


def allowed_cores() -> int:
    """The limit in force, which is OpenCV's variable until one is set, and never above the cores that there are."""
    return min(_Process.limit or settings.size("OPENCV_FOR_THREADS_NUM", 0) or sys.maxsize, len(_own_cores()))


def cores_despite_limit() -> int | None:
    """How many cores a CPU device uses whose runtime could not follow the limit; None if all could."""
    return None if forked() else max((one.cores for one in _Process.runtimes if not one.follows), default=None)


@contextmanager
def starting_drivers() -> Iterator[None]:
    """Show the limit to the runtimes that start in this block. Child processes do not inherit it."""
    count = parallel_copy.Limit.cores = allowed_cores()
    names = [name for name in _THREAD_VARIABLES if name not in os.environ] if count < len(_own_cores()) else []
    if names:
        _Process.limit_at_start = count
    os.environ.update(dict.fromkeys(names, str(count)))
    try:
        with noting_threads():
            yield
    finally:
        for name in names:
            os.environ.pop(name, None)


@contextmanager
def noting_threads() -> Iterator[None]:
    """Take the threads that appear during this block, other than Python's, to be a driver's."""
    before = _all_threads()
    yield
    _Process.driver_threads |= _all_threads() - before - {known.native_id for known in threading.enumerate()}


def govern(platform_name: str, compute_units: int, queue: Queue) -> None:
    """Hold a CPU device that has just been opened to the limit, from now on."""
    with _Process.lock:
        runtime = _IntelRuntime(compute_units, queue) if "Intel" in platform_name else _Runtime(compute_units)
        _Process.runtimes.append(runtime)
        runtime.follow()


class _Runtime:
    """A runtime with a fixed number of threads, which can only be moved onto fewer cores."""

    def __init__(self, threads: int) -> None:
        self.cores = self._threads = min(threads, len(_own_cores()))
        self.follows = True

    def follow(self) -> None:
        allowed = allowed_cores()
        if (count := min(allowed, self._threads)) != self.cores and self._confine(count):
            self.cores = count
        started_too_few = self._threads == _Process.limit_at_start and self._threads < allowed
        self.follows = self.cores == count and not started_too_few

    def _confine(self, count: int) -> bool:
        """Use `count` cores from now on, and say whether that worked."""
        threads, cores = _Process.driver_threads & _all_threads(), _own_cores()
        if not threads or sys.platform != "linux":
            return False
        if count < self._threads:
            first = os.getpid() * count  # so that a pool's processes do not all choose the same cores
            cores = [cores[(first + index) % len(cores)] for index in range(count)]
        try:
            for thread in threads:
                with suppress(ProcessLookupError):
                    os.sched_setaffinity(thread, cores)
        except OSError:
            return False
        return True


class _IntelRuntime(_Runtime):
    """Its threads are those of oneTBB, whose limit can change at any time."""

    def __init__(self, threads: int, queue: Queue) -> None:
        super().__init__(threads)
        self._queue = queue
        #: A `global_control`: its value, a reserved pointer, and 0 for "max_allowed_parallelism".
        self._control = (ctypes.c_size_t * 3)()
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self._control))  # TBB still reads it as the process exits

    def _confine(self, count: int) -> bool:
        try:
            tbb = ctypes.CDLL(_TBB, getattr(os, "RTLD_NOLOAD", 0))
            create, destroy = tbb[_TBB_CREATE], tbb[_TBB_DESTROY]
        except (OSError, AttributeError):
            return False
        if self.cores < self._threads:
            destroy(self._control)
        if count < self._threads:
            self._control[0] = count
            create(self._control)
        # TBB counts on the thread that waits to work too, but keeps one thread of its own even at a limit of 1.
        self._queue.waits_asleep = count == 1
        return True


def _own_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(os.cpu_count() or 1))


def _all_threads() -> set[int]:
    try:
        return set(map(int, os.listdir("/proc/self/task")))
    except OSError:
        return set()
