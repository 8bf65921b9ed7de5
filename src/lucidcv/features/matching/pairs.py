"""Matches many pairs of descriptor sets, many to a launch."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ...constants import NORM_L2
from ...dispatch.arguments import whole
from ...dispatch.support import RECORDS
from ...errors import BadType, NoDevice, error
from ...runtime import Device, launch
from ...runtime.settings import overriding
from ...types import F32, S32, HostArray
from ...umat import Array, UMat, as_umat, device_call, download, empty
from ...umat.calls import device_for
from . import rows, support, tuning
from .inputs import NO_ROWS, check_comparable, checked_ratio, read_descriptors, read_flag, read_list
from .matcher import BFMatcher
from .metric import L1, metric_of
from .neighbours import NEIGHBOUR, NOBODY
from .ranking import rank_nearest
from .results import Matches
from .screening import Jobs, Packed, pack, padded, run_screen
from .search import FILTERS

Pair = tuple[int, int]

_NAME = "match_pairs"
# A batch this large has long since filled any device; a larger one would only delay the first results.
_MOST_KEY_BYTES = 256 << 20
_MOST_PAIRS = 4096

RECORDS[_NAME] = support.MATCH_PAIRS


def match_pairs(
    sets: Sequence[Array | None],
    pairs: Iterable[Sequence[int]] | None = None,
    *,
    norm: int = NORM_L2,
    ratio: float | None = None,
    cross_check: bool = False,
) -> Iterator[tuple[Pair, Matches]]:
    """Match descriptor sets in pairs, and yield `(i, j), matches` in the order of `pairs`.

    `matches` is what `BFMatcher(norm).match(sets[i], sets[j])` gives, less those that fail the ratio test or the
    cross-check. Without `pairs`, every i meets every j above it. Pairs are read and matched a batch at a time, so
    memory does not grow with their number.
    """
    try:
        job = _Job(sets, norm, ratio, cross_check)
        if pairs is None:
            pairs = combinations(range(len(job.sets)), 2)
        elif not isinstance(pairs, Iterable) or isinstance(pairs, str | bytes) or getattr(pairs, "ndim", 2) != 2:
            raise BadType(f"pairs must be an iterable of (i, j), not {type(pairs).__name__}")
        elif isinstance(pairs, Sequence | np.ndarray):  # so that a mistake shows before any work
            for pair in pairs:
                job.checked(pair)
    except error as failure:
        failure.func = _NAME
        raise
    return job.run(map(job.checked, pairs))


class _Arena(NamedTuple):
    """Sets packed into one array, and the row at which each starts."""

    packed: Packed
    starts: dict[int, int]


class _Job:
    def __init__(self, sets: Any, norm: Any, ratio: Any, cross_check: Any) -> None:
        self.sets = [read_descriptors(value, f"sets[{i}]") for i, value in enumerate(read_list(sets, "sets"))]
        self.counts = [len(descriptors) for descriptors in self.sets]
        self.norm, self.metric = norm, metric_of(norm, "norm")
        self.ratio = None if ratio is None else checked_ratio(ratio)
        self.cross_check = read_flag(cross_check, "cross_check")
        self.k = 1 if ratio is None else 2
        self.present = [i for i, descriptors in enumerate(self.sets) if descriptors is not NO_ROWS]
        for i in self.present:
            first = self.present[0]
            check_comparable(self.metric, self.sets[first], f"sets[{first}]", self.sets[i], "sets[{}]", i)
        try:
            self.device: Device | None = device_for((self.sets,), {})[0]
        except NoDevice:
            self.device = None

    def checked(self, pair: Any) -> Pair:
        try:
            i, j = pair
        except (TypeError, ValueError):
            raise BadType(f"each of pairs must be two whole numbers, (i, j), not {pair!r}") from None
        return whole(i, "a set's number", 0, len(self.sets) - 1), whole(j, "a set's number", 0, len(self.sets) - 1)

    def run(self, pairs: Iterator[Pair]) -> Iterator[tuple[Pair, Matches]]:
        try:
            if self.device is None or not self.present:
                yield from ((pair, self._alone(pair)) for pair in pairs)
            else:
                yield from self._batched(pairs, _Capacity(self, self.device))
        except error as failure:
            failure.func = _NAME
            raise

    def _batched(self, pairs: Iterator[Pair], capacity: _Capacity) -> Iterator[tuple[Pair, Matches]]:
        everything = None
        done: Iterable[tuple[Pair, Matches]] = ()
        for batch, fits in capacity.batches(pairs):
            if not fits:
                yield from done
                done = [(batch[0], self._alone(batch[0]))]
                continue
            if capacity.holds_all:
                arena = everything = everything or self._on_device(self._arena, self.present, capacity.screen)
            else:
                arena = self._on_device(self._arena, {i for pair in batch for i in pair}, capacity.screen)
            kept = self._on_device(self._match, arena, batch)
            yield from done  # while the device works on the next batch
            done = self._split(batch, self._on_device(download, kept))
        yield from done

    def _on_device(self, function: Callable[..., Any], *args: Any) -> Any:
        """The caller's thread and settings may change between batches, and the device must not."""
        assert self.device is not None
        with overriding(device=self.device):
            return _framed(function, args, empty((0,), S32, self.device))

    def _arena(self, members: Iterable[int], screen: tuning.Screen) -> _Arena:
        # The frame is fitted to the first set, so that is the largest.
        order = sorted((i for i in members if self.counts[i]), key=self.counts.__getitem__, reverse=True)
        order = order or self.present[:1]
        largest = self.sets[order[0]]
        whole = rows.empty_rows(sum(padded(self.counts[i]) for i in order), rows.pieces_in(largest), largest.dtype)
        starts, start = {}, 0
        for i in order:
            rows.copy_rows(as_umat(self.sets[i]), whole[start : start + self.counts[i]])
            starts[i] = start
            start += padded(self.counts[i])
        return _Arena(pack(whole, whole, screen, self.metric, len(largest)), starts)

    def _match(self, arena: _Arena, batch: list[Pair]) -> UMat:
        """Each pair's matches, as a row of neighbours."""
        searches = batch + [(j, i) for i, j in batch] if self.cross_check else batch
        runs = np.array([[(arena.starts.get(i, 0), self.counts[i]) for i in pair] for pair in searches], S32)
        slots, train_count = np.maximum(runs[:, :, 1].max(axis=0), 1).tolist()
        nearest = empty((len(searches) * slots, self.k), NEIGHBOUR)
        rank_nearest(run_screen(arena.packed, Jobs(slots, train_count, as_umat(runs)), self.k), nearest)

        fraction, exponent = math.frexp(self.ratio or 0)
        kept = empty((len(batch), slots), NEIGHBOUR)
        args = nearest, slots, self.k, len(batch), int(fraction * 2**64), exponent, self.cross_check, kept
        launch(FILTERS.kernel("filter_pairs", METRIC=L1, FLOATS=True), (slots, len(batch)), *args, group=(128, 1))
        return kept

    def _split(self, batch: list[Pair], kept: HostArray) -> Iterator[tuple[Pair, Matches]]:
        for pair, row in zip(batch, kept, strict=True):
            yield pair, Matches(row[: self.counts[pair[0]], None].copy(), (0,))  # a view would keep the whole batch

    def _alone(self, pair: Pair) -> Matches:
        """A pair that is too large to share a launch, or has no device, by searches that stream."""
        queries, train = self.sets[pair[0]], self.sets[pair[1]]
        with overriding(device=self.device):
            if self.ratio is None:
                return BFMatcher(self.norm, self.cross_check).match(queries, train)
            matches = BFMatcher(self.norm).knnMatch(queries, train, 2).ratio_test(self.ratio)
            if not self.cross_check:
                return matches
            backward = np.append(BFMatcher(self.norm).match(train, queries).indices, -1)
        mutual = backward[matches.indices] == np.arange(len(queries))[:, None]
        return Matches(np.where(mutual, matches._neighbours, NOBODY), (0,))


