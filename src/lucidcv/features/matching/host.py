"""The searches in cv2, for when there is no device. Each image is searched alone, and the results merged."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...dispatch.host import require_cv2
from ...types import U8, HostArray
from ...umat import Array, host_array
from .inputs import check_result_count
from .neighbours import NEIGHBOUR, NOBODY, distances_of, neighbours_of, rows_of
from .rows import Part

_RADIUS_SLAB_PAIRS = 2**24


def nearest(queries: Array, parts: Sequence[Part], norm: int, k: int, cross_check: bool) -> HostArray:
    queries = host_array(queries)
    found = np.full((len(queries), k), NOBODY)
    for train, first_row, mask in _on_host(parts):
        found = np.sort(np.hstack([found, _nearest(queries, train, first_row, mask, norm, k)]))[:, :k]
    if cross_check:
        reverse = (
            _nearest(train, queries, 0, None if mask is None else mask.T, norm, 1) for train, _, mask in _on_host(parts)
        )
        backward = rows_of(np.concatenate(list(reverse)))[:, 0]
        found[backward[rows_of(found)[:, 0]] != np.arange(len(queries))] = NOBODY
    return found


def within(queries: Array, parts: Sequence[Part], norm: int, radius: float) -> tuple[HostArray, HostArray]:
    queries, parts = host_array(queries), [Part(*part) for part in _on_host(parts)]
    train_count = sum(len(part.rows) for part in parts)
    slab = max(_RADIUS_SLAB_PAIRS // train_count, 1)
    found, counts = [np.empty(0, NEIGHBOUR)], [np.zeros(1, np.int64)]
    for start in range(0, len(queries), slab):
        span = slice(start, start + slab)
        own = [Part(rows, first_row, None if mask is None else mask[span]) for rows, first_row, mask in parts]
        everyone = nearest(queries[span], own, norm, train_count, cross_check=False)
        inside = (everyone != NOBODY) & (distances_of(everyone) <= np.float32(min(radius, 3.4e38)))
        found.append(everyone[inside])
        counts.append(inside.sum(axis=1))
        check_result_count(sum(map(len, found)), "the matches", "use a smaller maxDistance")
    return np.concatenate(found), np.cumsum(np.concatenate(counts))


def _on_host(parts: Sequence[Part]) -> Iterator[tuple[HostArray, int, Any]]:
    for rows, first_row, mask in parts:
        yield host_array(rows), first_row, None if mask is None else host_array(mask).view(U8)


def _nearest(queries: HostArray, train: HostArray, first_row: int, mask: Any, norm: int, k: int) -> HostArray:
    cv2 = require_cv2("the host to take over")
    distances, rows = cv2.batchDistance(queries, train, -1, normType=norm, K=k, mask=mask)
    distances = distances.astype(np.float32)
    return np.where((rows >= 0) & np.isfinite(distances), neighbours_of(distances, rows + first_row), NOBODY)
