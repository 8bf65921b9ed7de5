"""Filters with given weights, and derivatives."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...constants.flags import BORDER_DEFAULT, FILTER_SCHARR
from ...core.border import read_border
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import check_ordinary, matrix, real, whole
from ...dispatch.host import fallback_to
from ...dispatch.support import ALL_DEPTHS
from ...errors import BadArgument
from ...expression.nodes import Node
from ...expression.numbers import Given, number
from ...expression.ops import cast, fma, saturate
from ...types import F32, S16, U8, DType, HostArray, depth_dtype
from ...umat import Array, evaluate
from .coefficients import derivative_weights
from .fold import Fold, Line, float_work, largest, read_depth
from .separable import filter_separably
from .spectral import filter_through_spectra, spectral_tiling
from .support import FILTER_2D, LAPLACIAN, SCHARR, SEP_FILTER_2D, SOBEL
from .taps import filter_by_taps
from .window import Window, centred, read_anchor

_SMALL_LAPLACIANS = {1: ((0, 1, 0), (1, -4, 1), (0, 1, 0)), 3: ((2, 0, 2), (0, -8, 0), (2, 0, 2))}


@operation(FILTER_2D)
def filter2D(
    src: Array,
    ddepth: int,
    kernel: Array,
    dst: Array | None = None,
    anchor: Sequence[int] = (-1, -1),
    delta: float = 0,
    borderType: int = BORDER_DEFAULT,
) -> Array:
    """Correlate the image with `kernel`."""
    image, weights = read_image(src), read_kernel(kernel)
    size = weights.shape[1], weights.shape[0]
    window = Window(size, read_anchor(anchor, size), read_border(borderType))
    out = image.output(dst, dtype=read_depth(ddepth, image.dtype))
    delta = real(delta, "delta")
    if tiling := spectral_tiling(image, out, weights):
        _check_numbers(out.dtype, (delta, weights.min(), weights.max()))
        filter_through_spectra(image, out, window, weights, delta, tiling)
    else:
        filter_by_taps(image, out, window, _weighted(image.dtype, out.dtype, delta, weights.ravel().tolist()), weights)
    return out.deliver()


@operation(SEP_FILTER_2D)
def sepFilter2D(
    src: Array,
    ddepth: int,
    kernelX: Array,
    kernelY: Array,
    dst: Array | None = None,
    anchor: Sequence[int] = (-1, -1),
    delta: float = 0,
    borderType: int = BORDER_DEFAULT,
) -> Array:
    """Correlate each row with `kernelX`, and then each column with `kernelY`."""
    image, x, y = read_image(src), _read_line(kernelX, "kernelX"), _read_line(kernelY, "kernelY")
    size = len(x), len(y)
    window = Window(size, read_anchor(anchor, size), read_border(borderType))
    out = image.output(dst, dtype=read_depth(ddepth, image.dtype))
    _correlate(image, out, window, x, y, real(delta, "delta"))
    return out.deliver()


@operation(SOBEL)
def Sobel(
    src: Array,
    ddepth: int,
    dx: int,
    dy: int,
    dst: Array | None = None,
    ksize: int = 3,
    scale: float = 1,
    delta: float = 0,
    borderType: int = BORDER_DEFAULT,
) -> Array:
    """The derivative of order `dx` along rows and `dy` along columns, with Sobel's smoothing."""
    image = read_image(src)
    out = image.output(dst, dtype=read_depth(ddepth, image.dtype))
    differentiate(image, out, (dx, dy), ksize, read_border(borderType), real(scale, "scale"), real(delta, "delta"))
    return out.deliver()


@operation(SCHARR)
def Scharr(
    src: Array,
    ddepth: int,
    dx: int,
    dy: int,
    dst: Array | None = None,
    scale: float = 1,
    delta: float = 0,
    borderType: int = BORDER_DEFAULT,
) -> Array:
    """The first derivative along rows or along columns, with Scharr's smoothing."""
    return Sobel(src, ddepth, dx, dy, dst, FILTER_SCHARR, scale, delta, borderType)


def _laplacian_in_cv2(src: Any, ddepth: int, *args: Any, **kwargs: Any) -> Any:
    source = getattr(src, "dtype", U8)
    for dtype in (source, depth_dtype(ddepth, source)):
        if dtype.newbyteorder("=") not in ALL_DEPTHS:  # cv2 refuses these too, but may corrupt the heap first
            raise BadArgument(f"src and ddepth cannot be {dtype}; use float32 for both")
    return fallback_to("Laplacian", batches=True)(src, ddepth, *args, **kwargs)


