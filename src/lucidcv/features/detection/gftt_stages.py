"""Shi and Tomasi's good features on the device: corner strengths, their peaks, and the strongest that lie apart."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

from ...core.primitives import launch_groups
from ...core.reductions.totals import Fold, extremes, float64_bits, folded
from ...dispatch import Image
from ...dispatch.arguments import flag, real, whole
from ...errors import BadArgument
from ...imgproc.filters import cornerHarris, cornerMinEigenVal
from ...integers import ceil_div
from ...runtime import Source, launch
from ...types import F32, S32
from ...umat import UMat, empty, replayed
from .atlas import Atlas, as_batch
from .lists import sorted_by_response
from .peaks import Marks, Rule, capacity_for, list_marks, mark_peaks

_FLOORS = Source(__file__, "gftt_floors.cl")
_CHOICE = Source(__file__, "gftt.cl")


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
        flag(self.useHarrisDetector, "useHarrisDetector")
        real(self.k, "k")


class GoodFeatures(NamedTuple):
    """Points as n x 1 x 2 and their qualities, with each image's strongest first."""

    points: UMat
    qualities: UMat
    #: Each image's start and count in them.
    spans: UMat

    def parts(self) -> list[slice]:
        """Waits for the device."""
        return [slice(start, start + count) for start, count in self.spans.get().tolist()]


def find_good_features(image: Image, mask: UMat | None, settings: GfttSettings) -> GoodFeatures:
    marks = _mark(image.umat, mask, settings)
    return _choose(marks, Atlas.of(image), capacity_for(marks.total()), settings)


@replayed
def _mark(image: UMat, mask: UMat | None, settings: GfttSettings) -> Marks:
    atlas = Atlas.of(Image(image))
    strengths = atlas.allocate(F32)
    source, target = as_batch(image), atlas.level(strengths, 0)
    if settings.useHarrisDetector:
        cornerHarris(source, settings.blockSize, settings.gradientSize, settings.k, target)
    else:
        cornerMinEigenVal(source, settings.blockSize, target, settings.gradientSize)
    records = folded(extremes(Image(target), None if mask is None else Image(as_batch(mask))), Fold.LARGEST)
    floors = empty((atlas.planes,), F32)
    quality = float64_bits(settings.qualityLevel)
    launch(_FLOORS.kernel("quality_floors"), (atlas.planes,), records, atlas.planes, quality, floors)
    placed = None if mask is None else atlas.holding(mask)
    return mark_peaks(strengths, atlas, placed, 1, Rule.NOT_BELOW_NEIGHBOURS, floors)


@replayed
def _choose(marks: Marks, atlas: Atlas, capacity: int, settings: GfttSettings) -> GoodFeatures:
    lists = sorted_by_response(list_marks(marks, atlas, capacity))
    found = GoodFeatures(empty((capacity, 1, 2), F32), empty((capacity,), F32), empty((atlas.planes, 2), S32))
    most = min(settings.maxCorners or capacity, capacity)
    shared = (*lists, most, *found)
    if settings.minDistance <= 1:  # any two pixels lie that far apart
        launch_groups(_CHOICE.kernel("take_strongest"), atlas.planes, *shared)
    else:
        least_square = math.ceil(min(float(settings.minDistance), math.hypot(atlas.widest, atlas.tallest)) ** 2)
        reach = min(math.isqrt(least_square - 1), max(atlas.widest, atlas.tallest))
        cell = math.isqrt((least_square - 1) // 2) + 1
        across, down = ceil_div(atlas.widest, cell), ceil_div(atlas.tallest, cell)
        grid = empty((atlas.planes * down, across * 2), S32)
        grid[...] = 0
        spacing = (least_square, reach, cell, grid, (across, down))
        launch_groups(_CHOICE.kernel("take_spaced"), atlas.planes, *shared, *spacing)
    return found
