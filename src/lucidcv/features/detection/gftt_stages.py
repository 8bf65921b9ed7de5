"""Shi and Tomasi's good features on the device: corner strengths, their peaks, and the strongest that lie apart."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core.reductions import minMaxLoc
from ...dispatch import Image
from ...dispatch.arguments import real, whole
from ...errors import BadArgument
from ...imgproc.filters import cornerHarris, cornerMinEigenVal
from ...runtime import Source
from ...types import F32, S32
from ...umat import UMat, empty, replayed, upload
from .atlas import Atlas, as_batch
from .feature2d import check_flag
from .lists import launch_groups, sort_by_response
from .peaks import Marks, Rule, capacity_for, list_marks, mark_peaks

CHOICE = Source(__file__, "gftt.cl")


@dataclass(frozen=True)
class GfttSettings:
    maxCorners: int
    qualityLevel: float
    minDistance: float
    blockSize: int = 3
    gradientSize: int = 3
    useHarrisDetector: bool = False
    k: float = 0.04

    def __post_init__(self) -> None:
        whole(self.maxCorners, "maxCorners", 0)
        if not real(self.qualityLevel, "qualityLevel") > 0:
            raise BadArgument(f"qualityLevel must be above 0, not {self.qualityLevel}")
        if not real(self.minDistance, "minDistance") >= 0:
            raise BadArgument(f"minDistance must be 0 or more, not {self.minDistance}")
        whole(self.blockSize, "blockSize", 1)
        whole(self.gradientSize, "gradientSize")
        check_flag(self.useHarrisDetector, "useHarrisDetector")
        real(self.k, "k")


def find_good_features(image: Image, mask: UMat | None, settings: GfttSettings) -> list[tuple[UMat, UMat]]:
    """For each image, the points as n x 1 x 2 and their qualities, the strongest first."""
    atlas = Atlas.of(image)
    strengths = _strengths(image.umat, atlas, settings)
    largest: Any = minMaxLoc(atlas.level(strengths, 0), None if mask is None else as_batch(mask))[1]
    with np.errstate(over="ignore", invalid="ignore"):
        floors = upload(np.fmax(largest * settings.qualityLevel, 0).astype(F32))
    marks = _mark(strengths, mask, atlas, floors)
    points, qualities, spans = _choose(marks, atlas, capacity_for(marks.total()), settings)
    starts, counts = (span.get().tolist() for span in spans)
    return [(points[a : a + n], qualities[a : a + n]) for a, n in zip(starts, counts, strict=True)]


@replayed
def _strengths(image: UMat, atlas: Atlas, settings: GfttSettings) -> UMat:
    strengths = atlas.allocate(F32)
    source, target = as_batch(image), atlas.level(strengths, 0)
    if settings.useHarrisDetector:
        cornerHarris(source, settings.blockSize, settings.gradientSize, settings.k, target)
    else:
        cornerMinEigenVal(source, settings.blockSize, target, settings.gradientSize)
    return strengths


@replayed
def _mark(strengths: UMat, mask: UMat | None, atlas: Atlas, floors: UMat) -> Marks:
    placed = None if mask is None else atlas.holding(mask)
    return mark_peaks(strengths, atlas, placed, 1, Rule.NOT_BELOW_NEIGHBOURS, floors)


@replayed
def _choose(marks: Marks, atlas: Atlas, capacity: int, settings: GfttSettings) -> tuple[UMat, UMat, tuple[UMat, UMat]]:
    """Points and qualities, and each plane's start and count in them."""
    lists = list_marks(marks, atlas, capacity)
    sort_by_response(lists)
    points, qualities, taken = empty((capacity, 1, 2), F32), empty((capacity,), F32), empty((atlas.planes,), S32)
    most = min(settings.maxCorners or capacity, capacity)
    shared = (*lists, most, points, qualities, taken)
    if settings.minDistance <= 1:  # any two pixels lie that far apart
        launch_groups(CHOICE.kernel("take_strongest"), atlas.planes, *shared)
    else:
        least_square = math.ceil(min(settings.minDistance, math.hypot(atlas.widest, atlas.tallest)) ** 2)
        reach = min(math.isqrt(least_square - 1), max(atlas.widest, atlas.tallest))
        cell = math.isqrt((least_square - 1) // 2) + 1
        across, down = -(-atlas.widest // cell), -(-atlas.tallest // cell)
        grid = empty((atlas.planes * down, across * 2), S32)
        grid[...] = 0
        spacing = (least_square, reach, cell, grid, (across, down))
        launch_groups(CHOICE.kernel("take_spaced"), atlas.planes, *shared, *spacing)
    return points, qualities, (lists.starts, taken)
