"""A name that lucidcv lacked would pass through to cv2, and every comparison would then succeed."""

import inspect

import pytest
from interception import is_ours

import lucidcv
from lucidcv.dispatch.passthrough import ACCELERATED_IN_CV2

OPENCL_FUNCTIONS_OF_CV2 = """
    add subtract multiply divide absdiff addWeighted scaleAdd min max bitwise_and bitwise_or bitwise_xor bitwise_not
    compare inRange convertScaleAbs LUT normalize exp log pow sqrt magnitude phase cartToPolar polarToCart patchNaNs
    finiteMask sumElems meanStdDev countNonZero hasNonZero minMaxLoc norm PSNR reduce split merge mixChannels
    extractChannel insertChannel flip rotate transpose repeat copyMakeBorder copyTo setIdentity dft idft mulSpectrums
    cvtColor threshold thresholdWithMask resize warpAffine warpPerspective remap blur boxFilter sqrBoxFilter
    GaussianBlur medianBlur bilateralFilter filter2D sepFilter2D Sobel Scharr Laplacian erode dilate morphologyEx
    pyrDown pyrUp Canny cornerHarris cornerMinEigenVal preCornerDetect goodFeaturesToTrack HoughLines HoughLinesP
    calcHist calcBackProject equalizeHist createCLAHE integral integral2 matchTemplate moments accumulate
    accumulateSquare accumulateProduct accumulateWeighted blendLinear BFMatcher BFMatcher_create batchDistance
    FastFeatureDetector FastFeatureDetector_create ORB ORB_create GFTTDetector GFTTDetector_create
    calcOpticalFlowPyrLK calcOpticalFlowFarneback
"""
OTHERS_OF_OURS = """
    mean hconcat vconcat adaptiveThreshold getRotationMatrix2D getPerspectiveTransform getStructuringElement
    getGaussianKernel SIFT SIFT_create
"""


@pytest.mark.parametrize("name", (OPENCL_FUNCTIONS_OF_CV2 + OTHERS_OF_OURS).split())
def test_it_is_ours_or_counts_as_a_fallback(name):
    assert is_ours(getattr(lucidcv, name)) != (name in ACCELERATED_IN_CV2)


def test_keywords_are_cv2s():
    import cv2

    from lucidcv.dispatch.signatures import signature_of

    for name, function in list(vars(lucidcv).items()):
        if inspect.isfunction(function) and is_ours(function) and inspect.isbuiltin(getattr(cv2, name, None)):
            ours, theirs = inspect.signature(function).parameters, signature_of(getattr(cv2, name).__doc__).parameters
            has_overloads = getattr(cv2, name).__doc__.count(f"{name}(") > 1
            if not has_overloads:
                assert list(ours)[: len(theirs)] == theirs, name
