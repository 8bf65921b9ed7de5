"""A result that is a few numbers on the host, in a form that a replay can repeat."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ..runtime import transfer
from ..runtime.state import thread
from ..types import HostArray
from .base import BaseUMat


class Readback(NamedTuple):
    """What a public function returns in place of `convert(download(numbers))`, so that it is still replayed.

    `numbers` is contiguous. `convert` must hold on to no array, not even the one that it is given.
    The function's annotation names the value, as callers never see the Readback.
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
