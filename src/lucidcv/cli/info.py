"""`lucidcv info`."""

from __future__ import annotations

import json
import platform
from importlib import metadata
from typing import Annotated, Any

import typer
from rich.filesize import pick_unit_and_suffix

from .. import lucidcv_version
from ..dispatch.host import find_cv2
from ..errors import error
from ..runtime import Device
from ..runtime.device_query import query_for
from ..runtime.discovery import survey
from ..runtime.selection import Choice
from .console import DeviceOption, console, use_device


def info(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")] = False,
    device: DeviceOption = None,
) -> None:
    """List the platforms, the devices and their limits, and which is chosen and why.

    The status is 1 if no device can be chosen.
    """
    choice = failure = None
    try:
        choice = use_device(device)
    except error as reason:
        failure = reason
    report = describe_machine(choice)
    if as_json:
        print(json.dumps(report | {"error": failure and str(failure)}, indent=1))
    else:
        console().print(as_text(report), soft_wrap=True)
    if failure:
        raise failure


def describe_machine(choice: Choice | None) -> dict[str, Any]:
    """Versions, platforms, devices and the choice among them, as JSON holds them."""
    found = survey()
    versions = {"lucidcv": lucidcv_version, "python": platform.python_version()}
    versions |= {name: metadata.version(name) for name in ("numpy", "pyopencl")}
    platforms = [
        {"name": one.name, "vendor": one.vendor, "version": one.version}
        | {"devices": [_describe_device(device, choice) for device in one.devices]}
        for one in found.platforms
    ]
    return {
        "versions": versions | {"cv2": getattr(find_cv2(), "__version__", None)},
        "platforms": platforms,
        "problems": found.problems,
        "chosen": choice and {"device": str(choice.device), "reason": choice.reason},
    }


def as_text(report: dict[str, Any]) -> str:
    lines = [", ".join(f"{name} {version or 'not installed'}" for name, version in report["versions"].items())]
    for one in report["platforms"]:
        lines += ["", f"{one['name']} ({one['vendor']}), {one['version']}"]
        lines += [line for device in one["devices"] for line in _device_lines(device)] or ["  no devices"]
    lines += ["", *(f"Problem: {problem}" for problem in report["problems"])]
    chosen = report["chosen"]
    return "\n".join([*lines, f"Chosen: {chosen['device']}: {chosen['reason']}" if chosen else "Chosen: none"])


def _describe_device(device: Device, choice: Choice | None) -> dict[str, Any]:
    return {
        "name": device.name,
        "type": device.kind,
        "selector": query_for(device, survey().devices),
        "chosen": choice is not None and choice.device is device,
        "fault": choice and choice.passed_over.get(device),
        "version": device.handle.version.strip(),
        "driver": device.handle.driver_version.strip(),
        "compute_units": device.compute_units,
        "max_work_group_size": device.max_group,
        "max_work_item_sizes": device.max_group_sides,
        "memory_bytes": device.memory_bytes,
        "max_allocation_bytes": device.max_allocation,
        "local_memory_bytes": device.local_bytes,
        "shares_host_memory": device.shares_host_memory,
        "float64": device.has_fp64,
    }


def _device_lines(device: dict[str, Any]) -> list[str]:
    memory, allocation, local = (_size(device[f"{key}_bytes"]) for key in ("memory", "max_allocation", "local_memory"))
    details = {
        "select with": f"--device '{device['selector']}'",
        "version": f"{device['version']}, driver {device['driver']}",
        "compute units": device["compute_units"],
        "work-group": f"up to {device['max_work_group_size']}",
        "memory": f"{memory}{', shared with the host' * device['shares_host_memory']}; {allocation} in one array",
        "local memory": local,
        "float64": "yes" if device["float64"] else "no",
        "passed over": device["fault"],
    }
    title = f"{'*' if device['chosen'] else ' '} {device['name']} ({device['type'].upper()})"
    return [title, *(f"    {label:15}{value}" for label, value in details.items() if value)]


def _size(count: int) -> str:
    unit, suffix = pick_unit_and_suffix(count, ["bytes", "KiB", "MiB", "GiB", "TiB"], 1024)
    return f"{count / unit:.4g} {suffix}"
