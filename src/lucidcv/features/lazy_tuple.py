"""Lets results that are arrays underneath act as cv2's tuples of objects."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Self, TypeVar, overload

from ..errors import BadIndex, BadType
from ..integers import ceil_div
from ..pickles import Versioned
from ..types import HostArray

Item = TypeVar("Item")

_PAGE = 1024  # items are made this many at a time


def read_only(array: HostArray) -> HostArray:
    """A view for the user, through which the items that are still to be made cannot be changed."""
    view = array.view()
    view.setflags(write=False)
    return view


class LazyTuple(Versioned, Sequence[Item]):
    """Acts as a tuple whose items are made when they are first asked for."""

    def __init__(self) -> None:
        self._pages: dict[int, list[Item]] = {}

    def _items(self, places: slice) -> list[Item]:
        """Make the items at `places`, whose end may lie past the last."""
        raise NotImplementedError

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Item, ...]: ...
    def __getitem__(self, index: int | slice) -> Item | tuple[Item, ...]:
        try:  # programs index by the ten thousand
            return self._pages[index // _PAGE][index % _PAGE]  # type: ignore[operator]
        except (LookupError, TypeError, OverflowError):
            pass
        try:
            places = range(len(self))[index]
        except IndexError:
            raise BadIndex(f"index {index} is outside the {len(self)} results") from None
        except TypeError:
            raise BadType("results take an integer or a slice; to select by an array, index their arrays") from None
        if isinstance(places, int):
            return self._page(places // _PAGE)[places % _PAGE]
        return tuple(self._page(place // _PAGE)[place % _PAGE] for place in places)

    def __iter__(self) -> Iterator[Item]:
        return chain.from_iterable(map(self._page, range(ceil_div(len(self), _PAGE))))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple | LazyTuple):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __add__(self, other: Sequence[Item]) -> tuple[Item, ...]:
        return (*self, *other)

    def __radd__(self, other: Sequence[Item]) -> Sequence[Item]:
        return [*other, *self] if isinstance(other, list) else (*other, *self)

    def __copy__(self) -> Self:
        return self  # as a tuple does

    def _made(self) -> list[tuple[int, list[Item]]]:
        """The runs of items that the user has had and so may have changed, each after the index of its first."""
        return [(number * _PAGE, page) for number, page in [*self._pages.items()]]

    def _adopt(self, items: list[Item]) -> None:
        """Take these for all the items, in place of making them."""
        self._pages = {start // _PAGE: items[start : start + _PAGE] for start in range(0, len(items), _PAGE)}

    def _page(self, number: int) -> list[Item]:
        """Items are kept once made, so that a change to one lasts, as in a tuple."""
        start = number * _PAGE
        return self._pages.get(number) or self._pages.setdefault(number, self._items(slice(start, start + _PAGE)))
