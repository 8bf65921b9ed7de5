"""One scale of DIS: finds where each patch went, and blends the patches' vectors into one for each pixel."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from ...dispatch import Image
from ...integers import ceil_div, covering_power
from ...runtime import Budget, Device, Kernel, Plan, Source, launch, launch_planned
from ...tuning import WARP
from ...types import F32
from ...umat import empty
from .rows import MOST_LANES, launch_on_rows

_PATCHES = Source(__file__, "patches.cl")

# See patches.cl.
_PLANES, _RECORD_FLOATS = 4, 8
#: cv2's border. Positions are rounded as they are with it.
_LEAST_BORDER = 16
#: Vectors propagate only within each of cv2's stripes, so their number is part of the result.
_STRIPES = 8
#: The patches that a team takes in turn without propagation.
_PATCHES_PER_TEAM = 8
#: For the launcher's estimate of work: a patch's comparisons besides its steps, and the operations for each pixel.
_CANDIDATES, _OPERATIONS_PER_PIXEL = 4, 10
#: The fewest and the most work-items of a team. Timed on an H100.
_TEAM_SIZES = 8, 32


@dataclass(frozen=True)
class Search:
    """The side of a patch, the pixels from one to the next, and how they look for their matches."""

    size: int
    stride: int
    steps: int
    removes_means: bool
    #: Whether a patch tries the vectors of its neighbours.
    propagates: bool

    @property
    def border(self) -> int:
        return max(_LEAST_BORDER, self.size)


def match_patches(
    frames: Image, coarser: Image | None, guess: Image | None, guess_gain: float, flow: Image, search: Search
) -> None:
    """Fill `flow`. `frames` has the earlier ones and then the later; `coarser` is the last flow at this size."""
    cols, rows, count = flow.cols, flow.rows, flow.count
    padded = cols + 2 * search.border + MOST_LANES, rows + 2 * search.border
    planes = Image(empty((_PLANES * count, padded[1], padded[0], 1), F32))
    launch(_kernel("fill_planes", search), (*padded, count), frames, planes, cols, rows, count, padded)

    grid = across, down = (cols - search.size) // search.stride + 1, (rows - search.size) // search.stride + 1
    records, vectors = (Image(empty((count, down, across, floats), F32)) for floats in (_RECORD_FLOATS, 2))
    lanes = flow.device.tuning.flow_lanes
    gains = 0 if coarser is None else 2, 0 if guess is None else guess_gain
    args = planes, coarser, guess, gains, records, vectors, grid, search.stride
    launch(_kernel("describe_patches", search, lanes), (*grid, count), *args)
    _search(planes, records, vectors, (cols, rows), guess is not None, search)
    blending = partial(_kernel, "blend_patches", search)
    launch_on_rows(blending, (cols, rows, count), planes, vectors, flow, cols, rows, grid, search.stride)


def _kernel(name: str, search: Search, lanes: int = 1, team: int = 1, teams: int = 1, in_warps: bool = False) -> Kernel:
    sizes = {"PATCH": search.size, "BORDER": search.border}
    return _PATCHES.kernel(name, **sizes, LANES=lanes, TEAM=team, TEAMS=teams, IN_WARPS=in_warps)


def _search(
    planes: Image, records: Image, vectors: Image, size: tuple[int, int], guesses: bool, search: Search
) -> None:
    device, grid = vectors.device, (vectors.cols, vectors.rows)
    lanes, stripe = device.tuning.flow_lanes, ceil_div(grid[1], _STRIPES)
    passes = 2 if search.propagates else 1
    mean_share = search.removes_means / search.size**2

    def planner(budget: Budget) -> Plan:
        team, teams, in_warps = _teams(device, budget, stripe if search.propagates else grid[1])
        region = (grid[0], stripe) if search.propagates else (_PATCHES_PER_TEAM, teams)
        kernel = _kernel("search_patches", search, lanes, team, teams, in_warps)
        items = ceil_div(grid[0], region[0]) * team, ceil_div(grid[1], region[1]) * teams, vectors.count
        args = planes, records, vectors, size, grid, region, search.stride, passes, search.steps // passes
        comparisons = region[0] * ceil_div(region[1], teams) * (search.steps + _CANDIDATES)
        work = comparisons * _OPERATIONS_PER_PIXEL * search.size**2 / (team * lanes)
        return Plan(kernel, items, (team, teams, 1), (*args, mean_share, guesses), work)

    launch_planned(planner)


def _teams(device: Device, budget: Budget, rows: int) -> tuple[int, int, bool]:
    """For so many rows of patches: the work-items of a team, the teams of a group, and whether they add up in warps."""
    group, (fewest, most) = min(budget.group, device.tuning.patch_search_group), _TEAM_SIZES
    if device.nvidia_generation >= 8 and group >= WARP:
        team = min(max(group // covering_power(rows), fewest), most)
        return team, group // team, True
    # Behind barriers, a team without a row costs as much as any other.
    team = min(fewest, group)
    return team, min(group // team, covering_power(rows)), False
