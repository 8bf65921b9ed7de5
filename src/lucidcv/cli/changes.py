"""What has become of a database's files since its last run, and whether this is their folder at all."""

from __future__ import annotations

import hashlib
import math
import os
import stat
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from .console import complain
from .feature_reader import FeatureReader, is_photograph
from .files.access import BadFile, explaining, reading
from .files.colmap import Database, Image
from .files.features import Features
from .files.photographs import header_of

_MOST_NAMED = 5


class Folder:
    """A folder's files by name, each hashed at most once."""

    def __init__(self, path: Path, names: Sequence[str]) -> None:
        self.path, self.names = path, names
        self._digests: dict[str, str] = {}

    def digest(self, name: str) -> str:
        if name not in self._digests:
            self._version(name)
            with reading(self.path / name) as file:
                self._digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
        return self._digests[name]

    def prepare(self, name: str, reader: FeatureReader) -> Callable[[], tuple[Features, str]]:
        """As `reader.prepare`, but the result has the file's digest too. A bad file is refused before it is hashed."""
        path, version = self.path / name, self._version(name)
        features = reader.prepare(path)
        if is_photograph(path):
            self.digest(name)

        def finish() -> tuple[Features, str]:
            found = features(), self.digest(name)
            if self._version(name) != version:
                raise BadFile(path, "is still being written; run the command again when it is whole")
            return found

        return finish

    def pixels(self, name: str) -> float:
        """How many pixels `prepare` will keep in memory, as far as the file's header tells."""
        if not is_photograph(self.path / name):
            return 0
        header = header_of(self.path / name)
        return math.prod(header.size) if header else math.inf

    def digests(self, names: Sequence[str]) -> dict[str, str]:
        """The digests of the files that can be read. The others are reported when their features are wanted."""
        found = {}
        for name in names:
            with suppress(BadFile):
                found[name] = self.digest(name)
        return found

    def _version(self, name: str) -> tuple[int, int]:
        """The size and time of a file, if it is one that the database can take."""
        path = self.path / name
        if name != name.encode(errors="replace").decode():
            raise BadFile(path, "its name is not valid Unicode, which the database needs; rename it")
        with explaining(path, "read"):
            status = path.stat()
        if not stat.S_ISREG(status.st_mode):  # a pipe would be waited for
            raise BadFile(path, "is not an ordinary file")
        return status.st_size, status.st_mtime_ns


@dataclass
class _Changes:
    """The database's images, by what has become of their files."""

    #: How many give the features that they gave, under any name.
    same: int = 0
    changed: int = 0
    gone: list[str] = field(default_factory=list)
    #: The new name for each old one.
    renamed: dict[str, str] = field(default_factory=dict)


def follow_folder(database: Database, folder: Folder, reader: FeatureReader) -> None:
    """Refuse another folder's database. Otherwise follow the renamed files, and report those that have gone."""
    known = database.images()
    changes = _compare(database, known, folder, reader)
    if known and _is_another_folder(database, known, folder, changes):
        raise BadFile(
            database.path,
            f"holds the matches of other files than those in {folder.path} ({changes.same} of its {len(known)} are "
            f"there, and {changes.changed} differ); choose another --output",
        )
    database.record("folder", _relative_path(folder.path, database.path))
    database.rename_images(changes.renamed)
    taken = set(changes.renamed.values())
    _report([f"{old} to {new}" for old, new in changes.renamed.items()], "renamed, with their pairs")
    _report([name for name in changes.gone if name in taken], "replaced by a renamed file, and dropped")
    _report([name for name in changes.gone if name not in taken], f"gone from {folder.path}, but kept with their pairs")


def _compare(database: Database, known: dict[str, Image], folder: Folder, reader: FeatureReader) -> _Changes:
    listed = set(folder.names)
    digests = folder.digests([name for name in known if name in listed])
    in_place = {name for name, image in known.items() if digests.get(name) == image.digest}
    # An unreadable file may well be the same.
    displaced = [name for name in known if name not in in_place and (name in digests or name not in listed)]
    changes = _Changes(same=len(in_place))
    if not displaced:
        return changes
    names_by_digest: dict[str, list[str]] = {}
    for name, digest in folder.digests([name for name in folder.names if name not in in_place]).items():
        names_by_digest.setdefault(digest, []).append(name)
    changes.renamed = {name: free.pop(0) for name in displaced if (free := names_by_digest.get(known[name].digest))}
    changes.same += len(changes.renamed)
    taken, present = set(changes.renamed.values()), set(digests.values())
    for name in displaced:
        if name in changes.renamed:
            continue
        if name in taken or name not in listed:
            changes.gone.append(name)
            changes.same += known[name].digest in present  # a second copy, as earlier versions left of a renamed file
            continue
        with suppress(BadFile):
            is_same = database.holds(known[name].id, reader.read(folder.path / name))
            changes.same += is_same
            changes.changed += not is_same
    return changes


def _is_another_folder(database: Database, known: dict[str, Image], folder: Folder, changes: _Changes) -> bool:
    """Another folder's files can pass for changed ones. So a folder at a new path must agree more closely."""
    if not changes.same or changes.changed > changes.same:
        return True
    recorded = database.recorded("folder")
    own = None if recorded is None else database.path.resolve().parent / recorded
    if own is not None and os.path.isdir(own):
        return not own.samefile(folder.path) and bool(changes.changed or changes.gone)
    # The folder or the database has moved, or the database is from before folders were recorded.
    has_new_files = bool(set(folder.names) - set(known) - set(changes.renamed.values()))
    return changes.changed + len(changes.gone) * has_new_files >= changes.same


def _relative_path(folder: Path, database: Path) -> str:
    """The path from the database to the folder, which stays right when the two are copied together."""
    try:
        return os.path.relpath(folder.resolve(), database.resolve().parent)
    except ValueError:  # on different drives
        return str(folder.resolve())


def _report(items: Sequence[str], fate: str) -> None:
    if items:
        more = f" and {len(items) - _MOST_NAMED} more" if len(items) > _MOST_NAMED else ""
        complain(f"files {fate}: {', '.join(items[:_MOST_NAMED])}{more}")
