"""What each group aims for, and how the results stand against that."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .case import Case
from .cases.changing import REPEATED
from .cases.frames import SERIAL
from .cases.fusing import UNFUSED
from .cases.startup import BARE
from .cases.widths import ALIGNED
from .libraries import CV2, CV2_UMAT, FAISS, OURS, PYCOLMAP, TORCH
from .runner import Result
from .timing import averages


@dataclass(frozen=True)
class Target:
    """Speed-ups over one peer."""

    group: str
    peer: str
    #: For the geometric mean of the cases.
    mean: float = 0
    #: For each case.
    each: float = 0
    #: Narrows the group to the cases whose name holds this.
    only: str = ""
    condition: str = ""

    def covers(self, case: Case | Result) -> bool:
        return case.group == self.group and self.only in case.name

    def speedup(self, result: Result) -> float | None:
        return result.speedups.get(self.peer)

    def __str__(self) -> str:
        parts = [f"mean {self.mean:.2g}x"] * bool(self.mean) + [f"each {self.each:.2g}x"] * bool(self.each)
        return f"{', '.join(parts)} {self.condition}".strip()


@dataclass(frozen=True)
class TimeLimit(Target):
    """A target whose peer is a fixed time, so that a speed-up of 1 just meets it."""

    microseconds: float = 0

    def speedup(self, result: Result) -> float | None:
        return self.microseconds / result.microseconds[OURS] if OURS in result.microseconds else None


def _time_limit(group: str, only: str, microseconds: float) -> TimeLimit:
    return TimeLimit(group, f"{microseconds} us", each=1, only=only, microseconds=microseconds)


_CHANGING_TARGETS = (
    Target("changing", REPEATED, each=1 / 3, only="arguments"),
    Target("changing", UNFUSED, each=1 / 1.2, only="fuse"),
    _time_limit("changing", "slicing", 3),
)
_HEAVY_CALLS = (
    *(("ordinary", name) for name in ("warpAffine Lanczos", "bilateralFilter", "CLAHE")),
    ("tracking", "FAST"),
)
GPU_TARGETS = (
    Target("match", TORCH, each=3),
    Target("match", TORCH, each=6, condition="with tensor cores"),
    Target("call", CV2_UMAT, each=2),
    Target("element", CV2_UMAT, mean=2),
    Target("reduce", CV2_UMAT, mean=1.5),
    Target("fused", CV2_UMAT, each=8),
    Target("image", CV2_UMAT, mean=8, each=1.5),
    Target("feature", CV2_UMAT, each=50),
    *(Target("ordinary", peer, each=1) for peer in (CV2, CV2_UMAT)),
    *(Target(group, peer, each=2.5, only=name) for group, name in _HEAVY_CALLS for peer in (CV2, CV2_UMAT)),
    Target("transfer", CV2_UMAT, each=1, only="plain"),
    Target("transfer", CV2_UMAT, each=3, only="pinned"),
    _time_limit("frame", "a result", 220),
    _time_limit("frame", "1080p down", 180),
    _time_limit("frame", "CUDA", 450),
    Target("frame", SERIAL, each=1, only="overlapped"),
    Target("collection", CV2_UMAT, each=10),
    *(Target("verify", peer, each=20) for peer in (CV2, PYCOLMAP)),
    _time_limit("regions", "connectedComponents", 300),
    _time_limit("regions", "precise", 900),
    _time_limit("fourier", "real dft", 320),
    _time_limit("fourier", "filter2D", 1200),
    _time_limit("fourier", "matchTemplate", 800),
    Target("width", ALIGNED, each=1 / 1.5),
    *_CHANGING_TARGETS,
    *(_time_limit("changing", argument, 30) for argument in ("gain", "crop", "size", "matrix")),
    _time_limit("changing", "sigma", 70),
    Target("startup", BARE, each=1 / 1.5),
)
CPU_TARGETS = (
    Target("match", FAISS, each=3, only="L2"),
    Target("match", FAISS, each=1.5, only="Hamming"),
    Target("call", CV2_UMAT, each=1),
    Target("element", CV2, mean=0.9),
    Target("reduce", CV2, mean=1),
    Target("fused", CV2, each=4),
    Target("image", CV2, mean=1, each=0.4),
    Target("feature", CV2, each=1.5),
    Target("ordinary", CV2, each=1),
    Target("fourier", CV2, each=0.7, only="dft"),
    Target("transfer", CV2_UMAT, only="shared", condition="no copy"),  # which the cases' own check holds
    *_CHANGING_TARGETS,
    Target("startup", BARE, each=1 / 1.5),
)


@dataclass(frozen=True)
class Summary:
    """One target beside what was measured."""

    group: str
    layout: str | None
    peer: str
    target: str
    geometric_mean: float | None
    median: float | None
    least: float | None
    #: How many of the target's cases have a speed-up, and how many it has.
    measured: int
    cases: int
    #: "met", "missed", "failed", or "incomplete" if unmeasured cases could still decide it.
    verdict: str


def summarize(results: Sequence[Result], all_cases: Sequence[Case], device_kind: str) -> Iterator[Summary]:
    """A summary for each target and layout that the results touch."""
    for target in CPU_TARGETS if device_kind == "cpu" else GPU_TARGETS:
        covered = list(filter(target.covers, results))
        total = sum(map(target.covers, all_cases))
        for layout in dict.fromkeys(result.layout for result in covered):
            speedups = [speedup for r in covered if r.layout == layout and (speedup := target.speedup(r))]
            mean, middle, least = averages(speedups)
            if any(r.status == "failed" for r in covered if r.layout == layout):
                verdict = "failed"
            elif least is not None and least < target.each:
                verdict = "missed"
            elif mean is None or len(speedups) < total:
                verdict = "incomplete"
            else:
                verdict = "met" if mean >= target.mean else "missed"
            group = f"{target.group} {target.only}".rstrip()
            yield Summary(group, layout, target.peer, str(target), mean, middle, least, len(speedups), total, verdict)
