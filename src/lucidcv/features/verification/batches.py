"""Cuts a stream of matched pairs into batches, each of which can be verified anywhere."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ...dispatch.arguments import pair as whole_pair
from ...errors import BadType
from ...runtime import Device
from ...runtime.state import overriding
from .choice import choose_geometries
from .geometry import TwoViewGeometry, unrelated
from .host import fit_on_host
from .inputs import read_matches
from .problem import Fits, Problem, Settings, View
from .ransac import fit_on_device

Pair = tuple[int, int]
Verified = tuple[Pair, TwoViewGeometry]

# A batch ends at so many pairs, or matches and points together. That fills a large GPU, and fits a small one.
_MOST_PAIRS, _MOST_ROWS = 512, 2 << 20


@dataclass
class Batch:
    settings: Settings
    #: Each pair, with its geometry if it has too few matches to look for one.
    pairs: list[tuple[Pair, TwoViewGeometry | None]] = field(default_factory=list)
    #: Those of the other pairs.
    problems: list[Problem] = field(default_factory=list)

    def verify(self, device: Device | None) -> list[Verified]:
        """On `device`, or without one on the host."""
        return self.judge(self.start(device)())

    def start(self, device: Device | None) -> Callable[[], Fits | None]:
        """Start to fit the models, and give what waits for them."""
        if not self.problems:
            return lambda: None
        if device is None:
            return lambda: fit_on_host(self.problems, self.settings)
        with overriding(device=device):
            return fit_on_device(self.problems, self.settings)

    def judge(self, fits: Fits | None) -> list[Verified]:
        chosen = iter(choose_geometries(self.problems, fits, self.settings) if fits else ())
        return [(pair, next(chosen) if geometry is None else geometry) for pair, geometry in self.pairs]


def batches_of(
    matches: Iterable[Any],
    count: int,
    view_of: Callable[[int], View],
    settings: Settings,
    most_pairs: int = _MOST_PAIRS,
) -> Iterator[Batch]:
    """`matches` yields `(i, j), matches` for pictures that are numbered below `count`."""
    if not isinstance(matches, Iterable):
        raise BadType(f"matches must be an iterable of ((i, j), matches), not {type(matches).__name__}")
    batch, rows = Batch(settings), 0
    views: dict[int, View] = {}
    for entry in matches:
        if not isinstance(entry, (tuple, list)) or len(entry) != 2:
            raise BadType(f"each of matches must be ((i, j), matches), not {type(entry).__name__}")
        numbers = whole_pair(entry[0], "a pair's picture number", 0, count - 1)
        for number in numbers:
            if number not in views:
                views[number] = view_of(number)
                rows += len(views[number].points)
        first, second = views[numbers[0]], views[numbers[1]]
        matched = read_matches(entry[1], numbers, first, second)
        if is_hopeful := len(matched) >= settings.min_inliers:
            batch.problems.append(Problem(first, second, matched))
        batch.pairs.append((numbers, None if is_hopeful else unrelated(matched)))
        rows += len(matched)
        if len(batch.pairs) >= most_pairs or rows >= _MOST_ROWS:
            yield batch
            batch, views, rows = Batch(settings), {}, 0
    if batch.pairs:
        yield batch
