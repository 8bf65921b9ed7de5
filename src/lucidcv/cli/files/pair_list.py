"""Reads a list of pairs: two file names to a line, as COLMAP and hloc write it or a spreadsheet saves it."""

from __future__ import annotations

import csv
import difflib
import math
import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import dropwhile
from pathlib import Path, PurePosixPath

import charset_normalizer

from . import arrays, photographs
from .access import BadFile, reading, size_of

#: Several million pairs.
MOST_BYTES = 256 << 20
_MOST_HEADINGS = 20
_LONGEST_LINE = 10_000
# Names that are parted by several kinds of delimiter are looked for in this many characters of a line.
_LONGEST_LOOSE_LINE = 2000
# A heading's word with this similarity to a file's name, by difflib's ratio, is taken for a misspelt name.
_MISSPELT = 0.85
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_DELIMITERS = " \t,;|"
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|$)")
_NUMBER = re.compile(r"[-+]?[\d.,]+")
_FILE_SUFFIX = re.compile("|".join(map(re.escape, photographs.SUFFIXES + arrays.SUFFIXES)), re.IGNORECASE)
_ANY_SUFFIX = re.compile(r"\w\.[a-z]\w{0,4}$", re.IGNORECASE)


def read_pairs(path: Path, names: Collection[str]) -> list[tuple[str, str]]:
    """The listed pairs of two different `names`, each once. The list is sorted, and so is each pair."""
    with reading(path) as file:
        if (size := size_of(file)) > MOST_BYTES:
            raise BadFile(path, f"has {size:,} bytes, and the limit for a list of pairs is {MOST_BYTES:,}")
        # File names are not prose, so every encoding is tried, however odd its text looks.
        texts = charset_normalizer.from_bytes(file.read(size), threshold=math.inf, cp_isolation=_ENCODINGS)
    failures = []
    for text in texts:
        try:
            return _parse(path, str(text), names)
        except BadFile as failure:
            failures.append(failure)
    raise failures[0] if failures else BadFile(path, "is not text in a known encoding; save it as UTF-8")


def _parse(path: Path, text: str, names: Collection[str]) -> list[tuple[str, str]]:
    known = {_comparable(name): name for name in names}
    example = f"a line is like {' '.join(sorted(names)[:2])!r}"
    pairs: set[tuple[str, ...]] = set()
    headings = 0
    for number, found in enumerate(_LINE.finditer(text), 1):
        line = found[1]
        readings = _readings(line, known) if len(line) <= _LONGEST_LINE else set()
        if len(readings) == 1:
            pairs |= readings
        elif line.lstrip().startswith("#") or not line.strip(_DELIMITERS + '"\xa0\f\x1a'):
            continue
        elif not pairs and headings < _MOST_HEADINGS and _is_heading(line[:_LONGEST_LINE], known):
            headings += 1
        else:
            fault = "can be split in several ways; quote the names" if readings else "is not two of the folder's files"
            cure = example if pairs else f"{example}, and a heading can start with #"
            raise BadFile(path, f"line {number}, {line.strip()[:200]!r}, {fault}; {cure}")
    if not pairs:
        raise BadFile(path, f"lists no pair; {example}")
    return sorted((first, second) for first, second in pairs if first != second)


def _readings(line: str, known: dict[str, str]) -> set[tuple[str, ...]]:
    """Names may hold any delimiter, so a line is split wherever that gives two files. A score or a note may follow."""
    return {
        tuple(sorted(known[cell] for cell in cells[:2]))
        for cells in _splits(line)
        if len(cells) >= 2 and cells[0] in known and cells[1] in known and not _FILE_SUFFIX.search(" ".join(cells[2:]))
    }


def _is_heading(line: str, known: Collection[str]) -> bool:
    """Whether a line that names no pair was not meant to, either."""
    names = [PurePosixPath(name.casefold()) for name in known]
    spellings = {spelling for name in names for spelling in (name.stem, name.name, str(name.with_suffix("")))}

    def is_like_a_name(cell: str) -> bool:
        return bool(_ANY_SUFFIX.search(cell) or difflib.get_close_matches(cell.casefold(), spellings, 1, _MISSPELT))

    is_like_a_pair = (len(cells) >= 2 and all(map(is_like_a_name, cells[:2])) for cells in _splits(line))
    return not (_FILE_SUFFIX.search(line) or any(is_like_a_pair))


def _splits(line: str) -> Iterator[list[str]]:
    for delimiter in filter(line.__contains__, _DELIMITERS):
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error:
            continue
        filled = [name for name in map(_comparable, cells) if name]
        # An index or a score may come first, but before a space it could be the start of a name.
        yield filled if delimiter == " " else list(dropwhile(_NUMBER.fullmatch, filled))
    for gap in re.finditer(r"[\s,;|]+", line[:_LONGEST_LOOSE_LINE]):
        yield [_comparable(line[: gap.start()]), _comparable(line[gap.end() :])]


def _comparable(name: str) -> str:
    """One spelling for macOS's accents, Windows's separators and `find`'s prefix."""
    return unicodedata.normalize("NFC", name.strip()).replace("\\", "/").removeprefix("./")
