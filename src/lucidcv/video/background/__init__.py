"""Background subtraction."""

from .knn import BackgroundSubtractorKNN, createBackgroundSubtractorKNN
from .mog2 import BackgroundSubtractorMOG2, createBackgroundSubtractorMOG2

__all__ = [
    "BackgroundSubtractorKNN",
    "BackgroundSubtractorMOG2",
    "createBackgroundSubtractorKNN",
    "createBackgroundSubtractorMOG2",
]
