"""Hands a UMat's contents to other libraries: to PyOpenCL, through DLPack, and to NumPy without a copy."""

from __future__ import annotations

from typing import Any

from ..errors import NoDevice, error
from ..runtime import cuda, current_device, dlpack, foreign, host_copy, host_memory
from ..runtime.selection import host_requested
from ..runtime.state import overriding
from ..types import HostArray
from .base import BaseUMat, wrap
from .copying import copy_into
from .imported import DLPACK_HOST
from .layout import dense_layout
from .transfers import as_umat, download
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
    """The capsule of `UMat.__dlpack__`: a copy, which is the consumer's to change. It is on the host unless asked."""
    if copy is False:
        raise CopyNeeded("UMat.__dlpack__: a UMat is exported as a copy; leave out copy=False, or use ocl.as_numpy")
    given = {name: value for name, value in options.items() if value is not None}
    place = DLPACK_HOST if dl_device is None else tuple(dl_device)
    if place == DLPACK_HOST and stream in (None, -1):
        return dlpack.marked_as_copy(download(umat).__dlpack__(**given))
    card = _card_under(umat) if place[0] == dlpack.CUDA else None
    if card is None or place[1] != card.ordinal:
        raise CopyNeeded("UMat.__dlpack__: this UMat cannot go straight there; export it to the host, and move that")
    block, address = card.lend(umat.nbytes)
    with overriding(device=card.device):
        copy_into(wrap(block, dense_layout(umat.shape, umat.dtype)), as_umat(umat))
    card.hand_over(block)  # it waits, so the consumer's stream needs no event
    contents = dlpack.Contents(address, umat.shape, None, umat.dtype)
    return dlpack.marked_as_copy(dlpack.capsule_of(contents, place, block, **given))


class CudaExport:
    """A UMat that tells DLPack's consumers that it lies on a CUDA device. They ask there for what they get."""

    def __init__(self, umat: BaseUMat, ordinal: int) -> None:
        self._umat, self._place = umat, (dlpack.CUDA, ordinal)

    def __dlpack_device__(self) -> tuple[int, int]:
        return self._place

    def __dlpack__(self, *, dl_device: Any = None, **options: Any) -> Any:
        return to_dlpack(self._umat, dl_device=dl_device or self._place, **options)


def to_cuda(umat: BaseUMat) -> Any:
    """What exports `umat` to CUDA if its card allows that, else `umat`, which exports itself to the host."""
    card = _card_under(umat)
    return umat if card is None else CudaExport(umat, card.ordinal)


def _card_under(umat: BaseUMat) -> cuda.Card | None:
    if not umat.size or (umat._device is None and host_requested()):
        return None
    try:
        return cuda.card_of(umat._device or current_device())
    except NoDevice:
        return None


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
