"""COLMAP's table of two-view geometries. As COLMAP does, it marks an unrelated pair by a row without inliers."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator

import numpy as np

from ...features.verification import TwoViewGeometry
from ...features.verification.problem import View
from ...types import HostArray
from .pair_ids import FIRST_ID, SECOND_ID, image_ids_of, pair_id_of

_COLUMNS = (
    "pair_id INTEGER PRIMARY KEY NOT NULL, rows INTEGER NOT NULL, cols INTEGER NOT NULL, data BLOB, "
    "config INTEGER NOT NULL, F BLOB, E BLOB, H BLOB, qvec BLOB, tvec BLOB"
)
_INSERT = "INSERT INTO two_view_geometries (pair_id, rows, cols, data, config, F, E, H)"
_HAS_POINTS = "EXISTS (SELECT 1 FROM keypoints WHERE image_id = {} AND rows > 0)"
_UNVERIFIED = (
    "FROM matches WHERE pair_id NOT IN (SELECT pair_id FROM two_view_geometries) "
    f"AND {_HAS_POINTS.format(FIRST_ID)} AND {_HAS_POINTS.format(SECOND_ID)}"
)
# Where fx, fy, cx and cy are among the parameters of COLMAP's pinhole, radial and OpenCV models, by their numbers.
_ONE_FOCAL, _TWO_FOCALS = [0, 0, 1, 2], [0, 1, 2, 3]
_INTRINSICS = {0: _ONE_FOCAL, 1: _TWO_FOCALS, 2: _ONE_FOCAL, 3: _ONE_FOCAL, 4: _TWO_FOCALS, 6: _TWO_FOCALS}


class Geometries:
    """Pictures go by their image ids here, and a pair has the lower first."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._execute = connection, connection.execute
        self._execute(f"CREATE TABLE IF NOT EXISTS two_view_geometries ({_COLUMNS})")

    def refuse_pairs_below(self, fewest_matches: int) -> None:
        """Mark as unrelated, without reading their points, the pairs with too few matches. Most pairs are such."""
        with self._connection:
            self._execute(
                f"{_INSERT} SELECT pair_id, 0, 2, NULL, 0, NULL, NULL, NULL {_UNVERIFIED} AND rows < ?",
                (fewest_matches,),
            )

    def count_unverified(self) -> int:
        return self._execute(f"SELECT count(*) {_UNVERIFIED}").fetchone()[0]

    def unverified(self) -> Iterator[tuple[tuple[int, int], HostArray]]:
        """Each pair that waits, with its matches. No query stays open, as geometries are added meanwhile."""
        pair_id, query = -1, f"SELECT pair_id, data {_UNVERIFIED} AND pair_id > ? ORDER BY pair_id LIMIT 1"
        while found := self._execute(query, (pair_id,)).fetchall():
            ((pair_id, data),) = found
            yield image_ids_of(pair_id), np.frombuffer(data, "<u4").reshape(-1, 2)

    def view(self, image_id: int) -> View:
        """An image as COLMAP sees it, with any calibration that it has been given since."""
        rows, data, model, width, height, params, is_known = self._execute(
            "SELECT rows, data, model, width, height, params, prior_focal_length "
            "FROM keypoints JOIN images USING (image_id) JOIN cameras USING (camera_id) WHERE image_id = ?",
            (image_id,),
        ).fetchone()
        camera = None
        if is_known and model in _INTRINSICS:
            fx, fy, cx, cy = np.frombuffer(params, "<f8")[_INTRINSICS[model]]
            camera = np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]])
        return View(np.frombuffer(data, "<f4").reshape(rows, -1)[:, :2], camera, (width, height))

    def add(self, ids: tuple[int, int], geometry: TwoViewGeometry) -> None:
        inliers = geometry.inliers.astype("<u4")
        matrices = (None if m is None else m.astype("<f8").tobytes() for m in (geometry.F, geometry.E, geometry.H))
        with self._connection:
            self._execute(
                f"{_INSERT} VALUES (?, ?, 2, ?, ?, ?, ?, ?)",
                (pair_id_of(*ids), len(inliers), inliers.tobytes(), int(geometry.configuration), *matrices),
            )

    def totals(self) -> tuple[int, int]:
        """How many pairs the mapper will use, and their inliers."""
        return self._execute(
            "SELECT count(*), coalesce(sum(rows), 0) FROM two_view_geometries WHERE rows > 0 AND config != ?",
            (int(TwoViewGeometry.Configuration.WATERMARK),),
        ).fetchone()
