"""PyOpenCL itself, and the guards that every use of it needs."""

from __future__ import annotations

import ctypes
import importlib
import os
import sys
import threading
from functools import cache
from typing import Any

from ..errors import NoDevice

cl: Any
import_failure = ""
try:
    cl = importlib.import_module("pyopencl")
except ImportError as failure:  # Windows without any driver has no OpenCL.dll
    cl, import_failure = None, str(failure)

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


def loader() -> ctypes.CDLL:
    """OpenCL's C interface, for the few calls that PyOpenCL lacks."""
    # PyOpenCL's wheels bring their own loader, whose symbols are found through its extension module.
    return ctypes.CDLL("OpenCL.dll" if sys.platform == "win32" else cl._cl.__file__)


class _InvokerCache(dict[Any, Any]):
    store_if_not_present = dict.setdefault


@cache
def keep_invokers_in_memory() -> None:
    """Spare kernel creation PyOpenCL's database of Python stubs, which raises if damaged or read-only.

    It would also ask every driver about an NVIDIA extension, which Oclgrind reports as a fault.
    """
    setting = cl._PYOPENCL_NO_CACHE
    cl._PYOPENCL_NO_CACHE = True
    try:
        invoker: Any = importlib.import_module("pyopencl.invoker")
        invoker.invoker_cache = _InvokerCache()
    finally:
        cl._PYOPENCL_NO_CACHE = setting
    if check := getattr(invoker, "_check_arg_size", None):
        invoker._check_arg_size = lambda *args: check(*args[:-1], [d for d in args[-1] if "cl_nv_" in d.extensions])


def status_of(failure: Any) -> str:
    """The name of the status in a PyOpenCL error, such as `OUT_OF_RESOURCES`."""
    try:
        return str(cl.status_code.to_string(failure.code))
    except (ValueError, AttributeError):
        return str(failure)
