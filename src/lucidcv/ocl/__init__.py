"""OpenCV's `cv::ocl`: devices, and kernels of your own."""

from . import constants as _constants
from .constants import *
from .control import device, finish, haveAmdBlas, haveAmdFft, haveOpenCL, limits, setDevice, setUseOpenCL, useOpenCL
from .devices import Device, Device_getDefault, Platform, PlatformInfo, getPlatfomsInfo, getPlatformsInfo

__all__ = [
    "Device",
    "Device_getDefault",
    "Platform",
    "PlatformInfo",
    "device",
    "finish",
    "getPlatfomsInfo",
    "getPlatformsInfo",
    "haveAmdBlas",
    "haveAmdFft",
    "haveOpenCL",
    "limits",
    "setDevice",
    "setUseOpenCL",
    "useOpenCL",
]
__all__ += [name for name in vars(_constants) if not name.startswith("_")]
