"""What phase correlation takes, and how closely it follows cv2."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...dispatch import Example, Route, Support, Tolerance
from ...dispatch.samples import Samples
from ...dispatch.support import FLOAT_DEPTHS, never

# In pixels for the shift. Frequencies that the images lack count as much as any, and are mere rounding errors.
_CLOSE = 1e-3


def _shifted_pair(samples: Samples) -> tuple[Any, Any]:
    scene = samples.values(size=(samples.cols + 3, samples.rows + 2))
    return samples.present(scene[2:, :-3].copy()), samples.present(scene[:-2, 3:].copy())


def _shifts_differ(ours: Any, theirs: Any) -> str:
    alike = all(np.allclose(*both, rtol=0, atol=_CLOSE, equal_nan=True) for both in zip(ours, theirs, strict=True))
    return "" if alike else f"the shift and response are {ours}, not {theirs}"


PHASE_CORRELATE = Support(
    FLOAT_DEPTHS,
    (1,),
    [
        Example(lambda cv, s: cv.phaseCorrelate(*_shifted_pair(s)), judge=_shifts_differ),
        Example(lambda cv, s: cv.phaseCorrelate(*_shifted_pair(s), s.image()), judge=_shifts_differ),
    ],
    "with or without a window",
    Tolerance(relative=_CLOSE),
    ["A single column works too, which cv2 refuses."],
    route=Route(saves=lambda _: (22, 12), agrees_if_older=never),
)
