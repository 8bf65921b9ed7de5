"""Sparse optical flow by the pyramidal Lucas-Kanade method."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..constants import (
    OPTFLOW_LK_GET_MIN_EIGENVALS,
    OPTFLOW_USE_INITIAL_FLOW,
    TERM_CRITERIA_COUNT,
    TERM_CRITERIA_EPS,
)
from ..dispatch import Image, operation
from ..dispatch.arguments import pair, real, whole
from ..dispatch.images import read_pair
from ..errors import BadArgument, BadType, Unsupported
from ..integers import ceil_div, covering_power
from ..runtime import Budget, Plan, Source, current_device, launch_planned
from ..types import F32, U8
from ..umat import Array, UMat, as_umat, empty, replayed
from ..umat.copying import copy_into
from ..umat.destination import deliver
from .pyramids import build_pyramids
from .support import CALC_OPTICAL_FLOW_PYR_LK, LARGEST_WINDOW

_TRACKER = Source(__file__, "lucas_kanade.cl")

# cv2's bounds on the criteria, and what it takes for one that is switched off.
_MOST_STEPS, _USUAL_STEPS, _LARGEST_EPSILON, _USUAL_EPSILON = 100, 30, 10, 0.01
# The least runs that a work-item has room for: alone, and in a group. With few sizes of room, there are few builds.
_ROOM_ALONE, _ROOM_IN_GROUP = 256, 2
_OPERATIONS_PER_ELEMENT = 200


@dataclass(frozen=True)
class _Search:
    window: tuple[int, int]
    most_levels: int
    most_steps: int
    small_step: float
    least_eigenvalue: float
    eigenvalue_as_error: bool


@operation(CALC_OPTICAL_FLOW_PYR_LK, replay=False)
def calcOpticalFlowPyrLK(
    prevImg: Array,
    nextImg: Array,
    prevPts: Array,
    nextPts: Array | None,
    status: Array | None = None,
    err: Array | None = None,
    winSize: Sequence[int] = (21, 21),
    maxLevel: int = 3,
    criteria: tuple[int, int, float] = (TERM_CRITERIA_COUNT + TERM_CRITERIA_EPS, 30, 0.01),
    flags: int = 0,
    minEigThreshold: float = 1e-4,
) -> tuple[Array, Array, Array]:
    """Where each point went, whether it was found (1) or lost (0), and how much its window differs there."""
    before, after = read_pair(prevImg, nextImg, ("prevImg", "nextImg"))
    window, most_levels = pair(winSize, "winSize", 3), whole(maxLevel, "maxLevel", 0) + 1
    if window[0] * window[1] * before.channels > LARGEST_WINDOW:
        raise Unsupported(f"the device takes windows of up to {LARGEST_WINDOW:,} elements, not {window}")
    as_error = bool(whole(flags, "flags") & OPTFLOW_LK_GET_MIN_EIGENVALS)
    least_eigenvalue = real(minEigThreshold, "minEigThreshold")
    search = _Search(window, most_levels, *_limits(*read_criteria(criteria, "criteria")), least_eigenvalue, as_error)
    points, shape = _read_points(prevPts, "prevPts", before)
    if not points.size:
        return None, None, None  # type: ignore[return-value]
    guesses, shape = _read_points(nextPts, "nextPts", before) if flags & OPTFLOW_USE_INITIAL_FLOW else (points, shape)
    if guesses.shape != points.shape:
        raise BadArgument(f"nextPts must hold a guess for each of {points.shape[1]} points, not {guesses.shape[1]}")
    found, tracked, errors = _track(before.umat, after.umat, points, guesses, search)
    column = (*points.shape[:2], 1, 1) if before.batched else (points.shape[1], 1)
    return (
        deliver(found.reshape(shape), nextPts),
        deliver(tracked.reshape(column), status),
        deliver(errors.reshape(column), err),
    )


def read_criteria(criteria: Any, name: str) -> tuple[int, int, float]:
    """OpenCV's TermCriteria."""
    if not isinstance(criteria, tuple | list) or len(criteria) != 3:
        raise BadType(f"{name} must be (type, count, epsilon), not {criteria!r}")
    kind, count, epsilon = criteria
    return whole(kind, f"{name}'s type"), whole(count, f"{name}'s count"), real(epsilon, f"{name}'s epsilon")


def _limits(kind: int, count: int, epsilon: float) -> tuple[int, float]:
    """The most steps, and the step that is small enough, within cv2's bounds."""
    return (
        min(max(count, 0), _MOST_STEPS) if kind & TERM_CRITERIA_COUNT else _USUAL_STEPS,
        min(max(epsilon, 0), _LARGEST_EPSILON) if kind & TERM_CRITERIA_EPS else _USUAL_EPSILON,
    )


def _read_points(value: Any, name: str, image: Image) -> tuple[UMat, tuple[int, ...]]:
    """Dense points as images x n x 2, and the shape of a result for them. A batch may share its points."""
    if value is None:
        raise BadType(f"{name} must be an array of points, not None (goodFeaturesToTrack gives that without corners)")
    given = as_umat(value, name)
    has_batch = given.ndim == 4
    shape = given.shape[has_batch:]
    sides = shape[:2] if shape[2:] == (1,) else shape
    is_list = sides[-1:] == (2,) and (len(sides) < 3 or (len(sides) == 3 and 1 in sides))
    if given.dtype != F32 or not is_list:
        raise BadArgument(f"{name} must be float32 of n x 2 or n x 1 x 2, not {given.dtype} {given.shape}")
    if has_batch and (len(given) != image.count or not image.batched):
        raise BadArgument(f"{name} has the shape {given.shape}, but the images {image.umat.shape}")
    if not given.size:
        return empty((image.count, 0, 2), F32), shape
    points = given.reshape(len(given) if has_batch else 1, -1, 2)
    if len(points) != image.count or points.offset or not points.isContinuous():
        points, scattered = empty((image.count, *points.shape[1:]), F32), points
        copy_into(points, scattered)
    shape = shape if len(shape) > 1 else (1, 2)
    return points, (image.count, *(*shape, 1)[:3]) if image.batched else shape


@replayed
def _track(before: UMat, after: UMat, points: UMat, guesses: UMat, search: _Search) -> tuple[UMat, UMat, UMat]:
    pyramids = build_pyramids(Image(before), Image(after), search.window, search.most_levels)
    images, count, _ = points.shape
    results = empty(points.shape, F32), empty((images, count), U8), empty((images, count), F32)
    args = (
        *(*pyramids, images, search.window, points, count, guesses, search.most_steps),
        *((search.least_eigenvalue, search.small_step**2), search.eigenvalue_as_error, *results),
    )
    channels = pyramids.pixels.channels
    lanes, wish = current_device().tuning.tracker
    runs = ceil_div(search.window[0] * channels, lanes) * search.window[1]

    def planner(budget: Budget) -> Plan:
        group = min(wish, budget.group)
        own_runs = ceil_div(runs, group)
        room = covering_power(max(own_runs, _ROOM_IN_GROUP if group > 1 else _ROOM_ALONE))
        kernel = _TRACKER.kernel("track", CN=channels, LANES=lanes, GROUP_X=group, RUNS=room)
        work = pyramids.depth * own_runs * lanes * _OPERATIONS_PER_ELEMENT
        return Plan(kernel, (group, count, images), (group, 1, 1), args, work)

    launch_planned(planner)
    return results
