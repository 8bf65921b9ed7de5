"""Dense optical flow."""

from .dis import DISOpticalFlow, DISOpticalFlow_create
from .farneback import FarnebackOpticalFlow, FarnebackOpticalFlow_create, calcOpticalFlowFarneback
from .variational import VariationalRefinement, VariationalRefinement_create

__all__ = [
    "DISOpticalFlow",
    "DISOpticalFlow_create",
    "FarnebackOpticalFlow",
    "FarnebackOpticalFlow_create",
    "VariationalRefinement",
    "VariationalRefinement_create",
    "calcOpticalFlowFarneback",
]
