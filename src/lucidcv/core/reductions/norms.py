"""norm and PSNR."""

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
    NORM_RELATIVE,
)
from ...dispatch import Image, operation, read_image, read_mask
from ...dispatch.arguments import one_of, real, whole
from ...errors import BadArgument, BadType
from ...types import F64, U8
from ...umat import Array, UMat, as_umat, is_absent
from ...umat.defaults import none_is_default
from ..elementwise.operands import refuse_mixed_integers
from . import support
from .summaries import for_no_pixels, from_totals, image_count
from .totals import Fold, Term, image_totals

#: What each norm takes of an element, and how it combines them.
NORMS = {
    NORM_INF: (Term.MAGNITUDE, Fold.LARGEST),
    NORM_L1: (Term.MAGNITUDE, Fold.SUM),
    NORM_L2: (Term.SQUARE, Fold.SUM),
    NORM_L2SQR: (Term.SQUARE, Fold.SUM),
    NORM_HAMMING: (Term.BITS, Fold.SUM),
    NORM_HAMMING2: (Term.BIT_PAIRS, Fold.SUM),
}


@overload
def norm(src1: Array | tuple[float, ...], normType: int = NORM_L2, mask: Array | None = None) -> float: ...
@overload
def norm(
    src1: Array | tuple[float, ...], src2: Array | tuple[float, ...], normType: int = NORM_L2, mask: Array | None = None
) -> float: ...
@operation(support.NORM)
def norm(src1: Any, *args: Any, **kwargs: Any) -> float:
    """The norm of `src1` or of `src1 - src2`. With NORM_RELATIVE, the latter over the norm of `src2`."""
    if "src2" in kwargs or (args and not isinstance(args[0], int | np.integer | None)):
        return _norm_of_difference(_vector_or_array(src1, "src1"), *args, **kwargs)
    return _norm_of_one(_vector_or_array(src1, "src1"), *args, **kwargs)


@operation(support.PSNR)
def PSNR(src1: Array, src2: Array, R: float = 255.0) -> float:
    """The peak signal-to-noise ratio in decibels, where `R` is the largest pixel value."""
    src1, peak = as_umat(src1, "src1"), real(R, "R")
    if not src1.size or not peak > 0:
        raise BadArgument(f"the images need pixels and R must be positive, not the shape {src1.shape} and {R}")
    elements = src1.size // image_count(src1)

    def decibels(squares: float) -> float:
        ratio = peak / (sqrt(squares / elements) + sys.float_info.epsilon)
        return 20 * log10(ratio) if ratio else -inf

    return _norms(src1, as_umat(src2, "src2"), NORM_L2SQR, None, decibels)


def _vector_or_array(value: Any, name: str) -> UMat:
    """As in cv2, a tuple such as a point is a column of float64."""
    if isinstance(value, tuple):
        value = np.array([real(number, name) for number in value]).reshape(-1, 1)
        support.NORM.check(F64, 1)
    return as_umat(value, name)


@none_is_default
def _norm_of_one(src1: UMat, normType: int = NORM_L2, mask: Any = None) -> Any:
    return _norms(src1, None, whole(normType, "normType") & ~NORM_RELATIVE, mask)


@none_is_default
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
    term, fold = one_of(kind, "normType", NORMS, spelled)
    is_hamming = kind in (NORM_HAMMING, NORM_HAMMING2)
    if is_hamming and (src1.dtype != U8 or src1._layout.channels > 1):
        raise BadArgument(f"the Hamming norms take uint8 of one channel, not {src1.dtype} {src1.shape}")
    if not src1.size and (src2 is None or not src2.size) and is_absent(mask):
        return for_no_pixels(src1, 0.0)
    image = read_image(src1, "src1")
    other = None if src2 is None else _read_like(src2, "src2", image)
    selected = read_mask(mask, image)
    partials = image_totals(image, term, fold, other=other, mask=selected, pooled=True, for_host=True)
    channels = partials.shape[2] - (selected is not None)
    combine = sum if fold is Fold.SUM else max
    finish = sqrt if kind == NORM_L2 else finish
    return from_totals(image, partials, lambda row: finish(combine(row[:channels])), fold)


def _read_like(value: Any, name: str, image: Image) -> Image:
    """An argument as an image of the size and type of `image`. A single one serves a whole batch."""
    other = read_image(value, name)
    forms = [(one.rows, one.cols, one.channels, one.dtype) for one in (image, other)]
    if forms[0] != forms[1] or other.count not in (1, image.count):
        refuse_mixed_integers(image.umat, other.umat)
        raise BadArgument(
            f"{name} is {other.dtype} {other.umat.shape}, but the first image {image.dtype} {image.umat.shape}; "
            "give them one size and type"
        )
    return other
