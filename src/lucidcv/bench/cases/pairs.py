"""Many sets matched in pairs with the ratio test and the cross-check: the speed, and how time and memory grow."""

from __future__ import annotations

import math
import tracemalloc
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import combinations, islice
from typing import Any

import numpy as np

from ...runtime import current_device
from ...types import HostArray
from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import CV2_UMAT, OURS, Library
from .descriptors import BINARY, SIFT, Problem, random_descriptors

_SETS, _ROWS, _RATIO = 200, 4096, 0.8
_PAIRS = math.comb(_SETS, 2)
# A loop's time is its pairs' sum, and a CPU's nearly so: both do a few sets, and their time is scaled to all.
_PEER_SETS, _CPU_SETS = 4, 12
#: Enough for ten times the pairs.
_GROWTH_SETS, _GROWTH_ROWS_ON_CPU = 632, 128


@lru_cache(maxsize=1)
def _sets(problem: Problem, count: int) -> list[HostArray]:
    """Overlapping draws from one stock, slightly altered, so that any two sets share about a quarter of their rows."""
    rng = np.random.default_rng(0)
    stock = random_descriptors(problem.kind, 4 * problem.rows, problem.width, 0)
    sets = [stock[rng.permutation(len(stock))[: problem.rows]] for _ in range(count)]
    for descriptors in sets:
        descriptors[:, 0] = rng.integers(0, 64, problem.rows)
    return sets


def _expected(problem: Problem, query: HostArray, train: HostArray) -> HostArray:
    """Each query's match or -1. The values are small whole numbers, so float32 holds every sum exactly."""
    a, b = (problem.coordinates(descriptors).astype(np.float32) for descriptors in (query, train))
    squared = (a * a).sum(1)[:, None] + (b * b).sum(1) - 2 * a @ b.T
    nearest = squared.argmin(axis=1)
    best, second = problem.distance(np.partition(squared, 1, axis=1)[:, :2]).astype(np.float64).T
    is_mutual = squared.argmin(axis=0)[nearest] == np.arange(len(a))
    return np.where(is_mutual & (best < _RATIO * second), nearest, -1)


def _ours(problem: Problem, set_count: int, pair_count: int, library: Library, scale: float = 1) -> Entry:
    sets = _sets(problem, set_count)
    uploaded = list(map(library.put, sets))

    def results() -> Iterator[Any]:
        pairs = islice(combinations(range(set_count), 2), pair_count)
        return library.module.match_pairs(uploaded, pairs, norm=problem.norm, ratio=_RATIO, cross_check=True)

    def call() -> Any:
        count = 0
        for count, (pair, matches) in enumerate(results(), 1):  # noqa: B007 - the last are the result
            indices = matches.indices
        return count, pair, indices

    def judge(outcome: Any) -> str:
        count, (i, j), indices = outcome
        wrong = np.count_nonzero(indices[:, 0] != _expected(problem, sets[i], sets[j]))
        return f"gave {count} of {pair_count} pairs, the last with {wrong} wrong matches" * bool(
            wrong or count != pair_count
        )

    sizes = {"pairs_timed": pair_count, "descriptors_per_set": problem.rows}
    return Entry(call, judge, scale=scale, figures=lambda: sizes | _peak_memory(results()))


def _peak_memory(results: Iterator[Any]) -> dict[str, float]:
    """The most memory held beyond the inputs. The device's includes buffers that wait in the pool."""
    pool = current_device().pool
    pool.empty()
    before = pool.held_bytes
    tracemalloc.start()
    try:
        on_device = max(pool.held_bytes for _ in results) - before
        return {
            "peak_host_megabytes": tracemalloc.get_traced_memory()[1] / 1e6,
            "peak_device_megabytes": on_device / 1e6,
        }
    finally:
        tracemalloc.stop()


def _all_pairs(problem: Problem, library: Library, _: Layout) -> Entry:
    count = _CPU_SETS if current_device().kind == "cpu" else _SETS
    return _ours(problem, count, math.comb(count, 2), library, _PAIRS / math.comb(count, 2))


def _loop(problem: Problem, library: Library, _: Layout) -> Entry:
    """Only the search for two neighbours in one direction; the peer is spared both filters."""
    matcher = library.module.BFMatcher(problem.norm)
    pairs = list(combinations(map(library.put, _sets(problem, _PEER_SETS)), 2))
    return Entry(lambda: [len(matcher.knnMatch(*pair, 2)) for pair in pairs], scale=_PAIRS / len(pairs))


def _growth(pair_count: int, library: Library, _: Layout) -> Entry:
    rows = _GROWTH_ROWS_ON_CPU if current_device().kind == "cpu" else _ROWS
    return _ours(Problem(rows, rows, 32, BINARY), _GROWTH_SETS, pair_count, library)


def _collection_case(problem: Problem) -> Case:
    entries = {OURS: partial(_all_pairs, problem), CV2_UMAT: partial(_loop, problem)}
    return Case("collection", f"{_SETS} sets of {_ROWS}x{problem.width} {problem.kind}", entries)


CASES = (
    _collection_case(Problem(_ROWS, _ROWS, 32, BINARY)),
    _collection_case(Problem(_ROWS, _ROWS, 128, SIFT)),
    *(Case("growth", f"{count:,} pairs", {OURS: partial(_growth, count)}) for count in (_PAIRS, 10 * _PAIRS)),
)
