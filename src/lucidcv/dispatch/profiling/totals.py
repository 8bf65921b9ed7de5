"""Sums of calls. A long program's calls are too many to keep, so summaries and advice work from these."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from ...runtime.profile import Call

Key = TypeVar("Key", bound=Hashable)


class Site(NamedTuple):
    """The calls that one line made of one function, and that ran in the same place for the same reason."""

    name: str
    label: str
    where: str
    reason: str
    is_fallback: bool
    on_cpu_device: bool
    joins: str


@dataclass
class Total:
    calls: int = 0
    #: Without `build_seconds`, which a loop pays only once.
    seconds: float = 0.0
    kernel_seconds: float = 0.0
    launches: int = 0
    builds: int = 0
    build_seconds: float = 0.0
    uploaded: int = 0
    downloaded: int = 0

    def add(self, other: Total) -> None:
        for name, value in vars(other).items():
            vars(self)[name] += value


class Repeated(NamedTuple):
    """Two calls that moved the same array. See `Repeat`."""

    earlier: str
    was_downloaded: bool
    later: str


@dataclass
class Totals:
    #: In the order of their first calls.
    sites: dict[Site, Total] = field(default_factory=lambda: defaultdict(Total))
    repeats: dict[Repeated, Total] = field(default_factory=lambda: defaultdict(Total))
    threads: set[int] = field(default_factory=set)

    def by(self, key: Callable[[Site], Key]) -> dict[Key, Total]:
        """The sites' totals added up for each key, the slowest first."""
        groups: dict[Key, Total] = defaultdict(Total)
        for site, total in self.sites.items():
            groups[key(site)].add(total)
        return dict(sorted(groups.items(), key=lambda group: -group[1].seconds))

    def usual_reason(self, name: str, where: str) -> str:
        counts: Counter[str] = Counter()
        for site, total in self.sites.items():
            if (site.name, site.where) == (name, where):
                counts[site.reason] += total.calls
        return counts.most_common(1)[0][0]


def totals_of(calls: Iterable[Call]) -> Totals:
    totals = Totals()
    for call in calls:
        site = Site(call.name, call.label, call.where, call.reason, call.is_fallback, call.on_cpu_device, call.joins)
        work = call.seconds - call.build_seconds, call.kernel_seconds, len(call.launches)
        totals.sites[site].add(Total(1, *work, call.builds, call.build_seconds, call.uploaded, call.downloaded))
        totals.threads.add(call.thread)
        for earlier, was_downloaded, size, seconds in call.repeats:
            totals.repeats[Repeated(earlier, was_downloaded, call.label)].add(Total(1, seconds, uploaded=size))
    return totals


def sum_of(totals: Iterable[Total]) -> Total:
    whole = Total()
    for total in totals:
        whole.add(total)
    return whole
