"""A database follows its folder, and loses nothing that the user or COLMAP has put into it."""

import os
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest
from collection_helpers import expected_matches, overlapping_sets, read_with_colmap, rows, write_folder

from lucidcv.cli.files.colmap import Database
from lucidcv.errors import OutOfMemory

pycolmap = pytest.importorskip("pycolmap")


def calibrate(shared=False):
    """As a user does in COLMAP, which also gives every image a rig and a frame."""
    with closing(sqlite3.connect("matches.db")) as connection, connection:
        connection.execute("UPDATE cameras SET params = ?, prior_focal_length = 1", [np.float64([9, 8, 7, 0]).data])
        if shared:
            connection.execute("UPDATE images SET camera_id = 1")
            connection.execute("DELETE FROM cameras WHERE camera_id > 1")
    with pycolmap.Database.open("matches.db") as database:
        pycolmap.apply_rig_config([], database)


def assert_frames_are_whole():
    assert sorted(rows("frame_data", "data_id, sensor_id")) == sorted(rows("images", "image_id, camera_id"))
    in_rigs = rows("frame_data JOIN frames USING (frame_id) JOIN rigs USING (rig_id)", "sensor_id = ref_sensor_id")
    assert in_rigs == [(1,)] * len(rows("frames")) == [(1,)] * len(rows("images"))
    assert sorted(rows("rigs", "ref_sensor_id")) == sorted(rows("cameras", "camera_id"))
    with pycolmap.Database.open("matches.db") as database:
        assert all(image.has_frame_id() for image in database.read_all_images())


@pytest.fixture
def released(match_all):
    """Four sets, of which the first release has matched four pairs. The archive is never written again."""
    with zipfile.ZipFile(Path(__file__).with_name("format_1.zip")) as archive:
        archive.extractall()
    return {name: dict(np.load(f"set/{name}"))["descriptors"] for name in os.listdir("set")}


def test_format_1_opens_whole_and_resumes(match_all, released, matched):
    tables = ("cameras", "images", "keypoints", "matches", "lucidcv_job", "lucidcv_features")
    before = {table: set(rows(table)) for table in tables}
    ended = match_all()
    assert (ended.status, ended.err, matched) == (0, "", [(0, 3), (1, 2)])
    assert all(before[table] <= set(rows(table)) for table in tables)
    assert read_with_colmap("matches.db") == expected_matches(released)
    assert rows("two_view_geometries", "pair_id") == rows("matches", "pair_id")


def test_format_1_takes_a_changed_file(match_all, released):
    released |= write_folder(Path("set"), overlapping_sets(5)[4:], ["01.npz"])
    assert "01.npz has changed" in match_all().err
    assert read_with_colmap("matches.db") == expected_matches(released)


@pytest.mark.parametrize("names", [["00.npz", "01.npz"], ["00.npz", "01.npz", "02.npz"], ["00.npz", "other.npz"]])
@pytest.mark.parametrize("is_recorded", [False, True])
def test_another_folder_that_shares_a_file_is_refused(lucidcv_command, released, names, is_recorded):
    if is_recorded:
        lucidcv_command("match-all", "set")
    write_folder(Path("other"), overlapping_sets(len(names), seed=1), names)
    shutil.copy("set/00.npz", "other")
    before = Path("matches.db").read_bytes()
    lucidcv_command("match-all", "other").is_one_line_about("matches.db", "other files", "--output")
    assert Path("matches.db").read_bytes() == before


def test_a_folder_may_move_but_an_edited_copy_is_another(lucidcv_command, sets):
    lucidcv_command("match-all", "set")
    shutil.copytree("set", "copy")
    write_folder(Path("copy"), overlapping_sets(1, seed=1))
    lucidcv_command("match-all", "copy").is_one_line_about("other files")
    shutil.rmtree("set")
    assert "10 pairs were finished before" in lucidcv_command("match-all", "copy").out


@pytest.fixture
def photographs(match_all, photograph):
    Path("set").mkdir()
    for number in range(3):
        cv2.imwrite(f"set/{number}.jpg", photograph[100:260, 200 + 9 * number :][:, :200])


def test_comments_in_every_photograph_change_nothing(match_all, photographs, matched):
    match_all()
    calibrate()
    tables = ("cameras", "images", "keypoints", "matches", "frames", "frame_data")
    before = list(map(rows, tables))
    for path in Path("set").iterdir():
        path.write_bytes(b"\xff\xd8\xff\xfe\0\6mine" + path.read_bytes()[2:])
    ended = match_all()
    assert (ended.status, ended.err, len(matched)) == (0, "", 3)
    assert list(map(rows, tables)) == before


