"""A result that is a few numbers on the host, in a form that a warm call can repeat."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ..runtime.settings import thread
from ..types import HostArray
from .array import UMat
from .storage import download


class Readback(NamedTuple):
    """What a public function returns in place of `convert(download(numbers))`, so that it is still replayed.

    `convert` must hold on to no array.
    """

    numbers: UMat
    convert: Callable[[HostArray], Any]

    def value(self) -> Any:
        return self.convert(download(self.numbers))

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
