"""Canny's edge detector."""

from __future__ import annotations

import math
from typing import Any, NamedTuple, overload

from ...constants.flags import BORDER_REPLICATE
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import one_of, optional_flag, real
from ...errors import BadArgument, Unsupported
from ...expression.nodes import Node, planes
from ...expression.ops import absolute, cast, compare, where
from ...integers import INT_MAX, ceil_div
from ...runtime import Device, Kernel, Source, launch, planned
from ...types import F32, S16, S32, U8, U32, U64, DType
from ...umat import Array, empty, evaluate_together
from ...umat.defaults import none_is_default
from .linear import differentiate
from .support import CANNY
from .window import PATCH_GROUP, patch_defines, span_for

_RIDGES, _HYSTERESIS = Source(__file__, "canny_ridges.cl"), Source(__file__, "canny_hysteresis.cl")

# cv2 scales the largest aperture's derivatives to fit 16 bits.
_APERTURE_SCALES = {3: 1, 5: 1, 7: 1 / 16}
_LARGEST_L2_THRESHOLD, _LARGEST_THRESHOLD = 32767, INT_MAX
# See canny_cells.cl. Only pieces at the rim of a cell are kept.
_CELL_SIDE, _MOST_PIECES = 8, 12
_PIXEL_WORK = 32


class _Tracing(NamedTuple):
    ridges: Kernel
    join: Kernel
    draw: Kernel
    #: The pixels of a work-item of `ridges`, the work-items of `join` to a cell, and the work of the former.
    span: int
    together: int
    work: int


@overload
def Canny(
    image: Array,
    threshold1: float,
    threshold2: float,
    edges: Array | None = None,
    apertureSize: int = 3,
    L2gradient: bool = False,
) -> Array: ...
@overload
def Canny(
    dx: Array, dy: Array, threshold1: float, threshold2: float, edges: Array | None = None, L2gradient: bool = False
) -> Array: ...
@operation(CANNY)
def Canny(*args: Any, **kwargs: Any) -> Array:
    """Edges as 255 on 0, from an 8-bit image or from its two 16-bit derivatives."""
    has_derivatives = "dy" in kwargs or (len(args) > 1 and getattr(args[1], "ndim", 0) > 0)
    return (_from_derivatives if has_derivatives else _from_image)(*args, **kwargs)


@none_is_default
def _from_image(
    image: Array,
    threshold1: float,
    threshold2: float,
    edges: Array | None = None,
    apertureSize: int = 3,
    L2gradient: bool = False,
) -> Array:
    source = read_image(image, "image")
    if source.dtype != U8:
        raise BadArgument(f"image must be uint8, not {source.dtype}; convert it, or give its derivatives dx and dy")
    scale = one_of(apertureSize, "apertureSize", _APERTURE_SCALES, "3, 5 or 7")
    squared = optional_flag(L2gradient, "L2gradient")
    thresholds = _read_thresholds(threshold1, threshold2, scale, squared)
    if apertureSize == 3 and source.channels == 1:
        return _trace(source, None, thresholds, edges, squared)
    dx, dy = source.output(dtype=S16), source.output(dtype=S16)
    differentiate(source, dx, (1, 0), apertureSize, BORDER_REPLICATE, scale)
    differentiate(source, dy, (0, 1), apertureSize, BORDER_REPLICATE, scale)
    return _trace(dx, dy, thresholds, edges, squared)


@none_is_default
def _from_derivatives(
    dx: Array, dy: Array, threshold1: float, threshold2: float, edges: Array | None = None, L2gradient: bool = False
) -> Array:
    along_x, along_y = read_image(dx, "dx"), read_image(dy, "dy")
    if (along_x.dtype, along_y.dtype) != (S16, S16):
        raise BadArgument(f"dx and dy must be int16, not {along_x.dtype} and {along_y.dtype}; use Sobel with CV_16S")
    if len({(part.count, part.rows, part.cols, part.channels) for part in (along_x, along_y)}) > 1:
        raise BadArgument(f"dx has the shape {along_x.umat.shape}, but dy {along_y.umat.shape}; give two of one size")
    squared = optional_flag(L2gradient, "L2gradient")
    thresholds = _read_thresholds(threshold1, threshold2, 1, squared)
    return _trace(along_x, along_y, thresholds, edges, squared)


