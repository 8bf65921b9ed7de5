"""Sums, maxima and minima on the device. Integers add up exactly, and everything else in float64."""

from __future__ import annotations

from enum import Enum
from typing import Any

import numpy as np

from ...dispatch import Image
from ...integers import ceil_div, covering_power
from ...runtime import Budget, Plan, Source, current_device, launch, launch_planned
from ...types import F32, F64, S32, S64, U8, U64, DType, unsigned_like
from ...umat import UMat, empty
from .walk import MOST_LANES, MOST_TERMS, Regions, chunk_macros, largest_group, walk, whole_images

_TOTALS = Source(__file__, "totals.cl")
_FOLD = Source(__file__, "fold.cl")
_EXTREMES = Source(__file__, "extremes.cl")

_BYTES_IN_A_HALF = 256
_COLUMN_STRIP = 64
_COALESCED_SLOTS = 16


class Term(Enum):
    """What each element contributes."""

    VALUE = "VALUE"
    MAGNITUDE = "MAGNITUDE"
    SQUARE = "SQUARE"
    NONZERO = "NONZERO"
    BITS = "BITS"
    BIT_PAIRS = "BIT_PAIRS"


class Fold(Enum):
    """How the contributions are combined."""

    SUM = "SUM"
    LARGEST = "LARGEST"
    SMALLEST = "SMALLEST"


def float64_bits(value: float) -> int:
    """A number as a kernel takes it for float64.cl."""
    return int(np.float64(value).view(U64))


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
    slots = channels * (1 + with_squares) + (mask is not None)
    macros = _macros(image.dtype, channels, term, fold, with_squares, long=mask is None)
    plain_sum = (term, fold, other, slots) == (Term.VALUE, Fold.SUM, None, channels)
    in_halves = (
        plain_sum and image.dtype == U8 and macros["LANES"] == MOST_LANES and current_device().tuning.sums_in_halves
    )
    macros |= {"SLOTS": slots, "DIFFERENCE": other is not None, "MASKED": mask is not None, "IN_HALVES": in_halves}
    most = _BYTES_IN_A_HALF if in_halves else MOST_TERMS
    return walk(
        _TOTALS.kernel("totals", **macros), regions, (image, other, mask), slots, most_steps=most, for_host=for_host
    )


def partial_column_totals(image: Image, term: Term, fold: Fold) -> UMat:
    """The totals down each column of elements, for strips of rows: (image, strip, column)."""
    macros = _macros(image.dtype, 1, term, fold, False, long=current_device().tuning.long_column_chunks)
    cols, strips = image.cols * image.channels, ceil_div(image.rows, _COLUMN_STRIP)
    partials = empty((image.count, strips, cols), F64)
    kernel = _TOTALS.kernel("column_totals", **macros, SLOTS=1)
    items = (ceil_div(cols, macros["LANES"] * macros["REPEATS"]), strips, image.count)
    launch(kernel, items, image, partials, cols, image.rows, _COLUMN_STRIP, strips, group=(64, 1, 1))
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
    kernel = _FOLD.kernel(
        "fold",
        FOLD=fold.value,
        IN=c_type(partials.dtype),
        **result_macros(out.dtype),
        ROOT=root,
        WIDE_SCALE=wide_scale and out.dtype == F32,
    )

    def planner(budget: Budget) -> Plan:
        most = largest_group(budget, F64.itemsize)
        size = max(min(budget.group, current_device().tuning.lone_fold_items), most)
        side_by_side = _COALESCED_SLOTS if slots > _COALESCED_SLOTS else 1
        across = size // min(covering_power(parts), max(most // side_by_side, 1))
        args = (partials, out, parts, slots, results, out.rows, across, float64_bits(scale))
        return Plan(kernel.specialised(GROUP=most), (ceil_div(results, across) * size,), (size,), args)

    launch_planned(planner)


def extremes(image: Image, mask: Image | None, *, for_host: bool = False) -> UMat:
    """The records of extremes.cl as (image, part, slot). Channels count as more pixels, and NaN is skipped."""
    lowest, highest = (_neutral(image.dtype, Term.VALUE, fold) for fold in (Fold.LARGEST, Fold.SMALLEST))
    kernel = _EXTREMES.kernel(
        "extremes",
        **chunk_macros(image.dtype, 1, long=True),
        FLAG=np.dtype(f"i{image.dtype.itemsize}"),
        LOWEST=f"((T){lowest})",
        HIGHEST=f"((T){highest})",
        MASKED=mask is not None,
    )
    return walk(kernel, whole_images(image, mask, as_elements=True), (image, mask), 4, for_host=for_host)


def _macros(
    dtype: DType, channels: int, term: Term, fold: Fold, with_squares: bool, *, long: bool = False
) -> dict[str, Any]:
    macros: dict[str, Any] = {
        "TERM": term.value,
        "FOLD": fold.value,
        "WITH_SQUARES": with_squares,
        "NEUTRAL": _neutral(dtype, term, fold),
    }
    if term is not Term.NONZERO:
        return {**part_macros(dtype, channels, squares=with_squares or term is Term.SQUARE, long=long), **macros}
    value_bits = 2 ** (8 * dtype.itemsize - (dtype.kind == "f")) - 1
    macros |= {"PART": S64 if dtype.itemsize == 8 else S32, "WIDE_PARTS": False, "VALUE_BITS": f"{value_bits}ul"}
    return {**chunk_macros(unsigned_like(dtype), channels, long=long), **macros}


def _neutral(dtype: DType, term: Term, fold: Fold) -> str:
    """The element that changes no total."""
    if fold is Fold.SUM or term is not Term.VALUE:
        return "0"
    if dtype.kind == "f":
        return "-INFINITY" if fold is Fold.LARGEST else "INFINITY"
    return str(np.iinfo(dtype).min if fold is Fold.LARGEST else np.iinfo(dtype).max)
