"""What the programs aim for, and how their times stand against that."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..libraries import CV2, CV2_UMAT
from ..timing import averages
from . import PROGRAMS
from .ways import ARRAYS, UMATS, Timings


@dataclass(frozen=True)
class Goal:
    """Speed-ups of one of our ways, over the fastest of some peers."""

    way: str
    peers: tuple[str, ...]
    #: For the geometric mean of the programs.
    mean: float
    #: For each program, or None where each has its own.
    each: float | None

    def __str__(self) -> str:
        return f"mean {self.mean:g}x, each {'its own' if self.each is None else f'{self.each:g}x'}"


GPU_GOALS = (Goal(ARRAYS, (CV2,), mean=8, each=0.9), Goal(UMATS, (CV2, CV2_UMAT), mean=6.5, each=None))
CPU_GOALS = (Goal(ARRAYS, (CV2,), mean=1.2, each=0.9), Goal(UMATS, (CV2,), mean=1.3, each=0.7))


@dataclass(frozen=True)
class Standing:
    """One way of one program beside its target."""

    speedup: float | None
    target: float
    #: "met", "missed", "failed", or "incomplete" if a peer that did not take part could still decide it.
    verdict: str


@dataclass(frozen=True)
class WaySummary:
    """One way of all the programs beside its goal."""

    way: str
    over: str
    target: str
    geometric_mean: float | None
    median: float | None
    least: float | None
    #: The program with the least speed-up.
    worst: str | None
    measured: int
    programs: int
    verdict: str


def standings(timings: Timings, device_kind: str) -> dict[str, Standing]:
    return {goal.way: _standing(timings, goal) for goal in _goals(device_kind)}


def summarize_ways(results: Sequence[Timings], device_kind: str) -> Iterator[WaySummary]:
    for goal in _goals(device_kind) if results else ():
        rows = {timings.name: _standing(timings, goal) for timings in results}
        speedups = {name: row.speedup for name, row in rows.items() if row.speedup is not None}
        values, verdicts = list(speedups.values()), [row.verdict for row in rows.values()]
        mean, middle, least = averages(values)
        if mean is None or len(values) < len(PROGRAMS):
            verdicts.append("incomplete")
        elif mean < goal.mean:
            verdicts.append("missed")
        verdict = min(verdicts, key=("failed", "missed", "incomplete", "met").index)
        worst = min(speedups, key=speedups.__getitem__, default=None)
        over = "the better of " * (len(goal.peers) > 1) + " and ".join(goal.peers)
        yield WaySummary(goal.way, over, str(goal), mean, middle, least, worst, len(values), len(PROGRAMS), verdict)


def _goals(device_kind: str) -> Sequence[Goal]:
    return CPU_GOALS if device_kind == "cpu" else GPU_GOALS


def _standing(timings: Timings, goal: Goal) -> Standing:
    target = goal.each or next(program.gpu_target for program in PROGRAMS if program.name == timings.name)
    ours = timings.milliseconds.get(goal.way)
    theirs = [timings.milliseconds[peer] for peer in goal.peers if peer in timings.milliseconds]
    if ours is None or not theirs:
        return Standing(None, target, "failed" if ours is None and timings.status == "failed" else "incomplete")
    speedup = min(theirs) / ours
    if speedup < target:
        return Standing(speedup, target, "missed")
    # A peer that tried and failed has had its say.
    all_took_part = all(peer in timings.milliseconds or peer in timings.errors for peer in goal.peers)
    return Standing(speedup, target, "met" if all_took_part else "incomplete")
