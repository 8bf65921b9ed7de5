"""DMatch: cv2's class where cv2 is installed, as its drawing functions take no other."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from ...dispatch.host import find_cv2
from ...errors import BadType

_FLT_MAX = float(np.finfo(np.float32).max)
_FIELDS = ("queryIdx", "trainIdx", "imgIdx", "distance")


class _EitherClass(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return super().__instancecheck__(instance) or (cls is DMatch and type(instance) is _match_class())


class DMatch(metaclass=_EitherClass):
    """A match: DMatch(), DMatch(queryIdx, trainIdx, distance) or DMatch(queryIdx, trainIdx, imgIdx, distance).

    Where cv2 is installed this makes a cv2.DMatch, and `isinstance` accepts one.
    """

    __module__ = "lucidcv"
    __slots__ = _FIELDS
    queryIdx: int
    trainIdx: int
    imgIdx: int
    distance: float

    def __new__(cls, *args: float, **kwargs: float) -> Any:
        names = _FIELDS if len(args) + len(kwargs) == len(_FIELDS) else ("queryIdx", "trainIdx", "distance")
        given = dict(zip(names, args, strict=False)) | {name.lstrip("_"): value for name, value in kwargs.items()}
        if (args or kwargs) and (given.keys() != set(names) or len(args) + len(kwargs) != len(names)):
            raise BadType("DMatch takes nothing, or queryIdx, trainIdx, optionally imgIdx, and distance")
        match = object.__new__(cls) if cls is not DMatch or _match_class() is DMatch else _match_class()()
        try:
            match.queryIdx, match.trainIdx, match.imgIdx = (int(given.get(name, -1)) for name in _FIELDS[:3])
            match.distance = float(given.get("distance", _FLT_MAX))
        except (TypeError, ValueError, OverflowError) as failure:
            raise BadType(f"DMatch takes whole indices and a distance: {failure}") from None
        return match

    def __repr__(self) -> str:
        return f"DMatch({self.queryIdx}, {self.trainIdx}, {self.imgIdx}, {self.distance})"


def make_matches(
    queries: Sequence[int], rows: Sequence[int], images: Sequence[int], distances: Sequence[float]
) -> list[DMatch]:
    # cv2's empty constructor and four assignments are several times as fast as its full one.
    match_class = _match_class()
    matches = [object.__new__(DMatch) for _ in queries] if match_class is DMatch else [match_class() for _ in queries]
    for match, query, row, image, distance in zip(matches, queries, rows, images, distances, strict=True):
        match.queryIdx = query
        match.trainIdx = row
        match.imgIdx = image
        match.distance = distance
    return matches


@cache
def _match_class() -> Any:
    return getattr(find_cv2(), "DMatch", DMatch)
