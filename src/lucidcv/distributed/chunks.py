"""Cuts a job of many pairs into chunks, each of which needs only a few of the sets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement, product
from typing import Any, NamedTuple, Protocol

import numpy as np

from ..constants import NORM_L2
from ..features.matching import match_pairs
from ..features.matching.inputs import NO_ROWS, check_comparable, read_descriptors
from ..features.matching.metric import metric_of
from ..features.matching.pairs import Pair
from ..features.matching.results import Matches
from ..types import HostArray
from ..umat.calls import to_host

#: Pairs are ordered in tiles of this many sets by this many others, so that consecutive pairs share their sets.
TILE = 32
# The bounds of a chunk.
_FEWEST_PAIRS, _MOST_PAIRS = 4, TILE * TILE
_MOST_SETS = 4 * TILE


class Sets(Protocol):
    """Descriptor sets by number: a list, or something that loads them."""

    def __len__(self) -> int: ...
    def __getitem__(self, number: int, /) -> Any: ...


class Loader:
    """Fetches sets and checks them here, as a chunk renumbers them and its errors would name the wrong ones."""

    def __init__(self, sets: Sets, norm: int) -> None:
        self._sets, self._metric = sets, metric_of(norm, "norm")
        self._first: tuple[HostArray, str] | None = None

    def __call__(self, number: int) -> HostArray:
        name = f"sets[{number}]"
        given = read_descriptors(self._sets[number], name)
        if given is NO_ROWS:
            return given
        rows = np.array(to_host(given))  # a copy, as `sets` may fill the same buffer with the next
        first, first_name = self._first = self._first or (rows, name)
        check_comparable(self._metric, first, first_name, rows, name)
        return rows


class Chunk(NamedTuple):
    pairs: list[Pair]
    #: The sets that the pairs name.
    members: list[int]

    def match(self, *sets: Any, **options: Any) -> Iterator[tuple[Pair, Matches]]:
        """Match the pairs on this machine, given the sets of `members`."""
        place = {number: index for index, number in enumerate(self.members)}
        results = match_pairs(sets, [(place[i], place[j]) for i, j in self.pairs], **options)
        return zip(self.pairs, (matches for _, matches in results), strict=True)


def tiled_pairs(count: int) -> Iterator[Pair]:
    """Every i with every j above it, in an order in which neighbouring pairs share their sets."""
    tiles = [range(start, min(start + TILE, count)) for start in range(0, count, TILE)]
    for rows, columns in combinations_with_replacement(tiles, 2):
        yield from ((i, j) for i, j in product(rows, columns) if i < j)


def chunks_of(pairs: Iterable[Pair], workers: int = 1) -> Iterator[Chunk]:
    """Runs of consecutive pairs. They start short and grow, so that a job of any length is shared among `workers`."""
    run: list[Pair] = []
    members: set[int] = set()
    for count, pair in enumerate(pairs):
        run.append(pair)
        members.update(pair)
        if len(run) >= min(max(count // (2 * workers), _FEWEST_PAIRS), _MOST_PAIRS) or len(members) >= _MOST_SETS:
            yield Chunk(run, sorted(members))
            run, members = [], set()
    if run:
        yield Chunk(run, sorted(members))


def match_in_chunks(
    sets: Sets, pairs: Iterable[Pair], *, norm: int = NORM_L2, **options: Any
) -> Iterator[tuple[Pair, Matches]]:
    """`lucidcv.match_pairs` for more sets than memory holds."""
    load = Loader(sets, norm)
    for chunk in chunks_of(pairs):
        yield from chunk.match(*map(load, chunk.members), norm=norm, **options)
