"""BFMatcher: cv2's interface to the searches."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import partial
from typing import Any, TypeAlias, overload

import numpy as np

from ...constants import NORM_L2
from ...dispatch.arguments import real, whole
from ...dispatch.support import RECORDS, Support
from ...errors import BadArgument, error
from ...runtime import current_device
from ...types import HostArray
from ...umat import Array, device_call
from ...umat.calls import Function
from . import host, search, support
from .collection import Collection
from .inputs import NO_ROWS, check_result_count, read_descriptors, read_flag, read_list
from .metric import Metric, metric_of
from .neighbours import NEIGHBOUR, NOBODY
from .results import KnnMatches, Matches, RadiusMatches
from .rows import Part

Masks: TypeAlias = Sequence["Array | None"]

_ABSENT: Any = object()  # None means a train set without rows
_NUMBERS: Any = (int, float, np.number)
_adding = threading.Lock()


class BFMatcher:
    """Finds each query descriptor's nearest train descriptors, exactly, by comparing all pairs.

    normType is NORM_L1, NORM_L2 or NORM_L2SQR for float32 and uint8, or NORM_HAMMING or NORM_HAMMING2 for uint8.
    With crossCheck, a pair matches only if each is the other's nearest.
    """

    __module__ = "lucidcv"

    def __init__(self, normType: int = NORM_L2, crossCheck: bool = False) -> None:
        try:
            self._metric = metric_of(normType, "normType")
            self._cross_check = read_flag(crossCheck, "crossCheck")
        except error as failure:
            failure.func = "BFMatcher"
            raise
        self._norm = int(normType)
        self._collection = Collection(())

    @classmethod
    def create(cls, normType: int = NORM_L2, crossCheck: bool = False) -> BFMatcher:
        return cls(normType, crossCheck)

    @overload
    def match(
        self, queryDescriptors: Array | None, trainDescriptors: Array | None, mask: Array | None = ...
    ) -> Matches: ...
    @overload
    def match(self, queryDescriptors: Array | None, masks: Masks | None = ...) -> Matches: ...
    def match(  # type: ignore[misc]
        self, queryDescriptors: Any, trainDescriptors: Any = _ABSENT, mask: Any = None, *, masks: Any = None
    ) -> Matches:
        """Each query's nearest row, of `trainDescriptors` or else of the images that were added."""
        if isinstance(trainDescriptors, list | tuple) and mask is None and masks is None:
            return self.match(queryDescriptors, masks=trainDescriptors)
        return Matches(*_match(queryDescriptors, *self._train(trainDescriptors, mask, masks), self, 1))

    @overload
    def knnMatch(
        self,
        queryDescriptors: Array | None,
        trainDescriptors: Array | None,
        k: int,
        mask: Array | None = ...,
        compactResult: bool = ...,
    ) -> KnnMatches: ...
    @overload
    def knnMatch(
        self, queryDescriptors: Array | None, k: int, masks: Masks | None = ..., compactResult: bool = ...
    ) -> KnnMatches: ...
    def knnMatch(  # type: ignore[misc]
        self,
        queryDescriptors: Any,
        trainDescriptors: Any = _ABSENT,
        k: Any = None,
        mask: Any = None,
        compactResult: Any = False,
        *,
        masks: Any = None,
    ) -> KnnMatches:
        """Each query's `k` nearest rows, nearest first. With `compactResult`, queries without any are left out."""
        if isinstance(trainDescriptors, _NUMBERS):  # the form without trainDescriptors, by position
            masks, compact = masks if k is None else k, compactResult if mask is None else mask
            return self.knnMatch(queryDescriptors, k=trainDescriptors, masks=masks, compactResult=compact)
        train = self._train(trainDescriptors, mask, masks)
        neighbours, starts = _knn_match(queryDescriptors, *train, self, k, compactResult)
        return KnnMatches(neighbours, starts, int(k), bool(compactResult) or not starts)

    @overload
    def radiusMatch(
        self,
        queryDescriptors: Array | None,
        trainDescriptors: Array | None,
        maxDistance: float,
        mask: Array | None = ...,
        compactResult: bool = ...,
    ) -> RadiusMatches: ...
    @overload
    def radiusMatch(
        self, queryDescriptors: Array | None, maxDistance: float, masks: Masks | None = ..., compactResult: bool = ...
    ) -> RadiusMatches: ...
    def radiusMatch(  # type: ignore[misc]
        self,
        queryDescriptors: Any,
        trainDescriptors: Any = _ABSENT,
        maxDistance: Any = None,
        mask: Any = None,
        compactResult: Any = False,
        *,
        masks: Any = None,
    ) -> RadiusMatches:
        """Each query's rows up to `maxDistance` away, nearest first. As in cv2, crossCheck plays no part."""
        if isinstance(trainDescriptors, _NUMBERS):  # the form without trainDescriptors, by position
            masks, compact = masks if maxDistance is None else maxDistance, compactResult if mask is None else mask
            return self.radiusMatch(queryDescriptors, maxDistance=trainDescriptors, masks=masks, compactResult=compact)
        train = self._train(trainDescriptors, mask, masks)
        return _radius_match(queryDescriptors, *train, self, maxDistance, compactResult)

    def add(self, descriptors: Sequence[Array | None]) -> None:
        """Add a list of train images. A NumPy array is read at the next search, and a UMat at every search."""
        try:
            with _adding:
                self._collection = Collection(read_list(descriptors, "descriptors"), after=self._collection)
        except error as failure:
            failure.func = "BFMatcher.add"
            raise

    def getTrainDescriptors(self) -> tuple[Array, ...]:
        return self._collection.given

    def clear(self) -> None:
        """Forget the train images."""
        self._collection = Collection(())

    def empty(self) -> bool:
        """Whether no train image has been added."""
        return not self._collection.given

    def train(self) -> None:
        """Brute force has no index to build, so this only makes the next search read the NumPy images afresh."""
        self.add(())

    def isMaskSupported(self) -> bool:
        return True

    def clone(self, emptyTrainData: bool = False) -> BFMatcher:
        """A matcher with the same settings and, unless `emptyTrainData`, copies of the train images."""
        twin = type(self)(self._norm, self._cross_check)
        if not emptyTrainData:
            twin.add([image.copy() for image in self._collection.images])
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._norm, self._cross_check), {"given": self._collection.given}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.add(state["given"])

    def __repr__(self) -> str:
        return f"BFMatcher(normType={self._norm}, crossCheck={self._cross_check})"

    def _train(self, train: Any, mask: Any, masks: Any) -> tuple[Sequence[Any], Collection | None, Any, Any]:
        """The train images themselves come first, as a call runs on the device of the UMats among its arguments."""
        if train is _ABSENT:
            collection = self._collection
            return collection.given, collection, mask, masks
        return (train,), None, mask, masks


