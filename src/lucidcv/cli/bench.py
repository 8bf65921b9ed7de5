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
from ..bench.runner import Result, Runner
from ..bench.targets import Summary, summarize
from ..errors import BadArgument
from .console import DeviceOption, console, use_device

_VERDICT_STYLES = {"met": "green", "missed": "red", "failed": "red", "incomplete": "yellow"}


def bench(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CASE]...", help="Groups, parts of case names, or all. Default: the usual cases."),
    ] = None,
    peers: Annotated[
        str, typer.Option(metavar="LIST", help="Some of cv2,cv2.UMat,torch,faiss, or none. Default: all installed.")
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

    Each result is checked first. Inputs are on the device, outputs are allocated by the call, and a time is the median
    of warm rounds of many calls and one wait. A speed-up is the peer's time over ours. The status is 1 if a case fails.
    """
    if only_list:
        for case in cases.ALL:
            print(f"{case.group:12}{case.name}{'' if case in cases.USUAL else '  (on request)'}")
        return
    chosen = cases.choose_cases(names or [])
    layouts = [parse_layout(word) for word in dict.fromkeys(_words(layout, list(LAYOUTS)))]
    wanted_peers = _peers(peers)
    use_device(device)
    runner = Runner(chosen, wanted_peers, seconds)
    libraries = {name: library.description for name, library in runner.libraries.items()}
    out = console()
    out.quiet = as_json
    for name, description in (libraries | {name: f"absent: {why}" for name, why in runner.absent.items()}).items():
        out.print(f"{name:9}{description}")
    results: list[Result] = []
    for _, group in groupby((case for case in chosen if case.suits(runner.device)), lambda case: case.group):
        rows = [runner.run(case, one) for case in group for one in (layouts if case.has_layout else layouts[:1])]
        results += rows
        out.print("", _results_table(rows), *_notes(rows), sep="\n")
    summaries = list(summarize(results, cases.ALL, runner.device.kind))
    if summaries:
        out.print("", _summary_table(summaries))
    if as_json:
        report = {"device": str(runner.device), "libraries": libraries, "absent": runner.absent}
        print(json.dumps(report | {"cases": results, "summary": summaries}, default=asdict, indent=1))
    if any(result.status == "failed" for result in results):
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
    table = _table(["summary", "layout", "over", "target"], ["mean", "least", "cases", "verdict"])
    for summary in summaries:
        table.add_row(
            summary.group,
            summary.layout,
            summary.peer,
            summary.target,
            _speedup(summary.geometric_mean),
            _speedup(summary.least),
            f"{summary.measured}/{summary.cases}",
            Text(summary.verdict, _VERDICT_STYLES[summary.verdict]),
        )
    return table


def _time(microseconds: float | None) -> str:
    return f"{microseconds:,.{int(microseconds < 100)}f}" if microseconds else ""


def _speedup(ratio: float | None) -> Text:
    if ratio is None:
        return Text()
    return Text(f"{ratio:.2f}x loss", "red") if ratio < 1 else Text(f"{ratio:,.{1 + (ratio < 10)}f}x")
