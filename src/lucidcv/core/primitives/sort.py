"""Sorts many lists at once, in ascending order: of records by a key, or of plain integers."""

from __future__ import annotations

from typing import NamedTuple

from ...integers import ceil_div
from ...runtime import Budget, Plan, Source, current_device, launch, launch_planned
from ...umat import UMat, empty
from .group import launch_groups

_RECORDS = Source(__file__, "sort_records.cl")
_IN_GROUP = Source(__file__, "sort_in_group.cl")

_MERGED_RUNS = 4
_MERGING_GROUP = 128
_SMALL_GROUP, _LARGE_GROUP = 32, 256


class Lists(NamedTuple):
    """List `i` has `counts[i]` rows of `records`, from `starts[i]` on. A row is some words of 32 bits."""

    records: UMat
    starts: UMat
    counts: UMat


def sorted_records(lists: Lists, key: int, keys: int = 1) -> Lists:
    """Each list by the float32 in column `key`, with equal ones in their order. This overwrites `lists`.

    With several `keys`, each of the next columns breaks the ties of those before it.
    A column of int32 that are not negative will do too, as their bits are in the same order.
    The host need not know the counts, and a single long list still fills a GPU.
    """
    (capacity, words), count = lists.records.shape, lists.counts.size
    spare = empty((capacity, words), lists.records.dtype)
    if current_device().cpu_shaped:
        launch_groups(_RECORDS.kernel("sort_by_digits", WORDS=words, KEY=key, KEYS=keys), count, *lists, spare)
        return lists
    merge, length = _RECORDS.kernel("merge_runs", WORDS=words, KEY=key, KEYS=keys, WAYS=_MERGED_RUNS), 1
    while length < capacity:
        launch(merge, (ceil_div(capacity, count), count), *lists, length, spare, group=(_MERGING_GROUP, 1))
        lists, spare, length = lists._replace(records=spare), lists.records, length * _MERGED_RUNS
    return lists


def sort_integers(values: UMat, bounds: UMat, longest: int) -> None:
    """Sort `values[bounds[i] : bounds[i + 1]]` in place for each `i`. None is longer than `longest`.

    It is one launch with a work-group to a list, and no spare memory, which suits many short lists.
    """
    kernel = _IN_GROUP.kernel("sort_integers", SORTED=values.dtype, SORTED_IN="__global")
    wish = min(_LARGE_GROUP if longest >= _LARGE_GROUP else _SMALL_GROUP, current_device().tuning.cooperating_items)

    def planner(budget: Budget) -> Plan:
        group = min(wish, budget.group)
        work = 2 * longest * longest.bit_length() ** 2 / group
        return Plan(kernel.specialised(GROUP_X=group), ((len(bounds) - 1) * group,), (group,), (values, bounds), work)

    launch_planned(planner)
