"""Rewrites the tables of the README, performance.md and timings.md from the benchmark's JSON.

python docs/publish_results.py GPU.json CPU.json POCL.json      each may be several files, joined by commas
"""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from lucidcv.bench.targets import averages

DOCS = Path(__file__).parent
START, END = "<!-- Written by docs/publish_results.py from the benchmark's JSON. -->\n", "<!-- End of that. -->\n"
OURS = "lucidcv"
USUAL_LAYOUT = "4k"
PEER_WAYS, OUR_WAYS = ("cv2", "cv2.UMat"), ("arrays", "UMats")
HEADLINE_GROUPS = {"image": "Filters, warps and colours", "element": "Element-wise", "ordinary": "Other usual calls"}
Report = dict[str, Any]


def table(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    rule = ["---"] * text_columns + ["--:"] * (len(header) - text_columns)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def ratio(speedup: float | None) -> str:
    if speedup is None:
        return ""
    text = f"{speedup:,.{(speedup < 100) + (speedup < 10)}f}x"
    return f"**{text}**" if speedup < 1 else text


def in_main_layout(rows: list[Report]) -> list[Report]:
    """Each group's rows in the usual layout, or in the only one that it was run in."""
    usual = {row["group"] for row in rows if row["layout"] == USUAL_LAYOUT}
    return [row for row in rows if row["layout"] in (None, USUAL_LAYOUT) or row["group"] not in usual]


def usual_cases(report: Report) -> list[Report]:
    return [case for case in in_main_layout(report["cases"]) if case["status"] == "ok"]


def milliseconds(program: Report, way: str) -> str:
    time = program["milliseconds"].get(way)
    return "fails" * (way in program["errors"]) if time is None else f"{time:,.{int(time < 100)}f}"


def programs(report: Report) -> str:
    """Each whole program's four times, and then the two ways of ours over all programs."""
    if not report["programs"]:
        return ""
    peers = [way for way in PEER_WAYS if way in report["libraries"]]

    def ours(program: Report, way: str) -> list[str]:
        standing = program["standings"][way]
        verdict = f"{standing['target']:g}x, {standing['verdict']}"
        return [milliseconds(program, way), ratio(standing["speedup"]), verdict]

    header = ["Program", *(f"{peer}, ms" for peer in peers)]
    header += [title for way in OUR_WAYS for title in (f"Ours on {way}, ms", "Speed-up", "Target")]
    rows = [
        [program["name"], *(milliseconds(program, peer) for peer in peers)]
        + [cell for way in OUR_WAYS for cell in ours(program, way)]
        for program in report["programs"]
    ]
    means = [
        [row[key] for key in ("way", "over", "target", "verdict")]
        + [ratio(row["geometric_mean"]), ratio(row["median"]), f"{ratio(row['least'])} ({row['worst']})"]
        for row in report["program_summary"]
        if row["measured"]
    ]
    means_header = ["Programs on", "Over", "Target", "Verdict", "Mean", "Median", "Least"]
    return f"{table(header, rows)}\n\n{table(means_header, means, text_columns=4)}"


def targets(report: Report) -> str:
    rows = [
        [row[key] for key in ("group", "peer", "target", "verdict")]
        + [ratio(row[key]) for key in ("geometric_mean", "median", "least")]
        for row in in_main_layout(report["summary"])
        if row["measured"]
    ]
    return table(["Group", "Over", "Target", "Verdict", "Mean", "Median", "Least"], rows, text_columns=4)


def times(report: Report) -> str:
    cases = usual_cases(report)
    peers = [peer for peer in report["libraries"] if any(peer in case["speedups"] for case in cases)]

    def remarks(case: Report) -> str:
        notes = [f"{ratio(speedup)} {name}" for name, speedup in case["speedups"].items() if name not in peers]
        if case["group"] == "growth":
            figures = case["figures"]
            memory = (f"{figures[f'peak_{side}_megabytes']:,.1f} MB on the {side}" for side in ("host", "device"))
            notes += [f"sets of {figures['descriptors_per_set']}", *memory]
        return ", ".join(notes)

    rows = [
        [
            f"{case['group']}: {case['name']}" + f", {case['layout']}" * (case["layout"] not in (None, USUAL_LAYOUT)),
            f"{case['microseconds'][OURS]:,.0f}",
            *(ratio(case["speedups"].get(peer)) for peer in peers),
            remarks(case),
        ]
        for case in cases
    ]
    header = ["Case", "µs", *(f"Over {peer}" for peer in peers), "Also"]
    columns = len(header) - (not any(row[-1] for row in rows))
    return table(header[:columns], (row[:columns] for row in rows))


def layouts(report: Report) -> str:
    rows: dict[str, dict[str, str]] = {}
    main = in_main_layout(report["summary"])
    for row in report["summary"]:
        if row not in main:
            cell = ", ".join(ratio(row[key]) for key in ("geometric_mean", "median", "least"))
            rows.setdefault(f"{row['group']} over {row['peer']}", {})[row["layout"]] = cell
    if not rows:
        return ""
    names = list(dict.fromkeys(layout for cells in rows.values() for layout in cells))
    return table(
        ["Mean, median, least", *names],
        ([group, *(cells.get(name, "") for name in names)] for group, cells in rows.items()),
    )


def section(title: str, report: Report, *tables: Callable[[Report], str]) -> str:
    versions = "\n".join(f"- {name} {description}" for name, description in report["libraries"].items())
    return "\n\n".join([f"## {title}", versions, *filter(None, (make(report) for make in tables))])


def headline_programs(gpu: Report, cpu: Report) -> str:
    """Each program's speed-ups, with the peers' times on the GPU's machine for scale."""
    columns = [(report, way) for report in (gpu, cpu) for way in OUR_WAYS]
    rows = [
        [program["name"], *(milliseconds(program, peer) for peer in PEER_WAYS)]
        + [ratio(report["programs"][place]["standings"][way]["speedup"]) for report, way in columns]
        for place, program in enumerate(gpu["programs"])
    ]
    summaries = [next(row for row in report["program_summary"] if row["way"] == way) for report, way in columns]
    for title, key in (("*Geometric mean*", "geometric_mean"), ("*Median*", "median")):
        rows.append([title, "", "", *(ratio(summary[key]) for summary in summaries)])
    ours = [f"{side}: {way}" for side in ("GPU", "CPU") for way in ("import only", "UMats")]
    return table(["Program", *(f"{peer}, ms" for peer in PEER_WAYS), *ours], rows)


def headline_calls(gpu: Report) -> str:
    peers = ("cv2", "cv2.UMat", "NPP")

    def cell(group: str, peer: str) -> str:
        cases = [case for case in usual_cases(gpu) if case["group"] == group and peer in case["speedups"]]
        mean, median, _ = averages([case["speedups"][peer] for case in cases])
        return f"{ratio(mean)} / {ratio(median)} ({len(cases)})" if cases else ""

    rows = [[title, *(cell(group, peer) for peer in peers)] for group, title in HEADLINE_GROUPS.items()]
    return table(["Single calls on the GPU: mean / median (cases)", *(f"Over {peer}" for peer in peers)], rows)


def rewrite(page: Path, *parts: str) -> None:
    before, _, rest = page.read_text("utf-8").partition(START)
    page.write_text("\n\n".join([before + START.rstrip(), *parts, END + rest.partition(END)[2]]), "utf-8")


def read(paths: str) -> Report:
    first, *others = (json.loads(Path(path).read_text("utf-8")) for path in paths.split(","))
    for other in others:
        first["libraries"] |= other["libraries"]
        for part in ("programs", "program_summary", "cases", "summary"):
            first[part] += other[part]
    return first


def main(*paths: str) -> None:
    gpu, cpu, pocl = map(read, paths)
    machines = {"GPU": gpu, "CPU, with the `cpu` extra's runtime": cpu, "CPU, with PoCL": pocl}
    rewrite(DOCS.parent / "README.md", headline_programs(gpu, cpu), headline_calls(gpu))
    rewrite(DOCS / "performance.md", *(section(*machine, programs, targets, layouts) for machine in machines.items()))
    rewrite(DOCS / "timings.md", *(section(*machine, times) for machine in machines.items()))


if __name__ == "__main__":
    main(*sys.argv[1:])
