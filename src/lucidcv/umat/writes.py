"""Every write to an existing array is announced here first."""

from __future__ import annotations

from typing import Protocol

from ..runtime import Block, host_copy
from ..runtime.state import forbid_replay, thread
from .base import BaseUMat


class Reader(Protocol):
    """Work that is put off, and so has yet to read its arrays."""

    def finish_reading(self, block: Block) -> None: ...


#: Those of all threads, as any thread may write what another's work has yet to read.
readers: set[Reader] = set()


def before_writing(target: BaseUMat) -> None:
    """Before a write on the device: let whatever needs the present contents have them, and drop the host's copy."""
    if (recording := thread.recording) is not None:
        recording.written.add(id(target._block))
    if readers:
        _finish_reading(target._block)
    host_copy.before_device_write(target._block)


def before_writing_on_host(target: BaseUMat) -> None:
    """The same, before a write into the host's copy."""
    forbid_replay()
    if readers:
        _finish_reading(target._block)
    host_copy.before_host_write(target._block)


def _finish_reading(block: Block) -> None:
    for reader in readers.copy():
        reader.finish_reading(block)
