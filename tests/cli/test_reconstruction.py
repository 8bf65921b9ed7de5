"""What `match-all` does for COLMAP's sake: its defaults, its keypoints and its pairs."""

from pathlib import Path

import cv2
import numpy as np
import pytest
from collection_helpers import overlapping_sets, read_with_colmap, rows, write_folder
from PIL import Image
from PIL.ExifTags import IFD, Base
from scenes import render_yard

pycolmap = pytest.importorskip("pycolmap")


@pytest.fixture
def crop(match_all, photograph):
    Path("set").mkdir()
    return cv2.cvtColor(photograph[80:333, 180:497], cv2.COLOR_BGR2GRAY)


def settings():
    return dict(rows("lucidcv_job"))


@pytest.mark.parametrize(("detector", "longest"), [("sift", 3200), ("sift", 200), ("orb", 3200)])
def test_a_point_and_its_twin_in_the_turned_picture_add_up_to_the_size(match_all, crop, monkeypatch, detector, longest):
    monkeypatch.setattr("lucidcv.cli.detection._LONGEST_SIFT_SIDE", longest)
    cv2.imwrite("set/a.png", crop)
    cv2.imwrite("set/b.png", crop[::-1, ::-1])
    assert match_all(f"--features={detector}").status == 0
    with pycolmap.Database.open("matches.db") as database:
        inliers = database.read_two_view_geometry(1, 2).inlier_matches
        sums = database.read_keypoints(1)[inliers[:, 0]] + database.read_keypoints(2)[inliers[:, 1]]
    assert len(sums) > 200
    assert np.quantile(abs(sums - crop.shape[::-1]).max(axis=1), 0.95 if detector == "orb" else 0.5) < 0.02
    assert rows("cameras", "height, width") == [crop.shape] * 2


def test_a_new_job_takes_rooted_sift_and_an_old_one_its_own_options(match_all, crop):
    for number in range(2):
        cv2.imwrite(f"set/{number}.png", crop[:120, 9 * number :][:, :150])
    assert "(l2)" in match_all().out
    assert [settings()[name] for name in ("format", "features", "max-features")] == ["2", '"sift"', "12000"]
    sift = cv2.SIFT_create(nOctaveLayers=4, contrastThreshold=0.01, enable_precise_upscale=True)
    plain = sift.detectAndCompute(crop[:120, :150], None)[1]
    stored = np.frombuffer(rows("lucidcv_features", "data")[0][0], np.uint8).reshape(-1, 128)
    wanted = np.sqrt(plain / plain.sum(axis=1, keepdims=True)) * 512
    assert len(stored) == pytest.approx(len(wanted), rel=0.02)
    assert np.median([match.distance for match in cv2.BFMatcher().match(np.float32(stored), wanted)]) < 8

    Path("matches.db").unlink()
    assert "(hamming)" in match_all("--norm=hamming", "--max-features=50", "--ratio=0.9", "--no-cross-check").out
    before = settings()
    cv2.imwrite("set/2.png", crop)
    assert "in 2 pairs of 3 files (hamming)" in match_all().out
    assert (settings(), max(rows("keypoints", "rows")) < (60,)) == (before, True)


@pytest.mark.parametrize("detector", ["orb", "sift"])
def test_format_1_keeps_the_features_of_cv2(match_all, crop, monkeypatch, detector):
    for number in range(2):
        cv2.imwrite(f"set/{number}.png", crop[:, 9 * number :])
    with monkeypatch.context() as patch:
        patch.setattr("lucidcv.cli.files.colmap.FORMAT", 1)
        match_all(f"--features={detector}", "--max-features=5000")
    cv2.imwrite("set/2.png", crop[20:])
    assert "3 pairs have a verified geometry" in match_all().out
    assert settings()["format"] == "1"
    stored = np.frombuffer(rows("keypoints", "data")[2][0], np.float32).reshape(-1, 2)
    wanted = cv2.KeyPoint_convert(getattr(cv2, f"{detector.upper()}_create")(5000).detect(crop[20:])) + 0.5
    np.testing.assert_array_equal(np.sort(stored, axis=0), np.sort(wanted, axis=0))


@pytest.mark.parametrize("detector", ["orb", "sift"])
def test_blank_and_tiny_photographs_are_kept_without_features(match_all, crop, detector):
    for name, picture in {"blank": crop * 0, "dot": crop[:1, :1], "real": crop}.items():
        cv2.imwrite(f"set/{name}.png", picture)
    ended = match_all(f"--features={detector}")
    assert (ended.status, ended.err, rows("matches", "rows")) == (0, "", [(0,)] * 3)


def test_sequential_pairs(match_all, tmp_path):
    write_folder(tmp_path / "set", overlapping_sets(5), [f"f{number}.npz" for number in (1, 2, 9, 10, 11)])
    Path("set/f3.npz").write_text("unreadable, and so no neighbour")

    def pairs():
        return {tuple(sorted(int(name[1:-4]) for name in pair)) for pair in read_with_colmap("matches.db")}

    Path("loop.txt").write_text("f11.npz f1.npz\nf2.npz f1.npz\n")
    assert "in 5 pairs" in match_all("--sequential=1", "--pairs=loop.txt").out
    assert pairs() == {(1, 2), (2, 9), (9, 10), (10, 11), (1, 11)}
    assert "in 3 pairs" in match_all("--sequential=2").out
    assert pairs() >= {(1, 9), (2, 10), (9, 11)}
    assert match_all("--sequential=0").status == 2


@pytest.mark.slow
def test_the_mapper_reconstructs_a_yard_from_our_database(match_all, photograph):
    gray = cv2.cvtColor(photograph, cv2.COLOR_BGR2GRAY)
    textures = [gray[:250], gray[250:], *(gray[100:400, left : left + 240].T.copy() for left in (0, 250, 500))]
    exif, size, focal_length = Image.Exif(), (640, 480), 600
    exif[Base.Model], exif[IFD.Exif] = "pinhole", {Base.FocalLengthIn35mmFilm: 31}  # 4% too short
    Path("set").mkdir()
    for number, picture in enumerate(render_yard(textures, 5, size, focal_length)):
        Image.fromarray(picture).save(f"set/{number}.jpg", quality=92, exif=exif)
    assert "10 pairs have a verified geometry" in match_all().out

    Path("sparse").mkdir()
    pycolmap.set_random_seed(0)
    options = pycolmap.IncrementalPipelineOptions(num_threads=1)
    (model,) = pycolmap.incremental_mapping("matches.db", "set", "sparse", options).values()
    (camera,) = model.cameras.values()
    assert (model.num_reg_images(), camera.focal_length) == (5, pytest.approx(focal_length, rel=0.01))
    assert model.num_points3D() > 1000
    assert model.compute_mean_reprojection_error() < 0.3
