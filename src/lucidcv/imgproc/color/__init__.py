"""Colour conversions."""

from .color_maps import applyColorMap
from .convert import cvtColor
from .other_names import cvtColorTwoPlane, demosaicing

__all__ = ["applyColorMap", "cvtColor", "cvtColorTwoPlane", "demosaicing"]
