"""The launches that label a mask's regions and measure them. See runs.cl."""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from typing import Any, NamedTuple

from ...core.primitives import prefix_sums
from ...dispatch import Image, read_image
from ...errors import Unsupported
from ...integers import INT_MAX, ceil_div
from ...runtime import Device, Kernel, Source, launch, planned
from ...types import F64, S32, U32, DType
from ...umat import UMat, empty, replayed

_JOINING = Source(__file__, "joining.cl")
_PAINTING = Source(__file__, "painting.cl")
_MEASURING = Source(__file__, "measuring.cl")

_WORD_BITS = 32
# The integers of a `Word` in runs.cl, of the `Totals` in measuring.cl, and of a row of cv2's `stats`.
_WORD_FIELDS, _TOTALS_FIELDS, _STATS_FIELDS = 4, 9, 5
# The words and strips of a tile. A joined tile shares a strip with the next, and its nodes fit 8 KiB.
_JOINED_TILE, _MEASURED_TILE = (4, 30), (8, 32)
# The strips that a work-item of a CPU joins.
_BAND_STRIPS = 16


class Forest(NamedTuple):
    """The joined runs of a batch, as the kernels take them."""

    bitmap: UMat
    parents: UMat
    regions_above: UMat
    strips: int
    words: int
    most_runs: int


@replayed
def label_regions(
    mask: UMat, dst: Any, label_type: DType, strip_rows: int, diagonals: bool
) -> tuple[Any, UMat, Forest]:
    """The labels, how many each image has, and what `measure_regions` needs."""
    image = read_image(mask, "image")
    count, cols, rows = image.count, image.cols, image.rows
    grid = strips, words, most_runs = ceil_div(rows, strip_rows), ceil_div(cols, _WORD_BITS), ceil_div(cols, 2)
    if count * rows * cols > INT_MAX - count:
        raise Unsupported("the device labels fewer than 2**31 pixels in one call")
    find, number, paint = _plan_labelling(image.device, label_type, strip_rows)
    join = _plan_joining(image.device, diagonals)
    tuning, all_strips = image.device.tuning, count * strips
    bitmap, parents = empty((all_strips, words, _WORD_FIELDS), U32), empty((all_strips, most_runs), U32)
    run_counts, root_counts = empty((all_strips,), S32), empty((all_strips,), S32)

    each_strip, together = (1, all_strips), (tuning.strip_items, 1)
    launch(find, each_strip, image, cols, rows, bitmap, parents, run_counts, *grid, group=together, tiled=True)
    join(count, bitmap, parents, strips, words)
    launch(number, each_strip, parents, run_counts, root_counts, most_runs, group=together, tiled=True)
    forest = Forest(bitmap, parents, prefix_sums(root_counts), *grid)
    out, label_counts = image.output(dst, dtype=label_type), empty((count,), S32)
    launch(paint, (ceil_div(cols, tuning.label_lanes), strips, count), *forest, out, cols, rows, label_counts)
    return out.deliver(), label_counts, forest


def measure_regions(image: Image, forest: Forest, strip_rows: int, label_count: int) -> tuple[UMat, UMat]:
    """The statistics and the centroids of all `label_count` labels of a batch, one image after another."""
    add_up, write = _plan_measuring(image.device, strip_rows)
    table = empty((label_count, _TOTALS_FIELDS), U32)
    table.fill(0)
    tiles = ceil_div(forest.words, _MEASURED_TILE[0]) * ceil_div(forest.strips, _MEASURED_TILE[1])
    group = min(image.device.tuning.cooperating_items, prod(_MEASURED_TILE)), 1, 1
    launch(add_up, (1, tiles, image.count), *forest, image.cols, image.rows, table, group=group, tiled=True)
    stats, centroids = empty((label_count, _STATS_FIELDS), S32), empty((label_count, 2), F64)
    launch(write, (label_count,), table, label_count, stats, centroids)
    return stats, centroids


@planned
def _plan_labelling(device: Device, label_type: DType, strip_rows: int) -> tuple[Kernel, ...]:
    return (
        _JOINING.kernel("find_runs", STRIP_ROWS=strip_rows, DIAGONALS=False),
        _JOINING.kernel("number_roots", DIAGONALS=False),
        _PAINTING.kernel("paint_labels", LANES=device.tuning.label_lanes, LABEL=label_type, STRIP_ROWS=strip_rows),
    )


@planned
def _plan_joining(device: Device, diagonals: bool) -> Callable[[int, UMat, UMat, int, int], None]:
    def in_bands(count: int, bitmap: UMat, parents: UMat, strips: int, words: int) -> None:
        for is_within in (True, False):
            kernel = _JOINING.kernel("join_bands", DIAGONALS=diagonals, BAND_STRIPS=_BAND_STRIPS, OWN_NODES=is_within)
            launch(kernel, (ceil_div(strips, _BAND_STRIPS), count), bitmap, parents, strips, words, group=(1, 1))

    def in_tiles(count: int, bitmap: UMat, parents: UMat, strips: int, words: int) -> None:
        across, down = _JOINED_TILE
        kernel = _JOINING.kernel("join_tiles", DIAGONALS=diagonals, TILE_WORDS=across, TILE_STRIPS=down)
        tiles, group = ceil_div(words, across) * ceil_div(strips - 1, down - 1), (device.tuning.strip_items, 1, 1)
        launch(kernel, (1, tiles, count), bitmap, parents, strips, words, group=group, tiled=True)

    return in_bands if device.cpu_shaped else in_tiles


@planned
def _plan_measuring(_: Device, strip_rows: int) -> tuple[Kernel, Kernel]:
    tile = {"TILE_WORDS": _MEASURED_TILE[0], "TILE_STRIPS": _MEASURED_TILE[1]}
    return _MEASURING.kernel("add_up_regions", **tile, STRIP_ROWS=strip_rows), _MEASURING.kernel("write_statistics")
