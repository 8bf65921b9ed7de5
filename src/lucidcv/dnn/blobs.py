"""blobFromImage and its kin: one launch for an image or a batch."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..constants.depths import CV_32F
from ..constants.flags import DATA_LAYOUT_NCHW, INTER_LINEAR
from ..dispatch import Image, operation, read_image
from ..dispatch.arguments import flag, real
from ..errors import BadArgument, BadType, Unsupported
from ..imgproc.geometry.interpolation import choose_resampling
from ..imgproc.geometry.resampling import Sampling, plan_sampling
from ..imgproc.geometry.taps import Axis, Recipe, Resampling, Taps, check_sides
from ..imgproc.geometry.warping import read_colour
from ..runtime import Device, Source, launch, planned
from ..types import F32, U8, DType
from ..umat import Array, UMat, as_umat, empty, replayed
from ..umat.base import overlap, relaid
from ..umat.destination import deliver, fitting
from ..umat.layout import dense_layout
from ..umat.writes import before_writing
from . import support
from .params import (
    DNN_PMODE_CROP_CENTER,
    DNN_PMODE_NULL,
    Image2BlobParams,
    Scalar,
    Settings,
    fields_of,
    read_settings,
)

_BLOB = Source(__file__, "blob.cl")


@operation(support.BLOB_FROM_IMAGE, "dnn.blobFromImage")
def blobFromImage(
    image: Array,
    scalefactor: float = 1.0,
    size: Sequence[int] | None = None,
    mean: Scalar = 0,
    swapRB: bool = False,
    crop: bool = False,
    ddepth: int = CV_32F,
    interpolation: int = INTER_LINEAR,
) -> Array:
    """An NCHW blob of `(image - mean) * scalefactor`, stretched to `size` or with `crop` cut from the middle."""
    return _blob([image], None, _plain_fields(scalefactor, size, mean, swapRB, crop, ddepth, interpolation))


@operation(support.BLOB_FROM_IMAGES, "dnn.blobFromImages")
def blobFromImages(
    images: Sequence[Array] | Array,
    scalefactor: float = 1.0,
    size: Sequence[int] | None = None,
    mean: Scalar = 0,
    swapRB: bool = False,
    crop: bool = False,
    ddepth: int = CV_32F,
    interpolation: int = INTER_LINEAR,
) -> Array:
    """As blobFromImage, for a batch or a list of images. Without `size`, all take that of the first."""
    return _blob(_batches(images), None, _plain_fields(scalefactor, size, mean, swapRB, crop, ddepth, interpolation))


@operation(support.BLOB_FROM_IMAGE_WITH_PARAMS, "dnn.blobFromImageWithParams", replay=False)
def blobFromImageWithParams(
    image: Array, blob: Array | Image2BlobParams | None = None, param: Image2BlobParams | None = None
) -> Array:
    """A blob as `param` describes it, which may also stand in place of `blob`."""
    return _blob([image], *_output_and_fields(blob, param))


@operation(support.BLOB_FROM_IMAGES_WITH_PARAMS, "dnn.blobFromImagesWithParams", replay=False)
def blobFromImagesWithParams(
    images: Sequence[Array] | Array, blob: Array | Image2BlobParams | None = None, param: Image2BlobParams | None = None
) -> Array:
    """As blobFromImageWithParams, for a batch or a list of images."""
    return _blob(_batches(images), *_output_and_fields(blob, param))


def _plain_fields(scale: Any, size: Any, mean: Any, swaps: Any, crop: Any, ddepth: Any, mode: Any) -> tuple[Any, ...]:
    padding = DNN_PMODE_CROP_CENTER if flag(crop, "crop") else DNN_PMODE_NULL
    return (real(scale, "scalefactor"),) * 4, size, mean, swaps, ddepth, DATA_LAYOUT_NCHW, padding, 0, mode


def _output_and_fields(blob: Any, param: Any) -> tuple[Any, tuple[Any, ...]]:
    if param is None and hasattr(blob, "paddingmode"):
        blob, param = None, blob
    return blob, fields_of(Image2BlobParams() if param is None else param)


def _batches(images: Any) -> list[Any]:
    """The images in as few arrays as need no copy on the device. An array's first axis counts images, as in cv2."""
    if isinstance(images, UMat | np.ndarray) and images.ndim in (3, 4):
        return [images[..., None] if images.ndim == 3 else images]
    if not isinstance(images, list | tuple):
        raise BadType(f"images must be a list of images or a batch (n, h, w, c), not {type(images).__name__}")
    if not images:
        raise BadArgument("images is empty; give at least one")
    are_plain = all(isinstance(image, np.ndarray) and image.ndim in (2, 3) for image in images)
    if are_plain and len({(image.shape, image.dtype) for image in images}) == 1:
        return [np.stack([np.atleast_3d(image) for image in images])]
    return list(images)


