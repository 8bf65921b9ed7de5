"""What the tracker takes, and how closely it follows cv2."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..constants import OPTFLOW_LK_GET_MIN_EIGENVALS, OPTFLOW_USE_INITIAL_FLOW
from ..dispatch import Example, Route, Support
from ..dispatch.routing import is_finite
from ..dispatch.samples import Samples
from ..dispatch.support import UP_TO_FOUR, Arguments
from ..types import F32, U8, HostArray

_NEAR = 0.1
_SHARE_NEAR = 0.95
_BOTH_FLAGS = OPTFLOW_USE_INITIAL_FLOW | OPTFLOW_LK_GET_MIN_EIGENVALS
#: A window lies in private memory, which no driver gives without bound.
LARGEST_WINDOW = 2**16


def moved_scene(s: Samples) -> tuple[HostArray, HostArray]:
    """A smoothed image, and the same moved by (2, 1). Its levels are those of 8 bits, whatever its type."""
    texture = s.values(U8, size=(s.cols + 4, s.rows + 3)).astype(int)
    shifted = [texture[y : y + s.rows + 1, x : x + s.cols + 2] for y in range(3) for x in range(3)]
    scene = sum(shifted, np.zeros_like(shifted[0])) // len(shifted) - 128 * (s.dtype.kind == "i")
    return scene[1:, 2:].astype(s.dtype), scene[:-1, :-2].astype(s.dtype)


def _track(cv: Any, s: Samples, **options: Any) -> Any:
    """Follows a grid of points, some of them outside, into the moved scene."""
    frames = moved_scene(s)
    grid = [(x + 0.3, y + 0.6) for y in np.linspace(4, s.rows - 5, 4) for x in np.linspace(4, s.cols - 5, 5)]
    points = np.array([*grid, (-99, 5)], F32).reshape(-1, 1, 2)
    arrays = map(s.present, (*frames, points, points + 1))
    return cv.calcOpticalFlowPyrLK(*arrays, **options)


def _judge(ours: Any, theirs: Any) -> str:
    if [(part.shape, part.dtype) for part in ours] != [(part.shape, part.dtype) for part in theirs]:
        return f"gave the shapes {[part.shape for part in ours]}, not {[part.shape for part in theirs]}"
    if not np.array_equal(ours[1], theirs[1]):
        return "the status differs"
    near = np.linalg.norm((ours[0] - theirs[0]).reshape(-1, 2), axis=1) <= _NEAR
    return "" if near.mean() >= _SHARE_NEAR else f"only {near.mean():.0%} of the points lie within {_NEAR} of cv2's"


def _agrees(call: Arguments) -> bool:
    """A lost point keeps its eigenvalue, which `_clear_lost` would take away."""
    points = (call[name] for name in ("prevPts", "nextPts") if call[name] is not None)
    return not call["flags"] & OPTFLOW_LK_GET_MIN_EIGENVALS and all(map(is_finite, points))


def _saves(call: Arguments) -> tuple[float, float]:
    """The saving on each window's pixels, less the time to launch the pyramids' kernels. The GPU's is an estimate."""
    tracking = call["prevPts"].size // 2 * call["winSize"][0] * call["winSize"][1]
    pixels = call["prevImg"].size
    return 1 + (10 * tracking - 100_000) / pixels, (5 * tracking - 200_000) / pixels - 0.5


def _clear_lost(result: Any) -> None:
    _, status, errors = result
    errors[status.reshape(errors.shape) == 0] = 0


CALC_OPTICAL_FLOW_PYR_LK = Support(
    (U8,),
    UP_TO_FOUR,
    [
        Example(lambda cv, s: _track(cv, s, winSize=(9, 7)), channels=(1,), judge=_judge),
        Example(
            lambda cv, s: _track(cv, s, winSize=(7, 8), maxLevel=1, criteria=(3, 8, 0.03), flags=_BOTH_FLAGS),
            judge=_judge,
        ),
    ],
    modes=f"OPTFLOW_USE_INITIAL_FLOW, OPTFLOW_LK_GET_MIN_EIGENVALS; windows of up to {LARGEST_WINDOW:,} elements",
    differences=(
        "Sums are added in another order. The rounding grows where a search does not converge, so such a point may "
        "end elsewhere, or leave the image and be lost in only one of the two; "
        f"at least {_SHARE_NEAR:.0%} lie within {_NEAR} pixels of cv2's.",
        "The error of a lost point is 0, where cv2 may leave it unwritten.",
    ),
    route=Route(_agrees, _saves, mend=_clear_lost),
)
