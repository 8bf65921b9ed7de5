"""Tracking between frames."""

from .lucas_kanade import calcOpticalFlowPyrLK

__all__ = ["calcOpticalFlowPyrLK"]
