"""Ways between host and device besides `UMat(array)` and `get()`: pinned, asynchronous, or with no copy."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from math import prod
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from ..dispatch.arguments import whole
from ..dispatch.naming import named
from ..errors import BadArgument, BadType, NoDevice
from ..runtime import current_device, host_copy, host_memory, overlap
from ..runtime.foreign import is_pyopencl_array
from ..runtime.results import result_array
from ..runtime.selection import host_requested
from ..runtime.state import overriding
from ..types import HostArray, storable
from ..umat import UMat, copy_into, download, empty, exported, host_array, imported
from ..umat.base import empty_anywhere
from ..umat.generated import copy_of
from ..umat.transfers import write_into
from ..umat.writes import before_writing

if TYPE_CHECKING:
    from ..runtime import pyopencl_types

Target = TypeVar("Target", UMat, HostArray)

_LONGEST_AXIS = 2**62


class Transfer(Generic[Target]):
    """A copy that is under way. Leave its host array alone until it is done."""

    def __init__(self, target: Target, started: overlap.Started | None = None) -> None:
        self._target: Target = target
        self._started = started

    @property
    def target(self) -> Target:
        """Where the data goes. A UMat can be used at once: the work queued from now on follows the copy."""
        if self._started is not None and isinstance(self._target, UMat):
            self._started.join()
        return self._target

    @named
    def done(self) -> bool:
        return self._started is None or self._started.done()

    @named
    def wait(self) -> Target:
        """`target`, once the copy has ended."""
        if self._started is not None:
            self._started.wait()
        return self._target


@named
def pinned_empty(shape: int | Sequence[int], dtype: Any = np.uint8) -> HostArray:
    """As `numpy.empty`, in memory that the current device reaches at full speed. Slow to make, so reuse it."""
    lengths = [whole(n, "shape", 0, _LONGEST_AXIS) for n in (shape if isinstance(shape, Sequence) else [shape])]
    dtype = storable(dtype)
    if not host_requested():
        with suppress(NoDevice):
            return np.ndarray(lengths, dtype, host_memory.pinned(current_device(), prod(lengths) * dtype.itemsize))
    return np.empty(lengths, dtype)


@named
def upload_async(array: HostArray, dst: UMat | None = None) -> Transfer[UMat]:
    """Start to copy `array` into `dst`, which has its shape and dtype, or into a new UMat."""
    array = np.asarray(host_array(array), order="C")
    is_new = dst is None
    dst = empty_anywhere(array.shape, array.dtype) if dst is None else _checked(dst, "dst", UMat, array)
    if dst._device is None:
        return Transfer(write_into(dst, array))
    before_writing(dst)
    dense = dst if dst.isContinuous() else empty(dst.shape, dst.dtype, dst._device)
    started = overlap.start_write(dense._block, dense.offset, array)
    if started is not None and not is_new:  # the caller can reach `dst` without asking the transfer for it
        started.join()
    if dense is not dst:
        with overriding(device=dst._device):
            copy_into(dst, dense)
    host_copy.writes_queued()
    return Transfer(dst, started)


@named
def download_async(umat: UMat, out: HostArray | None = None) -> Transfer[HostArray]:
    """Start to copy `umat`, as queued work leaves it, into `out`, which has its shape and dtype, or a new array."""
    _checked(umat, "umat", UMat)
    device = umat._device
    if out is None:
        out = np.empty(umat.shape, umat.dtype) if device is None else result_array(device, umat.shape, umat.dtype)
    _checked(out, "out", np.ndarray, umat)
    if not (out.flags.c_contiguous and out.flags.writeable):
        raise BadArgument("out must be C-contiguous and writeable, as those of ocl.pinned_empty are")
    if device is None:
        out[...] = download(umat)
        return Transfer(out)
    # Downloading a copy leaves later kernels free to change `umat`. The copy takes far less time than the download.
    if overlap.has_lanes(device) or not umat.isContinuous():
        with overriding(device=device):
            umat = copy_of(umat)
    return Transfer(out, overlap.start_read(umat._block, umat.offset, out))


@named
def as_umat(array: Any) -> UMat:
    """`array` as a UMat, with no copy if the device can work in its memory. Do not change it while the UMat lives."""
    if isinstance(array, UMat):
        return array
    if is_pyopencl_array(array):
        return imported.from_pyopencl(array)
    array = host_array(array)
    shared = imported.sharing(array)
    return UMat(array) if shared is None else shared


@named
def as_numpy(umat: UMat) -> HostArray:
    """`umat` as a read-only array, with no copy if the host can read its memory. Do not change it while that lives."""
    return exported.shown(_checked(umat, "umat", UMat))


@named
def to_pyopencl(umat: UMat) -> pyopencl_types.Array:
    """A `pyopencl.array.Array` in the same memory, on the same queue. `UMat(array)` goes the other way."""
    return exported.to_pyopencl(_checked(umat, "umat", UMat))


@named
def to_cuda(umat: UMat) -> exported.CudaExport | UMat:
    """For `torch.from_dlpack` and its like: gives them a CUDA tensor on an NVIDIA card, and a host tensor elsewhere."""
    return exported.to_cuda(_checked(umat, "umat", UMat))


def _checked(value: Any, name: str, kind: type, like: Any = None) -> Any:
    if not isinstance(value, kind):
        raise BadType(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    array: Any = value
    if like is not None and (array.shape, array.dtype) != (like.shape, like.dtype):
        raise BadArgument(f"{name} must be {like.dtype} {like.shape} like the source, not {array.dtype} {array.shape}")
    return value
