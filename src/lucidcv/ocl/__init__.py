"""OpenCV's `cv::ocl`: devices, and kernels of your own."""

from .control import device, finish, haveOpenCL, limits, setDevice, setUseOpenCL, useOpenCL

__all__ = ["device", "finish", "haveOpenCL", "limits", "setDevice", "setUseOpenCL", "useOpenCL"]
