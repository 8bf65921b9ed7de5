"""Turns an image into the planes that the matchers compare. See prefilter.cl."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..constants import BORDER_REFLECT_101, BORDER_REPLICATE, CV_32S
from ..core.elementwise import copyMakeBorder
from ..dispatch import Image
from ..imgproc.filters import boxFilter
from ..integers import ceil_div, rounded_up
from ..runtime import Source, current_device, launch
from ..types import U8
from ..umat import UMat, as_umat, empty

_PREFILTER = Source(__file__, "prefilter.cl")

_BORDER = 2
_WIDEST_VECTOR = 16
_RANGES_PER_CHANNEL = 6
# The lanes that pad a pixel's disparities read up to so many bytes past the last row.
_SLACK = 128
_ONE_IN_WEIGHTS = 1024


class Planes(NamedTuple):
    """Bytes by row, plane and column."""

    memory: UMat
    #: The bytes from one plane's row to the next.
    pitch: int


def pixels_of(batch: Image, index: int) -> UMat:
    """One image of a batch, or the only one, as (h, w, c)."""
    pixels = batch.umat[index % batch.count] if batch.batched else batch.umat
    return as_umat(pixels[(None,) * (pixels.ndim == 1) + (...,) + (None,) * (pixels.ndim < 3)])


def ranges(pixels: UMat, cap: int, *, mirrored: bool) -> Planes:
    """StereoSGBM's planes. The right image is mirrored, so that rising disparities lie at rising addresses."""
    rows, cols, channels = pixels.shape
    planes = _empty_planes(rows, cols, channels * _RANGES_PER_CHANNEL)
    seen, sense = (pixels[:, ::-1], -1) if mirrored else (pixels, 1)
    _run("ranges", seen, BORDER_REPLICATE, planes, channels, planes.pitch, cap, sense)
    return planes


def slopes(pixels: UMat, cap: int) -> Planes:
    """StereoBM's plane for PREFILTER_XSOBEL."""
    plane = _empty_planes(*pixels.shape)
    _run("slopes", pixels, BORDER_REFLECT_101, plane, plane.pitch, cap)
    return plane


def responses(pixels: UMat, cap: int, size: int) -> Planes:
    """StereoBM's plane for PREFILTER_NORMALIZED_RESPONSE."""
    plane, eighth = _empty_planes(*pixels.shape), size * size // 8
    box_weight = (_ONE_IN_WEIGHTS + eighth) // (2 * eighth)
    weights = eighth * box_weight, box_weight
    _run("responses", pixels, BORDER_REPLICATE, plane, plane.pitch, cap, Image(box_sums(pixels, size)), weights)
    return plane


def box_sums(pixels: Any, size: int) -> UMat:
    return as_umat(boxFilter(pixels, CV_32S, (size, size), normalize=False, borderType=BORDER_REPLICATE))


def _empty_planes(rows: int, cols: int, count: int) -> Planes:
    pitch = rounded_up(cols, _WIDEST_VECTOR)
    return Planes(empty((rows * count * pitch + _SLACK,), U8), pitch)


def _run(name: str, pixels: Any, border: int, planes: Planes, *arguments: Any) -> None:
    rows, cols, channels = pixels.shape
    apart = pixels.transpose(2, 0, 1)[..., None]
    bordered = Image(as_umat(copyMakeBorder(apart, 1, 1, _BORDER, _BORDER + planes.pitch - cols, border)))
    lanes = current_device().tuning.stereo_pixels
    items = ceil_div(cols, lanes), rows, channels
    launch(_PREFILTER.kernel(name, LANES=lanes), items, bordered, planes.memory, cols, rows, *arguments)
