"""The geometric verification of many pairs, shared among the workers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

from ..features.verification.batches import Batch, Verified, batches_of
from ..features.verification.inputs import read_settings, view_reader
from ..features.verification.pairs import device_or_host
from .cluster import Workers, connect

#: Few enough that a modest job reaches every worker, and enough to outweigh what a task costs the scheduler.
PAIRS_PER_TASK = 128


def verify_pairs(
    cluster: Any,
    points: Sequence[Any],
    matches: Iterable[tuple[Sequence[int], Any]],
    *,
    cameras: Sequence[Any] | None = None,
    sizes: Sequence[Any] | None = None,
    **options: Any,
) -> Iterator[Verified]:
    """`lucidcv.verify_pairs` on a cluster, given as a `distributed.Client` or a scheduler's address."""
    view_of, settings = view_reader(points, cameras, sizes), read_settings(**options)
    with connect(cluster) as client:
        yield from verify_on_workers(
            Workers(client), batches_of(matches, len(points), view_of, settings, PAIRS_PER_TASK)
        )


def verify_on_workers(workers: Workers, batches: Iterable[Batch]) -> Iterator[Verified]:
    # Bound into the function, as Dask would take an argument apart in search of futures.
    tasks = (workers.run(partial(_verify_batch, batch)) for batch in batches)
    return chain.from_iterable(workers.in_order(tasks))


def _verify_batch(batch: Batch) -> list[Verified]:
    return batch.verify(device_or_host())
