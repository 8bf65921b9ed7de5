"""KernelArg: how an array becomes a kernel's parameters, in OpenCV's order."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..dispatch import Image
from ..dispatch.arguments import whole
from ..dispatch.naming import named
from ..errors import BadArgument, BadType
from ..runtime.foreign import is_pyopencl_array
from ..types import DType
from ..umat import UMat, host_array, upload
from ..umat.imported import from_pyopencl
from .constants import (
    KERNEL_ARG_CONSTANT,
    KERNEL_ARG_LOCAL,
    KERNEL_ARG_NO_SIZE,
    KERNEL_ARG_PTR_ONLY,
    KERNEL_ARG_READ_ONLY,
    KERNEL_ARG_READ_WRITE,
    KERNEL_ARG_WRITE_ONLY,
)


def _array_form(name: str, flags: int) -> Callable[..., KernelArg]:
    def form(m: Any, wscale: int = 1, iwscale: int = 1) -> KernelArg:
        array = _on_device(m, written=bool(flags & KERNEL_ARG_WRITE_ONLY))
        return KernelArg(name, flags, array, whole(wscale, "wscale", 1), whole(iwscale, "iwscale", 1))

    form.__name__, form.__qualname__ = name, f"KernelArg.{name}"
    form.__doc__ = "The array `m` as a kernel's argument. `help(KernelArg)` tells the parameters that it fills."
    return staticmethod(named(form))


@dataclass(eq=False)
class KernelArg:
    """An argument that is more than a number. Make one with the static methods.

    ReadOnly, WriteOnly and ReadWrite give `ptr, step, offset, rows, cols`, or for a batch
    `ptr, slicestep, step, offset, slices, rows, cols`. Steps and the offset count bytes, and `cols` is
    `width * wscale / iwscale`. The NoSize forms end after the offset, and the Ptr forms after `ptr`.
    """

    _form: str
    flags: int
    _value: Any
    wscale: int = 1
    iwscale: int = 1
    #: The type of the array that a `Constant` was made of.
    _dtype: DType | None = None

    ReadOnly = _array_form("ReadOnly", KERNEL_ARG_READ_ONLY)
    WriteOnly = _array_form("WriteOnly", KERNEL_ARG_WRITE_ONLY)
    ReadWrite = _array_form("ReadWrite", KERNEL_ARG_READ_WRITE)
    ReadOnlyNoSize = _array_form("ReadOnlyNoSize", KERNEL_ARG_READ_ONLY | KERNEL_ARG_NO_SIZE)
    WriteOnlyNoSize = _array_form("WriteOnlyNoSize", KERNEL_ARG_WRITE_ONLY | KERNEL_ARG_NO_SIZE)
    ReadWriteNoSize = _array_form("ReadWriteNoSize", KERNEL_ARG_READ_WRITE | KERNEL_ARG_NO_SIZE)
    PtrReadOnly = _array_form("PtrReadOnly", KERNEL_ARG_READ_ONLY | KERNEL_ARG_PTR_ONLY)
    PtrWriteOnly = _array_form("PtrWriteOnly", KERNEL_ARG_WRITE_ONLY | KERNEL_ARG_PTR_ONLY)
    PtrReadWrite = _array_form("PtrReadWrite", KERNEL_ARG_READ_WRITE | KERNEL_ARG_PTR_ONLY)

    @staticmethod
    @named
    def Constant(m: Any) -> KernelArg:
        """Bytes, or an array's, passed by value: a vector or a struct. A `__constant` pointer gets a copy."""
        if isinstance(m, bytes | bytearray | memoryview):
            content = bytes(m)
        elif isinstance(m, UMat | np.ndarray | np.generic) and not m.dtype.hasobject:
            content = (host_array(m) if isinstance(m, UMat) else m).tobytes()
        else:
            raise BadType(f"m must be bytes or a NumPy array of numbers, not {type(m).__name__}")
        if not content:
            raise BadArgument("m is empty; give at least one byte")
        return KernelArg("Constant", KERNEL_ARG_CONSTANT, content, _dtype=getattr(m, "dtype", None))

    @staticmethod
    @named
    def Local(localMemSize: int) -> KernelArg:
        """This many bytes for each work-group, for a `__local` pointer."""
        return KernelArg("Local", KERNEL_ARG_LOCAL, whole(localMemSize, "localMemSize", 1))

    def __repr__(self) -> str:
        value = self._value
        if isinstance(value, UMat):
            return f"{self._form}({value.dtype} {value.shape})"
        return f"{self._form}({len(value)} bytes)" if isinstance(value, bytes) else f"{self._form}({value})"


def numbers_after_pointer(arg: KernelArg) -> dict[str, int]:
    """The parameters that follow an array's pointer, by name."""
    umat = arg._value
    if arg.flags & KERNEL_ARG_PTR_ONLY:
        if umat.size and (umat.offset or not umat.isContinuous()):
            raise BadArgument(
                f"{arg} is a view, whose offset and step a pointer alone would drop; use a form that passes them, "
                "the whole array, or a copy()"
            )
        return {}
    numbers = geometry(umat)
    if arg.flags & KERNEL_ARG_NO_SIZE:
        return {name: number for name, number in numbers.items() if name in ("slicestep", "step", "offset")}
    width = numbers["cols"]
    numbers["cols"], rest = divmod(width * arg.wscale, arg.iwscale)
    if rest:
        raise BadArgument(
            f"{arg} would lose the end of each row: {width} * {arg.wscale} / {arg.iwscale} is not whole; "
            "take iwscale from ocl.predictOptimalVectorWidth"
        )
    return numbers


def geometry(umat: UMat) -> dict[str, int]:
    """An array as OpenCV describes it to a kernel."""
    if not 1 <= umat.ndim <= 4:
        raise BadArgument(f"an array of shape {umat.shape} has no rows and columns; reshape it, or use a Ptr form")
    image = Image(umat)
    if umat.size and not image.dense_rows:
        raise BadArgument(
            f"this view (shape {umat.shape}, strides {umat.strides}) has gaps or a reversal within its rows, which a "
            "step and an offset cannot express; pass a copy()"
        )
    # An axis of one may have any stride, so it gets that of a dense array.
    step = image.step if image.rows > 1 else max(image.step, image.cols * image.channels * umat.itemsize)
    if not image.batched:
        return {"step": step, "offset": umat.offset, "rows": image.rows, "cols": image.cols}
    return {
        "slicestep": image.slice if image.count > 1 else max(umat.strides[0], image.rows * step),
        "step": step,
        "offset": umat.offset,
        "slices": image.count,
        "rows": image.rows,
        "cols": image.cols,
    }


def _on_device(value: Any, *, written: bool) -> UMat:
    if isinstance(value, UMat):
        return value
    if value is None:
        return UMat()
    if is_pyopencl_array(value):
        return from_pyopencl(value)
    if written:
        raise BadType(f"a kernel cannot write to this {type(value).__name__}; pass a lucidcv.UMat, and get() it after")
    return upload(value, "m")
