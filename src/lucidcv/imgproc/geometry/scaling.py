"""resize, pyrDown and pyrUp."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from ...constants.flags import (
    BORDER_DEFAULT,
    BORDER_REFLECT,
    BORDER_REFLECT_101,
    BORDER_REPLICATE,
    BORDER_WRAP,
    INTER_LINEAR,
)
from ...core.border import read_border
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import pair, real
from ...errors import BadArgument
from ...types import F32, S32, DType
from ...umat import Array
from . import support
from .interpolation import choose_resampling, read_interpolation
from .resampling import plan_resampling
from .taps import Axis, Recipe, Resampling, Rounding, Taps, check_sides, in_floats, stretched

# NumPy's names for the borders that pyrDown takes.
_PAD_MODES = {BORDER_REPLICATE: "edge", BORDER_REFLECT: "symmetric", BORDER_WRAP: "wrap", BORDER_REFLECT_101: "reflect"}


@operation(support.RESIZE)
def resize(
    src: Array,
    dsize: Sequence[int] | None,
    dst: Array | None = None,
    fx: float = 0,
    fy: float = 0,
    interpolation: int = INTER_LINEAR,
) -> Array:
    """Scale to `dsize` (width, height), or by the factors `fx` and `fy` if that is None or (0, 0)."""
    image = read_image(src)
    mode = read_interpolation(interpolation)
    zooms = real(fx, "fx", finite=True), real(fy, "fy", finite=True)
    if size := read_size(dsize, "dsize"):
        x, y = stretched(image.cols, size[0]), stretched(image.rows, size[1])
    else:
        x, y = (Axis(n, round(n * zoom), zoom) for n, zoom in zip((image.cols, image.rows), zooms, strict=True))
        if min(x.result, y.result) < 1:
            raise BadArgument(f"fx={fx} and fy={fy} leave no pixels; give larger factors, or a dsize above 0")
    out = image.output(dst, rows=y.result, cols=x.result)
    resampling = choose_resampling(x, y, mode, image.dtype, image.channels)
    plan_resampling(image.device, resampling, image.dtype, image.channels)(image, out, x, y)
    return out.deliver()


@operation(support.PYR_DOWN)
def pyrDown(
    src: Array, dst: Array | None = None, dstsize: Sequence[int] | None = None, borderType: int = BORDER_DEFAULT
) -> Array:
    """Blur with a 5x5 Gaussian, and keep every second row and column."""
    image = read_image(src)
    border = read_border(borderType, list(_PAD_MODES))
    cols, rows = read_size(dstsize, "dstsize") or ((image.cols + 1) // 2, (image.rows + 1) // 2)
    if max(abs(2 * cols - image.cols), abs(2 * rows - image.rows)) > 2:
        raise BadArgument(f"dstsize must be within a pixel of half {image.cols}x{image.rows}, not {cols}x{rows}")
    out = image.output(dst, rows=rows, cols=cols)
    return _pyramid_step(image, out, _halving, 4, (image.cols, cols, border), (image.rows, rows, border))


@operation(support.PYR_UP)
def pyrUp(
    src: Array, dst: Array | None = None, dstsize: Sequence[int] | None = None, borderType: int = BORDER_DEFAULT
) -> Array:
    """Double the rows and columns, and blur with a 5x5 Gaussian."""
    image = read_image(src)
    read_border(borderType, [BORDER_DEFAULT])
    cols, rows = read_size(dstsize, "dstsize") or (2 * image.cols, 2 * image.rows)
    if max(abs(cols - 2 * image.cols), abs(rows - 2 * image.rows)) > 1:
        raise BadArgument(f"dstsize must be within a pixel of twice {image.cols}x{image.rows}, not {cols}x{rows}")
    # Of an odd size's extra pixel, cv2 makes a copy of the last column, but of the last row but one.
    out = image.output(dst, rows=rows, cols=cols)
    return _pyramid_step(image, out, _doubling, 3, (image.cols, cols, -1), (image.rows, rows, -2))


def read_size(value: Sequence[int] | None, name: str) -> tuple[int, int] | None:
    """A width and height, or None where cv2 reads them as not given."""
    size = (0, 0) if value is None else pair(value, name)
    return size if size[0] > 0 and size[1] > 0 else None


def _halving(lengths: tuple[int, int, int]) -> Taps:
    source, result, border = lengths
    bordered = np.pad(np.arange(source), (2, 3), _PAD_MODES[border])  # type: ignore[call-overload]
    return Taps(bordered[2 * np.arange(result)[:, None] + np.arange(5)], np.tile([1, 4, 6, 4, 1], (result, 1)))


def _doubling(lengths: tuple[int, int, int]) -> Taps:
    """A pixel past twice the source repeats the one at `extra` from there."""
    source, result, extra = lengths
    bordered = np.r_[min(1, source - 1), :source, source - 1]
    positions = np.r_[: 2 * source, 2 * source + extra][:result]
    return Taps(bordered[positions[:, None] // 2 + np.arange(3)], np.array([[1, 6, 1], [0, 4, 4]])[positions % 2])


def _scaled(recipe: Recipe, factor: float, lengths: tuple[int, ...]) -> Taps:
    indices, weights = recipe(lengths)
    return Taps(indices, weights * factor)


def _pyramid_step(image: Image, out: Image, recipe: Recipe, bits: int, *lengths: tuple[int, ...]) -> Array:
    check_sides(out.cols * out.channels, out.rows)
    plan_resampling(image.device, _in_whole_weights(recipe, bits, image.dtype), image.dtype, image.channels)(
        image, out, *lengths
    )
    return out.deliver()


@cache
def _in_whole_weights(recipe: Recipe, bits: int, dtype: DType) -> Resampling:
    """For weights that add up to 2 ** `bits` each way."""
    if dtype == F32:
        return replace(in_floats(recipe, partial(_scaled, recipe, 0.25**bits), F32), has_spare_taps=recipe is _doubling)
    return Resampling(recipe, recipe, Rounding.HALF_UP, S32, shift=2 * bits)
