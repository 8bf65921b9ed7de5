"""Rewrites the parts of the docs that come from the support records: `python docs/generate.py`."""

from collections import defaultdict
from pathlib import Path

from lucidcv.dispatch.differences import differences_of
from lucidcv.dispatch.families import load_all
from lucidcv.dispatch.support import RECORDS, Support
from lucidcv.types import depth_name

load_all()  # which registers the records
DOCS = Path(__file__).parent
MARK = "<!-- The rest of this page is written by generate.py from the support records. -->\n"


def function_table() -> str:
    names: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name in sorted(RECORDS, key=str.lower):
        names[_cells(RECORDS[name])].append(name)
    rows = [f"| {_listed(group)} | {' | '.join(cells)} |" for cells, group in names.items()]
    return "\n".join(["| Function | Depths | Channels | Modes | Difference from cv2 |", "|---|---|---|---|---|", *rows])


def differences() -> str:
    names: dict[str, list[str]] = defaultdict(list)
    for name in sorted(RECORDS, key=str.lower):
        for sentence in differences_of(name):
            names[sentence].append(name)
    sentences: dict[str, list[str]] = defaultdict(list)
    for sentence, group in names.items():
        sentences[_listed(group)].append(_escaped(sentence))
    rows = [f"| {group} | {' '.join(texts)} |" for group, texts in sentences.items()]
    return "\n".join(["| Function | Difference |", "|---|---|", *rows])


def pages() -> dict[Path, str]:
    """Each page as it should be."""
    parts = {DOCS / "functions.md": function_table(), DOCS / "differences.md": differences()}
    return {page: f"{page.read_text('utf-8').partition(MARK)[0]}{MARK}\n{part}\n" for page, part in parts.items()}


def _cells(support: Support) -> tuple[str, ...]:
    channels = "any" if support.channels is None else " ".join(map(str, support.channels))
    looser = dict.fromkeys(str(example.tolerance) for example in support.examples if example.tolerance)
    looser.pop(str(support.tolerance), None)
    tolerance = "; in some modes ".join(filter(None, [str(support.tolerance), " or ".join(looser)]))
    if not support.agrees_by_element:
        tolerance = "[as listed](differences.md#individual-functions)"
    return " ".join(map(depth_name, support.depths)), channels, _escaped(support.modes), tolerance


def _listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _escaped(text: str) -> str:
    return text.replace("|", "\\|")


if __name__ == "__main__":
    for path, content in pages().items():
        path.write_text(content, "utf-8")
