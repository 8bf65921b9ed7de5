"""Which device work runs on, and within what limits."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..dispatch.arguments import whole
from ..errors import NoDevice
from ..runtime import current_device
from ..runtime.device import opened_devices
from ..runtime.discovery import survey
from ..runtime.driver import forked
from ..runtime.selection import host_requested, set_default
from ..runtime.state import overriding, thread
from .devices import choose_device


def setDevice(device: Any) -> None:
    """Choose the device of the whole process: "cpu", "gpu", OpenCV's "platform:types:device", or a Device."""
    set_default(choose_device(device, "ocl.setDevice"))


@contextmanager
def device(device: Any) -> Iterator[None]:
    """As `setDevice`, for this thread and this block. Existing UMats stay where they are."""
    with overriding(device=choose_device(device, "ocl.device").device):
        yield


@contextmanager
def limits(*, work_group_size: int) -> Iterator[None]:
    """Cap the work-groups of this thread's calls in this block."""
    with overriding(mode=thread.mode._replace(group_cap=whole(work_group_size, "work_group_size", 1))):
        yield


def finish() -> None:
    """Wait until every device has done all that was queued."""
    if forked():  # a child that inherited the driver runs everything in cv2, and has queued nothing
        return
    for opened in opened_devices():
        opened.queue.finish_with_lanes()


def haveOpenCL() -> bool:
    """Whether this machine has any OpenCL device."""
    return bool(survey().devices)


def haveAmdBlas() -> bool:
    """False: no function here uses AMD's clBLAS."""
    return False


def haveAmdFft() -> bool:
    """False: no function here uses AMD's clFFT."""
    return False


def useOpenCL() -> bool:
    """Whether this thread's calls run on a device."""
    try:
        return not host_requested() and current_device() is not None
    except NoDevice:
        return False


def setUseOpenCL(flag: bool) -> None:
    """Send this thread's calls to the device, or to cv2 on the host."""
    thread.mode = thread.mode._replace(use_opencl=bool(flag))
