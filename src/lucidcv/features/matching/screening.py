"""A search's first pass: a fast score for every pair, kept as two keys for each bucket of train rows."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from ...dispatch import Image
from ...dispatch.images import read_image
from ...errors import Unsupported
from ...integers import ceil_div, rounded_up
from ...runtime import Budget, Plan, Source, current_device, launch, launch_planned
from ...tuning import WARP
from ...types import F32, U32
from ...umat import UMat, empty, replayed
from . import screens
from .metric import HAMMING2, L1, L2, Metric
from .rows import aligned, pieces_in
from .screens import ROW_ALIGNMENT, Screen

_PACK = Source(__file__, "pack.cl")
_PACK_TEAM = 8
# The operations that tensor cores, or a CPU's vectors, do for each one that the launcher reckons with.
_WIDE_SPEEDUP = 8


class Packed(NamedTuple):
    """Both sets of rows, as they are and as a screen reads them. A direct screen packs only the queries."""

    screen: Screen
    metric: Metric
    queries: UMat
    train: UMat
    words: int
    rows: UMat
    train_origin: int = 0
    biases: UMat | None = None
    #: Where among the biases the frame's scale lies; 0 without a frame.
    scale_index: int = 0
    #: What the rows were rounded to, if grid.py packed them.
    grid: UMat | None = None

    @property
    def direct(self) -> bool:
        return self.screen.value.kernel == "direct"


class Jobs(NamedTuple):
    """Searches that run in one launch: a table of runs of rows (see keys.cl), and the longest runs."""

    query_count: int
    train_count: int
    table: UMat | None = None

    @property
    def number(self) -> int:
        return 1 if self.table is None else len(self.table)


class Screened(NamedTuple):
    """All that the ranking kernels need."""

    packed: Packed
    jobs: Jobs
    mask: UMat | None
    transposed: bool
    keys: UMat
    depth: int

    @property
    def buckets(self) -> int:
        return self.keys.shape[1]

    def arguments(self) -> tuple[Any, ...]:
        """The parameters that find_nearest and find_within begin with."""
        packed, tiling = self.packed, self.packed.screen.value
        dealing = [count.bit_length() - 1 for count in (tiling.lanes, tiling.run, self.depth, 1)]
        screen = Image(packed.queries), *_unpacked(packed, self.jobs), *_choice(self.jobs, self.mask, self.transposed)
        return *screen, self.keys, self.buckets, dealing, packed.biases, packed.scale_index, _bound(packed)


@replayed
def screened(
    queries: UMat, train: UMat, mask: UMat | None, transposed: bool, screen: Screen, metric: Metric, k: int
) -> Screened:
    """Screen all the queries against all the train rows, in buckets that suit finding about `k` each."""
    packed = pack(aligned(queries), aligned(train), screen, metric, len(train))
    mask = None if mask is None else read_image(mask, "mask").umat
    return run_screen(packed, Jobs(len(queries), len(train)), k, mask, transposed)


def pack(
    queries: UMat,
    train: UMat,
    screen: Screen,
    metric: Metric,
    sampled: int,
    set_ends: UMat | None = None,
    spare: int = 0,
) -> Packed:
    """Pack aligned rows, once if the two are one array. See pack.cl for `sampled` and `set_ends`.

    The last `spare` train rows get their room, and are left out.
    """
    pieces, floats = pieces_in(train), train.dtype == F32
    words = screens.packed_words(screen, metric.terms, pieces, floats)
    if screen.value.kernel == "direct":
        count = rounded_up(len(queries), screen.value.queries)
        columns = empty((count, words), U32)
        kernel = screens.direct_kernel("interleave_queries", screen, metric.terms, floats).specialised(GROUP_X=1)
        launch(kernel, (count * pieces,), Image(queries), len(queries), pieces, columns)
        return Packed(screen, metric, queries, train, words, columns)
    origin = 0 if queries is train else padded(len(queries))
    count = origin + padded(len(train))
    rows, biases = empty((count, words), U32), empty((count + 1,), F32)
    scale_index = count if metric.terms == L2 else 0
    kernel = _PACK.kernel(
        "pack",
        METRIC=metric.terms,
        FLOATS=floats,
        ROW_ALIGNMENT=ROW_ALIGNMENT,
        **screens.word_layout(screen, metric.terms),
    )
    sets = Image(queries), len(queries), Image(train), len(train), pieces, sampled, set_ends

    def planner(budget: Budget) -> Plan:
        wish, turns = current_device().tuning.packing
        group = min(wish, budget.group)
        team = min(group, 2 if metric.binary else _PACK_TEAM)
        variant = kernel.specialised(GROUP_X=group, TEAM=team, TURNS=turns)
        args = *sets, rows, biases, origin, words, scale_index
        return Plan(variant, ((count - spare) * team // turns,), (group,), args, work=16 * words * turns / team)

    launch_planned(planner)
    return Packed(screen, metric, queries, train, words, rows, origin, biases, scale_index)


def padded(row_count: int) -> int:
    return rounded_up(row_count, ROW_ALIGNMENT)


def run_screen(packed: Packed, jobs: Jobs, k: int, mask: UMat | None = None, transposed: bool = False) -> Screened:
    screen, words, tiling = packed.screen, packed.words, packed.screen.value
    slots = jobs.number * jobs.query_count
    depth = screens.bucket_depth(current_device(), screen, packed.metric.terms, words, slots, jobs.train_count, k)
    buckets = screens.bucket_count(screen, jobs.train_count, depth)
    keys = empty((slots, buckets, 2), U32)
    kernel = screens.screen_kernel(screen, packed.metric.terms, packed.train.dtype == F32, words, mask is not None)
    packing = packed.biases, packed.train_origin, words, jobs.query_count, jobs.train_count
    sets = _unpacked(packed, jobs) if packed.direct else packing
    args = packed.rows, *sets, *_choice(jobs, mask, transposed), keys, buckets, depth
    work: float = tiling.queries * tiling.lanes * depth * (words + 4)
    if screen is Screen.TENSOR or current_device().kind == "cpu":
        work /= _WIDE_SPEEDUP

    def planner(budget: Budget) -> Plan:
        group = whole_warps(tiling.group, budget) if screen is Screen.TENSOR else min(tiling.group, budget.group)
        variant, items, query_tiles = kernel, tiling.items, ceil_div(jobs.query_count, tiling.queries)
        if packed.direct:  # a work-group to a tile
            variant, items = kernel.specialised(GROUP_X=group), group
        elif screen is Screen.LARGE_GPU and group == tiling.group:  # a work-group keeps to one segment
            variant = kernel.specialised(GROUP_X=group, STAGE_WORDS=screens.STAGE_WORDS)
            query_tiles += -query_tiles % (group // items)
        return Plan(
            variant, (query_tiles * (buckets // tiling.lanes) * items, jobs.number), (group, 1), args, work / items
        )

    launch_planned(planner)
    return Screened(packed, jobs, mask, transposed, keys, depth)


def whole_warps(wish: int, budget: Budget) -> int:
    if budget.group < WARP:
        raise Unsupported("the driver refused a whole warp; set OPENCV_OPENCL_DEVICE_MAX_WORK_GROUP_SIZE to 16")
    return min(wish, budget.group)


def _unpacked(packed: Packed, jobs: Jobs) -> tuple[Any, ...]:
    return jobs.query_count, Image(packed.train), jobs.train_count, pieces_in(packed.train), packed.metric.form


def _choice(jobs: Jobs, mask: UMat | None, transposed: bool) -> tuple[Any, ...]:
    return jobs.table, None if mask is None else Image(mask), transposed


def _bound(packed: Packed) -> tuple[float, float, float, float]:
    """The gain, rounding, summing and underflow of key_beyond in bound.cl.

    They hold for any order of summation, for truncation in place of rounding (as in tensor cores),
    and where subnormal numbers are flushed to zero.
    """
    metric, tensor, width = packed.metric, packed.screen is Screen.TENSOR, packed.train.shape[1]
    if metric.binary:
        return 2 if metric.terms == HAMMING2 and not packed.direct else 1, 0, 0, 0
    summing = (2 * width + 32) * 2.0**-23
    if metric.terms == L1:
        return 1, 0, summing, width * 2.0**-124
    if packed.direct:  # subnormal squares may round up, which a root magnifies
        return 1, 0, summing, math.sqrt(width) * 2.0**-74
    if tensor:
        return 1, 1.02 * 2.0**-11, summing, 4 * math.sqrt(width) * 2.0**-14
    return 1, 2.0**-22, summing, 4 * math.sqrt(width) * 2.0**-24
