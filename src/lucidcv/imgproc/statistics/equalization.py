"""equalizeHist and CLAHE."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ...constants import BORDER_REFLECT_101
from ...core.elementwise import copyMakeBorder
from ...core.reductions.counts import partial_counts
from ...core.reductions.summaries import single_channel
from ...core.reductions.walk import Regions, chunk_macros, largest_group, plan_walk, whole_images
from ...dispatch import Image, operation
from ...dispatch.algorithm import Algorithm, accessors, collect_garbage, on_twin
from ...dispatch.arguments import pair, real, whole
from ...dispatch.naming import named
from ...errors import BadArgument, NoHost
from ...expression.nodes import Node
from ...expression.numbers import Given, parameter
from ...integers import ceil_div
from ...runtime import Budget, Plan, Source, current_device, launch, launch_planned
from ...types import U8, U32, U64
from ...umat import Array, UMat, as_umat, empty, evaluate
from . import support

_EQUALIZATION = Source(__file__, "equalization.cl")
_CLAHE = Source(__file__, "clahe.cl")

_BYTE_LEVELS = 256
_GPU_GROUP = 1024
_MOST_TILES = 2**15
# The local memory that a work-item of tables_from_pixels takes: a sum, and its share of the counters.
_COUNTING_ITEM_BYTES = 24
#: The names of CLAHE's settings in a pickle.
_PICKLED = {"ClipLimit": "_clip_limit", "TilesGridSize": "_tiles", "BitShift": "_bit_shift"}


@operation(support.EQUALIZE_HIST)
def equalizeHist(src: Array, dst: Array | None = None) -> Array:
    """Spread the levels of a gray image so that its cumulative histogram is about straight."""
    image = single_channel(src)
    partials = partial_counts(image, whole_images(image), _BYTE_LEVELS)
    out = image.output(dst)
    macros = chunk_macros(U8, 1)
    kernel = _EQUALIZATION.kernel("equalize", **macros, EXACT_DIVISION=current_device().exact_division)
    pixels = whole_images(image, out)
    regions = pixels._replace(cols=pixels.cols + macros["LANES"] - 1)
    walk = plan_walk(image.device, kernel, item_bytes=4 * U32.itemsize, group=_GPU_GROUP, groups_per_unit=1)
    walk(regions, image, partials, out, partials.shape[1], pixels.cols)
    return out.deliver()


class CLAHE(Algorithm):
    """Contrast-limited adaptive histogram equalisation. `createCLAHE` makes one.

    The clip limit holds each bin to that multiple of the average bin, and 0 means no limit. The grid is the number of
    tiles across and down. The bit shift is the number of low bits of each pixel that are ignored.
    """

    _NAME = "CLAHE"

    getClipLimit, setClipLimit = accessors("ClipLimit", partial(real, finite=True))
    getTilesGridSize, setTilesGridSize = accessors(
        "TilesGridSize", partial(pair, low=1, high=_MOST_TILES), "tileGridSize"
    )
    getBitShift, setBitShift = accessors("BitShift", partial(whole, low=0, high=15))
    collectGarbage = collect_garbage

    @named
    def __init__(self, clipLimit: float = 40.0, tileGridSize: Sequence[int] = (8, 8)) -> None:
        self._start_with(ClipLimit=clipLimit, TilesGridSize=tileGridSize, BitShift=0)

    @operation(support.CLAHE_APPLY, "CLAHE.apply", host=on_twin("apply"))
    def apply(self, src: Array, dst: Array | None = None) -> Array:
        """Equalise each tile of a gray image, and blend between the tiles."""
        return _equalize_tiles(src, dst, self.getClipLimit(), self.getTilesGridSize(), self.getBitShift())

    @property
    def _replay_key(self) -> tuple[Any, ...]:
        return tuple(self._settings.values())

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__()
        settings = state.pop("_settings")
        return state | {key: settings[name] for name, key in _PICKLED.items()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._settings = {name: vars(self).pop(key) for name, key in _PICKLED.items()}

    def _new_twin(self, purpose: str = "the host to take over") -> Any:
        twin = super()._new_twin(purpose)
        if self.getBitShift() and not hasattr(twin, "setBitShift"):
            raise NoHost("this cv2's CLAHE has no bit shift; upgrade it")
        return twin


@named
def createCLAHE(clipLimit: float = 40.0, tileGridSize: Sequence[int] = (8, 8)) -> CLAHE:
    """A `CLAHE` with this contrast limit and this number of tiles across and down."""
    return CLAHE(clipLimit, tileGridSize)


def _equalize_tiles(src: Array, dst: Any, clip_limit: float, tiles: tuple[int, int], shift: int) -> Any:
    image = counted = single_channel(src)
    bins = _BYTE_LEVELS**image.dtype.itemsize >> shift
    if bins < 2:
        raise BadArgument(f"a bit shift of {shift} leaves nothing of {image.dtype}; set a smaller one")
    across, down = tiles
    if image.cols % across or image.rows % down:
        # As in cv2, a side that the tiles do divide then grows too.
        below, right = down - image.rows % down, across - image.cols % across
        counted = Image(as_umat(copyMakeBorder(image.umat, 0, below, 0, right, BORDER_REFLECT_101)))
    if shift:
        counted = Image(evaluate(_shifted_down, counted.umat, shift))
    regions = Regions(image.count, counted.cols // across, counted.rows // down, across, down)
    tables = _level_tables(counted, regions, bins, clip_limit)

    out = image.output(dst)
    tiles_per_pixel = 1 / np.array([regions.cols, regions.rows], np.float32)
    sizes = (image.cols, image.rows, tiles, tiles_per_pixel, bins, shift)
    macros = chunk_macros(image.dtype, 1)
    items = (ceil_div(image.cols, macros["LANES"]), image.rows, image.count)
    launch(_CLAHE.kernel("blend_tiles", **macros), items, image, tables, out, *sizes, group=(16, 8, 1))
    return out.deliver()


def _shifted_down(value: Node, bits: Given) -> Node:
    return value >> parameter(bits, value.dtype)


def _level_tables(image: Image, tiles: Regions, bins: int, clip_limit: float) -> UMat:
    """Each tile's new levels."""
    pixels = tiles.cols * tiles.rows
    limit = max(int(min(clip_limit * pixels / bins, pixels)), 1) if clip_limit > 0 else pixels
    source: tuple[Any, ...]
    if image.dtype == U8 and pixels <= image.device.tuning.clahe_group_pixels:
        name, source, wish, item_bytes = "tables_from_pixels", (image, tiles[1:]), _GPU_GROUP, _COUNTING_ITEM_BYTES
    else:
        partials = partial_counts(image, tiles, bins)
        name, source, item_bytes = "tables_from_parts", (partials, partials.shape[1]), U64.itemsize
        wish = _BYTE_LEVELS if image.dtype == U8 else _GPU_GROUP
    counts, tables = empty((tiles.total, bins), U64), empty((tiles.total, bins), image.dtype)
    args = (*source, counts, tables, bins, pixels, limit, np.float32(bins - 1) / np.float32(pixels))

    def planner(budget: Budget) -> Plan:
        size = largest_group(budget, item_bytes, wish)
        kernel = _CLAHE.kernel(name, **chunk_macros(image.dtype, 1), GROUP_X=size)
        return Plan(kernel, (tiles.total * size,), (size,), args)

    launch_planned(planner)
    return tables
