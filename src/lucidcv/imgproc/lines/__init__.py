"""Finds straight lines among edge pixels."""

from .hough import HoughLines, HoughLinesWithAccumulator

__all__ = ["HoughLines", "HoughLinesWithAccumulator"]
