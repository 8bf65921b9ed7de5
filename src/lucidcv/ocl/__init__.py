"""OpenCV's `cv::ocl`: devices, and kernels of your own."""

import typing as _typing

from ..dispatch.passthrough import module_dir as _module_dir
from ..dispatch.passthrough import module_getattr as _module_getattr
from . import constants as _constants
from .arguments import KernelArg
from .constants import *
from .context import Context, Queue, Timer, attachContext
from .control import device, finish, haveAmdBlas, haveAmdFft, haveOpenCL, limits, setDevice, setUseOpenCL, useOpenCL
from .devices import Device, Device_getDefault, Platform, PlatformInfo, getPlatfomsInfo, getPlatformsInfo
from .helpers import convertTypeStr, kernelToStr, memopTypeToStr, predictOptimalVectorWidth, typeToStr, vecopTypeToStr
from .image import Image2D
from .kernel import Kernel
from .one_line import elementwise
from .program import Program, ProgramSource
from .transfers import Transfer, as_numpy, as_umat, download_async, pinned_empty, to_cuda, to_pyopencl, upload_async

__all__ = [
    "Context",
    "Device",
    "Device_getDefault",
    "Image2D",
    "Kernel",
    "KernelArg",
    "Platform",
    "PlatformInfo",
    "Program",
    "ProgramSource",
    "Queue",
    "Timer",
    "Transfer",
    "as_numpy",
    "as_umat",
    "attachContext",
    "convertTypeStr",
    "device",
    "download_async",
    "elementwise",
    "finish",
    "getPlatfomsInfo",
    "getPlatformsInfo",
    "haveAmdBlas",
    "haveAmdFft",
    "haveOpenCL",
    "kernelToStr",
    "limits",
    "memopTypeToStr",
    "pinned_empty",
    "predictOptimalVectorWidth",
    "setDevice",
    "setUseOpenCL",
    "to_cuda",
    "to_pyopencl",
    "typeToStr",
    "upload_async",
    "useOpenCL",
    "vecopTypeToStr",
]
__all__ += [name for name in vars(_constants) if not name.startswith("_")]
if not _typing.TYPE_CHECKING:  # where it would make every misspelt name right
    __getattr__ = _module_getattr("ocl", globals())
    __dir__ = _module_dir("ocl", globals())
