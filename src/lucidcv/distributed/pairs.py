"""Many pairs of descriptor sets, shared among the workers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations
from typing import Any

from ..constants import NORM_L2
from ..dispatch.arguments import pair as whole_pair
from ..features.matching.results import Matches
from ..umat.calls import to_host
from .chunks import Chunk, Pair, Sets, chunks_of
from .cluster import Workers, connect

# The cluster holds the sets that were used last, so that its memory does not grow with the collection.
_SETS_KEPT = 1024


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
    task = partial(_match_chunk, norm=norm, ratio=ratio, cross_check=cross_check)
    with connect(cluster) as client:
        workers = Workers(client)
        stored = lru_cache(_SETS_KEPT)(lambda number: workers.store(to_host(sets[number])))
        chunks = chunks_of(checked, workers.count)
        for results in workers.in_order(workers.run(task, chunk, *map(stored, chunk.members)) for chunk in chunks):
            yield from results


def _match_chunk(chunk: Chunk, *sets: Any, **options: Any) -> list[tuple[Pair, Matches]]:
    return list(chunk.match(*sets, **options))
