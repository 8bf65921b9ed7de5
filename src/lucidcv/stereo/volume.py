"""The cost volume that both matchers search, a band of rows at a time. See volume.cl."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..core.primitives import launch_groups
from ..dispatch import Image
from ..errors import Unsupported
from ..integers import ceil_div, rounded_up
from ..runtime import Budget, Plan, Source, current_device, launch_planned
from ..types import S16, U16, U32, DType
from ..umat import UMat, empty
from .prefilter import Planes

COSTS = Source(__file__, "costs.cl")
_CHOICE = Source(__file__, "choice.cl")
_CONSISTENCY = Source(__file__, "consistency.cl")

_LARGEST_TEAM = 32
#: A larger band gains nothing, and this one is addressed in 32 bits.
_MOST_BAND_BYTES = 2**30
# The shares of a device's memory that one band, and all of a search, may take.
_BAND_SHARE, _SEARCH_SHARE = 1 / 8, 3 / 4
# The simple operations for one cost in one step of a kernel, roughly.
_OPERATIONS = 30

#: As `along` in costs.cl takes it.
Line = tuple[int, int, int, int]


class Search(NamedTuple):
    """What is searched for, in images of `cols` x `rows`."""

    cols: int
    rows: int
    #: The least disparity, and how many there are.
    least: int
    disparities: int
    #: The pixels of a block on each side of its centre.
    radius: int

    @property
    def columns(self) -> range:
        """The left image's columns that lie within the right image at every disparity."""
        return range(max(self.least + self.disparities, 0), self.cols + min(self.least, 0))

    @property
    def no_match(self) -> int:
        return (self.least - 1) * 16


def in_bands(rows: range, length: int) -> list[range]:
    return [rows[start : start + length] for start in range(0, len(rows), length)]


def score_type(most_cost: int, radius: int) -> DType:
    """What holds a block's sum, where a pixel costs up to `most_cost`. The type's largest number stays free."""
    return U16 if most_cost * (2 * radius + 1) ** 2 < 2**16 - 1 else U32


