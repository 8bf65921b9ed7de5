"""What a video's 1920x1080 colour frame costs between programs' parts: the bus, a CUDA tensor, and a whole loop."""

from __future__ import annotations

from collections.abc import Callable
from itertools import cycle
from typing import Any

from ... import bitwise_not, ocl
from ...runtime import Device
from ...types import HostArray
from ...umat import UMat
from ..case import Case, Entry
from ..layouts import LAYOUTS, Layout
from ..libraries import CV2_UMAT, OURS, TORCH, Absent, Library, cuda_torch
from .images import SAME

#: The loop that waits for each transfer.
SERIAL = "serial"


def _frame() -> HostArray:
    return LAYOUTS["1080p"].image("8UC3")


def _up(library: Library, _: Layout) -> Entry:
    """The frame is one that the library gave, as between two calls on plain arrays."""
    given = _fetched(library.put(_frame()))
    return Entry(lambda: library.put(given), lambda uploaded: SAME(_fetched(uploaded), _frame()))


def _down(library: Library, _: Layout) -> Entry:
    resident = library.put(_frame())
    return Entry(lambda: _fetched(resident), lambda downloaded: SAME(downloaded, _frame()))


def _fetched(array: Any) -> HostArray:
    return array.cpu().numpy() if hasattr(array, "cpu") else array.get()


def _to_cuda(_library: Library, _layout: Layout) -> Entry:
    torch, resident = cuda_torch(), UMat(_frame())
    if not torch.from_dlpack(ocl.to_cuda(resident)).is_cuda:
        raise Absent("this device shares no memory with CUDA")
    return Entry(lambda: torch.from_dlpack(ocl.to_cuda(resident)), lambda tensor: SAME(_fetched(tensor), _frame()))


def _from_cuda(_library: Library, _layout: Layout) -> Entry:
    tensor = cuda_torch().tensor(_frame(), device="cuda")
    return Entry(lambda: UMat(tensor), lambda imported: SAME(imported.get(), _frame()))


def _pinned_frames() -> Callable[[], HostArray]:
    slots = [ocl.pinned_empty(_frame().shape) for _ in range(2)]
    for slot in slots:
        slot[...] = _frame()
    return cycle(slots).__next__


def _is_inverted(result: HostArray) -> str:
    return SAME(result, ~_frame())


def _serial_loop(_library: Library, _layout: Layout) -> Entry:
    next_frame = _pinned_frames()
    return Entry(lambda: bitwise_not(UMat(next_frame())).get(), _is_inverted)


def _overlapped_loop(_library: Library, _layout: Layout) -> Entry:
    """The manual's video loop."""
    next_frame = _pinned_frames()
    coming, going = ocl.upload_async(next_frame()), ocl.download_async(bitwise_not(UMat(next_frame())))

    def turn() -> HostArray:
        nonlocal coming, going
        current, coming = coming.wait(), ocl.upload_async(next_frame())
        last, going = going, ocl.download_async(bitwise_not(current))
        return last.wait()

    return Entry(turn, _is_inverted)


def _has_a_bus(device: Device) -> bool:
    return not device.shares_host_memory


_ENTRIES: dict[str, dict[str, Callable[[Library, Layout], Entry]]] = {
    "1080p up, an array that was a result": dict.fromkeys((OURS, CV2_UMAT, TORCH), _up),
    "1080p down": dict.fromkeys((OURS, CV2_UMAT, TORCH), _down),
    "1080p to a CUDA tensor": {OURS: _to_cuda},
    "1080p from a CUDA tensor": {OURS: _from_cuda},
    "1080p up, inverted and down, overlapped": {OURS: _overlapped_loop, SERIAL: _serial_loop},
}
CASES = tuple(Case("frame", name, entries, suits=_has_a_bus) for name, entries in _ENTRIES.items())
