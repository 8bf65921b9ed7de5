import os
import shutil
import sqlite3
import sys
from contextlib import closing
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np
import pytest
from collection_helpers import execute, expected_matches, overlapping_sets, read_with_colmap, write_folder
from helpers import PHOTOS, run_python
from PIL import Image

pycolmap = pytest.importorskip("pycolmap")


def test_colmap_reads_every_pair(match_all, sets):
    ended = match_all()
    assert (ended.status, ended.err) == (0, "")
    assert "in 15 pairs of 6 files (hamming)" in ended.out
    assert sorted(os.listdir()) == ["matches.db", "set"]
    assert read_with_colmap("matches.db") == expected_matches(sets)


def test_colmap_verifies_the_geometry_of_photographs(match_all):
    Path("set/Zweite Kamera").mkdir(parents=True)
    shutil.copy(PHOTOS / "left.jpg", "set/l'été; --.JPG")
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.open(PHOTOS / "right.jpg").save("set/Zweite Kamera/right.jpg", quality=95, exif=exif)
    assert match_all("--max-features=1000", "--features=orb").status == 0

    with pycolmap.Database.open("matches.db") as database:
        left, right = (database.read_image_with_name(name) for name in ("l'été; --.JPG", "Zweite Kamera/right.jpg"))
        camera = database.read_camera(right.camera_id)
        points = [database.read_keypoints(image.image_id) for image in (left, right)]
        matches = database.read_matches(left.image_id, right.image_id)
    assert (camera.model.name, camera.width, camera.height) == ("SIMPLE_RADIAL", 741, 500)  # as stored, not as turned
    wanted = cv2.ORB_create(1000).detect(cv2.imread(str(PHOTOS / "left.jpg"), cv2.IMREAD_GRAYSCALE))
    finest = [keypoint.pt for keypoint in wanted if keypoint.octave == 0]
    assert len(points[0]) == len(wanted)
    assert set() < set(finest) <= set(map(tuple, (points[0] - 0.5).tolist()))
    assert np.mean(abs(points[0][matches[:, 0], 1] - points[1][matches[:, 1], 1]) < 3) > 0.85

    if hasattr(pycolmap, "geometric_verification"):  # which once was the next command
        pycolmap.geometric_verification("matches.db")
    with pycolmap.Database.open("matches.db") as database:
        assert database.num_inlier_matches() > 0.8 * len(matches) > 100
    assert "1 pair was finished before" in match_all("--max-features=1000").out


def test_unreadable_and_unlike_files_are_reported_and_skipped(match_all, sets):
    Path("set/0 cut.npz").write_bytes(Path("set/00.npz").read_bytes()[:200])
    np.savez("set/0 narrow.npz", descriptors=np.ones((4, 8), np.uint8), keypoints=np.ones((4, 2)))
    for ignored in ("._00.npz", "notes.txt"):
        Path("set", ignored).write_text("not descriptors")
    ended = match_all()
    assert ended.status == 0
    cut, narrow = ended.err.splitlines()
    assert "0 cut.npz: is truncated" in cut
    assert "0 narrow.npz: its descriptors have 8 values" in narrow
    assert "2 files were skipped" in ended.out
    assert read_with_colmap("matches.db") == expected_matches(sets)


def test_mixed_types_and_empty_files_without_keypoints(match_all, tmp_path):
    Path("set").mkdir()
    sets = dict(zip(("a.npy", "b.npy", "c.npy"), overlapping_sets(3), strict=True))
    for (name, descriptors), dtype in zip(sets.items(), (np.float64, np.int32, np.float32), strict=True):
        np.save(f"set/{name}", descriptors.astype(dtype))
    np.save("set/d.npy", [])
    assert "3 files have no keypoints" in match_all("--no-cross-check").err
    empty = {(name, "d.npy"): [] for name in sets}
    assert read_with_colmap("matches.db") == expected_matches(sets, cv2.NORM_L2, cross_check=False) | empty


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_job_resumes_without_losing_or_repeating_a_pair(match_all, sets, matched):
    code = """
        import os
        from lucidcv.cli import main
        from lucidcv.cli.files.colmap import Database

        add_pair, added = Database.add_pair, []
        def dying(database, *pair):
            if len(added) == 7:  # in the middle of the eighth pair's transaction
                database._connection.set_trace_callback(lambda sql: "COMMIT" in sql and os.kill(os.getpid(), 9))
            added.append(add_pair(database, *pair))
        Database.add_pair = dying
        main(["match-all", "set"])
    """
    assert run_python(code, check=False).returncode == -9
    assert "7 pairs were finished before" in match_all().out
    assert matched == list(combinations(range(6), 2))[7:]
    assert read_with_colmap("matches.db") == expected_matches(sets)


