"""ORB on the device: the pyramid, the choice of corners, their angles and their descriptors."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ...constants import INTER_LINEAR_EXACT, ORB_FAST_SCORE, ORB_HARRIS_SCORE, THRESH_TOZERO
from ...core.primitives import Lists, prefix_sums
from ...core.thresholding import threshold
from ...dispatch import Image
from ...dispatch.arguments import one_of, real, whole
from ...dispatch.images import LONGEST_SIDE
from ...errors import BadArgument
from ...expression.nodes import Node, literal
from ...expression.ops import compare, where
from ...imgproc.geometry import resize
from ...runtime import Budget, Plan, Source, build_ahead, constant, current_device, launch_planned
from ...types import F32, S32, U8, HostArray
from ...umat import UMat, empty, evaluate, replayed, upload
from ...umat.copying import copy_into
from .atlas import Atlas, as_batch
from .fast import FastSettings, mark_corners
from .keypoints import NO_CLASS, RECORD, KeyPoints, no_keypoints
from .lists import keep_strongest, launch_items
from .orb_pattern import DESCRIPTOR_BYTES, disc_reaches, sampling_pattern
from .peaks import Marks, capacity_for, list_marks

_AT_CORNERS = Source(__file__, "orb.cl")
_SCORE_BY_HARRIS, _ORIENT = _AT_CORNERS.kernel("score_by_harris"), _AT_CORNERS.kernel("orient")
_DESCRIBE = Source(__file__, "orb_descriptors.cl").kernel("describe")

MOST_LEVELS = 1024
# Larger patches would overflow the 32-bit moments that give the angle.
_LARGEST_PATCH = 361
_RECORD_WORDS = RECORD.itemsize // S32.itemsize
_OPERATIONS_PER_BYTE = 2000
# Items stride over any more.
_USUAL_TIES = 64

#: An image's keypoints, and their descriptors if there are any.
Features = tuple[KeyPoints, UMat | None]


@dataclass(frozen=True)
class OrbSettings:
    nfeatures: int
    scaleFactor: float
    nlevels: int
    edgeThreshold: int
    firstLevel: int
    WTA_K: int
    scoreType: int
    patchSize: int
    fastThreshold: int

    def __post_init__(self) -> None:
        whole(self.nfeatures, "nfeatures", 0)
        if not F32.type(min(real(self.scaleFactor, "scaleFactor", finite=True), 2)) > 1:
            raise BadArgument(f"scaleFactor must be greater than 1, not {self.scaleFactor}")
        whole(self.nlevels, "nlevels", 1, MOST_LEVELS)
        whole(self.edgeThreshold, "edgeThreshold", 0, LONGEST_SIDE)
        whole(self.firstLevel, "firstLevel", 0, MOST_LEVELS)
        whole(self.WTA_K, "WTA_K", 2, 4)
        one_of(self.scoreType, "scoreType", {ORB_HARRIS_SCORE: 0, ORB_FAST_SCORE: 0}, "ORB_HARRIS_SCORE or _FAST_SCORE")
        whole(self.patchSize, "patchSize", 2, _LARGEST_PATCH)
        whole(self.fastThreshold, "fastThreshold")

    def scales(self) -> HostArray:
        """How many of the image's pixels one of each level spans."""
        with np.errstate(over="ignore"):
            return (float(self.scaleFactor) ** np.arange(-self.firstLevel, self.nlevels - self.firstLevel)).astype(F32)

    def quotas(self) -> list[int]:
        """`nfeatures` shared among the levels in proportion to their width, with cv2's roundings."""
        one, shrink = F32.type(1), F32.type(1 / self.scaleFactor)
        share = F32.type(self.nfeatures) * (one - shrink) / (one - F32.type(float(shrink) ** self.nlevels))
        quotas = []
        for _ in range(self.nlevels - 1):
            quotas.append(round(float(share)))
            share *= shrink
        return [*quotas, max(self.nfeatures - sum(quotas), 0)]


def find_features(image: Image, mask: UMat | None, settings: OrbSettings, *, described: bool) -> list[Features]:
    """Each image's keypoints, by level and then in reading order."""
    atlas = _atlas(image.count, image.cols, image.rows, settings)
    build_ahead(*[_DESCRIBE] * described, _ORIENT, *[_SCORE_BY_HARRIS] * (settings.scoreType == ORB_HARRIS_SCORE))
    pixels, marks = _mark(image.umat, mask, settings)
    lists, firsts = _choose(pixels, marks, atlas, capacity_for(marks.total()), settings)
    bounds = firsts.get()[:: settings.nlevels].tolist()
    if not bounds[-1]:
        return [(no_keypoints(), None) for _ in range(image.count)]
    keypoints, descriptors = _measure(pixels, atlas, lists, firsts, capacity_for(bounds[-1]), settings, described)
    records = keypoints[: bounds[-1]].get().view(RECORD).reshape(-1)
    records["class_id"] = NO_CLASS
    return [
        (KeyPoints(records[a:b]), None if descriptors is None or a == b else descriptors[a:b])
        for a, b in pairwise(bounds)
    ]


