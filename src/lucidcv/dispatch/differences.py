"""The deliberate differences from cv2 that functions of several families share, and so no one record holds."""

from __future__ import annotations

from .support import RECORDS

_ARITHMETIC = "add subtract absdiff multiply divide addWeighted min max compare bitwise_and bitwise_or bitwise_xor"
_DESCRIBERS = "ORB.detect ORB.compute ORB.detectAndCompute SIFT.detect SIFT.compute SIFT.detectAndCompute"
_CORNERS = "FastFeatureDetector.detect GFTTDetector.detect goodFeaturesToTrack goodFeaturesToTrackWithQuality"
_LINEAR_FILTERS = "blur boxFilter sqrBoxFilter GaussianBlur filter2D filter2Dp sepFilter2D Sobel Scharr Laplacian"
_MORPHOLOGY = "erode dilate morphologyEx"
_WARPS = "warpAffine warpPerspective remap"

#: Each sentence, and the functions that it is about.
_SHARED = {
    "More than four channels are taken, and a scalar counts as 0 in those after the fourth.": (
        f"{_ARITHMETIC} setIdentity {_WARPS}"
    ),
    "More than four channels are taken.": "transpose rotate finiteMask resize thresholdWithMask",
    "A broadcast operand gives what its full array gives; cv2 rounds the two differently.": "addWeighted multiply",
    "A UMat of int64 stays int64.": "absdiff divide max min hconcat vconcat merge",
    "A scalar of 32 bits or more saturates.": "add subtract absdiff divide",
    "Kernels and matrices may hold any type of number.": f"{_MORPHOLOGY} {_WARPS} sepFilter2D",
    "Unlike in cv2, a filter may give any depth that it supports from any other.": _LINEAR_FILTERS,
    "NaN stays within the window, where cv2's running sums carry it on to the image's edge.": "blur boxFilter",
    "Cubic interpolation spreads NaN to a few pixels fewer than in cv2.": "warpAffine",
    "When NaN is compared with a number, whether it wins depends on the device.": f"{_MORPHOLOGY} medianBlur",
    "NaN lies in no range, so `calcHist` does not count it; cv2 puts it into a bin.": "calcHist",
    "A huge count, distance or threshold acts as any other that is never reached, where cv2 overflows or crashes.": (
        f"{_DESCRIBERS} {_CORNERS} BFMatcher.knnMatch CLAHE.apply Canny calcOpticalFlowPyrLK"
    ),
    "A list of images gives a tuple of results, even if the list is empty.": _DESCRIBERS,
    "A threshold outside 0 to 255 is clamped (`fastThreshold`).": "ORB.detect ORB.compute ORB.detectAndCompute",
    "An image too small for its pyramid gives the keypoints it has, where cv2 raises.": (
        "ORB.compute ORB.detectAndCompute"
    ),
    "None stands for a set without rows, and an empty set gives an empty result.": (
        "BFMatcher.knnMatch BFMatcher.radiusMatch batchDistance"
    ),
    "The result has the form that the installed cv2 gives: without lines, empty from 5.1 on, and None before.": (
        "HoughLines HoughLinesWithAccumulator"
    ),
}
_SHARED_BY_NAME: dict[str, list[str]] = {}
for _sentence, _names in _SHARED.items():
    for _name in _names.split():
        _SHARED_BY_NAME.setdefault(_name, []).append(_sentence)


def differences_of(name: str) -> list[str]:
    """A function's differences, for its help and for the manual, but for those that hold throughout the library."""
    return [*RECORDS[name].differences, *_SHARED_BY_NAME.get(name, ())]
