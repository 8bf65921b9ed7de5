"""What `with` forms and calls in progress have set for the calling thread."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

from .device import Device
from .profile import Recorder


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
    #: The class holds the profile of the threads that have none of their own, so looking costs a call nothing more.
    #: Another thread may end that one at any time: read it once.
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
_recorders: list[Recorder] = []
_recorders_lock = threading.Lock()


@contextmanager
def overriding(**values: Any) -> Iterator[None]:
    """Change this thread's state for a block."""
    state = thread.__dict__
    before = {name: state[name] for name in values if name in state}
    state.update(values)
    try:
        yield
    finally:
        for name in values:  # what the thread had from the class, it must take from there again
            del state[name]
        state.update(before)


def record_all_threads(recorder: Recorder) -> None:
    """Give `recorder` the calls of the threads without a profile of their own, while no later one is recording."""
    with _recorders_lock:
        _recorders.append(recorder)
        ThreadState.profile = recorder


def stop_recording(recorder: Recorder) -> None:
    with _recorders_lock:
        _recorders.remove(recorder)
        ThreadState.profile = _recorders[-1] if _recorders else None


def forbid_replay() -> None:
    """Note that the call in progress does more than allocate and launch."""
    if (recording := thread.recording) is not None:
        recording.is_usable = False
