"""The text that a profile opens with: where the time went, function by function, and what to change."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator

from ...runtime import disk_cache
from ...runtime.profile import HOST, Call
from ..routing import CV2_IS_FASTER, CV2_MAY_DIFFER, DEVICE_IS_FASTER
from .advice import best_changes
from .text import amount, counted, duration, table
from .totals import Total, Totals, sum_of, totals_of

_WIDTH, _REASON_WIDTH = 110, 36
_HEADER = ("function", "ran on", "calls", "ms", "kernel ms", "up", "down", "why")
_BRIEFLY = {
    CV2_IS_FASTER: "cv2 is faster",
    DEVICE_IS_FASTER: "the device is faster",
    CV2_MAY_DIFFER: "cv2 might differ",
}


def summary(calls: Iterable[Call], seconds: float, most_functions: int | None = None) -> str:
    """The summary of `calls`, which were made within `seconds`. Beyond `most_functions`, the quickest share a row."""
    totals = totals_of(calls)
    if not totals.sites:
        return "lucidcv: the program made no calls"
    parts = ["\n".join(map(_wrapped, _overview(totals, seconds))), _functions(totals, most_functions)]
    if changes := best_changes(totals):
        numbered = (_wrapped(f"{number}. {change}", "   ") for number, change in enumerate(changes, 1))
        parts.append("\n".join(["What would gain most:", *numbered]))
    return "\n\n".join(parts)


def _overview(totals: Totals, seconds: float) -> Iterator[str]:
    whole = sum_of(totals.sites.values())
    places = (
        f"{duration(total.seconds)} on {'the host' if where == HOST else where}"
        for where, total in totals.by(lambda site: site.where).items()
    )
    yield f"{counted(whole.calls, 'call')} took {duration(whole.seconds)}: {', '.join(places)}."
    if whole.uploaded or whole.downloaded:
        yield f"{amount(whole.uploaded)} went up to the device and {amount(whole.downloaded)} came down."
    building = ""
    if whole.builds:
        later = "later runs load them from the cache" if disk_cache.writable() else "the cache is switched off"
        building = f", and {duration(whole.build_seconds)} in building {counted(whole.builds, 'kernel')} ({later})"
    elif whole.build_seconds:
        building = f", and {duration(whole.build_seconds)} in loading kernels"
    if (rest := seconds - whole.seconds - whole.build_seconds) >= 0:
        yield f"Of {duration(seconds)} in all, {duration(rest)} passed outside these calls{building}."
    else:
        yield f"They overlapped, so only {duration(seconds)} passed in all{building}."


def _functions(totals: Totals, most: int | None) -> str:
    devices = {site.where for site in totals.sites} - {HOST}
    functions = list(totals.by(lambda site: (site.name, site.where)).items())
    shown = len(functions) if most is None or len(functions) <= most else most - 1
    rows: list[tuple[str, ...]] = [_HEADER]
    for (name, where), total in functions[:shown]:
        reason = totals.usual_reason(name, where)
        why = _BRIEFLY.get(reason) or (textwrap.shorten(reason, _REASON_WIDTH, placeholder="...") if most else reason)
        rows.append((name, "device" if devices == {where} else where, *_cells(total), why))
    if others := [total for _, total in functions[shown:]]:
        rows.append((f"{len(others)} others", "", *_cells(sum_of(others)), ""))
    return table(rows, "<<>>>>><")


def _cells(total: Total) -> tuple[str, ...]:
    kernels = f"{total.kernel_seconds * 1e3:,.2f}" if total.launches else ""
    moved = (amount(size) if size else "" for size in (total.uploaded, total.downloaded))
    return f"{total.calls:,}", f"{total.seconds * 1e3:,.2f}", kernels, *moved


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)
