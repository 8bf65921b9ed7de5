"""The shift between two images."""

from .phase import createHanningWindow, phaseCorrelate

__all__ = ["createHanningWindow", "phaseCorrelate"]
