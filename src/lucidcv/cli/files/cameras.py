"""Gives each image its camera in COLMAP's table. Our table `lucidcv_cameras` says which real camera one stands for."""

from __future__ import annotations

import sqlite3

import numpy as np

from . import rigs
from .features import Features

_SIMPLE_RADIAL = 2
# COLMAP's own guess at an unknown focal length, as a multiple of the longer side.
_FOCAL_LENGTH_FACTOR = 1.2


class Cameras:
    """Each method is a part of the caller's transaction."""

    def __init__(self, connection: sqlite3.Connection, has_frames: bool) -> None:
        self._connection, self._execute, self._has_frames = connection, connection.execute, has_frames

    def camera_for(self, features: Features) -> int:
        """The id that other photographs from the same camera have, or else that of a new camera."""
        return self._shared(features) or self._new_camera(features)

    def refit(self, image_id: int, camera_id: int, features: Features, is_new_picture: bool) -> None:
        """Give an updated image another camera only if the old one cannot be right, as it may have been calibrated."""
        size = self._execute("SELECT width, height FROM cameras WHERE camera_id = ?", (camera_id,)).fetchone()
        identities = {features.camera.identity, *self._identities("camera_id = ?", camera_id).values()} - {None}
        if features.size in (None, size) and not (is_new_picture and len(identities) > 1):
            return
        if self._count_images_of(camera_id) == 1 and not self._shared(features):
            self._new_camera(features, camera_id)
            return
        new_id = self.camera_for(features)
        self._execute("UPDATE images SET camera_id = ? WHERE image_id = ?", (new_id, image_id))
        if self._has_frames:
            rigs.leave_frame(self._connection, image_id)
            rigs.add_frame(self._connection, image_id, new_id)
        self.release(camera_id)

    def release(self, camera_id: int) -> None:
        """Remove a camera if nothing needs it any more."""
        is_unused = not self._count_images_of(camera_id)
        if is_unused and (not self._has_frames or rigs.release_camera(self._connection, camera_id)):
            self._execute("DELETE FROM cameras WHERE camera_id = ?", (camera_id,))

    def _identities(self, condition: str, *values: object) -> dict[int, str]:
        self._execute("CREATE TABLE IF NOT EXISTS lucidcv_cameras (camera_id INTEGER PRIMARY KEY, identity TEXT)")
        query = f"SELECT camera_id, identity FROM lucidcv_cameras JOIN cameras USING (camera_id) WHERE {condition}"
        return dict(self._execute(query, values))

    def _shared(self, features: Features) -> int | None:
        """A frame of a rig needs a picture from its reference camera, so a lone photograph cannot join a rig."""
        alike = self._identities("identity = ?", features.camera.identity)
        return next((i for i in alike if not (self._has_frames and rigs.shares_a_rig(self._connection, i))), None)

    def _new_camera(self, features: Features, camera_id: int | None = None) -> int:
        """Add a camera under a new id, or in place of `camera_id`."""
        corner = (0, 0) if features.points is None else features.points.max(axis=0, initial=0)
        width, height = features.size or (int(side) + 1 for side in corner)
        identity, focal_length = features.camera
        params = np.array([focal_length or _FOCAL_LENGTH_FACTOR * max(width, height), width / 2, height / 2, 0], "<f8")
        new_id = self._execute(
            "INSERT OR REPLACE INTO cameras (camera_id, model, width, height, params, prior_focal_length) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            (camera_id, _SIMPLE_RADIAL, width, height, params.tobytes(), focal_length is not None),
        ).lastrowid
        assert new_id is not None
        self._execute("INSERT OR REPLACE INTO lucidcv_cameras VALUES (?, ?)", (new_id, identity))
        return new_id

    def _count_images_of(self, camera_id: int) -> int:
        return self._execute("SELECT count(*) FROM images WHERE camera_id = ?", (camera_id,)).fetchone()[0]
