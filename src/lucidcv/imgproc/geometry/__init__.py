"""Geometric transforms: resizing, pyramids and warps."""

from .scaling import pyrDown, pyrUp, resize

__all__ = ["pyrDown", "pyrUp", "resize"]
