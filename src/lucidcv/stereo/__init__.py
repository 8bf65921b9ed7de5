"""Depth from two cameras: rectifying their frames, matching them, and turning disparities into points."""

from .block_matching import StereoBM, StereoBM_create
from .cameras import initUndistortRectifyMap, reprojectImageTo3D, undistort
from .semi_global import StereoSGBM, StereoSGBM_create
from .speckles import filterSpeckles

__all__ = [
    "StereoBM",
    "StereoBM_create",
    "StereoSGBM",
    "StereoSGBM_create",
    "filterSpeckles",
    "initUndistortRectifyMap",
    "reprojectImageTo3D",
    "undistort",
]
