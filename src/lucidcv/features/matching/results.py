"""Match results: arrays first, and cv2's tuples of DMatch when they are asked for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, islice

import numpy as np

from ...errors import BadArgument
from ...types import HostArray
from ..lazy_tuple import Item, LazyTuple, read_only
from .dmatch import DMatch, make_matches, records_of
from .inputs import check_result_count, checked_ratio
from .neighbours import NOBODY, distances_of, rows_of


class _Results(LazyTuple[Item]):
    """Neighbours as the device left them, acting as a tuple.

    The arrays are read-only, and hold what the matches held when they were asked for.
    """

    def __init__(self, neighbours: HostArray, image_starts: Sequence[int]) -> None:
        super().__init__()
        self._neighbours = neighbours
        self._image_starts = image_starts

    @property
    def indices(self) -> HostArray:
        """Each neighbour's row in its train image, as int32; -1 where there is none."""
        return self._field(rows_of(self._padded) if len(self._image_starts) <= 1 else self._places[1], "trainIdx")

    @property
    def images(self) -> HostArray:
        """Each neighbour's train image, as int32; -1 where there is none."""
        return self._field(self._places[0], "imgIdx")

    @property
    def distances(self) -> HostArray:
        """Each neighbour's distance, as float32; inf where there is none."""
        return self._field(distances_of(self._padded), "distance")

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {np.count_nonzero(self._neighbours != NOBODY)} matches>"

    def _for_cv2(self) -> tuple[Item, ...]:
        return tuple(self)

    def _field(self, found: HostArray, name: str) -> HostArray:
        """What the search `found`, with any changes to the field `name` of the matches."""
        if self._pages:
            found, places = found.copy(), np.flatnonzero(self._padded != NOBODY)
            for start, made in self._made():
                values = records_of(made)[name]
                first = places.searchsorted(self._first_place(self._queries[start]))
                found.flat[places[first : first + len(values)]] = values
        return read_only(found)

    @cached_property
    def _queries(self) -> HostArray:
        """The query of each item."""
        raise NotImplementedError

    def _first_place(self, query: int) -> int:
        """Where a query's neighbours start in the flattened arrays."""
        return query * int(self._padded.shape[1])

    @property
    def _padded(self) -> HostArray:
        return self._neighbours

    @cached_property
    def _places(self) -> tuple[HostArray, HostArray]:
        return self._located(self._padded)

    def _located(self, neighbours: HostArray) -> tuple[HostArray, HostArray]:
        """The images, and the rows within them, of rows numbered through the whole collection."""
        rows = rows_of(neighbours)
        if len(self._image_starts) <= 1:
            return rows >> 31, rows
        starts = np.array([*self._image_starts, 0], np.int32)  # image -1 starts at 0
        images = (np.searchsorted(starts[:-1], rows, "right") - 1).astype(np.int32)
        return images, rows - starts[images]

    def _matches(self, queries: HostArray, neighbours: HostArray) -> tuple[DMatch, ...]:
        images, rows = self._located(neighbours)
        return make_matches(queries, rows, images, distances_of(neighbours))


class Matches(_Results[DMatch]):
    """What `match` gives: a DMatch for each query that has one. The arrays are queries x 1."""

    def __len__(self) -> int:
        return len(self._queries)

    @cached_property
    def _queries(self) -> HostArray:
        return np.flatnonzero(self._neighbours != NOBODY)

    def _objects(self, places: slice) -> tuple[DMatch, ...]:
        queries = self._queries[places]
        return self._matches(queries, self._neighbours[queries, 0])


