"""Finds the peaks of a map of responses, and lists them in reading order."""

from __future__ import annotations

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from ...core.primitives import Lists, empty_bitmap, row_starts
from ...errors import Unsupported
from ...runtime import Kernel, Source, current_device, launch
from ...types import F32, S32, DType
from ...umat import UMat, empty
from .atlas import Atlas
from .lists import CORNER_FIELDS

_PEAKS = Source(__file__, "peaks.cl")

# On a GPU: the items that mark one word, and those that list one row.
_RUNS_PER_WORD = 4
_STRETCHES_PER_ROW = 32


class Rule(IntEnum):
    """How a peak compares with its eight neighbours."""

    ANY = 0
    ABOVE_NEIGHBOURS = 1
    NOT_BELOW_NEIGHBOURS = 2


class Marks(NamedTuple):
    """Peaks that are found but not yet listed."""

    responses: UMat
    bitmap: UMat
    #: How many lie above each row of the atlas, and then how many there are.
    row_starts: UMat

    def total(self) -> int:
        """Waits for the device."""
        total = int(self.row_starts[-1:].get()[0])
        if total == np.iinfo(S32).max:
            raise Unsupported(f"the device lists fewer than {total:,} corners; raise the threshold")
        return total


def launch_rows(kernel: Kernel, atlas: Atlas, items_per_row: int, *args: Any) -> None:
    """Run a kernel whose items stride over a row of a plane. On a CPU one item takes the whole row."""
    tuning = current_device().tuning
    items = (1 if tuning.whole_rows else items_per_row, atlas.tallest, atlas.planes)
    launch(kernel, items, *args, group=tuning.response_rows_group)


def mark_peaks(
    responses: UMat, atlas: Atlas, mask: UMat | None, margin: int, rule: Rule, floors: UMat | None = None
) -> Marks:
    """The peaks above 0, or above each plane's floor, that lie under the mask and `margin` inside their plane."""
    bitmap = empty_bitmap(atlas.rows, atlas.words)
    launch_rows(
        _PEAKS.kernel("mark_peaks", T=responses.dtype),
        *(atlas, atlas.words * _RUNS_PER_WORD),
        *(responses, mask, atlas.step, atlas.table(), floors, margin, rule, bitmap, atlas.words),
    )
    return Marks(responses, bitmap, row_starts(bitmap))


def list_marks(marks: Marks, atlas: Atlas, capacity: int, dtype: DType = S32) -> Lists:
    """The lists, which follow one another without gaps. `capacity` is at least `marks.total()`.

    With a `dtype` of float32, x and y are floats as the response is.
    """
    lists = Lists(empty((capacity, CORNER_FIELDS), dtype), empty((atlas.planes,), S32), empty((atlas.planes,), S32))
    launch_rows(
        _PEAKS.kernel("list_marks", T=marks.responses.dtype, IN_FLOATS=dtype == F32),
        *(atlas, _STRETCHES_PER_ROW),
        *(marks.responses, atlas.step, atlas.table(), marks.bitmap, atlas.words, marks.row_starts, *lists),
    )
    return lists


def capacity_for(count: int) -> int:
    """Room for `count` corners, in few enough sizes that a video's frames replay the same launches."""
    unit = 1 << max(count.bit_length() - 3, 9)
    return (count // unit + 1) * unit
