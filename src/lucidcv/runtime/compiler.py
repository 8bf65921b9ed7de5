"""Compiles the library's own kernels for a device, and packs their arguments."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..errors import BadArgument, Unsupported
from ..varying import derivable
from .device import Device
from .memory import Block
from .programs import build
from .source import IMAGE, POINTER, Kernel
from .step import Compiled

#: A buffer up to this size is addressed in 32 bits, with room for a kernel to look a little past it.
NARROW_LIMIT = 2**31 - 2**24
_PACK_INDEX = (struct.Struct("=i").pack, struct.Struct("=q").pack)


class Prepared(NamedTuple):
    """A compiled kernel and its packed arguments."""

    compiled: Compiled
    values: tuple[Any, ...]
    blocks: list[tuple[int, Block]]


def prepare(device: Device, kernel: Kernel, args: Sequence[Any]) -> Prepared:
    """Compile `kernel`, with 64-bit offsets if an array needs them, and type `args` as it declares."""
    blocks = [arg if type(arg) is Block else getattr(arg, "_block", None) for arg in args]
    wide = False
    for block in filter(None, blocks):
        if block.device is not device:
            raise mixed_devices(device, block.device)
        wide |= block.capacity > NARROW_LIMIT
    compiled, parameters = compile_kernel(device, kernel, wide)
    assert len(args) == len(parameters), f"{kernel.name} takes {len(parameters)} arguments, not {len(args)}"
    pack_index = _PACK_INDEX[wide]
    prepared: list[tuple[int, Block]] = []
    values: list[Any] = []
    index = 0
    try:
        for parameter, arg, block in zip(parameters, args, blocks, strict=True):
            if parameter is POINTER or parameter is IMAGE:
                prepared.append((index, block or Block(device, None, 0)))
                if parameter is POINTER:
                    assert not getattr(arg, "offset", 0), "a plain pointer would drop this view's offset"
                else:
                    for number in (0, 0, 0) if arg is None else (arg.offset, arg.step, arg.slice):
                        index += 1
                        values += [index, pack_index(number)]
            else:
                values += [index, parameter.pack(arg) if type(arg) is int else _packed(parameter, arg)]
            index += 1
    except struct.error as failure:
        raise BadArgument(f"a size or value is outside what the kernel {kernel.name} takes: {failure}") from None
    return Prepared(compiled, tuple(values), prepared)


def mixed_devices(one: Device | None, other: Device | None) -> BadArgument:
    return BadArgument(f"the arrays lie on two devices, {one} and {other}; move one with `UMat.to_device`")


@lru_cache(maxsize=4096)
def compile_kernel(device: Device, kernel: Kernel, wide: bool = False) -> tuple[Compiled, list[Any]]:
    """The compiled kernel and its parameters."""
    if not device.has_fp64 and any(value.startswith("double") for _, value in kernel.defines):
        raise no_float64(device)
    macros: dict[str, Any] = {"index_t": "long" if wide else "int", "CPU_SHAPED": device.cpu_shaped}
    if device.has_fp64:
        macros["HAS_FP64"] = 1
    if device.vendor and device.kind == "gpu":
        macros[f"VENDOR_{device.vendor.upper()}"] = 1
    kernel = kernel.specialised(**macros)
    options = "-w -cl-fp32-correctly-rounded-divide-sqrt" if device.exact_division else "-w"
    return Compiled(build(device, kernel.program_text(), options), kernel.name), kernel.parameters()


def no_float64(device: Device) -> Unsupported:
    return Unsupported(f"{device.name} has no float64; use float32")


@derivable
def _packed(parameter: struct.Struct, value: Any) -> bytes:
    if type(value) is bytes:
        return value
    numbers = value if isinstance(value, (tuple, list, np.ndarray)) else (value,)
    try:
        return parameter.pack(*numbers)
    except OverflowError:  # too large for float32 means infinite
        with np.errstate(over="ignore"):
            return np.array(numbers, np.float32).tobytes()
