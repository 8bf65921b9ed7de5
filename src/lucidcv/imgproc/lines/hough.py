"""The standard Hough transform: edge pixels vote for the lines through them, and the peaks of the votes win."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import Any

from ...core.primitives import Lists, empty_bitmap, row_starts, sorted_records
from ...core.primitives.compaction import MARKS_PER_WORD
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import flag, real, whole
from ...dispatch.host import find_cv2
from ...dispatch.routing import cv2_version
from ...errors import Unsupported
from ...integers import ceil_div
from ...runtime import Source, constant, launch
from ...types import F32, S32, U16
from ...umat import Array, UMat, empty
from ...umat.destination import deliver
from ...umat.replay import replayed
from .grid import Grid, normals, read_grid
from .support import HOUGH_LINES, HOUGH_LINES_WITH_ACCUMULATOR

_HOUGH = Source(__file__, "hough.cl")

#: The simple operations for each pixel and angle, if one pixel in eight is an edge.
_VOTING_WORK = 2


@operation(HOUGH_LINES, replay=False)
def HoughLines(
    image: Array,
    rho: float,
    theta: float,
    threshold: int,
    lines: Array | None = None,
    srn: float = 0,
    stn: float = 0,
    min_theta: float = 0,
    max_theta: float = math.pi,
    use_edgeval: bool = False,
) -> Array | None:
    """The lines with more votes than `threshold`, the strongest first, as n x 1 x 2: each one's distance and angle.

    A pixel that is not 0 has one vote, or with `use_edgeval` as many as its value. A batch gives a tuple of results.
    Without lines the result is empty, or beside a cv2 older than 5.1 None, as there.
    """
    return _find((1, 2), image, (rho, theta, min_theta, max_theta), threshold, lines, (srn, stn), use_edgeval)


@operation(HOUGH_LINES_WITH_ACCUMULATOR, replay=False)
def HoughLinesWithAccumulator(
    image: Array,
    rho: float,
    theta: float,
    threshold: int,
    lines: Array | None = None,
    srn: float = 0,
    stn: float = 0,
    min_theta: float = 0,
    max_theta: float = math.pi,
    use_edgeval: bool = False,
) -> Array | None:
    """As `HoughLines`, but n x 3: each line's distance, angle and votes. Beside cv2 4 it is n x 1 x 3, as there."""
    shape = (1, 3) if _is_beside_cv2_before((5, 0)) else (3,)
    return _find(shape, image, (rho, theta, min_theta, max_theta), threshold, lines, (srn, stn), use_edgeval)


def _find(
    line_shape: tuple[int, ...],
    image: Array,
    steps_and_limits: tuple[Any, ...],
    threshold: Any,
    lines: Array | None,
    divisors: tuple[Any, Any],
    use_edgeval: Any,
) -> Any:
    edges = read_image(image, "image", allow_empty=True)
    threshold, weighted = whole(threshold, "threshold", 0), flag(use_edgeval, "use_edgeval")
    grid = read_grid(edges, *steps_and_limits)
    if any([real(divisors[0], "srn"), real(divisors[1], "stn")]):
        raise Unsupported("the device lacks the multi-scale transform, which srn and stn ask for")
    bounds = [0] * (edges.count + 1)
    if edges.umat.size:
        votes, peaks, starts = _vote(edges.umat, grid, threshold, weighted)
        bounds = starts.get()[:: grid.angles].tolist()
    found = empty((bounds[-1], *line_shape), F32)
    if found.size:
        _write_lines(found, votes, peaks, starts, grid, edges.count)
    each = [
        found[start:end] if end > start or not _is_beside_cv2_before((5, 1)) else None
        for start, end in pairwise(bounds)
    ]
    if edges.batched:
        return tuple(each)
    return None if each[0] is None else deliver(found, lines)


def _is_beside_cv2_before(version: tuple[int, int]) -> bool:
    """cv2 changed the result's form twice, and a script expects the form of the cv2 that is installed."""
    return find_cv2() is not None and cv2_version() < version


@replayed
def _vote(image: UMat, grid: Grid, threshold: int, weighted: bool) -> tuple[UMat, UMat, UMat]:
    """The accumulators one below another, a bitmap of their peaks, and the number of peaks above each row."""
    edges, angles, distances = Image(image), grid.angles, grid.distances
    tuning, size, rows = edges.device.tuning, (edges.cols, edges.rows), edges.count * angles
    points, counts = empty((edges.count, edges.rows, edges.cols, 2), U16), empty((edges.count,), S32)
    counts[...] = 0
    items = ceil_div(edges.cols, MARKS_PER_WORD), edges.rows, edges.count
    launch(_HOUGH.kernel("list_points"), items, edges, size, points, counts, group=(8, 16, 1))

    votes, table = empty((rows, distances + 2), S32), constant(normals(angles, grid.rho, grid.theta, grid.min_theta))
    kernel, group = _HOUGH.kernel("vote", COUNTERS=tuning.local_counters, WEIGHTED=weighted), tuning.list_items
    work = _VOTING_WORK * edges.cols * edges.rows / group
    args = edges, size, points, counts, table, angles, distances, votes
    launch(kernel, (1, angles, edges.count), *args, group=(group, 1, 1), tiled=True, work=work)

    words = ceil_div(distances + 1, MARKS_PER_WORD)
    peaks = empty_bitmap(rows, words)
    launch(_HOUGH.kernel("mark_lines"), (words, rows), votes, angles, distances, threshold, peaks, (words, rows))
    return votes, peaks, row_starts(peaks)


def _write_lines(lines: UMat, votes: UMat, peaks: UMat, starts: UMat, grid: Grid, images: int) -> None:
    """Each image's peaks by their votes. The sort keeps equal ones in the accumulator's order, as cv2 does."""
    (rows, words), total = peaks.shape, len(lines)
    lists = Lists(empty((total, 3), S32), empty((images,), S32), empty((images,), S32))
    launch(
        _HOUGH.kernel("list_peaks"), (rows,), votes, grid.angles, grid.distances, peaks, (words, rows), starts, *lists
    )
    ranked = sorted_records(lists, key=0).records
    steps = grid.distances, grid.rho, grid.theta, grid.min_theta
    launch(_HOUGH.kernel("write_lines"), (total,), ranked, total, *steps, lines, lines.shape[-1])
