"""Finds the platforms and devices of this machine."""

from __future__ import annotations

import ctypes
import importlib.metadata
import os
import platform
import sys
import threading
from ctypes import c_int, c_uint, c_void_p
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from .cores import starting_drivers
from .device import Device
from .driver import FORKED, cl, enter_driver, forked, import_failure, status_of


@dataclass(eq=False)
class Platform:
    """One OpenCL driver."""

    handle: Any
    name: str
    vendor: str
    version: str
    devices: list[Device] = field(default_factory=list)


@dataclass
class Survey:
    """The platforms that answered, and what went wrong with the rest."""

    platforms: list[Platform] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def devices(self) -> list[Device]:
        return [device for found in self.platforms for device in found.devices]


@cache
def _cpu_extra() -> str | None:
    """The library of the `cpu` extra's runtime, if that is installed."""
    try:
        files = importlib.metadata.files("intel-opencl-rt") or []
    except importlib.metadata.PackageNotFoundError:
        return None
    paths = (os.path.normpath(file.locate()) for file in files if file.name in ("libintelocl.so", "intelocl64.dll"))
    return next(filter(os.path.exists, paths), None)


def register_cpu_extra() -> None:
    """Tell the loader where the `cpu` extra's runtime is, as its own .icd file holds a dead path.

    The loader reads the variable once, at the first query by anyone, so this runs on import.
    """
    listed = [path for path in os.environ.get("OCL_ICD_FILENAMES", "").split(os.pathsep) if path]
    if (path := _cpu_extra()) and path not in listed:
        os.environ["OCL_ICD_FILENAMES"] = os.pathsep.join([*listed, path])


register_cpu_extra()
_lock = threading.Lock()


def survey() -> Survey:
    """Every platform and device, each once. The drivers are asked on the first call."""
    if forked():
        return Survey(problems=[FORKED])
    enter_driver()
    with _lock:
        return _ask_drivers()


@cache
@starting_drivers()
def _ask_drivers() -> Survey:
    result = Survey()
    if os.environ.get("OPENCV_OPENCL_RUNTIME") == "disabled":
        result.problems.append("OPENCV_OPENCL_RUNTIME is 'disabled'")
        return result
    if cl is None:
        result.problems.append(f"PyOpenCL did not load: {import_failure}")
        return result
    handles = []
    try:
        handles += cl.get_platforms()
    except cl.Error as failure:
        result.problems.append(f"the OpenCL loader found no driver ({status_of(failure)})")
    # On Windows, the loader of a process with an administrator's rights ignores OCL_ICD_FILENAMES.
    if sys.platform == "win32" and (path := _cpu_extra()):
        try:
            handles += _platforms_of(path)
        except (OSError, AttributeError) as failure:
            result.problems.append(f"{path} did not load: {failure}")
    seen = set()
    for handle in handles:
        try:
            found = Platform(handle, handle.name.strip(), handle.vendor.strip(), handle.version.strip())
            found.devices = [Device(device, found.name) for device in handle.get_devices()]
        except cl.Error as failure:
            result.problems.append(f"a platform did not list its devices ({status_of(failure)})")
            continue
        identity = (found.name, found.version, *(device.identity for device in found.devices))
        if identity not in seen:
            seen.add(identity)
            result.platforms.append(found)
    return result


def _platforms_of(library: str) -> list[Any]:
    """Ask a driver for its platform as a loader would. Any loader then finds the driver's functions through that."""
    find = ctypes.CDLL(library).clGetExtensionFunctionAddress
    find.restype, handle = c_void_p, c_void_p()
    address = find(b"clIcdGetPlatformIDsKHR")
    # A driver that has the second function leaves its table of functions to the loader that found it.
    if not address or find(b"clIcdSetPlatformDispatchDataKHR"):
        return []
    status = ctypes.CFUNCTYPE(c_int, c_uint, c_void_p, c_void_p)(address)(1, ctypes.byref(handle), None)
    return [] if status or not handle else [cl.Platform.from_int_ptr(handle.value)]


def installation_advice() -> str:
    """How to get a device on this operating system and processor."""
    if sys.platform == "darwin":
        return "macOS ships its own OpenCL; check it with `brew install clinfo && clinfo`"
    extra = "`pip install intel-opencl-rt intel-cmplr-lib-rt` (the `cpu` extra)"
    if platform.machine().lower() in ("x86_64", "amd64"):
        return f"install your GPU's driver, or run on the CPU with {extra}"
    if sys.platform == "win32":
        return "install your GPU's driver, or run `winget install 9NQPSL29BFFF` (the OpenCL compatibility pack)"
    return f"install your GPU's OpenCL driver, or run on the CPU with `{_pocl_command()}`"


def _pocl_command() -> str:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        release = {}
    family = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}"
    commands = {"fedora": "sudo dnf install pocl", "arch": "sudo pacman -S pocl", "suse": "sudo zypper install pocl"}
    return next((command for name, command in commands.items() if name in family), "sudo apt install pocl-opencl-icd")
