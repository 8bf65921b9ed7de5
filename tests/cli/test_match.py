import csv
import os
import re
import shutil
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
from helpers import PHOTOS, run_python
from PIL import Image

from lucidcv.runtime import current_device

LEFT, RIGHT = PHOTOS / "left.jpg", PHOTOS / "right.jpg"


def table(path="out.csv"):
    with Path(path).open(newline="") as file:
        header, *rows = csv.reader(file)
    return header, np.array(rows, float).reshape(-1, len(header))


@pytest.fixture
def match(lucidcv_command):
    return lambda *arguments: lucidcv_command("match", *arguments)


@pytest.fixture
def descriptors(match, rng):
    """a.npy and b.npy, of which some rows are near each other."""
    train = rng.integers(0, 256, (70, 32), np.uint8)
    query = np.vstack([train[:20] ^ 1, train[:5] ^ 3, rng.integers(0, 256, (25, 32), np.uint8)])
    np.save("a.npy", query)
    np.save("b.npy", train)
    return query, train


def assert_csv_holds(matches):
    header, rows = table()
    assert header == ["query", "train", "distance"]
    np.testing.assert_allclose(rows, [(m.queryIdx, m.trainIdx, m.distance) for m in matches], rtol=1e-6)


def test_nearest_rows_with_count_device_and_time(match, descriptors):
    ended = match("a.npy", "b.npy", "--output", "out.csv")
    assert (ended.status, ended.err) == (0, "")
    assert re.match(rf"50 matches .*\(hamming\) on {re.escape(current_device().name)}.* in [0-9.]+ ms", ended.out)
    assert_csv_holds(cv2.BFMatcher(cv2.NORM_HAMMING).match(*descriptors))


def test_ratio_and_cross_check(match, descriptors):
    passed = [m for m, n in cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(*descriptors, 2) if m.distance < 0.7 * n.distance]
    mutual = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(*descriptors)
    both = [m for m in mutual if m.queryIdx in {one.queryIdx for one in passed}]
    assert len(both) < min(len(passed), len(mutual))
    for options, expected in (("--ratio 0.7", passed), ("--cross-check", mutual), ("--ratio 0.7 --cross-check", both)):
        match("a.npy", "b.npy", "--output", "out.csv", *options.split())
        assert_csv_holds(expected)


def test_other_types_are_matched_by_l2(match, descriptors):
    np.save("a.npy", descriptors[0].astype(np.float64))
    np.save("b.npy", descriptors[1].astype(np.int64))
    for options in ((), ("--norm", "NORM_L2")):
        assert "(l2)" in match("a.npy", "b.npy", "--output", "out.csv", *options).out
        assert_csv_holds(cv2.BFMatcher(cv2.NORM_L2).match(*descriptors))


def test_rows_of_nan_are_reported_and_match_nothing(match, descriptors):
    query, train = (part.astype(np.float32) for part in descriptors)
    query[3, 0] = train[7, 0] = np.nan
    np.save("a.npy", query)
    np.save("b.npy", train)
    assert match("a.npy", "b.npy", "--output", "out.csv").err.count("NaN") == 2
    rows = table()[1]
    assert rows[:, 0].tolist() == [row for row in range(50) if row != 3]
    assert 7 not in rows[:, 1]


def test_csv_on_stdout(match, descriptors):
    ended = match("a.npy", "b.npy", "--output", "-")
    assert ended.out.splitlines()[:2] == ["query,train,distance", "0,0,32.0"]
    assert ended.err.startswith("50 matches")


def test_descriptor_files_need_no_cv2(descriptors):
    ended = run_python("""
        import sys
        sys.modules["cv2"] = None
        from lucidcv.cli import main
        try:
            main(["match", "a.npy", "b.npy", "--ratio", "0.7"])
        finally:
            main(["match", "a.npy", "left.jpg"] if open("left.jpg", "w").write("x") else [])
    """, check=False)  # fmt: skip
    assert ended.stdout.startswith("25 matches")
    assert "pip install opencv-python-headless" in ended.stderr
    assert len(ended.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("a.npy missing.npy", ["missing.npy", "cannot read"]),
        ("a.npy .", ["cannot read"]),
        ("a.npy cut.npy", ["cut.npy", "truncated"]),
        ("a.npy floats.npy", ["a.npy", "32", "floats.npy", "8"]),
        ("floats.npy floats.npy --norm hamming", ["floats.npy", "float64", "hamming"]),
        ("left.jpg left.jpg --features sift --norm hamming", ["SIFT", "hamming"]),
        ("a.npy b.npy --draw out.png", ["--draw", "photographs"]),
        ("a.npy b.npy --device ::nothing", ["nothing"]),
        ("left.jpg left.jpg --draw out.xyz", ["out.xyz", ".png"]),
        ("left.jpg left.jpg --draw no/out.png", ["no folder"]),
        ("left.jpg left.jpg --draw left.jpg", ["already an input"]),
        ("left.jpg left.jpg --draw out.pgm", ["out.pgm", "cannot hold"]),
        ("left.jpg cut.jpg", ["cut.jpg", "truncated"]),
        ("left.jpg hollow.jpg", ["hollow.jpg", "truncated"]),
        ("left.jpg cut.png", ["cut.png", "truncated"]),
        ("left.jpg vast.pgm", ["vast.pgm"]),
        ("left.jpg empty.jpg", ["empty.jpg", "is empty"]),
    ],
)
def test_a_failure_is_one_line_and_leaves_every_file(match, descriptors, photograph, tmp_path, arguments, words):
    shutil.copy(LEFT, "left.jpg")
    np.save("floats.npy", np.ones((3, 8)))
    files = {
        "out.csv": b"yesterday's",
        "cut.npy": Path("b.npy").read_bytes()[:-9],
        "cut.jpg": LEFT.read_bytes()[:50000],
        "hollow.jpg": LEFT.read_bytes()[:50000] + b"\xff\xd9",
        "cut.png": cv2.imencode(".png", photograph[:64, :64])[1][:-500].tobytes(),
        "vast.pgm": b"P5 900000 900000 255 abc",
        "empty.jpg": b"",
    }
    for name, content in files.items():
        Path(name).write_bytes(content)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    match(*arguments.split(), "--output", "out.csv").is_one_line_about(*words)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("option", ["--ratio=0", "--ratio=75", "--ratio=nan", "--norm=l3", "--features=surf"])
