"""Many descriptor sets packed into one array, and the launches that match a batch of pairs within it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np

from ...dispatch import Image
from ...runtime import Source, launch
from ...types import S32, HostArray
from ...umat import Array, UMat, as_umat, empty, replayed
from . import rows, screens
from .grid import round_rows, scan_grid
from .metric import L1, Metric
from .neighbours import NEIGHBOUR
from .ranking import rank_nearest
from .screening import Jobs, Packed, pack, padded, run_screen

_SOURCE = Source(__file__, "arena.cl")
_COPYING_TEAM = 8


class Arena:
    """Sets, each from a multiple of ROW_ALIGNMENT on, and after them `room` spare rows for the cross-check."""

    def __init__(
        self,
        sets: Mapping[int, Array],
        set_count: int,
        room: int,
        screen: screens.Screen,
        grid: UMat | None,
        metric: Metric,
    ) -> None:
        """`sets` has some of `set_count` sets by their numbers, none of them empty."""
        # The frame is fitted to the first set, so that is the largest.
        order = sorted(sets, key=lambda number: len(sets[number]), reverse=True)
        largest = sets[order[0]]
        self.room, self._room_start = room, sum(padded(len(descriptors)) for descriptors in sets.values())
        whole = rows.empty_rows(self._room_start + room, rows.pieces_in(largest), largest.dtype)
        #: Each set's first row and row count.
        self._runs = np.zeros((set_count, 2), S32)
        ends, start = [], 0
        for number in order:
            count = len(sets[number])
            rows.copy_rows(as_umat(sets[number]), whole[start : start + count])
            self._runs[number] = start, count
            ends += [start + count] * (padded(count) // screens.ROW_ALIGNMENT)
            start += padded(count)
        if grid is None:
            self._packed = pack(whole, whole, screen, metric, len(largest), as_umat(np.array(ends, S32)), room)
        else:
            self._packed = round_rows(whole, whole, screen, metric, grid, room)

    def match(self, pairs: list[tuple[int, int]], ratio: float | None, cross_check: bool) -> UMat:
        """Each pair's matches, as a row of neighbours."""
        runs = self._runs[np.fromiter(chain.from_iterable(pairs), np.intp)].reshape(-1, 4)
        slots, train_count = np.maximum(runs[:, 1::2].max(axis=0), 1).tolist()
        forward = Jobs(slots, train_count, as_umat(runs))
        # Both tables go up now, as an upload waits for all that is queued.
        backward = self._backward_jobs(runs, forward) if cross_check else None
        return _match(self._packed, forward, backward, ratio)

    def _backward_jobs(self, runs: HostArray, forward: Jobs) -> Jobs:
        """Searches among each pair's queries, from a stretch of the room that is still empty."""
        most = min(forward.query_count, forward.train_count)
        table = np.zeros_like(runs)
        table[:, 0], table[:, 2:] = self._room_start + padded(most) * np.arange(len(runs)), runs[:, :2]
        assert padded(most) * len(runs) <= self.room
        return Jobs(most, forward.query_count, as_umat(table))


@replayed
def _match(packed: Packed, forward: Jobs, backward: Jobs | None, ratio: float | None) -> UMat:
    k, slots = 1 if ratio is None else 2, forward.query_count
    fraction, exponent = math.frexp(ratio or 0)
    kept = empty((forward.number, slots), NEIGHBOUR)
    args = _nearest(packed, forward, k), slots, k, int(fraction * 2**64), exponent, kept
    _launch("apply_ratio", slots, forward.number, *args)
    if backward:
        _cross_check(packed, kept, forward, backward)
    return kept


def _cross_check(packed: Packed, kept: UMat, forward: Jobs, backward: Jobs) -> None:
    """Search back from only the train rows that some match still names: after a ratio test, few."""
    pairs, slots = kept.shape
    places, picks = empty((pairs, forward.train_count), S32), empty((pairs, backward.query_count), S32)
    places[...] = -1
    matches = kept, slots, places, forward.train_count, backward.query_count
    _launch("pick_rows", slots, pairs, *matches, picks, backward.table)
    layout = screens.word_layout(packed.screen, packed.metric.terms)
    arrays = Image(packed.train), rows.pieces_in(packed.train), packed.rows, packed.words, packed.biases
    args = picks, backward.query_count, forward.table, backward.table, *arrays, layout["PANEL"], layout["CHUNK"]
    _launch("copy_picks", backward.query_count * _COPYING_TEAM, pairs, *args, work=2 * packed.words)
    _launch("keep_mutual_pairs", slots, pairs, *matches, _nearest(packed, backward, 1))


def _nearest(packed: Packed, jobs: Jobs, k: int) -> UMat:
    nearest = empty((jobs.number * jobs.query_count, k), NEIGHBOUR)
    if packed.grid is None:
        rank_nearest(run_screen(packed, jobs, k), nearest)
    else:
        scan_grid(packed, jobs, nearest)
    return nearest


def _launch(name: str, items: int, pairs: int, *args: Any, work: float = 0) -> None:
    kernel = _SOURCE.kernel(name, METRIC=L1, FLOATS=True, TEAM=_COPYING_TEAM)
    launch(kernel, (items, pairs), *args, group=(128, 1), work=work)
