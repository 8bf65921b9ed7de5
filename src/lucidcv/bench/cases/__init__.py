"""Every case, and the choice among them and the programs."""

from __future__ import annotations

from collections.abc import Sequence

from ...errors import BadArgument
from ..case import Case
from ..programs import PROGRAMS
from ..programs.program import Program
from . import (
    augmenting,
    changing,
    documents,
    flow,
    fourier,
    frames,
    fusing,
    images,
    in_npp,
    matching,
    ordinary,
    pairs,
    regions,
    sift,
    startup,
    stereo,
    tracking,
    transfers,
    verification,
    widths,
)

#: What runs after the programs, unless the user chooses.
USUAL = (*map(in_npp.beside_npp, images.CASES), *matching.CASES, *transfers.CASES, *frames.CASES)
ON_REQUEST = (
    *ordinary.CASES,
    *matching.LARGE_CASES,
    *pairs.CASES,
    *verification.CASES,
    *tracking.CASES,
    *sift.CASES,
    *augmenting.CASES,
    *regions.CASES,
    *flow.CASES,
    *fourier.CASES,
    *stereo.CASES,
    *documents.CASES,
    *widths.CASES,
    *changing.CASES,
    *fusing.CASES,
    *startup.CASES,
)
ALL = (*USUAL, *ON_REQUEST)


def choose(words: Sequence[str]) -> tuple[list[Program], list[Case]]:
    """What any word names: a program, and "all" or a group, or else part of a usual case's name, or else of any."""
    everything: list[Program | Case] = [*PROGRAMS, *ALL]
    chosen: list[Program | Case] = [] if words else [*PROGRAMS, *USUAL]
    for word in map(str.lower, words):
        found: Sequence[Program | Case] = (
            [one for one in everything if word in ("all", one.group)]
            or [case for case in USUAL if word in case.name.lower()]
            or [case for case in ON_REQUEST if word in case.name.lower()]
        )
        found = [*found, *(program for program in PROGRAMS if word == program.name)]
        if not found:
            groups = ", ".join(dict.fromkeys(one.group for one in everything))
            raise BadArgument(f"no case matches {word!r}; give one of {groups}, or part of a name from --list")
        chosen += found
    return [program for program in PROGRAMS if program in chosen], [case for case in ALL if case in chosen]
