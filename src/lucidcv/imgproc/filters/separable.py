"""The one engine for filters that fold along rows and then along columns."""

from __future__ import annotations

import operator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div, rounded_up
from ...runtime import Budget, Kernel, Plan, Source, constant, current_device, launch, launch_planned, planned
from ...types import F32
from ...umat import empty
from .fold import Filter, Filtering, Fold, Line, filtering_key, filtering_of
from .small_windows import fits_pairs, fits_registers, plan_pairs_separably
from .stages import plan_extreme_stages, plan_sum_stages
from .taps import plan_taps
from .tensor import plan_on_tensor_cores
from .window import LINE_LENGTH, WIDE_SPAN, Window, padded, strips

_SEPARABLE = Source(__file__, "separable.cl")

# A CPU's strip: its ring in elements, and how much of it should stay within the first-level cache.
_RING_LENGTH, _CACHED_RING_BYTES = 16384, 24 * 1024
_WIDEST_STRIP, _SHORTEST_STRIP = 2048, 64
_LARGEST_UNROLLED_SIDE = 5
# What an element of a strip costs apart from its taps, in the launcher's operations.
_ELEMENT_WORK = 8
# The width plus the height from which running sums of integers win, and sums of floats in stages, on Zen 3.
_SMALLEST_RUNNING_BOX, _SMALLEST_STAGED_BOX = 18, 36
# A GPU's tile unrolls all its taps.
_MOST_TILED_TAPS = 41
# Along a longer side, a plain float32 sum drifts too far from cv2's, which is in float64.
_LONGEST_PLAIN_BOX = 500


class _Tile(NamedTuple):
    """See separable_tiles."""

    width: int
    height: int
    depth: int
    group: int
    run: int = 16
    span: int = 4


def filter_separably(
    image: Image, out: Image, window: Window, fold: Fold, weights: tuple[Line, Line] | None = None
) -> None:
    """Fold each window of `image` into `out`. `weights` has those along a row and those along a column."""
    along_row, along_column = weights or ((1,) * window.size[0], (1,) * window.size[1])
    run = _plan(filtering_key(image, out, window, fold), _mirror_sign(along_column, window, fold))
    run(image, out, window, fold, along_row, along_column)


def _mirror_sign(weights: Line, window: Window, fold: Fold) -> int:
    """1 or -1 if cv2 sums a column of these weights in pairs and that can change the result, else 0."""
    if fold.kind != "WEIGHTED" or fold.shift or fold.work.kind != "f" or len(weights) != 2 * window.anchor[1] + 1:
        return 0
    mirrored = weights[::-1]
    return 1 if weights == mirrored else -all(map(operator.eq, weights, map(operator.neg, mirrored)))


@planned
def _plan(key: tuple[Any, ...], sign: int) -> Filter:
    filtering = filtering_of(key)
    form = filtering.fold
    if form.kind in ("SUM", "SUM_OF_SQUARES") and form.work == F32 and max(filtering.size) > _LONGEST_PLAIN_BOX:
        return _in_two_passes(filtering, sign, carries=True)
    if fits_registers(filtering) and fits_pairs(filtering):
        return plan_pairs_separably(filtering)
    if current_device().cpu_shaped:
        in_few_taps = _in_box_strips(filtering) or _in_stages(filtering)
        return in_few_taps or _in_strips(filtering, sign) or _in_two_passes(filtering, sign)
    return plan_on_tensor_cores(filtering, _in_tiles(filtering, sign) or _in_two_passes(filtering, sign))


def _arguments(image: Image, out: Image, window: Window, fold: Fold, sign: int, *lines: Line) -> tuple[object, ...]:
    """What separable_strips and separable_tiles both start with."""
    # The kernels read the weights even where the fold ignores them, unless the compiler notices.
    tables = constant(np.array(lines[0], fold.row_work or fold.work)), constant(np.array(lines[1], fold.work))
    place = image.cols, image.rows, window.anchor, window.border, window.fill
    return image, out, *place, *tables, sign, fold.delta, fold.scale


def _in_stages(filtering: Filtering) -> Filter | None:
    """Takes extremes and large sums from those of smaller boxes."""
    kind, run = filtering.fold.kind, None
    if kind in ("MINIMUM", "MAXIMUM"):
        run = plan_extreme_stages(filtering, [(0, 0, *filtering.size)])
    elif kind != "WEIGHTED" and filtering.fold.work.kind == "f" and sum(filtering.size) >= _SMALLEST_STAGED_BOX:
        run = plan_sum_stages(filtering)
    return run and (lambda image, out, window, fold, *_lines: run(image, out, window, fold))


