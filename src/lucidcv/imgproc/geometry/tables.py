"""Lays out taps as the tables that separable.cl, tiles.cl and bands.cl read.

Each axis has its own table, which is kept. Crops seldom repeat a size, but soon repeat a width or a height.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...integers import ceil_div, rounded_up
from ...runtime import Block, Device, current_device
from ...runtime.planning import read_only
from ...types import F32, S32, DType, HostArray
from .taps import Recipe, Taps

#: The source rows of a tile.
KEPT_ROWS = 32
#: The most bytes of a source row, and elements in a row of the result, that a work-item of bands.cl takes.
BAND_BYTES, BAND_ELEMENTS = 4096, 1024
#: The rows that it transposes together, and the bytes of each.
BAND_LANES, CHUNK_BYTES = 16, 16

_MOST_TILE_ROWS = 128
# The source rows that a work-item of bands.cl takes, unless areas are high. Tuned on Zen 3.
_BAND_TILE_ROWS = 64
_WINDOW_ELEMENTS = 32
_NO_WINDOW = -1
_ALIGNMENT = 16
# Room for the tables of every length of crop that a training job takes, or for a few hundred of 4K rows.
_KEPT_TABLES, _KEPT_BYTES = 8192, 32 << 20


@dataclass(frozen=True)
class Table:
    """One axis' taps."""

    #: Padded so that tables can follow one another in a buffer.
    words: bytes
    taps: int
    #: Where the table's second part starts, in words.
    split: int = 0
    #: The rows or elements in a tile, and the number of tiles.
    tile_length: int = 0
    tiles: int = 0

    @cached_property
    def block(self) -> Block:
        """The words on the device."""
        return read_only(current_device(), self.words)


class _Kept:
    """Tables by all that they follow from. When there are too many, the oldest go."""

    def __init__(self) -> None:
        self._tables: dict[tuple[Any, ...], Table] = {}
        self._bytes = 0
        self._lock = threading.Lock()

    def table(
        self, device: Device, lay_out: Callable[..., Table], recipe: Recipe, lengths: Any, sum_type: DType, *more: Any
    ) -> Table:
        """`lay_out(recipe(lengths), *more)` on `device`, with weights for sums of `sum_type`."""
        key = device, lay_out, recipe, lengths, sum_type, more
        if (table := self._tables.get(key)) is not None:
            return table
        indices, weights = recipe(lengths)
        table = lay_out(Taps(indices, weights.astype(F32).view(S32) if sum_type.kind == "f" else weights), *more)
        with self._lock:
            if self._tables.setdefault(key, table) is table:
                self._bytes += len(table.words)
            while len(self._tables) > _KEPT_TABLES or (self._bytes > _KEPT_BYTES and len(self._tables) > 2):
                self._bytes -= len(self._tables.pop(next(iter(self._tables))).words)
        return table


table_for = _Kept().table


def runs_across(given: Taps, cols: int, order: tuple[int, ...], is_planar: bool, lanes: int) -> Table:
    """Taps by run of `lanes` elements, from the source's channels in `order`. Planes follow one another.

    Windows lie within the first `cols` pixels of a row.
    """
    indices, weights = given
    channels, taps = len(order), indices.shape[1]
    offsets = indices[:, None] * channels + np.array(order)[:, None]
    parts = [offsets, weights[:, None].repeat(channels, axis=1)]
    parts = [part.swapaxes(0, 1) if is_planar else part.reshape(1, -1, taps) for part in parts]
    if lanes == 1:
        return Table(_joined(np.stack(parts, axis=3)), taps)
    filled_up = np.arange(rounded_up(parts[0].shape[1], lanes))
    offsets, weights = (part.take(filled_up, 1, mode="clip").reshape(-1, lanes, taps).swapaxes(1, 2) for part in parts)
    return Table(_joined(_with_windows(offsets, weights, cols * channels)), taps)


def rows_down(given: Taps, is_area: bool) -> Table:
    """Taps by row, and then each row's advance."""
    indices, weights = given
    advances = () if is_area else (_advances(indices),)
    return Table(_joined(np.stack([indices, weights], axis=2), *advances), indices.shape[1], 2 * indices.size)


