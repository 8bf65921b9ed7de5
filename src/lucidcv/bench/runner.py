"""Checks and times cases."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field

from ..dispatch.profiling import profile
from ..errors import NoHost
from ..runtime import current_device
from ..runtime.profile import HOST
from .case import Case, Entry
from .layouts import Layout
from .libraries import OURS, PEERS, Absent, Library, ours
from .timing import seconds_per_call


class WrongResult(Exception):
    """A result that failed its check, and so is not timed."""


@dataclass
class Result:
    """One case in one layout."""

    group: str
    name: str
    layout: str | None
    #: "ok", "failed", or "skipped" where checking the result needs cv2 and there is none.
    status: str = "ok"
    #: The time of one call, by library.
    microseconds: dict[str, float] = field(default_factory=dict)
    #: Each peer's time over ours.
    speedups: dict[str, float] = field(default_factory=dict)
    #: The kernels of one profiled call of ours, each waited for.
    launches: int = 0
    kernel_microseconds: float = 0.0
    #: Whatever else the case measures.
    figures: dict[str, float] = field(default_factory=dict)
    #: Why a library has no time.
    errors: dict[str, str] = field(default_factory=dict)


class Runner:
    """Runs cases on the current device, against those of `peers` that are there."""

    def __init__(self, peers: Collection[str], seconds: float) -> None:
        self.device = current_device()
        self.libraries = {OURS: ours(self.device)}
        #: Why each missing peer is missing.
        self.absent: dict[str, str] = {}
        self._seconds = seconds
        for name, load in PEERS.items():
            if name in peers:
                try:
                    self.libraries[name] = load(self.device)
                except Absent as reason:
                    self.absent[name] = str(reason)

    def run(self, case: Case, layout: Layout) -> Result:
        """A failure of any kind goes into the result. If it is ours, the peers are not timed."""
        result = Result(case.group, case.name, layout.name if case.has_layout else None)
        for name in sorted(case.entries, key=lambda name: name != OURS):
            # A name that is no peer's stands for a baseline of the case's own.
            library = self.libraries.get(name if name in PEERS else OURS)
            if library is None:
                continue
            try:
                entry = case.entries[name](library, layout)
                if name == OURS:
                    result.launches, result.kernel_microseconds = _checked_on_device(entry)
                    result.figures = dict(entry.figures())
                result.microseconds[name] = 1e6 * self._time(entry, library, is_checked=name == OURS)
            except Exception as failure:
                result.errors[name] = describe_failure(failure)
                if name == OURS:
                    result.status = "skipped" if isinstance(failure, NoHost | Absent) else "failed"
                    break
            else:
                if name != OURS:
                    result.speedups[name] = result.microseconds[name] / result.microseconds[OURS]
        return result

    def _time(self, entry: Entry, library: Library, *, is_checked: bool) -> float:
        times = []
        for call in (entry.call, *entry.alternatives):
            if not is_checked:
                _check(entry, call())
            times.append(seconds_per_call(call, library.wait, self._seconds))
        return min(times) * entry.scale


def describe_failure(failure: Exception) -> str:
    return " ".join(f"{type(failure).__name__}: {failure}".split())


def _checked_on_device(entry: Entry) -> tuple[int, float]:
    """Check that our warm call is right and stays on the device. Gives its launches and their microseconds."""
    entry.call()
    with profile() as recorded:
        entry.call()
    for call in recorded.calls:
        if call.where == HOST:
            raise WrongResult(f"{call.name} ran on the host: {call.reason}")
    _check(entry, entry.call())
    kernel_seconds = sum(launch.seconds for launch in recorded.launches)
    return len(recorded.launches), 1e6 * kernel_seconds * entry.scale


def _check(entry: Entry, outcome: object) -> None:
    if entry.judge is not None and (fault := entry.judge(outcome)):
        raise WrongResult(fault)
