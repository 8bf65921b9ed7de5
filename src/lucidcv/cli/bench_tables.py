"""The tables that `lucidcv bench` prints."""

from __future__ import annotations

from collections.abc import Sequence

from rich import box
from rich.table import Column, Table
from rich.text import Text

from ..bench.libraries import OURS
from ..bench.programs.standings import WaySummary, standings
from ..bench.programs.ways import OUR_WAYS, PEER_WAYS, Timings
from ..bench.runner import Result
from ..bench.targets import Summary

_VERDICT_STYLES = {"met": "green", "missed": "red", "failed": "red", "incomplete": "yellow"}


def programs_table(results: Sequence[Timings], device_kind: str) -> Table:
    peers = [way for way in PEER_WAYS if any(way in one.milliseconds or way in one.errors for one in results)]
    our_titles = [title for way in OUR_WAYS for title in (f"{way} ms", "speed-up", "target", "verdict")]
    table = _table(["program"], [*(f"{peer} ms" for peer in peers), *our_titles])
    for timings in results:
        if timings.status == "skipped":
            table.add_row(timings.name, Text(timings.status, "red"))
            continue
        cells = ["fails" if peer in timings.errors else _time(timings.milliseconds.get(peer)) for peer in peers]
        ours: list[str | Text] = []
        for way, standing in standings(timings, device_kind).items():
            ours += [_time(timings.milliseconds.get(way)), _speedup(standing.speedup)]
            ours += [f"{standing.target:g}x", _verdict(standing.verdict)]
        table.add_row(timings.name, *cells, *ours)
    return table


def program_notes(results: Sequence[Timings]) -> list[str]:
    notes = []
    for timings in results:
        notes += [f"  {timings.name}, {way}: {why}" for way, why in timings.errors.items()]
        if functions := dict.fromkeys(name for names in timings.left_to_cv2.values() for name in names):
            notes.append(f"  {timings.name}: lucidcv left to cv2 {', '.join(functions)}")
    return notes


def ways_table(summaries: Sequence[WaySummary]) -> Table:
    table = _table(["programs on", "over", "target"], ["mean", "median", "least", "worst", "programs", "verdict"])
    for summary in summaries:
        table.add_row(
            summary.way,
            summary.over,
            summary.target,
            *map(_speedup, (summary.geometric_mean, summary.median, summary.least)),
            summary.worst,
            f"{summary.measured}/{summary.programs}",
            _verdict(summary.verdict),
        )
    return table


def results_table(results: Sequence[Result]) -> Table:
    peers = list(dict.fromkeys(peer for result in results for peer in result.speedups))
    peer_titles = [title for peer in peers for title in (f"{peer} us", "speed-up")]
    table = _table([results[0].group, "layout"], [f"{OURS} us", "kernels us", *peer_titles])
    for result in results:
        cells: list[str | Text] = [result.name, result.layout or ""]
        if result.status != "ok":
            table.add_row(*cells, Text(result.status, "red"))
            continue
        cells += [_time(result.microseconds[OURS]), _time(result.kernel_microseconds)]
        for peer in peers:
            cells += [_time(result.microseconds.get(peer)), _speedup(result.speedups.get(peer))]
        table.add_row(*cells)
    return table


def result_notes(results: Sequence[Result]) -> list[str]:
    notes = []
    for result in results:
        notes += [f"  {result.name}, {name}: {why}" for name, why in result.errors.items()]
        if figures := [f"{name.replace('_', ' ')} {round(value, 1):,}" for name, value in result.figures.items()]:
            notes.append(f"  {result.name}: {', '.join(figures)}")
    return notes


def summary_table(summaries: Sequence[Summary]) -> Table:
    table = _table(["summary", "layout", "over", "target"], ["mean", "median", "least", "cases", "verdict"])
    for summary in summaries:
        table.add_row(
            summary.group,
            summary.layout,
            summary.peer,
            summary.target,
            *map(_speedup, (summary.geometric_mean, summary.median, summary.least)),
            f"{summary.measured}/{summary.cases}",
            _verdict(summary.verdict),
        )
    return table


def _table(left: Sequence[str], right: Sequence[str]) -> Table:
    columns = [*map(Column, left), *(Column(title, justify="right") for title in right)]
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)


def _verdict(verdict: str) -> Text:
    return Text(verdict, _VERDICT_STYLES[verdict])


def _time(duration: float | None) -> str:
    return f"{duration:,.{int(duration < 100)}f}" if duration else ""


def _speedup(ratio: float | None) -> Text:
    if ratio is None:
        return Text()
    return Text(f"{ratio:.2f}x loss", "red") if ratio < 1 else Text(f"{ratio:,.{1 + (ratio < 10)}f}x")