@operation(LAPLACIAN, host=_laplacian_in_cv2)
def Laplacian(
    src: Array,
    ddepth: int,
    dst: Array | None = None,
    ksize: int = 1,
    scale: float = 1,
    delta: float = 0,
    borderType: int = BORDER_DEFAULT,
) -> Array:
    """The sum of the second derivatives along rows and along columns."""
    scale, delta = real(scale, "scale"), real(delta, "delta")
    if whole(ksize, "ksize", 1) in _SMALL_LAPLACIANS:
        return filter2D(src, ddepth, np.multiply(_SMALL_LAPLACIANS[ksize], scale), dst, (-1, -1), delta, borderType)
    image, border = read_image(src), read_border(borderType)
    result = read_depth(ddepth, image.dtype)
    _check_numbers(result, (scale, delta))
    work = float_work(image.dtype, result)
    xx, yy = (image.output(dtype=S16 if image.dtype == U8 and ksize == 5 else work) for _ in range(2))
    differentiate(image, xx, (2, 0), ksize, border)
    differentiate(image, yy, (0, 2), ksize, border)
    return evaluate(_scaled_sum, xx.umat, yy.umat, scale, delta, dst=dst, work=work, result=result)


def _scaled_sum(xx: Node, yy: Node, scale: Given, delta: Given, *, work: DType, result: DType) -> Node:
    return saturate(fma(cast(xx + yy, work), number(scale, work), number(delta, work)), result)


def differentiate(
    image: Image, out: Image, orders: tuple[int, int], ksize: int, border: int, scale: float = 1, delta: float = 0
) -> None:
    """Sobel's or Scharr's filter into `out`."""
    x, y = derivative_weights(*orders, ksize)
    if scale != 1:  # as in cv2, it goes into the weights that only smooth
        with np.errstate(over="ignore"):
            scale = float(float_work(image.dtype, out.dtype).type(scale))
        x, y = (x, [weight * scale for weight in y]) if orders[0] else ([weight * scale for weight in x], y)
    _correlate(image, out, centred((len(x), len(y)), border), x, y, delta)


def _correlate(image: Image, out: Image, window: Window, x: Line, y: Line, delta: float) -> None:
    fold = _weighted(image.dtype, out.dtype, delta, x, y)
    if image.dtype.kind == "f":
        # cv2 has code of its own for derivatives, which reads no pixel under a weight of 0, and so no NaN there.
        is_short_derivative = len(x) in (3, 5) and (_is_antisymmetric(x) or [*x] == [1, 0, -2, 0, 1])
        fold = fold._replace(skips_zeros=(fold.work == F32 and is_short_derivative, _is_antisymmetric(y)))
    filter_separably(image, out, window, fold, (x, y))


def _is_antisymmetric(weights: Line) -> bool:
    return [*weights] == [-weight for weight in reversed(weights)]


def read_kernel(value: Any, name: str = "kernel") -> HostArray:
    """A matrix of weights, as float64. As in cv2, a flat array is a row and a flat tuple a column."""
    weights = matrix(value, name)
    if not weights.size or not weights.ndim or weights.shape[2:] not in ((), (1,)):
        raise BadArgument(f"{name} must be a matrix with one channel, not of the shape {weights.shape}")
    if isinstance(value, tuple) and weights.ndim == 1:
        return weights[:, None]
    return weights.reshape(-1, weights.shape[min(1, weights.ndim - 1)])


def _read_line(value: Any, name: str) -> Line:
    weights = read_kernel(value, name)
    if min(weights.shape) > 1:
        raise BadArgument(f"{name} must be a row or a column, not of the shape {weights.shape}")
    return weights.ravel().tolist()


def _weighted(source: DType, result: DType, delta: float, *factors: Line) -> Fold:
    """A weighted sum: in 16 bits where small whole weights keep it exact, and else in floats."""
    if source == U8 and float(delta).is_integer() and all(all(map(float.is_integer, line)) for line in factors):
        gain = math.prod([sum(map(abs, line)) for line in factors])
        if 0 < gain * largest(source) < largest(S16) - abs(delta):
            return Fold("WEIGHTED", S16, int(delta))
    _check_numbers(result, (delta,), *factors)
    return Fold("WEIGHTED", float_work(source, result), delta)


def _check_numbers(result: DType, *lines: Line) -> None:
    if result.kind != "f":
        for line in lines:
            check_ordinary(line, "the weights, scale and delta of an integer result")