def tiles_across(given: Taps) -> Table:
    """Taps by number and then by pixel."""
    indices, weights = given
    return Table(_joined(np.stack([indices.T, weights.T], axis=2)), indices.shape[1])


def tiles_down(given: Taps) -> Table:
    """Each tile's source rows, and then for each row the first of these that it takes, and its weights."""
    indices, weights = given
    taps, rows = indices.shape[1], np.arange(len(indices))
    listed, firsts = _in_order_of_use(indices, _advances(indices))
    ends = firsts.searchsorted(firsts + (KEPT_ROWS - taps), "right")
    tile_rows = int((ends - rows)[ends < len(rows)].min(initial=_MOST_TILE_ROWS))
    tops = firsts[::tile_rows]
    kept = listed.take(tops[:, None] + np.arange(KEPT_ROWS), mode="clip")
    uses = np.column_stack([firsts - tops[rows // tile_rows], weights])
    return Table(_joined(kept, uses), taps, kept.size, tile_rows)


def bands_across(given: Taps, cols: int, channels: int, itemsize: int) -> Table:
    """Each tile's first byte and chunks, and then each element's taps. It has no tiles if taps lie too far apart."""
    indices, weights = given
    taps, row_bytes, length = indices.shape[1], cols * channels * itemsize, len(indices) * channels
    pixels, channel = np.divmod(np.minimum(np.arange(rounded_up(length, BAND_LANES)), length - 1), channels)
    offsets = (indices.take(pixels, 0) * channels + channel[:, None]) * itemsize
    most = BAND_ELEMENTS
    while most >= BAND_LANES and row_bytes >= CHUNK_BYTES:
        tile_length = rounded_up(ceil_div(length, ceil_div(length, most)), BAND_LANES)
        tiles = np.arange(0, length, tile_length) * taps
        starts = np.minimum.reduceat(offsets.ravel(), tiles)
        chunks = (np.maximum.reduceat(offsets.ravel(), tiles) - starts) // CHUNK_BYTES + 1
        if chunks.max() * CHUNK_BYTES <= BAND_BYTES:
            start = starts.repeat(tile_length)[: len(offsets), None]
            within = offsets - start
            # A chunk that would pass the row's end is loaded from further left.
            within += np.maximum(start + (within | CHUNK_BYTES - 1) + 1 - row_bytes, 0)
            places = (within & ~3) * BAND_LANES + (within & 3)
            words = _joined(np.stack([starts, chunks], axis=1), np.stack([places, weights.take(pixels, 0)], axis=2))
            return Table(words, taps, 2 * len(tiles), tile_length, len(tiles))
        most //= 2
    return Table(b"", taps)


def bands_down(given: Taps, is_area: bool) -> Table:
    """Each tile's rows of the result and of the source, and then for each row its first source row and its weights."""
    indices, weights = given
    taps = indices.shape[1]
    # An area's rows are consecutive, and too many to compare one by one.
    advances = np.diff(indices[:, 0], prepend=-taps).clip(max=taps) if is_area else _advances(indices)
    listed, firsts = _in_order_of_use(indices, advances)
    tile_rows = max(_BAND_TILE_ROWS, rounded_up(4 * taps, BAND_LANES))
    advance = tile_rows + 1 - taps
    tops = np.arange(0, firsts[-1] + 1, advance)
    sources = listed.take(tops[:, None] + np.arange(tile_rows), mode="clip")
    tiles = np.column_stack([firsts.searchsorted(tops), firsts.searchsorted(tops + advance), sources])
    return Table(_joined(tiles, np.column_stack([firsts % advance, weights])), taps, tiles.size, tile_rows, len(tops))


def _in_order_of_use(indices: HostArray, advances: HostArray) -> tuple[HostArray, HostArray]:
    """A list of source rows in which those of each row of the result stand side by side, and where they start."""
    taps = indices.shape[1]
    return indices[np.arange(taps) >= taps - advances[:, None]], advances.cumsum() - taps


def _joined(*parts: HostArray) -> bytes:
    words = np.concatenate([part.ravel() for part in parts], dtype=S32).tobytes()
    return words + bytes(-len(words) % _ALIGNMENT)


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
