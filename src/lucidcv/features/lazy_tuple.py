"""Lets results that are arrays underneath act as cv2's tuples of objects."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Self, TypeVar, overload

from ..errors import BadIndex, BadType
from ..integers import ceil_div
from ..pickles import Versioned
from ..types import HostArray

Item = TypeVar("Item")

# Items are made this many at a time: all of a usual result, and only a part of a huge one.
_PAGE = 16384


def read_only(array: HostArray) -> HostArray:
    """A view for the user, through which the items that are still to be made cannot be changed."""
    view = array.view()
    view.setflags(write=False)
    return view


class LazyTuple(Versioned, Sequence[Item]):
    """Acts as a tuple whose items are made when they are first asked for."""

    def __init__(self) -> None:
        #: The objects that were made, by page. They are kept so that a change to one lasts, as in a tuple.
        self._pages: dict[int, tuple[Any, ...]] = {}
        #: The items of each page that was indexed, and all of them if there is only that one.
        self._indexed: dict[int, tuple[Item, ...]] = {}
        self._whole: tuple[Item, ...] = ()

    def _objects(self, places: slice) -> tuple[Any, ...]:
        """Make the objects of the items at `places`, whose end may lie past the last."""
        raise NotImplementedError

    def _grouped(self, places: slice, objects: tuple[Any, ...]) -> Iterable[Item]:  # noqa: ARG002
        """The items at `places`, from their objects."""
        return objects

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Item, ...]: ...
    def __getitem__(self, index: int | slice) -> Item | tuple[Item, ...]:
        try:  # programs index by the ten thousand
            if self._whole:
                return self._whole[index]
            return self._indexed[index // _PAGE][index % _PAGE]  # type: ignore[operator]
        except (LookupError, TypeError, OverflowError):
            pass
        return self._look_up(index)

    def __iter__(self) -> Iterator[Item]:
        return chain.from_iterable(map(self._items, range(ceil_div(len(self), _PAGE))))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple | LazyTuple):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __add__(self, other: Sequence[Item]) -> tuple[Item, ...]:
        return (*self, *other)

    def __radd__(self, other: Sequence[Item]) -> Sequence[Item]:
        return [*other, *self] if isinstance(other, list) else (*other, *self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        LazyTuple.__init__(self)  # format 1 may hold only `_pages`
        super().__setstate__(state)

    def __copy__(self) -> Self:
        return self  # as a tuple does

    def _look_up(self, index: int | slice) -> Item | tuple[Item, ...]:
        """The rare cases. Within `__getitem__`, these closures would slow down every call."""
        try:
            places = range(len(self))[index]
        except IndexError:
            raise BadIndex(f"index {index} is outside the {len(self)} results") from None
        except TypeError:
            raise BadType("results take an integer or a slice; to select by an array, index their arrays") from None
        if isinstance(places, int):
            return self._page(places // _PAGE)[places % _PAGE]
        pages = {number: self._page(number) for number in {place // _PAGE for place in places}}
        return tuple(pages[place // _PAGE][place % _PAGE] for place in places)

    def _made(self) -> list[tuple[int, tuple[Any, ...]]]:
        """The runs of objects that the user has had and so may have changed, each after the index of its first item."""
        return [(number * _PAGE, page) for number, page in [*self._pages.items()]]

    def _adopt(self, items: tuple[Item, ...]) -> None:
        """Take these objects for all the items, in place of making them."""
        self._pages = {start // _PAGE: items[start : start + _PAGE] for start in range(0, len(items), _PAGE)}

    def _items(self, number: int) -> Iterable[Item]:
        """The items of a page. A loop that unpacks each then needs no tuple of its own for any."""
        places = slice(number * _PAGE, (number + 1) * _PAGE)
        if number not in self._pages:
            self._pages.setdefault(number, self._objects(places))
        return self._grouped(places, self._pages[number])

    def _page(self, number: int) -> tuple[Item, ...]:
        page = self._indexed.get(number) or self._indexed.setdefault(number, tuple(self._items(number)))
        if len(page) == len(self):
            self._whole = page
        return page
