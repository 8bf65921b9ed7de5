"""norm, PSNR and normalize."""

from __future__ import annotations

import sys
from collections.abc import Callable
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
from ...integers import covering_power
from ...runtime import Budget, Plan, Source, launch_planned
from ...types import F32, F64, S32, U8, depth_dtype
from ...umat import Array, UMat, as_umat, empty, evaluate, load, table
from . import support
from .summaries import for_no_pixels, from_totals, image_count
from .totals import Fold, Term, extremes, float64_bits, image_totals
from .walk import largest_group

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
@operation(support.NORM)
def norm(src1: Array, *args: Any, **kwargs: Any) -> Any:
    """The norm of `src1` or of `src1 - src2`. With NORM_RELATIVE, the latter over the norm of `src2`."""
    if "src2" in kwargs or (args and not isinstance(args[0], int | np.integer)):
        return _norm_of_difference(_vector_or_array(src1, "src1"), *args, **kwargs)
    return _norm_of_one(_vector_or_array(src1, "src1"), *args, **kwargs)


@operation(support.PSNR)
def PSNR(src1: Array, src2: Array, R: float = 255.0) -> Any:
    """The peak signal-to-noise ratio in decibels, where `R` is the largest pixel value."""
    src1, peak = as_umat(src1, "src1"), real(R, "R")
    if not src1.size or not peak > 0:
        raise BadArgument(f"the images need pixels and R must be positive, not the shape {src1.shape} and {R}")
    elements = src1.size // image_count(src1)

    def decibels(squares: float) -> float:
        ratio = peak / (sqrt(squares / elements) + sys.float_info.epsilon)
        return 20 * log10(ratio) if ratio else -inf

    return _norms(src1, as_umat(src2, "src2"), NORM_L2SQR, None, decibels)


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
        partials = image_totals(image, *_NORMS[norm_type], mask=selected, pooled=True)
    elif selected is None or image.channels == 1:
        low, size = min(alpha, beta), abs(beta - alpha)
        partials = extremes(image, selected)
    else:
        raise BadArgument(f"NORM_MINMAX takes a mask only with one channel, not {image.channels}")

    needs_float64 = result == F64 or (image.dtype, result) in ((S32, S32), (F64, S32), (F64, F32))
    work = F64 if needs_float64 else F32
    scales, shifts = (empty((image.count, 1, 1, 1), work) for _ in range(2))
    _, parts, stride = partials.shape
    slots = 1 if norm_type == NORM_MINMAX else stride - (selected is not None)
    args = (partials, scales, shifts, parts, stride, slots, method, result == F32, *map(float64_bits, (low, size)))

    def planner(budget: Budget) -> Plan:
        most = largest_group(budget, 3 * F64.itemsize)
        group = min(most, covering_power(parts))
        return Plan(
            _NORMALIZE.kernel("coefficients", COEFFICIENT=work, GROUP=most), (image.count * group,), (group,), args
        )

    launch_planned(planner)
    scaled = fma(cast(load(image.umat), work), _of_each_image(scales), _of_each_image(shifts))
    return evaluate(saturate(scaled, result), dst, mask=None if selected is None else load(selected.umat))


def _of_each_image(numbers: UMat) -> Node:
    # A table is read once for each vector, and an array for each lane.
    return apply("({T})({0}[0])", numbers.dtype, table(numbers)) if len(numbers) == 1 else load(numbers)


def _vector_or_array(value: Any, name: str) -> UMat:
    """As in cv2, a tuple such as a point is a column of float64."""
    if isinstance(value, tuple):
        value = np.array([real(number, name) for number in value]).reshape(-1, 1)
        support.NORM.check(F64, 1)
    return as_umat(value, name)


def _norm_of_one(src1: UMat, normType: int = NORM_L2, mask: Any = None) -> Any:
    return _norms(src1, None, whole(normType, "normType") & ~NORM_RELATIVE, mask)


def _norm_of_difference(src1: UMat, src2: Any, normType: int = NORM_L2, mask: Any = None) -> Any:
    if isinstance(src2, float):
        raise BadType(f"the second argument must be an array or a norm type, not {src2}")
    src2, kind = _vector_or_array(src2, "src2"), whole(normType, "normType") & ~NORM_RELATIVE
    if not normType & NORM_RELATIVE:
        return _norms(src1, src2, kind, mask)
    distance, size = norm(src1, src2, kind, mask), norm(src2, kind, mask)
    with np.errstate(invalid="ignore", over="ignore"):
        return distance / (size + sys.float_info.epsilon)


def _norms(src1: UMat, src2: UMat | None, kind: int, mask: Any, finish: Callable[[float], float] = float) -> Any:
    """`finish` of the norm of each image."""
    spelled = "NORM_INF, NORM_L1, NORM_L2, NORM_L2SQR, NORM_HAMMING or NORM_HAMMING2"
    term, fold = one_of(kind, "normType", _NORMS, spelled)
    if not src1.size and (src2 is None or not src2.size):
        return for_no_pixels(src1, 0.0)
    image = read_image(src1, "src1")
    if kind in (NORM_HAMMING, NORM_HAMMING2) and image.dtype != U8:
        raise BadArgument(f"the Hamming norms take uint8, not {image.dtype}")
    other = None if src2 is None else matching(src2, "src2", image)
    selected = read_mask(mask, image)
    partials = image_totals(image, term, fold, other=other, mask=selected, pooled=True, for_host=True)
    channels = partials.shape[2] - (selected is not None)
    combine = sum if fold is Fold.SUM else max
    finish = sqrt if kind == NORM_L2 else finish
    return from_totals(image, partials, lambda row: finish(combine(row[:channels])), fold)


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
