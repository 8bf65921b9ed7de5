"""norm, PSNR and normalize."""

from __future__ import annotations

import sys
from math import inf, log10, sqrt
from typing import Any, overload

import numpy as np

from ...constants import (
    NORM_HAMMING,
    NORM_HAMMING2,
    NORM_INF,
    NORM_L1,
    NORM_L2,
    NORM_L2SQR,
    NORM_MINMAX,
    NORM_RELATIVE,
)
from ...dispatch import Image, operation, read_image, read_mask
from ...dispatch.arguments import one_of, real, whole
from ...errors import BadArgument, BadType, Unsupported
from ...expression.nodes import Node, apply
from ...expression.ops import cast, fma, saturate
from ...runtime import Source, launch
from ...types import F32, F64, S32, U8, depth_dtype
from ...umat import Array, UMat, as_umat, download, empty, evaluate, load, replayed, table
from . import support
from .summaries import for_each_image, image_count
from .totals import Fold, Term, extremes, float64_bits, totals

_NORMALIZE = Source(__file__, "normalize.cl")

_NORMS = {
    NORM_INF: (Term.MAGNITUDE, Fold.LARGEST),
    NORM_L1: (Term.MAGNITUDE, Fold.SUM),
    NORM_L2: (Term.SQUARE, Fold.SUM),
    NORM_L2SQR: (Term.SQUARE, Fold.SUM),
    NORM_HAMMING: (Term.BITS, Fold.SUM),
    NORM_HAMMING2: (Term.BIT_PAIRS, Fold.SUM),
}
# The methods of normalize.cl.
_NORMALIZATIONS = {NORM_MINMAX: 0, NORM_L1: 1, NORM_L2: 2, NORM_INF: 3}


@overload
def norm(src1: Array, normType: int = ..., mask: Array | None = ...) -> Any: ...
@overload
def norm(src1: Array, src2: Array, normType: int = ..., mask: Array | None = ...) -> Any: ...
@operation(support.NORM, replay=False)
def norm(src1: Array, *args: Any, **kwargs: Any) -> Any:
    """The norm of `src1` or of `src1 - src2`. With NORM_RELATIVE, the latter over the norm of `src2`."""
    if "src2" in kwargs or (args and not isinstance(args[0], int | np.integer)):
        return _norm_of_difference(as_umat(src1, "src1"), *args, **kwargs)
    return _norm_of_one(as_umat(src1, "src1"), *args, **kwargs)


@operation(support.PSNR, replay=False)
def PSNR(src1: Array, src2: Array, R: float = 255.0) -> Any:
    """The peak signal-to-noise ratio in decibels, where `R` is the largest pixel value."""
    src1, peak = as_umat(src1, "src1"), real(R, "R")
    if not src1.size or not peak > 0:
        raise BadArgument(f"the images need pixels and R must be positive, not the shape {src1.shape} and {R}")
    elements = src1.size // image_count(src1)
    errors = (sqrt(total / elements) for total in _norms(src1, as_umat(src2, "src2"), NORM_L2SQR, None))
    ratios = (peak / (error + sys.float_info.epsilon) for error in errors)
    return for_each_image(src1, [20 * log10(ratio) if ratio else -inf for ratio in ratios])


