"""A folder's files as a collection of descriptor sets, kept in the database and read from it as needed."""

from __future__ import annotations

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..errors import BadArgument
from ..types import F32, U8, HostArray
from .console import complain
from .features import FeatureReader, Norm
from .files import arrays, photographs
from .files.access import BadFile, reading
from .files.colmap import Database, Image


def find_files(folder: Path) -> list[str]:
    """The photographs in a folder and below it, or its descriptor files if those are more. Hidden files don't count."""
    if not folder.is_dir():
        raise BadFile(folder, "is not a folder")
    names: list[str] = []
    roots = [folder.resolve()]
    for parent, folders, files in os.walk(
        folder, onerror=lambda failure: _skip(f"{failure.filename}: {failure.strerror}"), followlinks=True
    ):
        folders[:] = [
            name for name in sorted(folders) if not name.startswith(".") and _enters(Path(parent, name), roots)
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


def store_features(database: Database, folder: Path, names: Iterable[str], reader: FeatureReader) -> Iterator[str]:
    """Bring the database up to date with the files, and yield the names of those that can be read."""
    known, without_points = database.images(), 0
    for name in names:
        path = folder / name
        try:
            if name != name.encode(errors="replace").decode():
                raise BadFile(path, "its name is not valid Unicode, which the database needs; rename it")
            digest = _digest(path)
            if name not in known or known[name].digest != digest:
                features = reader.read(path)
                if name in known:
                    complain(f"{path} has changed, so its pairs are matched again")
                database.add_image(name, digest, features)
                without_points += features.points is None and features.descriptors.size > 0
        except BadFile as failure:
            _skip(str(failure))
        else:
            yield name
    if without_points:
        complain(
            f"{without_points} files have no keypoints, which COLMAP needs to reconstruct; "
            "numpy.savez(file, descriptors=..., keypoints=...) stores them"
        )


def check_same_folder(database: Database, folder: Path) -> None:
    """Refuse the database of another folder, whose files of the same names would pass for changed ones."""
    known = database.images()
    for name, image in known.items():
        try:
            if _digest(folder / name) == image.digest:
                return
        except BadFile:
            continue
    if known:
        raise BadFile(
            database.path, f"holds the matches of other files than those in {folder}; choose another --output"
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
        width, is_binary = database.settled("width and is_binary", kinds.most_common(1)[0][0])
        self.norm = norm or (Norm.HAMMING if is_binary else Norm.L2)
        self.names: list[str] = []
        for name in names:
            image = stored[name]
            if not image.rows or (image.width == width and (image.dtype == U8.str or not self.norm.counts_bits)):
                self.names.append(name)
            else:
                usual = f"{width} {'bytes' if self.norm.counts_bits else 'values'}"
                _skip(f"{folder / name}: its descriptors have {image.width} values, unlike the others' {usual}")
                database.remove_image(name)
        self.images: list[Image] = [stored[name] for name in self.names]
        self._dtype = U8 if all(image.dtype == U8.str for image in self.images) else F32

    def __len__(self) -> int:
        return len(self.images)

    def __getitem__(self, number: int) -> HostArray:
        return self._database.descriptors(self.images[number]).astype(self._dtype, copy=False)


def _enters(folder: Path, roots: list[Path]) -> bool:
    """Whether to walk a subfolder. A link must lead clear of the `roots` walked so far, and becomes one of them."""
    if not os.path.islink(folder):
        return True
    target = folder.resolve()
    if any(target.is_relative_to(root) or root.is_relative_to(target) for root in roots):
        return False
    roots.append(target)
    return True


def _digest(path: Path) -> str:
    with reading(path) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _skip(reason: str) -> None:
    complain(f"skipping {reason}")
