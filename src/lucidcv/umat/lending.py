"""Lends a UMat's pixels to code on the host, such as cv2's and NumPy's, with as few transfers as can be."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..runtime import host_copy, transfer
from ..runtime.state import forbid_replay
from ..types import HostArray
from .base import BaseUMat
from .transfers import download, write_into
from .writes import before_writing_on_host


def for_reading(umat: BaseUMat) -> HostArray:
    """The contents as a read-only array, which may or may not follow later writes to `umat`."""
    array = _lent(umat)
    array.setflags(write=False)
    return array


def for_writing(umat: BaseUMat) -> HostArray:
    """The contents as an array to change, and then to hand to `take_back`."""
    before_writing_on_host(umat)
    return _lent(umat)


def take_back(umat: BaseUMat, array: HostArray) -> None:
    """Make what was written into `array` the contents of `umat`."""
    with host_copy.lock:
        if array.base is umat._block.host is not None:
            host_copy.written_on_host(umat._block, *umat._layout.span(umat._offset))
            return
    # It travelled alone, or another thread had the host copy dropped meanwhile.
    # A mapped buffer cannot be its own source.
    write_into(umat, array.copy() if (device := umat._device) and device.shares_host_memory else array)


def snapshot(umat: BaseUMat) -> HostArray:
    """A copy that refuses writes, as they would not reach `umat`."""
    array = download(umat)
    array.flags.writeable = False
    return array


def element(umat: BaseUMat, shift: int) -> Any:
    """The NumPy scalar that lies `shift` bytes from the first."""
    forbid_replay()
    dtype, offset = umat._layout.dtype, umat._offset + shift
    if (memory := host_copy.fetch(umat._block, dtype.itemsize)) is None:
        return transfer.peek(umat._block, offset, (), dtype)[()]
    return np.ndarray((), dtype, memory, offset)[()]


def _lent(umat: BaseUMat) -> HostArray:
    forbid_replay()
    if (memory := umat._block.host) is None and umat.size:
        memory = host_copy.fetch(umat._block, umat.nbytes)
    return download(umat) if memory is None else umat._layout.over(memory, umat._offset)
