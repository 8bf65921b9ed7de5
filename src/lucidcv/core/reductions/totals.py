"""Sums, maxima and minima on the device. Integers add up exactly, and everything else in float64."""

from __future__ import annotations

import struct
from enum import StrEnum
from typing import Any

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div, covering_power
from ...runtime import Budget, Device, Kernel, Plan, Source, current_device, launch, launch_planned, planned
from ...types import F32, F64, S32, S64, U8, DType, unsigned_like
from ...umat import UMat, empty
from .walk import (
    FEW_CHANNELS,
    MOST_LANES,
    MOST_TERMS,
    Regions,
    Walk,
    chunk_macros,
    largest_group,
    plan_totals_walk,
    whole_images,
    wide_chunk_macros,
)

_TOTALS = Source(__file__, "totals.cl")
_BYTE_TOTALS = Source(__file__, "byte_totals.cl")
_FOLD = Source(__file__, "fold.cl")
_EXTREMES = Source(__file__, "extremes.cl")

_BYTES_IN_A_HALF = 256
_BYTE_LANES = 32
_CACHE_LINE = 64
_COALESCED_SLOTS = 16


class Term(StrEnum):
    """What each element contributes."""

    VALUE = "VALUE"
    MAGNITUDE = "MAGNITUDE"
    SQUARE = "SQUARE"
    NONZERO = "NONZERO"
    BITS = "BITS"
    BIT_PAIRS = "BIT_PAIRS"


class Fold(StrEnum):
    """How the contributions are combined."""

    SUM = "SUM"
    LARGEST = "LARGEST"
    SMALLEST = "SMALLEST"


def float64_bits(value: float) -> int:
    """A number as a kernel takes it for float64.cl."""
    return int.from_bytes(struct.pack("<d", value), "little")


def c_type(dtype: DType) -> Any:
    """A dtype as a macro, where float64 may be computed with integers."""
    return "f64" if dtype == F64 else dtype


def result_macros(dtype: DType) -> dict[str, Any]:
    """What a kernel needs to know of the type that it stores."""
    return {"OUT": c_type(dtype), "OUT_BYTES": dtype.itemsize, "OUT_IS_FLOAT": dtype == F32}


def part_macros(dtype: DType, channels: int, *, squares: bool = False, long: bool = False) -> dict[str, Any]:
    """What walk.cl and parts.cl need to add up elements of `dtype`, or their `squares`."""
    wide = dtype.itemsize > 2
    part = F64 if wide else S64 if squares and dtype.itemsize == 2 else S32
    chunks = chunk_macros(
        dtype, channels, most_lanes=MOST_LANES if not wide or current_device().has_fp64 else 1, long=long
    )
    return {**chunks, "PART": c_type(part), "WIDE_PARTS": wide}


def image_totals(
    image: Image,
    term: Term,
    fold: Fold = Fold.SUM,
    *,
    other: Image | None = None,
    mask: Image | None = None,
    with_squares: bool = False,
    pooled: bool = False,
    for_host: bool = False,
) -> UMat:
    """A total for each channel of `image - other`, in float64 parts that are yet to be folded: (image, part, slot).

    Sums of squares follow if asked for, and then the number of pixels if there is a mask. With `pooled`,
    the caller combines the channels anyway, and may get them as one.
    """
    pooled = pooled and mask is None
    regions = whole_images(image, other, mask, as_elements=pooled)
    channels = 1 if pooled else image.channels
    return partial_totals(
        image, regions, channels, term, fold, other=other, mask=mask, with_squares=with_squares, for_host=for_host
    )


def partial_totals(
    image: Image,
    regions: Regions,
    channels: int,
    term: Term,
    fold: Fold,
    *,
    other: Image | None = None,
    mask: Image | None = None,
    with_squares: bool = False,
    for_host: bool = False,
) -> UMat:
    """As `image_totals`, for any regions."""
    if (
        image.device.cpu_shaped
        and image.dtype == U8
        and mask is None
        and channels <= FEW_CHANNELS
        and regions.cols >= _BYTE_LANES
    ):
        walk = _plan_byte_totals(image.device, channels, term, fold, other is not None, with_squares, for_host)
        return walk(regions, image, other)
    modes = channels, term, fold, other is not None, mask is not None, with_squares, for_host
    return _plan_totals(image.device, image.dtype, *modes)(regions, image, other, mask)


@planned
def _plan_totals(
    device: Device,
    dtype: DType,
    channels: int,
    term: Term,
    fold: Fold,
    of_difference: bool,
    masked: bool,
    with_squares: bool,
    for_host: bool,
) -> Walk:
    slots = channels * (1 + with_squares) + masked
    # A long chunk's sums in float64 would not fit a CPU's registers.
    spills = device.cpu_shaped and dtype.itemsize > 2 and term is not Term.NONZERO
    macros = _macros(dtype, channels, term, fold, with_squares, long=not masked and not spills)
    plain_sum = (term, fold, of_difference, slots) == (Term.VALUE, Fold.SUM, False, channels)
    in_halves = plain_sum and dtype == U8 and macros["LANES"] == MOST_LANES and device.tuning.sums_in_halves
    kernel = _TOTALS.kernel(
        "totals", **macros, SLOTS=slots, DIFFERENCE=of_difference, MASKED=masked, IN_HALVES=in_halves
    )
    most_steps = _BYTES_IN_A_HALF if in_halves else MOST_TERMS
    # Two images take so long to read that further work-groups repay their records.
    return plan_totals_walk(device, kernel, slots, most_steps=most_steps, for_host=for_host and not of_difference)


