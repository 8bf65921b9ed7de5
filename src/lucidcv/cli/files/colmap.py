"""A COLMAP database that is also the record of a job's progress.

COLMAP's tables follow https://colmap.github.io/database.html; it adds the others when it opens the file. Those named
`lucidcv_*` are ours: `job` holds the format's version and the settings, `features` the descriptors and each file's
digest, `cameras` what EXIF says of each camera, and `stale` the pairs that wait to be matched again. Every image, pair
and geometry is one transaction, so a kill leaves each either whole or absent. An image keeps its id for good, as
COLMAP's other tables and its reconstructions refer to it.
"""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...types import HostArray
from . import rigs
from .access import BadFile
from .cameras import Cameras
from .features import Features
from .geometries import Geometries
from .pair_ids import FIRST_ID, SECOND_ID, image_ids_of, pair_id_of

#: Raise this when our tables change their meaning. In format 1, photographs have the features of cv2's detectors with
#: their defaults. Such a database stays in that format, as its descriptors cannot be matched with the later kind.
FORMAT = 2
_READABLE_FORMATS = (1, 2)

# In SQL, whether a pair holds the given image.
_HAS_IMAGE = f"? IN ({FIRST_ID}, {SECOND_ID})"
_ARRAY = "rows INTEGER NOT NULL, cols INTEGER NOT NULL, data BLOB"
_OF_IMAGE = "image_id INTEGER PRIMARY KEY NOT NULL REFERENCES images(image_id) ON DELETE CASCADE"
_TABLES = {
    "cameras": "camera_id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, model INTEGER NOT NULL, width INTEGER NOT NULL, "
    "height INTEGER NOT NULL, params BLOB, prior_focal_length INTEGER NOT NULL",
    "images": "image_id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, name TEXT NOT NULL UNIQUE, "
    "camera_id INTEGER NOT NULL REFERENCES cameras(camera_id)",
    "keypoints": f"{_OF_IMAGE}, {_ARRAY}",
    "matches": f"pair_id INTEGER PRIMARY KEY NOT NULL, {_ARRAY}",
    "lucidcv_job": "name TEXT PRIMARY KEY NOT NULL, value TEXT NOT NULL",
    "lucidcv_features": f"{_OF_IMAGE}, digest TEXT NOT NULL, is_binary INTEGER NOT NULL, dtype TEXT NOT NULL, {_ARRAY}",
}


class Image(NamedTuple):
    """What the database knows of one file."""

    id: int
    digest: str
    is_binary: bool
    dtype: str
    rows: int
    width: int


@contextmanager
def open_database(path: Path, asked: Mapping[str, Any], defaults: Mapping[str, Any]) -> Iterator[Database]:
    """A new database, or that of an earlier run with the settings `asked` for. Any other file is left alone."""
    try:
        with closing(sqlite3.connect(path.absolute(), timeout=0)) as connection:
            yield Database(path, connection, asked, defaults)
    except sqlite3.Error as failure:
        reasons = {
            "SQLITE_BUSY": "another program has it open; close that, or choose another --output",
            "SQLITE_NOTADB": "is not a database; choose another --output",
        }
        status = getattr(failure, "sqlite_errorname", "")
        raise BadFile(path, reasons.get(status, f"{failure}; the pairs finished so far are kept")) from failure


