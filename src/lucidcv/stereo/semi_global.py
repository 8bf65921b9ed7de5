"""StereoSGBM: its settings, and what they come to in cv2."""

from __future__ import annotations

from typing import Any

from ..constants import STEREO_SGBM_MODE_HH4, STEREO_SGBM_MODE_SGBM_3WAY
from ..dispatch import Image, operation
from ..dispatch.algorithm import accessors, on_twin
from ..dispatch.images import read_pair
from ..dispatch.naming import named
from ..errors import BadArgument, Unsupported
from ..imgproc.filters import medianBlur
from ..types import S16
from ..umat import Array, UMat, as_umat, replayed
from . import support
from .matcher import StereoMatcher, search_for, unmatched
from .paths import MOST_COST, PathSearch, Rules, most_pixel_cost, stripes_of
from .prefilter import pixels_of
from .speckles import paint_speckles

_LEAST_CAP, _MOST_CAP = 15, 127
_LANES_IN_CV2 = 8


def _compute_in_cv2(matcher: StereoSGBM, left: Array, *args: Any, **kwargs: Any) -> Any:
    """cv2 reads three channels wherever there are several, and so overruns its buffers on two."""
    if getattr(left, "shape", ())[2:][-1:] == (2,):
        raise BadArgument("the images have 2 channels; give gray or BGR ones, or take one channel with extractChannel")
    return on_twin("compute")(matcher, left, *args, **kwargs)


class StereoSGBM(StereoMatcher):
    """Semi-global matching: blocks are compared, and paths across the image prefer smooth disparities."""

    _NAME = "StereoSGBM"

    getP1, setP1 = accessors("P1", keyword="P1")
    getP2, setP2 = accessors("P2", keyword="P2")
    getMode, setMode = accessors("Mode")

    @named
    def __init__(
        self,
        minDisparity: int = 0,
        numDisparities: int = 16,
        blockSize: int = 3,
        P1: int = 0,
        P2: int = 0,
        disp12MaxDiff: int = 0,
        preFilterCap: int = 0,
        uniquenessRatio: int = 0,
        speckleWindowSize: int = 0,
        speckleRange: int = 0,
        mode: int = 0,
    ) -> None:
        search = {"MinDisparity": minDisparity, "NumDisparities": numDisparities, "BlockSize": blockSize}
        checks = {"Disp12MaxDiff": disp12MaxDiff, "PreFilterCap": preFilterCap, "UniquenessRatio": uniquenessRatio}
        speckles = {"SpeckleWindowSize": speckleWindowSize, "SpeckleRange": speckleRange}
        self._start_with(**search, P1=P1, P2=P2, **checks, **speckles, Mode=mode)

    @operation(support.SGBM, "StereoSGBM.compute", host=_compute_in_cv2, replay=False)
    def compute(self, left: Array, right: Array, disparity: Array | None = None) -> Array:
        """The int16 disparities of a rectified pair, times 16. A pixel without a match has `minDisparity - 1`."""
        one, other = read_pair(left, right, ("left", "right"))
        rules = self._rules(one.cols, one.rows, one.channels)
        if not rules.search.columns:
            return unmatched(one, disparity, rules.search)
        return _match(one.umat, other.umat, disparity, rules, self.getSpeckleWindowSize(), 16 * self.getSpeckleRange())

    def _rules(self, cols: int, rows: int, channels: int) -> Rules:
        """As in cv2, most settings that are not positive stand for a default."""
        least, count, block, p1, p2, tolerance, cap, uniqueness, _, _, mode = self._settings.values()
        is_striped = mode == STEREO_SGBM_MODE_SGBM_3WAY
        radius = block // 2 if block > 0 else 1 if is_striped else 2
        p1, cap, uniqueness = p1 if p1 > 0 else 2, max(cap, _LEAST_CAP) | 1, uniqueness if uniqueness >= 0 else 10
        p2 = max(p2 if p2 > 0 else 5, p1 + 1)
        if count <= 0:
            raise BadArgument(f"numDisparities must be positive, not {count}")
        if cols - (least + count) <= radius and not is_striped and mode != STEREO_SGBM_MODE_HH4:
            raise BadArgument(
                f"images of {cols} columns are too narrow for disparities up to {least + count} and blocks of "
                f"{2 * radius + 1}; use fewer disparities"
            )
        if is_striped and uniqueness == 100:
            raise BadArgument("uniquenessRatio must be below 100 in MODE_SGBM_3WAY")
        if is_striped and (count % _LANES_IN_CV2 or block < 0):
            raise Unsupported("the device takes multiples of 8 disparities and no negative blockSize in this mode")
        if p2 >= MOST_COST or cap > _MOST_CAP or uniqueness > 100:
            raise Unsupported(f"the device takes P2 below {MOST_COST}, preFilterCap to 127, and uniquenessRatio to 100")
        if most_pixel_cost(cap, channels) * (2 * radius + 1) >= 2**16:
            raise Unsupported(f"a column of a block of {block} overflows the device's 16-bit sums")
        search = search_for(cols, rows, least, count, radius)
        return Rules(search, mode, channels, cap, (p1, p2), uniqueness, max(tolerance, 1), max(block, 0) // 2)

    def _cv2_agrees(self, cols: int, rows: int, channels: int) -> bool:
        rules = self._rules(cols, rows, channels)
        side = 2 * rules.search.radius + 1
        # cv2 adds a row to a block before it takes one away.
        fits = most_pixel_cost(rules.cap, channels) * side * (side + 1) + rules.penalties[1] <= MOST_COST
        is_roomy = len(rules.search.columns) > side and all(run_up.start >= 0 for run_up in stripes_of(rules))
        return fits and is_roomy and channels in (1, 3)


StereoSGBM_create = StereoSGBM


@replayed
def _match(left: UMat, right: UMat, dst: Any, rules: Rules, speckle_pixels: int, speckle_step: int) -> Any:
    lefts, rights, paths = Image(left), Image(right), PathSearch(rules)
    found = lefts.output(channels=1, dtype=S16)
    for index in range(lefts.count):
        paths.match(pixels_of(lefts, index), pixels_of(rights, index), found, index)
    out = lefts.output(dst, channels=1, dtype=S16)
    medianBlur(found.umat, 3, as_umat(out.umat))
    if speckle_pixels > 0:
        paint_speckles(out, rules.search.no_match, speckle_pixels, speckle_step)
    return out.deliver()
