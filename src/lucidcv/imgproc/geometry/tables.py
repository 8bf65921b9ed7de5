"""Lays out taps as the tables that separable.cl and tiles.cl read.

Each axis has its own table, which is kept. Crops seldom repeat a size, but soon repeat a width or a height.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, NamedTuple

import numpy as np

from ...integers import rounded_up
from ...runtime import Block, constant, current_device
from ...types import F32, S32, DType, HostArray
from .taps import Recipe

CPU_LANES = 16
#: The source rows of a tile.
KEPT_ROWS = 32

_MOST_TILE_ROWS = 128
_WINDOW_ELEMENTS = 32
_NO_WINDOW = -1
_KEPT_TABLES = 512


class Table(NamedTuple):
    """One axis' taps on the device."""

    block: Block
    taps: int
    #: Where the table's second part starts, in words.
    split: int = 0
    tile_rows: int = 0


def _kept(lay_out: Callable[..., Table]) -> Callable[..., Table]:
    on_device = lru_cache(maxsize=_KEPT_TABLES)(lambda _device, *args: lay_out(*args))

    @wraps(lay_out)
    def look_up(*args: Any) -> Table:
        return on_device(current_device(), *args)

    return look_up


@_kept
def runs_across(recipe: Recipe, sum_type: DType, cols: int, order: tuple[int, ...], is_planar: bool) -> Table:
    """Taps by run of elements, from the source's channels in `order`. Planes follow one another."""
    indices, weights = _as_words(recipe, sum_type)
    channels, taps = len(order), indices.shape[1]
    offsets = indices[:, None] * channels + np.array(order)[:, None]
    parts = [offsets, weights[:, None].repeat(channels, axis=1)]
    parts = [part.swapaxes(0, 1) if is_planar else part.reshape(1, -1, taps) for part in parts]
    if not current_device().cpu_shaped:
        return Table(_uploaded(np.stack(parts, axis=3)), taps)
    filled_up = np.arange(rounded_up(parts[0].shape[1], CPU_LANES))
    offsets, weights = (
        part.take(filled_up, 1, mode="clip").reshape(-1, CPU_LANES, taps).swapaxes(1, 2) for part in parts
    )
    return Table(_uploaded(_with_windows(offsets, weights, cols * channels)), taps)


@_kept
def rows_down(recipe: Recipe, sum_type: DType, is_area: bool) -> Table:
    """Taps by row, and then each row's advance."""
    indices, weights = _as_words(recipe, sum_type)
    advances = () if is_area else (_advances(indices),)
    return Table(_uploaded(np.stack([indices, weights], axis=2), *advances), indices.shape[1], 2 * indices.size)


@_kept
def tiles_across(recipe: Recipe, sum_type: DType) -> Table:
    """Taps by number and then by pixel."""
    indices, weights = _as_words(recipe, sum_type)
    return Table(_uploaded(np.stack([indices.T, weights.T], axis=2)), indices.shape[1])


@_kept
def tiles_down(recipe: Recipe, sum_type: DType) -> Table:
    """Each tile's source rows, and then for each row the first of these that it takes, and its weights."""
    indices, weights = _as_words(recipe, sum_type)
    taps, advances, rows = indices.shape[1], _advances(indices), np.arange(len(indices))
    # Listed in the order of their use, the source rows of each row of the result stand side by side.
    listed, firsts = indices[np.arange(taps) >= taps - advances[:, None]], advances.cumsum() - taps
    ends = firsts.searchsorted(firsts + (KEPT_ROWS - taps), "right")
    tile_rows = int((ends - rows)[ends < len(rows)].min(initial=_MOST_TILE_ROWS))
    tops = firsts[::tile_rows]
    kept = listed.take(tops[:, None] + np.arange(KEPT_ROWS), mode="clip")
    uses = np.column_stack([firsts - tops[rows // tile_rows], weights])
    return Table(_uploaded(kept, uses), taps, kept.size, tile_rows)


def _as_words(recipe: Recipe, sum_type: DType) -> tuple[HostArray, HostArray]:
    indices, weights = recipe.taps()
    return indices, weights.astype(F32).view(S32) if sum_type == F32 else weights


def _uploaded(*parts: HostArray) -> Block:
    return constant(np.concatenate([part.ravel() for part in parts], dtype=S32))


def _advances(indices: HostArray) -> HostArray:
    """For each row, how many of its source rows do not follow on from those of the row before."""
    taps = indices.shape[1]
    advances = np.full(len(indices), taps, S32)
    for advance in reversed(range(taps)):
        advances[1:][(indices[1:, : taps - advance] == indices[:-1, advance:]).all(axis=1)] = advance
    return advances


def _with_windows(offsets: HostArray, weights: HostArray, row_elements: int) -> HostArray:
    """Taps by run, tap and lane, with their windows. A run has none unless each half of each tap fits one."""
    halves = offsets.reshape(*offsets.shape[:2], 2, -1)
    starts = np.minimum(halves.min(axis=3, keepdims=True), row_elements - _WINDOW_ELEMENTS)
    fits = ((starts >= 0) & (halves < starts + _WINDOW_ELEMENTS)).all(axis=(1, 2, 3), keepdims=True)
    windows = np.where(fits, starts, _NO_WINDOW)[..., 0]
    return np.concatenate([(halves - starts * fits).reshape(offsets.shape), weights, windows], axis=2)
