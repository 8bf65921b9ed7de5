"""`lucidcv.profile()`, and the record that it gives."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from ...errors import BadArgument
from ...runtime.profile import Call, Launch, Recorder, Span
from ...runtime.state import overriding, record_all_threads, stop_recording
from .summary import summary
from .text import table

#: So that a printed profile fits a screen.
_MOST_FUNCTIONS, _MOST_CALLS = 12, 8


class Profile:
    """The calls that were made during `with lucidcv.profile()`. Print it for a summary."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self._spans: list[Span] = []
        self._start = perf_counter()
        self._end: float | None = None

    @property
    def seconds(self) -> float:
        """How long the block took."""
        return (self._end or perf_counter()) - self._start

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

    def summary(self) -> str:
        """The totals of every function, and the changes that would gain most."""
        return summary(self.calls, self.seconds)

    def table(self) -> str:
        """A row for each call."""
        header = ("call", "ran on", "ms", "kernels", "kernel ms", "work-group", "builds", "bytes up", "bytes down")
        return table([(*header, "line", "why"), *map(_row, self.calls)], "<<>>><>>><<")

    def __str__(self) -> str:
        if not self.calls:
            return "No calls were made in this process. `lucidcv run --profile` also sees those of worker processes."
        is_short = len(self.calls) <= _MOST_CALLS
        rest = self.table() if is_short else "This profile's .summary() lists every function, and .table() every call."
        return f"{summary(self.calls, self.seconds, _MOST_FUNCTIONS)}\n\n{rest}"

    def export_chrome_trace(self, path: str | os.PathLike[str]) -> None:
        """Write a JSON file for chrome://tracing or Perfetto."""
        events = [span | {"ts": span["ts"] - self._start * 1e6} for span in self._spans]
        try:
            Path(path).write_text(json.dumps({"traceEvents": events}), encoding="utf-8")
        except OSError as failure:
            raise BadArgument(f"export_chrome_trace: cannot write {path}: {failure.strerror}") from failure

    def _add(self, calls: list[Call], spans: list[Span]) -> None:
        if self._end is None:  # another thread's call may outlast the block
            self.calls.extend(calls)
            self._spans.extend(spans)


@contextmanager
def profile() -> Iterator[Profile]:
    """Record the calls of this thread, and of every thread that has no profile of its own.

    Each kernel is waited for and timed, so the block runs slower.
    """
    result = Profile()
    recorder = Recorder(result._add)
    record_all_threads(recorder)
    try:
        with overriding(profile=recorder):
            yield result
    finally:
        stop_recording(recorder)
        result._end = perf_counter()


def _row(call: Call) -> tuple[str, ...]:
    groups = dict.fromkeys("x".join(map(str, launch.work_group_size or ("auto",))) for launch in call.launches)
    counts = (f"{count:,}" for count in (call.builds, call.uploaded, call.downloaded))
    kernels = (str(len(call.launches)), f"{call.kernel_seconds * 1e3:.3f}", " ".join(groups))
    why = "; ".join(filter(None, [call.reason, *call.replans]))
    return call.name, call.where, f"{call.seconds * 1e3:.3f}", *kernels, *counts, call.line, why
