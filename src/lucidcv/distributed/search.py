"""The k nearest neighbours in a train set that is sharded across the workers."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..constants import NORM_L2
from ..dispatch.arguments import whole
from ..errors import BadArgument
from ..features.matching import BFMatcher
from ..features.matching.inputs import MOST_ROWS, check_comparable, check_result_count, read_descriptors
from ..features.matching.metric import metric_of
from ..features.matching.neighbours import NOBODY, neighbours_of
from ..features.matching.results import KnnMatches
from ..integers import ceil_div
from ..types import HostArray
from ..umat import Array
from ..umat.calls import to_host
from .cluster import Workers, connect

_MOST_SHARD_BYTES = 128 << 20


def knn_match(cluster: Any, queries: Array, train: Any, k: int, *, norm: int = NORM_L2) -> KnnMatches:
    """`BFMatcher(norm).knnMatch(queries, train, k)` on a `distributed.Client` or at a scheduler's address.

    `train` is an array, which is cut into shards and sent, or a Dask array, whose blocks of rows are the shards.
    Those never pass through this process; persist them to keep them on the workers between searches.
    """
    k = whole(k, "k", 1)
    queries = to_host(read_descriptors(queries, "queries"))
    is_dask_array = hasattr(train, "to_delayed")
    if not is_dask_array:
        train = to_host(read_descriptors(train, "train"))
    elif train.ndim != 2 or not train.shape[0] <= MOST_ROWS or np.isnan(train.shape[1]):
        raise BadArgument(
            f"train has the shape {train.shape}; it must be known, and up to {MOST_ROWS:,} rows by a width"
        )
    metric = metric_of(norm, "norm")
    columns = min(k, max(len(train), 1))
    check_result_count(len(queries) * columns, "the result", "ask for a smaller k, or match fewer queries at a time")
    best = np.full((len(queries), columns), NOBODY)
    with connect(cluster) as client:
        if queries.size and train.size:
            check_comparable(metric, queries, "queries", train, "train")
            workers = Workers(client)
            if is_dask_array:
                blocks = map(client.compute, train.rechunk({1: -1}).to_delayed(optimize_graph=False).ravel())
                sizes = train.chunks[0]
            else:
                shards = np.array_split(train, max(workers.count, ceil_div(train.nbytes, _MOST_SHARD_BYTES)))
                blocks, sizes = map(workers.store, shards), map(len, shards)
            stored, starts = workers.store(queries), np.cumsum([0, *sizes]).tolist()
            searches = (
                workers.run(_search_shard, stored, block, start, columns, norm)
                for block, start in zip(blocks, starts, strict=False)
            )
            for found in workers.in_order(searches):
                # Neighbours sort by distance and then by row, which is how one machine breaks ties.
                best = np.sort(np.hstack([best, found]), axis=1)[:, :columns]
    return KnnMatches(best, (0,), k, compact=False)


def _search_shard(queries: HostArray, shard: HostArray, first_row: int, k: int, norm: int) -> HostArray:
    matches = BFMatcher(norm).knnMatch(queries, shard, k)
    return np.where(matches.indices < 0, NOBODY, neighbours_of(matches.distances, matches.indices + first_row))
