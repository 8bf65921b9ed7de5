"""Matches what a user passes with what a kernel declares."""

from __future__ import annotations

import re
import struct
from collections.abc import Sequence
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from ..errors import BadArgument, BadType, error
from ..runtime import Block, Device, constant
from ..runtime.compiler import mixed_devices
from ..runtime.foreign import is_pyopencl_array, local_memory
from ..runtime.host_copy import move_to_device
from ..runtime.packing import PACKING
from ..runtime.state import overriding
from ..types import F16, DType
from ..umat import UMat
from ..umat.base import relaid
from .arguments import KernelArg, numbers_after_pointer
from .constants import KERNEL_ARG_CONSTANT, KERNEL_ARG_LOCAL, KERNEL_ARG_WRITE_ONLY
from .image import Image2D

_FORMATS = {**PACKING, "half": "e"}
_INT = struct.Struct("=i")
_INT_LIMIT = 2**31
_WHOLE = (int, np.integer)
_REAL = (*_WHOLE, float, np.floating)


class Parameter(NamedTuple):
    """A declared parameter. Its texts are empty where the driver did not describe it."""

    space: str = ""
    type: str = ""
    name: str = ""
    #: How to pack a built-in scalar or vector, and the numbers in it.
    packer: struct.Struct | None = None
    width: int = 0
    real: bool = False

    def __str__(self) -> str:
        space = f"__{self.space} " if self.type.endswith("*") else ""
        return f"{space}{self.type} {self.name}" if self.type else "(not given by the driver)"


class Part(NamedTuple):
    """What goes to one parameter: an argument, or the number `role` that its array expands to."""

    argument: Any
    role: str = ""
    number: int = 0

    def __str__(self) -> str:
        if self.role:
            return f"{self.role} = {self.number} of {self.argument!r}"
        shown = repr(self.argument)
        return shown if len(shown) <= 60 and "\n" not in shown else f"a {type(self.argument).__name__}"


class Bound(NamedTuple):
    """A part as the driver takes it: bytes, or a memory object in a block."""

    part: Part
    value: bytes | Block
    #: The array that the kernel may change through it.
    written: UMat | None = None
    local_bytes: int = 0


def declared(space: str, type_name: str, name: str) -> Parameter:
    """A parameter from the driver's description."""
    code, width = _built_in(type_name)
    if not code:
        return Parameter(space, type_name, name)
    padding = f"{struct.calcsize('=' + code)}x" if width == 3 else ""
    return Parameter(space, type_name, name, struct.Struct(f"={width}{code}{padding}"), width, code in "efd")


def expanded(argument: Any) -> list[Part]:
    """An argument's parts. A bare array is ReadWrite, as in OpenCV."""
    if not isinstance(argument, KernelArg):
        if not isinstance(argument, UMat) and not is_pyopencl_array(argument):
            return [Part(argument)]
        argument = KernelArg.ReadWrite(argument)
    if not isinstance(argument._value, UMat):
        return [Part(argument)]
    return [Part(argument), *(Part(argument, *entry) for entry in numbers_after_pointer(argument).items())]


def bound(parameter: Parameter, part: Part, device: Device) -> Bound:
    """`part` in the form that `parameter` declares."""
    argument = part.argument
    if part.role:
        return Bound(part, _packed_geometry(parameter, part))
    if isinstance(argument, Image2D):
        _expect(parameter, parameter.type == "image2d_t")
        return Bound(part, _on(device, argument._image), argument._aliased)
    if argument is None:
        _expect(parameter, _is_pointer(parameter))
        return Bound(part, Block(device, None, 0))
    if not isinstance(argument, KernelArg):
        return Bound(part, _packed_number(parameter, argument))
    value = argument._value
    if argument.flags & KERNEL_ARG_LOCAL:
        _expect(parameter, parameter.space == "local")
        return Bound(part, Block(device, local_memory(value), 0), local_bytes=value)
    if argument.flags & KERNEL_ARG_CONSTANT:
        _check_elements(parameter, argument._dtype)
        if parameter.space != "constant":
            return Bound(part, _raw(parameter, value))
        with overriding(device=device):
            return Bound(part, constant(np.frombuffer(value, np.uint8)))
    _expect(parameter, _is_pointer(parameter))
    if not value.size:
        return Bound(part, Block(device, None, 0))
    _check_elements(parameter, value.dtype, value._layout.channels)
    block = _on(device, value._block)
    # A view of our own stays on this block, even if the user's UMat is given another as some function's `dst`.
    return Bound(part, block, relaid(value, value._layout) if argument.flags & KERNEL_ARG_WRITE_ONLY else None)


