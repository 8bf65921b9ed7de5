"""Seeded descriptors, and the float64 brute force that their neighbours are checked against."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...constants import NORM_HAMMING, NORM_L2
from ...types import HostArray

UNIFORM, SIFT, BINARY = "uniform", "SIFT-like", "binary"
# The check covers as many queries as this many multiplications allow.
_CHECK_WORK = 3e8
_CHECK_ROWS = 65536


def random_descriptors(kind: str, rows: int, width: int, seed: int) -> HostArray:
    rng = np.random.default_rng(seed)
    if kind == UNIFORM:
        return rng.random((rows, width), np.float32)
    values = rng.integers(0, 256, (rows, width), np.uint8)
    if kind == BINARY:
        return values
    # Like SIFT's: whole numbers below 256 held as floats, most of them small.
    levels = np.floor(-28 * np.log((np.arange(256) + 0.5) / 256))
    return levels.astype(np.float32)[values]


@dataclass(frozen=True)
class Problem:
    """The two nearest of `rows` train descriptors for each of `queries`."""

    queries: int
    rows: int
    width: int
    kind: str

    def __str__(self) -> str:
        return f"{self.queries}x{self.rows}x{self.width} {self.kind} {'Hamming' if self.kind == BINARY else 'L2'}"

    @property
    def norm(self) -> int:
        return NORM_HAMMING if self.kind == BINARY else NORM_L2

    @property
    def data(self) -> tuple[HostArray, HostArray]:
        return _data(self)

    def judge(self, indices: HostArray, distances: HostArray, tolerance: float = 1e-5) -> str:
        """What is wrong with the neighbours of an even sample of the queries, or ""."""
        if indices.shape != (self.queries, 2) or distances.shape != indices.shape:
            return f"gave neighbours of shape {indices.shape}, not {(self.queries, 2)}"
        if indices.min() < 0 or indices.max() >= self.rows or (indices[:, 0] == indices[:, 1]).any():
            return "gave a neighbour that is missing or repeated"
        sample, wanted = _nearest_distances(self)
        query, train = self.data
        offsets = self.coordinates(query[sample])[:, None] - self.coordinates(train[indices[sample]])
        for what, found in (("row", self.distance((offsets**2).sum(-1))), ("distance", distances[sample])):
            wrong = ~np.isclose(found, wanted, rtol=tolerance, atol=0).all(axis=1)
            if wrong.any():
                return f"{wrong.sum()} of {len(sample)} queries have a wrong {what}, the first being {sample[wrong][0]}"
        return ""

    def coordinates(self, descriptors: HostArray) -> HostArray:
        return (np.unpackbits(descriptors, axis=-1) if self.kind == BINARY else descriptors).astype(np.float64)

    def distance(self, squared: HostArray) -> HostArray:
        return squared if self.kind == BINARY else np.sqrt(squared)


@lru_cache(maxsize=1)
def _data(problem: Problem) -> tuple[HostArray, HostArray]:
    kind, width = problem.kind, problem.width
    return random_descriptors(kind, problem.queries, width, 1), random_descriptors(kind, problem.rows, width, 2)


@lru_cache(maxsize=1)
def _nearest_distances(problem: Problem) -> tuple[HostArray, HostArray]:
    count = min(max(int(_CHECK_WORK / (problem.rows * problem.width)), 16), problem.queries)
    sample = np.linspace(0, problem.queries - 1, count).astype(int)
    query, train = problem.data
    points, best = problem.coordinates(query[sample]), np.empty((count, 0))
    for start in range(0, problem.rows, _CHECK_ROWS):
        rows = problem.coordinates(train[start : start + _CHECK_ROWS])
        squared = (points**2).sum(1)[:, None] + np.einsum("ij,ij->i", rows, rows) - 2 * points @ rows.T
        best = np.partition(np.hstack([best, squared]), 1, axis=1)[:, :2]
    return sample, problem.distance(best)
