"""Numbers, lists and tables as a profile prints them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

_MOST_NAMES = 4


def table(rows: Sequence[Sequence[str]], alignment: str) -> str:
    """`alignment` has a < or a > for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map("{:{}{}}".format, row, alignment, widths)).rstrip() for row in rows)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:,.1f} s"
    return f"{seconds * 1e3:.{0 if seconds >= 0.01 else 1}f} ms"


def amount(size: float) -> str:
    for unit, factor in (("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if size >= factor:
            return f"{size / factor:,.1f} {unit}"
    return f"{size:.0f} B"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(names: Iterable[str]) -> str:
    """The first few different names, as a sentence has them."""
    *rest, last = dict.fromkeys(names)
    if len(rest) >= _MOST_NAMES:
        rest, last = rest[: _MOST_NAMES - 1], f"{len(rest) + 2 - _MOST_NAMES} others"
    return f"{', '.join(rest)} and {last}" if rest else last
