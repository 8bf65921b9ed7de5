"""Histograms of integer images on the device."""

from __future__ import annotations

from ...dispatch import Image
from ...expression.nodes import Kind, Node, parameter
from ...expression.ops import cast, compare, where
from ...integers import power_within
from ...runtime import Source, current_device
from ...types import S32, U8, U16, U32, DType
from ...umat import UMat, evaluate, load
from ...umat.storage import wrap
from .totals import folded
from .walk import Regions, chunk_macros, launch_walk, whole_images

_COUNTS = Source(__file__, "counts.cl")

_BYTE_BINS = 256
_CPU_COPIES = 8
_MOST_CPU_BINS = 2048
# Keeps the copies of a bin out of one another's way in the processor's cache.
_CPU_PADDING = 16
_MOST_GPU_COPIES = 32
_MOST_GPU_COUNTERS = 8192
_GPU_GROUP = 1024


def histograms(bin_of: Node, bins: int, mask: Image | None, dtype: DType) -> UMat:
    """How many of the pixels that `mask` selects fall into each bin, as a row for each image.

    `bin_of` is one channel of integers from 0 to `bins`, where the last means none.
    """
    all_count = mask is None and bins == _BYTE_BINS**bin_of.dtype.itemsize
    highest = bins - all_count
    narrowest = U8 if highest < 2**8 else U16 if highest < 2**16 else S32
    bin_of = cast(bin_of, narrowest)
    if mask is not None:
        bin_of = where(compare(load(mask.umat), "!=", 0), bin_of, parameter(bins, narrowest))
    image = Image(_array_of(bin_of))
    return folded(partial_counts(image, whole_images(image), bins), dtype=dtype)


def _array_of(node: Node) -> UMat:
    """An expression's values with dense rows: the array itself, if the expression only reads such a one."""
    if node.kind is Kind.LOAD and Image(loaded := wrap(*node.payload)).dense_rows:
        return loaded
    return evaluate(node)


def partial_counts(image: Image, regions: Regions, bins: int) -> UMat:
    """How often each value below `bins` occurs in each region of one channel, in parts: (region, part, bin)."""
    device = current_device()
    macros = chunk_macros(image.dtype, 1)
    if device.cpu_shaped:
        copies = _CPU_COPIES
        room = _BYTE_BINS if image.dtype == U8 else _MOST_CPU_BINS
        counters = copies * (room + _CPU_PADDING) if bins <= room else 0
    else:
        room = min(power_within(device.local_bytes * 3 // 4 // U32.itemsize), _MOST_GPU_COUNTERS)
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
