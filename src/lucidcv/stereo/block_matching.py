"""StereoBM: each block of the left image goes to the most alike block in the same row of the right one."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ..constants import STEREO_BM_PREFILTER_NORMALIZED_RESPONSE, STEREO_BM_PREFILTER_XSOBEL
from ..core.elementwise import absdiff
from ..dispatch import Image, operation
from ..dispatch.algorithm import accessors, on_twin
from ..dispatch.arguments import one_of, whole
from ..dispatch.images import read_pair
from ..dispatch.naming import named
from ..errors import BadArgument, BadType, Unsupported
from ..types import S16
from ..umat import Array, UMat, as_umat, replayed
from . import support
from .matcher import StereoMatcher, search_for, unmatched
from .prefilter import Planes, box_sums, pixels_of, responses, slopes
from .speckles import paint_speckles
from .volume import Search, Volume, in_bands, score_type

_NORMALIZES = {STEREO_BM_PREFILTER_NORMALIZED_RESPONSE: True, STEREO_BM_PREFILTER_XSOBEL: False}
# Beyond these, cv2 sums in 32 bits.
_SMALL_CAP, _SMALL_RADIUS = 31, 10


def _rectangle(value: Any, name: str) -> Any:
    if not isinstance(value, (tuple, list, np.ndarray)) or np.shape(value) != (4,):
        raise BadType(f"{name} must be (x, y, width, height), not {value!r}")
    return tuple(whole(number, name) for number in value)


class _Rules(NamedTuple):
    """A StereoBM's settings as they apply to one size of image."""

    search: Search
    cap: int
    #: The box of PREFILTER_NORMALIZED_RESPONSE, or 0 for PREFILTER_XSOBEL.
    box: int
    least_texture: int
    uniqueness: int
    tolerance: int
    #: The first column and the end of those that may get a match, and the same for rows.
    columns: tuple[int, int]
    rows: tuple[int, int]


