"""Filter kernels and structuring elements, computed on the host."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ...constants.depths import CV_32F, CV_64F
from ...constants.flags import MORPH_CROSS, MORPH_DIAMOND, MORPH_ELLIPSE, MORPH_RECT
from ...dispatch.arguments import one_of, optional_flag, pair, real, whole
from ...dispatch.naming import named
from ...errors import BadArgument
from ...types import F32, F64, U8, DType, HostArray
from .fold import Line
from .window import LONGEST_WINDOW, read_anchor

# The kernels that cv2 uses when no sigma is given, in 256ths.
_SMALL_GAUSSIANS = {
    1: (256,),
    3: (64, 128, 64),
    5: (16, 64, 96, 64, 16),
    7: (8, 28, 56, 72, 56, 28, 8),
    9: (4, 13, 30, 51, 60, 51, 30, 13, 4),
}
_SCHARR = ((3.0, 10.0, 3.0), (-1.0, 0.0, 1.0))
_LARGEST_SOBEL = 31
_SHAPES = dict.fromkeys((MORPH_RECT, MORPH_CROSS, MORPH_ELLIPSE, MORPH_DIAMOND))


@lru_cache(maxsize=16)
def gaussian_weights(size: int, sigma: float) -> tuple[float, ...]:
    """`size` weights that sum to 1. Without a positive `sigma`, it follows from the size."""
    if sigma <= 0 and size in _SMALL_GAUSSIANS:
        return tuple(weight / 256 for weight in _SMALL_GAUSSIANS[size])
    sigma, middle = sigma if sigma > 0 else 0.15 * size + 0.35, (size - 1) / 2
    # cv2 puts both middle taps of an even size at the peak.
    peak = [1.0] * (2 - size % 2)
    side = [math.exp(-0.5 * (far := (middle - tap) / sigma) * far) for tap in range((size - 1) // 2)]
    total = 2 * sum(side) + len(peak)
    return tuple([weight / total for weight in side + peak + side[::-1]])


@lru_cache(maxsize=16)
def fixed_point_gaussian(size: int, sigma: float, bits: int) -> tuple[int, ...]:
    """An odd number of Gaussian weights as integers that sum to 2**bits, each taking up the last one's error."""
    side, error, one = [], 0.0, 1 << bits
    for weight in gaussian_weights(size, sigma)[: size // 2]:
        wanted = weight * one + error
        side.append(nearest := round(wanted))
        error = wanted - nearest
    return *side, one - 2 * sum(side), *side[::-1]


def derivative_weights(dx: Any, dy: Any, ksize: Any, *, normalize: bool = False) -> tuple[Line, Line]:
    """Sobel's weights along a row and along a column, or Scharr's if `ksize` is not positive."""
    orders = whole(dx, "dx", 0), whole(dy, "dy", 0)
    return _derivative_weights(orders, whole(ksize, "ksize", high=_LARGEST_SOBEL), normalize)


@lru_cache(maxsize=256)
def _derivative_weights(orders: tuple[int, int], size: int, normalize: bool) -> tuple[Line, Line]:
    if size <= 0:
        if sum(orders) != 1:
            raise BadArgument(
                f"Scharr's filter is a first derivative: dx and dy must be 1 and 0, or 0 and 1, not {orders}"
            )
        smoothing = tuple(weight / (32 if normalize else 1) for weight in _SCHARR[0])
        return (_SCHARR[1], smoothing) if orders[0] else (smoothing, _SCHARR[1])
    if size % 2 == 0:
        raise BadArgument(f"ksize must be odd, not {size}")
    if not any(orders):
        raise BadArgument("dx and dy are both 0; ask for a derivative along at least one axis")
    x, y = (_sobel_weights(order, 3 if size == 1 and order else size, normalize) for order in orders)
    return x, y


def _sobel_weights(order: int, size: int, normalize: bool) -> Line:
    smoothings = size - 1 - order
    if smoothings < 0:
        raise BadArgument(f"a derivative of order {order} needs a ksize above {order}")
    weights = np.array([math.comb(smoothings, index) for index in range(smoothings + 1)], F64)
    for _ in range(order):
        weights = np.convolve(weights, (-1, 1))
    return tuple((weights / 2**smoothings if normalize else weights).tolist())


@named
def getGaussianKernel(ksize: int, sigma: float, ktype: int = CV_64F) -> HostArray:
    """A column of Gaussian weights that sum to 1."""
    weights = gaussian_weights(whole(ksize, "ksize", 1, LONGEST_WINDOW), real(sigma, "sigma", finite=True))
    return _column(weights, ktype)


@named
def getDerivKernels(
    dx: int,
    dy: int,
    ksize: int,
    kx: HostArray | None = None,
    ky: HostArray | None = None,
    normalize: bool = False,
    ktype: int = CV_32F,
) -> tuple[HostArray, HostArray]:
    """The two columns of weights that make `sepFilter2D` a Sobel filter, or a Scharr filter for FILTER_SCHARR."""
    normalize = optional_flag(normalize, "normalize")
    x, y = (_column(weights, ktype) for weights in derivative_weights(dx, dy, ksize, normalize=normalize))
    return _written(x, kx), _written(y, ky)


@named
def getStructuringElement(shape: int, ksize: Sequence[int], anchor: Sequence[int] = (-1, -1)) -> HostArray:
    """A rectangle, cross, ellipse or diamond of ones, for `erode`, `dilate` and `morphologyEx`."""
    one_of(shape, "shape", _SHAPES, "MORPH_RECT, MORPH_CROSS, MORPH_ELLIPSE or MORPH_DIAMOND")
    width, height = pair(ksize, "ksize", 1, 2**15)
    anchor_x, anchor_y = read_anchor(anchor, (width, height))
    ys, xs = np.ogrid[:height, :width]
    if shape == MORPH_RECT:
        return np.ones((height, width), U8)
    if shape == MORPH_CROSS:
        return ((xs == anchor_x) | (ys == anchor_y)).astype(U8)
    radius_x, radius_y = width // 2, height // 2
    reach = radius_y - np.abs(ys - radius_y)
    if shape == MORPH_ELLIPSE:
        reach = np.rint(radius_x * np.sqrt((radius_y**2 - (ys - radius_y) ** 2) * (1 / max(radius_y, 1) ** 2)))
    return (np.abs(xs - radius_x) <= reach).astype(U8)


def _column(weights: Line, ktype: Any) -> HostArray:
    dtype: DType = one_of(ktype, "ktype", {CV_32F: F32, CV_64F: F64}, "CV_32F or CV_64F")
    return np.array(weights, dtype).reshape(-1, 1)


def _written(result: HostArray, target: Any) -> HostArray:
    """`target` filled with `result` if it fits, as cv2 treats an output array."""
    if isinstance(target, np.ndarray) and (target.shape, target.dtype) == (result.shape, result.dtype):
        target[...] = result
        return target
    return result
