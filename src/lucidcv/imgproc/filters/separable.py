"""The one engine for filters that fold along rows and then along columns."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div, rounded_up
from ...runtime import Budget, Plan, Source, constant, current_device, launch, launch_planned
from ...types import HostArray
from ...umat import empty
from .fold import Fold
from .small_windows import filter_pairs_separably, fits_pairs, fits_registers
from .taps import fold_taps
from .tensor import filter_on_tensor_cores
from .window import WIDE_SPAN, Window, padded

_SEPARABLE = Source(__file__, "separable.cl")

# A CPU's strip: its buffers in elements, and how much of its ring should stay within the first-level cache.
_LINE_LENGTH, _RING_LENGTH, _CACHED_RING_BYTES = 4096, 16384, 24 * 1024
_WIDEST_STRIP, _SHORTEST_STRIP = 2048, 64
# What an element of a strip costs apart from its taps, in the launcher's operations.
_ELEMENT_WORK = 8
# The width plus the height from which running sums win.
_SMALLEST_RUNNING_BOX = 18
# A GPU's tile unrolls all its taps.
_MOST_TILED_TAPS = 41


class _Tile(NamedTuple):
    """See separable_tiles."""

    width: int
    height: int
    depth: int
    group: int
    run: int = 16
    span: int = 4


def filter_separably(
    image: Image, out: Image, window: Window, fold: Fold, weights: tuple[HostArray, HostArray] | None = None
) -> None:
    """Fold each window of `image` into `out`. `weights` has those along a row and those along a column."""
    along_row, along_column = weights or (np.ones(window.size[0]), np.ones(window.size[1]))
    if fits_registers(image, window) and fits_pairs(image, fold):
        return filter_pairs_separably(image, out, window, fold, along_row, along_column)
    if filter_on_tensor_cores(image, out, window, fold, along_row, along_column):
        return None
    sign = _mirror_sign(along_column, window, fold)
    defines = {**fold.defines(image.dtype, out.dtype), "MIRRORED": bool(sign)}
    # The kernels read the weights even where the fold ignores them, unless the compiler notices.
    tables = constant(along_row.astype(defines["R"])), constant(along_column.astype(fold.work))
    args: tuple[Any, ...] = (image, out, image.cols, image.rows, window.anchor, window.border, window.fill, *tables)
    args += (sign, fold.delta, fold.scale)
    length = image.cols * image.channels

    if current_device().cpu_shaped:
        if _runs_as_box(image, window, fold):
            return _in_box_strips(image, out, window, fold)
        if strip := _strip_for(image, window, fold):
            sizes = {"SPAN": WIDE_SPAN, "LINE_LENGTH": _LINE_LENGTH, "RING_LENGTH": _RING_LENGTH}
            kernel = _SEPARABLE.kernel("separable_strips", **defines, **sizes)
            items = (ceil_div(length, strip[0]), ceil_div(image.rows, strip[1]), image.count)
            work = strip[0] * strip[1] * (_ELEMENT_WORK + sum(window.size))
            return launch(kernel, items, *args, image.channels, window.size, strip, group=(1, 1, 1), work=work)
    elif tile := _tile_for(image, window, fold):
        sizes = {"TILE_X": tile.width, "TILE_Y": tile.height, "RUN": tile.run, "SPAN": tile.span, "DEPTH": tile.depth}
        sizes |= {"CN": image.channels, "SIZE_X": window.size[0], "SIZE_Y": window.size[1]}
        kernel = _SEPARABLE.kernel("separable_tiles", **defines, **sizes)
        items = (ceil_div(length, tile.width), ceil_div(image.rows, tile.height), image.count)

        def planner(budget: Budget) -> Plan:
            (group,) = budget.fit((tile.group,))
            return Plan(kernel.specialised(GROUP_X=group), (items[0] * group, *items[1:]), (group, 1, 1), args)

        launch_planned(planner)
        return None
    return _in_two_passes(image, out, window, fold, along_row, along_column, sign)


def _mirror_sign(weights: HostArray, window: Window, fold: Fold) -> int:
    """1 or -1 if cv2 sums a column of these weights in pairs and that can change the result, else 0."""
    if fold.kind != "WEIGHTED" or fold.work.kind != "f" or fold.shift or len(weights) != 2 * window.anchor[1] + 1:
        return 0
    return next((sign for sign in (1, -1) if np.array_equal(weights, sign * weights[::-1])), 0)


def _strip_for(image: Image, window: Window, fold: Fold) -> tuple[int, int] | None:
    """The elements and rows of a work-item's strip, if the window fits its buffers."""
    size_x, size_y = window.size
    room = min(_RING_LENGTH // size_y, _LINE_LENGTH - (size_x - 1) * image.channels - WIDE_SPAN)
    if room < WIDE_SPAN:
        return None
    cached = max(_CACHED_RING_BYTES // (size_y * fold.work.itemsize), 4 * WIDE_SPAN)
    spans = ceil_div(image.cols * image.channels, WIDE_SPAN)
    across = ceil_div(spans, min(room, cached, _WIDEST_STRIP) // WIDE_SPAN)
    down = ceil_div(image.rows, max(_SHORTEST_STRIP, 12 * size_y))
    return ceil_div(spans, across) * WIDE_SPAN, ceil_div(image.rows, down)


def _runs_as_box(image: Image, window: Window, fold: Fold) -> bool:
    """Whether running sums are exact and faster, and the window's rows fit their buffers."""
    is_exact = fold.kind in ("SUM", "SUM_OF_SQUARES") and fold.work.kind != "f"
    return is_exact and sum(window.size) >= _SMALLEST_RUNNING_BOX and window.size[0] * image.channels <= _WIDEST_STRIP


def _in_box_strips(image: Image, out: Image, window: Window, fold: Fold) -> None:
    width, height = window.size
    spans = ceil_div(image.cols * image.channels, WIDE_SPAN)
    across = ceil_div(spans, (_LINE_LENGTH - _WIDEST_STRIP) // WIDE_SPAN - 2)
    down = ceil_div(image.rows, max(_SHORTEST_STRIP, 4 * height))
    strip = ceil_div(spans, across) * WIDE_SPAN, ceil_div(image.rows, down)
    stride = min(range(1, width + 1), key=lambda taps: taps + sum(divmod(width, taps)))
    defines = fold.defines(image.dtype, out.dtype)
    kernel = _SEPARABLE.kernel("box_strips", **defines, SPAN=WIDE_SPAN, LINE_LENGTH=_LINE_LENGTH)
    args = image, out, image.cols, image.rows, window.anchor, window.border, window.fill, fold.delta, fold.scale
    items = ceil_div(spans * WIDE_SPAN, strip[0]), ceil_div(image.rows, strip[1]), image.count
    work = strip[0] * strip[1] * (_ELEMENT_WORK + 2 * stride)
    launch(kernel, items, *args, image.channels, window.size, strip, stride, group=(1, 1, 1), work=work)


def _tile_for(image: Image, window: Window, fold: Fold) -> _Tile | None:
    """The best tile that fits local memory, if any."""
    size_x, size_y = window.size
    if max(window.size) > _MOST_TILED_TAPS:
        return None

    def local_bytes(tile: _Tile) -> int:
        row_bytes = (tile.width + (size_x - 1) * image.channels) * image.dtype.itemsize, tile.width * fold.work.itemsize
        return (tile.height + size_y - 1) * sum(16 * (ceil_div(size, 16) | 1) for size in row_bytes) + 32

    tiles = [_Tile(64, 64, 4, 256), _Tile(64, 32, 4, 128), _Tile(32, 32, 4, 64), _Tile(32, 16, 2, 64)]
    if size_y <= 9:
        tiles.insert(0, _Tile(128, 28, 4, 256))
    return next((tile for tile in tiles if local_bytes(tile) <= current_device().local_bytes), None)


def _in_two_passes(
    image: Image, out: Image, window: Window, fold: Fold, along_row: HostArray, along_column: HostArray, sign: int
) -> None:
    """The same through a whole image of folded rows, for a window too large for a strip or a tile."""
    source = padded(image, window)
    length = rounded_up(image.cols * image.channels, WIDE_SPAN)
    folded = Image(empty((image.count, source.rows, length, 1), fold.work))
    xs = np.arange(len(along_row))
    fold_taps(source, folded, Fold(fold.kind, fold.work), xs * image.channels, 0 * xs, along_row)
    ys = np.arange(len(along_column) // 2 if sign else 0, len(along_column))
    of_totals = fold._replace(kind="SUM") if fold.kind == "SUM_OF_SQUARES" else fold
    fold_taps(folded, out, of_totals, 0 * ys, ys, along_column[ys], sign)
