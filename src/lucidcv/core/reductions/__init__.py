"""Functions that reduce an image to a few numbers."""

from ..thresholding import threshold, thresholdWithMask

__all__ = ["threshold", "thresholdWithMask"]
