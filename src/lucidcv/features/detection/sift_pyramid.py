"""SIFT's Gaussian pyramid, which is made in bands of rows where the device cannot hold it whole."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...dispatch import Image
from ...errors import Unsupported
from ...integers import ceil_div, rounded_up
from ...runtime import Budget, Plan, Source, constant, current_device, launch, launch_planned
from ...runtime.memory import Block
from ...types import F32, S32
from ...umat import UMat, empty, replayed

_FIRST_LAYERS = Source(__file__, "sift_pyramid.cl")
_BLUR = Source(__file__, "sift_blur.cl")

#: The octave of the image at twice its size.
DOUBLED = -1
# The blur that a photograph is taken to have.
_CAMERA_SIGMA = 0.5
_LONGEST_REACH = 127
# A row is whole turns of blur_strips's inner loops.
_ROW_ALIGNMENT = 64
# Offsets in floats must fit 32 bits.
_MOST_BYTES = 4 << 30
# A CPU's strip, and its ring of 64 KiB.
_WIDEST_STRIP, _STRIP_ROWS, _RING_FLOATS = 512, 192, 16384
# A GPU's tile: the rows that it holds with its margin, and its work-group. The second is for long reaches.
_USUAL_TILE, _TALL_TILE = (96, (16, 16)), (384, (4, 64))
# A small layer is cut into at least so many rows of tiles, as the launch lasts as long as one tile does.
_FEWEST_TILES_DOWN = 16


class Band(NamedTuple):
    """Some rows of each layer of an octave. Its layers follow each other in a buffer, from the float `start` on."""

    octave: int
    start: int
    step: int
    cols: int
    #: It holds `rows` rows from `top` on. Those from `first` to `end` are its own, and the others are a margin.
    rows: int
    top: int
    first: int
    end: int
    octave_rows: int

    def offset(self, layer: int, row: int = 0) -> int:
        return self.start + (layer * self.rows + row) * self.step


class Blurs(NamedTuple):
    """What decides the pixels of the layers."""

    sigma: float
    #: The layers in which the blur doubles. An octave has three more.
    layers: int
    first_octave: int
    is_precise: bool

    @property
    def depth(self) -> int:
        return self.layers + 3

    def sigmas(self) -> list[float]:
        """The blur that makes the first layer from the image, and each other from the one before."""
        wanted, present = F32.type(self.sigma), F32.type(_CAMERA_SIGMA * 2**-self.first_octave)
        growth = 2 ** (1 / self.layers)
        totals = [self.sigma * growth**layer for layer in range(self.depth - 1)]
        first = np.sqrt(max(wanted * wanted - present * present, F32.type(0.01)))
        return [float(first), *(math.sqrt((total * growth) ** 2 - total**2) for total in totals)]


class Part(NamedTuple):
    """What the device holds at one time: one band, or the whole of all octaves from some octave on."""

    pixels: UMat
    bands: tuple[Band, ...]

    def table(self) -> Block:
        return constant(np.array(self.bands, S32))


class Pyramid:
    """Each pass over it gives its parts in turn. If there are several, each pass makes them anew."""

    def __init__(self, image: Image, blurs: Blurs, octaves: int, reach: int) -> None:
        """Kernels may read `reach` rows beyond a band's own."""
        device = current_device()
        most_bytes = min(device.max_allocation, device.memory_bytes // 4, _MOST_BYTES)
        self._image, self._blurs = image.umat, blurs
        self._layout = _layout(image.cols, image.rows, blurs, octaves, reach, most_bytes // F32.itemsize)
        self._whole: Part | None = None

    def __iter__(self) -> Iterator[Part]:
        if len(self._layout) == 1:
            self._whole = self._whole or Part(_build(self._image, self._layout[0], self._blurs), self._layout[0])
            yield self._whole
            return
        source = halved = self._image
        for bands in self._layout:
            band = bands[0]
            if not band.first:
                source, halved = halved, empty((band.octave_rows // 2, band.cols // 2), F32)
            pixels = _build(source, bands, self._blurs)
            if band.octave < self._layout[-1][0].octave:
                _halve(pixels, band, self._blurs.layers, halved, band.first // 2 * (band.cols // 2), band.cols // 2)
            yield Part(pixels, bands)


def side_in(octave: int, side: int) -> int:
    """An image's width or height in an octave."""
    return 2 * side >> octave - DOUBLED


@lru_cache(maxsize=64)
def _layout(
    image_cols: int, image_rows: int, blurs: Blurs, octaves: int, reach: int, most_floats: int
) -> list[tuple[Band, ...]]:
    """The bands of each part."""
    reaches = [_reach(sigma) for sigma in blurs.sigmas()]
    if max(reaches) > _LONGEST_REACH:
        raise Unsupported(f"the device blurs over at most {_LONGEST_REACH} pixels; lower sigma or add octave layers")
    margin = rounded_up(sum(reaches) + reach, 2)
    parts: list[tuple[Band, ...]] = []
    whole: list[Band] = []
    for octave in range(blurs.first_octave, blurs.first_octave + octaves):
        cols, rows = side_in(octave, image_cols), side_in(octave, image_rows)
        step = rounded_up(cols, _ROW_ALIGNMENT)
        most_rows = most_floats // (step * blurs.depth)
        from_here_on = sum(
            rounded_up(cols >> halvings, _ROW_ALIGNMENT) * (rows >> halvings)
            for halvings in range(blurs.first_octave + octaves - octave)
        )
        if whole or from_here_on * blurs.depth < most_floats:
            start = whole[-1].offset(blurs.depth) if whole else 0
            whole.append(Band(octave, start, step, cols, rows, 0, 0, rows, rows))
            continue
        own_rows = (most_rows - 1 - 2 * margin) // 2 * 2
        if own_rows < margin // 2 or (rows // 2) * (cols // 2) > most_floats:
            raise Unsupported(f"the device's memory is too small for SIFT's pyramid of {image_cols}x{image_rows}")
        for first in range(0, rows, own_rows):
            top, end = max(first - margin, 0), min(first + own_rows, rows)
            parts.append((Band(octave, 0, step, cols, min(end + margin, rows) - top, top, first, end, rows),))
    return [*parts, tuple(whole)] if whole else parts


@replayed
def _build(source: UMat, bands: tuple[Band, ...], blurs: Blurs) -> UMat:
    """Every layer of the bands. `source` is the image, or the first layer of the first band's octave."""
    # A vector that starts in the last row may end beyond it.
    pixels = empty((bands[-1].offset(blurs.depth) + _ROW_ALIGNMENT,), F32)
    band, sigmas = bands[0], blurs.sigmas()
    if band.octave == blurs.first_octave:
        _enlarge(Image(source), pixels, band, blurs.is_precise)
        _blur(pixels, band, 1, 0, sigmas[0])
    else:
        from_source = (source, band.top * band.cols, band.cols, 1)
        size = (band.cols, band.rows)
        launch(_FIRST_LAYERS.kernel("subsample"), size, *from_source, pixels, band.start, band.step, *size)
    for number, band in enumerate(bands):
        if number:
            _halve(pixels, bands[number - 1], blurs.layers, pixels, band.start, band.step)
        for layer in range(1, blurs.depth):
            _blur(pixels, band, layer - 1, layer, sigmas[layer])
    return pixels


def _enlarge(image: Image, pixels: UMat, band: Band, is_precise: bool) -> None:
    """Put the image into the band's second layer. cv2's usual doubling moves it by a quarter of a pixel."""
    shift = -0.25 if band.octave == DOUBLED and not is_precise else 0.0
    launch(
        _FIRST_LAYERS.kernel("enlarge"),
        (ceil_div(band.cols, 8), band.rows),
        *(image, image.cols, image.rows, 2.0**band.octave, shift),
        *(pixels, band.offset(1), band.step, band.cols, band.rows, band.top),
    )


def _halve(pixels: UMat, band: Band, layer: int, target: UMat, start: int, step: int) -> None:
    size = (band.cols // 2, (band.end - band.first) // 2)
    own_rows = (pixels, band.offset(layer, band.first - band.top), band.step, 2)
    launch(_FIRST_LAYERS.kernel("subsample"), size, *own_rows, target, start, step, *size)


def _reach(sigma: float) -> int:
    return (round(8 * sigma + 1) | 1) // 2


@lru_cache(maxsize=256)
def _weights(sigma: float) -> bytes:
    """Padded as sift_blur.cl says."""
    reach = _reach(sigma)
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    return np.pad(bell / bell.sum(), (-reach % 4, 3 - reach % 4)).astype(F32).tobytes()


def _blur(pixels: UMat, band: Band, source: int, target: int, sigma: float) -> None:
    reach = _reach(sigma)
    layers = (pixels, band.offset(source), band.offset(target), band.step, band.cols, band.rows)
    args = (*layers, constant(_weights(sigma)), reach)
    if current_device().cpu_shaped:
        width = min(_RING_FLOATS // (2 * reach + 1) // _ROW_ALIGNMENT * _ROW_ALIGNMENT, _WIDEST_STRIP)
        kernel = _BLUR.kernel(
            "blur_strips", RING_VECTORS=_RING_FLOATS // 16, WIDEST_STRIP=_WIDEST_STRIP, LONGEST_REACH=_LONGEST_REACH
        )
        strips = (ceil_div(band.cols, width), ceil_div(band.rows, _STRIP_ROWS))
        launch(kernel, strips, *args, width // 16, _STRIP_ROWS, group=(1, 1))
        return
    held_rows, wish = _USUAL_TILE if 3 * reach <= _USUAL_TILE[0] else _TALL_TILE

    def planner(budget: Budget) -> Plan:
        across, down = group = budget.fit(wish)
        tile_rows = min(held_rows - 2 * reach, rounded_up(ceil_div(band.rows, _FEWEST_TILES_DOWN), down))
        kernel = _BLUR.kernel("blur_tiles", HELD_ROWS=held_rows, GROUP_X=across, GROUP_Y=down)
        return Plan(kernel, (ceil_div(band.cols, 4), ceil_div(band.rows, tile_rows) * down), group, (*args, tile_rows))

    launch_planned(planner)
