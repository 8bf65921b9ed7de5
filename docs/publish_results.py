"""Rewrites the tables of performance.md and the README's chart from the benchmark's JSON. Needs Matplotlib.

python docs/publish_results.py GPU.json CPU.json POCL.json      each may be several files, joined by commas
"""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt

DOCS = Path(__file__).parent
MARK = "<!-- The rest of this page is written by publish_results.py from the benchmark's JSON. -->\n"
OURS = "lucidcv"
USUAL_LAYOUT = "4k"
PEER_WAYS, OUR_WAYS = ("cv2", "cv2.UMat"), ("arrays", "UMats")
CHARTED_GROUPS = ("match", "feature", "image", "fused", "element", "reduce")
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


def programs(report: Report) -> str:
    """Each whole program's four times, and then the two ways of ours over all programs."""
    if not report["programs"]:
        return ""
    peers = [way for way in PEER_WAYS if way in report["libraries"]]

    def milliseconds(program: Report, way: str) -> str:
        time = program["milliseconds"].get(way)
        return "fails" * (way in program["errors"]) if time is None else f"{time:,.{int(time < 100)}f}"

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
        [row["group"], row["peer"], row["target"], row["verdict"], ratio(row["geometric_mean"]), ratio(row["least"])]
        for row in in_main_layout(report["summary"])
        if row["measured"]
    ]
    return table(["Group", "Over", "Target", "Verdict", "Mean", "Least"], rows, text_columns=4)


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
            cell = f"{ratio(row['geometric_mean'])} ({ratio(row['least'])})"
            rows.setdefault(f"{row['group']} over {row['peer']}", {})[row["layout"]] = cell
    if not rows:
        return ""
    names = list(dict.fromkeys(layout for cells in rows.values() for layout in cells))
    return table(["Mean (least)", *names], ([group, *map(cells.get, names)] for group, cells in rows.items()))


def section(title: str, report: Report, *tables: Callable[[Report], str]) -> str:
    versions = "\n".join(f"- {name} {description}" for name, description in report["libraries"].items())
    return "\n\n".join([f"## {title}", versions, *filter(None, (make(report) for make in tables))])


def draw_chart(gpu: Report, cpu: Report) -> None:
    """Each case beside the peer that its target names."""
    plt.rcParams.update({"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": OURS})
    figure, panels = plt.subplots(1, 2, figsize=(9, 6), sharey=True, layout="constrained")
    for panel, report in zip(panels, (gpu, cpu), strict=True):
        peer_of = {row["group"].split()[0]: row["peer"] for row in report["summary"]}
        cases = [case for group in CHARTED_GROUPS for case in usual_cases(report) if case["group"] == group]
        speedups = [case["speedups"][peer_of[case["group"]]] for case in cases]
        colours = ["#2a7ab9" if speedup >= 1 else "#c8553d" for speedup in speedups]
        names = [f"{case['group']}: " * (case["group"] in ("match", "fused")) + case["name"] for case in cases]
        bars = panel.barh(names, [value - 1 for value in speedups], left=1, color=colours)
        panel.bar_label(bars, [ratio(speedup).strip("*") for speedup in speedups], padding=2, fontsize=8)
        panel.set(xscale="log", xlim=(min(0.9, min(speedups) / 2.2), max(speedups) * 2.5), ylim=(len(cases), -1))
        device = report["device"].partition(" (")[0]
        panel.set_title(f"{device}\nspeed-up over {peer_of['image']}; matching over {peer_of['match']}", fontsize=9)
        panel.axvline(1, color="black", linewidth=0.8)
        panel.xaxis.set_visible(False)
        panel.spines[:].set_visible(False)
        panel.tick_params(length=0)
    figure.supxlabel("Each panel has its own logarithmic scale.", fontsize=8)
    figure.savefig(DOCS / "images" / "speed.svg", metadata={"Date": None, "Creator": None})


def read(paths: str) -> Report:
    first, *others = (json.loads(Path(path).read_text("utf-8")) for path in paths.split(","))
    for other in others:
        first["libraries"] |= other["libraries"]
        for part in ("programs", "program_summary", "cases", "summary"):
            first[part] += other[part]
    return first


def main(*paths: str) -> None:
    gpu, cpu, pocl = map(read, paths)
    page = DOCS / "performance.md"
    sections = [
        section("GPU", gpu, programs, targets, times, layouts),
        section("CPU, with the `cpu` extra's runtime", cpu, programs, targets, times, layouts),
        section("CPU, with PoCL", pocl, programs, times),
    ]
    page.write_text(f"{page.read_text('utf-8').partition(MARK)[0]}{MARK}\n" + "\n\n".join(sections) + "\n", "utf-8")
    draw_chart(gpu, cpu)


if __name__ == "__main__":
    main(*sys.argv[1:])
