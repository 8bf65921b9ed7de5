"""The prefix sum of an array of counts."""

from __future__ import annotations

from ...runtime import Source
from ...types import S32
from ...umat import UMat, empty
from .group import launch_groups

_PREFIX_SUM = Source(__file__, "prefix_sum.cl")


def prefix_sums(counts: UMat) -> UMat:
    """0, and the sum after each of the int32 `counts`, none of them negative. A sum stops at the largest int32.

    It is one launch of one work-group, which suits a count for each row or tile, and not one for each pixel.
    """
    totals = empty((counts.size + 1,), S32)
    launch_groups(_PREFIX_SUM.kernel("prefix_sums"), 1, counts, counts.size, totals)
    return totals