def BFMatcher_create(normType: int = NORM_L2, crossCheck: bool = False) -> BFMatcher:
    """The same as `BFMatcher(normType, crossCheck)`."""
    return BFMatcher(normType, crossCheck)


def _read(
    query: Any, images: Sequence[Any], collection: Collection | None, mask: Any, masks: Any, metric: Metric
) -> tuple[Array, Collection, list[Part]]:
    queries = read_descriptors(query, "queryDescriptors")
    if (masks if collection is None else mask) is not None:
        raise BadArgument("`mask` goes with trainDescriptors, and `masks` with the images that were added")
    if collection is None:
        collection, masks = Collection(images, "trainDescriptors"), () if mask is None else (mask,)
    else:
        masks = () if masks is None else read_list(masks, "masks")
    return queries, collection, collection.parts(queries, masks, metric)


def _nearest(
    query: Any,
    images: Sequence[Any],
    collection: Collection | None,
    mask: Any,
    masks: Any,
    matcher: BFMatcher,
    k: Any,
    compact: Any = False,
    *,
    on_host: bool = False,
) -> tuple[HostArray, Sequence[int]]:
    """The neighbours, in as many columns as there can be any, and the images' first rows."""
    queries, collection, parts = _read(query, images, collection, mask, masks, matcher._metric)
    k = whole(k, "k", 1)
    read_flag(compact, "compactResult")
    if matcher._cross_check and k > 1:
        raise BadArgument(f"crossCheck gives one match for each query, so k must be 1, not {k}")
    if queries is NO_ROWS or not parts:
        return np.full((len(queries), 1), NOBODY), collection.starts
    k = min(k, collection.row_count)
    check_result_count(len(queries) * k, "the result", "ask for a smaller k, or match fewer queries at a time")
    if on_host:
        return host.nearest(queries, parts, matcher._norm, k, matcher._cross_check), collection.starts
    parts = collection.on(current_device(), parts)
    return search.nearest_on_host(queries, parts, matcher._metric, k, matcher._cross_check), collection.starts


def _within(
    query: Any,
    images: Sequence[Any],
    collection: Collection | None,
    mask: Any,
    masks: Any,
    matcher: BFMatcher,
    distance: Any,
    compact: Any,
    *,
    on_host: bool = False,
) -> RadiusMatches:
    queries, collection, parts = _read(query, images, collection, mask, masks, matcher._metric)
    radius, compact = real(distance, "maxDistance"), read_flag(compact, "compactResult")
    if not radius >= 0:
        raise BadArgument(f"maxDistance must be 0 or more, not {distance}")
    if queries is NO_ROWS or not parts:
        neighbours, offsets = np.empty(0, NEIGHBOUR), np.zeros(len(queries) + 1, np.int64)
    elif on_host:
        neighbours, offsets = host.within(queries, parts, matcher._norm, radius)
    else:
        neighbours, offsets = search.within(queries, collection.on(current_device(), parts), matcher._metric, radius)
    return RadiusMatches(neighbours, collection.starts, offsets, compact or not collection.starts)


def _public(name: str, function: Function, record: Support) -> Function:
    RECORDS[name] = record
    return device_call(name, partial(function, on_host=True), replay=False)(function)


_match = _public("BFMatcher.match", _nearest, support.MATCH)
_knn_match = _public("BFMatcher.knnMatch", _nearest, support.KNN_MATCH)
_radius_match = _public("BFMatcher.radiusMatch", _within, support.RADIUS_MATCH)
