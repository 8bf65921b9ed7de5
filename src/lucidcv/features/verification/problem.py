"""What a search for a pair's models is given, and what it finds, on a device or on the host."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...types import F64, HostArray

#: The models, numbered as in models.cl.
FUNDAMENTAL, HOMOGRAPHY, ESSENTIAL = MODELS = range(3)
#: How many matches fix each.
SAMPLE_SIZES = (7, 4, 5)
#: A coordinate beyond this counts as no number, as float32 no longer tells its pixels apart.
FARTHEST = 2**24


class View(NamedTuple):
    """One picture."""

    #: n x 2 float32.
    points: HostArray
    #: The camera matrix, if it is known.
    camera: HostArray | None = None
    #: The width and height, if they are known.
    size: tuple[int, int] | None = None


class Problem(NamedTuple):
    first: View
    second: View
    #: n x 2 int32: a row of the first's points, and one of the second's.
    matches: HostArray

    def ends(self, chosen: HostArray | slice = slice(None)) -> tuple[HostArray, HostArray]:
        """The points of some matches in each picture."""
        rows = self.matches[chosen]
        return self.first.points[rows[:, 0]].astype(F64), self.second.points[rows[:, 1]].astype(F64)


class Settings(NamedTuple):
    threshold: float
    confidence: float
    max_iterations: int
    min_inliers: int
    seed: int


#: COLMAP's own.
USUAL = Settings(threshold=4.0, confidence=0.999, max_iterations=10_000, min_inliers=15, seed=0)


class Fits(NamedTuple):
    """The best of each model for some pairs."""

    #: Pairs x models x 3 x 3, in pixels. The essential matrix is the fundamental one that it amounts to.
    matrices: HostArray
    #: Pairs x models: the number of inliers.
    counts: HostArray
    #: The same if each match swaps its partner with the one half the list away.
    swapped_counts: HostArray
    #: For each match of each pair in turn, a bit for each model that it agrees with.
    flags: HostArray


def camera_matrices(problems: Sequence[Problem]) -> HostArray:
    """Pairs x 2 x 3 x 3, with zeros for a pair unless both are known."""
    cameras = np.zeros((len(problems), 2, 3, 3))
    for number, (first, second, _) in enumerate(problems):
        if first.camera is not None and second.camera is not None:
            cameras[number] = first.camera, second.camera
    return cameras


def squared_errors(model: int, matrix: HostArray, first: HostArray, second: HostArray) -> HostArray:
    """As in models.cl. The points, with x and y along their last axis, are broadcast against each other."""
    with np.errstate(all="ignore"):
        image = first @ matrix[:, :2].T + matrix[:, 2]
        a, b, c, x, y = image[..., 0], image[..., 1], image[..., 2], second[..., 0], second[..., 1]
        if model == HOMOGRAPHY:
            return (a / c - x) ** 2 + (b / c - y) ** 2
        line = second @ matrix[:2, :2] + matrix[2, :2]
        return (a * x + b * y + c) ** 2 / (a * a + b * b + (line * line).sum(axis=-1))
