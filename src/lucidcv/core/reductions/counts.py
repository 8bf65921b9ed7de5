"""Histograms of integer images on the device."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...dispatch import Image
from ...expression.nodes import Node
from ...expression.numbers import Given, parameter
from ...expression.ops import cast, compare, where
from ...integers import power_within
from ...runtime import Source, current_device
from ...types import S32, U8, U16, U32, DType
from ...umat import UMat, evaluate, unchanged
from .totals import folded
from .walk import Regions, chunk_macros, launch_walk, whole_images

_COUNTS = Source(__file__, "counts.cl")

_BYTE_BINS = 256
_CPU_COPIES = 8
_MOST_CPU_BINS = 2048
# Keeps the copies of a bin out of one another's way in the processor's cache.
_CPU_PADDING = 16
_MOST_GPU_COPIES = 32
_GPU_GROUP = 1024


def level_counts(image: Image, mask: Image | None, dtype: DType) -> UMat:
    """How many of the pixels that `mask` selects have each level of an unsigned type, as a row for each image."""
    bins = _BYTE_BINS**image.dtype.itemsize
    if mask is not None:
        return histograms(unchanged, [image.umat], {}, bins, mask, dtype)
    return folded(partial_counts(image, whole_images(image), bins), dtype=dtype)


def histograms(
    bin_of: Callable[..., Node], operands: list[Any], modes: dict[str, Any], bins: int, mask: Image | None, dtype: DType
) -> UMat:
    """As `level_counts`, for the bins that a formula gives: one channel from 0 to `bins`, where the last means none."""
    narrowest = U8 if bins < 2**8 else U16 if bins < 2**16 else S32
    selected = mask.umat if mask else 0
    image = Image(evaluate(_counted_bin, selected, bins, *operands, bin_of=bin_of, narrowest=narrowest, **modes))
    return folded(partial_counts(image, whole_images(image), bins), dtype=dtype)


def _counted_bin(
    mask: Node | Given, bins: Given, *operands: Any, bin_of: Callable[..., Node], narrowest: DType, **modes: Any
) -> Node:
    found = cast(bin_of(*operands, **modes), narrowest)
    return where(compare(mask, "!=", 0), found, parameter(bins, narrowest)) if isinstance(mask, Node) else found


def partial_counts(image: Image, regions: Regions, bins: int) -> UMat:
    """How often each value below `bins` occurs in each region of one channel, in parts: (region, part, bin)."""
    device = current_device()
    macros = chunk_macros(image.dtype, 1)
    if device.cpu_shaped:
        copies = _CPU_COPIES
        room = _BYTE_BINS if image.dtype == U8 else _MOST_CPU_BINS
        counters = copies * (room + _CPU_PADDING) if bins <= room else 0
    else:
        room = device.tuning.local_counters
        counters = room if bins <= room else 0
        copies = power_within(min(room // bins, regions.cols * regions.rows // bins // 16, _MOST_GPU_COPIES))
    all_count = image.dtype == U8 and bins >= _BYTE_BINS
    kernel = _COUNTS.kernel("count_values", **macros, COUNTERS=counters, CPU_COPIES=_CPU_COPIES, ALL_COUNT=all_count)
    fewest = bins // macros["LANES"]
    plan = launch_walk(
        kernel, regions, (image, bins, copies), (bins, U32), group=_GPU_GROUP, groups_per_unit=1, fewest_chunks=fewest
    )
    partials: UMat = plan.args[-2]
    return partials