@replayed
def _blob(arrays: list[Any], dst: Any, fields: tuple[Any, ...]) -> Array:
    settings = read_settings(fields)
    images = [read_image(array, "image") for array in arrays]
    first, count = images[0], sum(image.count for image in images)
    for image in images:
        support.BLOB_FROM_IMAGE.check(image.dtype, image.channels)
        if image.umat.ndim == 1:
            raise BadArgument(f"an image has rows and columns, not the shape {image.umat.shape}")
        if settings.dtype == U8 and image.dtype != U8:
            raise Unsupported(f"the device makes a CV_8U blob of uint8 images only, not of {image.dtype}")
        if image.channels != first.channels:
            raise BadArgument(f"the images have {first.channels} and {image.channels} channels; convert them to one")
    cols, rows = settings.size or (first.cols, first.rows)
    check_sides(cols * first.channels, rows)
    shape = (count, first.channels, rows, cols) if settings.is_planar else (count, rows, cols, first.channels)
    out = _output(dst, shape, settings, images)
    # To the kernel, each plane is an image.
    planes = (
        relaid(out, dense_layout((count * first.channels, rows, cols, 1), out.dtype)) if settings.is_planar else out
    )
    start = 0
    for image in images:
        end = start + image.count * len(planes) // count
        _fill(Image(planes if len(images) == 1 else planes[start:end]), image, settings)
        start = end
    return deliver(out, dst)


def _output(dst: Any, shape: tuple[int, ...], settings: Settings, images: list[Image]) -> UMat:
    """`dst` itself if the kernel can write to it, else a new array."""
    is_usable = isinstance(fitting(dst, shape, settings.dtype), UMat) and dst.isContinuous()
    if not is_usable or any(overlap(dst, image.umat) for image in images):
        return empty(shape, settings.dtype)
    before_writing(as_umat(dst, "blob"))
    return dst


def _placed(recipe: Recipe, lengths: tuple[Axis, int, int]) -> Taps:
    """The taps along a side of the blob, on which the resized image lies from `start` on."""
    axis, start, length = lengths
    taps = recipe(axis)
    return taps.at(np.clip(np.arange(length) - start, 0, len(taps.indices) - 1))


@planned
def _plan(
    _device: Device, resizing: Resampling, dtype: DType, result: DType, order: tuple[int, ...]
) -> Callable[..., Sampling]:
    placing = replace(resizing, across=partial(_placed, resizing.across), down=partial(_placed, resizing.down))
    return plan_sampling(_BLOB.kernel("blob", BLOB=result, FLOAT_BLOB=result == F32), placing, dtype, order)


def _fill(out: Image, image: Image, settings: Settings) -> None:
    (x, left), (y, top) = settings.place((image.cols, image.rows), (out.cols, out.rows))
    order = (2, 1, 0, 3) if settings.swaps and image.channels > 2 else (0, 1, 2, 3)
    resizing = choose_resampling(x, y, settings.interpolation, image.dtype, image.channels)
    sampling_for = _plan(image.device, resizing, image.dtype, out.dtype, order[: image.channels])
    sampler = sampling_for(image, out, (x, left, out.cols), (y, top, out.rows))
    colour = read_colour(settings.border_value, image.dtype)
    picture = (left * out.channels, top, (left + x.result) * out.channels, top + y.result)
    launch(
        sampler.kernel,
        sampler.items,
        *(image, out, *sampler.args, out.cols * out.channels, out.rows, out.count // image.count),
        *(out.channels, picture, [colour[channel] for channel in order], settings.mean, settings.scale),
        group=sampler.group,
        work=sampler.work,
    )
