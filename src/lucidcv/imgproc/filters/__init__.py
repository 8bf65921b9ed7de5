"""Functions of each pixel's neighbourhood."""

from .bilateral import bilateralFilter
from .canny import Canny
from .coefficients import getDerivKernels, getGaussianKernel, getStructuringElement
from .corners import cornerHarris, cornerMinEigenVal
from .linear import Laplacian, Scharr, Sobel, filter2D, sepFilter2D
from .median import medianBlur
from .morphology import dilate, erode, morphologyEx
from .other_names import filter2Dp, spatialGradient
from .smoothing import GaussianBlur, adaptiveThreshold, blur, boxFilter, sqrBoxFilter

__all__ = [
    "Canny",
    "GaussianBlur",
    "Laplacian",
    "Scharr",
    "Sobel",
    "adaptiveThreshold",
    "bilateralFilter",
    "blur",
    "boxFilter",
    "cornerHarris",
    "cornerMinEigenVal",
    "dilate",
    "erode",
    "filter2D",
    "filter2Dp",
    "getDerivKernels",
    "getGaussianKernel",
    "getStructuringElement",
    "medianBlur",
    "morphologyEx",
    "sepFilter2D",
    "spatialGradient",
    "sqrBoxFilter",
]
