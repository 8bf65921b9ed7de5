"""integral and integral2."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ...core.reductions.totals import c_type, result_macros
from ...core.reductions.walk import MOST_LANES, chunk_macros, largest_group
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import whole
from ...errors import BadArgument
from ...integers import ceil_div, rounded_up
from ...runtime import Budget, Device, Plan, Source, launch, launch_planned, planned
from ...types import F32, F64, S32, S64, U8, U32, DType, depth_dtype
from ...umat import Array, UMat, empty
from . import support

_INTEGRAL = Source(__file__, "integral.cl")

_BAND = 8
_GPU_TILE = 512
_GPU_COLUMN_GROUP = (32, 32, 1)
# Each section adds a read to every band below it.
_GPU_SECTIONS = 9
_GPU_LANES = 4
_FEWEST_CPU_ROWS = 16
_CPU_STRIPE = 1024
# The squares of this many 16-bit values still add up in 63 bits.
_MOST_EXACT_PIXELS = 2**31


@operation(support.INTEGRAL)
def integral(src: Array, sum: Array | None = None, sdepth: int = -1) -> Array:
    """The sum of everything above and to the left of each corner: one row and one column more than `src`."""
    image = read_image(src)
    return summed_areas(image, _sum_dtype(image, sdepth), sum).deliver()


@operation(support.INTEGRAL2)
def integral2(
    src: Array, sum: Array | None = None, sqsum: Array | None = None, sdepth: int = -1, sqdepth: int = -1
) -> tuple[Array, Array]:
    """`integral` of the image, and of its squares."""
    image = read_image(src)
    dtypes = _sum_dtype(image, sdepth), _result_dtype(image, sqdepth, "sqdepth", F64)
    sums = summed_areas(image, dtypes[0], sum)
    squares = summed_areas(image, dtypes[1], sqsum, squared=True, avoid=[sums])
    return sums.deliver(), squares.deliver()


def summed_areas(
    image: Image, dtype: DType, dst: Any = None, *, squared: bool = False, avoid: Sequence[Image] = ()
) -> Image:
    """The summed-area table of the elements or their squares. Integers add up exactly, floats in float64."""
    out = image.output(dst, rows=image.rows + 1, cols=image.cols + 1, dtype=dtype, avoid=avoid)
    wide = dtype != S32 and (image.dtype.kind == "f" or image.rows * image.cols > _MOST_EXACT_PIXELS)
    # Sums of bytes are exact in float64 too, and few CPUs can convert a vector of 64-bit integers.
    wide |= (image.dtype, dtype) == (U8, F64) and image.device.cpu_shaped and image.device.has_fp64
    _plan(image.device, image.dtype, image.channels, dtype, wide, squared)(image, out)
    return out


class _Above(NamedTuple):
    """The sums down each column, above each band of rows."""

    sums: UMat
    band_rows: int
    #: The bands in a section, within which the sums start again from 0.
    section_bands: int


@planned
def _plan(
    device: Device, source: DType, channels: int, dtype: DType, wide: bool, squared: bool
) -> Callable[[Image, Image], None]:
    part = F64 if wide else U32 if dtype == S32 else S64
    if device.cpu_shaped:
        lanes, sections, plan_above = MOST_LANES if channels <= MOST_LANES else 1, 0, _above_in_stripes
    else:
        lanes, sections, plan_above = _GPU_LANES, _GPU_SECTIONS, _above_in_sections
    if F64 in (part, dtype) and not device.has_fp64:
        lanes = 1
    macros = {
        **chunk_macros(source, 1, most_lanes=lanes),
        **result_macros(dtype),
        "PART": c_type(part),
        "WIDE_PARTS": wide,
        "SQUARED": squared,
        "BAND": _BAND,
        "SECTIONS": sections,
        "CHANNELS": channels if lanes == MOST_LANES else 1,
    }
    sum_above, tile_lanes = plan_above(macros, part), lanes if channels == 1 else 1
    by_bands = _INTEGRAL.kernel("integrate_bands", **macros)
    by_tiles = _INTEGRAL.kernel("integrate_tiles", **macros | chunk_macros(source, 1, most_lanes=tile_lanes))

    def run(image: Image, out: Image) -> None:
        above, band_rows, section_bands = sum_above(image)
        bands = ceil_div(image.rows, band_rows)
        args = (image, above, out, image.cols, image.rows, channels, bands, above.shape[-1], section_bands)

        def planner(budget: Budget) -> Plan:
            size = largest_group(budget, (_BAND + 3 + 2 * tile_lanes) * part.itemsize, _GPU_TILE)
            if size < _BAND:
                return Plan(by_bands, (bands, image.count), (1, 1), (*args, band_rows))
            return Plan(by_tiles.specialised(GROUP_X=size), (bands * channels * size, image.count), (size, 1), args)

        launch_planned(planner)

    return run


def _above_in_stripes(macros: dict[str, Any], part: DType) -> Callable[[Image], _Above]:
    """For a CPU: about one band to each core, and all in one section."""
    kernel = _INTEGRAL.kernel("sums_above_stripes", **macros)

    def run(image: Image) -> _Above:
        width, wanted = image.cols * image.channels, ceil_div(image.device.compute_units, image.count)
        band_rows = max(ceil_div(image.rows, wanted * _BAND) * _BAND, _FEWEST_CPU_ROWS)
        bands = ceil_div(image.rows, band_rows)
        above, items = empty((image.count, bands, width), part), (ceil_div(width, _CPU_STRIPE), image.count)
        launch(kernel, items, image, above, width, band_rows, bands, _CPU_STRIPE, group=(1, 1))
        return _Above(above, band_rows, bands)

    return run


def _above_in_sections(macros: dict[str, Any], part: DType) -> Callable[[Image], _Above]:
    """For a GPU: short bands, and a work-group to each section."""
    kernel, lanes = _INTEGRAL.kernel("sums_above", **macros), macros["LANES"]

    def run(image: Image) -> _Above:
        width, bands = image.cols * image.channels, ceil_div(image.rows, _BAND)
        pitch = rounded_up(width, lanes)
        above = empty((image.count, bands + _GPU_SECTIONS, pitch), part)

        def planner(budget: Budget) -> Plan:
            group = budget.fit(_GPU_COLUMN_GROUP)
            own_bands = ceil_div(bands, _GPU_SECTIONS * group[1])
            args = (image, above, width, image.rows, bands, pitch, own_bands)
            variant = kernel.specialised(GROUP_X=group[0], GROUP_Y=group[1])
            return Plan(variant, (pitch // lanes, ceil_div(bands, own_bands), image.count), group, args)

        plan = launch_planned(planner)
        return _Above(above, _BAND, plan.group[1] * plan.args[-1])

    return run


def _sum_dtype(image: Image, sdepth: int) -> DType:
    return _result_dtype(image, sdepth, "sdepth", S32 if image.dtype == U8 else F64)


def _result_dtype(image: Image, depth: int, name: str, default: DType) -> DType:
    dtype = default if whole(depth, name) == 0 else depth_dtype(depth, default)
    if dtype not in (F32, F64) and (dtype != S32 or image.dtype.kind == "f"):
        raise BadArgument(f"{name} must be CV_32F, CV_64F, or for integers CV_32S, not {dtype}")
    return dtype