class _Capacity:
    """How many sets and pairs the device takes at once."""

    def __init__(self, job: _Job, device: Device) -> None:
        self._job, self._device = job, device
        example = job.sets[job.present[0]]
        pieces, budget = rows.pieces_in(example), rows.working_bytes(device)
        self.screen = tuning.packed_screen(device, job.metric)
        self._words = tuning.packed_words(self.screen, job.metric.terms, pieces, example.dtype == F32)
        self._most_rows = budget // max(4 * self._words, pieces * rows.PIECE)
        self._most_bytes = min(budget, _MOST_KEY_BYTES)
        self.holds_all = sum(map(padded, job.counts)) <= self._most_rows

    def batches(self, pairs: Iterator[Pair]) -> Iterator[tuple[list[Pair], bool]]:
        """Runs of pairs, and whether each fits; one that does not is a single pair."""
        counts = self._job.counts
        batch: list[Pair] = []
        members: set[int] = set()
        row_count = longest = 0
        for pair in pairs:
            own_longest, own_rows = max(counts[pair[0]], counts[pair[1]]), sum(padded(counts[i]) for i in set(pair))
            more_rows = sum(padded(counts[i]) for i in set(pair) - members)
            if batch and not self._fits(len(batch) + 1, max(longest, own_longest), row_count + more_rows):
                yield batch, True
                batch, members, row_count, longest, more_rows = [], set(), 0, 0, own_rows
            if not batch and not self._fits(1, own_longest, own_rows):
                yield [pair], False
                continue
            batch.append(pair)
            members.update(pair)
            row_count, longest = row_count + more_rows, max(longest, own_longest)
        if batch:
            yield batch, True

    def _fits(self, pair_count: int, longest: int, row_count: int) -> bool:
        slots = pair_count * (2 if self._job.cross_check else 1) * longest
        depth = tuning.bucket_depth(self._device, self.screen, self._words, slots, longest, self._job.k)
        key_bytes = 8 * slots * tuning.bucket_count(self.screen, longest, depth)
        return pair_count <= _MOST_PAIRS and row_count <= self._most_rows and key_bytes <= self._most_bytes


@device_call(_NAME, replay=False)
def _framed(function: Callable[..., Any], args: tuple[Any, ...], anchor: UMat) -> Any:  # noqa: ARG001
    """Runs a step as part of the public call. Being a UMat, `anchor` keeps its results on the device."""
    return function(*args)