def side_by_side(parameters: Sequence[Parameter], parts: Sequence[Part | None]) -> str:
    """A table of the signature and what was passed."""
    rows = [(str(one or ""), str(other or "(nothing)")) for one, other in zip_longest(parameters, parts)]
    width = max((len(left) for left, _ in [("declared", ""), *rows]))
    lines = [f"{index:4}  {left:{width}}  {right}" for index, (left, right) in enumerate(rows)]
    return "\n".join([f"      {'declared':{width}}  passed", *lines])


def _check_elements(parameter: Parameter, given: DType | None, channels: int = 1) -> None:
    """Refuse an array that the declared type would read as garbage. A sign may differ, and a pixel be one integer."""
    wanted = _element_type(parameter.type)
    if wanted is None or given is None or given.names or wanted == given:
        return
    holds_bits = wanted.kind != "f" or wanted == F16  # float16 is often kept as integers, as OpenCV 4 did
    are_bits = given.isnative and (given.kind != "f" or given == F16)
    if holds_bits and are_bits and wanted.itemsize in (given.itemsize, given.itemsize * channels):
        return
    raise BadType(f"it takes {wanted}, not {given}; convert the array with astype, or reinterpret it with view")


def _built_in(type_name: str) -> tuple[str, int]:
    """The `struct` code and the width of a built-in scalar or vector type. For any other type, the code is ""."""
    parts = re.fullmatch(r"([a-z]+)(2|3|4|8|16)?", type_name.replace("unsigned ", "u"))
    return (_FORMATS.get(parts[1], ""), int(parts[2] or 1)) if parts else ("", 0)


@cache
def _element_type(type_name: str) -> DType | None:
    """None for bytes, which stand for any array in OpenCV's kernels, and for a type that is not built in."""
    code, _ = _built_in(type_name.removesuffix("*").rstrip())
    return None if code in ("", "b", "B") else np.dtype(code)


def _packed_geometry(parameter: Parameter, part: Part) -> bytes:
    packer = parameter.packer or _INT
    _expect(parameter, _is_value(parameter) and parameter.width <= 1 and not parameter.real)
    array = part.argument._value
    if part.role == "offset" and packer.size < 8 and array._layout.span(array.offset)[1] > _INT_LIMIT:
        raise BadArgument("it cannot reach past 2 GiB; declare the steps and the offset as long")
    return _packed(packer, [part.number])


def _packed_number(parameter: Parameter, value: Any) -> bytes:
    is_record = isinstance(value, np.ndarray | np.generic) and value.dtype.names and not value.dtype.hasobject
    if is_record or (parameter.packer is None and isinstance(value, np.number)):
        return _raw(parameter, value.tobytes())
    if parameter.packer is None:
        raise _mismatch(parameter)
    is_vector = isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim == 1)
    numbers = list(value) if is_vector else [value]
    kinds = _REAL if parameter.real else _WHOLE
    if len(numbers) != parameter.width or not all(isinstance(number, kinds) for number in numbers):
        raise _mismatch(parameter)
    return _packed(parameter.packer, numbers)


def _packed(packer: struct.Struct, numbers: Sequence[Any]) -> bytes:
    try:
        return packer.pack(*numbers)
    except (struct.error, OverflowError):
        raise BadArgument("the value is outside its range; declare a wider type") from None


def _raw(parameter: Parameter, content: bytes) -> bytes:
    _expect(parameter, _is_value(parameter))
    if parameter.packer is not None and parameter.packer.size != len(content):
        raise BadType(f"it takes {parameter.packer.size} bytes, not {len(content)}")
    return content


def _is_pointer(parameter: Parameter) -> bool:
    return parameter.space in ("global", "constant") and not parameter.type.startswith("image")


def _is_value(parameter: Parameter) -> bool:
    return parameter.space == "private" and not parameter.type.startswith(("image", "sampler_t"))


def _expect(parameter: Parameter, fits: bool) -> None:
    if parameter.type and not fits:
        raise _mismatch(parameter)


def _mismatch(parameter: Parameter) -> error:
    if parameter.packer is not None:
        number = "number" if parameter.real else "whole number"
        wanted = f"a {number}" if parameter.width == 1 else f"{parameter.width} {number}s"
    elif _is_pointer(parameter):
        wanted = "a UMat, through a KernelArg such as ReadOnly or PtrWriteOnly"
    elif parameter.space == "local":
        wanted = "KernelArg.Local(bytes)"
    elif parameter.type == "image2d_t":
        wanted = "an Image2D"
    elif parameter.type and not _is_value(parameter):
        return BadType("it cannot be set from here; declare a sampler as a constant in the source")
    else:
        wanted = "a NumPy scalar such as numpy.float32(1), or a KernelArg, as its type is not known"
    return BadType(f"it takes {wanted}")


def _on(device: Device, block: Block) -> Block:
    if block.device is None:
        move_to_device(block, device)
    elif block.device is not device:
        raise mixed_devices(device, block.device)
    return block
