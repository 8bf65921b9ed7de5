"""Makes `KeyPoint` and `DMatch` give objects of cv2's own classes, where cv2 is installed."""

from __future__ import annotations

import copyreg
from functools import cache
from typing import Any

from ..dispatch.host import find_cv2
from ..types import HostArray
from .records import objects_of


class YieldsToCv2(type):
    """The type of a class that cv2's of the same name replaces where installed, as drawing takes no other."""

    def __instancecheck__(cls, instance: object) -> bool:
        return super().__instancecheck__(instance) or type(instance) is _cv2_class(cls)

    def blank(cls) -> Any:
        """An object to fill in."""
        theirs = _cv2_class(cls)
        return theirs() if theirs else object.__new__(cls)  # type: ignore[arg-type]

    def from_records(cls, records: HostArray) -> tuple[Any, ...]:
        return objects_of(_cv2_class(cls) or cls, records)


@cache
def _cv2_class(ours: Any) -> Any:
    """None without cv2, and for a user's subclass."""
    if ours.__module__ != "lucidcv":
        return None
    theirs = getattr(find_cv2(), ours.__name__, None)
    # cv2's objects do not pickle. As calls of our class they do, and then open with or without cv2.
    copyreg.dispatch_table.setdefault(theirs or ours, lambda item: (ours, ours._arguments(item)))
    return theirs
