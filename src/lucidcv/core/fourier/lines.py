"""The one FFT: transforms the lines of an array, wherever they lie."""

from __future__ import annotations

from functools import partial
from itertools import product
from typing import NamedTuple

from ...dispatch import Image
from ...errors import Unsupported
from ...integers import ceil_div, covering_power, power_within
from ...runtime import Budget, Device, Kernel, Plan, Source, current_device, launch, launch_planned
from ...tuning import WARP
from ...types import F64, DType
from ...umat import UMat, empty
from .recipes import CPU_LANES, LARGEST_RADIX, Kind, Recipe, recipe_for, untangling_recipe

_LINES = Source(__file__, "lines.cl")

#: Its tables are indexed in 32 bits.
LONGEST_LINE = 2**26
# Beyond this, a CPU takes its lines one by one, and a GPU some bundles at a time.
_MOST_SCRATCH_BYTES = 32 << 20
# Enough to keep a compute unit busy, and to even out the shares.
_TEAMS_PER_UNIT = 4
_GPU_GROUP, _POINTS_PER_ITEM = 256, 8
# Four groups of this size fit an NVIDIA multiprocessor. Drivers want a little local memory for themselves.
_MOST_LOCAL_BYTES, _RESERVED_BYTES = 48 << 10, 512
# The least that a GPU fetches from memory.
_SECTOR_BYTES = 32
# The phases of long_lines.cl, and the pairs of frequencies that a work-item takes in them.
_UNTANGLE, _TANGLE, _PAIRS_PER_ITEM = 1, 2, 4096


class Strands(NamedTuple):
    """Lines in an array. Each has two strands of real numbers; `Kind` says what those mean.

    The numbers count elements: before the first line, and from one plane, line, strand and element to the next.
    """

    array: UMat
    start: int
    plane: int
    line: int
    part: int
    element: int

    @classmethod
    def of(cls, image: Image, *, line: tuple[int, int], part: tuple[int, int], down: bool, start: int = 0) -> Strands:
        """Lines that run `down` an image or along it. `line` and `part` are steps in (elements, rows)."""
        row, plane = image.step // image.dtype.itemsize, image.slice // image.dtype.itemsize
        steps = (across + rows * row for across, rows in (line, part))
        return cls(image.umat, start, plane, next(steps), next(steps), row if down else image.channels)


class Extent(NamedTuple):
    """How much there is to transform."""

    planes: int
    #: The lines of a plane, and how many of them have a second strand.
    lines: tuple[int, int]
    length: int
    #: The elements of a line that the source has. The others are zero.
    given: int


def transform_lines(
    src: Strands,
    dst: Strands,
    extent: Extent,
    kind: Kind,
    *,
    inverse: bool = False,
    scale: float = 1,
    centred: bool = False,
    twiddled: bool = False,
) -> None:
    """Transform each line of `src` into its line of `dst`, which may be the same.

    Only a CPU takes `twiddled` lines, which are the second pass of long_lines.py.
    """
    if extent.length > LONGEST_LINE:
        raise Unsupported(f"the device transforms up to {LONGEST_LINE:,} elements along a side")
    if not extent.lines[0]:
        return
    device, dtype = current_device(), dst.array.dtype
    recipe = recipe_for(device, dtype, extent.length, kind, inverse, centred, extent.lines[0] if twiddled else 0)
    job = _Job(device, dtype, dst, extent, recipe, (*src, *dst, extent.lines, extent.given, scale, *recipe))
    if device.cpu_shaped:
        _in_lanes(job)
    elif _pitch(recipe.padded) <= _local_points(device, dtype):
        launch_planned(partial(_in_local_memory, job))
    else:
        _in_phases(job)


