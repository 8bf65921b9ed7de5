"""Functions that reduce an image to a few numbers, and those that scale or threshold it by them."""

from ..thresholding import threshold, thresholdWithMask
from .normalization import normalize
from .norms import PSNR, norm
from .reduce import reduce
from .summaries import countNonZero, hasNonZero, mean, meanStdDev, minMaxLoc, sumElems

__all__ = [
    "PSNR",
    "countNonZero",
    "hasNonZero",
    "mean",
    "meanStdDev",
    "minMaxLoc",
    "norm",
    "normalize",
    "reduce",
    "sumElems",
    "threshold",
    "thresholdWithMask",
]
