"""Chooses the device that work runs on."""

from __future__ import annotations

import os
import re
import threading
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ..errors import BadArgument, BadType, NoDevice, error
from .device import Device
from .device_query import matching, query_for
from .discovery import installation_advice, survey
from .driver import FORKED, forked
from .programs import build
from .source import Source
from .state import overriding, thread

_ESSENTIALS = Source(__file__, "essentials.cl").kernel("essentials")


@dataclass
class Choice:
    """A device, why it was taken, and the better ones that did not work."""

    device: Device
    reason: str
    passed_over: dict[Device, str] = field(default_factory=dict)


class _Default:
    choice: Choice | None = None
    lock = threading.RLock()


def _after_fork() -> None:
    """A child that inherited the driver has no device, so its calls fall back to cv2."""
    _Default.lock = threading.RLock()
    if forked():
        _Default.choice = thread.device = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def current_device() -> Device:
    """The device of the call in progress, else of this thread's `with` form, else of the process."""
    return thread.device or (_Default.choice or default_choice()).device


def default_choice() -> Choice:
    """The process's device, chosen on first use."""
    if _Default.choice is not None:
        return _Default.choice
    query = os.environ.get("OPENCV_OPENCL_DEVICE", "")
    if query == "disabled":
        raise NoDevice("OPENCV_OPENCL_DEVICE is 'disabled'")
    with _Default.lock:
        _Default.choice = _Default.choice or choose(query, "OPENCV_OPENCL_DEVICE")
        return _Default.choice


def set_default(choice: Choice) -> None:
    _Default.choice = choice


def host_requested() -> bool:
    """Whether the user, rather than a shortcoming, keeps work off the device."""
    if not thread.mode.use_opencl:
        return True
    if thread.device is not None or _Default.choice is not None:
        return False
    return "disabled" in (os.environ.get("OPENCV_OPENCL_DEVICE"), os.environ.get("OPENCV_OPENCL_RUNTIME"))


def choose(wanted: str | Device, origin: str) -> Choice:
    """The first working device for a device string, `cpu`, `gpu`, or "" for the best there is."""
    if forked():
        raise NoDevice(FORKED)
    if isinstance(wanted, Device):
        candidates, reason = [wanted], f"given to {origin}"
    elif isinstance(wanted, str):
        candidates, reason = _candidates(wanted), f"{origin} asks for {wanted!r}" if wanted else ""
    else:
        raise BadType(f"a device is a Device or a string such as 'gpu' or ':CPU:0', not {wanted!r}")
    passed_over = {}
    for device in candidates:
        if fault := _fault(device):
            passed_over[device] = fault
        else:
            automatic = "the best working GPU" if device.kind == "gpu" else "no working GPU was found"
            return Choice(device, reason or automatic, passed_over)
    faults = [f"{device} cannot build our kernels: {fault}" for device, fault in passed_over.items()]
    if wanted:
        raise BadArgument("; ".join([f"no working device matches {wanted!r} ({origin})", *faults, _inventory()]))
    raise NoDevice("; ".join(["no OpenCL device works", *survey().problems, *faults, installation_advice()]))


def _candidates(query: str) -> list[Device]:
    devices = survey().devices
    if query in ("", "cpu", "gpu"):
        return sorted((device for device in devices if query in ("", device.kind)), key=_rank)
    return matching(query, devices)


def _rank(device: Device) -> tuple[int, bool, int]:
    power = device.compute_units * device.megahertz
    if device.kind == "cpu":  # Intel's runtime, the `cpu` extra's, is the faster one on any x86-64
        return 1, "Intel" not in device.platform_name, -power
    return (0 if device.kind == "gpu" else 2), device.shares_host_memory, -power


@cache
def _fault(device: Device) -> str:
    """Why the device is of no use, or "" if it builds a kernel like ours."""
    if lacking := _lacking(device.handle):
        return f"lucidcv needs {lacking}"
    try:
        with overriding(profile=None):
            build(device, _ESSENTIALS.program_text(), "-w")
    except error as failure:
        return " ".join(str(failure).split())[:300]
    return ""


def _lacking(handle: Any) -> str:
    """What a device itself admits to be without. Its compiler need not even refuse that in good order."""
    if re.match(r"OpenCL 1\.0", handle.version) or re.match(r"OpenCL C 1\.[01]", handle.opencl_c_version):
        return "OpenCL C 1.2"
    if "EMBEDDED" in handle.profile and "cles_khr_int64" not in handle.extensions:
        return "64-bit integers"
    return "" if handle.endian_little else "a little-endian device"


def _inventory() -> str:
    devices = survey().devices
    if not devices:
        return f"there is none at all: {installation_advice()}"
    return "choose cpu, gpu or one of " + ", ".join(f"'{query_for(d, devices)}' for {d}" for d in devices)
