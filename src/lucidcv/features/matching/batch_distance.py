"""batchDistance: the searches with arrays for results."""

from __future__ import annotations

from typing import Any

from ...constants import NORM_L2
from ...dispatch import Image
from ...dispatch.arguments import optional_flag, whole
from ...dispatch.host import fallback_to
from ...dispatch.images import read_image
from ...dispatch.support import RECORDS
from ...errors import BadArgument
from ...runtime import Source, current_device, launch
from ...types import F32, S32, U8, DType, depth_dtype
from ...umat import Array, UMat, as_umat, device_call, empty
from ...umat.destination import deliver, fitting
from . import search, support
from .inputs import check_comparable, check_result_count, read_descriptors, read_mask
from .metric import INTEGER, L1, ROOT, Metric, metric_of
from .rows import Part, aligned, pieces_in

_SOURCE = Source(__file__, "batch_distance.cl")

RECORDS["batchDistance"] = support.BATCH_DISTANCE


@device_call("batchDistance", fallback_to("batchDistance", batches=False), replay=False)
def batchDistance(
    src1: Array,
    src2: Array,
    dtype: int,
    dist: Array | None = None,
    nidx: Array | None = None,
    normType: int = NORM_L2,
    K: int = 0,
    mask: Array | None = None,
    update: int = 0,
    crosscheck: bool = False,
) -> tuple[Array, Array]:
    """The distances from each row of `src1` to its `K` nearest rows of `src2`, and those rows.

    With a `K` of 0, the distances to all rows, and None. An absent neighbour is row -1 at the type's largest value.
    A non-zero `update` is added to the rows, and the results then merge with what `dist` and `nidx` hold.
    """
    queries, train, metric = (
        read_descriptors(src1, "src1"),
        read_descriptors(src2, "src2"),
        metric_of(normType, "normType"),
    )
    check_comparable(metric, queries, "src1", train, "src2")
    flags = read_mask(mask, "mask", queries, train)
    k, update, crosscheck = whole(K, "K", 0), whole(update, "update"), optional_flag(crosscheck, "crosscheck")
    if crosscheck and (k != 1 or update):
        raise BadArgument(f"crosscheck needs K=1 and update=0, not K={k} and update={update}")
    if update and (not k or dist is None or nidx is None):
        raise BadArgument("update merges into dist and nidx; give both, and a K above 0")
    result_type = _result_type(whole(dtype, "dtype", -1), metric, queries)
    metric = metric._replace(form=INTEGER) if result_type == S32 else metric

    shape = (len(queries), min(k, len(train)) if k else len(train))
    check_result_count(shape[0] * shape[1], "the result", "ask for a smaller K, or pass fewer rows at a time")
    distances = empty(shape, result_type)
    if not k:
        fitting(nidx, shape, S32)  # unused, but it must be an array
        if distances.size:
            _measure_all(aligned(as_umat(queries)), aligned(as_umat(train)), flags, metric, distances)
        return deliver(distances, dist), None  # type: ignore[return-value]

    rows, earlier = empty(shape, S32), []
    if update:
        if fitting(dist, shape, result_type) is None or fitting(nidx, shape, S32) is None:
            raise BadArgument(f"update merges into dist and nidx, which must be {result_type} and int32 of {shape}")
        earlier = [as_umat(dist, "dist"), as_umat(nidx, "nidx")]
    if distances.size:
        kernel, start = _SOURCE.kernel("split_neighbours", METRIC=L1, FLOATS=True), 0
        for slab in search.nearest(queries, [Part(train, 0, flags)], metric, shape[1], crosscheck):
            count, span = len(slab), slice(start, start + len(slab))
            old: list[Image | None] = [read_image(array[span]) for array in earlier] or [None, None]
            outputs = Image(distances[span]), Image(rows[span])
            launch(kernel, (count,), slab, count, shape[1], metric.form, update, *old, *outputs, work=8 * shape[1])
            start += count
    return deliver(distances, dist), deliver(rows, nidx)


def _result_type(code: Any, metric: Metric, queries: Array) -> DType:
    dtype = depth_dtype(code, S32 if metric.binary else F32)
    if dtype != F32 and (dtype != S32 or metric.form == ROOT or queries.dtype != U8):
        raise BadArgument(f"dtype must be CV_32F or, for uint8 rows and any norm but NORM_L2, CV_32S; not {dtype}")
    return dtype


def _measure_all(queries: UMat, train: UMat, mask: Array | None, metric: Metric, distances: UMat) -> None:
    kernel = _SOURCE.kernel("all_distances", METRIC=metric.terms, FLOATS=train.dtype == F32)
    pieces, flags = pieces_in(train), None if mask is None else read_image(mask, "mask")
    args = Image(queries), len(queries), Image(train), len(train), pieces, metric.form, flags, Image(distances)
    group = current_device().tuning.all_distances_group
    launch(kernel, (len(train), len(queries)), *args, group=group, work=16 * pieces)
