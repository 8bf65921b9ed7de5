"""Programs that relate two views of a scene."""

from __future__ import annotations

from typing import Any

import numpy as np

from .program import Size, Turn, on_host


def stereo(cv: Any, left_x: Any, left_y: Any, right_x: Any, right_y: Any) -> Turn:
    """Rectifies a pair with its calibration's maps, and gives its disparities."""
    matcher = cv.StereoSGBM_create(minDisparity=0, numDisparities=128, blockSize=5, P1=200, P2=800)

    def turn(left: Any, right: Any) -> Any:
        left = cv.remap(cv.cvtColor(left, cv.COLOR_BGR2GRAY), left_x, left_y, cv.INTER_LINEAR)
        right = cv.remap(cv.cvtColor(right, cv.COLOR_BGR2GRAY), right_x, right_y, cv.INTER_LINEAR)
        return on_host(matcher.compute(left, right))

    return turn


def orb(cv: Any, size: Size) -> Turn:
    return _align(cv, size, cv.ORB_create(5000), cv.BFMatcher(cv.NORM_HAMMING))


def sift(cv: Any, size: Size) -> Turn:
    return _align(cv, size, cv.SIFT_create(8000), cv.BFMatcher(cv.NORM_L2))


def _align(cv: Any, size: Size, detector: Any, matcher: Any) -> Turn:
    """Warps one view onto another, by the homography of their matched keypoints."""

    def turn(fixed: Any, moving: Any) -> Any:
        fixed_keypoints, fixed_descriptors = detector.detectAndCompute(cv.cvtColor(fixed, cv.COLOR_BGR2GRAY), None)
        moving_keypoints, moving_descriptors = detector.detectAndCompute(cv.cvtColor(moving, cv.COLOR_BGR2GRAY), None)
        matches = matcher.knnMatch(moving_descriptors, fixed_descriptors, k=2)
        good = [best for best, second in matches if best.distance < 0.75 * second.distance]
        sources = np.array([moving_keypoints[match.queryIdx].pt for match in good], np.float32)
        targets = np.array([fixed_keypoints[match.trainIdx].pt for match in good], np.float32)
        homography, _ = cv.findHomography(sources, targets, cv.RANSAC, 5.0)
        return homography, on_host(cv.warpPerspective(moving, homography, size))

    return turn


def locate(cv: Any, template: Any) -> Turn:
    """Gives the place and the score of a template's best match."""

    def turn(frame: Any) -> Any:
        _, score, _, place = cv.minMaxLoc(cv.matchTemplate(frame, template, cv.TM_CCOEFF_NORMED))
        return place, score

    return turn


def register(cv: Any) -> Turn:
    """Gives the shift between two frames, and the strength of its peak."""

    def turn(before: Any, after: Any) -> Any:
        return cv.phaseCorrelate(before, after)

    return turn