def test_bad_options(match, descriptors, option):
    ended = match("a.npy", "b.npy", option)
    assert ended.status == 2
    assert option.partition("=")[2] in ended.err.splitlines()[-1]


def test_a_full_disk_leaves_the_old_output(match, descriptors, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    Path("out.csv").write_text("yesterday's")
    monkeypatch.setattr("lucidcv.cli.files.outputs.os.fsync", full)
    match("a.npy", "b.npy", "--output", "out.csv").is_one_line_about("out.csv", "No space")
    assert sorted(os.listdir()) == ["a.npy", "b.npy", "out.csv"]
    assert Path("out.csv").read_text() == "yesterday's"


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are POSIX's")
def test_an_output_keeps_its_link_and_mode(match, descriptors):
    Path("real.csv").touch(0o600)
    Path("out.csv").symlink_to("real.csv")
    match("a.npy", "b.npy", "--output", "out.csv")
    assert len(table("real.csv")[1]) == 50
    assert Path("real.csv").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("features", ["orb", "sift"])
def test_a_rectified_pair_matches_along_its_rows(match, features):
    ended = match(LEFT, RIGHT, "--ratio=0.7", f"--features={features}", "--output=out.csv", "--draw=ça va.PNG")
    assert (ended.status, ended.err) == (0, "")
    header, rows = table()
    assert header == ["query", "train", "distance", "query_x", "query_y", "train_x", "train_y"]
    assert len(rows) > 500
    assert np.mean(abs(rows[:, 4] - rows[:, 6]) < 3) > 0.9
    drawn, plain = np.array(Image.open("ça va.PNG")), np.hstack([Image.open(LEFT), Image.open(RIGHT)])
    lines = abs(drawn.astype(int) - plain).max(axis=2) > 30
    assert 0.02 < lines.mean() < 0.6
    assert drawn[lines].mean() > 80  # in colours, not in black


def save_turned(gray, name):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned clockwise for display
    Image.fromarray(np.rot90(gray)).save(name, quality=100, exif=exif)


def save_with_a_hot_pixel(gray, name):
    deep = gray.astype(np.uint16) * 4
    deep[5, 5] = 65535
    cv2.imwrite(name, deep)


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("été 1.PNG", lambda gray, name: Image.fromarray(gray).save(name)),
        ("alpha.png", lambda gray, name: Image.fromarray(gray).convert("RGBA").save(name)),
        ("gray alpha.png", lambda gray, name: Image.fromarray(gray).convert("LA").save(name)),
        ("palette.png", lambda gray, name: Image.fromarray(gray).convert("P").save(name)),
        ("cmyk.jpg", lambda gray, name: Image.fromarray(gray).convert("CMYK").save(name, quality=100)),
        ("16 bits.png", lambda gray, name: cv2.imwrite(name, cv2.merge([gray.astype(np.uint16) * 257] * 4))),
        ("12 of 16 bits.tif", lambda gray, name: cv2.imwrite(name, gray.astype(np.uint16) * 16)),
        ("thermal.png", lambda gray, name: cv2.imwrite(name, gray.astype(np.uint16) * 2 + 29000)),
        ("hot pixel.png", save_with_a_hot_pixel),
        ("floats.tiff", lambda gray, name: cv2.imwrite(name, cv2.merge([gray / np.float32(255)] * 3))),
        ("turned.JPG", save_turned),
        ("no extension", lambda gray, name: Image.fromarray(gray).save(name, "PNG")),
    ],
)
def test_photographs_as_people_have_them(match, photograph, name, save):
    gray = np.ascontiguousarray(photograph[100:340, 200:520, 1])
    cv2.imwrite("plain.png", gray)
    save(gray, name)
    ended = match("plain.png", name, "--ratio=0.7", "--max-features=300", "--output=out.csv", "--draw=out.png")
    assert (ended.status, ended.err) == (0, "")
    rows = table()[1]
    assert np.count_nonzero(abs(rows[:, 3:5] - rows[:, 5:7]).max(axis=1) < 1) > 250
    assert cv2.imread("out.png").shape == (240, 640, 3)


@pytest.mark.parametrize("features", ["orb", "sift"])
@pytest.mark.parametrize("side", [1, 100])
def test_a_blank_photograph_has_no_matches(match, features, side):
    cv2.imwrite("blank.png", np.zeros((side, side), np.uint8))
    for pair in ((LEFT, "blank.png"), ("blank.png", "blank.png")):
        assert match(*pair, "--features", features, "--output=out.csv", "--draw=out.png").out.startswith("0 matches")
        assert table()[1].shape == (0, 7)
