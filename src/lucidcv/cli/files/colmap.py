"""A COLMAP database that is also the record of a job's progress.

COLMAP's tables follow https://colmap.github.io/database.html; it adds the others when it opens the file. Two tables
are ours: `lucidcv_job` holds the format's version and the settings, and `lucidcv_features` the descriptors and each
file's digest. Every image and every pair is one transaction, so a kill leaves each either whole or absent.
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
from .access import BadFile
from .features import Features

#: Raise this when our two tables change their meaning.
FORMAT = 1

_ID_LIMIT = 2**31 - 1
_SIMPLE_RADIAL = 2
# COLMAP's own guess at an unknown focal length, as a multiple of the longer side.
_FOCAL_LENGTH_FACTOR = 1.2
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
def open_database(path: Path, settings: Mapping[str, Any]) -> Iterator[Database]:
    """A new database, or that of an earlier run with the same settings. Any other file is left as it is."""
    try:
        with closing(sqlite3.connect(path.absolute(), timeout=0)) as connection:
            yield Database(path, connection, settings)
    except sqlite3.Error as failure:
        reasons = {
            "SQLITE_BUSY": "another program has it open; close that, or choose another --output",
            "SQLITE_NOTADB": "is not a database; choose another --output",
        }
        status = getattr(failure, "sqlite_errorname", "")
        raise BadFile(path, reasons.get(status, f"{failure}; the pairs finished so far are kept")) from failure


class Database:
    def __init__(self, path: Path, connection: sqlite3.Connection, settings: Mapping[str, Any]) -> None:
        self.path = path
        self._connection = connection
        self._execute = connection.execute
        self._execute("PRAGMA locking_mode = EXCLUSIVE")
        self._tables = {name for (name,) in self._execute("SELECT name FROM sqlite_master")}
        if self._tables:
            self._check(settings)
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
                [(name, json.dumps(value)) for name, value in {"format": FORMAT, **settings}.items()],
            )

    def settled(self, name: str, proposal: Any) -> Any:
        """The value that an earlier run gave to `name`, or else `proposal`, which then holds from now on."""
        with self._connection:
            self._execute("INSERT OR IGNORE INTO lucidcv_job VALUES (?, ?)", (name, json.dumps(proposal)))
        return self._job()[name]

    def images(self) -> dict[str, Image]:
        columns = "name, image_id, digest, is_binary, dtype, rows, cols"
        rows = self._execute(f"SELECT {columns} FROM images JOIN lucidcv_features USING (image_id)")
        return {name: Image(*rest) for name, *rest in rows}

    def add_image(self, name: str, digest: str, features: Features) -> None:
        """Store a file's features, in place of any under that name."""
        points, descriptors = features.points, features.descriptors
        if points is None:
            points = np.empty((0, 2))
        width, height = features.size or (int(side) + 1 for side in points.max(axis=0, initial=0))
        camera = np.array([_FOCAL_LENGTH_FACTOR * max(width, height), width / 2, height / 2, 0], "<f8").tobytes()
        with self._connection:
            self._delete(name)
            camera_id = self._execute(
                "INSERT INTO cameras (model, width, height, params, prior_focal_length) VALUES (?, ?, ?, ?, 0)",
                (_SIMPLE_RADIAL, width, height, camera),
            ).lastrowid
            image_id = self._execute("INSERT INTO images (name, camera_id) VALUES (?, ?)", (name, camera_id)).lastrowid
            # The centre of the first pixel is (0, 0) to cv2, and (0.5, 0.5) to COLMAP.
            self._execute("INSERT INTO keypoints VALUES (?, ?, ?, ?)", (image_id, *_stored(points + 0.5, "<f4")))
            dtype = descriptors.dtype.str
            self._execute(
                "INSERT INTO lucidcv_features VALUES (?, ?, ?, ?, ?, ?, ?)",
                (image_id, digest, bool(features.is_binary), dtype, *_stored(descriptors, dtype)),
            )

    def remove_image(self, name: str) -> None:
        with self._connection:
            self._delete(name)

    def descriptors(self, image: Image) -> HostArray:
        (data,) = self._execute("SELECT data FROM lucidcv_features WHERE image_id = ?", (image.id,)).fetchone()
        return np.frombuffer(data, image.dtype).reshape(image.rows, image.width)

    def has_pair(self, first: Image, second: Image) -> bool:
        found = self._execute("SELECT 1 FROM matches WHERE pair_id = ?", (_pair_id(first, second),))
        return found.fetchone() is not None

    def add_pair(self, first: Image, second: Image, matches: HostArray) -> None:
        """Store rows of (a keypoint of `first`, one of `second`). None at all still marks the pair as finished."""
        ordered = matches if first.id < second.id else matches[:, ::-1]
        with self._connection:
            self._execute(
                "INSERT INTO matches VALUES (?, ?, ?, ?)", (_pair_id(first, second), *_stored(ordered, "<u4"))
            )

    def _job(self) -> dict[str, Any]:
        return {name: json.loads(value) for name, value in self._execute("SELECT name, value FROM lucidcv_job")}

    def _check(self, settings: Mapping[str, Any]) -> None:
        if "lucidcv_job" not in self._tables:
            raise BadFile(self.path, "is a database that lucidcv did not write; choose another --output")
        job = self._job()
        if job.get("format") != FORMAT:
            raise BadFile(
                self.path,
                f"has the format {job.get('format')}, and this lucidcv reads {FORMAT}; "
                "resume it with the version that began it, or choose another --output",
            )
        if not self.images():  # a run that could read no file binds the next to nothing
            return
        for name, value in settings.items():
            if job.get(name) != value:
                raise BadFile(
                    self.path,
                    f"was begun with {_option(name, job.get(name))}, not {_option(name, value)}; "
                    "resume it with the same options, or choose another --output",
                )

    def _delete(self, name: str) -> None:
        """Remove an image with its pairs, and with what COLMAP has made of those."""
        found = self._execute("SELECT image_id, camera_id FROM images WHERE name = ?", (name,)).fetchall()
        for image_id, camera_id in found:
            for table in {"matches"} | ({"two_view_geometries"} & self._tables):
                self._execute(
                    f"DELETE FROM {table} WHERE ? IN (pair_id / ?, pair_id % ?)", (image_id, *[_ID_LIMIT] * 2)
                )
            for table in ("keypoints", "lucidcv_features", "images"):
                self._execute(f"DELETE FROM {table} WHERE image_id = ?", (image_id,))
            unused = "camera_id NOT IN (SELECT camera_id FROM images)"
            self._execute(f"DELETE FROM cameras WHERE camera_id = ? AND {unused}", (camera_id,))


def _option(name: str, value: Any) -> str:
    """A setting as the user types it."""
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    return f"the default --{name}" if value is None else f"--{name} {value}"


def _pair_id(first: Image, second: Image) -> int:
    return min(first.id, second.id) * _ID_LIMIT + max(first.id, second.id)


def _stored(array: HostArray, dtype: str) -> tuple[int, int, bytes]:
    return array.shape[0], array.shape[1], array.astype(dtype, copy=False).tobytes()
