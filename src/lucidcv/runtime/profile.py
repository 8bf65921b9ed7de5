"""Records what calls did: where they ran, their kernels, builds and transfers. `dispatch/profiling` reports it."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple
from weakref import WeakSet, ref

import numpy as np

from ..errors import Unsupported
from ..types import HostArray
from .device import opened_devices

HOST = "host"
#: One event of a Chrome trace.
Span = dict[str, Any]

_PACKAGE = str(Path(__file__).parent.parent) + os.sep
_KERNEL_TRACK = 0
_REMEMBERED_ARRAYS = 1024
_SAMPLED_ELEMENTS = 1021


@dataclass(frozen=True)
class Launch:
    """One run of a kernel."""

    name: str
    global_size: tuple[int, ...]
    work_group_size: tuple[int, ...] | None
    seconds: float


class Repeat(NamedTuple):
    """An upload of an array whose pixels had been on the device before."""

    #: The call that moved the array last.
    earlier: str
    #: Whether that call downloaded it, or else uploaded it too.
    was_downloaded: bool
    size: int
    #: The time of the transfers that keeping it on the device would have spared.
    seconds: float


@dataclass
class Call:
    """One call of the user's, with all that it caused."""

    name: str
    #: The device's name, or "host".
    where: str
    #: Why it ran on the host, or why a call on plain arrays took the device.
    reason: str = ""
    #: From start to end, less the calls within it that have rows of their own.
    seconds: float = 0.0
    launches: list[Launch] = field(default_factory=list)
    builds: int = 0
    uploaded: int = 0
    downloaded: int = 0
    #: Why a launch had to be planned again with a smaller work-group.
    replans: list[str] = field(default_factory=list)
    #: The caller's file and line.
    line: str = ""
    #: The part of `seconds` in which kernels were compiled, or loaded from the cache.
    build_seconds: float = 0.0
    #: The system's number of the calling thread.
    thread: int = field(default_factory=threading.get_native_id)
    #: Whether it ran on the host because the device could not take it.
    is_fallback: bool = False
    on_cpu_device: bool = False
    repeats: list[Repeat] = field(default_factory=list)
    #: The element-wise call whose result this one read, if `fuse` could have joined the two.
    joins: str = ""

    @property
    def kernel_seconds(self) -> float:
        return sum(launch.seconds for launch in self.launches)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.line})" if self.line else self.name


class _Move(NamedTuple):
    """The last transfer of a host array."""

    owner: ref[HostArray]
    sample: bytes
    call: str
    is_download: bool
    seconds: float