@operation(support.NORMALIZE)
def normalize(
    src: Array,
    dst: Array | None,
    alpha: float = 1.0,
    beta: float = 0.0,
    norm_type: int = NORM_L2,
    dtype: int = -1,
    mask: Array | None = None,
) -> Array:
    """`src` scaled so that its norm is `alpha`, or with NORM_MINMAX so that it spans `alpha` to `beta`."""
    method = one_of(norm_type, "norm_type", _NORMALIZATIONS, "NORM_INF, NORM_L1, NORM_L2 or NORM_MINMAX")
    alpha, beta = real(alpha, "alpha"), real(beta, "beta")
    image = read_image(src)
    selected = read_mask(mask, image)
    result = depth_dtype(dtype, image.dtype)
    if result not in support.NORMALIZE.depths:
        raise Unsupported(f"the device does not normalize to {result}")
    if norm_type != NORM_MINMAX:
        low, size = 0.0, alpha
        statistics = totals(image, *_NORMS[norm_type], mask=selected, pooled=True)
    elif selected is None or image.channels == 1:
        low, size = min(alpha, beta), abs(beta - alpha)
        statistics = extremes(image, selected)
    else:
        raise BadArgument(f"NORM_MINMAX takes a mask only with one channel, not {image.channels}")

    needs_float64 = result == F64 or (image.dtype, result) in ((S32, S32), (F64, S32), (F64, F32))
    work = F64 if needs_float64 else F32
    scales, shifts = (empty((image.count, 1, 1, 1), work) for _ in range(2))
    stride = statistics.shape[1]
    sizes = (image.count, stride, stride - (selected is not None), method, result == F32)
    kernel = _NORMALIZE.kernel("coefficients", COEFFICIENT=work)
    launch(
        kernel, (image.count,), statistics, scales, shifts, *sizes, float64_bits(low), float64_bits(size), group=(32,)
    )
    scaled = fma(cast(load(image.umat), work), _of_each_image(scales), _of_each_image(shifts))
    return evaluate(saturate(scaled, result), dst, mask=None if selected is None else load(selected.umat))


def _of_each_image(numbers: UMat) -> Node:
    # A table is read once for each vector, and an array for each lane.
    return apply("({T})({0}[0])", numbers.dtype, table(numbers)) if len(numbers) == 1 else load(numbers)


def _norm_of_one(src1: UMat, normType: int = NORM_L2, mask: Any = None) -> Any:
    return for_each_image(src1, _norms(src1, None, whole(normType, "normType") & ~NORM_RELATIVE, mask))


def _norm_of_difference(src1: UMat, src2: Any, normType: int = NORM_L2, mask: Any = None) -> Any:
    if isinstance(src2, float):
        raise BadType(f"the second argument must be an array or a norm type, not {src2}")
    src2, kind = as_umat(src2, "src2"), whole(normType, "normType") & ~NORM_RELATIVE
    norms = _norms(src1, src2, kind, mask)
    if normType & NORM_RELATIVE:
        sizes = _norms(src2, None, kind, mask) * (len(norms) // image_count(src2))
        norms = [own / (size + sys.float_info.epsilon) for own, size in zip(norms, sizes, strict=True)]
    return for_each_image(src1, norms)


def _norms(src1: UMat, src2: UMat | None, kind: int, mask: Any) -> list[float]:
    """The norm of each image."""
    spelled = "NORM_INF, NORM_L1, NORM_L2, NORM_L2SQR, NORM_HAMMING or NORM_HAMMING2"
    _, fold = one_of(kind, "normType", _NORMS, spelled)
    if not src1.size and (src2 is None or not src2.size):
        return [0.0] * image_count(src1)
    channel_totals, channels = _norm_totals(src1, src2, kind, mask)
    combine = sum if fold is Fold.SUM else max
    norms = [combine(row[:channels]) for row in download(channel_totals).tolist()]
    return list(map(sqrt, norms)) if kind == NORM_L2 else norms


@replayed
def _norm_totals(src1: UMat, src2: UMat | None, kind: int, mask: Any) -> tuple[UMat, int]:
    image = read_image(src1, "src1")
    if kind in (NORM_HAMMING, NORM_HAMMING2) and image.dtype != U8:
        raise BadArgument(f"the Hamming norms take uint8, not {image.dtype}")
    other = None if src2 is None else matching(src2, "src2", image)
    selected = read_mask(mask, image)
    result = totals(image, *_NORMS[kind], other=other, mask=selected, pooled=True)
    return result, result.shape[1] - (selected is not None)


def matching(value: Any, name: str, image: Image) -> Image:
    """An argument as an image of the size and type of `image`. A single one serves a whole batch."""
    other = read_image(value, name)
    forms = [(one.rows, one.cols, one.channels, one.dtype) for one in (image, other)]
    if forms[0] != forms[1] or other.count not in (1, image.count):
        raise BadArgument(
            f"{name} is {other.dtype} {other.umat.shape}, but the first image {image.dtype} {image.umat.shape}; "
            "give them one size and type"
        )
    return other
