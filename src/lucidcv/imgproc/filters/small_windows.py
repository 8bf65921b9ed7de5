"""Filters whose windows are so small that a GPU keeps them in registers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div
from ...runtime import Source, constant, current_device, launch
from ...types import U8, HostArray
from .fold import Filter, Filtering, Fold, Line
from .window import PATCH_GROUP, Window, patch_defines

_SMALL_WINDOWS = Source(__file__, "small_windows.cl")

_WIDEST_ACCESS = 16
_DEPTH = 4
# The weights of a line go to the kernel as an int8.
_LINE_PADDING = (0,) * 8


def fits_registers(filtering: Filtering) -> bool:
    return max(filtering.size) <= current_device().tuning.register_window and filtering.source.itemsize <= 4


def fits_pairs(filtering: Filtering) -> bool:
    fold = filtering.fold
    return filtering.source == U8 and fold.work.itemsize <= 2 and fold.kind != "SUM_OF_SQUARES"


def plan_pairs_separably(filtering: Filtering) -> Filter:
    """Folds with the weights along a row and those along a column."""
    launch_patches = _plan("separable_patches", filtering)

    def run(image: Image, out: Image, window: Window, fold: Fold, *lines: Line) -> None:
        launch_patches(image, out, window, fold, *[(*map(int, line), *_LINE_PADDING[len(line) :]) for line in lines])

    return run


def plan_in_registers(filtering: Filtering, is_tap: HostArray) -> Filter:
    """Folds the pixels under the taps, or like cv2 under the first entry if there are none."""
    taps = sum(1 << int(place) for place in np.flatnonzero(is_tap)) or 1
    launch_patches = _plan("patches_of_any_shape", filtering, TAPS=f"{taps}ul")

    def run(image: Image, out: Image, window: Window, fold: Fold, weights: HostArray) -> None:
        launch_patches(image, out, window, fold, constant(weights.astype(fold.work)))

    return run


def _plan(name: str, filtering: Filtering, **more: Any) -> Callable[..., None]:
    source, channels, result, size, anchor, _ = filtering
    paired = fits_pairs(filtering)
    span = max(_WIDEST_ACCESS // max(source.itemsize, result.itemsize, 1 if paired else 2), 4)
    defines = filtering.defines() | patch_defines(source, channels, size, anchor)
    kernel = _SMALL_WINDOWS.kernel(name, **defines, **more, SPAN=span, DEPTH=_DEPTH, PAIRED=paired)

    def launch_patches(image: Image, out: Image, window: Window, fold: Fold, *weights: Any) -> None:
        args = image, out, image.cols, image.rows, window.border, window.fill, *weights, fold.delta, fold.scale
        items = ceil_div(image.cols * channels, span), ceil_div(image.rows, _DEPTH), image.count
        launch(kernel, items, *args, group=PATCH_GROUP)

    return launch_patches
