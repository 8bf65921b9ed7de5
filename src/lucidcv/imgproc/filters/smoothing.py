"""Box and Gaussian filters, and the threshold against a local mean that builds on them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ...constants.flags import (
    ADAPTIVE_THRESH_GAUSSIAN_C,
    ADAPTIVE_THRESH_MEAN_C,
    ALGO_HINT_DEFAULT,
    BORDER_CONSTANT,
    BORDER_DEFAULT,
    BORDER_REPLICATE,
    THRESH_BINARY,
    THRESH_BINARY_INV,
)
from ...core.border import read_border
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import flag, one_of, pair, real, whole
from ...errors import BadArgument
from ...expression.nodes import Node
from ...expression.numbers import Given, number
from ...expression.ops import cast, compare, where
from ...runtime import current_device
from ...types import F32, F64, S16, S32, S64, U8, U16, U32, U64, DType
from ...umat import Array, evaluate
from .coefficients import fixed_point_gaussian, gaussian_weights
from .fold import RESULT_DEPTHS, Fold, Line, float_work, largest, read_depth
from .separable import filter_separably
from .support import ADAPTIVE_THRESHOLD, BLUR, BOX_FILTER, GAUSSIAN_BLUR, SQR_BOX_FILTER
from .window import LONGEST_WINDOW, Window, centred, read_anchor

# Up to this area, cv2 divides an 8-bit box's sum in fixed point, with this many bits.
_LARGEST_FIXED_POINT_BOX, _BOX_SHIFT = 256, 23


@operation(BLUR)
def blur(
    src: Array,
    ksize: Sequence[int],
    dst: Array | None = None,
    anchor: Sequence[int] = (-1, -1),
    borderType: int = BORDER_DEFAULT,
) -> Array:
    """The mean of the box around each pixel."""
    return boxFilter(src, -1, ksize, dst, anchor, True, borderType)


@operation(BOX_FILTER)
def boxFilter(
    src: Array,
    ddepth: int,
    ksize: Sequence[int],
    dst: Array | None = None,
    anchor: Sequence[int] = (-1, -1),
    normalize: bool = True,
    borderType: int = BORDER_DEFAULT,
) -> Array:
    """The mean of the box around each pixel, or its sum."""
    image = read_image(src)
    result = read_depth(ddepth, image.dtype, RESULT_DEPTHS + (S32,) * (image.dtype.kind != "f"))
    return _box(image, dst, result, _read_box(ksize, anchor, borderType), normalize, squared=False)


@operation(SQR_BOX_FILTER)
def sqrBoxFilter(
    src: Array,
    ddepth: int,
    ksize: Sequence[int],
    dst: Array | None = None,
    anchor: Sequence[int] = (-1, -1),
    normalize: bool = True,
    borderType: int = BORDER_DEFAULT,
) -> Array:
    """The mean of the squares in the box around each pixel, or their sum."""
    image = read_image(src)
    result = read_depth(ddepth, F64 if image.dtype.kind == "f" else F32, RESULT_DEPTHS + (S32,) * (image.dtype == U8))
    return _box(image, dst, result, _read_box(ksize, anchor, borderType), normalize, squared=True)


@operation(GAUSSIAN_BLUR)
def GaussianBlur(
    src: Array,
    ksize: Sequence[int] | None,
    sigmaX: float,
    dst: Array | None = None,
    sigmaY: float = 0,
    borderType: int = BORDER_DEFAULT,
    hint: int = ALGO_HINT_DEFAULT,
) -> Array:
    """Blur with a Gaussian. A size of 0 follows from the sigma, and a sigma of 0 from the size."""
    image, border = read_image(src), read_border(borderType)
    whole(hint, "hint")
    sigma_x, sigma_y = real(sigmaX, "sigmaX", finite=True), real(sigmaY, "sigmaY", finite=True)
    sigma_y = sigma_y if sigma_y > 0 else sigma_x
    width, height = (0, 0) if ksize is None else pair(ksize, "ksize")
    # cv2 leaves an image of one row or column unblurred along that axis.
    width = 1 if image.cols == 1 and border != BORDER_CONSTANT else _gaussian_size(width, sigma_x, image.dtype)
    height = 1 if image.rows == 1 and border != BORDER_CONSTANT else _gaussian_size(height, sigma_y, image.dtype)
    out = image.output(dst)
    filter_separably(
        image, out, centred((width, height), border), *_gaussian(image.dtype, width, height, sigma_x, sigma_y)
    )
    return out.deliver()


@operation(ADAPTIVE_THRESHOLD)
def adaptiveThreshold(
    src: Array,
    maxValue: float,
    adaptiveMethod: int,
    thresholdType: int,
    blockSize: int,
    C: float,
    dst: Array | None = None,
) -> Array:
    """`maxValue` where a pixel is above the mean of its block less `C`, else 0; or the reverse."""
    image = read_image(src)
    methods = {ADAPTIVE_THRESH_MEAN_C: False, ADAPTIVE_THRESH_GAUSSIAN_C: True}
    gaussian = one_of(adaptiveMethod, "adaptiveMethod", methods, "ADAPTIVE_THRESH_MEAN_C or ADAPTIVE_THRESH_GAUSSIAN_C")
    kinds = {THRESH_BINARY: False, THRESH_BINARY_INV: True}
    inverted = one_of(thresholdType, "thresholdType", kinds, "THRESH_BINARY or THRESH_BINARY_INV")
    size = whole(blockSize, "blockSize", 3, LONGEST_WINDOW)
    if size % 2 == 0:
        raise BadArgument(f"blockSize must be odd, not {size}")
    offset = min(max(real(C, "C", finite=True), -256), 256)
    level = round(min(max(real(maxValue, "maxValue", finite=True), 0), 255))

    window, mean = centred((size, size), BORDER_REPLICATE), image.output()
    if gaussian:
        x, y = (gaussian_weights(size if side > 1 else 1, 0) for side in (image.cols, image.rows))
        filter_separably(image, mean, centred((len(x), len(y)), window.border), Fold("WEIGHTED", F32), (x, y))
    else:
        filter_separably(image, mean, window, _box_fold(U8, U8, size * size, normalize=True, squared=False))
    least = -(math.floor(offset) if inverted else math.ceil(offset))
    levels = (0, level) if inverted else (level, 0)
    return evaluate(_above_mean, image.umat.reshape(mean.umat.shape), mean.umat, least, *levels, dst=dst)


def _above_mean(pixel: Node, mean: Node, least: Given, above: Given, below: Given) -> Node:
    excess = cast(pixel, S16) - cast(mean, S16)
    return where(compare(excess, ">", number(least, S16)), number(above, U8), number(below, U8))


def _gaussian(dtype: DType, width: int, height: int, sigma_x: float, sigma_y: float) -> tuple[Fold, tuple[Line, Line]]:
    """The arithmetic and the weights that cv2 blurs with."""
    if dtype.kind != "u":
        weights = gaussian_weights(width, sigma_x), gaussian_weights(height, sigma_y)
        return Fold("WEIGHTED", float_work(dtype, dtype)), weights
    bits = 8 * dtype.itemsize
    x, y = fixed_point_gaussian(width, sigma_x, bits), fixed_point_gaussian(height, sigma_y, bits)
    if bits == 16:
        return Fold("WEIGHTED", U64, delta=1 << 31, shift=32, row_work=U32), (x, y)
    if math.gcd(*x, *y) % 16:
        row_work = current_device().tuning.gaussian_row_sum
        return Fold("WEIGHTED", F32, delta=1 << 15, shift=16, row_work=row_work), (x, y)
    return Fold("WEIGHTED", U16, delta=128, shift=8), ([weight // 16 for weight in x], [weight // 16 for weight in y])


def _gaussian_size(size: int, sigma: float, dtype: DType) -> int:
    if size <= 0 < sigma:
        size = round(min(sigma, LONGEST_WINDOW) * (6 if dtype == U8 else 8) + 1) | 1
    if not 0 < size <= LONGEST_WINDOW or size % 2 == 0:
        raise BadArgument(f"ksize must be odd and below {LONGEST_WINDOW}, or 0 beside a positive sigma; it is {size}")
    return size


def _read_box(ksize: Any, anchor: Any, border: Any) -> Window:
    size = pair(ksize, "ksize", 1, LONGEST_WINDOW)
    return Window(size, read_anchor(anchor, size), read_border(border))


def _box(image: Image, dst: Any, result: DType, window: Window, normalize: bool, *, squared: bool) -> Array:
    out = image.output(dst, dtype=result)
    normalize = flag(normalize, "normalize")
    fold = _box_fold(image.dtype, result, math.prod(window.size), normalize=normalize, squared=squared)
    filter_separably(image, out, window, fold)
    return out.deliver()


@lru_cache(maxsize=256)
def _box_fold(source: DType, result: DType, area: int, *, normalize: bool, squared: bool) -> Fold:
    work = float_work(source, result)
    if source.kind != "f":
        bound = largest(source) ** (1 + squared) * area
        work = next(
            (dtype for dtype in (U16, S32, S64) if bound <= np.iinfo(dtype).max and np.can_cast(source, dtype)), work
        )
    if source == result == U8 and normalize and not squared and 1 < area <= _LARGEST_FIXED_POINT_BOX:
        reciprocal, remainder = divmod(1 << _BOX_SHIFT, area)
        rounds_up = 2 * remainder >= area
        return Fold("SUM", work, area // 2 + (not rounds_up), reciprocal + rounds_up, _BOX_SHIFT)
    return Fold("SUM_OF_SQUARES" if squared else "SUM", work, scale=1 / area if normalize and area > 1 else 1)
