"""Matches many pairs of descriptor sets, many to a launch."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ...constants import NORM_L2
from ...dispatch.arguments import optional_flag, whole
from ...dispatch.naming import errors_of
from ...dispatch.support import RECORDS
from ...errors import BadType, NoDevice, OutOfMemory
from ...integers import covering_power
from ...runtime import Device, transfer
from ...runtime.host_memory import pinned
from ...runtime.state import overriding, thread
from ...types import F32, HostArray
from ...umat import Array, UMat, download
from ...umat.calls import device_for
from . import rows, screens, support
from .arena import Arena
from .grid_fitting import fitted_grid
from .inputs import NO_ROWS, check_comparable, checked_ratio, read_descriptors, read_list
from .matcher import BFMatcher
from .metric import metric_of
from .neighbours import NEIGHBOUR, NOBODY
from .results import Matches
from .screening import padded
from .screens import ROW_ALIGNMENT

Pair = tuple[int, int]

_NAME = "match_pairs"
# A batch this large has long since filled any device; a larger one would only delay the first results.
_MOST_KEY_BYTES = 256 << 20
_MOST_PAIRS = 4096
_MOST_QUERIES = 1 << 20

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
    with errors_of(_NAME):
        job = _Job(sets, norm, ratio, cross_check)
        if pairs is None:
            pairs = combinations(range(len(job.sets)), 2)
        elif not isinstance(pairs, Iterable) or isinstance(pairs, str | bytes) or getattr(pairs, "ndim", 2) != 2:
            raise BadType(f"pairs must be an iterable of (i, j), not {type(pairs).__name__}")
        elif isinstance(pairs, UMat) and pairs.shape[1:] != (2,):
            raise BadType(f"pairs must have the shape (n, 2), not {pairs.shape}")
        elif isinstance(pairs, Sequence | np.ndarray):  # so that a mistake shows before any work
            for pair in pairs:
                job.checked(pair)
    return job.run(map(job.checked, pairs))


class _Batch(NamedTuple):
    """Pairs for one set of launches, and the spare rows that they need. What does not fit is a single pair."""

    pairs: list[Pair]
    room: int
    fits: bool = True


class _Job:
    def __init__(self, sets: Any, norm: Any, ratio: Any, cross_check: Any) -> None:
        self.sets = [read_descriptors(value, f"sets[{i}]") for i, value in enumerate(read_list(sets, "sets"))]
        self.counts = [len(descriptors) for descriptors in self.sets]
        self.norm, self.metric = norm, metric_of(norm, "norm")
        self.ratio = None if ratio is None else checked_ratio(ratio)
        self.cross_check = optional_flag(cross_check, "cross_check")
        self._inbox: HostArray = np.empty(0, np.uint8)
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
        if type(i) is type(j) is int and 0 <= i < len(self.sets) and 0 <= j < len(self.sets):
            return i, j
        return whole(i, "a set's number", 0, len(self.sets) - 1), whole(j, "a set's number", 0, len(self.sets) - 1)

    def run(self, pairs: Iterator[Pair]) -> Iterator[tuple[Pair, Matches]]:
        with errors_of(_NAME):
            if self.device is None or not self.present:
                yield from ((pair, self._alone(pair)) for pair in pairs)
            else:
                yield from self._batched(pairs, _Capacity(self, self.device))

    def _batched(self, pairs: Iterator[Pair], capacity: _Capacity) -> Iterator[tuple[Pair, Matches]]:
        """While the device works on a batch, the one before is handed out and the one after is put together."""
        arena, batches = None, capacity.batches(pairs)
        done: Iterable[tuple[Pair, Matches]] = ()
        batch = next(batches, None)
        while batch:
            kept = None
            if batch.fits:
                with self._step(capacity.device):
                    if arena is None or not capacity.holds_all or arena.room < batch.room:
                        arena = None  # so that its memory can serve the next
                        arena = self._arena(batch, capacity)
                    kept = arena.match(batch.pairs, self.ratio, self.cross_check)
            yield from done
            ran, batch = batch.pairs, next(batches, None)
            if kept is None:
                done = [(ran[0], self._alone(ran[0]))]
            else:
                with self._step(capacity.device):
                    done = self._split(ran, self._fetched(kept, capacity.device, is_last=batch is None))
        yield from done

    @contextmanager
    def _step(self, device: Device) -> Iterator[None]:
        """The caller may change threads and settings between batches, and the device must stay."""
        recorder = thread.profile
        with overriding(device=device), recorder.call(_NAME, device.name) if recorder else nullcontext():
            yield

    def _arena(self, batch: _Batch, capacity: _Capacity) -> Arena:
        members = self.present if capacity.holds_all else [i for pair in batch.pairs for i in pair if self.counts[i]]
        sets = {i: self.sets[i] for i in members or self.present[:1]}
        # Batches of uneven sets differ a little in the room they need, which should not cost a new arena.
        room = min(batch.room and covering_power(batch.room), capacity.most_room)
        return Arena(sets, len(self.sets), room, capacity.screen, capacity.grid, self.metric)

    def _fetched(self, kept: UMat, device: Device, is_last: bool) -> HostArray:
        """A download that lasts until the next. The device idles meanwhile, so a long job pins memory for it."""
        if not is_last and not self._inbox.size:
            with suppress(OutOfMemory):
                self._inbox = pinned(device, _MOST_QUERIES * NEIGHBOUR.itemsize)
        if kept.nbytes > self._inbox.size:
            return download(kept)
        fetched = np.ndarray(kept.shape, NEIGHBOUR, self._inbox)
        transfer.read(kept._block, 0, fetched)
        return fetched

    def _split(self, batch: list[Pair], kept: HostArray) -> Iterator[tuple[Pair, Matches]]:
        for pair, row in zip(batch, kept, strict=True):
            yield pair, Matches(row[: self.counts[pair[0]], None].copy(), (0,))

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
        self._job, self.device = job, device
        example = job.sets[job.present[0]]
        pieces, budget = rows.pieces_in(example), rows.working_bytes(device)
        self.screen = screens.packed_screen(device, job.metric, pieces)
        self.grid = None
        present = [job.sets[i] for i in job.present]
        # The pairs are not known yet: reckon with one for each set.
        pair_count = sum(count**2 for count in job.counts)
        faster = screens.screen_on_grid(device, self.screen, job.metric, example.shape[1], pair_count, job.k)
        if faster and (grid := fitted_grid(present, present)) is not None:
            self.screen, self.grid = faster, grid
        self._words = screens.packed_words(self.screen, job.metric.terms, pieces, example.dtype == F32)
        most_rows = budget // max(4 * self._words, pieces * rows.PIECE)
        self._most_bytes = min(budget, _MOST_KEY_BYTES)
        self.most_room = padded(most_rows // 4) if job.cross_check else 0
        self._most_rows = most_rows - self.most_room
        self._padded = list(map(padded, job.counts))
        self.holds_all = sum(self._padded) <= self._most_rows

    def batches(self, pairs: Iterator[Pair]) -> Iterator[_Batch]:
        sizes, most_pairs = self._padded, cache(self._most_pairs)
        batch: list[Pair] = []
        members: set[int] = set()
        row_count, longest = 0, ROW_ALIGNMENT
        for pair in pairs:
            own_longest = max(sizes[pair[0]], sizes[pair[1]], ROW_ALIGNMENT)
            more_rows = 0 if self.holds_all else sum(sizes[i] for i in set(pair) - members)
            if len(batch) >= most_pairs(max(longest, own_longest)) or row_count + more_rows > self._most_rows:
                if batch:
                    yield self._batch(batch, longest)
                batch, members, row_count, longest = [], set(), 0, ROW_ALIGNMENT
                more_rows = 0 if self.holds_all else sum(sizes[i] for i in set(pair))
                if not most_pairs(own_longest) or more_rows > self._most_rows:
                    yield _Batch([pair], 0, fits=False)
                    continue
            batch.append(pair)
            members.update(pair)
            row_count, longest = row_count + more_rows, max(longest, own_longest)
        if batch:
            yield self._batch(batch, longest)

    def _batch(self, pairs: list[Pair], longest: int) -> _Batch:
        return _Batch(pairs, len(pairs) * longest if self._job.cross_check else 0)

    def _most_pairs(self, longest: int) -> int:
        """How many pairs of sets up to this long have room for their keys and their cross-check."""
        job = self._job

        def key_bytes(pair_count: int) -> int:
            slots = pair_count * longest
            depth = screens.bucket_depth(self.device, self.screen, job.metric.terms, self._words, slots, longest, job.k)
            return 8 * slots * screens.bucket_count(self.screen, longest, depth)

        most = min(_MOST_PAIRS, max(_MOST_QUERIES // longest, 1))
        most = min(most, self.most_room // longest) if job.cross_check else most
        return bisect(range(1, most + 1), self._most_bytes, key=key_bytes)
