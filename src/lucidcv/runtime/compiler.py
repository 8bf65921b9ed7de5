"""Compiles the library's own kernels for a device."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from ..errors import BadArgument, Unsupported
from .device import Device
from .programs import build
from .source import Kernel
from .step import Compiled


def mixed_devices(one: Device | None, other: Device | None) -> BadArgument:
    return BadArgument(f"the arrays lie on two devices, {one} and {other}; move one with `UMat.to_device`")


@lru_cache(maxsize=4096)
def compile_kernel(device: Device, kernel: Kernel, wide: bool) -> Compiled:
    """The compiled kernel. A `wide` one has offsets of 64 bits."""
    if not device.has_fp64 and any(value.startswith("double") for _, value in kernel.defines):
        raise no_float64(device)
    if (size := kernel.packer.size(wide, device.handle.address_bits // 8)) > device.max_parameter_bytes:
        raise Unsupported(
            f"{device.name} takes {device.max_parameter_bytes} bytes of arguments for a kernel, not {size}; "
            "give fewer arrays to one call"
        )
    macros: dict[str, Any] = {"index_t": "long" if wide else "int", "CPU_SHAPED": device.cpu_shaped}
    abilities = {
        "HAS_FP64": device.has_fp64,
        "EXACT_DIVISION": device.exact_division,
        "VENDOR_NVIDIA": device.nvidia_generation,
    }
    macros |= {name: 1 for name, is_there in abilities.items() if is_there}
    kernel = kernel.specialised(**macros)
    options = "-w -cl-fp32-correctly-rounded-divide-sqrt" if device.exact_division else "-w"
    return Compiled(build(device, kernel.program_text(), options), kernel.name)


def no_float64(device: Device) -> Unsupported:
    return Unsupported(f"{device.name} has no float64; use float32")
