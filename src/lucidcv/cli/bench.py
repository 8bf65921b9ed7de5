"""`lucidcv bench`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Annotated

import typer

from ..bench import cases
from ..bench.layouts import LAYOUTS, parse_layout
from ..bench.libraries import PEERS
from ..bench.programs import PROGRAMS
from ..bench.programs.standings import standings, summarize_ways
from ..bench.programs.ways import PEER_WAYS, run_program
from ..bench.runner import Result, Runner
from ..bench.targets import summarize
from ..errors import BadArgument
from .bench_tables import program_notes, programs_table, result_notes, results_table, summary_table, ways_table
from .console import DeviceOption, console, use_device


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
        out.print("", programs_table(timings, kind), *program_notes(timings), "", ways_table(ways), sep="\n")
    results: list[Result] = []
    for _, group in groupby((case for case in chosen if case.suits(runner.device)), lambda case: case.group):
        rows = [runner.run(case, one) for case in group for one in (layouts if case.has_layout else layouts[:1])]
        results += rows
        out.print("", results_table(rows), *result_notes(rows), sep="\n")
    summaries = list(summarize(results, cases.ALL, kind))
    if summaries:
        out.print("", summary_table(summaries))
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
