"""Functions that reduce an image to a few numbers, and the one that scales it by them."""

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
]
