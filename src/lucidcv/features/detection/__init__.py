"""Keypoint detectors and descriptors."""

from .fast import FastFeatureDetector, FastFeatureDetector_create
from .gftt import GFTTDetector, GFTTDetector_create, goodFeaturesToTrack
from .gftt_quality import goodFeaturesToTrackWithQuality
from .keypoints import KeyPoint
from .orb import ORB, ORB_create
from .sift import SIFT, SIFT_create

__all__ = [
    "ORB",
    "SIFT",
    "FastFeatureDetector",
    "FastFeatureDetector_create",
    "GFTTDetector",
    "GFTTDetector_create",
    "KeyPoint",
    "ORB_create",
    "SIFT_create",
    "goodFeaturesToTrack",
    "goodFeaturesToTrackWithQuality",
]
