"""Tracking between frames."""

from .lucas_kanade import calcOpticalFlowPyrLK
from .sparse import SparsePyrLKOpticalFlow, SparsePyrLKOpticalFlow_create

__all__ = ["SparsePyrLKOpticalFlow", "SparsePyrLKOpticalFlow_create", "calcOpticalFlowPyrLK"]