class Volume:
    """The memory of a search and the steps that both matchers take. It serves one pair after another.

    The search needs `buffers` bands at once, and keeps `rows_kept` more rows for each band of the image.
    """

    def __init__(self, search: Search, *, semi_global: bool, buffers: int = 1, rows_kept: int = 0) -> None:
        device = current_device()
        self.search, self.cols, self._semi_global = search, len(search.columns), semi_global
        self._tuning = tuning = device.tuning
        vectors = ceil_div(search.disparities, tuning.stereo_lanes)
        self._vectors = rounded_up(vectors, 1 if device.cpu_shaped else ceil_div(vectors, _LARGEST_TEAM))
        # An odd pitch keeps the rows of a column from falling into the same sets of a cache.
        self.pitch = self.cols + 2 * search.radius | 1
        self._row_shape = self.pitch, self._vectors * tuning.stereo_lanes

        row_bytes = self.pitch * self._row_shape[1] * U16.itemsize
        room = min(device.max_allocation, int(device.memory_bytes * _BAND_SHARE), _MOST_BAND_BYTES)
        wanted = max(tuning.stereo_band_rows, 2 * search.radius, device.compute_units)
        self.band_rows = max(min(wanted, search.rows, room // row_bytes), 1)
        needed = row_bytes * (buffers * self.band_rows + rows_kept * ceil_div(search.rows, self.band_rows))
        if row_bytes > device.max_allocation or needed > device.memory_bytes * _SEARCH_SHARE:
            raise Unsupported(
                f"the costs need {needed:,} bytes in pieces of at least {row_bytes:,}, and {device.name} has "
                f"{device.memory_bytes:,} in pieces of at most {device.max_allocation:,}; "
                "use smaller images or fewer disparities"
            )
        #: The column sums of the current band, until a matcher has no more use for them.
        self.sums = self.empty_rows(self.band_rows)
        self._disparities, self._scores = empty((search.rows, self.cols), S16), empty((search.rows, self.cols), U32)

    def empty_rows(self, count: int) -> UMat:
        return empty((count, *self._row_shape), U16)

    def sum_columns(
        self, band: range, left: Planes, right: Planes, lines: tuple[Line, Line], channels: int = 1, top: int = 0
    ) -> None:
        """Fill `sums` for a band of an image that begins at the row `top`."""
        radius, edges = self.search.radius, (top, self.search.rows - 1)
        cols, strip = self.cols + 2 * radius, min(max(self._tuning.stereo_strip, 2 * radius), len(band))
        arguments = left.memory, right.memory, left.pitch, self.sums, cols, self.pitch, (band.start, band.stop), strip
        tasks, steps = (cols, ceil_div(len(band), strip)), 2 * channels * (strip + radius)
        macros: dict[str, Any] = {"SEMI_GLOBAL": self._semi_global, "CN": channels}
        self.run(COSTS, "column_sums", tasks, steps, *arguments, radius, *lines, edges, **macros)

    def spans(self, band: range) -> tuple[int, tuple[int, int]]:
        """How many pixels of a row a team takes, and the tasks that this makes."""
        span = min(max(self._tuning.stereo_span, 4 * self.search.radius), self.cols)
        return span, (ceil_div(self.cols, span) * len(band), 1)

    def choose(
        self,
        band: range,
        uniqueness: int,
        *,
        score: DType = U16,
        striped: bool = False,
        textures: Image | None = None,
        least_texture: int = 0,
    ) -> None:
        """Note the band's disparities, from the scores or the column sums in `sums`."""
        span, tasks = self.spans(band)
        arguments = self.sums, self._disparities, self._scores, self.cols, len(band), self.pitch, band.start, span
        checks = self.search.radius, uniqueness, textures, least_texture
        macros = {"SEMI_GLOBAL": self._semi_global, "STRIPED": striped}
        self.run(_CHOICE, "choose", tasks, span, *arguments, *checks, score=score, **macros)

    def write_checked(self, out: Image, index: int, tolerance: int, columns: range, rows: range) -> None:
        """Write the disparities within these columns and rows that pass the left-right check."""
        search = self.search
        claims = empty((search.rows, self.cols + search.disparities), U32)
        area = columns.start, rows.start, columns.stop, rows.stop
        arguments = self._disparities, self._scores, claims, out, index, search.cols, search.columns.start, self.cols
        kernel = _CONSISTENCY.kernel("check_rows", SEMI_GLOBAL=self._semi_global)
        launch_groups(kernel, search.rows, *arguments, area, search.least, search.disparities, min(tolerance, 2**16))

    def run(
        self,
        source: Source,
        name: str,
        tasks: tuple[int, int],
        steps: int,
        *arguments: Any,
        score: DType = U16,
        **macros: Any,
    ) -> None:
        """Launch a team for each task, which goes through about `steps` pixels."""
        tuning, vectors = self._tuning, self._vectors
        macros |= {"DISPARITIES": self.search.disparities, "LANES": tuning.stereo_lanes, "SCORE": score}

        def planner(budget: Budget) -> Plan:
            most = min(_LARGEST_TEAM, tuning.cooperating_items, budget.group)
            team = next(size for size in range(most, 0, -1) if vectors % size == 0)
            # A few long tasks each get a group, so that they spread over a CPU's cores.
            teams = max(min(tuning.stereo_group, budget.group) // team, 1) if team > 1 or steps < self.cols else 1
            kernel = source.kernel(name, TEAM=team, TEAMS=teams if team > 1 else 1, VECTORS=vectors // team, **macros)
            work = steps * vectors // team * tuning.stereo_lanes * _OPERATIONS if team > 1 else 0
            return Plan(kernel, (team, *tasks), (team, teams, 1), arguments, work)

        launch_planned(planner)
