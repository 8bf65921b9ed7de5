"""Large filters on a CPU, through the spectra that matchTemplate uses."""

from __future__ import annotations

import numpy as np

from ...core.elementwise import copyMakeBorder
from ...dispatch import Image
from ...expression.nodes import Node
from ...expression.numbers import Given, number
from ...expression.ops import saturate
from ...runtime import constant, current_device
from ...types import F32, F64, DType, HostArray
from ...umat import evaluate
from ...umat.base import wrap
from ...umat.layout import dense_layout
from ..statistics.correlation import through_spectra
from .window import Window

# Spectra cost as much as this many taps, and this many more for each column of the filter.
_FIXED_TAPS, _TAPS_PER_COLUMN = 320, 4
_BYTES_PER_ELEMENT = 64


def suits_spectra(image: Image, out: Image, weights: HostArray) -> bool:
    """Whether spectra are quicker than taps, and have room. They start from float32."""
    device, (height, width) = current_device(), weights.shape
    elements = image.count * (image.rows + height) * (image.cols + width) * image.channels
    return (
        device.cpu_shaped
        and device.has_fp64
        and F64 not in (image.dtype, out.dtype)
        and int(np.count_nonzero(weights)) >= _FIXED_TAPS + _TAPS_PER_COLUMN * width
        and elements * _BYTES_PER_ELEMENT <= device.max_allocation
    )


def filter_through_spectra(image: Image, out: Image, window: Window, weights: HostArray, delta: float) -> None:
    """Correlate each channel with `weights`, and add `delta`."""
    (left, top), (width, height) = window.anchor, window.size
    pixels = image.umat.reshape(image.count, image.rows, image.cols, image.channels)
    bordered = Image(copyMakeBorder(pixels, top, height - 1 - top, left, width - 1 - left, window.border))
    template = Image(wrap(constant(weights.astype(F32)), dense_layout(weights.shape, F32)))
    whole = image.dtype.kind != "f" and np.array_equal(weights, np.rint(weights))
    planes = through_spectra(bordered, template, 1, whole)
    sums = planes.reshape(image.count, image.channels, image.rows, -1)[..., : image.cols].transpose(0, 2, 3, 1)
    evaluate(_raised, sums.reshape(out.umat.shape), delta, dst=out.umat, result=out.dtype)


def _raised(total: Node, delta: Given, *, result: DType) -> Node:
    return saturate(total + number(delta, F64), result)