class Database:
    def __init__(
        self, path: Path, connection: sqlite3.Connection, asked: Mapping[str, Any], defaults: Mapping[str, Any]
    ) -> None:
        self.path = path
        self._connection = connection
        self._execute = connection.execute
        self._execute("PRAGMA locking_mode = EXCLUSIVE")
        self._tables = {name for (name,) in self._execute("SELECT name FROM sqlite_master")}
        self._cameras = Cameras(connection, "frames" in self._tables)
        #: The format and the options of this job.
        self.settings = {"format": FORMAT, **defaults, **asked, **(self._checked_job(asked) if self._tables else {})}
        # A commit then costs an append and no flush, and survives the death of this process.
        self._execute("PRAGMA journal_mode = WAL")
        self._execute("PRAGMA synchronous = NORMAL")
        with connection:
            self._execute("BEGIN EXCLUSIVE")
            for name, columns in _TABLES.items():
                self._execute(f"CREATE TABLE IF NOT EXISTS {name} ({columns})")
            self._execute("DELETE FROM lucidcv_job WHERE NOT EXISTS (SELECT 1 FROM images)")
            connection.executemany(
                "INSERT OR IGNORE INTO lucidcv_job VALUES (?, ?)",
                [(name, json.dumps(value)) for name, value in self.settings.items()],
            )

    def settled(self, name: str, proposal: Any) -> Any:
        """The value that an earlier run gave to `name`, or else `proposal`, which then holds from now on."""
        with self._connection:
            self._execute("INSERT OR IGNORE INTO lucidcv_job VALUES (?, ?)", (name, json.dumps(proposal)))
        return self._job()[name]

    def recorded(self, name: str) -> Any:
        return self._job().get(name)

    def record(self, name: str, value: Any) -> None:
        if self.recorded(name) != value:
            with self._connection:
                self._execute("INSERT OR REPLACE INTO lucidcv_job VALUES (?, ?)", (name, json.dumps(value)))

    def images(self) -> dict[str, Image]:
        columns = "name, image_id, digest, is_binary, dtype, rows, cols"
        rows = self._execute(f"SELECT {columns} FROM images JOIN lucidcv_features USING (image_id)")
        return {name: Image(*rest) for name, *rest in rows}

    def holds(self, image_id: int, features: Features) -> bool:
        """Whether an image has these very keypoints and descriptors, so that its matches are theirs too."""
        found = self._execute(
            "SELECT k.rows, k.cols, k.data, f.rows, f.cols, f.data "
            "FROM keypoints AS k JOIN lucidcv_features AS f USING (image_id) WHERE image_id = ?",
            (image_id,),
        )
        return found.fetchone() == (*_keypoints(features), *_descriptors(features))

    def store_image(self, name: str, digest: str, features: Features) -> bool:
        """Add a file, or update its image in place. True if that has made the image's pairs stale."""
        with self._connection:
            self._execute("BEGIN")  # sqlite3 would not begin before a CREATE
            found = self._execute("SELECT image_id, camera_id FROM images WHERE name = ?", (name,)).fetchone()
            image_id, camera_id = found or self._add_image(name, features)
            is_stale = found is not None and not self.holds(image_id, features)
            if is_stale:
                self._execute("CREATE TABLE IF NOT EXISTS lucidcv_stale (pair_id INTEGER PRIMARY KEY NOT NULL)")
                self._execute(
                    f"INSERT OR IGNORE INTO lucidcv_stale SELECT pair_id FROM matches WHERE {_HAS_IMAGE}", (image_id,)
                )
                self._tables.add("lucidcv_stale")
                self._drop_matches(image_id)
            self._cameras.refit(image_id, camera_id, features, is_stale)
            self._execute("INSERT OR REPLACE INTO keypoints VALUES (?, ?, ?, ?)", (image_id, *_keypoints(features)))
            self._execute(
                "INSERT OR REPLACE INTO lucidcv_features VALUES (?, ?, ?, ?, ?, ?, ?)",
                (image_id, digest, bool(features.is_binary), features.descriptors.dtype.str, *_descriptors(features)),
            )
        return is_stale

    def rename_images(self, renamed: Mapping[str, str]) -> None:
        """Give images new names, all at once, as they may swap them. An image whose name is taken is removed."""
        with self._connection:
            for name in set(renamed.values()) - set(renamed):
                self._delete(name)
            # No relative name starts with a slash.
            for steps in ([(f"/{new}", old) for old, new in renamed.items()], [(n, f"/{n}") for n in renamed.values()]):
                self._connection.executemany("UPDATE images SET name = ? WHERE name = ?", steps)

    def remove_image(self, name: str) -> None:
        with self._connection:
            self._delete(name)

    def descriptors(self, image: Image) -> HostArray:
        (data,) = self._execute("SELECT data FROM lucidcv_features WHERE image_id = ?", (image.id,)).fetchone()
        return np.frombuffer(data, image.dtype).reshape(image.rows, image.width)

    def has_pair(self, first: Image, second: Image) -> bool:
        found = self._execute("SELECT 1 FROM matches WHERE pair_id = ?", (pair_id_of(first.id, second.id),))
        return found.fetchone() is not None

    def add_pair(self, first: Image, second: Image, matches: HostArray) -> None:
        """Store rows of (a keypoint of `first`, one of `second`). None at all still marks the pair as finished."""
        ordered = matches if first.id < second.id else matches[:, ::-1]
        pair_id = pair_id_of(first.id, second.id)
        with self._connection:
            self._execute("INSERT INTO matches VALUES (?, ?, ?, ?)", (pair_id, *_stored(ordered, "<u4")))
            if "lucidcv_stale" in self._tables:
                self._execute("DELETE FROM lucidcv_stale WHERE pair_id = ?", (pair_id,))

    def geometries(self) -> Geometries:
        self._tables.add("two_view_geometries")
        return Geometries(self._connection)

    def stale_pairs(self) -> list[tuple[str, str]]:
        """The names, in sorted order, of the pairs that a changed file has lost and not yet regained."""
        if "lucidcv_stale" not in self._tables:
            return []
        names = {image.id: name for name, image in self.images().items()}
        ids = (image_ids_of(pair_id) for (pair_id,) in self._execute("SELECT pair_id FROM lucidcv_stale"))
        pairs = (sorted((names[i], names[j])) for i, j in ids if i in names and j in names)
        return sorted((first, second) for first, second in pairs)

    def _job(self) -> dict[str, Any]:
        return {name: json.loads(value) for name, value in self._execute("SELECT name, value FROM lucidcv_job")}

    def _checked_job(self, asked: Mapping[str, Any]) -> dict[str, Any]:
        """The earlier runs' settings, with which those that are asked for must agree."""
        if "lucidcv_job" not in self._tables:
            raise BadFile(self.path, "is a database that lucidcv did not write; choose another --output")
        job = self._job()
        if job.get("format") not in _READABLE_FORMATS:
            raise BadFile(
                self.path,
                f"has the format {job.get('format')}, and this lucidcv reads 1 to {FORMAT}; "
                "resume it with the version that began it, or choose another --output",
            )
        if not self.images():  # a run that could read no file leaves the next free to choose its settings
            return {}
        for name, value in asked.items():
            if job.get(name) != value:
                raise BadFile(
                    self.path,
                    f"was begun with {_option(name, job.get(name))}, not {_option(name, value)}; "
                    "leave the option out to resume it, or choose another --output",
                )
        return job

    def _add_image(self, name: str, features: Features) -> tuple[int, int]:
        camera_id = self._cameras.camera_for(features)
        image_id = self._execute("INSERT INTO images (name, camera_id) VALUES (?, ?)", (name, camera_id)).lastrowid
        assert image_id is not None
        if "frames" in self._tables:
            rigs.add_frame(self._connection, image_id, camera_id)
        return image_id, camera_id

    def _drop_matches(self, image_id: int) -> None:
        """Remove what refers to an image's keypoints, whether we or COLMAP made it."""
        for table in {"matches"} | ({"two_view_geometries"} & self._tables):
            self._execute(f"DELETE FROM {table} WHERE {_HAS_IMAGE}", (image_id,))
        if "descriptors" in self._tables:
            self._execute("DELETE FROM descriptors WHERE image_id = ?", (image_id,))

    def _delete(self, name: str) -> None:
        found = self._execute("SELECT image_id, camera_id FROM images WHERE name = ?", (name,)).fetchall()
        has_frames = "frames" in self._tables
        for image_id, camera_id in found:
            self._drop_matches(image_id)
            for table in ("keypoints", "lucidcv_features", "images"):
                self._execute(f"DELETE FROM {table} WHERE image_id = ?", (image_id,))
            if "pose_priors" in self._tables:  # COLMAP 4 renamed the column
                columns = {row[1] for row in self._execute("PRAGMA table_info(pose_priors)")}
                key = "image_id" if "image_id" in columns else "corr_sensor_type = 0 AND corr_data_id"
                self._execute(f"DELETE FROM pose_priors WHERE {key} = ?", (image_id,))
            if has_frames:
                rigs.leave_frame(self._connection, image_id)
            self._cameras.release(camera_id)


def _option(name: str, value: Any) -> str:
    """A setting as the user types it."""
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    return f"the default --{name}" if value is None else f"--{name} {value}"


def _keypoints(features: Features) -> tuple[int, int, bytes]:
    # The centre of the first pixel is (0, 0) to cv2, and (0.5, 0.5) to COLMAP.
    return _stored(np.empty((0, 2)) if features.points is None else features.points + 0.5, "<f4")


def _descriptors(features: Features) -> tuple[int, int, bytes]:
    return _stored(features.descriptors, features.descriptors.dtype.str)


def _stored(array: HostArray, dtype: str) -> tuple[int, int, bytes]:
    return array.shape[0], array.shape[1], array.astype(dtype, copy=False).tobytes()
