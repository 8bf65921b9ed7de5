"""OpenCL image objects, which only users' kernels take."""

from __future__ import annotations

from functools import cache
from typing import Any

from ..errors import DriverError
from ..types import F16, F32, S8, S16, S32, U8, U16, U32, DType
from .device import Device
from .driver import cl, status_of
from .memory import Block
from .queries import device_info

_ORDERS = {1: "R", 2: "RG", 4: "RGBA"}
_PLAIN_TYPES = {
    U8: "UNSIGNED_INT8", S8: "SIGNED_INT8", U16: "UNSIGNED_INT16", S16: "SIGNED_INT16",
    U32: "UNSIGNED_INT32", S32: "SIGNED_INT32", F16: "HALF_FLOAT", F32: "FLOAT",
}  # fmt: skip
_NORMALISED_TYPES = {U8: "UNORM_INT8", S8: "SNORM_INT8", U16: "UNORM_INT16", S16: "SNORM_INT16"}


def image_format(device: Device, dtype: DType, channels: int, normalised: bool) -> Any:
    """The format for such pixels, or None if the device has none."""
    order, kind = _ORDERS.get(channels), (_NORMALISED_TYPES if normalised else _PLAIN_TYPES).get(dtype)
    if order is None or kind is None or not device_info(device, "IMAGE_SUPPORT"):
        return None
    wanted = getattr(cl.channel_order, order), getattr(cl.channel_type, kind)
    return cl.ImageFormat(*wanted) if wanted in _supported_formats(device) else None


def copied_image(block: Block, offset: int, size: tuple[int, int], format: Any) -> Any:
    """A new image of (width, height) with the dense pixels at `offset`."""
    assert block.device is not None
    queue = block.device.queue
    image = _create(block.device, format, _described(size))
    try:
        cl.enqueue_copy(queue.handle, image, block.buffer, offset=offset, origin=(0, 0), region=size)
    except cl.Error as failure:
        raise queue.explain(failure) from failure
    return image


def aliased_image(block: Block, step: int, size: tuple[int, int], format: Any) -> Any:
    """An image of (width, height) in the block's own memory."""
    assert block.device is not None
    description = _described(size)
    description.pitches, description.buffer = (step, 0), block.export()
    return _create(block.device, format, description)


def _described(size: tuple[int, int]) -> Any:
    description = cl.ImageDescriptor()
    description.image_type, description.shape, description.pitches = cl.mem_object_type.IMAGE2D, size, (0, 0)
    return description


def _create(device: Device, format: Any, description: Any) -> Any:
    try:
        return cl.Image(device.queue.context, cl.mem_flags.READ_WRITE, format, desc=description)
    except cl.Error as failure:
        raise DriverError(
            f"{device} did not create the image (CL_{status_of(failure)}); pass the array with KernelArg instead"
        ) from failure


@cache
def _supported_formats(device: Device) -> set[tuple[int, int]]:
    try:
        formats = cl.get_supported_image_formats(
            device.queue.context, cl.mem_flags.READ_WRITE, cl.mem_object_type.IMAGE2D
        )
    except cl.Error as failure:
        raise DriverError(f"{device} did not list its image formats (CL_{status_of(failure)})") from failure
    return {(format.channel_order, format.channel_data_type) for format in formats}
