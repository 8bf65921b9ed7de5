"""Functions of each pixel's neighbourhood."""

from .coefficients import getDerivKernels, getGaussianKernel, getStructuringElement
from .corners import cornerHarris, cornerMinEigenVal
from .linear import Laplacian, Scharr, Sobel, filter2D, sepFilter2D
from .morphology import dilate, erode, morphologyEx
from .smoothing import GaussianBlur, adaptiveThreshold, blur, boxFilter, sqrBoxFilter

__all__ = [
    "GaussianBlur",
    "Laplacian",
    "Scharr",
    "Sobel",
    "adaptiveThreshold",
    "blur",
    "boxFilter",
    "cornerHarris",
    "cornerMinEigenVal",
    "dilate",
    "erode",
    "filter2D",
    "getDerivKernels",
    "getGaussianKernel",
    "getStructuringElement",
    "morphologyEx",
    "sepFilter2D",
    "sqrBoxFilter",
]
