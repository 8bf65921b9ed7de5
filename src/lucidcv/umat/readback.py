"""A result that is a few numbers on the host, in a form that a replay can repeat."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ..runtime import current_device, transfer
from ..runtime.memory import allocate
from ..runtime.state import thread
from ..types import DType, HostArray
from .base import AnyUMat, BaseUMat, wrap
from .layout import dense_layout


class Readback(NamedTuple):
    """What a public function returns in place of `convert(download(numbers))`, so that it is still replayed.

    `numbers` is contiguous. `convert` must hold on to no array, not even the one that it is given.
    """

    numbers: BaseUMat
    convert: Callable[[HostArray], Any]

    def value(self) -> Any:
        numbers = self.numbers
        return self.convert(transfer.peek(numbers._block, numbers._offset, numbers.shape, numbers.dtype))

    def value_of_call(self) -> Any:
        """The value, as the result of a public call. If that is being recorded, its replays end alike."""
        recording, thread.recording = thread.recording, None
        try:
            value = self.value()
        finally:
            thread.recording = recording
        if recording is not None:
            recording.read_back(self, value)
        return value


def empty_for_readback(shape: tuple[int, ...], dtype: DType) -> AnyUMat:
    """As `empty`, for numbers that one kernel writes and only the host reads."""
    layout = dense_layout(shape, dtype)
    return wrap(allocate(current_device(), layout.nbytes, for_host=True), layout)
