"""What the environment and the calling thread ask of the runtime."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import BadArgument

if TYPE_CHECKING:
    from .device import Device
    from .profile import Recorder
    from .recording import Recording


class Mode(NamedTuple):
    """The choices of a thread that change which launches a call makes."""

    use_opencl: bool = True
    group_cap: int | None = None


class ThreadState(threading.local):
    """What `with` forms and calls in progress have set for this thread."""

    mode = Mode()
    device: Device | None = None
    profile: Recorder | None = None
    recording: Recording | None = None
    #: The arrays whose computation `fuse` has put off; None outside it.
    trace: Any = None
    #: Inside one of our own calls, as opposed to in the user's code.
    nested = False
    #: The public call in progress was given a UMat, so its results stay on the device.
    umats_out = True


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


def flag(name: str, default: bool) -> bool:
    """An environment variable that switches something on or off."""
    text = os.environ.get(name, "").strip().lower()
    if not text:
        return default
    if text in ("1", "true", "on", "yes"):
        return True
    if text in ("0", "false", "off", "no"):
        return False
    raise BadArgument(f"{name} is {text!r}; set it to 1 or 0")


def size(name: str, default: int) -> int:
    """An environment variable that holds a number, with OpenCV's suffixes KB, MB and GB."""
    text = os.environ.get(name, "").strip()
    if not text:
        return default
    parts = re.fullmatch(r"([0-9]{1,20})\s*(?:([KMG])B?)?", text.upper())
    if parts is None:
        raise BadArgument(f"{name} is {text!r}; set it to a whole number, such as 64 or 512MB")
    return int(parts[1]) << 10 * " KMG".index(parts[2] or " ")
