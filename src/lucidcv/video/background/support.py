"""What the background subtractors take, and how closely they follow cv2."""

from __future__ import annotations

import math
from typing import Any

from ...dispatch import Example, Route, Support
from ...dispatch.routing import breaking_even
from ...dispatch.samples import Samples
from ...dispatch.support import IMAGE_DEPTHS, UP_TO_FOUR, Arguments, never
from ...types import F32, U8

# At this rate KNN samples every frame, so nothing is left to chance.
_EVERY_FRAME = 0.3
# Up to this many pixels, cv2 is faster than a kernel with its transfers.
_FEW_PIXELS = 128 * 128


def _watch(subtractor: Any, s: Samples, rate: float) -> list[Any]:
    """The masks of a still scene, in which a shadow falls at last and another picture covers a part."""
    scene = s.values(U8)
    last = scene.copy()
    last[: s.rows // 2] = scene[: s.rows // 2] * 0.7
    last[:, : s.cols // 2] = s.values(U8)[:, : s.cols // 2]
    frames = [scene] * 5 + [last] * 2
    return [subtractor.apply(s.present(frame.astype(s.dtype)), learningRate=rate) for frame in frames]


def _background(subtractor: Any, s: Samples) -> Any:
    _watch(subtractor, s, _EVERY_FRAME)
    return subtractor.getBackgroundImage()


def _saves(call: Arguments) -> tuple[float, float]:
    few = _FEW_PIXELS * math.prod(call["image"].shape[2:])
    return breaking_even(few, few)


_ROUTE = Route(lambda call: not call["self"]._continues_on_device(call["image"]), _saves, agrees_if_older=never)
_MODES = "shadows, learning rates, `knownForegroundMask`, `getBackgroundImage`, batches of frames"


def _differences(size_setter: str) -> tuple[str, ...]:
    return (
        "A batch is a sequence of frames.",
        f"A change by `{size_setter}` starts the model afresh, where cv2 corrupts it.",
        "`getBackgroundImage` serves every type of frame, and is empty before the first.",
    )


MOG2 = Support(
    IMAGE_DEPTHS,
    UP_TO_FOUR,
    [
        Example(lambda cv, s: _watch(cv.createBackgroundSubtractorMOG2(), s, 0.01)),
        Example(lambda cv, s: _watch(cv.createBackgroundSubtractorMOG2(20, 9, False), s, -1)),
        Example(lambda cv, s: _background(cv.createBackgroundSubtractorMOG2(), s), (U8, F32), (1, 3)),
    ],
    modes=_MODES,
    differences=_differences("setNMixtures"),
    batches=False,
    route=_ROUTE,
)

KNN = Support(
    (U8,),
    UP_TO_FOUR,
    [
        Example(lambda cv, s: _watch(cv.createBackgroundSubtractorKNN(), s, _EVERY_FRAME)),
        Example(lambda cv, s: _background(cv.createBackgroundSubtractorKNN(), s), channels=(1, 3)),
    ],
    modes=_MODES,
    is_random=True,
    differences=(
        "Each pixel is sampled as often as in cv2, but at other random frames, which are the same in every run.",
        *_differences("setNSamples"),
    ),
    batches=False,
    route=_ROUTE,
)
