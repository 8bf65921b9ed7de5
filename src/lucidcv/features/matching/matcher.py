"""BFMatcher: cv2's interface to the searches."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import Any, TypeAlias, overload

import numpy as np

from ...constants import NORM_L2
from ...dispatch.arguments import optional_flag
from ...dispatch.naming import errors_of
from ...errors import error
from ...pickles import opened, versioned
from ...umat import Array
from ...umat.defaults import none_is_default
from . import calls
from .collection import Collection
from .inputs import read_list
from .metric import metric_of
from .results import KnnMatches, Matches, RadiusMatches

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

    @none_is_default
    def __init__(self, normType: int = NORM_L2, crossCheck: bool = False) -> None:
        try:
            metric_of(normType, "normType")
            self._cross_check = optional_flag(crossCheck, "crossCheck")
        except error as failure:
            failure.func = "BFMatcher"
            raise
        self._norm = int(normType)
        self._collection = Collection(())

    @classmethod
    def create(cls, normType: int = NORM_L2, crossCheck: bool = False) -> BFMatcher:
        """A new matcher, from the arguments of the class."""
        return cls(normType, crossCheck)

    @overload
    def match(
        self, queryDescriptors: Array | None, trainDescriptors: Array | None, mask: Array | None = None
    ) -> Matches: ...
    @overload
    def match(self, queryDescriptors: Array | None, masks: Masks | None = None) -> Matches: ...
    def match(  # type: ignore[misc]
        self, queryDescriptors: Any, trainDescriptors: Any = _ABSENT, mask: Any = None, *, masks: Any = None
    ) -> Matches:
        """Each query's nearest row, of `trainDescriptors` or else of the images that were added."""
        if isinstance(trainDescriptors, list | tuple) and mask is None and masks is None:
            return self.match(queryDescriptors, masks=trainDescriptors)
        return Matches(*calls.MATCH(self._request(queryDescriptors, trainDescriptors, mask, masks), 1))

    @overload
    def knnMatch(
        self,
        queryDescriptors: Array | None,
        trainDescriptors: Array | None,
        k: int,
        mask: Array | None = None,
        compactResult: bool = False,
    ) -> KnnMatches: ...
    @overload
    def knnMatch(
        self, queryDescriptors: Array | None, k: int, masks: Masks | None = None, compactResult: bool = False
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
        request = self._request(queryDescriptors, trainDescriptors, mask, masks)
        neighbours, starts = calls.KNN_MATCH(request, k, compactResult)
        return KnnMatches(neighbours, starts, int(k), bool(compactResult) or not starts)

    @overload
    def radiusMatch(
        self,
        queryDescriptors: Array | None,
        trainDescriptors: Array | None,
        maxDistance: float,
        mask: Array | None = None,
        compactResult: bool = False,
    ) -> RadiusMatches: ...
    @overload
    def radiusMatch(
        self,
        queryDescriptors: Array | None,
        maxDistance: float,
        masks: Masks | None = None,
        compactResult: bool = False,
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
        request = self._request(queryDescriptors, trainDescriptors, mask, masks)
        return calls.radius_match(request, maxDistance, compactResult)

    def add(self, descriptors: Sequence[Array | None]) -> None:
        """Add a list of train images. As in cv2, a search sees any change to them."""
        with errors_of("BFMatcher.add"), _adding:
            self._collection = Collection(read_list(descriptors, "descriptors"), after=self._collection)

    def getTrainDescriptors(self) -> tuple[Array, ...]:
        """The train images that were added."""
        return self._collection.given

    def clear(self) -> None:
        """Forget the train images."""
        self._collection = Collection(())

    def empty(self) -> bool:
        """Whether no train image has been added."""
        return not self._collection.given

    def train(self) -> None:
        """Does nothing, as brute force has no index to build."""

    def isMaskSupported(self) -> bool:
        return True

    def clone(self, emptyTrainData: bool = False) -> BFMatcher:
        """A matcher with the same settings and, unless `emptyTrainData`, copies of the train images."""
        twin = type(self)(self._norm, self._cross_check)
        if not emptyTrainData:
            twin.add([image.copy() for image in self._collection.images])
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._norm, self._cross_check), versioned({"given": self._collection.given})

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.add(opened(state, "BFMatcher")["given"])

    def __repr__(self) -> str:
        return f"BFMatcher(normType={self._norm}, crossCheck={self._cross_check})"

    def _request(self, query: Any, train: Any, mask: Any, masks: Any) -> calls.Request:
        train = self._collection if train is _ABSENT else train
        return calls.Request(query, train, mask, masks, self._norm, self._cross_check)


def BFMatcher_create(normType: int = NORM_L2, crossCheck: bool = False) -> BFMatcher:
    """The same as `BFMatcher(normType, crossCheck)`."""
    return BFMatcher(normType, crossCheck)
