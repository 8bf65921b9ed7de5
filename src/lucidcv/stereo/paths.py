"""The order in which semi-global matching goes through an image. See paths.cl.

Rows are taken in bands from the top down, and each path that runs downwards goes on from band to band. Paths that run
upwards are first followed through all bands only to keep their state at each band's foot.
"""

from __future__ import annotations

import math
from itertools import pairwise
from typing import NamedTuple

from ..constants import STEREO_SGBM_MODE_HH, STEREO_SGBM_MODE_HH4, STEREO_SGBM_MODE_SGBM_3WAY
from ..dispatch import Image
from ..integers import ceil_div
from ..runtime import Source
from ..umat import UMat
from .prefilter import Planes, ranges
from .volume import COSTS, Search, Volume, in_bands, score_type

_PATHS = Source(__file__, "paths.cl")

MOST_COST = 2**15 - 1
_STRIPES = 4
_STRAIGHT, _SLANTED_TOO = (0,), (0, 1, -1)
#: By mode, the step in x of each path that runs downwards, and of each that runs upwards. All modes follow rows too.
_SLANTS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    STEREO_SGBM_MODE_HH: (_SLANTED_TOO, _SLANTED_TOO),
    STEREO_SGBM_MODE_HH4: (_STRAIGHT, _STRAIGHT),
    STEREO_SGBM_MODE_SGBM_3WAY: (_STRAIGHT, ()),
}

#: The ways of all paths in one direction, as far as they have come; None before they begin.
State = UMat | None


class Rules(NamedTuple):
    """A StereoSGBM's settings as they apply to one size and type of image."""

    search: Search
    mode: int
    channels: int
    cap: int
    penalties: tuple[int, int]
    uniqueness: int
    tolerance: int
    #: Half the `blockSize` that was set, which is not the radius if that was 0.
    half_block: int


def most_pixel_cost(cap: int, channels: int) -> int:
    """Slopes lie up to twice the cap apart, and brightness counts a quarter."""
    return channels * (2 * cap + 255 // 4)


def stripes_of(rules: Rules) -> list[range]:
    """MODE_SGBM_3WAY begins its downward paths afresh for each stripe. Gives the rows that they cross to reach it."""
    if rules.mode != STEREO_SGBM_MODE_SGBM_3WAY:
        return []
    height = ceil_div(rules.search.rows, _STRIPES)
    run_up = rules.half_block + 1 + math.ceil(0.1 * height)
    return [range(start - run_up, start) for start in range(height, rules.search.rows, height)]


class PathSearch:
    """Matches one pair after another."""

    _planes: tuple[Planes, Planes]

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._downwards, self._upwards = _SLANTS.get(rules.mode, (_SLANTED_TOO, ()))
        self._volume = Volume(rules.search, semi_global=True, buffers=2, rows_kept=len(self._upwards))
        self._costs = self._volume.empty_rows(self._volume.band_rows)

    def match(self, left: UMat, right: UMat, out: Image, index: int) -> None:
        rules, volume = self._rules, self._volume
        self._planes = ranges(left, rules.cap, mirrored=False), ranges(right, rules.cap, mirrored=True)
        rows = range(rules.search.rows)
        bands = in_bands(rows, volume.band_rows)
        fresh: dict[int, State] = {0: None} | {run_up.stop: self._run_up(run_up) for run_up in stripes_of(rules)}
        from_below = self._climb(bands)
        from_above = [volume.empty_rows(1) for _ in self._downwards]

        for band in bands:
            self._fill_costs(band)
            cuts = [band.start, *(row for row in fresh if row in band[1:]), band.stop]
            for number, (slant, state) in enumerate(zip(self._downwards, from_above, strict=True)):
                for start, stop in pairwise(cuts):
                    self._cross(band, range(start, stop), slant, fresh.get(start, state), state, adds=number > 0)
            for slant, entry in zip(self._upwards, from_below.pop(), strict=True):
                self._cross(band, band[::-1], slant, entry, None, adds=True)
            for first, step in ((0, 1), (volume.cols - 1, -1)):
                self._follow(len(band), volume.cols, (first, 0), (step, 0), None, None, adds=True)
            volume.choose(band, rules.uniqueness, striped=rules.mode == STEREO_SGBM_MODE_SGBM_3WAY)
        volume.write_checked(out, index, rules.tolerance, rules.search.columns, rows)

    def _run_up(self, rows: range) -> State:
        """The state of the downward paths after these rows, as if the image began with them."""
        top, state, entry = max(rows.start, 0), self._volume.empty_rows(1), None
        for band in in_bands(range(top, rows.stop), self._volume.band_rows):
            self._fill_costs(band, top)
            self._cross(band, band, 0, entry, state, adds=None)
            entry = state
        return state

    def _climb(self, bands: list[range]) -> list[list[State]]:
        """The states in which the upward paths enter each band, from the lowest band up."""
        entries: list[list[State]] = [[None] * len(self._upwards)]
        for band in bands[:0:-1]:
            exits: list[State] = [self._volume.empty_rows(1) for _ in self._upwards]
            if exits:
                self._fill_costs(band)
            for slant, entry, state in zip(self._upwards, entries[-1], exits, strict=True):
                self._cross(band, band[::-1], slant, entry, state, adds=None)
            entries.append(exits)
        return entries

    def _fill_costs(self, band: range, top: int = 0) -> None:
        rules, volume, search = self._rules, self._volume, self._rules.search
        first, last, mirror = search.columns[0], search.columns[-1], search.cols - 1 + search.least
        start = first - search.radius
        lines = (start, 1, first, last), (mirror - start, -1, mirror - last, mirror - first)
        volume.sum_columns(band, *self._planes, lines, rules.channels, top)

        # In MODE_HH4, cv2 has no costs for the rows whose blocks reach below the image.
        costless = max(search.rows - search.radius, 1) if rules.mode == STEREO_SGBM_MODE_HH4 else search.rows
        span, tasks = volume.spans(band)
        sizes = volume.cols, len(band), volume.pitch, span, search.radius
        limits = MOST_COST - rules.penalties[1], costless - band.start
        score = score_type(most_pixel_cost(rules.cap, rules.channels), search.radius)
        macros = {"SEMI_GLOBAL": True, "CN": 1}
        volume.run(COSTS, "block_sums", tasks, span, volume.sums, self._costs, *sizes, *limits, score=score, **macros)

    def _cross(self, band: range, rows: range, slant: int, entry: State, state: State, *, adds: bool | None) -> None:
        """Follow the paths of one slant through `rows` of the band, in their order."""
        cols = self._volume.cols
        start = slant * rows.step * rows.start % cols, rows.start - band.start
        self._follow(cols, len(rows), start, (slant, rows.step), entry, state, adds=adds)

    def _follow(
        self,
        paths: int,
        steps: int,
        start: tuple[int, int],
        direction: tuple[int, int],
        entry: State,
        state: State,
        *,
        adds: bool | None,
    ) -> None:
        """Go from `entry` to `state`. The ways are added to the volume's sums, or replace them, or for None neither."""
        volume = self._volume
        arrays = self._costs, None if adds is None else volume.sums, bool(adds), entry, state
        course = volume.cols, volume.pitch, paths, steps, start, direction, self._rules.penalties
        volume.run(_PATHS, "follow_paths", (paths, 1), steps, *arrays, *course)
