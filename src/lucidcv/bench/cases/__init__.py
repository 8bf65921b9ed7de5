"""Every case, and the choice among them."""

from __future__ import annotations

from collections.abc import Sequence

from ...errors import BadArgument
from ..case import Case
from . import changing, images, matching, pairs, startup, tracking, transfers, widths

#: What runs unless the user chooses.
USUAL = (*images.CASES, *matching.CASES, *transfers.CASES)
ON_REQUEST = (*matching.LARGE_CASES, *pairs.CASES, *tracking.CASES, *widths.CASES, *changing.CASES, *startup.CASES)
ALL = (*USUAL, *ON_REQUEST)


def choose_cases(words: Sequence[str]) -> list[Case]:
    """The cases that any word names: "all", a group, or else part of the name of a usual case, or else of any."""
    chosen: list[Case] = [] if words else list(USUAL)
    for word in map(str.lower, words):
        found = (
            [case for case in ALL if word in ("all", case.group)]
            or [case for case in USUAL if word in case.name.lower()]
            or [case for case in ON_REQUEST if word in case.name.lower()]
        )
        if not found:
            groups = ", ".join(dict.fromkeys(case.group for case in ALL))
            raise BadArgument(f"no case matches {word!r}; give one of {groups}, or part of a name from --list")
        chosen += found
    return [case for case in ALL if case in chosen]
