"""The table that `lucidcv run --profile` ends with."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..runtime.profile import Call

_HEADER = ("call", "ran on", "calls", "ms", "bytes up", "bytes down", "why")
_ALIGNMENT = "<<>>>><"


@dataclass
class _Total:
    calls: int = 0
    seconds: float = 0.0
    uploaded: int = 0
    downloaded: int = 0
    reasons: Counter[str] = field(default_factory=Counter)

    def add(self, call: Call) -> None:
        self.calls += 1
        self.seconds += call.seconds
        self.uploaded += call.uploaded
        self.downloaded += call.downloaded

    def cells(self) -> tuple[str, ...]:
        why = max(self.reasons, key=self.reasons.__getitem__, default="")
        return f"{self.calls:,}", f"{self.seconds * 1e3:,.1f}", f"{self.uploaded:,}", f"{self.downloaded:,}", why


def summary(calls: Iterable[Call]) -> str:
    """A row for each function and place, the slowest first, and then a total for each place."""
    functions: dict[tuple[str, str], _Total] = defaultdict(_Total)
    places: dict[tuple[str, str], _Total] = defaultdict(_Total)
    for call in calls:
        functions[call.name, call.where].add(call)
        functions[call.name, call.where].reasons[call.reason] += 1
        places["total", call.where].add(call)
    if not functions:
        return "lucidcv: the program made no call of cv2"
    rows: list[tuple[str, ...]] = [_HEADER]
    for totals in (functions, places):
        rows += [(*key, *total.cells()) for key, total in sorted(totals.items(), key=lambda item: -item[1].seconds)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map("{:{}{}}".format, row, _ALIGNMENT, widths)).rstrip() for row in rows)
    return "\n".join(lines)
