"""What the Hough transform takes, and how closely it follows cv2."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from ...dispatch import Example, Support
from ...dispatch.samples import Samples
from ...dispatch.support import Arguments, Route
from ...types import U8

#: Finer steps and wider ranges of angles are left to the device, which checks the size of their accumulator.
_FINE_STEP, _WIDE_RANGE = 1e-3, 10
#: The nanoseconds that a dozen launches and a wait between them add to the cost of a usual call.
_LAUNCHES_COST = 400_000


def _edges(s: Samples) -> Any:
    """About a quarter of the pixels, with various values."""
    values = s.values()
    return s.present(np.where(values % 4 == 1, values, 0))


def _agrees(call: Arguments) -> bool:
    is_ordinary = min(call["rho"], call["theta"]) >= _FINE_STEP and call["max_theta"] - call["min_theta"] < _WIDE_RANGE
    return bool(is_ordinary and not call["srn"] and not call["stn"])


def _saves(call: Arguments) -> tuple[float, float]:
    """cv2 takes about 2 ns for each vote and each cell of the accumulator. A CPU's kernels spare a quarter of that."""
    image = call["image"]
    angles = (call["max_theta"] - call["min_theta"]) / max(call["theta"], _FINE_STEP)
    distances = 2 * sum(image.shape[:2]) / max(call["rho"], _FINE_STEP)
    in_cv2 = 2 * angles * (np.count_nonzero(image) + distances)
    return (in_cv2 - _LAUNCHES_COST) / image.size, (in_cv2 / 4 - _LAUNCHES_COST) / image.size


HOUGH_LINES = Support(
    (U8,),
    (1,),
    [
        Example(lambda cv, s: cv.HoughLines(_edges(s), 1, np.pi / 180, 15)),
        Example(lambda cv, s: cv.HoughLines(_edges(s), 2.5, 0.03, 20, None, 0, 0, 0.5, 2.0)),
    ],
    modes="the standard transform (`srn` and `stn` 0); angle limits; use_edgeval; a batch gives a tuple of results",
    differences=("An empty image gives what one without lines gives, where cv2's `HoughLines` gives None.",),
    batches=False,
    # With an even number of distances, cv2 4.10 gives each half a step too small.
    route=Route(_agrees, _saves, agrees_if_older=lambda call: call["rho"] == 1),
)
HOUGH_LINES_WITH_ACCUMULATOR = replace(
    HOUGH_LINES, examples=[Example(lambda cv, s: cv.HoughLinesWithAccumulator(_edges(s), 1, np.pi / 90, 10))]
)
