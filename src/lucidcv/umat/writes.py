"""Every write to an existing array is announced here first."""

from __future__ import annotations

from typing import Protocol

from ..runtime import Block
from ..runtime.state import thread
from .base import BaseUMat


class Reader(Protocol):
    """Work that is put off, and so has yet to read its arrays."""

    def finish_reading(self, block: Block) -> None: ...


#: Those of all threads, as any thread may write what another's work has yet to read.
readers: set[Reader] = set()


def before_writing(target: BaseUMat) -> None:
    """Let whatever needs the present contents of `target` have them."""
    if (recording := thread.recording) is not None:
        recording.written.add(id(target._block))
    if readers:
        for reader in readers.copy():
            reader.finish_reading(target._block)