def describe_records(image: Image, records: HostArray, settings: OrbSettings) -> UMat:
    """The descriptors of keypoints in a single image, whose octaves are below `settings.nlevels`."""
    atlas = _atlas(1, image.cols, image.rows, settings)
    placed = records.copy()
    placed["class_id"] = records["octave"]
    keypoints = upload(placed.view(S32).reshape(-1, _RECORD_WORDS))
    firsts = upload(np.array([0, len(records)], S32))
    return _describe(_pyramid(image.umat, atlas, settings.firstLevel), atlas, keypoints, firsts, settings)


@lru_cache(maxsize=64)
def _atlas(images: int, cols: int, rows: int, settings: OrbSettings) -> Atlas:
    with np.errstate(divide="ignore", over="ignore"):
        sizes = np.rint(np.outer(1 / settings.scales(), np.array([cols, rows], F32))).clip(1)
    if sizes.max() > LONGEST_SIDE:
        raise BadArgument(f"firstLevel={settings.firstLevel} would enlarge the image beyond any device; lower it")
    sizes = sizes.astype(int)
    sizes[settings.firstLevel : settings.firstLevel + 1] = cols, rows
    return Atlas(images, tuple(map(tuple, sizes.tolist())))


@replayed
def _pyramid(image: UMat, atlas: Atlas, first_level: int, is_mask: bool = False) -> UMat:
    """Levels before the first are enlarged from the image, and each one after it is shrunk from the last."""
    array, source = atlas.allocate(U8), as_batch(image)
    for number, size in enumerate(atlas.sizes):
        level = atlas.level(array, number)
        if number == first_level:
            copy_into(level, source)
            continue
        resize(source, size, level, interpolation=INTER_LINEAR_EXACT)
        if number > first_level:
            source = level
            if is_mask:  # only what lies wholly under the mask stays
                threshold(level, 254, 0, THRESH_TOZERO, level)
    return array


@replayed
def _mark(image: UMat, mask: UMat | None, settings: OrbSettings) -> tuple[UMat, Marks]:
    batch = as_batch(image)
    atlas = _atlas(len(batch), batch.shape[2], batch.shape[1], settings)
    pixels = _pyramid(batch, atlas, settings.firstLevel)
    if mask is not None:
        mask = _pyramid(
            evaluate(_full_if_set, as_batch(mask), shape=batch.shape), atlas, settings.firstLevel, is_mask=True
        )
    return pixels, mark_corners(pixels, mask, atlas, FastSettings(settings.fastThreshold), settings.edgeThreshold)


def _full_if_set(mask: Node) -> Node:
    return where(compare(mask, "!=", 0), literal(255, U8), 0)


@replayed
def _choose(pixels: UMat, marks: Marks, atlas: Atlas, capacity: int, settings: OrbSettings) -> tuple[Lists, UMat]:
    """The strongest corners of each plane, and the prefix sums of their counts."""
    lists, quotas = list_marks(marks, atlas, capacity), settings.quotas()
    if settings.scoreType == ORB_HARRIS_SCORE:
        lists = keep_strongest(lists, atlas, [2 * quota for quota in quotas], byte_responses=True)
        items = (min(2 * max(quotas) + 1, capacity), atlas.planes)
        launch_items(_SCORE_BY_HARRIS, items, pixels, atlas.step, atlas.table(), *lists)
    lists = keep_strongest(lists, atlas, quotas, byte_responses=settings.scoreType == ORB_FAST_SCORE)
    return lists, prefix_sums(lists.counts)


@replayed
def _measure(
    pixels: UMat, atlas: Atlas, lists: Lists, firsts: UMat, capacity: int, settings: OrbSettings, described: bool
) -> tuple[UMat, UMat | None]:
    """The chosen corners as keypoints, and their descriptors, in arrays of `capacity` rows."""
    keypoints = empty((capacity, _RECORD_WORDS), S32)
    launch_items(
        _ORIENT,
        (min(max(settings.quotas()) + _USUAL_TIES, capacity), atlas.planes),
        *(pixels, atlas.step, atlas.table(), *lists, firsts, constant(settings.scales())),
        *(settings.patchSize, constant(disc_reaches(settings.patchSize // 2)), keypoints),
    )
    return keypoints, _describe(pixels, atlas, keypoints, firsts, settings) if described else None


def _describe(pixels: UMat, atlas: Atlas, keypoints: UMat, firsts: UMat, settings: OrbSettings) -> UMat:
    """The last of `firsts` is the number of keypoints."""
    descriptors = empty((len(keypoints), DESCRIPTOR_BYTES), U8)
    pattern, reach = sampling_pattern(settings.patchSize, settings.WTA_K)
    args = (
        *(pixels, atlas.step, atlas.table(), constant(1 / settings.scales()), keypoints, firsts, firsts.size - 1),
        *(constant(pattern), reach, settings.WTA_K, descriptors),
    )

    def planner(budget: Budget) -> Plan:
        group = budget.fit(current_device().tuning.descriptor_group)
        work = _OPERATIONS_PER_BYTE * DESCRIPTOR_BYTES / group[0]
        return Plan(_DESCRIBE, (group[0], len(keypoints)), group, args, work)

    launch_planned(planner)
    return descriptors
