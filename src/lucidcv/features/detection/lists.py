"""Lists of corners on the device, one for each plane of an atlas."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...core.primitives import Lists, launch_groups, sorted_records
from ...runtime import Kernel, Source, constant, launch
from ...types import S32
from ...umat import empty
from .atlas import Atlas

_LISTS = Source(__file__, "lists.cl")

#: Corner in atlas.cl: x, y, and the bits of a float32 response.
CORNER_FIELDS = 3
_RESPONSE_FIELD = 2


def launch_items(kernel: Kernel, items: tuple[int, ...], *args: Any, work: float = 0) -> None:
    """Run few but heavy items along the first axis, in groups small enough to spread over the device."""
    launch(kernel, items, *args, group=(32, *[1] * (len(items) - 1)), work=work)


def keep_strongest(lists: Lists, atlas: Atlas, quotas: Sequence[int], *, byte_responses: bool) -> Lists:
    """The strongest of each level, and any that tie with the last of them, in their order."""
    kept, counts = empty(lists.records.shape, S32), empty(lists.counts.shape, S32)
    limits = constant(np.minimum(quotas, np.iinfo(S32).max).astype(S32))
    key_bits = 8 if byte_responses else 32
    launch_groups(_LISTS.kernel("keep_strongest"), atlas.planes, *lists, atlas.table(), limits, key_bits, kept, counts)
    return Lists(kept, lists.starts, counts)


def sorted_by_response(lists: Lists) -> Lists:
    """With the weakest first, and equal ones in their order. This overwrites `lists`."""
    return sorted_records(lists, _RESPONSE_FIELD)
