"""A result that is a few numbers on the host, in a form that a warm call can repeat."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ..runtime import current_device, transfer
from ..runtime.settings import thread
from ..types import DType, HostArray
from .array import UMat
from .layout import dense_layout
from .storage import wrap


class Readback(NamedTuple):
    """What a public function returns in place of `convert(download(numbers))`, so that it is still replayed.

    `numbers` is contiguous. `convert` must hold on to no array, not even the one that it is given.
    """

    numbers: UMat
    convert: Callable[[HostArray], Any]

    def value(self) -> Any:
        layout = self.numbers._layout
        return self.convert(transfer.peek(self.numbers._block, layout.offset, layout.shape, layout.dtype))

    def value_of_call(self, name: str) -> Any:
        """The value, as the result of `name`. If that is the call being recorded, its replays end alike."""
        recording = thread.recording
        if recording is None or recording.name != name or thread.trace is not None:
            return self.value()
        recording.readback, thread.recording = self, None
        try:
            return self.value()
        finally:
            thread.recording = recording


def empty_for_readback(shape: tuple[int, ...], dtype: DType) -> UMat:
    """As `empty`, for numbers that one kernel writes and only the host reads."""
    layout = dense_layout(shape, dtype)
    return wrap(current_device().pool.allocate(layout.nbytes, for_host=True), layout)