def _read_thresholds(first: Any, second: Any, scale: float, squared: bool) -> list[int]:
    """The low and the high threshold, as whole magnitudes."""
    given = sorted((real(first, "threshold1", finite=True), real(second, "threshold2", finite=True)))
    scaled = (max(value * scale, 0) for value in given)
    limits = (min(value, _LARGEST_L2_THRESHOLD) ** 2 if squared else value for value in scaled)
    return [math.floor(min(value, _LARGEST_THRESHOLD)) for value in limits]


def _steepest_channel(dx: Node, dy: Node, *, squared: bool) -> list[Node]:
    """For each pixel, the derivatives of the first channel with the largest magnitude."""

    def magnitude(gradient: tuple[Node, ...]) -> Node:
        x, y = (cast(part, S32) for part in gradient)
        return x * x + y * y if squared else absolute(x) + absolute(y)

    best, *others = zip(planes(dx), planes(dy), strict=True)
    for other in others:
        wins = compare(magnitude(other), ">", magnitude(best))
        best = where(wins, other[0], best[0]), where(wins, other[1], best[1])
    return list(best)


def _trace(source: Image, dy: Image | None, thresholds: list[int], edges: Any, squared: bool) -> Array:
    """The edges of a gray image, or with `dy` those of the gradient whose other half is `source`."""
    if dy and dy.channels > 1:
        source, dy = map(Image, evaluate_together(_steepest_channel, source.umat, dy.umat, squared=squared))
    grid = ceil_div(source.cols, _CELL_SIDE), ceil_div(source.rows, _CELL_SIDE)
    count = math.prod(grid) * source.count
    if count * _MOST_PIECES >= 2**32 - 1:
        raise Unsupported("the device traces fewer than 2**28 cells of 8x8 pixels in one call")
    out = source.output(edges, channels=1, dtype=U8, avoid=[dy])
    forest = empty((count, 4), U64), empty((1 + count * _MOST_PIECES,), U32), grid, count

    ridges, join, draw, span, together, work = _plan_tracing(source.device, source.dtype, bool(dy), squared)
    items = ceil_div(source.cols, span), grid[1], source.count
    launch(ridges, items, source, dy, *forest, source.cols, source.rows, *thresholds, group=PATCH_GROUP, work=work)
    launch(join, (grid[0] * together, grid[1], source.count), *forest, group=PATCH_GROUP)
    launch(draw, (*grid, source.count), *forest, out, source.cols, source.rows, group=PATCH_GROUP)
    return out.deliver()


@planned
def _plan_tracing(device: Device, dtype: DType, has_gradient: bool, squared: bool) -> _Tracing:
    tuning = device.tuning
    gradient, magnitude = (S32, S32) if has_gradient else tuning.canny_types
    types = {"D": U8, "G": gradient, "G_IS_FLOAT": gradient == F32, "M": magnitude}
    span, side = span_for(on_gpu=_CELL_SIDE, itemsize=2), 3 if has_gradient else 5
    patch = patch_defines(dtype, 1, (side, side), (side // 2, side // 2))
    ridges = _RIDGES.kernel("find_ridges", **patch, **types, SPAN=span, GIVEN_GRADIENT=has_gradient, L2=squared)
    shape = {"D": U8, "SPAN": _CELL_SIDE, "TOGETHER": tuning.canny_pieces_together}
    join, draw = _HYSTERESIS.kernel("join_pieces", **shape), _HYSTERESIS.kernel("draw_edges", **shape)
    work = span * _CELL_SIDE * _PIXEL_WORK * tuning.cuts_filters
    return _Tracing(ridges, join, draw, span, tuning.canny_pieces_together, work)
