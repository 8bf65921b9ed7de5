"""Large filters, as products of spectra."""

from __future__ import annotations

import numpy as np

from ...core.fourier.tiles import Tiling, correlate, tiling_if_quicker
from ...dispatch import Image
from ...runtime import constant
from ...types import F32, F64, DType, HostArray
from ...umat.base import wrap
from ...umat.layout import dense_layout
from .window import Window

# As in cv2, a smaller filter never takes a transform, and so keeps NaN within its window.
_FEWEST_TAPS = 130
# While no sum can exceed this, float32 spectra are right to a tenth of an integer's step.
_LARGEST_FLOAT32_SUM = 2**17


def spectral_tiling(image: Image, out: Image, weights: HostArray) -> Tiling | None:
    """The tiling for a filter whose spectrum is quicker than its taps, and as accurate."""
    if weights.size < _FEWEST_TAPS or (taps := np.count_nonzero(weights)) < _FEWEST_TAPS:
        return None
    dtype = _work_type(image, out, weights)
    if dtype == F64 and not image.device.has_fp64:
        return None
    cost = taps * image.device.tuning.tap_cost[dtype]
    return tiling_if_quicker(image, (out.cols, out.rows), (weights.shape[1], weights.shape[0]), dtype, cost)


def filter_through_spectra(
    image: Image, out: Image, window: Window, weights: HostArray, delta: float, tiling: Tiling
) -> None:
    """Correlate each channel with `weights`, and add `delta`."""
    whole, table = _has_whole_sums(image, weights), weights.astype(F64 if F64 in (image.dtype, out.dtype) else F32)
    template = Image(wrap(constant(table), dense_layout(table.shape, table.dtype)))
    correlate(image, template, out, tiling, whole=whole, anchor=window.anchor, border=window.border, delta=delta)


def _work_type(image: Image, out: Image, weights: HostArray) -> DType:
    """float32 spectra err by a share of the largest pixel, which only rounding to integers makes up for."""
    if image.dtype.kind == "f" or not (out.dtype.kind != "f" or _has_whole_sums(image, weights)):
        return F64
    return F32 if np.abs(weights).sum() * np.iinfo(image.dtype).max <= _LARGEST_FLOAT32_SUM else F64


def _has_whole_sums(image: Image, weights: HostArray) -> bool:
    return image.dtype.kind != "f" and np.array_equal(weights, np.rint(weights))
