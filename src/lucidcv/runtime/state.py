"""What `with` forms and calls in progress have set for the calling thread."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

from .device import Device
from .profile import Profile, Recorder


class Mode(NamedTuple):
    """The choices of a thread that change which launches a call makes."""

    use_opencl: bool = True
    group_cap: int | None = None


class Recording(Protocol):
    """What a call that is being recorded for replay is told. See umat/recording.py."""

    is_usable: bool
    #: The `id` of each existing block that it wrote to.
    written: set[int]

    def allocated(self, block: Any, /) -> None: ...
    def launched(self, step: Any, values: Any, arrays: Any, /) -> None: ...
    def put_off(self, *call: Any) -> None: ...
    def read_back(self, readback: Any, value: Any, /) -> None: ...


class ThreadState(threading.local):
    mode = Mode()
    device: Device | None = None
    profile: Recorder | None = None
    recording: Recording | None = None
    #: Inside one of our own calls, as opposed to in the user's code.
    nested = False
    #: The public call in progress was given a UMat, so its results stay on the device.
    umats_out = True
    #: The pending results of the fused function in progress; None outside one.
    fusion: Any = None
    #: The same, but only during a call whose work may join them.
    joining: Any = None


thread = ThreadState()


@contextmanager
def overriding(**values: Any) -> Iterator[None]:
    """Change this thread's state for a block."""
    before = {name: getattr(thread, name) for name in values}
    thread.__dict__.update(values)
    try:
        yield
    finally:
        thread.__dict__.update(before)


@contextmanager
def profile() -> Iterator[Profile]:
    """Record this thread's calls. Each kernel is waited for and timed, so the block runs slower."""
    result = Profile()
    with overriding(profile=Recorder(result)):
        yield result


def forbid_replay() -> None:
    """Note that the call in progress does more than allocate and launch."""
    if (recording := thread.recording) is not None:
        recording.is_usable = False