def untangle_lines(src: Strands, dst: Strands, planes: int, points: int, *, back: bool) -> None:
    """On a CPU, pack the spectra of real signals that were transformed as so many complex `points`, or go `back`.

    Each plane is one dense spectrum. This is a phase of the one kernel, so that a long line builds no other.
    """
    dtype, items = dst.array.dtype, (ceil_div(points // 2, _PAIRS_PER_ITEM), planes)
    args = (*src, *dst, (1, 1), points, 1, *untangling_recipe(current_device(), dtype, points, back), None)
    phase = _TANGLE if back else _UNTANGLE
    launch(_kernel(dtype, CPU_LANES, 0), items, *args, _PAIRS_PER_ITEM, 0, 1, (0, 0), phase, group=(1, 1))


def slowness(device: Device, dtype: DType, length: int) -> float:
    """About how many times longer than `cost_of` says a line takes, because of the device's caches or local memory."""
    if device.cpu_shaped:
        return 1.3 if length % 128 == 0 else 1
    fitting = _local_points(device, dtype) // _pitch(length)
    return 1 if fitting >= _lines_in_sector(dtype) else 1.3 if fitting else 3


class _Job(NamedTuple):
    device: Device
    dtype: DType
    dst: Strands
    extent: Extent
    recipe: Recipe
    #: The kernel's arguments up to its scratch memory.
    args: tuple[object, ...]

    @property
    def fewest_bundled(self) -> int:
        """Neighbouring columns go together, so that no part of a sector is fetched in vain."""
        return _lines_in_sector(self.dtype) if self.dst.line == 2 else 1

    def bundles(self, bundled: int) -> int:
        return self.extent.planes * ceil_div(self.extent.lines[0], bundled)

    def abreast(self, bundled: int) -> int:
        """How many strands of a bundle lie side by side in memory."""
        return 1 if self.dst.part != 1 else 2 * bundled if self.dst.line == 2 else 2


def _in_lanes(job: _Job) -> None:
    pitch = _pitch(job.recipe.padded)
    lanes = CPU_LANES if 2 * CPU_LANES * job.dtype.itemsize * pitch <= _MOST_SCRATCH_BYTES else 1
    bundles = job.bundles(lanes)
    teams = min(bundles, _TEAMS_PER_UNIT * job.device.compute_units)
    scratch = empty((teams, pitch, 2 * lanes), job.dtype)
    launch(_kernel(job.dtype, lanes, 0), (teams,), *job.args, scratch, lanes, pitch, 1, (0, bundles), 0, group=(1,))


def _in_local_memory(job: _Job, budget: Budget) -> Plan:
    room, pitch, group = _local_points(job.device, job.dtype), _pitch(job.recipe.padded), min(_GPU_GROUP, budget.group)
    # As many lines as fit, but not so many that compute units stay idle.
    wanted = max(job.bundles(1) // (_TEAMS_PER_UNIT * job.device.compute_units), job.fewest_bundled)
    bundled = power_within(min(wanted, covering_power(job.extent.lines[0]), room // pitch, group // 2))
    group = min(group, max(_items_for(job, bundled), WARP))
    bundles = job.bundles(bundled)
    args = (*job.args, None, bundled, pitch, min(job.abreast(bundled), group), (0, bundles), 0)
    return Plan(_kernel(job.dtype, 1, room), (bundles * group,), (group,), args)


def _in_phases(job: _Job) -> None:
    bundled, pitch = min(job.fewest_bundled, covering_power(job.extent.lines[0])), job.recipe.padded
    bundles, items = job.bundles(bundled), max(_items_for(job, bundled), _GPU_GROUP)
    at_once = min(bundles, ceil_div(_MOST_SCRATCH_BYTES, 2 * job.dtype.itemsize * bundled * pitch))
    kernel, scratch = _kernel(job.dtype, 1, 0), empty((at_once, bundled, pitch, 2), job.dtype)
    for first, phase in product(range(0, bundles, at_once), range(-1, job.recipe.steps + 1)):
        args = (*job.args, scratch, bundled, pitch, job.abreast(bundled), (first, min(first + at_once, bundles)), phase)
        launch(kernel, (items, at_once), *args, group=(_GPU_GROUP, 1))


def _items_for(job: _Job, bundled: int) -> int:
    """A power of two, with at least an item for each strand."""
    return bundled * max(covering_power(ceil_div(job.recipe.padded, _POINTS_PER_ITEM)), 2)


def _pitch(points: int) -> int:
    """The room for a line with the gaps of steps.cl. It is odd, so that neighbouring lines start in other banks."""
    return (points + points // 16 + points // 256) | 1


def _local_points(device: Device, dtype: DType) -> int:
    return (min(device.local_bytes, _MOST_LOCAL_BYTES) - _RESERVED_BYTES) // (2 * dtype.itemsize)


def _lines_in_sector(dtype: DType) -> int:
    return _SECTOR_BYTES // (2 * dtype.itemsize)


def _kernel(dtype: DType, lanes: int, local_points: int) -> Kernel:
    defines = {"LANES": lanes, "LOCAL_POINTS": local_points, "LARGEST_RADIX": LARGEST_RADIX}
    return _LINES.kernel("transform_lines", T=dtype, IS_DOUBLE=dtype == F64, **defines)
