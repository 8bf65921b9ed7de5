"""The examples are ordinary cv2 scripts: they give what they give with cv2, and keep their images on the device."""

import re
import runpy
import sys

import cv2
import numpy as np
import pytest
from helpers import ROOT, assert_same

import lucidcv
from lucidcv.dispatch import Tolerance

#: The bytes of a count, of positions or of Otsu's histogram. The smallest image here has sixty times as many.
A_FEW_NUMBERS = 2048


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs an example as a script in an empty folder, with `module` as its `cv`, and gives its globals."""
    monkeypatch.chdir(tmp_path)

    def run(name, *arguments, module=lucidcv):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", [name, *arguments])
            patch.setitem(sys.modules, "lucidcv", module)
            return runpy.run_path(str(ROOT / "examples" / f"{name}.py"), run_name="__main__")

    return run


def traffic(function, *arguments):
    """A letter for each call: U if pixels went up, D if they came down, H if it ran on the host, and k for kernels."""
    with lucidcv.profile() as profile:
        function(*arguments)
    return "".join(
        "U" * bool(call.uploaded) + "k" * bool(call.launches) + "D" * (call.downloaded > A_FEW_NUMBERS)
        or "H" * (call.where == "host")
        for call in profile.calls
    )


def test_moving_boxes(run, capsys):
    run("moving_boxes", module=cv2)
    expected = capsys.readouterr().out
    script = run("moving_boxes")
    assert capsys.readouterr().out == expected
    found = np.array([re.findall(r"\d+", line) for line in expected.splitlines()], int)
    assert found[:, 0].tolist() == [1, 2, 3, 4, 5, 6]
    assert np.abs(found[:, 3] + found[:, 1] / 2 - np.arange(100, 700, 100)).max() < 2

    assert re.fullmatch("(Uk{4}H?){7}", traffic(list, script["with_boxes"](list(script["rolling_ball"]()))))


def test_moving_boxes_reads_and_writes_a_video(run, capsys, photograph):
    frames = [photograph[:120, :160].copy() for _ in range(3)]
    frames[2][32:80, 48:112] = (255, 0, 255)  # whose colour the codec smears by a few pixels
    writer = cv2.VideoWriter("clip.avi", cv2.VideoWriter_fourcc(*"MJPG"), 10, (160, 120))
    for frame in frames:
        writer.write(frame)
    writer.release()
    run("moving_boxes", "clip.avi")
    number, *box = map(int, re.findall(r"\d+", capsys.readouterr().out))
    assert (number, box) == (2, pytest.approx([64, 48, 48, 32], abs=4))
    capture = cv2.VideoCapture("boxes.avi")
    edges = [capture.read()[1][box[3] - 1, 60:100].mean(axis=0) for _ in frames]
    assert [green - max(blue, red) > 50 for blue, green, red in edges] == [False, False, True]


def test_document_scanner(run):
    run("document_scanner", module=cv2)
    expected = cv2.imread("scan.png", cv2.IMREAD_GRAYSCALE)
    script = run("document_scanner")
    scan = cv2.imread("scan.png", cv2.IMREAD_GRAYSCALE)
    assert scan.shape == expected.shape == pytest.approx((385, 331), abs=8)  # the page's longer sides
    assert (scan != expected).mean() < 1e-3  # a warp may differ from cv2's by 1
    has_ink = (scan[10:-10, 10:-10] == 0).sum(axis=1) > 3
    assert np.count_nonzero(np.diff(has_ink.astype(int)) > 0) == 4  # lines of text, which only level ones keep apart

    assert re.fullmatch("UUUk{9}", traffic(script["scan"], script["photo"]))


def test_document_scanner_says_when_there_is_no_page(run):
    cv2.imwrite("blank.png", np.zeros((80, 80), np.uint8))
    with pytest.raises(SystemExit, match="found no page"):
        run("document_scanner", "blank.png")


class HostUMat(np.ndarray):
    def get(self):
        return np.asarray(self)


def test_network_input(run, monkeypatch):
    with monkeypatch.context() as patch:  # cv2 5.1 fails an assertion when it makes a blob of its own UMats
        make_blob = cv2.dnn.blobFromImagesWithParams
        patch.setattr(cv2, "UMat", np.array)
        patch.setattr(cv2.dnn, "blobFromImagesWithParams", lambda *a, **k: make_blob(*a, **k).view(HostUMat))
        run("network_input", module=cv2)
    expected = np.load("input.npy")
    script = run("network_input")
    assert expected.shape == (2, 3, 416, 416)
    assert_same(np.load("input.npy"), expected, Tolerance(relative=1e-6))

    assert traffic(script["prepare"], [script["as_decoded"](path) for path in script["paths"]]) == "UUkkk"


@pytest.mark.parametrize("name", ["moving_boxes", "document_scanner", "network_input", "stereo_depth"])
def test_a_missing_file_is_explained(run, name):
    with pytest.raises(SystemExit, match=r"missing\.jpg is not"):
        run(name, "missing.jpg")


def test_stereo_depth(run, capsys):
    run("stereo_depth", module=cv2)
    assert capsys.readouterr().out == "wrote depth.png\n"
    expected = cv2.imread("depth.png")
    script = run("stereo_depth")
    assert_same(cv2.imread("depth.png"), expected)
    assert expected.any(axis=2).mean() > 0.8
    (wall_blue, _, wall_red), (wheel_blue, _, wheel_red) = expected[30, 250], expected[400, 640]
    assert wall_blue > wall_red and wheel_red > wheel_blue

    assert re.fullmatch("U+k{5}D", traffic(script["depth_picture"], *script["pair"]))
    with pytest.raises(SystemExit, match="a left and a right photograph"):
        run("stereo_depth", str(script["paths"][0]))