class StereoBM(StereoMatcher):
    """Block matching: several times as fast as StereoSGBM, but without a match wherever the texture is weak."""

    _NAME = "StereoBM"

    getPreFilterType, setPreFilterType = accessors("PreFilterType")
    getPreFilterSize, setPreFilterSize = accessors("PreFilterSize")
    getTextureThreshold, setTextureThreshold = accessors("TextureThreshold")
    getROI1, setROI1 = accessors("ROI1", _rectangle, "roi1")
    getROI2, setROI2 = accessors("ROI2", _rectangle, "roi2")
    # cv2 takes any number for this, and ignores it.
    getSmallerBlockSize, setSmallerBlockSize = accessors(
        "SmallerBlockSize", lambda value, name: 0 * whole(value, name), "blockSize"
    )

    @named
    def __init__(self, numDisparities: int = 0, blockSize: int = 21) -> None:
        """As in cv2, a `numDisparities` that is not positive stands for 64."""
        self._start_with(
            NumDisparities=numDisparities if whole(numDisparities, "numDisparities") > 0 else 64,
            BlockSize=blockSize,
            PreFilterType=STEREO_BM_PREFILTER_XSOBEL,
            PreFilterSize=9,
            PreFilterCap=31,
            TextureThreshold=10,
            UniquenessRatio=15,
            Disp12MaxDiff=-1,
            **dict.fromkeys(("MinDisparity", "SpeckleWindowSize", "SpeckleRange", "SmallerBlockSize"), 0),
            **dict.fromkeys(("ROI1", "ROI2"), (0, 0, 0, 0)),
        )

    @operation(support.BM, "StereoBM.compute", host=on_twin("compute"), replay=False)
    def compute(self, left: Array, right: Array, disparity: Array | None = None) -> Array:
        """The int16 disparities of a rectified pair, times 16. A pixel without a match has `minDisparity - 1`."""
        one, other = read_pair(left, right, ("left", "right"))
        rules, step = self._rules(one.cols, one.rows), self.getSpeckleRange()
        if not (range(*rules.columns) and range(*rules.rows)):
            return unmatched(one, disparity, rules.search)
        return _match(one.umat, other.umat, disparity, rules, self.getSpeckleWindowSize() * (step >= 0), step)

    def _rules(self, cols: int, rows: int) -> _Rules:
        count, block, kind, box, cap, texture, uniqueness, tolerance, least, *_ = self._settings.values()
        normalizes = one_of(kind, "preFilterType", _NORMALIZES, "one of the two STEREO_BM_PREFILTER constants")
        for name, side in (("preFilterSize", box), ("blockSize", block)):
            if whole(side, name, 5, 255) % 2 == 0:
                raise BadArgument(f"{name} must be odd, not {side}")
        if block >= min(cols, rows):
            raise BadArgument(f"blockSize must be less than both sides of the images, {cols}x{rows}, not {block}")
        if count <= 0 or count % 16:
            raise BadArgument(f"numDisparities must be a positive multiple of 16, not {count}")
        limits = whole(texture, "textureThreshold", 0), whole(uniqueness, "uniquenessRatio", 0), tolerance
        search = search_for(cols, rows, least, count, block // 2)
        return _Rules(search, whole(cap, "preFilterCap", 1, 63), box * normalizes, *limits, *self._area(search))

    def _area(self, search: Search) -> tuple[tuple[int, int], tuple[int, int]]:
        """The columns and rows whose blocks lie within both regions of interest."""
        everything, radius = (0, 0, search.cols, search.rows), search.radius
        regions = [roi if min(roi[2:]) > 0 else everything for roi in (self.getROI1(), self.getROI2())]
        (x1, y1, width1, height1), (x2, y2, width2, height2) = regions
        if min(x1, y1, x2, y2) < 0:
            raise Unsupported("the device takes regions of interest that begin within the image")
        left = max(x1, x2 + search.least + search.disparities - 1) + radius
        right = min(min(x1 + width1, x2 + width2) - radius, search.columns.stop)
        bottom = min(min(y1 + height1, y2 + height2) - radius, search.rows)
        return (left, right), (max(y1, y2) + radius, bottom)

    def _cv2_agrees(self, cols: int, rows: int, channels: int) -> bool:
        rules = self._rules(cols, rows)
        checks_rightly = rules.tolerance < 0 or (rules.cap <= _SMALL_CAP and rules.search.radius <= _SMALL_RADIUS)
        fills_all = bool(range(*rules.columns)) and rules.rows == (rules.search.radius, rows - rules.search.radius)
        return checks_rightly and fills_all and rules.search.least <= 0 and channels == 1 and rows > rules.box // 2


StereoBM_create = StereoBM


@replayed
def _match(left: UMat, right: UMat, dst: Any, rules: _Rules, speckle_pixels: int, speckle_step: int) -> Any:
    lefts, rights, search = Image(left), Image(right), rules.search
    volume, out = Volume(search, semi_global=False), lefts.output(dst, dtype=S16, avoid=[rights])
    start, reach = search.columns.start - search.radius, search.least + search.disparities - 1
    lines = (start, 1, 0, search.cols - 1), (start - reach, 1, 0, search.cols - search.disparities)
    score = score_type(2 * rules.cap, search.radius)
    for index in range(lefts.count):
        one, other = (_prefiltered(pixels_of(images, index), rules) for images in (lefts, rights))
        textures = _textures(one, rules) if rules.least_texture else None
        for band in in_bands(range(*rules.rows), volume.band_rows):
            volume.sum_columns(band, one, other, lines)
            volume.choose(band, rules.uniqueness, score=score, textures=textures, least_texture=rules.least_texture)
        volume.write_checked(out, index, rules.tolerance, range(*rules.columns), range(*rules.rows))
    if speckle_pixels > 0:
        paint_speckles(out, search.no_match, speckle_pixels, speckle_step)
    return out.deliver()


def _prefiltered(pixels: UMat, rules: _Rules) -> Planes:
    return responses(pixels, rules.cap, rules.box) if rules.box else slopes(pixels, rules.cap)


def _textures(plane: Planes, rules: _Rules) -> Image:
    """How far each block of the searched columns lies from a flat one."""
    search = rules.search
    values = plane.memory[: search.rows * plane.pitch].reshape(search.rows, plane.pitch)[:, : search.cols]
    sums = box_sums(absdiff(values, rules.cap), 2 * search.radius + 1)
    return Image(as_umat(sums[:, search.columns.start :]))
