"""PyOpenCL itself, and the guards that every use of it needs."""

from __future__ import annotations

import ctypes
import importlib
import inspect
import os
import re
import sys
import threading
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import NoDevice

cl: Any
import_failure = ""
try:
    cl = importlib.import_module("pyopencl")
except ImportError as failure:  # Windows without any driver has no OpenCL.dll
    cl, import_failure = None, str(failure)

_FORK_SAFE_LINUX = (5, 12)
FORKED = (
    "OpenCL cannot be used in a process forked after its first use; start workers with "
    'multiprocessing.get_context("spawn")'
)


class _Process:
    used_driver = False
    forked_after_use = False
    #: Once the process exits, the one thread that may still use the driver.
    last_thread: int | None = None


def _after_fork() -> None:
    _Process.forked_after_use = _Process.used_driver


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def forked() -> bool:
    """Whether this process inherited a driver, whose threads did not come along."""
    return _Process.forked_after_use


@cache
def pins_survive_forks() -> bool:
    """Older Linux copies a pinned page on the first write after a fork, and the device then uses the wrong one."""
    if sys.platform != "linux":
        return True
    return tuple(map(int, re.findall(r"\d+", os.uname().release)[:2])) >= _FORK_SAFE_LINUX


def shut_out_other_threads() -> None:
    """From now on, any other thread that comes to the driver ends."""
    _Process.last_thread = threading.get_ident()


def enter_driver() -> None:
    """Note a use of the driver, or refuse it where it would hang or crash."""
    if _Process.last_thread is not None and _Process.last_thread != threading.get_ident():
        raise SystemExit
    if _Process.forked_after_use:
        raise NoDevice(FORKED)
    _Process.used_driver = True


@cache
def loader() -> ctypes.CDLL:
    """OpenCL's C interface, for the few calls that PyOpenCL lacks. It must be the loader that PyOpenCL itself uses."""
    extension = Path(inspect.getfile(cl.Context))
    if sys.platform != "win32":  # there, a library also gives the symbols of those that it links
        return ctypes.CDLL(str(extension))
    # Recent wheels bring their own, with a hash in its name.
    return ctypes.CDLL(str(next(extension.parent.with_name("pyopencl.libs").glob("opencl*.dll"), "OpenCL.dll")))


def status_of(failure: Any) -> str:
    """The name of the status in a PyOpenCL error, such as `OUT_OF_RESOURCES`."""
    try:
        return str(cl.status_code.to_string(failure.code))
    except (ValueError, AttributeError):
        return str(failure)
