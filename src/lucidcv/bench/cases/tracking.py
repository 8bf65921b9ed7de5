"""Finding corners, and following them into the next frame."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...dispatch.host import require_cv2
from ...umat.calls import to_host
from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import CV2, CV2_UMAT, OURS, Library
from .images import image_case, placed

_POINTS = 5000
_MOTION = (3, 5)


def _fast(cv: Any, _: Layout) -> Callable[..., Any]:
    detect: Callable[..., Any] = cv.FastFeatureDetector_create(20).detect
    return detect


def _same_corners(actual: Any, expected: Any) -> str:
    same = np.array_equal(actual.points.ravel(), np.ravel(require_cv2("checking results").KeyPoint.convert(expected)))
    return "" if same else "the corners differ from cv2's"


def _good_features(cv: Any, _: Layout) -> Callable[..., Any]:
    return lambda image: cv.goodFeaturesToTrack(image, _POINTS, 0.01, 10)


def _nearly_the_same_points(actual: Any, expected: Any) -> str:
    """Tiles repeat, so corners tie to within rounding for the last places."""
    ours, theirs = ({point.tobytes() for point in (() if found is None else found)} for found in (actual, expected))
    lone = len(ours ^ theirs)
    return "" if lone <= 0.02 * len(theirs) else f"{lone} of {len(theirs)} corners differ from cv2's"


def _flow(library: Library, layout: Layout) -> Entry:
    cv2, before = require_cv2("choosing the points to track"), layout.image("8U")
    frames = [before, np.roll(before, _MOTION, (1, 2) if layout.batch else (0, 1))]
    pairs = list(zip(*frames, strict=True)) if layout.batch else [frames]
    points = cv2.goodFeaturesToTrack(pairs[0][0], _POINTS // len(pairs), 0.01, 10)
    if points is None:
        points = np.zeros((1, 1, 2), np.float32)
    calls = [frames] if library.name == OURS else pairs
    inputs = [[*(placed(library, layout, frame) for frame in pair), library.put(points), None] for pair in calls]

    def judge(results: Any) -> str:
        found, status, _ = to_host(results[0])
        wanted, wanted_status, _ = zip(*(cv2.calcOpticalFlowPyrLK(*pair, points, None) for pair in pairs), strict=True)
        near = np.linalg.norm(found.reshape(-1, 2) - np.reshape(wanted, (-1, 2)), axis=1) <= 0.1
        if not np.array_equal(status.ravel(), np.ravel(wanted_status)):
            return "the status differs from cv2's"
        return "" if near.mean() >= 0.95 else f"only {near.mean():.0%} of the points lie within 0.1 of cv2's"

    track = library.module.calcOpticalFlowPyrLK
    return Entry(lambda: [track(*arguments) for arguments in inputs], judge if library.name == OURS else None)


CASES = (
    image_case("tracking", "FAST", "8U", _fast, _same_corners, split=iter),
    image_case("tracking", f"goodFeaturesToTrack {_POINTS}", "8U", _good_features, _nearly_the_same_points, split=iter),
    Case("tracking", f"calcOpticalFlowPyrLK {_POINTS}", dict.fromkeys((OURS, CV2, CV2_UMAT), _flow), has_layout=True),
)
