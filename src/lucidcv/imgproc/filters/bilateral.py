"""The bilateral filter."""

from __future__ import annotations

import math
from functools import lru_cache, partial

import numpy as np

from ...constants.flags import BORDER_DEFAULT
from ...core.border import read_border
from ...dispatch import operation, read_image
from ...dispatch.arguments import real, whole
from ...errors import BadArgument
from ...integers import ceil_div
from ...runtime import Source, constant, launch
from ...types import F32, HostArray
from ...umat import Array, evaluate, unchanged
from .fold import Fold
from .support import BILATERAL_FILTER
from .window import centred, padded, planes_of, span_for

_BILATERAL = Source(__file__, "bilateral.cl")

# Up to this sigma, cv2 leaves the image as it is.
_NEGLIGIBLE_SIGMA = 1e-6
_LARGEST_RADIUS = 1024
_GROUP = 32, 8, 1


@operation(BILATERAL_FILTER)
def bilateralFilter(
    src: Array, d: int, sigmaColor: float, sigmaSpace: float, dst: Array | None = None, borderType: int = BORDER_DEFAULT
) -> Array:
    """Blur within a circle of diameter `d`, but hardly across edges. A `d` of 0 follows from `sigmaSpace`."""
    image, border, diameter = read_image(src), read_border(borderType), whole(d, "d")
    sigmas = real(sigmaColor, "sigmaColor", finite=True), real(sigmaSpace, "sigmaSpace", finite=True)
    if min(sigmas) <= _NEGLIGIBLE_SIGMA:
        return evaluate(unchanged, image.umat, dst=dst)
    radius = max(diameter // 2 if diameter > 0 else round(1.5 * sigmas[1]), 1)
    if radius > _LARGEST_RADIUS:
        raise BadArgument(f"the filter reaches {radius:.6g} pixels; give a `d` of at most {2 * _LARGEST_RADIUS + 1}")
    per_colour, per_distance = (-0.5 * math.log2(math.e) / sigma / sigma for sigma in sigmas)

    out, span = image.output(dst), span_for(on_gpu=4, itemsize=min(image.dtype.itemsize, 2))
    defines = Fold("WEIGHTED", F32).defines(image.dtype, image.dtype)
    kernel = partial(_BILATERAL.kernel, **defines, CN=image.channels, SPAN=span)
    largest_tiled, depth = image.device.tuning.bilateral_tile
    if radius <= largest_tiled:
        items = image.cols, ceil_div(image.rows, depth), image.count
        args = image, out, image.cols, image.rows, border, per_colour, per_distance
        launch(kernel("bilateral_tiles", RADIUS=radius, DEPTH=depth), items, *args, group=_GROUP, tiled=True)
    else:
        source = padded(planes_of(image), centred((2 * radius + 1, 2 * radius + 1), border))
        taps = (_disc(radius) * (1, 1, per_distance, 0)).astype(F32)
        items, work = (ceil_div(image.cols, span), image.rows, image.count), 20 * span * len(taps)
        sizes, weights = (image.cols, image.rows, radius), (constant(taps), len(taps), per_colour)
        launch(kernel("bilateral"), items, source, out, *sizes, *weights, group=_GROUP, work=work)
    return out.deliver()


@lru_cache(maxsize=4)
def _disc(radius: int) -> HostArray:
    """For each tap within the circle: its x, its y, its squared distance from the centre, and 0."""
    squares = np.arange(-radius, radius + 1) ** 2
    ys, xs = np.nonzero(squares[:, None] + squares <= radius**2)
    return np.stack([xs, ys, squares[xs] + squares[ys], 0 * xs], axis=1).astype(float)
