"""Hands a UMat's contents to other libraries: to PyOpenCL, through DLPack, and to NumPy without a copy."""

from __future__ import annotations

from typing import Any

from ..errors import error
from ..runtime import current_device, foreign, host_copy, host_memory
from ..types import HostArray
from .base import BaseUMat
from .imported import DLPACK_HOST
from .transfers import download
from .writes import before_writing


class CopyNeeded(error, BufferError):
    """DLPack's refusal of an exchange."""


def to_pyopencl(umat: BaseUMat) -> Any:
    """A PyOpenCL array in the same memory."""
    before_writing(umat)
    host_copy.move_to_device(umat._block, umat._device or current_device())
    return foreign.array_over(umat._block, umat.shape, umat.dtype, umat.strides, umat.offset)


def to_dlpack(
    umat: BaseUMat, *, stream: Any = None, dl_device: Any = None, copy: bool | None = None, **options: Any
) -> Any:
    """The capsule of `UMat.__dlpack__`: a copy on the host, which is the consumer's to change."""
    if stream not in (None, -1) or (dl_device is not None and tuple(dl_device) != DLPACK_HOST):
        raise CopyNeeded("UMat.__dlpack__: a UMat is exported to the host only; move the result from there")
    if copy is False:
        raise CopyNeeded("UMat.__dlpack__: a UMat is exported as a copy; leave out copy=False, or use ocl.as_numpy")
    given = {name: value for name, value in options.items() if value is not None}
    array = download(umat)
    return array.__dlpack__(**given)


def shown(umat: BaseUMat) -> HostArray:
    """The contents as a read-only array: the UMat's own memory if the host can read that, else a copy."""
    device = umat._device
    if device is None or not device.shares_host_memory or not umat.size:
        array = download(umat)
    else:
        start, end = umat._layout.span(umat.offset)
        array = umat._layout.over(host_memory.mapped(umat._block, start, end), umat.offset - start)
    array.flags.writeable = False
    return array
