"""Finds the platforms and devices of this machine."""

from __future__ import annotations

import importlib.metadata
import os
import platform
import sys
import threading
from dataclasses import dataclass, field
from functools import cache
from typing import Any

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


def register_cpu_extra() -> None:
    """Tell the loader where the `cpu` extra's runtime is, as its own .icd file holds a dead path.

    The loader reads the variable once, at the first query by anyone, so this runs on import.
    """
    try:
        files = importlib.metadata.files("intel-opencl-rt") or []
    except importlib.metadata.PackageNotFoundError:
        return
    listed = [path for path in os.environ.get("OCL_ICD_FILENAMES", "").split(os.pathsep) if path]
    for file in files:
        if file.name in ("libintelocl.so", "intelocl64.dll"):
            path = os.path.normpath(file.locate())
            if os.path.exists(path) and path not in listed:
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
def _ask_drivers() -> Survey:
    result = Survey()
    if os.environ.get("OPENCV_OPENCL_RUNTIME") == "disabled":
        result.problems.append("OPENCV_OPENCL_RUNTIME is 'disabled'")
        return result
    if cl is None:
        result.problems.append(f"PyOpenCL did not load: {import_failure}")
        return result
    try:
        handles = cl.get_platforms()
    except cl.Error as failure:
        result.problems.append(f"the OpenCL loader found no driver ({status_of(failure)})")
        return result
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
