"""Filters of any shape and size, as a list of taps."""

from __future__ import annotations

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div
from ...runtime import Source, constant, launch
from ...types import F32, S32, U8, HostArray
from .fold import Fold
from .small_windows import filter_in_registers, fits_registers
from .window import Window, padded, span_for

_TAPS = Source(__file__, "taps.cl")

# From this many weights on, cv2 takes a Fourier transform, and a plain float32 sum drifts from its result.
_MANY_WEIGHTS = 130
_CARRY_PERIOD = 16


def filter_by_taps(image: Image, out: Image, window: Window, fold: Fold, weights: HostArray) -> None:
    """Fold the pixels under the non-zero entries of `weights`, a matrix of the window's size."""
    if fits_registers(image, window):
        filter_in_registers(image, out, window, fold, weights)
        return
    # Like cv2, take the first entry of a matrix of zeros.
    ys, xs = np.nonzero(weights) if weights.any() else (np.zeros(1, int), np.zeros(1, int))
    drifts = (fold.kind, fold.work) == ("WEIGHTED", F32) and out.dtype != U8 and len(xs) >= _MANY_WEIGHTS
    fold_taps(padded(image, window), out, fold, xs * image.channels, ys, weights[ys, xs], carries=drifts)


def fold_taps(
    source: Image,
    out: Image,
    fold: Fold,
    xs: HostArray,
    ys: HostArray,
    weights: HostArray,
    sign: int = 0,
    *,
    carries: bool = False,
) -> None:
    """Fold the elements at the offsets `xs` and `ys` of a `padded` source. A `sign` mirrors them, as taps.cl says."""
    span, length = span_for(on_gpu=4 if out.dtype.itemsize > 1 else 8), out.cols * out.channels
    defines = fold._replace(row_work=None).defines(source.dtype, out.dtype)
    kernel = _TAPS.kernel("fold_taps", **defines, SPAN=span, MIRRORED=bool(sign), CARRY_PERIOD=_CARRY_PERIOD * carries)
    tables = constant(np.stack([xs, ys], axis=1).astype(S32)), constant(weights.astype(fold.work))
    args = (source, out, length, out.rows, *tables, len(xs), sign, fold.delta, fold.scale)
    launch(kernel, (ceil_div(length, span), out.rows, out.count), *args, group=(32, 8, 1), work=4 * span * len(xs))
