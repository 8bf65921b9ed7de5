"""Whole searches, cut into tiles of queries and train rows that fit the device."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from ...core.primitives import sort_integers
from ...integers import ceil_div
from ...runtime import Device, Source, current_device, launch
from ...types import F32, S32, HostArray
from ...umat import Array, UMat, as_umat, download, empty, replayed
from . import rows, screens
from .grid import round_rows, scan_grid
from .grid_fitting import fitted_grid
from .inputs import check_result_count
from .metric import L1, Metric
from .neighbours import NEIGHBOUR
from .ranking import LARGE_GROUP, list_capacity, rank_nearest, rank_within
from .rows import Part, blocks, pieces_in, span_of
from .screening import Jobs, Screened, screened
from .screens import Screen

_MUTUAL = Source(__file__, "mutual.cl")

# A block of train rows is packed again for each slab of queries; so many make that negligible.
_WORTHWHILE_SLAB = 4096
# How many matches a radius will give is not known beforehand, so its buckets suit this k.
_RADIUS_K = 16


class Search:
    """Queries, and the parts of a train set. None is empty, and all have one type and width."""

    def __init__(
        self, queries: Array, parts: Sequence[Part], metric: Metric, k: int | None, transposed: bool = False
    ) -> None:
        """A search within a radius has no `k`. With `transposed`, the masks are train rows x queries."""
        device = current_device()
        self.queries, self.parts, self.metric, self.transposed = queries, parts, metric, transposed
        self.k = _RADIUS_K if k is None else k
        self.screen = screens.choose_screen(device, metric, pieces_in(queries), len(queries))
        train_count, masked = 0, False
        for part in parts:
            train_count += len(part.rows)
            masked |= part.mask is not None
        self.grid = None
        pair_count = len(queries) * train_count
        faster = (
            k and not masked and screens.screen_on_grid(device, self.screen, metric, queries.shape[1], pair_count, k)
        )
        if faster and (grid := fitted_grid([queries], [part.rows for part in parts])) is not None:
            self.screen, self.grid = faster, grid
        shape = pieces_in(queries), queries.dtype == F32, len(queries), train_count, self.k, masked
        self.slab_rows, self.block_rows = _tile(device, rows.working_bytes(device), self.screen, metric.terms, *shape)
        self.one_tile = len(parts) == 1 and self.slab_rows >= len(queries) and self.block_rows >= train_count

    def tiles(self, start: int, stop: int) -> Iterator[tuple[UMat, UMat, UMat | None, int]]:
        """A span of the queries with each block of train rows: the two, their mask, and the block's first row."""
        queries = as_umat(span_of(self.queries, start, stop))
        for train, first_row, mask in blocks(self.parts, self.block_rows):
            if mask is not None:
                mask = span_of(mask, start, stop)
                mask = as_umat(mask.T if self.transposed else mask)
            yield queries, as_umat(train), mask, first_row

    def nearest(self) -> Iterator[UMat]:
        """The k nearest rows of each query, a slab of queries at a time."""
        for start in range(0, len(self.queries), self.slab_rows):
            found = None
            for queries, train, mask, first_row in self.tiles(start, start + self.slab_rows):
                found = _nearest(
                    queries, train, mask, self.transposed, self.screen, self.grid, self.metric, self.k, first_row, found
                )
            assert found is not None
            yield found


def nearest(queries: Array, parts: Sequence[Part], metric: Metric, k: int, cross_check: bool) -> Iterator[UMat]:
    """The k nearest rows of each query, in slabs. With `cross_check`, k is 1."""
    slabs = Search(queries, parts, metric, k).nearest()
    return iter([_mutual(queries, parts, metric, slabs)]) if cross_check else slabs


def nearest_on_host(queries: Array, parts: Sequence[Part], metric: Metric, k: int, cross_check: bool) -> HostArray:
    slabs = nearest(queries, parts, metric, k, cross_check)
    first = download(next(slabs))
    if len(first) == len(queries):
        return first
    whole, start = np.empty((len(queries), k), NEIGHBOUR), len(first)
    whole[:start] = first
    for slab in slabs:
        whole[start : start + len(slab)] = download(slab)
        start += len(slab)
    return whole