def test_a_changed_file_keeps_its_camera_and_regains_every_pair(match_all, sets, monkeypatch):
    match_all()
    calibrate()
    before = rows("images"), rows("cameras")
    sets |= write_folder(Path("set"), overlapping_sets(7)[6:], ["03.npz"])
    os.remove("set/05.npz")
    Path("pairs.txt").write_text("00.npz 03.npz")
    with monkeypatch.context() as patch:
        patch.setattr(Database, "add_pair", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        assert match_all("--pairs=pairs.txt").status != 0
    assert "in 5 pairs" in match_all("--pairs=pairs.txt").out
    assert (rows("images"), rows("cameras")) == before
    assert_frames_are_whole()
    assert read_with_colmap("matches.db") == expected_matches(sets)
    assert rows("lucidcv_stale") == []


def test_a_file_that_no_longer_fits_keeps_its_pairs(match_all, sets):
    match_all()
    write_folder(Path("set"), [sets["03.npz"][:, :8]], ["03.npz"])
    assert "03.npz: its descriptors have 8 values" in match_all().err
    assert read_with_colmap("matches.db") == expected_matches(sets)


@pytest.mark.parametrize("shared", [False, True])
def test_resized_and_new_photographs_get_cameras_and_frames(match_all, photographs, photograph, shared):
    match_all()
    calibrate(shared)
    for name in ("set/1.jpg", "set/new.jpg"):
        cv2.imwrite(name, photograph[100:250, 200:390])
    match_all()
    cameras = rows("images JOIN cameras USING (camera_id) ORDER BY name", "image_id, width, prior_focal_length")
    assert cameras == [(1, 200, 1), (2, 190, 0), (3, 200, 1), (4, 190, 0)]
    assert_frames_are_whole()


@pytest.mark.parametrize(
    "moves",
    [[("01", "01 b")], [("01", "spare"), ("02", "01"), ("spare", "02")], [("01", "00"), ("02", "01"), ("03", "02")]],
    ids=["renamed", "swapped", "renumbered over the first"],
)
def test_renamed_files_keep_their_images_and_pairs(match_all, sets, matched, moves):
    match_all()
    calibrate()
    ids, pairs = dict(rows("images", "name, image_id")), set(rows("matches"))
    for old, new in moves:
        os.replace(f"set/{old}.npz", f"set/{new}.npz")
        ids[f"{new}.npz"] = ids.pop(f"{old}.npz")
    assert "renamed" in match_all().err
    assert (dict(rows("images", "name, image_id")), len(matched)) == (ids, 15)
    assert set(rows("matches")) == {pair for pair in pairs if set(divmod(pair[0], 2**31 - 1)) <= set(ids.values())}
    assert_frames_are_whole()


def test_a_deleted_file_is_named_and_keeps_its_pairs(match_all, sets):
    match_all()
    os.remove("set/02.npz")
    assert match_all().err == "lucidcv: files gone from set, but kept with their pairs: 02.npz\n"
    assert read_with_colmap("matches.db") == expected_matches(sets)


def test_a_photograph_too_large_for_the_device_is_matched(match_all, photographs, monkeypatch):
    def too_large(**options):
        raise OutOfMemory("too many bytes")

    def ends():
        with pycolmap.Database.open("matches.db") as database:
            matches = database.read_matches(1, 2).T
            return np.hstack([database.read_keypoints(1 + side)[matches[side]] for side in (0, 1)])

    match_all("--features=orb")
    on_the_device = ends()
    os.remove("matches.db")
    monkeypatch.setattr("lucidcv.ORB_create", too_large)
    ended = match_all("--features=orb")
    assert ended.status == 0
    assert "0.jpg: finding its features on the host" in ended.err
    assert len(on_the_device) > 50
    np.testing.assert_allclose(np.sort(ends(), axis=0), np.sort(on_the_device, axis=0), atol=1e-3)


def test_a_photograph_too_large_for_sift_is_skipped_by_name(match_all, photographs, photograph, monkeypatch):
    cv2.imwrite("set/large.jpg", photograph)
    monkeypatch.setattr("lucidcv.cli.detection.os.sysconf", lambda name: 4096, raising=False)
    ended = match_all("--features=sift")
    assert "in 3 pairs of 3 files" in ended.out
    assert "large.jpg: SIFT needs" in ended.err
