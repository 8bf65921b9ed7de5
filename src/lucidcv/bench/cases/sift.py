"""SIFT with cv2's defaults, and with the settings that reconstruct a scene best."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...features.detection.support import judge_sift, sift_features
from ..case import Case
from ..layouts import Layout
from .images import image_case


def _same_features(actual: Any, expected: Any) -> str:
    return judge_sift(sift_features(*actual), sift_features(*expected))


def _case(name: str, **settings: Any) -> Case:
    def prepare(cv: Any, _: Layout) -> Callable[..., Any]:
        sift = cv.SIFT_create(**settings)
        return lambda image: sift.detectAndCompute(image, None)

    return image_case("keypoints", name, "8U", prepare, _same_features, split=lambda both: zip(*both, strict=True))


CASES = (
    _case("SIFT defaults"),
    _case("SIFT 12000 faint precise", nfeatures=12000, contrastThreshold=0.01, enable_precise_upscale=True),
)
