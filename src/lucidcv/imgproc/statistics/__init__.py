"""Histograms, sums over areas, moments, template matching and running averages."""

from .accumulation import accumulate, accumulateProduct, accumulateSquare, accumulateWeighted, blendLinear
from .equalization import CLAHE, createCLAHE, equalizeHist
from .histograms import calcBackProject, calcHist
from .integral import integral, integral2
from .moments import moments
from .template import matchTemplate

__all__ = [
    "CLAHE",
    "accumulate",
    "accumulateProduct",
    "accumulateSquare",
    "accumulateWeighted",
    "blendLinear",
    "calcBackProject",
    "calcHist",
    "createCLAHE",
    "equalizeHist",
    "integral",
    "integral2",
    "matchTemplate",
    "moments",
]
