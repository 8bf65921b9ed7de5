"""A search's second pass: exact distances for the rows that the screen could not rule out."""

from __future__ import annotations

from typing import Any

from ...dispatch import Image
from ...runtime import Budget, Kernel, Plan, Source, current_device, launch, launch_planned
from ...tuning import WARP
from ...types import F32
from ...umat import UMat, empty, replayed
from .metric import HAMMING
from .neighbours import NEIGHBOUR
from .screening import Screened, whole_warps
from .screens import Screen, keys_are_neighbours

_MERGE = Source(__file__, "merge.cl")
_NEAREST = Source(__file__, "nearest.cl")
_NEAREST_WARP = Source(__file__, "nearest_warp.cl")
_WITHIN = Source(__file__, "within.cl")

_MOST_WARP_K = 16
_MOST_LOCAL_K = 32
_SMALL_GROUP, LARGE_GROUP = 32, 256
# From so many buckets on, a query has work for a large group.
_MANY_BUCKETS = 2048
_MANY_QUERIES = 1024
# Up to so many buckets, one work-item is soon through them.
_FEW_BUCKETS = 256


def list_capacity(k: int, group: int) -> int:
    return 2 * max(k, _MOST_LOCAL_K) + group


def rank_nearest(screened: Screened, results: UMat, first_row: int = 0, resume: bool = False) -> None:
    """Fill a row of `results` for each query. With `resume`, the neighbours there now compete."""
    slots, k = results.shape
    packed, args = screened.packed, (first_row, Image(results), k, resume)
    if keys_are_neighbours(packed.metric.terms, packed.words, k) and screened.buckets <= max(slots, _FEW_BUCKETS):
        kernel, jobs = _MERGE.kernel("merge_keys", METRIC=HAMMING, FLOATS=False), screened.jobs
        items, work = (jobs.query_count, jobs.number), 32 * screened.buckets
        launch(kernel, items, *screened.arguments(), *args, group=(64, 1), work=work)
        return
    if (
        packed.screen is Screen.TENSOR
        and k <= _MOST_WARP_K
        and (slots >= _MANY_QUERIES or screened.buckets < _MANY_BUCKETS)
    ):
        kernel = _NEAREST_WARP.kernel("find_nearest_in_warps")
        launch_planned(
            lambda budget: _plan(kernel, screened, WARP, *args)._replace(group=(whole_warps(2 * WARP, budget), 1))
        )
        return
    wish = _group_for(screened.buckets + 16 * k)
    lists = None if k <= _MOST_LOCAL_K else empty((slots, list_capacity(k, wish)), NEIGHBOUR)

    def planner(budget: Budget) -> Plan:
        group = min(wish, budget.group)
        capacity = list_capacity(k, group)
        kernel = _NEAREST.kernel("find_nearest", LOCAL_LIST=capacity if lists is None else 0)
        return _plan(kernel, screened, group, first_row, lists, capacity, Image(results), k, resume)

    launch_planned(planner)


@replayed
def rank_within(
    screened: Screened,
    first_row: int,
    radius: float,
    counts: UMat,
    resume: bool,
    offsets: UMat | None = None,
    found: UMat | None = None,
) -> None:
    """Count each query's rows within `radius`, on from `counts` if this is to `resume`, and store them in `found`."""
    # Matches gather on a few queries, and the launch lasts as long as those take.
    kernel, wish = _WITHIN.kernel("find_within"), _group_for(8 * screened.buckets)
    args = first_row, radius, counts, resume, offsets, found
    launch_planned(lambda budget: _plan(kernel, screened, min(wish, budget.group), *args))


def _group_for(load: int) -> int:
    return min(LARGE_GROUP if load >= _MANY_BUCKETS else _SMALL_GROUP, current_device().tuning.cooperating_items)


def _plan(kernel: Kernel, screened: Screened, group: int, *args: Any) -> Plan:
    packed, jobs = screened.packed, screened.jobs
    kernel = kernel.specialised(METRIC=packed.metric.terms, FLOATS=packed.train.dtype == F32, GROUP_X=group)
    # At worst every row is measured, and a watchdog must not fire even then.
    work = jobs.train_count * packed.words / group
    return Plan(kernel, (jobs.query_count * group, jobs.number), (group, 1), (*screened.arguments(), *args), work)
