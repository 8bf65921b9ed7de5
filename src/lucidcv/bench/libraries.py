"""lucidcv and its peers, each set up to do its best on the device under test."""

from __future__ import annotations

import importlib
import importlib.util
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from .. import ocl
from ..dispatch.host import require_cv2
from ..runtime import Device
from ..runtime.cuda import card_of
from ..types import HostArray
from ..umat import UMat
from .npp import CudaImage, Npp

OURS, CV2, CV2_UMAT, TORCH, FAISS, PYCOLMAP = "lucidcv", "cv2", "cv2.UMat", "torch", "faiss", "pycolmap"
NPP = "NPP"


class Absent(Exception):
    """A peer that cannot take part on this machine."""


@dataclass(frozen=True)
class Library:
    name: str
    module: Any
    #: Its version, and where it runs.
    description: str
    #: Puts an array where the library computes.
    put: Callable[[HostArray], Any] = np.asarray
    #: Returns once all queued work is done.
    wait: Callable[[], Any] = lambda: None


def ours(device: Device) -> Library:
    lucidcv = importlib.import_module("lucidcv")
    return Library(OURS, lucidcv, f"{lucidcv.lucidcv_version} on {device}", UMat, ocl.finish)


def host_cv2() -> Any:
    """cv2, to make inputs and check results with, whether or not it is timed. Raises `NoHost`."""
    return require_cv2("making the inputs and checking the results")


def cuda_torch() -> Any:
    """PyTorch, as the holder of CUDA tensors. Raises `Absent`."""
    torch = _imported("torch")
    if not torch.cuda.is_available():
        raise Absent("this build of PyTorch finds no CUDA device")
    return torch


def _cv2(_: Device) -> Library:
    cv2 = _imported("cv2")
    return Library(CV2, cv2, f"{cv2.__version__} on the host, {cv2.getNumThreads()} threads")


def _cv2_umat(device: Device) -> Library:
    platform, name = (text.partition(":")[0] for text in (device.platform_name, device.name))
    with _environment(
        OPENCV_OPENCL_DEVICE=f"{platform}:{device.kind.upper()}:{name}",
        OPENCV_OPENCL_RUNTIME=_our_loader() or os.environ.get("OPENCV_OPENCL_RUNTIME"),
        OPENCV_OPENCL_BUFFERPOOL_LIMIT="4096MB",  # or else it spends most of each call allocating
    ):
        cv2 = _imported("cv2")
        cv2.ocl.setUseOpenCL(True)
        cv2.UMat(np.zeros((8, 8), np.uint8)).get()  # it reads the settings at its first use
    # With no device it would silently run on the host.
    theirs = cv2.ocl.Device.getDefault()
    if not cv2.ocl.useOpenCL():
        raise Absent(f"it does not find {device}; name the driver in an .icd file in the folder OCL_ICD_VENDORS")
    if (theirs.name().strip(), theirs.driverVersion()) != (device.name, device.handle.driver_version):
        raise Absent(f"it took {theirs.name()} with the driver {theirs.driverVersion()}, not {device}")
    return Library(CV2_UMAT, cv2, f"{cv2.__version__} on {device}", cv2.UMat, cv2.ocl.finish)


def _npp(device: Device) -> Library:
    card = card_of(device)
    if card is None:
        raise Absent("it runs on NVIDIA's cards only")
    try:
        npp = Npp(card.ordinal)
    except OSError as failure:
        raise Absent(str(failure)) from failure
    return Library(NPP, npp, f"{npp.version} on {device.name}", CudaImage, npp.wait)


def _torch(device: Device) -> Library:
    torch = _imported("torch")
    if device.kind == "cpu":
        return Library(TORCH, torch, f"{torch.__version__} on the host", torch.tensor)
    for backend_name in ("cuda", "xpu", "mps"):
        backend: Any = getattr(torch, backend_name, None)
        if backend_name != "mps" and backend is not None and backend.is_available():
            names = [backend.get_device_name(index) for index in range(backend.device_count())]
            index = names.index(device.name) if device.name in names else 0
            backend.set_device(index)
            where = names[index]
        elif backend_name == "mps" and torch.backends.mps.is_available():
            where = "Metal"
        else:
            continue
        put = partial(torch.tensor, device=backend_name)
        return Library(TORCH, torch, f"{torch.__version__} on {where}", put, backend.synchronize)
    raise Absent("this build of it finds no GPU")


def _faiss(_: Device) -> Library:
    with _environment(OPENBLAS_CORETYPE=None, OPENBLAS_L2_SIZE=None):  # they would hold its BLAS to older instructions
        faiss = _imported("faiss")
    return Library(FAISS, faiss, f"{faiss.__version__} on the host, {faiss.omp_get_max_threads()} threads")


def _pycolmap(_: Device) -> Library:
    pycolmap = _imported("pycolmap")
    return Library(PYCOLMAP, pycolmap, f"{pycolmap.__version__} on the host, {os.cpu_count()} threads")


#: Each raises `Absent` with the reason if it cannot take part.
PEERS: dict[str, Callable[[Device], Library]] = {
    CV2: _cv2,
    CV2_UMAT: _cv2_umat,
    NPP: _npp,
    TORCH: _torch,
    FAISS: _faiss,
    PYCOLMAP: _pycolmap,
}


def _imported(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except (ImportError, OSError) as failure:
        missing = isinstance(failure, ModuleNotFoundError) and failure.name == name
        raise Absent("not installed" if missing else f"it did not load: {failure}") from failure


def _our_loader() -> str | None:
    """The OpenCL loader inside PyOpenCL's wheel. The system's may be missing, or not see the `cpu` extra's runtime."""
    spec = importlib.util.find_spec("pyopencl")
    package = Path(spec.origin).parent if spec and spec.origin else None
    return next(map(str, package.glob(".libs/libOpenCL*")), None) if package else None


@contextmanager
def _environment(**values: str | None) -> Iterator[None]:
    def apply(settings: dict[str, str | None]) -> None:
        for name, value in settings.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value

    before = {name: os.environ.get(name) for name in values}
    apply(values)
    try:
        yield
    finally:
        apply(before)
