"""Filters whose windows are so small that a GPU keeps them in registers."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div
from ...runtime import Source, constant, current_device, launch
from ...types import U8, HostArray
from .fold import Fold
from .window import PATCH_GROUP, Window, patch_defines

_SMALL_WINDOWS = Source(__file__, "small_windows.cl")

_LONGEST_SIDE = 7
_WIDEST_ACCESS = 16
_DEPTH = 4


def fits_registers(image: Image, window: Window) -> bool:
    return not current_device().cpu_shaped and max(window.size) <= _LONGEST_SIDE and image.dtype.itemsize <= 4


def fits_pairs(image: Image, fold: Fold) -> bool:
    return image.dtype == U8 and fold.work.itemsize <= 2 and fold.kind != "SUM_OF_SQUARES"


def filter_pairs_separably(image: Image, out: Image, window: Window, fold: Fold, *lines: HostArray) -> None:
    """Fold with the weights along a row and those along a column."""
    _launch("separable_patches", image, out, window, fold, [np.resize(line, 8).astype(int) for line in lines])


def filter_in_registers(image: Image, out: Image, window: Window, fold: Fold, weights: HostArray) -> None:
    """Fold the pixels under the non-zero entries of `weights`, or like cv2 under the first if there are none."""
    taps = sum(1 << int(place) for place in np.flatnonzero(weights)) or 1
    _launch("patches_of_any_shape", image, out, window, fold, [constant(weights.astype(fold.work))], TAPS=f"{taps}ul")


def _launch(name: str, image: Image, out: Image, window: Window, fold: Fold, weights: list[Any], **more: Any) -> None:
    paired = fits_pairs(image, fold)
    span = max(_WIDEST_ACCESS // max(image.dtype.itemsize, out.dtype.itemsize, 1 if paired else 2), 4)
    defines = fold.defines(image.dtype, out.dtype) | patch_defines(image, window)
    kernel = _SMALL_WINDOWS.kernel(name, **defines, **more, SPAN=span, DEPTH=_DEPTH, PAIRED=paired)
    args = image, out, image.cols, image.rows, window.border, window.fill, *weights, fold.delta, fold.scale
    items = ceil_div(image.cols * image.channels, span), ceil_div(image.rows, _DEPTH), image.count
    launch(kernel, items, *args, group=PATCH_GROUP)