def test_only_new_and_changed_files_are_matched_again(match_all, sets, matched, tmp_path):
    match_all()
    matched.clear()
    match_all()
    assert not matched
    new, changed = overlapping_sets(8)[6:]
    sets |= write_folder(tmp_path / "set", [new, changed], ["0 first.npz", "03.npz"])
    assert "03.npz has changed" in match_all().err
    assert len(matched) == 6 + 5
    assert read_with_colmap("matches.db") == expected_matches(sets)


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        (lambda: None, ["--ratio=0.7"], ["--ratio 0.8, not --ratio 0.7"]),
        (lambda: None, ["--no-cross-check"], ["--cross-check, not --no-cross-check"]),
        (lambda: execute("UPDATE lucidcv_job SET value = '3' WHERE name = 'format'"), [], ["format 3", "reads 1 to 2"]),
        (lambda: execute("DROP TABLE lucidcv_job"), [], ["lucidcv did not write"]),
        (lambda: Path("matches.db").write_text("my thesis, " * 99), [], ["not a database"]),
        (lambda: write_folder(Path("set"), overlapping_sets(6, seed=1)), [], ["other files"]),
    ],
    ids=["options", "flag", "version", "foreign", "text", "another folder"],
)
def test_a_database_that_does_not_fit_is_left_untouched(match_all, sets, change, options, words):
    match_all()
    change()
    before = Path("matches.db").read_bytes()
    match_all(*options).is_one_line_about("matches.db", "--output", *words)
    assert Path("matches.db").read_bytes() == before


def test_options_may_change_after_a_run_that_read_no_file(match_all, tmp_path):
    write_folder(tmp_path / "set", [descriptors.astype(np.float32) for descriptors in overlapping_sets(2)])
    assert "use --norm l2" in match_all("--norm=hamming").err
    assert "in 1 pair of 2 files" in match_all("--norm=l2").out
    assert "1 pair was finished before" in match_all("--norm=l2").out


def test_a_database_in_use_is_refused(match_all, sets):
    match_all()
    with closing(sqlite3.connect("matches.db")) as connection:
        connection.execute("BEGIN EXCLUSIVE")
        match_all().is_one_line_about("another program")


def test_a_folder_with_nothing_to_match(match_all):
    match_all().is_one_line_about("not a folder")
    Path("set").mkdir()
    match_all().is_one_line_about("fewer than two")
    assert os.listdir() == ["set"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_linked_folders_are_read_once(match_all, tmp_path):
    for name, pair in {"set": overlapping_sets(2), "card": overlapping_sets(2, seed=1)}.items():
        write_folder(tmp_path / name, pair)
    for link, target in {"set/a": "card", "set/b": "card", "card/back": "set", "set/up": "."}.items():
        Path(link).symlink_to(tmp_path / target)
    assert "in 6 pairs of 4 files" in match_all().out
    assert ("00.npz", "a/01.npz") in read_with_colmap("matches.db")


def test_listed_pairs_only(match_all, sets):
    Path("pairs.txt").write_text("00.npz 01.npz\n04.npz 02.npz\n01.npz 00.npz\n03.npz 03.npz\n")
    assert match_all("--pairs=pairs.txt").status == 0
    everything = expected_matches(sets)
    assert read_with_colmap("matches.db") == {p: everything[p] for p in [("00.npz", "01.npz"), ("02.npz", "04.npz")]}
