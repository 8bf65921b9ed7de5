"""A folder's files as a collection of descriptor sets, kept in the database and read from it as needed."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

from ..errors import BadArgument
from ..types import F32, U8, HostArray
from .changes import Folder
from .console import complain, counted
from .feature_reader import FeatureReader
from .files import arrays, photographs
from .files.access import BadFile
from .files.colmap import Database, Image
from .match_options import Norm
from .read_ahead import read_ahead

# The name under which a database records the descriptors that its files must have.
_KIND = "width and is_binary"


def find_files(folder: Path) -> list[str]:
    """The photographs in a folder and below it, or its descriptor files if those are more. Hidden files don't count."""
    if not os.path.isdir(folder):
        raise BadFile(folder, "is not a folder")
    names: list[str] = []
    roots = [folder.resolve()]
    for parent, folders, files in os.walk(
        folder, onerror=lambda failure: _skip(f"{failure.filename}: {failure.strerror}"), followlinks=True
    ):
        folders[:] = [
            name for name in sorted(folders) if not name.startswith(".") and _should_walk(Path(parent, name), roots)
        ]
        names += [Path(parent, name).relative_to(folder).as_posix() for name in files if not name.startswith(".")]
    pictures, descriptors = (
        sorted(name for name in names if name.lower().endswith(kind.SUFFIXES)) for kind in (photographs, arrays)
    )
    taken, left = sorted((pictures, descriptors), key=len, reverse=True)
    if len(taken) < 2:
        raise BadFile(folder, "holds fewer than two photographs or descriptor files (.npy, .npz, .fvecs, .bvecs)")
    if left:
        kinds = ("photographs", "descriptor files")[:: 1 if taken is pictures else -1]
        complain(f"{folder}: matching its {len(taken)} {kinds[0]}, and not its {len(left)} {kinds[1]}")
    return taken


def store_features(
    database: Database, folder: Folder, names: Sequence[str], reader: FeatureReader, on_done: Callable[[], None]
) -> Iterator[str]:
    """Bring the database up to date with the files, and yield the names of those that can be read."""
    known, kind, without_points = database.images(), database.recorded(_KIND), 0
    digests = folder.digests([name for name in names if name in known])
    unchanged = {name for name, digest in digests.items() if digest == known[name].digest}
    unread = [name for name in names if name not in unchanged]
    with closing(read_ahead(unread, partial(folder.prepare, reader=reader), folder.pixels)) as prepared:
        for name in names:
            path = folder.path / name
            try:
                if name not in unchanged:
                    features, digest = next(prepared).result()()
                    rows, width = features.descriptors.shape
                    if kind and rows:
                        _check_fit(path, width, features.descriptors.dtype.str, kind, reader.norm)
                    if database.store_image(name, digest, features):
                        complain(f"{path} has changed, so its pairs are matched again")
                    without_points += features.points is None and features.descriptors.size > 0
            except BadFile as failure:
                _skip(str(failure))
            else:
                yield name
            on_done()
    if without_points:
        complain(
            f"{counted(without_points, 'file has', 'files have')} no keypoints, which COLMAP needs to reconstruct; "
            "numpy.savez(file, descriptors=..., keypoints=...) stores them"
        )


class Collection:
    """The files whose descriptors can be matched with each other: those of the commonest width."""

    def __init__(self, database: Database, folder: Path, names: Sequence[str], norm: Norm | None) -> None:
        self._database = database
        stored = database.images()
        kinds = Counter((stored[name].width, stored[name].is_binary) for name in names if stored[name].rows)
        if len(names) < 2 or not kinds:
            raise BadArgument(f"{folder} has fewer than two readable files, or none with a feature")
        # Settled once, so that files added later cannot change how pairs are matched.
        kind = _, is_binary = database.settled(_KIND, kinds.most_common(1)[0][0])
        self.norm = norm or Norm.default_for(is_binary)
        self.names: list[str] = []
        for name in names:
            try:
                if stored[name].rows:
                    _check_fit(folder / name, stored[name].width, stored[name].dtype, kind, norm)
                self.names.append(name)
            except BadFile as failure:
                _skip(str(failure))
                database.remove_image(name)
        #: The pairs that changed files had, whether or not this run would ask for them.
        self.stale = database.stale_pairs()
        #: The sets' numbers: first of `names`, and then of the other files in stale pairs.
        self.numbers = {name: number for number, name in enumerate(dict.fromkeys(chain(self.names, *self.stale)))}
        self.images: list[Image] = [stored[name] for name in self.numbers]
        self._dtype = U8 if all(image.dtype == U8.str for image in self.images) else F32

    def __len__(self) -> int:
        return len(self.images)

    def __getitem__(self, number: int) -> HostArray:
        return self._database.descriptors(self.images[number]).astype(self._dtype, copy=False)


def _should_walk(folder: Path, roots: list[Path]) -> bool:
    """A link is followed only if its target overlaps none of the `roots` walked so far. It is then added to them."""
    if not os.path.islink(folder):
        return True
    target = Path(os.path.realpath(folder))
    if any(target.is_relative_to(root) or root.is_relative_to(target) for root in roots):
        return False
    roots.append(target)
    return True


def _check_fit(path: Path, width: int, dtype: str, kind: Sequence[int], wanted: Norm | None) -> None:
    usual_width, is_binary = kind
    counts_bits = (wanted or Norm.default_for(bool(is_binary))).counts_bits
    if width != usual_width or (counts_bits and dtype != U8.str):
        usual = f"{usual_width} {'bytes' if counts_bits else 'values'}"
        raise BadFile(path, f"its descriptors have {width} values, unlike the others' {usual}")


def _skip(reason: str) -> None:
    complain(f"skipping {reason}")
