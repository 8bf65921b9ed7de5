"""Keeps COLMAP's rigs and frames in step with the images. Once a database has frames, every image needs one."""

from __future__ import annotations

import sqlite3

_CAMERA = 0  # among the types of sensor


def add_frame(connection: sqlite3.Connection, image_id: int, camera_id: int) -> None:
    """Give an image a frame of its own, in its camera's rig, if other images have frames."""
    execute = connection.execute
    if not execute("SELECT 1 FROM frames").fetchone():
        return
    sensor = (camera_id, _CAMERA)
    rig = execute("SELECT rig_id FROM rigs WHERE ref_sensor_id = ? AND ref_sensor_type = ?", sensor).fetchone()
    rig_id = rig[0] if rig else execute("INSERT INTO rigs VALUES (NULL, ?, ?)", sensor).lastrowid
    frame_id = execute("INSERT INTO frames (rig_id) VALUES (?)", (rig_id,)).lastrowid
    execute("INSERT INTO frame_data VALUES (?, ?, ?, ?)", (frame_id, image_id, *sensor))


def leave_frame(connection: sqlite3.Connection, image_id: int) -> None:
    connection.execute("DELETE FROM frame_data WHERE data_id = ? AND sensor_type = ?", (image_id, _CAMERA))
    connection.execute("DELETE FROM frames WHERE frame_id NOT IN (SELECT frame_id FROM frame_data)")


def release_camera(connection: sqlite3.Connection, camera_id: int) -> bool:
    """Drop the rig that holds only this camera, which no image uses. False if a rig of several still needs it."""
    sensor = (camera_id, _CAMERA)
    is_reference = "ref_sensor_id = ? AND ref_sensor_type = ?"
    connection.execute(
        f"DELETE FROM rigs WHERE {is_reference} AND rig_id NOT IN (SELECT rig_id FROM rig_sensors)", sensor
    )
    uses = (
        f"SELECT 1 FROM rigs WHERE {is_reference}",
        "SELECT 1 FROM rig_sensors WHERE sensor_id = ? AND sensor_type = ?",
    )
    return not any(connection.execute(use, sensor).fetchone() for use in uses)


def shares_a_rig(connection: sqlite3.Connection, camera_id: int) -> bool:
    """Whether a camera is in a rig of several sensors."""
    query = (
        "SELECT 1 FROM rigs JOIN rig_sensors USING (rig_id) "
        "WHERE (?, ?) IN (VALUES (ref_sensor_id, ref_sensor_type), (sensor_id, sensor_type))"
    )
    return connection.execute(query, (camera_id, _CAMERA)).fetchone() is not None
