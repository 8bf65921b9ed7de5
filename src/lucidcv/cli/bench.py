"""`lucidcv bench`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Annotated

import typer
from rich import box
from rich.table import Column, Table
from rich.text import Text

from ..bench import cases
from ..bench.layouts import LAYOUTS, parse_layout
from ..bench.libraries import OURS, PEERS
from ..bench.programs import PROGRAMS
from ..bench.programs.standings import WaySummary, standings, summarize_ways
from ..bench.programs.ways import OUR_WAYS, PEER_WAYS, Timings, run_program
from ..bench.runner import Result, Runner
from ..bench.targets import Summary, summarize
from ..errors import BadArgument
from .console import DeviceOption, console, use_device

_VERDICT_STYLES = {"met": "green", "missed": "red", "failed": "red", "incomplete": "yellow"}


def bench(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CASE]...", help="Groups, programs, parts of case names, or all. Default: the usual."),
    ] = None,
    peers: Annotated[
        str, typer.Option(metavar="LIST", help=f"Some of {','.join(PEERS)}, or none. Default: all installed.")
    ] = "all",
    layout: Annotated[
        str,
        typer.Option(
            metavar="LIST", help="Some of 4k,1080p,odd,view,batch (64 of 480x270), a size as 640x480, or all."
        ),
    ] = "4k",
    seconds: Annotated[float, typer.Option(min=0, max=3600, help="Time spent per case and library.")] = 0.15,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")] = False,
    only_list: Annotated[bool, typer.Option("--list", help="List the cases, and run none.")] = False,
    device: DeviceOption = None,
) -> None:
    """Time lucidcv beside the peers installed here.

    Each result is checked first. A whole program is timed from frames on the host to its result on the host. For a
    single call, inputs are on the device and the call allocates its outputs. A time is the median of warm rounds of
    many calls and one wait. A speed-up is the peer's time over ours. The status is 1 if lucidcv fails a case.
    """
    if only_list:
        for program in PROGRAMS:
            print(f"{program.group:12}{program.name}")
        for case in cases.ALL:
            print(f"{case.group:12}{case.name}{'' if case in cases.USUAL else '  (on request)'}")
        return
    programs, chosen = cases.choose(names or [])
    layouts = [parse_layout(word) for word in dict.fromkeys(_words(layout, list(LAYOUTS)))]
    able = {name for case in chosen for name in case.entries}.union(PEER_WAYS if programs else ())
    wanted_peers = able.intersection(_peers(peers))
    use_device(device)
    runner = Runner(wanted_peers, seconds)
    libraries = {name: library.description for name, library in runner.libraries.items()}
    out = console()
    out.quiet = as_json
    for name, description in (libraries | {name: f"absent: {why}" for name, why in runner.absent.items()}).items():
        out.print(f"{name:9}{description}")
    kind = runner.device.kind
    timings = [run_program(program, runner.libraries, seconds) for program in programs]
    ways = list(summarize_ways(timings, kind))
    if timings:
        out.print("", _programs_table(timings, kind), *_program_notes(timings), "", _ways_table(ways), sep="\n")
    results: list[Result] = []
    for _, group in groupby((case for case in chosen if case.suits(runner.device)), lambda case: case.group):
        rows = [runner.run(case, one) for case in group for one in (layouts if case.has_layout else layouts[:1])]
        results += rows
        out.print("", _results_table(rows), *_notes(rows), sep="\n")
    summaries = list(summarize(results, cases.ALL, kind))
    if summaries:
        out.print("", _summary_table(summaries))
    if as_json:
        report = {"device": str(runner.device), "libraries": libraries, "absent": runner.absent}
        judged = [asdict(one) | {"standings": standings(one, kind)} for one in timings]
        measured = {"programs": judged, "program_summary": ways, "cases": results, "summary": summaries}
        print(json.dumps(report | measured, default=asdict, indent=1))
    if "failed" in [one.status for one in timings] + [result.status for result in results]:
        raise typer.Exit(1)


def _words(text: str, everything: Sequence[str]) -> Sequence[str]:
    return everything if text == "all" else [word.strip() for word in text.split(",")]


def _peers(text: str) -> list[str]:
    known = {name.lower(): name for name in PEERS}
    words = [] if text == "none" else [word.lower() for word in _words(text, list(PEERS))]
    for word in words:
        if word not in known:
            raise BadArgument(f"{word!r} is not a peer; choose among {', '.join(PEERS)}, or none")
    return [known[word] for word in words]


def _table(left: Sequence[str], right: Sequence[str]) -> Table:
    columns = [*map(Column, left), *(Column(title, justify="right") for title in right)]
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)


def _programs_table(results: Sequence[Timings], device_kind: str) -> Table:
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


def _program_notes(results: Sequence[Timings]) -> list[str]:
    notes = []
    for timings in results:
        notes += [f"  {timings.name}, {way}: {why}" for way, why in timings.errors.items()]
        if functions := dict.fromkeys(name for names in timings.left_to_cv2.values() for name in names):
            notes.append(f"  {timings.name}: lucidcv left to cv2 {', '.join(functions)}")
    return notes


def _ways_table(summaries: Sequence[WaySummary]) -> Table:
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


def _results_table(results: Sequence[Result]) -> Table:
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


def _notes(results: Sequence[Result]) -> list[str]:
    notes = []
    for result in results:
        notes += [f"  {result.name}, {name}: {why}" for name, why in result.errors.items()]
        if figures := [f"{name.replace('_', ' ')} {round(value, 1):,}" for name, value in result.figures.items()]:
            notes.append(f"  {result.name}: {', '.join(figures)}")
    return notes


def _summary_table(summaries: Sequence[Summary]) -> Table:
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


def _verdict(verdict: str) -> Text:
    return Text(verdict, _VERDICT_STYLES[verdict])


def _time(duration: float | None) -> str:
    return f"{duration:,.{int(duration < 100)}f}" if duration else ""


def _speedup(ratio: float | None) -> Text:
    if ratio is None:
        return Text()
    return Text(f"{ratio:.2f}x loss", "red") if ratio < 1 else Text(f"{ratio:,.{1 + (ratio < 10)}f}x")
