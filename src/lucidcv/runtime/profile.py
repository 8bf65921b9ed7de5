"""What calls did: where they ran, their kernels, builds and transfers."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any

from ..errors import BadArgument, Unsupported

HOST = "host"


@dataclass(frozen=True)
class Launch:
    """One run of a kernel."""

    name: str
    global_size: tuple[int, ...]
    work_group_size: tuple[int, ...] | None
    seconds: float


@dataclass
class Call:
    """One call of the user's, with all that it caused."""

    name: str
    #: The device's name, or "host".
    where: str
    #: Why it ran on the host, or why a call on plain arrays took the device.
    reason: str = ""
    seconds: float = 0.0
    launches: list[Launch] = field(default_factory=list)
    builds: int = 0
    uploaded: int = 0
    downloaded: int = 0
    #: Why a launch had to be planned again with a smaller work-group.
    replans: list[str] = field(default_factory=list)

    @property
    def kernel_seconds(self) -> float:
        return sum(launch.seconds for launch in self.launches)


class Profile:
    """The calls that a thread made inside `with lucidcv.profile()`. Print it for a table."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self._spans: list[dict[str, Any]] = []

    @property
    def launches(self) -> list[Launch]:
        return [launch for call in self.calls for launch in call.launches]

    @property
    def builds(self) -> int:
        """How many programs were compiled, as opposed to found in a cache."""
        return sum(call.builds for call in self.calls)

    @property
    def uploaded(self) -> int:
        return sum(call.uploaded for call in self.calls)

    @property
    def downloaded(self) -> int:
        return sum(call.downloaded for call in self.calls)

    def __str__(self) -> str:
        header = ("call", "ran on", "kernels", "kernel ms", "work-group", "builds", "bytes up", "bytes down", "why")
        rows = [header, *map(_row, self.calls)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join(
            "  ".join(
                f"{cell:{side}{width}}" for cell, side, width in zip(row, "<<>><>>><", widths, strict=True)
            ).rstrip()
            for row in rows
        )

    def export_chrome_trace(self, path: str | os.PathLike[str]) -> None:
        """Write a JSON file for chrome://tracing or Perfetto."""
        try:
            Path(path).write_text(json.dumps({"traceEvents": self._spans}), encoding="utf-8")
        except OSError as failure:
            raise BadArgument(f"export_chrome_trace: cannot write {path}: {failure.strerror}") from failure


class Recorder:
    """The runtime's side of a profile."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._open: Call | None = None
        self._origin = perf_counter()

    @contextmanager
    def call(self, name: str, where: str, reason: str = "") -> Iterator[Call]:
        """Open a row. Device work inside another call belongs to that call's row."""
        outer = self._open
        if outer is not None and not reason:
            yield outer
            return
        row = self._open = Call(name, where, reason)
        self._profile.calls.append(row)
        start = perf_counter()
        try:
            yield row
        finally:
            self._open = outer
            row.seconds = self._span(name, "call", start, where=row.where, reason=row.reason)

    @contextmanager
    def attempt(self, name: str, where: str) -> Iterator[None]:
        """As `call`, but a call that leaves for the host before it did anything gets no row."""
        try:
            with self.call(name, where) as row:
                yield
        except Unsupported:
            if row is not self._open and not (row.launches or row.builds or row.uploaded):
                self._profile.calls[:] = [other for other in self._profile.calls if other is not row]
            raise

    @contextmanager
    def trial(self, name: str, where: str, reason: str) -> Iterator[None]:
        """As `call`, but a call that raises gets no row, as it is made again elsewhere."""
        first = len(self._profile.calls)
        try:
            with self.call(name, where, reason):
                yield
        except Exception:
            del self._profile.calls[first:]
            raise

    @contextmanager
    def explaining(self, reason: str) -> Iterator[None]:
        """Give the first row of the block a reason, unless it has its own."""
        first = len(self._profile.calls)
        yield
        for row in self._profile.calls[first : first + 1]:
            row.reason = row.reason or reason

    @contextmanager
    def transfer(self, direction: str, size: int, where: str) -> Iterator[None]:
        with self.call(direction, where) as row:
            start = perf_counter()
            yield
            self._span(direction, "transfer", start, bytes=size)
            if direction == "upload":
                row.uploaded += size
            else:
                row.downloaded += size

    @contextmanager
    def build(self, where: str) -> Iterator[None]:
        with self.call("build", where) as row:
            start = perf_counter()
            yield
            self._span("build", "build", start)
            row.builds += 1

    def launched(self, launch: Launch, where: str) -> None:
        with self.call(launch.name, where) as row:
            row.launches.append(launch)
            self._span(launch.name, "kernel", perf_counter() - launch.seconds, work_group=launch.work_group_size)

    def replanned(self, reason: str, where: str) -> None:
        with self.call("plan", where) as row:
            row.replans.append(reason)

    def _span(self, name: str, category: str, start: float, **details: Any) -> float:
        seconds = perf_counter() - start
        times = {"ts": (start - self._origin) * 1e6, "dur": seconds * 1e6}
        place = {"pid": os.getpid(), "tid": int(category == "kernel")}
        self._profile._spans.append({"name": name, "cat": category, "ph": "X", **times, **place, "args": details})
        return seconds


def _row(call: Call) -> tuple[str, ...]:
    groups = dict.fromkeys("x".join(map(str, launch.work_group_size or ("auto",))) for launch in call.launches)
    counts = (f"{count:,}" for count in (call.builds, call.uploaded, call.downloaded))
    kernels = (str(len(call.launches)), f"{call.kernel_seconds * 1e3:.3f}", " ".join(groups))
    return call.name, call.where, *kernels, *counts, "; ".join(filter(None, [call.reason, *call.replans]))
