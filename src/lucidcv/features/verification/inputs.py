"""Reads and checks what `verify_pairs` is given."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ...dispatch.arguments import matrix, pair, real, whole
from ...errors import BadArgument, BadType
from ...types import F32, S32, S64, U32, U64, HostArray
from ...umat import host_array
from ..detection.keypoints import KeyPoints, records_of
from ..matching.results import Matches
from .problem import FARTHEST, FUNDAMENTAL, SAMPLE_SIZES, USUAL, Settings, View

#: One work-group goes through a pair's matches, and must be done before a display's watchdog ends it.
MOST_MATCHES = 2**20
MOST_ITERATIONS = 100_000


def read_settings(
    threshold: Any = USUAL.threshold,
    confidence: Any = USUAL.confidence,
    max_iterations: Any = USUAL.max_iterations,
    min_inliers: Any = USUAL.min_inliers,
    seed: Any = USUAL.seed,
) -> Settings:
    if not 0 < real(threshold, "threshold") <= FARTHEST:
        raise BadArgument(f"threshold must be a distance in pixels above 0, such as 4, not {threshold}")
    if not 0 < real(confidence, "confidence") < 1:
        raise BadArgument(f"confidence must be above 0 and below 1, such as 0.999, not {confidence}")
    return Settings(
        float(threshold),
        float(confidence),
        whole(max_iterations, "max_iterations", 1, MOST_ITERATIONS),
        whole(min_inliers, "min_inliers", SAMPLE_SIZES[FUNDAMENTAL] + 1),
        whole(seed, "seed", 0),
    )


def view_reader(points: Any, cameras: Any, sizes: Any) -> Callable[[int], View]:
    """What gives a picture by its number. The lists may load their entries only when they are asked for."""
    for name, value in {"points": points, "cameras": cameras, "sizes": sizes}.items():
        if value is None and name != "points":
            continue
        if isinstance(value, str | bytes) or not (hasattr(value, "__len__") and hasattr(value, "__getitem__")):
            raise BadType(f"{name} must be a list with an entry for each picture, not {type(value).__name__}")
        if len(value) != len(points):
            raise BadArgument(f"{name} has {len(value)} entries, and points {len(points)}; give one for each picture")

    def view_of(number: int) -> View:
        camera, size = (None if values is None else values[number] for values in (cameras, sizes))
        return View(
            _read_points(points[number], f"points[{number}]"),
            None if camera is None else _read_camera(camera, f"cameras[{number}]"),
            None if size is None else pair(size, f"sizes[{number}]", 1),
        )

    return view_of


def read_matches(value: Any, numbers: tuple[int, int], first: View, second: View) -> HostArray:
    """As n x 2 int32, in a copy of their own."""
    rows = value if type(value) is np.ndarray else _as_rows(value, f"the matches of {numbers}")
    if not rows.size:
        return np.empty((0, 2), S32)
    if rows.shape[1:] != (2,) or rows.dtype.kind not in "iu":
        raise BadType(
            f"the matches of {numbers} must be DMatches or n x 2 whole numbers, not {rows.shape} {rows.dtype}"
        )
    if len(rows) > MOST_MATCHES:
        raise BadArgument(f"the pair {numbers} has {len(rows):,} matches, and the limit is {MOST_MATCHES:,}")
    copy = rows.astype(S32, order="C")
    # One pass settles most, in which a negative number counts as a large one. `max` takes longer to start.
    places = copy.view(U32) if rows.itemsize <= S32.itemsize else rows.astype(S64, copy=False).view(U64)
    largest = places.item(places.argmax())
    if largest >= len(first.points) or largest >= len(second.points):
        _check_each_column(rows, numbers, (len(first.points), len(second.points)))
    return copy


def _check_each_column(rows: HostArray, numbers: tuple[int, int], counts: tuple[int, int]) -> None:
    queries, trains = rows.T
    if rows.min() < 0 or queries.max() >= counts[0] or trains.max() >= counts[1]:
        wrong = rows[((rows < 0) | (rows >= counts)).any(axis=1)][0].tolist()
        raise BadArgument(f"the pair {numbers} has the match {wrong}, but only {counts[0]} and {counts[1]} points")


def _as_rows(value: Any, name: str) -> HostArray:
    if isinstance(value, Matches):
        trains = value.indices.ravel()
        queries = np.flatnonzero(trains >= 0)
        return np.column_stack([queries, trains[queries]])
    if isinstance(value, Sequence) and all(hasattr(match, "trainIdx") for match in value):
        return np.array([(match.queryIdx, match.trainIdx) for match in value])
    return host_array(value, name)


def _read_points(value: Any, name: str) -> HostArray:
    if isinstance(value, KeyPoints):
        value = value.points
    elif value is None or (isinstance(value, Sequence) and (not value or hasattr(value[0], "pt"))):
        value = records_of(value)["pt"]
    points = host_array(value, name)
    if points.size and (points.shape[1:] not in ((2,), (1, 2)) or points.dtype.kind not in "iuf"):
        raise BadType(f"{name} must be keypoints or n x 2 numbers, not {points.shape} {points.dtype}")
    with np.errstate(over="ignore"):
        return points.astype(F32, order="C").reshape(-1, 2)


def _read_camera(value: Any, name: str) -> HostArray:
    camera = matrix(value, name, (3, 3))
    (fx, skew, _), (below, fy, _), last = camera.tolist()
    if not (abs(camera) <= FARTHEST).all() or min(fx, fy) <= 0 or [skew, below, *last] != [0, 0, 0, 0, 1]:
        raise BadArgument(f"{name} must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], with fx and fy above 0")
    return camera.copy()
