"""A CPU's filters of any shape, as the chains of stages that stages.cl runs."""

from __future__ import annotations

from collections import defaultdict
from itertools import groupby
from math import isqrt
from typing import NamedTuple

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div, rounded_up
from ...runtime import Source, constant, launch
from ...types import S32, HostArray
from .fold import Filter, Filtering, Fold
from .window import LINE_LENGTH, WIDE_SPAN, Window, strips

_STAGES = Source(__file__, "stages.cl")

# The sizes of the kernel's arrays.
_MEMORY_BYTES, _MOST_STAGES, _MOST_TAPS = 192 << 10, 128, 1024
# The bytes of the totals that the kernel folds at a time.
_BLOCK_BYTES = 256
# The rest was tuned on Zen 3. A strip's rings should stay in the first-level cache, unless its rows get very short.
_CACHED_BYTES, _SHORTEST_ROW_BYTES = 24 << 10, 2048
_SHORTEST_STRIP = 64
# Storing a stage's row costs as much as this many taps.
_STAGE_COST = 3
# A stage covers up to this many times the rows or columns of the one before.
_GROWTH = 4


class _Tap(NamedTuple):
    """The pixel `x` places to the right, in the row that a stage made `lag` steps ago."""

    stage: int
    lag: int
    x: int


class _Stage(NamedTuple):
    #: The first step at which all the rows under its taps exist.
    start: int
    taps: list[_Tap]


def plan_weighted_stages(filtering: Filtering, xs: HostArray, ys: HostArray) -> Filter | None:
    """Folds the pixels at these places of the window in their order, if they fit. It takes a weight for each."""
    lead = filtering.size[1] - 1
    taps = [_Tap(0, lead - y, x) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)]
    return _plan(filtering, [_Stage(0, []), _Stage(lead, taps)])


def plan_extreme_stages(filtering: Filtering, rectangles: list[tuple[int, int, int, int]]) -> Filter | None:
    """The minimum or maximum over rectangles (x, y, width, height) of the window, if they fit.

    Taps may overlap here. The first stages cover ever taller columns. The others widen what they are given step by
    step, and each rectangle joins in when just its width is still to come. So the work grows with the logarithm of a
    rectangle's sides, and with the height of an ellipse.
    """
    lead, stages, heights = filtering.size[1] - 1, [_Stage(0, [])], [1]
    while max(height for *_, height in rectangles) > (_GROWTH + _STAGE_COST) * heights[-1]:
        taps = [_Tap(len(stages) - 1, part * heights[-1], 0) for part in range(_GROWTH)]
        heights.append(_GROWTH * heights[-1])
        stages.append(_Stage(heights[-1] - 1, taps))
    joining: defaultdict[int, list[_Tap]] = defaultdict(list)
    for x, y, width, height in rectangles:
        stage = max(stage for stage, covered in enumerate(heights) if covered <= height)
        joining[width] += [
            _Tap(stage, lead + 1 - heights[stage] - y - down, x) for down in _cover(height, heights[stage])
        ]
    width = max(joining)
    taps = joining.pop(width)
    while width > 1:
        least = 1 if width <= _GROWTH + _STAGE_COST else ceil_div(width, _GROWTH)
        narrower = max([least, *joining])
        shifts = _cover(width, narrower)
        if len(taps) * len(shifts) > len(taps) + len(shifts) + _STAGE_COST:
            stages.append(_Stage(lead, taps))
            taps = [_Tap(len(stages) - 1, 0, 0)]
        taps = [tap._replace(x=tap.x + shift) for tap in taps for shift in shifts] + joining.pop(narrower, [])
        width = narrower
    return _plan(filtering, [*stages, _Stage(lead, taps)])


