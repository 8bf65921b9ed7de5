"""Lists of corners on the device, one for each plane of an atlas."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...integers import ceil_div
from ...runtime import Kernel, Source, constant, current_device, launch
from ...types import S32
from ...umat import UMat, empty
from .atlas import Atlas

_LISTS = Source(__file__, "lists.cl")

#: Corner in atlas.cl: x, y, and the bits of a float32 response.
CORNER_FIELDS = 3
_GPU_GROUP = 512
_MERGED_RUNS = 4


class Lists(NamedTuple):
    """A plane's list has `counts[plane]` rows of `corners`, from `starts[plane]` on."""

    corners: UMat
    starts: UMat
    counts: UMat


def launch_groups(kernel: Kernel, groups: int, *args: Any) -> None:
    """Run a kernel that includes group.cl, with one work-group to a list."""
    size = 1 if current_device().cpu_shaped else _GPU_GROUP
    launch(kernel, (1, groups), *args, group=(size, 1), tiled=True)


def launch_items(kernel: Kernel, items: Sequence[int], *args: Any, work: float = 0) -> None:
    """Run few but heavy items along the first axis, in groups small enough to spread over the device."""
    launch(kernel, items, *args, group=(32, *[1] * (len(items) - 1)), work=work)


def running_totals(counts: UMat) -> UMat:
    """0, and the sum after each count."""
    totals = empty((counts.size + 1,), S32)
    launch_groups(_LISTS.kernel("running_totals"), 1, counts, counts.size, totals)
    return totals


def keep_strongest(lists: Lists, atlas: Atlas, quotas: Sequence[int], *, byte_responses: bool) -> Lists:
    """The strongest of each level, and any that tie with the last of them, in their order."""
    kept, counts = empty(lists.corners.shape, S32), empty(lists.counts.shape, S32)
    limits = constant(np.minimum(quotas, np.iinfo(S32).max).astype(S32))
    key_bits = 8 if byte_responses else 32
    launch_groups(_LISTS.kernel("keep_strongest"), atlas.planes, *lists, atlas.table(), limits, key_bits, kept, counts)
    return Lists(kept, lists.starts, counts)


def sorted_by_response(lists: Lists) -> Lists:
    """With the weakest first, and equal ones in their order. This overwrites `lists`."""
    spare, planes, capacity = empty(lists.corners.shape, S32), lists.counts.size, len(lists.corners)
    if current_device().cpu_shaped:
        launch_groups(_LISTS.kernel("sort_by_response"), planes, *lists, spare)
        return lists
    merge, length = _LISTS.kernel("merge_runs", GROUP_X=1, WAYS=_MERGED_RUNS), 1
    while length < capacity:
        launch(merge, (ceil_div(capacity, planes), planes), *lists, length, spare, group=(128, 1))
        lists, spare, length = lists._replace(corners=spare), lists.corners, length * _MERGED_RUNS
    return lists
