"""Lends a UMat's pixels to code on the host, such as cv2's and NumPy's, with as few transfers as can be."""

from __future__ import annotations

import threading
from typing import Any

import numpy as np

from ..runtime import host_copy, transfer
from ..runtime.state import forbid_replay, overriding
from ..types import HostArray, unsigned_like
from .base import BaseUMat
from .elementwise import evaluate, unchanged
from .transfers import download, upload, write_into
from .writes import before_writing_on_host


def for_reading(umat: BaseUMat) -> HostArray:
    """The contents as a read-only array, which may or may not follow later writes to `umat`."""
    array = _lent(umat)
    array.setflags(write=False)
    return array


def for_writing(umat: BaseUMat, *, apart: bool = False) -> HostArray:
    """The contents as an array to change, and then to hand to `take_back`. One that is `apart` is a dense copy."""
    before_writing_on_host(umat)
    array, block = download(umat) if apart else _lent(umat), umat._block
    with host_copy.lock:
        is_direct = array.base is block.host is not None or host_copy.is_in_place(block, array)
        host_copy.loans[id(array)] = array, None if is_direct or threading.active_count() == 1 else array.copy()
    return array


def take_back(umat: BaseUMat, array: HostArray) -> None:
    """Make what was written into `array` the contents of `umat`. Other threads' writes to the rest of it stay."""
    block = umat._block
    with host_copy.lock:
        _, before = host_copy.loans.pop(id(array))
        if array.base is block.host is not None:
            host_copy.written_on_host(block, *umat._layout.span(umat._offset))
            return
    # It travelled alone, or another thread had the host copy dropped meanwhile.
    if before is not None:
        _write_changes(umat, array, before)
    elif not host_copy.is_in_place(block, array):
        # A mapped buffer cannot be its own source.
        write_into(umat, array.copy() if block.device and block.device.shares_host_memory else array)


def _write_changes(umat: BaseUMat, array: HostArray, before: HostArray) -> None:
    bits, block = unsigned_like(array.dtype), umat._block
    changed = array.view(bits) != before.view(bits)
    if not changed.any():
        return
    before_writing_on_host(umat)
    with host_copy.lock:
        if block.host is not None:
            np.copyto(umat._layout.over(block.host, umat._offset), array, where=changed)
            host_copy.written_on_host(block, *umat._layout.span(umat._offset))
            return
    with overriding(device=block.device):
        evaluate(unchanged, upload(array), dst=umat, mask=upload(changed), shape=umat.shape)
    host_copy.writes_queued()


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
