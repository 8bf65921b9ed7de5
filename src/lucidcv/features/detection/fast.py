"""FAST corners."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from ...constants import (
    FAST_FEATURE_DETECTOR_TYPE_5_8,
    FAST_FEATURE_DETECTOR_TYPE_7_12,
    FAST_FEATURE_DETECTOR_TYPE_9_16,
)
from ...core.primitives import Lists
from ...dispatch import Image, operation
from ...dispatch.arguments import flag, one_of, whole
from ...integers import ceil_div
from ...runtime import Source
from ...types import F32, U8
from ...umat import UMat, replayed
from ...umat.defaults import none_is_default
from ...umat.replay import Opaque
from .atlas import Atlas
from .feature2d import Feature2D, also_plural, detect_each, on_twin
from .keypoints import KeyPoints, keypoints_at
from .peaks import Marks, Rule, capacity_for, launch_rows, list_marks, mark_peaks
from .support import FAST

_SEGMENT_TEST = Source(__file__, "fast.cl")

_RINGS = {FAST_FEATURE_DETECTOR_TYPE_5_8: 8, FAST_FEATURE_DETECTOR_TYPE_7_12: 12, FAST_FEATURE_DETECTOR_TYPE_9_16: 16}
_BORDER = 3
_KEYPOINT_SIZE = 7
_PIXELS_PER_ITEM = 8


@dataclass(frozen=True)
class FastSettings:
    threshold: int
    nonmaxSuppression: bool = True
    type: int = FAST_FEATURE_DETECTOR_TYPE_9_16

    def __post_init__(self) -> None:
        whole(self.threshold, "threshold")
        flag(self.nonmaxSuppression, "nonmaxSuppression")
        one_of(self.type, "type", _RINGS, "FAST_FEATURE_DETECTOR_TYPE_5_8, _7_12 or _9_16")


class FastFeatureDetector(Feature2D[FastSettings]):
    """Finds the pixels that an arc of the ring around them outshines, or falls below, by more than a threshold."""

    __module__ = "lucidcv"
    _NAME = "FastFeatureDetector"
    _GETTERS = ("getThreshold", "getNonmaxSuppression", "getType")

    @none_is_default
    def __init__(
        self, threshold: int = 10, nonmaxSuppression: bool = True, type: int = FAST_FEATURE_DETECTOR_TYPE_9_16
    ) -> None:
        self._configure(FastSettings, threshold, nonmaxSuppression, type)

    @also_plural
    @operation(FAST, "FastFeatureDetector.detect", host=on_twin("detect"), replay=False)
    def detect(self, image: Any, mask: Any = None) -> Any:
        """The corners in reading order, or a tuple of those for a list or batch of images."""
        return detect_each(self._detect, image, mask)

    def _detect(self, image: Image, mask: UMat | None) -> list[KeyPoints]:
        marks = _mark_in_image(image.umat, mask, Opaque(vars(self._settings).values()))
        total = marks.total()
        lists = _list_in_floats(marks, image.umat, capacity_for(total))
        corners = lists.records[:total].get()
        points, scores = corners[:, :2], corners[:, 2] if self.getNonmaxSuppression() else np.zeros(len(corners), F32)
        bounds = [0, *(lists.starts.get()[1:] if image.count > 1 else ()), len(corners)]
        return [keypoints_at(points[a:b], _KEYPOINT_SIZE, scores[a:b]) for a, b in pairwise(bounds)]

    def getThreshold(self) -> int:
        return self._settings.threshold

    def setThreshold(self, threshold: int) -> None:
        self._set(threshold=threshold)

    def getNonmaxSuppression(self) -> bool:
        return bool(self._settings.nonmaxSuppression)

    def setNonmaxSuppression(self, f: bool) -> None:
        self._set(nonmaxSuppression=f)

    def getType(self) -> int:
        return self._settings.type

    def setType(self, type: int) -> None:
        self._set(type=type)


FastFeatureDetector_create = FastFeatureDetector


def mark_corners(pixels: UMat, mask: UMat | None, atlas: Atlas, settings: FastSettings, margin: int = 0) -> Marks:
    """The corners in an atlas that lie `margin` inside their plane. Suppression gives them their scores."""
    scores, margin = atlas.allocate(U8), max(margin, _BORDER)
    threshold, suppress = min(max(settings.threshold, 0), 255), bool(settings.nonmaxSuppression)
    kernel = _SEGMENT_TEST.kernel("fast_scores", RING=_RINGS[settings.type])
    items = ceil_div(atlas.widest, _PIXELS_PER_ITEM)
    launch_rows(kernel, atlas, items, pixels, atlas.step, atlas.table(), margin - 1, threshold, suppress, scores)
    return mark_peaks(scores, atlas, mask, margin, Rule.ABOVE_NEIGHBOURS if suppress else Rule.ANY)


@replayed
def _mark_in_image(image: UMat, mask: UMat | None, settings: Opaque) -> Marks:
    """`settings` holds the fields of `FastSettings`, which a replay looks up sooner than the dataclass."""
    atlas = Atlas.of(Image(image))
    pixels, chosen = atlas.holding(image), None if mask is None else atlas.holding(mask)
    return mark_corners(pixels, chosen, atlas, FastSettings(*settings))


@replayed
def _list_in_floats(marks: Marks, image: UMat, capacity: int) -> Lists:
    return list_marks(marks, Atlas.of(Image(image)), capacity, F32)
