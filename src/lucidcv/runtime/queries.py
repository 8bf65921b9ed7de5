"""What a driver says about a device, beyond the limits that the launcher needs."""

from __future__ import annotations

import ctypes
import re
from typing import Any

from ..errors import DriverError, Refused
from .device import Device
from .driver import cl, enter_driver, loader, status_of
from .memory import allocate
from .programs import Program, build
from .state import overriding
from .step import Compiled, Step

_PROBE = "__kernel void probe(__global int *out) { out[get_global_id(0)] = 1; }"
_WAVEFRONT_QUERIES = {
    "cl_amd_device_attribute_query": "WAVEFRONT_WIDTH_AMD",
    "cl_nv_device_attribute_query": "WARP_SIZE_NV",
}
# PyOpenCL has no working form of these queries.
_ASKED_DIRECTLY: dict[str, tuple[int, Any]] = {
    "PRINTF_BUFFER_SIZE": (0x1049, ctypes.c_size_t),
    "IMAGE_PITCH_ALIGNMENT": (0x104A, ctypes.c_uint32),
    "IMAGE_BASE_ADDRESS_ALIGNMENT": (0x104B, ctypes.c_uint32),
}


def device_info(device: Device, name: str, *, optional: bool = False) -> Any:
    """The answer to `CL_DEVICE_<name>`. An `optional` one is None where the driver does not know the question."""
    enter_driver()
    if name in _ASKED_DIRECTLY:
        answer, status = _ask_loader(device, *_ASKED_DIRECTLY[name])
    else:
        try:
            return device.handle.get_info(getattr(cl.device_info, name))
        except cl.Error as failure:
            answer, status = None, status_of(failure)
    if status == "SUCCESS":
        return answer
    if optional and status == "INVALID_VALUE":
        return None
    raise DriverError(f"{device} did not answer {name} (CL_{status}); check its driver")


def _ask_loader(device: Device, query: int, kind: Any) -> tuple[int, str]:
    answer = kind()
    handle, size = ctypes.c_void_p(device.handle.int_ptr), ctypes.c_size_t(ctypes.sizeof(kind))
    status = loader().clGetDeviceInfo(handle, query, size, ctypes.byref(answer), None)
    return answer.value, cl.status_code.to_string(status, "%d")


def kernel_info(compiled: Compiled, name: str) -> Any:
    """The answer to `CL_KERNEL_<name>`."""
    enter_driver()
    try:
        return compiled.query(name)
    except cl.Error as failure:
        raise DriverError(
            f"{compiled.device} did not answer {name} for {compiled.name} (CL_{status_of(failure)}); check its driver"
        ) from failure


def program_binary(program: Program) -> bytes:
    """What the driver compiled."""
    enter_driver()
    try:
        binary, status = program.binary(), "it is empty"
    except cl.Error as failure:
        binary, status = b"", f"CL_{status_of(failure)}"
    if not binary:
        raise DriverError(f"{program.device} did not hand out the binary ({status}); store the source instead")
    return binary


def parse_version(text: str) -> tuple[int, int]:
    """The numbers in `OpenCL <major>.<minor> ...`, or (0, 0)."""
    numbers = re.match(r"OpenCL ([0-9]+)\.([0-9]+)(?!\S)", text)
    return (int(numbers[1]), int(numbers[2])) if numbers else (0, 0)


def wavefront_size(device: Device) -> int:
    """How many work-items run in lockstep."""
    for extension, name in _WAVEFRONT_QUERIES.items():
        # AMD's runtime lists its extension for CPUs too, and then does not answer.
        if extension in device.extensions and (width := device_info(device, name, optional=True)):
            return int(width)
    return int(kernel_info(_probe(device), "PREFERRED_WORK_GROUP_SIZE_MULTIPLE"))


def accepted_group(device: Device) -> int:
    """The largest work-group in which the driver really runs a trivial kernel. Some promise more."""
    if _PROBE not in device.learned_groups:
        with overriding(profile=None, recording=None):
            probe = _probe(device)
            size = min(probe.max_group, device.max_group_sides[0])
            out, accepted = allocate(device, 4 * size), device.max_group
            while size > 1:
                try:
                    Step(probe, (size,), (size,)).run_with_event((0, out.buffer), ())
                    break
                except Refused:
                    accepted = size = size // 2
        device.learned_groups[_PROBE] = accepted
    return device.learned_groups[_PROBE]


def _probe(device: Device) -> Compiled:
    return Compiled(build(device, _PROBE, ""), "probe")
