"""Cameras from EXIF."""

from pathlib import Path

import numpy as np
import pytest
from collection_helpers import execute, rows
from PIL import Image
from PIL.ExifTags import IFD, Base

from lucidcv.cli.files.exif import camera_of

pycolmap = pytest.importorskip("pycolmap")

KODAK = {Base.Make: "Kodak", Base.Model: "Z612", Base.FocalLength: 5.85, Base.FocalLengthIn35mmFilm: 35}
CANON = {Base.Model: "EOS", Base.FocalLength: 50, Base.FocalPlaneXResolution: 4233.33}  # 6000 pixels on 36 mm
TAKEN = {Base.ExifImageWidth: 6000, Base.ExifImageHeight: 4000}


@pytest.mark.parametrize(
    ("tags", "size", "focal_length", "is_shared"),
    [
        (KODAK, (1416, 1064), 1432.8, True),
        (KODAK | TAKEN, (2400, 3600), 3500, True),
        (CANON, (6000, 4000), 8333.3, True),
        (CANON | TAKEN, (1500, 1000), 2083.3, True),
        (CANON | {Base.FocalPlaneXResolution: 1666.66, Base.FocalPlaneResolutionUnit: 3}, (6000, 4000), 8333.3, True),
        (CANON | {Base.FocalPlaneXResolution: 1e9}, (6000, 4000), None, True),
        (KODAK | {Base.FocalLengthIn35mmFilm: 0}, (900, 600), None, True),
        ({Base.FocalLengthIn35mmFilm: 36}, (900, 600), 900, False),
        (KODAK | TAKEN, (900, 900), None, False),
        (KODAK | {Base.FocalLength: float("nan"), Base.FocalLengthIn35mmFilm: (1, "x")}, (900, 600), None, False),
        ({}, (900, 600), None, False),
    ],
)
def test_focal_lengths(tags, size, focal_length, is_shared):
    camera = camera_of(tags, size)
    assert camera.focal_length == (focal_length and pytest.approx(focal_length, rel=1e-4))
    assert (camera.identity is not None) == is_shared


@pytest.fixture
def shoot(match_all, photograph):
    Path("set").mkdir()
    shifts = iter(range(0, 200, 7))

    def save(name, tags=KODAK, width=180):
        exif = Image.Exif()
        exif.update({tag: value for tag, value in tags.items() if tag < 300})
        exif[IFD.Exif] = {tag: value for tag, value in tags.items() if tag >= 300}
        Image.fromarray(photograph[100:220, 200 + next(shifts) :][:, :width]).save(f"set/{name}", exif=exif.tobytes())

    return save


def camera_ids():
    return [camera_id for (camera_id,) in rows("images ORDER BY name", "camera_id")]


def test_one_camera_at_one_size_and_zoom_is_shared(match_all, shoot):
    for name in ("0.jpg", "1.png", "2.tif", "3.webp"):
        shoot(name)
    shoot("4.jpg", width=170)
    shoot("5.jpg", KODAK | {Base.FocalLength: 11.7, Base.FocalLengthIn35mmFilm: 70})
    shoot("6.jpg", KODAK | {Base.BodySerialNumber: "another"})
    shoot("7.jpg", {})
    shoot("8.jpg", {})
    assert match_all("--features=orb").err == ""
    assert camera_ids() == [1, 1, 1, 1, 2, 3, 4, 5, 6]
    with pycolmap.Database.open("matches.db") as database:
        cameras = [database.read_camera(camera_id) for camera_id in (1, 3, 5)]
    np.testing.assert_allclose([c.params for c in cameras], [[f, 90, 60, 0] for f in (175, 350, 216)])
    assert [camera.has_prior_focal_length for camera in cameras] == [True, True, False]


def test_later_photographs_join_a_calibrated_camera_and_replaced_ones_leave_it(match_all, shoot):
    for number in range(3):
        shoot(f"{number}.jpg")
    match_all("--features=orb")
    execute("UPDATE cameras SET params = ?", np.float64([170, 91, 61, 0.1]).data)
    calibrated = rows("cameras")
    with pycolmap.Database.open("matches.db") as database:
        pycolmap.apply_rig_config([], database)
    shoot("3.jpg")
    shoot("1.jpg", CANON)
    match_all()
    assert (camera_ids(), rows("cameras")[:1]) == ([1, 2, 1, 1], calibrated)
    shoot("1.jpg")
    match_all()
    assert (camera_ids(), rows("cameras"), len(rows("rigs")), len(rows("frames"))) == ([1] * 4, calibrated, 1, 4)

    execute("INSERT INTO rig_sensors (rig_id, sensor_id, sensor_type) VALUES (1, 1, 1)")  # an inertial sensor
    shoot("4.jpg")
    match_all()
    assert camera_ids() == [1, 1, 1, 1, 3]
