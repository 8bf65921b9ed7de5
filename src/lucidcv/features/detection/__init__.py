"""Keypoint detectors and descriptors."""

from .fast import FastFeatureDetector, FastFeatureDetector_create
from .keypoints import KeyPoint
from .orb import ORB, ORB_create

__all__ = ["ORB", "FastFeatureDetector", "FastFeatureDetector_create", "KeyPoint", "ORB_create"]
