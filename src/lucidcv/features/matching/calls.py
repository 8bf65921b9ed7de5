"""BFMatcher's searches as calls: checked, and run on the device of their arrays or else in cv2."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...dispatch.arguments import optional_flag, real, whole
from ...dispatch.naming import errors_of
from ...dispatch.routing import CV2_IS_FASTER, is_finite, is_quicker_in_cv2
from ...dispatch.support import RECORDS, Support
from ...errors import BadArgument
from ...runtime import current_device
from ...runtime.profile import HOST
from ...runtime.state import thread
from ...types import F32, U8, HostArray
from ...umat import Array, UMat, device_call, download
from . import host, search, support
from .collection import Collection
from .inputs import NO_ROWS, check_result_count, read_descriptors, read_list
from .metric import Metric, metric_of
from .neighbours import NEIGHBOUR, NOBODY
from .results import RadiusMatches
from .rows import Part

Result = TypeVar("Result")

# About what cv2 takes to compare two rows.
_NANOSECONDS_PER_PAIR, _NANOSECONDS_PER_BYTE = 10, 0.1


class Request(NamedTuple):
    """A search's arguments, not yet checked. `train` is a Collection if the call had no trainDescriptors."""

    query: Any
    train: Any
    mask: Any
    masks: Any
    norm: int
    cross_check: bool

    def arrays(self) -> tuple[Any, ...]:
        return self.query, self.train.given if type(self.train) is Collection else self.train, self.mask

    def suits_cv2(self) -> bool:
        """Whether these are two plain arrays that cv2 has compared before the device would have started."""
        query, train = self.query, self.train
        if not (type(query) is type(train) is np.ndarray and query.ndim == train.ndim == 2 and self.mask is None):
            return False
        if not (query.dtype == train.dtype and query.dtype in (U8, F32) and query.size and train.size):
            return False
        work = len(query) * (len(train) * _NANOSECONDS_PER_PAIR + train.nbytes * _NANOSECONDS_PER_BYTE)
        return is_quicker_in_cv2(work * (1 + self.cross_check)) and is_finite(query) and is_finite(train)


class NearestCall:
    """`match` or `knnMatch`: the neighbours, in as many columns as there can be any, and the images' starts."""

    def __init__(self, name: str, record: Support) -> None:
        self._name = name
        self._general = _public(name, _nearest, record)
        self._usual = device_call(name)(_in_one_tile)

    def __call__(self, request: Request, k: Any, compact: Any = False) -> tuple[HostArray, Sequence[int]]:
        query, train, mask, masks, norm, cross_check = request
        # Two UMats are one replay, checks included, as those would take about as long as a GPU's work.
        if (
            masks is thread.profile is None
            and type(query) is type(train) is UMat
            and (mask is None or type(mask) is UMat)
            and (type(k), type(compact)) == (int, bool)
            and thread.mode.use_opencl
            and query._device is not None
        ):
            found = self._usual(query, train, mask, norm, k, cross_check)
            if found is not None:
                return download(found), (0,)
        if request.suits_cv2():
            row = recorder.call(self._name, HOST, CV2_IS_FASTER) if (recorder := thread.profile) else nullcontext()
            with errors_of(self._name), row:
                return _nearest(True, request, k, compact)
        return self._general(request, k, compact)


def _read(request: Request) -> tuple[Array, Collection, list[Part], Metric]:
    query, train, mask, masks, norm, _ = request
    queries, metric = read_descriptors(query, "queryDescriptors"), metric_of(norm, "normType")
    added = type(train) is Collection
    if (mask if added else masks) is not None:
        raise BadArgument("`mask` goes with trainDescriptors, and `masks` with the images that were added")
    if added:
        collection, masks = train, () if masks is None else read_list(masks, "masks")
    else:
        collection, masks = Collection((train,), "trainDescriptors"), () if mask is None else (mask,)
    return queries, collection, collection.parts(queries, masks, metric), metric


def _in_one_tile(query: UMat, train: UMat, mask: UMat | None, norm: int, k: int, cross_check: bool) -> UMat | None:
    """The neighbours, or None if the search is anything but plain."""
    queries, _, parts, metric = _read(Request(query, train, mask, None, norm, cross_check))
    if queries is NO_ROWS or not parts or not 1 <= k <= (1 if cross_check else len(parts[0].rows)):
        return None
    if not search.Search(queries, parts, metric, k).one_tile:
        return None
    return next(search.nearest(queries, parts, metric, k, cross_check))


def _nearest(on_host: bool, request: Request, k: Any, compact: Any) -> tuple[HostArray, Sequence[int]]:
    norm, cross_check = request.norm, request.cross_check
    queries, collection, parts, metric = _read(request)
    k = whole(k, "k", 1)
    optional_flag(compact, "compactResult")
    if cross_check and k > 1:
        raise BadArgument(f"crossCheck gives one match for each query, so k must be 1, not {k}")
    if queries is NO_ROWS or not parts:
        return np.full((len(queries), 1), NOBODY), collection.starts
    k = min(k, collection.row_count)
    check_result_count(len(queries) * k, "the result", "ask for a smaller k, or match fewer queries at a time")
    if on_host:
        return host.nearest(queries, parts, norm, k, cross_check), collection.starts
    parts = collection.on(current_device(), parts, keep=collection is request.train)
    return search.nearest_on_host(queries, parts, metric, k, cross_check), collection.starts


def _within(on_host: bool, request: Request, distance: Any, compact: Any) -> RadiusMatches:
    queries, collection, parts, metric = _read(request)
    radius, compact = real(distance, "maxDistance"), optional_flag(compact, "compactResult")
    if not radius >= 0:
        raise BadArgument(f"maxDistance must be 0 or more, not {distance}")
    if queries is NO_ROWS or not parts:
        neighbours, offsets = np.empty(0, NEIGHBOUR), np.zeros(len(queries) + 1, np.int64)
    elif on_host:
        neighbours, offsets = host.within(queries, parts, request.norm, radius)
    else:
        parts = collection.on(current_device(), parts, keep=collection is request.train)
        neighbours, offsets = search.within(queries, parts, metric, radius)
    return RadiusMatches(neighbours, collection.starts, offsets, compact or not collection.starts)


def _public(name: str, function: Callable[..., Result], record: Support) -> Callable[[Request, Any, Any], Result]:
    RECORDS[name] = record

    def run(on_host: bool, arguments: tuple[Any, ...], *_arrays: Any) -> Result:
        """The frame chooses the device by the UMats among the arrays."""
        return function(on_host, *arguments)

    framed = device_call(name, partial(run, True), replay=False)(partial(run, False))
    return lambda request, *rest: framed((request, *rest), *request.arrays())


MATCH = NearestCall("BFMatcher.match", support.MATCH)
KNN_MATCH = NearestCall("BFMatcher.knnMatch", support.KNN_MATCH)
radius_match = _public("BFMatcher.radiusMatch", _within, support.RADIUS_MATCH)
