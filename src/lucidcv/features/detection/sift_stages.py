"""SIFT on the device: the extrema, their angles, the choice among them and their descriptors."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...constants import CV_8U, CV_32F
from ...dispatch import Image
from ...dispatch.arguments import flag, one_of, real, whole
from ...errors import BadArgument
from ...integers import ceil_div
from ...runtime import Kernel, Source, current_device, launch
from ...types import F32, S8, S32, U8, U32, U64, DType, HostArray
from ...umat import UMat, empty, replayed, upload
from .keypoints import NO_CLASS, RECORD
from .sift_pyramid import DOUBLED, Blurs, Part, Pyramid, side_in

_EXTREMA = Source(__file__, "sift_extrema.cl")
_HISTOGRAMS = Source(__file__, "sift_histograms.cl")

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
# What the lists first have room for. One that overflows is made again.
_PIXELS_PER_EXTREMUM, _ANGLES_PER_EXTREMUM, _SPARE_ROOM = 128, 1.5, 64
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


def find_keypoints(image: Image, mask: Image | None, settings: SiftSettings) -> tuple[HostArray, Pyramid]:
    """The keypoints of a single image from left to right, and the pyramid that they were found in."""
    octaves = (2 * min(image.cols, image.rows) // (2 * _BORDER + 1)).bit_length()
    largest_size = 2 * settings.sigma * 2 ** (1 + 0.5 / settings.nOctaveLayers)
    pyramid = Pyramid(image, settings.blurs(DOUBLED), octaves, _LONGEST_DRIFT + _descriptor_reach(largest_size))
    found = [_keypoints_in(part, mask, settings) for part in pyramid]
    records = _sorted_and_distinct(np.concatenate([np.empty((0, _RECORD_WORDS), S32), *found]))
    # As in cv2, the mask applies after the strongest have been chosen, and any that tie with the last stay.
    is_kept, responses = records["class_id"] != 0, records["response"]
    if 0 < settings.nfeatures < len(records):
        is_kept &= responses >= np.partition(responses, -settings.nfeatures)[-settings.nfeatures]
    records = records.compress(is_kept)
    records["class_id"] = NO_CLASS
    return records, pyramid


def pyramid_for(image: Image, records: HostArray, settings: SiftSettings) -> Pyramid:
    """The pyramid that holds given keypoints. As in cv2, the image is doubled only if one of them needs that."""
    octaves, layers = _octaves(records), records["octave"] >> 8 & 255
    lowest, highest = int(octaves.min()), int(octaves.max())
    blurs = settings.blurs(min(lowest, 0))
    if lowest < DOUBLED or layers.max() >= blurs.depth or not side_in(highest, min(image.cols, image.rows)):
        raise BadArgument("a keypoint's octave names a layer that the image's pyramid lacks; set it to 0")
    if not all(np.isfinite(records[name]).all() for name in ("pt", "size", "angle")):
        raise BadArgument("a keypoint's place, size and angle must be finite")
    largest_size = np.ldexp(records["size"].astype(float), -octaves).max()
    return Pyramid(image, blurs, highest - blurs.first_octave + 1, _descriptor_reach(max(largest_size, 0)))


def describe_records(pyramid: Pyramid, records: HostArray, dtype: DType) -> UMat:
    descriptors = empty((len(records), DESCRIPTOR_SIZE), dtype)
    if not len(records):
        return descriptors
    numbered = records.view(S32).reshape(-1, _RECORD_WORDS).copy()
    numbered[:, -1] = np.arange(len(records))
    for part in pyramid:
        if len(own := numbered.compress(_lies_in(part, records), axis=0)):
            kernel = _HISTOGRAMS.kernel("describe", LANES=_lanes(), T=dtype)
            _launch_histograms(kernel, len(own), part.pixels, part.table(), upload(own), descriptors)
    return descriptors


def _lanes() -> int:
    return _CPU_LANES if current_device().cpu_shaped else 1


def _descriptor_reach(size: float) -> int:
    return math.ceil(size * _REACH_PER_SIZE) + 2


def _octaves(records: HostArray) -> HostArray:
    return records["octave"].astype(S8).astype(S32)


def _lies_in(part: Part, records: HostArray) -> HostArray:
    octaves, band = _octaves(records), part.bands[0]
    is_within = (band.octave <= octaves) & (octaves <= part.bands[-1].octave)
    if band.end - band.first == band.octave_rows:
        return is_within
    rows = np.ldexp(records["pt"][:, 1].astype(float), -band.octave).clip(0, band.octave_rows - 1)
    is_within &= (band.first <= rows) & (rows < band.end)
    return is_within


def _keypoints_in(part: Part, mask: Image | None, settings: SiftSettings) -> HostArray:
    """The words of their records, in any order. The last of each says whether the mask allows it."""
    room = part.bands[0].rows * part.bands[0].cols // _PIXELS_PER_EXTREMUM + _SPARE_ROOM
    while (count := int((extrema := _find_extrema(part, room, settings))[0, :1].get().item())) >= room:
        room = count + 1
    if not count:
        return np.empty((0, _RECORD_WORDS), S32)
    room = int(count * _ANGLES_PER_EXTREMUM) + _SPARE_ROOM
    while (words := _orient(part, extrema, count, mask, room).get())[0, 0] >= room:
        room = int(words[0, 0]) + 1
    return words[1 : 1 + words[0, 0]]


def _empty_list(room: int, words: int) -> UMat:
    """See TAKE_PLACE in sift.cl."""
    records = empty((room, words), S32)
    records[0] = 0
    return records


@replayed
def _find_extrema(part: Part, room: int, settings: SiftSettings) -> UMat:
    extrema, layers, tuning = _empty_list(room, _EXTREMUM_WORDS), settings.nOctaveLayers, current_device().tuning
    kernel = _EXTREMA.kernel("find_extrema", LANES=_lanes(), BORDER=_BORDER, LONGEST_DRIFT=_LONGEST_DRIFT)
    faintest = math.floor(min(max(0.5 * settings.contrastThreshold / layers * 255, 0), 255))
    limits = (faintest, settings.contrastThreshold, settings.edgeThreshold, settings.sigma)
    table, group = part.table(), tuning.response_rows_group[:2]
    for number, band in enumerate(part.bands):
        items = (1 if tuning.whole_rows else ceil_div(band.cols, _lanes()), band.end - band.first)
        launch(kernel, items, part.pixels, table, number, layers, *limits, extrema, room, group=group)
    return extrema


def _orient(part: Part, extrema: UMat, count: int, mask: Image | None, room: int) -> UMat:
    keypoints, kernel = _empty_list(room, _RECORD_WORDS), _HISTOGRAMS.kernel("orient", LANES=_lanes())
    _launch_histograms(kernel, count, part.pixels, part.table(), extrema, mask, mask is not None, keypoints, room)
    return keypoints


def _launch_histograms(kernel: Kernel, count: int, *args: Any) -> None:
    items = min(_HISTOGRAM_ITEMS, current_device().tuning.cooperating_items)
    launch(kernel, (1, count), *args, group=(items, 1), tiled=True, work=_OPERATIONS_PER_HISTOGRAM / items)


def _sorted_and_distinct(words: HostArray) -> HostArray:
    """Records in cv2's order: by x, y, falling size and angle. Extrema that were refined to one place count once.

    None of those is negative, so their bits sort as they do. Three sorts of integers take far less than `lexsort`.
    """
    x, y, size, angle = words.view(U32).T[:4]
    order, ranks = np.arange(len(words)), x.astype(U64)
    is_new = np.ones(len(words), bool)
    # After the first, the keys are nearly in order, which is the stable sort's best case.
    for field, is_stable in ((y, False), (~size, True), (angle, True)):
        values = field[order]
        if is_stable and not ((values[1:] != values[:-1]) & ~is_new[1:]).any():  # it breaks no tie
            continue
        keys = ranks << U64.type(32) | values
        moves = keys.argsort(kind="stable" if is_stable else None)
        order, keys = order[moves], keys[moves]
        is_new[1:] = keys[1:] != keys[:-1]
        ranks = is_new.cumsum(dtype=U64)
    return words.take(order[is_new], axis=0).view(RECORD).reshape(-1)
