"""A CPU's L2 search on rows rounded to 7 bits, of which it multiplies four times as many at once. See grid.cl."""

from __future__ import annotations

from ...dispatch import Image
from ...integers import ceil_div, rounded_up
from ...runtime import Kernel, Source, current_device, launch
from ...types import F32, U32
from ...umat import UMat, empty
from . import screens
from .metric import L2, Metric
from .rows import pieces_in
from .screening import Jobs, Packed, padded
from .screens import Screen

_SOURCE = Source(__file__, "grid.cl")
# So many queries make it negligible to fetch a block of train rows into the cache.
_MOST_QUERIES_TOGETHER = 128


def round_rows(queries: UMat, train: UMat, screen: Screen, metric: Metric, grid: UMat, spare: int = 0) -> Packed:
    """As `screening.pack`. In the place of each row's bias is how far rounding has moved it."""
    words = screens.packed_words(screen, L2, pieces_in(train), train.dtype == F32)
    origin = 0 if queries is train else padded(len(queries))
    count = origin + padded(len(train))
    rows, moved = empty((count, words), U32), empty((count,), F32)
    args = Image(queries), len(queries), Image(train), len(train), grid, rows, moved, origin, words, count - spare
    launch(_kernel("round_rows", screen, train), (count - spare,), *args, work=16 * words)
    return Packed(screen, metric, queries, train, words, rows, origin, moved, grid=grid)


def scan_grid(packed: Packed, jobs: Jobs, results: UMat, first_row: int = 0, resume: bool = False) -> None:
    """Fill a row of `results` for each query. With `resume`, the neighbours there now compete."""
    tiling, (slots, k) = packed.screen.value, results.shape
    even_share = ceil_div(slots, current_device().compute_units * tiling.unit_items)
    share = min(rounded_up(even_share, tiling.queries), _MOST_QUERIES_TOGETHER)
    sets = Image(packed.queries), jobs.query_count, Image(packed.train), jobs.train_count, pieces_in(packed.train)
    rounded = packed.grid, packed.rows, packed.biases, packed.train_origin, packed.words
    args = *sets, packed.metric.form, jobs.table, *rounded, share, first_row, Image(results), k, resume
    items, work = (
        (ceil_div(jobs.query_count, share), jobs.number),
        share * jobs.train_count * packed.words / tiling.lanes,
    )
    launch(_kernel("scan_grid", packed.screen, packed.train), items, *args, group=(1, 1), work=work)


def _kernel(name: str, screen: Screen, rows: UMat) -> Kernel:
    tiling = screen.value
    shape = {"QUERIES": tiling.queries, "LANES": tiling.lanes, "RUNS": tiling.stride, **screens.word_layout(screen, L2)}
    return _SOURCE.kernel(
        name, METRIC=L2, T=rows.dtype, FLOATS=rows.dtype == F32, MOST_SHARE=_MOST_QUERIES_TOGETHER, **shape
    )
