"""OpenCV's helpers for build options: type names, conversions, coefficients and vector widths."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..dispatch.arguments import one_of, whole
from ..dispatch.naming import named
from ..errors import BadArgument
from ..runtime import Device
from ..runtime.queries import device_info
from ..types import C_NAMES, F16, F32, F64, DType, depth_dtype, split_type
from ..umat import UMat, host_array
from ..umat.base import wrap
from ..umat.calls import device_for
from ..umat.layout import dense_layout
from .arguments import geometry
from .constants import OCL_VECTOR_DEFAULT, OCL_VECTOR_MAX, OCL_VECTOR_OWN

_VECTOR_WIDTHS = (1, 2, 3, 4, 8, 16)
_NAMES = {**C_NAMES, F16: "half"}
_MOVED_AS = {**C_NAMES, F16: "short", F32: "int", F64: "ulong"}


@named
def typeToStr(t: int) -> str:
    """A type's name in OpenCL C, such as `uchar3` for CV_8UC3."""
    dtype, channels = split_type(t)
    return _vector(_NAMES[dtype], channels)


@named
def memopTypeToStr(t: int) -> str:
    """An integer type of the same size, which moves pixels on any device."""
    dtype, channels = split_type(t)
    return _vector(_MOVED_AS[dtype], channels)


@named
def vecopTypeToStr(t: int) -> str:
    """As `memopTypeToStr`, with 8-bit and 16-bit integer channels packed into wider elements."""
    dtype, channels = split_type(t)
    if dtype.kind == "f" or dtype.itemsize > 2 or channels not in (2, 4, 8, 16):
        return memopTypeToStr(t)
    size = dtype.itemsize * channels
    return "short" if size == 2 else _vector("int", size // 4)


@named
def convertTypeStr(sdepth: int, ddepth: int, cn: int) -> str:
    """The built-in that converts as OpenCV does, or `noconvert`, which the kernel defines as nothing."""
    source, target = split_type(sdepth)[0], split_type(ddepth)[0]
    function = "convert_" + _vector(_NAMES[target], whole(cn, "cn"))
    if source == target:
        return "noconvert"
    if target.kind == "f" or np.can_cast(source, target):
        return function
    return function + ("_sat_rte" if source.kind == "f" else "_sat")


@named
def kernelToStr(kernel: Any, ddepth: int = -1, name: str | None = None) -> str:
    """A filter's coefficients as the option ` -D COEFF=DIG(a)DIG(b)...`, converted to `ddepth`."""
    name = "COEFF" if name is None else name
    if not (isinstance(name, str) and name.isascii() and name.isidentifier()):
        raise BadArgument(f"name must be a macro's name, not {name!r}")
    values = host_array(kernel, "kernel").reshape(-1)
    if not values.size:
        raise BadArgument("kernel is empty; give at least one coefficient")
    dtype = depth_dtype(ddepth, values.dtype)
    return f" -D {name}=" + "".join(f"DIG({_literal(value, dtype)})" for value in values.tolist())


@named
def predictOptimalVectorWidth(*arrays: Any, strat: int = OCL_VECTOR_DEFAULT) -> int:
    """The most elements that a kernel can take at a time from each row of all these arrays, aligned.

    Arrays of different types give 1, unless `strat` is OCL_VECTOR_MAX.
    """
    may_differ = one_of(strat, "strat", {OCL_VECTOR_OWN: False, OCL_VECTOR_MAX: True}, "OCL_VECTOR_OWN or _MAX")
    device = device_for(arrays, {})[0]
    given = [umat for array in arrays if array is not None and (umat := _laid_out(array)).size]
    if not may_differ and len({(umat.dtype, umat._layout.channels) for umat in given}) > 1:
        return 1
    return min((_vector_width(umat, device) for umat in given), default=1)


def _vector(name: str, channels: int) -> str:
    if channels not in _VECTOR_WIDTHS:
        raise BadArgument(f"OpenCL has no vector of {channels} channels; it has 2, 3, 4, 8 and 16")
    return f"{name}{channels}" if channels > 1 else name


def _literal(value: float, dtype: DType) -> str:
    if dtype.kind == "b":
        return str(int(bool(value)))
    if dtype.kind != "f":
        limits = np.iinfo(dtype)
        return str(round(max(min(limits.max, value), limits.min)))
    with np.errstate(over="ignore"):
        value = float(dtype.type(value))
    if not math.isfinite(value):
        return {math.inf: "INFINITY", -math.inf: "-INFINITY"}.get(value, "NAN")
    return repr(value) if dtype == F64 else f"{value:#.10g}{'f' if dtype == F32 else 'h'}"


def _laid_out(array: Any) -> UMat:
    """A UMat, or one without memory that is laid out as an upload would be."""
    if isinstance(array, UMat):
        return array
    values = host_array(array)
    return wrap(UMat()._block, dense_layout(values.shape, values.dtype))


def _vector_width(umat: UMat, device: Device) -> int:
    numbers = geometry(umat)
    elements = numbers["cols"] * umat._layout.channels
    width = _preferred_width(device, umat.dtype)
    if elements < width:
        return 1
    distances = [numbers.get(name, 0) for name in ("slicestep", "step", "offset")]
    while width > 1 and (elements % width or any(distance % (width * umat.itemsize) for distance in distances)):
        width //= 2
    return width


def _preferred_width(device: Device, dtype: DType) -> int:
    if device_info(device, "PREFERRED_VECTOR_WIDTH_CHAR") == 1:  # such a device still gains by moving whole words
        return max(4 // dtype.itemsize, 1)
    # A device answers 0 for a type that it lacks.
    return max(int(device_info(device, f"PREFERRED_VECTOR_WIDTH_{_NAMES[dtype].removeprefix('u').upper()}")), 1)