class Recorder(threading.local):
    """The runtime's side of a profile. Each thread has its own state, and hands `sink` its calls as they end."""

    def __init__(self, sink: Callable[[list[Call], list[Span]], None]) -> None:
        self._sink = sink
        self._open: Call | None = None
        self._depth = 0
        self._calls: list[Call] = []
        self._spans: list[Span] = []
        #: By the `id` of the array that owns the memory.
        self._moves: dict[int, _Move] = {}
        #: The last of the element-wise calls that came in a row, and the blocks that they wrote.
        self._elementwise: Call | None = None
        self._elementwise_results: WeakSet[Any] = WeakSet()

    @contextmanager
    def call(self, name: str, where: str, reason: str = "") -> Iterator[Call]:
        """Open a row. Device work inside another call belongs to that call's row."""
        outer = self._open
        if outer is not None and not reason:
            yield outer
            return
        with self._rows():
            row = self._open = Call(name, where, reason, line=_callers_line())
            self._calls.append(row)
            start = perf_counter()
            try:
                yield row
            finally:
                self._open = outer
                seconds = self._span(name, "call", start, where=where, reason=reason, line=row.line)
                row.seconds += seconds
                if outer is not None:
                    outer.seconds -= seconds
                row.on_cpu_device = any(one.name == where and one.kind == "cpu" for one in opened_devices())
                if row is not self._elementwise:
                    self._elementwise_results.clear()

    @contextmanager
    def attempt(self, name: str, where: str) -> Iterator[None]:
        """As `call`, but a call that leaves for the host before it did anything gets no row."""
        with self._rows():
            try:
                with self.call(name, where) as row:
                    yield
            except Unsupported:
                if row is not self._open and not (row.launches or row.builds or row.uploaded):
                    self._calls = [other for other in self._calls if other is not row]
                raise

    @contextmanager
    def trial(self, name: str, where: str, reason: str) -> Iterator[None]:
        """As `call`, but a call that raises gets no row, as it is made again elsewhere."""
        with self._rows() as first:
            try:
                with self.call(name, where, reason):
                    yield
            except Exception:
                del self._calls[first:]
                raise

    @contextmanager
    def explaining(self, reason: str) -> Iterator[None]:
        """Give the first row of the block a reason, unless it has its own."""
        with self._rows() as first:
            yield
            for row in self._calls[first : first + 1]:
                row.reason = row.reason or reason

    @contextmanager
    def transfer(self, direction: str, size: int, where: str, array: HostArray | None = None) -> Iterator[None]:
        """Count `size` bytes. With the host's `array`, also notice whether they need have moved."""
        with self.call(direction, where) as row:
            start = perf_counter()
            yield
            seconds = self._span(direction, "transfer", start, bytes=size)
            if direction == "upload":
                row.uploaded += size
            else:
                row.downloaded += size
            if array is not None:
                self._moved(array, direction == "download", seconds, row)

    @contextmanager
    def build(self, where: str) -> Iterator[None]:
        with self.call("build", where) as row:
            start = perf_counter()
            yield
            self._span("build", "build", start)
            row.builds += 1

    def prepared(self, seconds: float) -> None:
        """Note the time that the call in progress spent on getting a program."""
        if self._open is not None:
            self._open.build_seconds += seconds

    def launched(self, launch: Launch, where: str) -> None:
        with self.call(launch.name, where) as row:
            row.launches.append(launch)
            self._span(launch.name, "kernel", perf_counter() - launch.seconds, work_group=launch.work_group_size)

    def replanned(self, reason: str, where: str) -> None:
        with self.call("plan", where) as row:
            row.replans.append(reason)

    def elementwise(self, name: str, read: Iterable[Any], written: Iterable[Any]) -> None:
        """Note the blocks of the call in progress, which `fuse` would have put off."""
        row = self._open
        if row is None or row.name != name or len(row.launches) != 1 or row.uploaded or row.downloaded:
            return
        if self._elementwise is not None and any(block in self._elementwise_results for block in read):
            row.joins = self._elementwise.label
        self._elementwise = row
        self._elementwise_results.update(written)

    @contextmanager
    def _rows(self) -> Iterator[int]:
        """A block that may yet change or drop the rows from the place that it gives. The outermost hands them on."""
        self._depth += 1
        try:
            yield len(self._calls)
        finally:
            self._depth -= 1
            if not self._depth:
                finished, self._calls, self._spans = (self._calls, self._spans), [], []
                self._sink(*finished)

    def _moved(self, array: HostArray, is_download: bool, seconds: float, row: Call) -> None:
        owner = array
        while isinstance(owner.base, np.ndarray):
            owner = owner.base
        # A program may fill one array with frame after frame, or upload its parts one by one.
        sample = array.reshape(-1)[:: array.size // _SAMPLED_ELEMENTS | 1].tobytes() + b"%d" % array.ctypes.data
        last = self._moves.pop(id(owner), None)
        if last is not None and last.owner() is owner and not is_download:
            if last.is_download:
                row.repeats.append(Repeat(last.call, True, array.nbytes, last.seconds + seconds))
            elif last.sample == sample:
                row.repeats.append(Repeat(last.call, False, array.nbytes, seconds))
        if len(self._moves) >= _REMEMBERED_ARRAYS:
            del self._moves[next(iter(self._moves))]
        self._moves[id(owner)] = _Move(ref(owner), sample, row.label, is_download, seconds)

    def _span(self, name: str, category: str, start: float, **details: Any) -> float:
        seconds = perf_counter() - start
        times = {"ts": start * 1e6, "dur": seconds * 1e6}
        place = {"pid": os.getpid(), "tid": _KERNEL_TRACK if category == "kernel" else threading.get_native_id()}
        self._spans.append({"name": name, "cat": category, "ph": "X", **times, **place, "args": details})
        return seconds


def _callers_line() -> str:
    frame: Any = sys._getframe()
    while frame is not None:
        path = frame.f_code.co_filename
        # Our generated code is "<string>", as is a program that `python -c` runs.
        if not path.startswith(_PACKAGE) and frame.f_globals.get("__name__") not in ("contextlib", None):
            return f"{os.path.basename(path)}:{frame.f_lineno}"
        frame = frame.f_back
    return ""
