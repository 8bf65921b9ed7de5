"""integral and integral2."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...core.reductions.totals import c_type, result_macros
from ...core.reductions.walk import MOST_LANES, chunk_macros, largest_group
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import whole
from ...errors import BadArgument
from ...integers import ceil_div, rounded_up
from ...runtime import Budget, Kernel, Plan, Source, current_device, launch, launch_planned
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
    device = current_device()
    out = image.output(dst, rows=image.rows + 1, cols=image.cols + 1, dtype=dtype, avoid=avoid)
    wide = dtype != S32 and (image.dtype.kind == "f" or image.rows * image.cols > _MOST_EXACT_PIXELS)
    part = F64 if wide else U32 if dtype == S32 else S64
    lanes = (MOST_LANES if image.channels <= MOST_LANES else 1) if device.cpu_shaped else _GPU_LANES
    if F64 in (part, dtype) and not device.has_fp64:
        lanes = 1
    macros = {
        **chunk_macros(image.dtype, 1, most_lanes=lanes),
        **result_macros(dtype),
        "PART": c_type(part),
        "WIDE_PARTS": wide,
        "SQUARED": squared,
        "BAND": _BAND,
        "SECTIONS": 0 if device.cpu_shaped else _GPU_SECTIONS,
        "CHANNELS": image.channels if lanes == MOST_LANES else 1,
    }
    width, band_rows = image.cols * image.channels, _BAND
    if device.cpu_shaped:
        wanted = ceil_div(device.compute_units, image.count)
        band_rows = max(ceil_div(image.rows, wanted * _BAND) * _BAND, _FEWEST_CPU_ROWS)
    bands = ceil_div(image.rows, band_rows)
    pitch = width if device.cpu_shaped else rounded_up(width, lanes)
    above = empty((image.count, bands + macros["SECTIONS"], pitch), part)
    if device.cpu_shaped:
        kernel, items = _INTEGRAL.kernel("sums_above_stripes", **macros), (ceil_div(width, _CPU_STRIPE), image.count)
        launch(kernel, items, image, above, width, band_rows, bands, _CPU_STRIPE, group=(1, 1))
        section_bands = bands
    else:
        section_bands = _sum_sections(_INTEGRAL.kernel("sums_above", **macros), image, above, bands, lanes)
    tile_lanes = lanes if image.channels == 1 else 1

    def planner(budget: Budget) -> Plan:
        args = (image, above, out, image.cols, image.rows, image.channels, bands, pitch, section_bands)
        size = largest_group(budget, (_BAND + 3 + 2 * tile_lanes) * part.itemsize, _GPU_TILE)
        if size < _BAND:
            return Plan(_INTEGRAL.kernel("integrate_bands", **macros), (bands, image.count), (1, 1), (*args, band_rows))
        kernel = _INTEGRAL.kernel(
            "integrate_tiles", **macros | chunk_macros(image.dtype, 1, most_lanes=tile_lanes), GROUP_X=size
        )
        return Plan(kernel, (bands * image.channels * size, image.count), (size, 1), args)

    launch_planned(planner)
    return out


def _sum_sections(kernel: Kernel, image: Image, above: UMat, bands: int, lanes: int) -> int:
    """Fill `above` on a GPU, and give the number of bands in a section."""
    pitch = above.shape[-1]

    def planner(budget: Budget) -> Plan:
        group = budget.fit(_GPU_COLUMN_GROUP)
        run = ceil_div(bands, _GPU_SECTIONS * group[1])
        args = (image, above, image.cols * image.channels, image.rows, bands, pitch, run)
        variant = kernel.specialised(GROUP_X=group[0], GROUP_Y=group[1])
        return Plan(variant, (pitch // lanes, ceil_div(bands, run), image.count), group, args)

    plan = launch_planned(planner)
    return int(plan.group[1] * plan.args[-1])


def _sum_dtype(image: Image, sdepth: int) -> DType:
    return _result_dtype(image, sdepth, "sdepth", S32 if image.dtype == U8 else F64)


def _result_dtype(image: Image, depth: int, name: str, default: DType) -> DType:
    dtype = default if whole(depth, name) == 0 else depth_dtype(depth, default)
    if dtype not in (F32, F64) and (dtype != S32 or image.dtype.kind == "f"):
        raise BadArgument(f"{name} must be CV_32F, CV_64F, or for integers CV_32S, not {dtype}")
    return dtype
