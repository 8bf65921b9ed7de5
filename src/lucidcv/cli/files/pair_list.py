"""Reads a list of pairs: two file names to a line, as COLMAP and hloc write it or a spreadsheet saves it."""

from __future__ import annotations

import codecs
import csv
import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import dropwhile
from pathlib import Path, PurePosixPath

from .access import BadFile, reading

_DELIMITERS = " \t,;|"
_NUMBER = re.compile(r"[-+]?[\d.,]+")


def read_pairs(path: Path, names: Collection[str]) -> list[tuple[str, str]]:
    """Each pair of two different `names` once, in sorted order, as is each pair's first and second."""
    with reading(path) as file:
        text = _decoded(file.read())
    known = {_comparable(name): name for name in names}
    suffixes = {PurePosixPath(name).suffix.lower() for name in names}

    def names_a_file(text: str) -> bool:
        return any(suffix in text.lower() for suffix in suffixes)

    pairs: set[tuple[str, str]] = set()
    for number, line in enumerate(text.splitlines(), 1):
        # Names may hold any delimiter, so a line is split wherever that gives two files. A score or a note may follow.
        readings = {
            tuple(sorted(known[cell] for cell in cells[:2]))
            for cells in _splits(line)
            if len(cells) >= 2 and cells[0] in known and cells[1] in known and not names_a_file(" ".join(cells[2:]))
        }
        if len(readings) == 1:
            first, second = readings.pop()
            pairs.add((first, second))
            continue
        is_heading = not pairs and not names_a_file(line)
        if not (is_heading or line.lstrip().startswith("#") or not line.strip(_DELIMITERS + '"\xa0')):
            fault = "can be split in several ways; quote the names" if readings else "is not two of the folder's files"
            raise BadFile(path, f"line {number}, {line.strip()[:200]!r}, {fault}; a line is like {_example(names)!r}")
    if not pairs:
        raise BadFile(path, f"lists no pair; a line is like {_example(names)!r}")
    return sorted(pair for pair in pairs if pair[0] != pair[1])


def _decoded(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")  # a wrong guess names no file, and is reported


def _splits(line: str) -> Iterator[list[str]]:
    for delimiter in _DELIMITERS:
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error:
            continue
        filled = [name for name in map(_comparable, cells) if name]
        # An index or a score may come first, but before a space it could be the start of a name.
        yield filled if delimiter == " " else list(dropwhile(_NUMBER.fullmatch, filled))
    for gap in re.finditer(r"[\s,;|]+", line[:2000]):
        yield [_comparable(line[: gap.start()]), _comparable(line[gap.end() :])]


def _comparable(name: str) -> str:
    """One spelling for macOS's accents, Windows's separators and `find`'s prefix."""
    return unicodedata.normalize("NFC", name.strip()).replace("\\", "/").removeprefix("./")


def _example(names: Collection[str]) -> str:
    return " ".join(sorted(names)[:2])
