"""What one of cv2's functions takes, gives and writes, from the signatures in its docstring."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

# Each overload has a line such as `circle(img, center, radius, color[, thickness]) -> img`.
_OVERLOAD = re.compile(r"^\w+\(([\w\[\], ]*)\) -> (.*)$", re.MULTILINE)
_NAME = re.compile(r"\w+")


class Signature(NamedTuple):
    #: The names of the first overload.
    parameters: list[str]
    results: list[str]
    #: The names and positions of the parameters that any overload also gives back; None if there is no telling.
    written: frozenset[str | int] | None
    #: The parameters that any overload has in brackets.
    optional: frozenset[str] = frozenset()

    def writes(self, parameter: str | int) -> bool:
        return self.written is None or parameter in self.written

    @property
    def draws(self) -> bool:
        """Whether it changes its first argument, and gives back just that."""
        return self.results == self.parameters[:1] and self.written == frozenset((0, *self.results))

    @property
    def measures(self) -> bool:
        """Whether it writes nothing, and gives a C++ return value."""
        return self.results == ["retval"] and not self.written


@cache
def signature_of(docstring: str | None) -> Signature:
    lines = _OVERLOAD.findall(docstring or "")
    overloads = [(_NAME.findall(given), _NAME.findall(results)) for given, results in lines]
    if not overloads:
        return Signature([], [], None)
    written = (
        key for given, results in overloads for at, name in enumerate(given) if name in results for key in (at, name)
    )
    optional = (name for given, _ in lines for name in _NAME.findall(given.partition("[")[2]))
    return Signature(*overloads[0], frozenset(written), frozenset(optional))
