"""DMatch: cv2's class where cv2 is installed, as its drawing functions take no other."""

from __future__ import annotations

from typing import Self, overload

import numpy as np

from ...errors import BadType
from ...types import F32, S32, Cv2DMatch, HostArray
from ..cv2_classes import YieldsToCv2
from ..records import records_from

_FLT_MAX = float(np.finfo(np.float32).max)
_FIELDS = ("queryIdx", "trainIdx", "imgIdx", "distance")
_RECORD = np.dtype(list(zip(_FIELDS, (S32, S32, S32, F32), strict=True)))


class DMatch(Cv2DMatch, metaclass=YieldsToCv2):
    """A match: DMatch(), DMatch(queryIdx, trainIdx, distance) or DMatch(queryIdx, trainIdx, imgIdx, distance).

    Where cv2 is installed this makes a cv2.DMatch, and `isinstance` accepts one.
    """

    __module__ = "lucidcv"
    __slots__ = _FIELDS
    queryIdx: int
    trainIdx: int
    imgIdx: int
    distance: float

    @overload
    def __new__(cls) -> Self: ...
    @overload
    def __new__(cls, _queryIdx: int, _trainIdx: int, _distance: float) -> Self: ...
    @overload
    def __new__(cls, _queryIdx: int, _trainIdx: int, _imgIdx: int, _distance: float) -> Self: ...
    def __new__(cls, *args: float, **kwargs: float) -> Self:
        names = _FIELDS if len(args) + len(kwargs) == len(_FIELDS) else ("queryIdx", "trainIdx", "distance")
        given = dict(zip(names, args, strict=False)) | {name.lstrip("_"): value for name, value in kwargs.items()}
        if (args or kwargs) and (given.keys() != set(names) or len(args) + len(kwargs) != len(names)):
            raise BadType("DMatch takes nothing, or queryIdx, trainIdx, optionally imgIdx, and distance")
        match = cls.blank()
        try:
            match.queryIdx, match.trainIdx, match.imgIdx = (int(given.get(name, -1)) for name in _FIELDS[:3])
            match.distance = float(given.get("distance", _FLT_MAX))
        except (TypeError, ValueError, OverflowError) as failure:
            raise BadType(f"DMatch takes whole indices and a distance: {failure}") from None
        return match

    def __repr__(self) -> str:
        return f"DMatch{self._arguments()}"

    def _arguments(self) -> tuple[float, ...]:
        return self.queryIdx, self.trainIdx, self.imgIdx, self.distance


def records_of(matches: tuple[DMatch, ...]) -> HostArray:
    return records_from(matches, _RECORD)


def make_matches(queries: HostArray, rows: HostArray, images: HostArray, distances: HostArray) -> tuple[DMatch, ...]:
    records = np.empty(len(queries), _RECORD)
    for name, values in zip(_FIELDS, (queries, rows, images, distances), strict=True):
        records[name] = values
    return DMatch.from_records(records)
