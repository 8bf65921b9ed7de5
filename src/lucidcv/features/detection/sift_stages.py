"""SIFT on the device: the extrema, their angles, the choice among them and their descriptors."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...constants import CV_8U, CV_32F
from ...core.primitives import Lists, launch_groups, sorted_records
from ...dispatch import Image
from ...dispatch.arguments import flag, one_of, real, whole
from ...errors import BadArgument
from ...integers import ceil_div
from ...runtime import Kernel, Source, alone, build_ahead, current_device, launch
from ...types import F32, S8, S32, U8, DType, HostArray
from ...umat import UMat, empty, replayed, upload
from ...umat.assembling import concatenate
from .keypoints import RECORD
from .peaks import capacity_for
from .sift_pyramid import DOUBLED, Blurs, Part, Pyramid, side_in

_EXTREMA = Source(__file__, "sift_extrema.cl")
_HISTOGRAMS = Source(__file__, "sift_histograms.cl")
_CHOICE = Source(__file__, "sift_choice.cl")

DESCRIPTOR_SIZE = 128
_DESCRIPTOR_TYPES: dict[int, DType] = {CV_32F: F32, CV_8U: U8}
# A keypoint has one byte for its layer.
_MOST_LAYERS = 255
# Far beyond any use, and well within what float32 can square.
_LEAST_SIGMA, _MOST_SIGMA = 1e-6, 1e6
# No keypoint lies this near to the edge of its octave.
_BORDER = 5
# An extremum is dropped if refining takes it more rows than this beyond its band's own.
_LONGEST_DRIFT = 16
# How far a descriptor reads, in its keypoint's size: to the corner of a square of five cells, each 1.5 sizes wide.
_REACH_PER_SIZE = 1.5 * 2.5 * math.sqrt(2)
_RECORD_WORDS = RECORD.itemsize // S32.itemsize
_EXTREMUM_WORDS = _RECORD_WORDS + 2
# cv2 sorts by x, y, size and angle, with which a record starts.
_SORTED_WORDS = 4
# What the lists first have room for. One that overflows is made again.
_PIXELS_PER_EXTREMUM, _ANGLES_PER_EXTREMUM = 128, 1.5
_CPU_LANES, _HISTOGRAM_ITEMS = 8, 32
_OPERATIONS_PER_HISTOGRAM = 200_000


@dataclass(frozen=True)
class SiftSettings:
    nfeatures: int
    nOctaveLayers: int
    contrastThreshold: float
    edgeThreshold: float
    sigma: float
    descriptorType: int
    enable_precise_upscale: bool

    def __post_init__(self) -> None:
        whole(self.nfeatures, "nfeatures")
        whole(self.nOctaveLayers, "nOctaveLayers", 1, _MOST_LAYERS)
        real(self.contrastThreshold, "contrastThreshold", finite=True)
        real(self.edgeThreshold, "edgeThreshold")
        if not _LEAST_SIGMA <= real(self.sigma, "sigma") <= _MOST_SIGMA:
            raise BadArgument(f"sigma must be from {_LEAST_SIGMA:g} to {_MOST_SIGMA:g}, not {self.sigma}")
        one_of(self.descriptorType, "descriptorType", _DESCRIPTOR_TYPES, "CV_32F or CV_8U")
        flag(self.enable_precise_upscale, "enable_precise_upscale")

    @property
    def dtype(self) -> DType:
        return _DESCRIPTOR_TYPES[self.descriptorType]

    def blurs(self, first_octave: int) -> Blurs:
        return Blurs(float(self.sigma), self.nOctaveLayers, first_octave, bool(self.enable_precise_upscale))


class _List(NamedTuple):
    """Records on the device, and how many a kernel had for it. See TAKE_PLACE in sift.cl."""

    records: UMat
    length: UMat


def find_features(
    image: Image, mask: Image | None, settings: SiftSettings, *, described: bool
) -> tuple[HostArray, UMat | None]:
    """The keypoints of a single image from left to right, and their descriptors if those are wanted."""
    if described:
        build_ahead(alone(_describing(settings.dtype)))
    build_ahead(alone(_orienting()), _finding())
    octaves = (2 * min(image.cols, image.rows) // (2 * _BORDER + 1)).bit_length()
    largest_size = 2 * settings.sigma * 2 ** (1 + 0.5 / settings.nOctaveLayers)
    pyramid = Pyramid(image, settings.blurs(DOUBLED), octaves, _LONGEST_DRIFT + _descriptor_reach(largest_size))
    keypoints, records = empty((0, _RECORD_WORDS), S32), np.empty(0, RECORD)
    if found := [own for part in pyramid if (own := _keypoints_in(part, mask, settings))]:
        chosen, count = _choose(_joined(found), settings.nfeatures)
        keypoints = chosen[: count.get().item()]
        records = keypoints.get().view(RECORD).reshape(-1)
    return records, _describe(pyramid, keypoints, settings.dtype) if described else None


def describe_records(image: Image, records: HostArray, settings: SiftSettings) -> UMat:
    """The descriptors of given keypoints in a single image."""
    if not len(records):
        return empty((0, DESCRIPTOR_SIZE), settings.dtype)
    pyramid = _pyramid_for(image, records, settings)
    return _describe(pyramid, upload(records.view(S32).reshape(-1, _RECORD_WORDS)), settings.dtype)


def _pyramid_for(image: Image, records: HostArray, settings: SiftSettings) -> Pyramid:
    """The pyramid that holds given keypoints. As in cv2, the image is doubled only if one of them needs that."""
    octaves, layers = records["octave"].astype(S8).astype(S32), records["octave"] >> 8 & 255
    lowest, highest = int(octaves.min()), int(octaves.max())
    blurs = settings.blurs(min(lowest, 0))
    if lowest < DOUBLED or layers.max() >= blurs.depth or not side_in(highest, min(image.cols, image.rows)):
        raise BadArgument("a keypoint's octave names a layer that the image's pyramid lacks; set it to 0")
    if not all(np.isfinite(records[name]).all() for name in ("pt", "size", "angle")):
        raise BadArgument("a keypoint's place, size and angle must be finite")
    largest_size = np.ldexp(records["size"].astype(float), -octaves).max()
    return Pyramid(image, blurs, highest - blurs.first_octave + 1, _descriptor_reach(max(largest_size, 0)))


def _describe(pyramid: Pyramid, keypoints: UMat, dtype: DType) -> UMat:
    descriptors = empty((len(keypoints), DESCRIPTOR_SIZE), dtype)
    for part in pyramid if len(keypoints) else ():
        kernel = _describing(dtype)
        _launch_histograms(kernel, len(keypoints), part.pixels, part.table(), len(part.bands), keypoints, descriptors)
    return descriptors


def _finding() -> Kernel:
    return _EXTREMA.kernel("find_extrema", LANES=_lanes(), BORDER=_BORDER, LONGEST_DRIFT=_LONGEST_DRIFT)


def _orienting() -> Kernel:
    return _HISTOGRAMS.kernel("orient_extrema", LANES=_lanes())


def _describing(dtype: DType) -> Kernel:
    return _HISTOGRAMS.kernel("describe_keypoints", LANES=_lanes(), T=dtype)


def _lanes() -> int:
    return _CPU_LANES if current_device().cpu_shaped else 1


def _descriptor_reach(size: float) -> int:
    return math.ceil(size * _REACH_PER_SIZE) + 2


def _keypoints_in(part: Part, mask: Image | None, settings: SiftSettings) -> tuple[_List, int] | None:
    """What `orient_extrema` lists, in any order, and how many that is."""
    room = capacity_for(part.bands[0].rows * part.bands[0].cols // _PIXELS_PER_EXTREMUM)
    extrema, count = _with_room(room, lambda room: _find_extrema(part, room, settings))
    if not count:
        return None
    room = capacity_for(int(count * _ANGLES_PER_EXTREMUM))
    return _with_room(room, lambda room: _orient(part, extrema.records, count, mask, room))


def _with_room(room: int, fill: Callable[[int], _List]) -> tuple[_List, int]:
    """The list that `fill` makes and its length, once it has been given enough room."""
    while (count := (filled := fill(room)).length.get().item()) > room:
        room = capacity_for(count)
    return filled, count


def _zero() -> UMat:
    counter = empty((1,), S32)
    counter[:] = 0
    return counter


def _joined(found: list[tuple[_List, int]]) -> _List:
    if len(found) == 1:
        return found[0][0]
    records = concatenate([own.records[:count] for own, count in found])
    return _List(records, upload(np.array([len(records)], S32)))


@replayed
def _find_extrema(part: Part, room: int, settings: SiftSettings) -> _List:
    extrema = _List(empty((room, _EXTREMUM_WORDS), S32), _zero())
    layers, tuning = settings.nOctaveLayers, current_device().tuning
    kernel = _finding()
    faintest = math.floor(min(max(0.5 * settings.contrastThreshold / layers * 255, 0), 255))
    limits = (faintest, settings.contrastThreshold, settings.edgeThreshold, settings.sigma)
    table, group = part.table(), tuning.response_rows_group[:2]
    for number, band in enumerate(part.bands):
        items = (1 if tuning.whole_rows else ceil_div(band.cols, _lanes()), band.end - band.first)
        launch(kernel, items, part.pixels, table, number, layers, *limits, *extrema, room, group=group)
    return extrema


def _orient(part: Part, extrema: UMat, count: int, mask: Image | None, room: int) -> _List:
    keypoints = _List(empty((room, _RECORD_WORDS), S32), _zero())
    kernel = _orienting()
    _launch_histograms(kernel, count, part.pixels, part.table(), extrema, mask, mask is not None, *keypoints, room)
    return keypoints


@replayed
def _choose(found: _List, most: int) -> _List:
    """The keypoints that cv2 would give, in its order. This overwrites `found`."""
    ordered = sorted_records(Lists(found.records, _zero(), found.length), 0, _SORTED_WORDS).records
    chosen = _List(empty(ordered.shape, S32), empty((1,), S32))
    launch_groups(_CHOICE.kernel("choose_keypoints", LANES=1), 1, ordered, found.length, most, *chosen)
    return chosen


def _launch_histograms(kernel: Kernel, count: int, *args: Any) -> None:
    items = min(_HISTOGRAM_ITEMS, current_device().tuning.cooperating_items)
    launch(kernel, (1, count), *args, group=(items, 1), tiled=True, work=_OPERATIONS_PER_HISTOGRAM / items)