@planned
def _plan_byte_totals(
    device: Device, channels: int, term: Term, fold: Fold, of_difference: bool, with_squares: bool, for_host: bool
) -> Walk:
    assert not (of_difference and term is Term.VALUE), "a difference of bytes has lost its sign"
    slots = channels * (1 + with_squares)
    chunks = wide_chunk_macros(U8, channels, _BYTE_LANES)
    modes = _modes(U8, term, fold, with_squares)
    kernel = _BYTE_TOTALS.kernel("byte_totals", **chunks, **modes, SLOTS=slots, DIFFERENCE=of_difference)
    return plan_totals_walk(device, kernel, slots, for_host=for_host)


def partial_column_totals(image: Image, term: Term, fold: Fold) -> UMat:
    """The totals down each column of elements, for strips of rows: (image, strip, column)."""
    macros = _macros(image.dtype, 1, term, fold, False, long=current_device().tuning.long_column_chunks)
    strip_rows = image.device.tuning.column_strip_rows
    cols, strips = image.cols * image.channels, ceil_div(image.rows, strip_rows)
    partials = empty((image.count, strips, cols), F64)
    kernel = _TOTALS.kernel("column_totals", **macros, SLOTS=1)
    items = (ceil_div(cols, macros["LANES"] * macros["REPEATS"]), strips, image.count)
    launch(kernel, items, image, partials, cols, image.rows, strip_rows, strips, group=(64, 1, 1))
    return partials


def folded(partials: UMat, fold: Fold = Fold.SUM, dtype: DType = F64) -> UMat:
    """(region, part, slot) merged into (region, slot)."""
    regions, parts, slots = partials.shape
    if parts == 1 and partials.dtype == dtype:
        return partials.reshape(regions, slots)
    result = empty((regions, slots), dtype)
    fold_into(Image(result), partials, fold)
    return result


def fold_into(
    out: Image, partials: UMat, fold: Fold, *, scale: float = 1, root: bool = False, wide_scale: bool = False
) -> None:
    """Merge (region, part, slot) into a row of `out` for each region, then take the `root` and `scale` it.

    A float32 result is scaled in float64 only with `wide_scale`.
    """
    regions, parts, slots = partials.shape
    results = regions * slots

    def planner(budget: Budget) -> Plan:
        kernel, most, size = _plan_fold(out.device, budget, fold, partials.dtype, out.dtype, root, wide_scale)
        side_by_side = _COALESCED_SLOTS if slots > _COALESCED_SLOTS else 1
        across = size // min(covering_power(parts), max(most // side_by_side, 1))
        args = (partials, out, parts, slots, results, out.rows, across, float64_bits(scale))
        return Plan(kernel, (ceil_div(results, across) * size,), (size,), args)

    launch_planned(planner)


@planned
def _plan_fold(
    device: Device, budget: Budget, fold: Fold, source: DType, result: DType, root: bool, wide_scale: bool
) -> tuple[Kernel, int, int]:
    """The kernel, the most items that cooperate, and the work-group."""
    most = largest_group(budget, F64.itemsize)
    macros = {"IN": c_type(source), **result_macros(result), "ROOT": root, "WIDE_SCALE": wide_scale and result == F32}
    kernel = _FOLD.kernel("fold", FOLD=fold.value, **macros, GROUP=most)
    return kernel, most, max(min(budget.group, device.tuning.lone_fold_items), most)


def extremes(image: Image, mask: Image | None, *, for_host: bool = False) -> UMat:
    """The records of extremes.cl as (image, part, slot). Channels count as more pixels, and NaN is skipped."""
    walk = _plan_extremes(image.device, image.dtype, mask is not None, for_host)
    return walk(whole_images(image, mask, as_elements=True), image, mask)


@planned
def _plan_extremes(device: Device, dtype: DType, masked: bool, for_host: bool) -> Walk:
    lowest, highest = (_neutral(dtype, Term.VALUE, fold) for fold in (Fold.LARGEST, Fold.SMALLEST))
    kernel = _EXTREMES.kernel(
        "extremes",
        **(wide_chunk_macros(dtype, 1, _CACHE_LINE) if device.cpu_shaped else chunk_macros(dtype, 1, long=True)),
        FLAG=np.dtype(f"i{dtype.itemsize}"),
        LOWEST=f"((T){lowest})",
        HIGHEST=f"((T){highest})",
        MASKED=masked,
    )
    return plan_totals_walk(device, kernel, 4, for_host=for_host)


def _macros(
    dtype: DType, channels: int, term: Term, fold: Fold, with_squares: bool, *, long: bool = False
) -> dict[str, Any]:
    macros = _modes(dtype, term, fold, with_squares)
    if term is not Term.NONZERO:
        return {**part_macros(dtype, channels, squares=with_squares or term is Term.SQUARE, long=long), **macros}
    value_bits = 2 ** (8 * dtype.itemsize - (dtype.kind == "f")) - 1
    macros |= {"PART": S64 if dtype.itemsize == 8 else S32, "WIDE_PARTS": False, "VALUE_BITS": f"{value_bits}ul"}
    return {**chunk_macros(unsigned_like(dtype), channels, long=long), **macros}


def _modes(dtype: DType, term: Term, fold: Fold, with_squares: bool) -> dict[str, Any]:
    return {
        "TERM": term.value,
        "FOLD": fold.value,
        "WITH_SQUARES": with_squares,
        "NEUTRAL": _neutral(dtype, term, fold),
    }


def _neutral(dtype: DType, term: Term, fold: Fold) -> str:
    """The element that changes no total."""
    if fold is Fold.SUM or term is not Term.VALUE:
        return "0"
    if dtype.kind == "f":
        return "-INFINITY" if fold is Fold.LARGEST else "INFINITY"
    return str(np.iinfo(dtype).min if fold is Fold.LARGEST else np.iinfo(dtype).max)
