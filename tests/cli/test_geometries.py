"""`match-all` verifies its pairs as COLMAP would, and `match` does on request."""

import os
import sys
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np
import pytest
from collection_helpers import execute, rows, write_views
from helpers import PHOTOS, run_python

from lucidcv.cli.files.geometries import Geometries

pycolmap = pytest.importorskip("pycolmap")


@pytest.fixture
def views(match_all):
    write_views(Path("set"))


@pytest.mark.parametrize("is_calibrated", [False, True])
def test_the_geometries_are_those_of_colmap(match_all, views, is_calibrated):
    ended = match_all()
    assert "3 pairs have a verified geometry" in ended.out
    assert "colmap mapper --database_path matches.db --image_path set " in ended.out
    if is_calibrated:
        execute("UPDATE cameras SET params = ?, prior_focal_length = 1", np.float64([900, 800.5, 600.5, 0]).data)
        execute("DELETE FROM two_view_geometries")
        match_all()
    with pycolmap.Database.open("matches.db") as database:
        for ids in combinations((1, 2, 3), 2):
            sides = [part for i in ids for part in (database.read_camera(i), database.read_keypoints(i))]
            theirs = pycolmap.estimate_two_view_geometry(*sides, database.read_matches(*ids))
            ours = database.read_two_view_geometry(*ids)
            assert ours.config == theirs.config
            assert ours.config == (2 if is_calibrated else 3)
            kept, wanted = ({*map(tuple, geometry.inlier_matches.tolist())} for geometry in (ours, theirs))
            assert len(kept & wanted) >= 0.95 * max(len(wanted), len(kept), 96)
            first, second = (np.insert(sides[1 + 2 * s][ours.inlier_matches[:, s]], 2, 1, axis=1) for s in (0, 1))
            inverse = np.linalg.inv(sides[0].calibration_matrix())
            for F in [ours.F, inverse.T @ ours.E @ inverse] if is_calibrated else [ours.F]:
                lines = first @ F.T
                assert np.median(abs((lines * second).sum(axis=1)) / np.hypot(*lines.T[:2])) < 0.6
        for other in (1, 2, 3):
            assert len(database.read_matches(other, 4)) == 120
            assert not len(database.read_two_view_geometry(other, 4).inlier_matches)


def test_only_missing_geometries_are_made(match_all, views, monkeypatch):
    match_all()
    execute("UPDATE two_view_geometries SET config = 4 WHERE rows > 0")  # as if by COLMAP
    with np.load("set/2.npz") as file:
        parts = dict(file)
    np.savez("set/2.npz", **parts | {"keypoints": parts["keypoints"] + 3})
    added, add = [], Geometries.add
    monkeypatch.setattr(Geometries, "add", lambda self, ids, geometry: added.append(ids) or add(self, ids, geometry))
    match_all()
    assert added == [(1, 3), (2, 3), (3, 4)]
    assert rows("two_view_geometries ORDER BY pair_id", "config") == [(4,), (3,), (0,), (3,), (0,), (0,)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_job_that_is_killed_while_it_verifies_ends_the_same(match_all, views):
    code = """
        import os
        from lucidcv.cli import main
        from lucidcv.cli.files.geometries import Geometries

        add = Geometries.add
        def dying(geometries, ids, geometry):
            if ids == (2, 3):
                geometries._connection.set_trace_callback(lambda sql: "COMMIT" in sql and os.kill(os.getpid(), 9))
            add(geometries, ids, geometry)
        Geometries.add = dying
        main(["match-all", "set"])
    """
    assert run_python(code, check=False).returncode == -9
    assert len(rows("two_view_geometries")) == 3
    assert "6 pairs were finished before" in match_all().out
    match_all("--output=whole.db")
    assert rows("two_view_geometries") == rows("two_view_geometries", path="whole.db")


def test_unrelated_photographs_get_no_geometry(match_all, photograph):
    os.mkdir("set")
    for number, part in enumerate([photograph[:250, :370], photograph[250:, :370], photograph[:250, 370:]]):
        cv2.imwrite(f"set/{number}.png", part)
    ended = match_all("--features=orb", "--ratio=1")
    assert "no pair has a geometry" in ended.out
    assert "mapper" not in ended.out
    assert min(rows("matches", "rows")) > (100,)
    assert rows("two_view_geometries", "rows, config") == [(0, 0)] * 3


def test_match_keeps_and_draws_the_inliers(lucidcv_command, monkeypatch):
    def table(*options):
        ended = lucidcv_command("match", PHOTOS / "left.jpg", PHOTOS / "right.jpg", "--max-features=1000", *options)
        assert ended.status == 0
        return np.loadtxt("m.csv", delimiter=",", skiprows=1), ended.out

    drawn = []
    monkeypatch.setattr(
        "lucidcv.cli.files.drawings.draw_matches", lambda a, b, ends: drawn.append(ends) or np.zeros((9, 9, 3), "u1")
    )
    every, _ = table("--cross-check", "--output=m.csv")
    kept, out = table("--cross-check", "--output=m.csv", "--verify", "--draw=m.png")
    assert f"inliers among {len(every)}, for a camera that moved" in out
    # The pair is rectified, so a true match keeps its row.
    assert {*map(tuple, every[abs(every[:, 4] - every[:, 6]) < 1])} <= {*map(tuple, kept)} < {*map(tuple, every)}
    assert np.mean(abs(kept[:, 4] - kept[:, 6]) < 8) > 0.98
    np.testing.assert_allclose(drawn[0], kept[:, 3:], rtol=1e-6)


def test_match_verifies_descriptor_files_that_have_keypoints(lucidcv_command, views):
    assert "inliers among 120" in lucidcv_command("match", "set/0.npz", "set/1.npz", "--verify").out
    ended = lucidcv_command("match", "set/0.npz", "set/3.npz", "--verify", "--output=-")
    assert (ended.out, "no geometry" in ended.err) == ("query,train,distance\n", True)
    np.save("bare.npy", np.ones((20, 32), np.uint8))
    lucidcv_command("match", "set/0.npz", "bare.npy", "--verify").is_one_line_about("bare.npy", "no keypoints")
