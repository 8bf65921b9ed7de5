"""The pyramids of two frames in one array, in which each level has a reflected margin."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..constants import BORDER_REFLECT_101
from ..dispatch import Image
from ..imgproc.geometry import pyrDown
from ..integers import rounded_up
from ..runtime import Block, Source, constant, launch
from ..types import S32, U8
from ..umat import empty
from ..umat.copying import copy_into

_PYRAMIDS = Source(__file__, "pyramids.cl")

#: The most elements that a kernel reads at once. It may read that far past the last one that it needs.
_WIDEST_RUN = 16
_ALIGNMENT = 16


class Pyramids(NamedTuple):
    #: The earlier frames, and then the later ones.
    pixels: Image
    #: A Level of pyramids.cl for each of `depth`, the largest first.
    levels: Block
    depth: int


def build_pyramids(before: Image, after: Image, window: tuple[int, int], most_levels: int) -> Pyramids:
    """The levels that are larger than the window. A margin holds a window that barely touches, and its gradients."""
    margin_x, margin_y = window[0] + 1, window[1] + 1
    levels = [(margin_y, before.rows, before.cols)]
    while len(levels) < most_levels:
        top, rows, cols = levels[-1]
        if (cols + 1) // 2 <= window[0] or (rows + 1) // 2 <= window[1]:
            break
        levels.append((top + rows + 2 * margin_y, (rows + 1) // 2, (cols + 1) // 2))

    left, count, height = rounded_up(margin_x, _ALIGNMENT), before.count, levels[-1][0] + levels[-1][1] + margin_y
    width = rounded_up(left + before.cols + margin_x + _WIDEST_RUN, _ALIGNMENT)
    array = empty((2 * count, height, width, before.channels), U8)[:, :, left:]
    views = [array[:, top : top + rows, :cols] for top, rows, cols in levels]
    copy_into(views[0][:count], before.umat.reshape(views[0][:count].shape))
    copy_into(views[0][count:], after.umat.reshape(views[0][count:].shape))
    for larger, smaller in pairwise(views):
        pyrDown(larger, smaller)

    pyramids = Pyramids(Image(array), constant(np.array(levels, S32)), len(levels))
    group = before.device.tuning.pyramid_margin_group
    items = (1, before.rows + 2 * margin_y, 2 * count * len(levels))
    kernel = _PYRAMIDS.kernel("reflect_levels", CN=before.channels)
    launch(kernel, items, *pyramids, (margin_x, margin_y), BORDER_REFLECT_101, group=group)
    return pyramids
