"""Gives the pixels that are marked in a bitmap their places in a list, in reading order. See compaction.cl."""

from __future__ import annotations

from ...runtime import Source, launch
from ...types import S32, U64
from ...umat import UMat, empty
from .prefix_sum import prefix_sums

_COMPACTION = Source(__file__, "compaction.cl")

MARKS_PER_WORD = 64
# An item counts a whole row, so the items are few, and small groups spread them over the device.
_ROWS_PER_GROUP = 32


def empty_bitmap(rows: int, words: int) -> UMat:
    """Rows of `words` times MARKS_PER_WORD marks, for a kernel to fill in."""
    return empty((rows, words), U64)


def row_starts(bitmap: UMat) -> UMat:
    """How many marks lie above each row, and then how many there are, up to the largest int32."""
    rows, words = bitmap.shape
    counts = empty((rows,), S32)
    launch(_COMPACTION.kernel("count_marks"), (rows,), bitmap, words, rows, counts, group=(_ROWS_PER_GROUP,))
    return prefix_sums(counts)
