"""The shift between two images."""

from .phase import phaseCorrelate
from .window import createHanningWindow

__all__ = ["createHanningWindow", "phaseCorrelate"]