def plan_sum_stages(filtering: Filtering) -> Filter | None:
    """The sum over the window, if it fits. Along each axis, one stage sums short pieces and the next sums those."""
    (width, height), stages = filtering.size, [_Stage(0, [])]
    for length, (down, across) in ((height, (1, 0)), (width, (0, 1))):
        whole, start, piece = len(stages) - 1, stages[-1].start, isqrt(length)
        pieces = [_Tap(whole, down * place, across * place) for place in range(piece)]
        places = [(whole + 1, place) for place in range(0, length - piece + 1, piece)]
        places += [(whole, place) for place in range(length - length % piece, length)]
        taps = [_Tap(stage, down * place, across * place) for stage, place in places]
        stages += [_Stage(start + down * (piece - 1), pieces), _Stage(height - 1, taps)]
    return _plan(filtering, stages)


def rectangles_of(is_tap: HostArray) -> list[tuple[int, int, int, int]]:
    """The runs in the rows of a mask as (x, y, width, height), each joined with the equal ones below it."""
    ys, edges = np.nonzero(np.diff(is_tap, axis=1, prepend=False, append=False))
    runs = sorted(zip(edges[::2].tolist(), edges[1::2].tolist(), ys[::2].tolist(), strict=True))
    rectangles = []
    for (left, right, _), group in groupby(enumerate(runs), lambda item: (*item[1][:2], item[1][2] - item[0])):
        rows = [y for _, (_, _, y) in group]
        rectangles.append((left, rows[0], right - left, len(rows)))
    return rectangles


def _cover(length: int, piece: int) -> list[int]:
    """The starts of the fewest pieces that cover just `length`."""
    return [*range(0, length - piece, piece), length - piece]


def _plan(filtering: Filtering, stages: list[_Stage]) -> Filter | None:
    if len(stages) > _MOST_STAGES or max(len(stage.taps) for stage in stages) > _MOST_TAPS:
        return None
    channels, itemsize = filtering.channels, filtering.fold.work.itemsize
    depths, extras = [1] * (len(stages) - 1) + [0], [0] * len(stages)
    for number, stage in reversed([*enumerate(stages)]):
        for tap in stage.taps:
            depths[tap.stage] = max(depths[tap.stage], tap.lag + 1)
            extras[tap.stage] = max(extras[tap.stage], extras[number] + tap.x * channels)
    # Beyond the strip, a row holds its halo and the rest of a block that starts there.
    block = max(_BLOCK_BYTES // itemsize, WIDE_SPAN)
    margin, column_bytes = rounded_up(extras[0], WIDE_SPAN) + block, sum(depths) * itemsize
    room = min(_MEMORY_BYTES // column_bytes, LINE_LENGTH) - margin
    if room < block:
        return None
    most_elements = min(room, max(_CACHED_BYTES // column_bytes, _SHORTEST_ROW_BYTES // itemsize, 4 * extras[0]))
    most_rows = max(_SHORTEST_STRIP, 6 * filtering.size[1])

    ends, rings = np.cumsum([len(stage.taps) for stage in stages]), np.cumsum(depths) - depths
    heads = np.column_stack([[stage.start for stage in stages], extras, ends, rings, depths])
    taps = np.array([tap for stage in stages for tap in stage.taps]) * (1, 1, channels)
    table = constant(np.concatenate([heads.ravel(), taps.ravel()], dtype=S32))
    sizes = {"MEMORY_BYTES": _MEMORY_BYTES, "MOST_STAGES": _MOST_STAGES, "MOST_TAPS": _MOST_TAPS}
    kernel = _STAGES.kernel("fold_stages", **filtering.defines(), **sizes, SPAN=WIDE_SPAN, LINE_LENGTH=LINE_LENGTH)

    def run(image: Image, out: Image, window: Window, fold: Fold, weights: HostArray | None = None) -> None:
        items, strip = strips(image, most_elements, most_rows, block)
        factors = table if weights is None else constant(weights.astype(fold.work))
        args = image, out, image.cols, image.rows, window.anchor, window.border, window.fill, factors
        layout = channels, strip, strip[0] + margin, table, len(stages) - 1
        work = strip[0] * strip[1] * (len(taps) + _STAGE_COST * len(stages))
        launch(kernel, items, *args, fold.delta, fold.scale, *layout, group=(1, 1, 1), work=work)

    return run
