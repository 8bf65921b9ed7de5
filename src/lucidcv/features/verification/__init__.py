"""Geometric verification: which matches of two pictures agree with one motion of the camera."""

from .geometry import TwoViewGeometry
from .pairs import verify_pairs

__all__ = ["TwoViewGeometry", "verify_pairs"]
