"""goodFeaturesToTrackWithQuality."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ...dispatch import Example, operation, read_image
from ...dispatch.comparison import difference
from ...dispatch.support import Route, Tolerance
from ...umat import Array, is_absent
from ...umat.destination import deliver
from .gftt import corners_of_each
from .gftt_stages import GfttSettings
from .support import GOOD_FEATURES_TO_TRACK


def _judge(ours: Any, theirs: Any) -> str:
    judge_points = GOOD_FEATURES_TO_TRACK.examples[0].judge
    assert judge_points is not None
    return judge_points(ours[0], theirs[0]) or difference(ours[1], theirs[1], Tolerance(relative=1e-5))


WITH_QUALITY = replace(
    GOOD_FEATURES_TO_TRACK,
    examples=[Example(lambda cv, s: cv.goodFeaturesToTrackWithQuality(s.image(), 50, 0.01, 5, s.mask()), judge=_judge)],
    route=Route(
        lambda call: call["corners"] is call["cornersQuality"] is None and call["blockSize"] > 1, lambda _: (10, 5)
    ),
)


@operation(WITH_QUALITY, replay=False)
def goodFeaturesToTrackWithQuality(
    image: Array,
    maxCorners: int,
    qualityLevel: float,
    minDistance: float,
    mask: Array | None,
    corners: Array | None = None,
    cornersQuality: Array | None = None,
    blockSize: int = 3,
    gradientSize: int = 3,
    useHarrisDetector: bool = False,
    k: float = 0.04,
) -> tuple[Array, Array]:
    """The corners of `goodFeaturesToTrack` and the strength of each, or None twice. A batch gives a tuple of each."""
    settings = GfttSettings(maxCorners, qualityLevel, minDistance, blockSize, gradientSize, useHarrisDetector, k)
    source = read_image(image, "image", allow_empty=is_absent(mask))
    views = corners_of_each(source, mask, settings)
    # A copy does not keep the room that all the candidates took.
    found: list[list[Any]] = [[None if view is None else view.copy() for view in pair] for pair in views]
    if source.batched:
        return tuple(tuple(pair[side] for pair in found) for side in (0, 1))  # type: ignore[return-value]
    points, qualities = found[0]
    return (None, None) if points is None else (deliver(points, corners), deliver(qualities, cornersQuality))  # type: ignore[return-value]