def _in_strips(filtering: Filtering, sign: int) -> Filter | None:
    """Gives each work-item a strip, if the window fits its buffers."""
    channels, (size_x, size_y) = filtering.channels, filtering.size
    room = min(_RING_LENGTH // size_y, LINE_LENGTH - (size_x - 1) * channels - WIDE_SPAN)
    if room < WIDE_SPAN:
        return None
    cached = max(_CACHED_RING_BYTES // (size_y * filtering.fold.work.itemsize), 4 * WIDE_SPAN)
    most_elements, most_rows = min(room, cached, _WIDEST_STRIP), max(_SHORTEST_STRIP, 12 * size_y)
    sizes = {"SPAN": WIDE_SPAN, "LINE_LENGTH": LINE_LENGTH, "RING_LENGTH": _RING_LENGTH}
    sizes["SIDE"] = size_x if size_x == size_y <= _LARGEST_UNROLLED_SIDE else 0
    kernel = _SEPARABLE.kernel("separable_strips", **filtering.defines(), MIRRORED=bool(sign), **sizes)

    def run(image: Image, out: Image, window: Window, fold: Fold, *lines: Line) -> None:
        items, strip = strips(image, most_elements, most_rows)
        args = *_arguments(image, out, window, fold, sign, *lines), channels, window.size, strip
        launch(kernel, items, *args, group=(1, 1, 1), work=strip[0] * strip[1] * (_ELEMENT_WORK + size_x + size_y))

    return run


def _in_box_strips(filtering: Filtering) -> Filter | None:
    """Takes running sums, if they are exact and faster, and the window's rows fit their buffers."""
    _, channels, _, (width, height), _, form = filtering
    is_exact = form.kind in ("SUM", "SUM_OF_SQUARES") and form.work.kind != "f"
    if not is_exact or width + height < _SMALLEST_RUNNING_BOX or width * channels > _WIDEST_STRIP:
        return None
    most_elements, most_rows = LINE_LENGTH - _WIDEST_STRIP - 2 * WIDE_SPAN, max(_SHORTEST_STRIP, 4 * height)
    stride = min(range(1, width + 1), key=lambda taps: taps + sum(divmod(width, taps)))
    kernel = _SEPARABLE.kernel("box_strips", **filtering.defines(), SPAN=WIDE_SPAN, LINE_LENGTH=LINE_LENGTH)

    def run(image: Image, out: Image, window: Window, fold: Fold, *_lines: Line) -> None:
        items, strip = strips(image, most_elements, most_rows)
        args = image, out, image.cols, image.rows, window.anchor, window.border, window.fill, fold.delta, fold.scale
        work = strip[0] * strip[1] * (_ELEMENT_WORK + 2 * stride)
        launch(kernel, items, *args, channels, window.size, strip, stride, group=(1, 1, 1), work=work)

    return run


def _in_tiles(filtering: Filtering, sign: int) -> Filter | None:
    """Gives each work-group the best tile that fits local memory, if any does."""
    source, channels, _, (size_x, size_y), _, form = filtering

    def local_bytes(tile: _Tile) -> int:
        row_bytes = (tile.width + (size_x - 1) * channels) * source.itemsize, tile.width * form.work.itemsize
        return (tile.height + size_y - 1) * sum(16 * (ceil_div(size, 16) | 1) for size in row_bytes) + 32

    tiles = [_Tile(64, 64, 4, 256), _Tile(64, 32, 4, 128), _Tile(32, 32, 4, 64), _Tile(32, 16, 2, 64)]
    if size_y <= 9:
        tiles.insert(0, _Tile(128, 28, 4, 256))
    tile = next((tile for tile in tiles if local_bytes(tile) <= current_device().local_bytes), None)
    if tile is None or max(size_x, size_y) > _MOST_TILED_TAPS:
        return None
    sizes = {"TILE_X": tile.width, "TILE_Y": tile.height, "RUN": tile.run, "SPAN": tile.span, "DEPTH": tile.depth}
    sizes |= {"CN": channels, "SIZE_X": size_x, "SIZE_Y": size_y}
    kernel = _SEPARABLE.kernel("separable_tiles", **filtering.defines(), MIRRORED=bool(sign), **sizes)

    @cache
    def fitted(budget: Budget) -> tuple[Kernel, int]:
        (group,) = budget.fit((tile.group,))
        return kernel.specialised(GROUP_X=group), group

    def run(image: Image, out: Image, window: Window, fold: Fold, *lines: Line) -> None:
        args = _arguments(image, out, window, fold, sign, *lines)
        across, down = ceil_div(image.cols * channels, tile.width), ceil_div(image.rows, tile.height)

        def planner(budget: Budget) -> Plan:
            variant, group = fitted(budget)
            return Plan(variant, (across * group, down, image.count), (group, 1, 1), args)

        launch_planned(planner)

    return run


def _in_two_passes(filtering: Filtering, sign: int, *, carries: bool = False) -> Filter:
    """Goes through a whole image of folded rows, for a long sum or a window too large for a strip or a tile."""
    source, channels, result, (size_x, size_y), _, form = filtering
    xs, ys = np.arange(size_x), np.arange(size_y // 2 if sign else 0, size_y)
    of_rows = Fold(form.kind, form.work)
    of_totals = form._replace(kind="SUM") if form.kind == "SUM_OF_SQUARES" else form
    fold_rows = plan_taps(source, form.work, of_rows, xs * channels, 0 * xs, carries=carries)
    fold_columns = plan_taps(form.work, result, of_totals, 0 * ys, ys, sign, carries=carries)

    def run(image: Image, out: Image, window: Window, fold: Fold, along_row: Line, along_column: Line) -> None:
        bordered, length = padded(image, window), rounded_up(image.cols * channels, WIDE_SPAN)
        folded = Image(empty((image.count, bordered.rows, length, 1), fold.work))
        fold_rows(bordered, folded, of_rows, np.array(along_row))
        fold_columns(folded, out, fold, np.array(along_column[ys[0] :]))

    return run