def within(queries: Array, parts: Sequence[Part], metric: Metric, radius: float) -> tuple[HostArray, HostArray]:
    """Each query's rows within `radius`, sorted and flat, and their offsets. All are counted before any is stored."""
    search, total = Search(queries, parts, metric, None), len(queries)
    kept: dict[tuple[int, int], list[tuple[Screened, int]]] = {}

    def scan(start: int, stop: int, offsets: UMat | None = None, found: UMat | None = None) -> UMat:
        counts = empty((stop - start,), S32)
        tiles = kept.get((start, stop)) or (
            (screened(slab, train, mask, False, search.screen, metric, _RADIUS_K), first_row)
            for slab, train, mask, first_row in search.tiles(start, stop)
        )
        for number, tile in enumerate(tiles):
            rank_within(*tile, radius, counts, number > 0, offsets, found)
            if search.one_tile and stop - start == total:
                kept[start, stop] = [tile]
        return counts

    offsets = np.zeros(total + 1, np.int64)
    for start in range(0, total, search.slab_rows):
        stop = min(start + search.slab_rows, total)
        offsets[start + 1 : stop + 1] = offsets[start] + np.cumsum(download(scan(start, stop)), dtype=np.int64)
        check_result_count(int(offsets[stop]), f"the matches of {stop:,} queries", "use a smaller maxDistance")

    neighbours = np.empty(offsets[-1], NEIGHBOUR)
    for start, stop in _spans(offsets, search.slab_rows, rows.working_bytes(current_device()) // NEIGHBOUR.itemsize):
        own = offsets[start : stop + 1] - offsets[start]
        if own[-1]:
            found, own_on_device = empty((own[-1],), NEIGHBOUR), as_umat(own.astype(S32))
            scan(start, stop, own_on_device, found)
            sort_integers(found, own_on_device, int(np.diff(own).max()))
            neighbours[offsets[start] : offsets[stop]] = download(found)
    return neighbours, offsets


@replayed
def _nearest(
    queries: UMat,
    train: UMat,
    mask: UMat | None,
    transposed: bool,
    screen: Screen,
    grid: UMat | None,
    metric: Metric,
    k: int,
    first_row: int,
    earlier: UMat | None,
) -> UMat:
    found = empty((len(queries), k), NEIGHBOUR) if earlier is None else earlier
    output = found, first_row, earlier is not None
    if grid is None:
        rank_nearest(screened(queries, train, mask, transposed, screen, metric, k), *output)
    else:
        packed = round_rows(rows.aligned(queries), rows.aligned(train), screen, metric, grid)
        scan_grid(packed, Jobs(len(queries), len(train)), *output)
    return found


def _mutual(queries: Array, parts: Sequence[Part], metric: Metric, slabs: Iterator[UMat]) -> UMat:
    """The matches whose train row has no nearer query."""
    forward = next(slabs)
    if len(forward) < len(queries):
        first, forward = forward, empty((len(queries), 1), NEIGHBOUR)
        forward[: len(first)], start = first, len(first)
        for slab in slabs:
            forward[start : start + len(slab)] = slab
            start += len(slab)
    block_rows = max(rows.working_bytes(current_device()) // (pieces_in(queries) * rows.PIECE), 1)
    for train, first_row, mask in blocks(parts, block_rows):
        reverse = Search(train, [Part(queries, 0, None if mask is None else mask.T)], metric, 1, transposed=True)
        for backward in reverse.nearest():
            _keep_mutual(forward, backward, first_row)
            first_row += len(backward)
    return forward


@replayed
def _keep_mutual(forward: UMat, backward: UMat, first_row: int) -> None:
    kernel = _MUTUAL.kernel("keep_mutual", METRIC=L1, FLOATS=True)
    launch(kernel, (len(forward),), forward, len(forward), backward, first_row, len(backward))


def _spans(offsets: HostArray, most_queries: int, most_matches: int) -> Iterator[tuple[int, int]]:
    """Spans of queries within both limits, or of one query."""
    start, total = 0, len(offsets) - 1
    while start < total:
        fitting = int(np.searchsorted(offsets, offsets[start] + most_matches, "right")) - 1
        stop = max(min(fitting, start + most_queries), start + 1)
        yield start, stop
        start = stop


@lru_cache(maxsize=1024)
def _tile(
    device: Device,
    budget: int,
    screen: Screen,
    terms: int,
    pieces: int,
    floats: bool,
    query_count: int,
    train_count: int,
    k: int,
    masked: bool,
) -> tuple[int, int]:
    """The most queries and train rows at a time, so that each buffer keeps within `budget` bytes."""
    words = screens.packed_words(screen, terms, pieces, floats)
    most_rows = max(budget // max(4 * words, pieces * rows.PIECE), 1)
    listed = NEIGHBOUR.itemsize * list_capacity(k, LARGE_GROUP) if k > _RADIUS_K else NEIGHBOUR.itemsize * k
    most_queries = max(min(query_count, most_rows, budget // listed), 1)
    block = min(train_count, most_rows)
    while True:
        depth = screens.bucket_depth(device, screen, terms, words, most_queries, block, k)
        buckets = screens.bucket_count(screen, block, depth)
        slab = min(most_queries, budget // max(8 * buckets, block if masked else 0))
        if slab >= min(most_queries, _WORTHWHILE_SLAB, block):
            return max(slab, 1), block
        block = ceil_div(block, 2)
