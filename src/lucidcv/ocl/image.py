"""Arrays as OpenCL images, for kernels that read through a sampler."""

from __future__ import annotations

from typing import Any

from ..dispatch import Image
from ..dispatch.naming import named
from ..errors import BadArgument, Unsupported
from ..runtime import Block, current_device
from ..runtime.images import aliased_image, copied_image, image_format
from ..runtime.pool import PADDING
from ..runtime.queries import device_info
from ..runtime.state import overriding
from ..types import split_type
from ..umat import UMat, as_umat
from ..umat.base import relaid
from ..umat.calls import device_for
from ..umat.generated import copy_of


class Image2D:
    """A copy of `src` for an `image2d_t` parameter; with `alias`, its own memory.

    With `norm`, `read_imagef` gives 8-bit and 16-bit integers scaled to 0..1 or -1..1.
    """

    @named
    def __init__(self, src: Any, norm: bool = False, alias: bool = False) -> None:
        device = device_for((src,), {})[0]
        if not device_info(device, "IMAGE_SUPPORT"):
            raise Unsupported(f"{device} has no images; pass the array with KernelArg instead")
        with overriding(device=device):
            umat = as_umat(src, "src")
            size, pixel_format = _size(umat), _format(umat, bool(norm))
            if alias and not Image2D.canCreateAlias(umat):
                raise BadArgument(f"{device} cannot use this array as an image in place; see canCreateAlias")
            if alias:
                handle = aliased_image(umat._block, umat.strides[0], size, pixel_format)
            else:
                dense = umat if umat.isContinuous() and umat.offset % PADDING == 0 else copy_of(umat)
                handle = copied_image(dense._block, dense.offset, size, pixel_format)
        self._image = Block(device, handle, 0)
        self._aliased = relaid(umat, umat._layout) if alias else None
        self._summary = f"{umat.dtype} {umat.shape}"

    def __repr__(self) -> str:
        return f"Image2D({self._summary})"

    def ptr(self) -> int:
        """The address of the `cl_mem`."""
        return int(self._image.buffer.int_ptr)

    @staticmethod
    @named
    def isFormatSupported(depth: int, cn: int, norm: bool) -> bool:
        """Whether the current device has images of such pixels."""
        return image_format(current_device(), split_type(depth)[0], cn, bool(norm)) is not None

    @staticmethod
    @named
    def canCreateAlias(u: UMat) -> bool:
        """Whether the device can use `u` as an image in place: it needs the extension, no offset and aligned rows."""
        device = u._device if isinstance(u, UMat) and u.ndim in (2, 3) and u.size else None
        if device is None or "cl_khr_image2d_from_buffer" not in device.extensions:
            return False
        image = Image(u)
        pitch = device_info(device, "IMAGE_PITCH_ALIGNMENT", optional=True) or 0
        unit = pitch * image.channels * u.itemsize
        fits = image.step >= image.cols * image.channels * u.itemsize and image.step * image.rows <= u._block.capacity
        return bool(unit and fits and image.dense_rows and not u.offset and image.step % unit == 0)


def _size(umat: UMat) -> tuple[int, int]:
    if umat.ndim not in (2, 3) or not umat.size:
        raise BadArgument(f"src must be one image with pixels, (h, w) or (h, w, c), not {umat.shape}")
    device = current_device()
    size, most = (umat.shape[1], umat.shape[0]), [device_info(device, f"IMAGE2D_MAX_{s}") for s in ("WIDTH", "HEIGHT")]
    if size[0] > most[0] or size[1] > most[1]:
        raise Unsupported(f"src is {size[0]}x{size[1]}, but images on {device} end at {most[0]}x{most[1]}; use tiles")
    return size


def _format(umat: UMat, normalised: bool) -> Any:
    device, channels = current_device(), umat._layout.channels
    pixel_format = image_format(device, umat.dtype, channels, normalised)
    if pixel_format is None:
        raise Unsupported(
            f"{device} has no {'normalised ' * normalised}image format for {channels} channels of {umat.dtype}; "
            "convert to one that isFormatSupported accepts, such as 4 channels of uint8 or float32"
        )
    return pixel_format
