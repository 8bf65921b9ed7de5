"""Many pairs of descriptor sets, shared among the workers."""

from __future__ import annotations

from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, islice
from typing import Any

from ..constants import NORM_L2
from ..dispatch.arguments import pair as whole_pair
from ..features.matching.neighbours import NEIGHBOUR
from ..features.matching.pairs import Pair
from ..features.matching.results import Matches
from .chunks import TILE, Chunk, Loader, Sets, chunks_of
from .cluster import Workers, connect

# The cluster holds the sets that were used last, so that its memory does not grow with the collection.
_KEPT_BYTES = 2 << 30
_FEWEST_KEPT = 16 * TILE
# Results that are made out of order wait here, in at most this much memory.
_WAITING_BYTES = 1 << 30
# About what a future costs the scheduler, and a result this process, beside their values.
_SET_OVERHEAD, _RESULT_OVERHEAD = 32 << 10, 1 << 10


def match_pairs(
    cluster: Any,
    sets: Sets,
    pairs: Iterable[Sequence[int]] | None = None,
    *,
    norm: int = NORM_L2,
    ratio: float | None = None,
    cross_check: bool = False,
) -> Iterator[tuple[Pair, Matches]]:
    """`lucidcv.match_pairs` on a cluster, given as a `distributed.Client` or a scheduler's address.

    It yields the same results in the same order, also if workers die or join meanwhile.
    """
    given = combinations(range(len(sets)), 2) if pairs is None else pairs
    checked = (whole_pair(pair, "a pair's set number", 0, len(sets) - 1) for pair in given)
    with connect(cluster) as client:
        yield from match_on_workers(Workers(client), sets, checked, norm=norm, ratio=ratio, cross_check=cross_check)


def match_on_workers(
    workers: Workers, sets: Sets, pairs: Iterable[Pair], *, norm: int, **options: Any
) -> Iterator[tuple[Pair, Matches]]:
    stored = _StoredSets(workers, Loader(sets, norm))
    task = partial(_match_chunk, norm=norm, **options)
    positions: deque[int] = deque()
    chunks = chunks_of(_regrouped(pairs, stored, positions), workers.count)
    waiting, position = {}, 0
    for results in workers.in_order(workers.run(task, chunk, *map(stored, chunk.members)) for chunk in chunks):
        waiting.update({positions.popleft(): result for result in results})
        while position in waiting:
            yield waiting.pop(position)
            position += 1


class _StoredSets:
    """Gives the future of a set, and sends the set only if the cluster lacks it."""

    def __init__(self, workers: Workers, load: Loader) -> None:
        self._workers, self._load = workers, load
        self._kept: OrderedDict[int, tuple[Any, int]] = OrderedDict()
        self._bytes = 0
        self.has_overflowed = False
        self.most_rows = 0

    def __call__(self, number: int) -> Any:
        if number not in self._kept:
            rows = self._load(number)
            self._kept[number] = self._workers.store(rows), rows.nbytes + _SET_OVERHEAD
            self._bytes += self._kept[number][1]
            self.most_rows = max(self.most_rows, len(rows))
        self._kept.move_to_end(number)
        while self._bytes > _KEPT_BYTES and len(self._kept) > _FEWEST_KEPT:
            self._bytes -= self._kept.popitem(last=False)[1][1]
            self.has_overflowed = True
        return self._kept[number][0]


def _regrouped(pairs: Iterable[Pair], stored: _StoredSets, positions: deque[int]) -> Iterator[Pair]:
    """The pairs in the order to work in, while `positions` gets the index of each in the given order.

    In the order (0, 1), (0, 2)..., a collection that the cluster cannot hold would be sent again for each first set.
    So many pairs are read at a time and sorted into tiles, whose pairs share what is sent.
    """
    numbered = enumerate(pairs)
    while True:
        length = _WAITING_BYTES // (stored.most_rows * NEIGHBOUR.itemsize + _RESULT_OVERHEAD)
        window = list(islice(numbered, max(length, 1) if stored.has_overflowed else 1))
        if not window:
            return
        rows = {first: place for place, first in enumerate(dict.fromkeys(first for _, (first, _) in window))}
        for position, pair in sorted(window, key=lambda entry: (rows[entry[1][0]] // TILE, entry[1][1] // TILE)):
            positions.append(position)
            yield pair


def _match_chunk(chunk: Chunk, *sets: Any, **options: Any) -> list[tuple[Pair, Matches]]:
    return list(chunk.match(*sets, **options))
