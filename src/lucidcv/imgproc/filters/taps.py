"""Filters of any shape and size, as a list of taps."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div
from ...runtime import Source, constant, current_device, launch, planned
from ...types import BOOL, F32, S32, U8, DType, HostArray
from .fold import Filter, Fold, filtering_key, filtering_of
from .small_windows import fits_registers, plan_in_registers
from .stages import plan_extreme_stages, plan_weighted_stages, rectangles_of
from .window import Window, padded, span_for

_TAPS = Source(__file__, "taps.cl")

# From this many weights on, cv2 takes a Fourier transform, and a plain float32 sum drifts from its result.
_MANY_WEIGHTS = 130
_CARRY_PERIOD = 16


def filter_by_taps(image: Image, out: Image, window: Window, fold: Fold, weights: HostArray) -> None:
    """Fold the pixels under the non-zero entries of `weights`, a matrix of the window's size."""
    _plan(filtering_key(image, out, window, fold), weights.astype(BOOL).tobytes())(image, out, window, fold, weights)


@planned
def _plan(key: tuple[Any, ...], pattern: bytes) -> Filter:
    source, channels, result, (width, height), _, form = filtering = filtering_of(key)
    is_tap = np.frombuffer(pattern, BOOL).reshape(height, width)
    if fits_registers(filtering):
        return plan_in_registers(filtering, is_tap)
    # Like cv2, take the first entry of a matrix of zeros.
    places = np.flatnonzero(is_tap) if is_tap.any() else np.zeros(1, int)
    ys, xs = np.divmod(places, width)
    drifts = (form.kind, form.work) == ("WEIGHTED", F32) and result != U8 and len(xs) >= _MANY_WEIGHTS
    if current_device().cpu_shaped and not drifts and is_tap.any():
        if form.kind == "WEIGHTED":
            in_stages = plan_weighted_stages(filtering, xs, ys)
        else:
            in_stages = plan_extreme_stages(filtering, rectangles_of(is_tap))
        if in_stages:
            return lambda image, out, window, fold, weights: in_stages(image, out, window, fold, weights.take(places))
    fold_taps = plan_taps(source, result, form, xs * channels, ys, carries=drifts)

    def run(image: Image, out: Image, window: Window, fold: Fold, weights: HostArray) -> None:
        fold_taps(padded(image, window), out, fold, weights.take(places))

    return run


def plan_taps(
    source: DType, result: DType, form: Fold, xs: HostArray, ys: HostArray, sign: int = 0, *, carries: bool = False
) -> Callable[[Image, Image, Fold, HostArray], None]:
    """Folds the elements at the offsets `xs` and `ys` of a `padded` source. A `sign` mirrors them, as taps.cl says."""
    span, count = span_for(on_gpu=4 if result.itemsize > 1 else 8), len(xs)
    defines = form._replace(row_work=None).defines(source, result)
    kernel = _TAPS.kernel("fold_taps", **defines, SPAN=span, MIRRORED=bool(sign), CARRY_PERIOD=_CARRY_PERIOD * carries)
    offsets = constant(np.stack([xs, ys], axis=1).astype(S32))

    def fold_taps(image: Image, out: Image, fold: Fold, weights: HostArray) -> None:
        length, table = out.cols * out.channels, constant(weights.astype(fold.work))
        args = image, out, length, out.rows, offsets, table, count, sign, fold.delta, fold.scale
        launch(kernel, (ceil_div(length, span), out.rows, out.count), *args, group=(32, 8, 1), work=4 * span * count)

    return fold_taps
