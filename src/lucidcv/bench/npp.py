"""NVIDIA's NPP through ctypes: its libraries, its structs, and images in CUDA's memory."""

from __future__ import annotations

import ctypes
import os
import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from ctypes import byref, c_int, c_size_t, c_uint, c_uint64, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

from ..integers import rounded_up
from ..runtime.cuda import call_cuda
from ..types import HostArray

#: The ends of the libraries' names: core, arithmetic, colour, filters, geometry, morphology, statistics, thresholds.
_PARTS = ("c", "ial", "icc", "if", "ig", "im", "ist", "itc")
#: Earlier releases have other types for the sizes of scratch memory.
_MAJOR_VERSION = 13
#: NPP is fastest on rows that start where cudaMallocPitch would put them.
_ROW_ALIGNMENT = 512
#: The CUdevice_attribute for each field of the context that holds one.
_ATTRIBUTES = {"units": 16, "unit_threads": 39, "block_threads": 1, "shared_bytes": 8, "major": 75, "minor": 76}


class Pair(ctypes.Structure):
    """NppiSize or NppiPoint."""

    _fields_ = (("x", c_int), ("y", c_int))


class Rect(ctypes.Structure):
    """NppiRect."""

    _fields_ = (("corner", Pair), ("size", Pair))


class _Context(ctypes.Structure):
    """NppStreamContext."""

    _fields_ = (
        ("stream", c_void_p),
        ("ordinal", c_int),
        ("units", c_int),
        ("unit_threads", c_int),
        ("block_threads", c_int),
        ("shared_bytes", c_size_t),
        ("major", c_int),
        ("minor", c_int),
        ("stream_flags", c_uint),
        ("reserved", c_int),
    )


class CudaImage:
    """A copy of an array in CUDA's memory. ctypes passes it as the address of its first element."""

    def __init__(self, array: HostArray) -> None:
        rows = np.ascontiguousarray(array).reshape(len(array) if array.ndim > 1 else 1, -1).view(np.uint8)
        self._shape, self._dtype, self._row_bytes = array.shape, array.dtype, rows.shape[1]
        self.step = rounded_up(self._row_bytes, _ROW_ALIGNMENT)
        self.size = Pair(array.shape[1] if array.ndim > 1 else len(array), len(rows))
        self.whole = Rect(Pair(), self.size)
        padded = np.pad(rows, ((0, 0), (0, self.step - self._row_bytes)))
        self._as_parameter_ = address = c_uint64()
        call_cuda("cuMemAlloc_v2", byref(address), c_size_t(padded.nbytes))
        weakref.finalize(self, call_cuda, "cuMemFree_v2", address).atexit = False
        call_cuda("cuMemcpyHtoD_v2", address, c_void_p(padded.ctypes.data), c_size_t(padded.nbytes))

    def get(self) -> HostArray:
        padded = np.empty((self.size.y, self.step), np.uint8)
        call_cuda("cuMemcpyDtoH_v2", c_void_p(padded.ctypes.data), self, c_size_t(padded.nbytes))
        return padded[:, : self._row_bytes].copy().view(self._dtype).reshape(self._shape)


class Npp:
    """NPP on one card's default stream, for the calling thread. Raises OSError where it is not installed."""

    def __init__(self, ordinal: int) -> None:
        self._libraries = _load()
        primary, value = c_void_p(), c_int()
        call_cuda("cuDevicePrimaryCtxRetain", byref(primary), ordinal)
        call_cuda("cuCtxSetCurrent", primary)
        self.context = _Context(ordinal=ordinal)
        for field, attribute in _ATTRIBUTES.items():
            call_cuda("cuDeviceGetAttribute", byref(value), attribute, ordinal)
            setattr(self.context, field, value.value)

    @property
    def version(self) -> str:
        get_version = self._libraries[0].nppGetLibVersion
        get_version.restype = ctypes.POINTER(c_int * 3)
        return ".".join(map(str, get_version().contents))

    def bind(self, name: str, *args: Any) -> Callable[[], None]:
        """A call of the function nppi<name>. One whose name ends in _Ctx gets the context as its last argument."""
        function = next(getattr(part, f"nppi{name}") for part in self._libraries if hasattr(part, f"nppi{name}"))
        args += (self.context,) * name.endswith("_Ctx")

        def call() -> None:
            if (status := function(*args)) < 0:  # a positive one is a warning
                raise RuntimeError(f"nppi{name} gave the status {status}")

        return call

    def scratch(self, name: str, *before: Any, after: tuple[Any, ...] = ()) -> CudaImage:
        """As much memory as the function nppi<name> asks for, in its argument between `before` and `after`."""
        size = c_size_t()
        self.bind(name, *before, byref(size), *after)()
        return CudaImage(np.zeros(max(size.value, 1), np.uint8))

    @staticmethod
    def wait() -> None:
        call_cuda("cuCtxSynchronize")


def _load() -> list[ctypes.CDLL]:
    for folder in _folders():
        with suppress(OSError):
            return [ctypes.CDLL(os.path.join(folder, f"libnpp{part}.so.{_MAJOR_VERSION}")) for part in _PARTS]
    raise OSError(f"NPP {_MAJOR_VERSION} is not installed; it comes with CUDA, or as the package nvidia-npp")


def _folders() -> Iterator[str]:
    """The system's search path, the CUDA toolkit, and then NVIDIA's wheel."""
    yield ""
    yield str(Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"), "lib64"))
    yield from (str(Path(entry, "nvidia", f"cu{_MAJOR_VERSION}", "lib")) for entry in sys.path)
