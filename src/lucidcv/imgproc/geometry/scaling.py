"""resize, pyrDown and pyrUp."""

from __future__ import annotations

from collections.abc import Sequence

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
from ...types import F32, S32
from ...umat import Array
from . import support
from .interpolation import Axis, plan_resize, read_interpolation
from .separable import Resampling, Rounding, Taps, check_sides, in_floats, resample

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
        x, y = Axis.stretched(image.cols, size[0]), Axis.stretched(image.rows, size[1])
    else:
        x, y = (Axis(n, round(n * zoom), zoom) for n, zoom in zip((image.cols, image.rows), zooms, strict=True))
        if min(x.result, y.result) < 1:
            raise BadArgument(f"fx={fx} and fy={fy} leave no pixels; give larger factors, or a dsize above 0")
    out = image.output(dst, rows=y.result, cols=x.result)
    resample(image, out, plan_resize(x, y, mode, image.dtype, image.channels))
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
    check_sides(cols * image.channels, rows)
    return _pyramid_step(image, dst, _halving(image.cols, cols, border), _halving(image.rows, rows, border), bits=4)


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
    check_sides(cols * image.channels, rows)
    # Of an odd size's extra pixel, cv2 makes a copy of the last column, but of the last row but one.
    across = _doubling(image.cols).at(np.minimum(np.arange(cols), 2 * image.cols - 1))
    down = _doubling(image.rows).at(np.r_[: 2 * image.rows, 2 * image.rows - 2][:rows])
    return _pyramid_step(image, dst, across, down, bits=3)


def read_size(value: Sequence[int] | None, name: str) -> tuple[int, int] | None:
    """A width and height, or None where cv2 reads them as not given."""
    size = (0, 0) if value is None else pair(value, name)
    return size if min(size) > 0 else None


def _halving(source: int, result: int, border: int) -> Taps:
    bordered = np.pad(np.arange(source), (2, 3), _PAD_MODES[border])  # type: ignore[call-overload]
    return Taps(bordered[2 * np.arange(result)[:, None] + np.arange(5)], np.tile([1, 4, 6, 4, 1], (result, 1)))


def _doubling(source: int) -> Taps:
    bordered = np.r_[min(1, source - 1), :source, source - 1]
    return Taps(
        bordered[np.arange(2 * source)[:, None] // 2 + np.arange(3)], np.tile([[1, 6, 1], [0, 4, 4]], (source, 1))
    )


def _pyramid_step(image: Image, dst: Array | None, across: Taps, down: Taps, bits: int) -> Array:
    """Resample with whole weights that add up to 2 ** `bits` each way."""
    out = image.output(dst, rows=len(down.indices), cols=len(across.indices))
    if image.dtype == F32:
        resample(image, out, in_floats(across, Taps(down.indices, down.weights / 4**bits), F32))
    else:
        resample(image, out, Resampling(across, down, Rounding.SHIFTED, S32, shift=2 * bits))
    return out.deliver()
