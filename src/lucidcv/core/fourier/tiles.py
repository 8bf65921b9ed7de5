"""The correlation of an image with a large template, as a product of spectra.

The image is cut into tiles that overlap by the template's size. As the template is real, two tiles go through one
complex transform, as its real and its imaginary part.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from ...constants import BORDER_CONSTANT
from ...dispatch import Image
from ...expression.ops import integer_range
from ...integers import ceil_div
from ...runtime import Device, Source, current_device, launch
from ...types import DType
from ...umat import UMat, empty
from .lines import slowness
from .planes import backward, forward
from .recipes import CPU_LANES, cost_of, smooth_lengths

_TILES = Source(__file__, "tiles.cl")

#: (x, y) or (width, height).
Size = tuple[int, int]

# Tiles that are longer than this, and than four templates, save next to nothing.
_AMPLE_SIDE = 2048
_SIDES_TRIED = 5
# A work-item takes at least so many, to repay finding its tile.
_FEWEST_NUMBERS = 4
# So few results leave a device idle, and take as long as this many for each compute unit.
_FEWEST_RESULTS = 1024


class Tiling(NamedTuple):
    """How an image is cut up."""

    dtype: DType
    size: Size
    #: The tiles across and down.
    grid: Size
    #: The results that a tile gives, and so the step to the next.
    advance: Size

    @property
    def pairs(self) -> int:
        return ceil_div(self.grid[0] * self.grid[1], 2)

    @property
    def plane_bytes(self) -> int:
        return 2 * self.size[0] * self.size[1] * self.dtype.itemsize


def tiling_if_quicker(image: Image, results: Size, template: Size, dtype: DType, product_cost: float) -> Tiling | None:
    """The best tiling to compute in `dtype`, unless it lacks room or plain sums are quicker.

    Those take `product_cost` for each element of the result, in the unit of `cost_of`.
    """
    device, planes = image.device, image.count * image.channels
    plain_cost = product_cost * max(planes * results[0] * results[1], _FEWEST_RESULTS * device.compute_units)
    cost, tiling = _best_tiling(device, dtype, results, template, image.count)
    has_room = planes * tiling.plane_bytes <= device.max_allocation
    return tiling if has_room and cost * image.channels + device.tuning.spectra_start < plain_cost else None


def correlate(
    image: Image,
    template: Image,
    out: Image,
    tiling: Tiling,
    *,
    whole: bool,
    anchor: Size = (0, 0),
    border: int = BORDER_CONSTANT,
    delta: float = 0,
) -> None:
    """Fill `out` with `delta` plus the sums of products, for each channel or, if it has only one, over all of them.

    `whole` says that the sums are integers, which makes them exact.
    """
    dtype, (width, height), grid, advance = tiling
    responses = _planes(template.count * template.channels, tiling)
    _cut(template, responses, template.rows, tiling._replace(grid=(1, 1)), (0, 0), BORDER_CONSTANT, 0)
    forward(Image(responses), Image(responses), rows=template.rows, scale=1 / (width * height))

    units, channels, summed = image.count * tiling.pairs, image.channels, out.channels < image.channels
    room = min(image.device.tuning.spectra_bytes, image.device.max_allocation)
    at_once = ceil_div(units, ceil_div(units, max(room // (channels * tiling.plane_bytes), 1)))
    scratch = _planes(at_once * channels, tiling)
    for first in range(0, units, at_once):
        count = min(at_once, units - first)
        tiles = scratch[: count * channels]
        _cut(image, tiles, height, tiling, anchor, border, first)
        forward(Image(tiles), Image(tiles))
        args: tuple[Any, ...] = (tiles, responses, (template.count, template.channels), summed, tiling.size)
        _launch("multiply_spectra", (width, height, count), (*args, tiling.pairs, first), dtype, dtype, channels)
        products = Image(tiles[::channels] if summed else tiles)
        backward(products, products, rows=advance[1])
        args = (tiles, channels, out, (out.cols, out.rows), whole, delta, tiling.size, grid, advance, first)
        _launch("paste_tiles", (*advance, count * out.channels), args, dtype, out.dtype, out.channels)


@lru_cache(1024)
def _best_tiling(device: Device, dtype: DType, results: Size, template: Size, count: int) -> tuple[float, Tiling]:
    """The cheapest, and its cost for one channel of `count` images."""

    def costed(size: Size) -> tuple[float, Tiling]:
        advance = size[0] - template[0] + 1, size[1] - template[1] + 1
        tiling = Tiling(dtype, size, (ceil_div(results[0], advance[0]), ceil_div(results[1], advance[1])), advance)
        transform = size[1] * _line_cost(device, dtype, size[0]) + size[0] * _line_cost(device, dtype, size[1])
        return transform * (2 * tiling.pairs * count + 0.5), tiling

    widths, heights = (_good_sides(device, dtype, *sides) for sides in zip(results, template, strict=True))
    return min(map(costed, product(widths, heights)), key=lambda option: option[0])


@lru_cache(1024)
def _good_sides(device: Device, dtype: DType, results: int, template: int) -> list[int]:
    """The best lengths of a tile along one axis. They are whole vectors, and hold at least one of results."""
    longest = min(2 * (results + template), max(4 * template, _AMPLE_SIDE))
    vectors = list(smooth_lengths(ceil_div(template - 1, CPU_LANES) + 1))
    while vectors[-1] * CPU_LANES < longest:
        vectors += smooth_lengths(vectors[-1] + 1)

    def cost(side: int) -> float:
        return (ceil_div(results, side - template + 1) + 0.25) * _line_cost(device, dtype, side)

    return sorted((count * CPU_LANES for count in vectors), key=cost)[:_SIDES_TRIED]


def _line_cost(device: Device, dtype: DType, length: int) -> float:
    return cost_of(length) * slowness(device, dtype, length)


def _planes(count: int, tiling: Tiling) -> UMat:
    planes: UMat = empty((count, tiling.size[1], tiling.size[0], 2), tiling.dtype)
    return planes


def _cut(image: Image, tiles: UMat, rows: int, tiling: Tiling, anchor: Size, border: int, first: int) -> None:
    args = (image, (image.cols, image.rows), anchor, border, tiles, rows, *tiling[1:], first)
    _launch("cut_tiles", (tiling.size[0], rows, len(tiles)), args, tiling.dtype, image.dtype, image.channels)


def _launch(
    name: str, numbers: tuple[int, int, int], args: tuple[Any, ...], dtype: DType, pixel: DType, channels: int
) -> None:
    lanes, span, group = current_device().tuning.spectrum_rows
    saturates = pixel.kind != "f"
    lowest, highest = integer_range(pixel) if saturates else (0, 0)
    limits = {"SATURATES": saturates, "LOWEST": f"({lowest})", "HIGHEST": highest}
    kernel = _TILES.kernel(name, T=dtype, PIXEL=pixel, CN=channels, LANES=lanes, **limits)
    launch(kernel, (ceil_div(numbers[0], max(span, _FEWEST_NUMBERS)), *numbers[1:]), *args, group=group)