class KnnMatches(_Results[tuple[DMatch, ...]]):
    """What `knnMatch` gives: a tuple of up to k DMatch for each query. The arrays are queries x k."""

    def __init__(self, neighbours: HostArray, image_starts: Sequence[int], k: int, compact: bool) -> None:
        super().__init__(neighbours, image_starts)
        self._k = k
        self._compact = compact

    def __len__(self) -> int:
        return len(self._queries)

    def ratio_test(self, ratio: float) -> Matches:
        """Lowe's test: the nearest neighbours that are nearer than `ratio` times the second, or have no second."""
        if self._k < 2:
            raise BadArgument("ratio_test compares the two nearest neighbours; call knnMatch with a k of 2 or more")
        two = _widened(self._neighbours[:, :2], 2)
        distances = (self.distances[:, :2] if self._pages else distances_of(two)).astype(np.float64)
        passed = distances[:, :1] < checked_ratio(ratio) * distances[:, 1:]
        kept = Matches(np.where(passed, two[:, :1], NOBODY), self._image_starts)
        if self._pages:  # the very objects, as a loop over them would keep
            kept._adopt(tuple(row[0] for row in compress(self, passed[self._queries, 0].tolist())))
        return kept

    @cached_property
    def _queries(self) -> HostArray:
        if self._compact:
            return np.flatnonzero(self._neighbours[:, 0] != NOBODY)
        return np.arange(len(self._neighbours))

    def _objects(self, places: slice) -> tuple[DMatch, ...]:
        queries = self._queries[places]
        neighbours = self._neighbours.take(queries, axis=0)
        queries, flat = queries.repeat(neighbours.shape[1]), neighbours.ravel()
        present = flat != NOBODY
        return self._matches(queries, flat) if present.all() else self._matches(queries[present], flat[present])

    def _grouped(self, places: slice, objects: tuple[DMatch, ...]) -> Iterable[tuple[DMatch, ...]]:
        queries, k = self._queries[places], self._neighbours.shape[1]
        if objects and len(objects) == k * len(queries):
            return zip(*[iter(objects)] * k, strict=True)
        return _rows(objects, (self._neighbours[queries] != NOBODY).sum(axis=1))

    @property
    def _padded(self) -> HostArray:
        return self._neighbours if self._neighbours.shape[1] == self._k else self._wide

    @cached_property
    def _wide(self) -> HostArray:
        return _widened(self._neighbours, self._k)


class RadiusMatches(_Results[tuple[DMatch, ...]]):
    """What `radiusMatch` gives: a tuple of DMatch for each query. The arrays are flat."""

    def __init__(self, neighbours: HostArray, image_starts: Sequence[int], offsets: HostArray, compact: bool) -> None:
        super().__init__(neighbours, image_starts)
        #: Query q's matches are those from `offsets[q]` up to `offsets[q + 1]`.
        self.offsets = read_only(offsets)
        self._compact = compact

    def __len__(self) -> int:
        return len(self._queries)

    @cached_property
    def _queries(self) -> HostArray:
        return np.flatnonzero(np.diff(self.offsets)) if self._compact else np.arange(len(self.offsets) - 1)

    def _objects(self, places: slice) -> tuple[DMatch, ...]:
        queries = self._queries[places]
        starts, ends = self.offsets[queries], self.offsets[queries + 1]
        return self._matches(queries.repeat(ends - starts), self._neighbours[starts[0] : ends[-1]])

    def _grouped(self, places: slice, objects: tuple[DMatch, ...]) -> Iterable[tuple[DMatch, ...]]:
        queries = self._queries[places]
        return _rows(objects, self.offsets[queries + 1] - self.offsets[queries])

    def _first_place(self, query: int) -> int:
        return int(self.offsets[query])


def _rows(matches: tuple[DMatch, ...], counts: HostArray) -> Iterator[tuple[DMatch, ...]]:
    """A tuple for each of `counts`, with so many of the matches."""
    rest = iter(matches)
    return (tuple(islice(rest, count)) for count in counts.tolist())


def _widened(neighbours: HostArray, k: int) -> HostArray:
    """A search stops at the train set's size; the arrays still have k columns."""
    count, found = neighbours.shape
    if found == k:
        return neighbours
    check_result_count(max(count, 1) * k, f"arrays of {count:,} queries x k={k:,}", "ask for a smaller k")
    return np.concatenate([neighbours, np.full((count, k - found), NOBODY)], axis=1)
