"""Thresholds: given, or chosen from the histogram."""

from .threshold import threshold, thresholdWithMask

__all__ = ["threshold", "thresholdWithMask"]
