"""Geometric transforms: resizing, pyramids and warps."""

from .batching import resize_batch
from .scaling import pyrDown, pyrUp, resize
from .transforms import getAffineTransform, getPerspectiveTransform, getRotationMatrix2D, invertAffineTransform
from .warping import remap, warpAffine, warpPerspective

__all__ = [
    "getAffineTransform",
    "getPerspectiveTransform",
    "getRotationMatrix2D",
    "invertAffineTransform",
    "pyrDown",
    "pyrUp",
    "remap",
    "resize",
    "resize_batch",
    "warpAffine",
    "warpPerspective",
]
