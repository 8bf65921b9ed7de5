import runpy

import cv2
import numpy as np
import pytest
from helpers import ROOT


@pytest.fixture
def stitch(tmp_path, monkeypatch):
    def run(*views):
        paths = [str(tmp_path / f"{number}.png") for number in range(len(views))]
        for path, view in zip(paths, views, strict=True):
            if view is not None:
                cv2.imwrite(path, view)
        monkeypatch.setattr("sys.argv", ["panorama.py", *paths, "--output", str(tmp_path / "panorama.png")])
        runpy.run_path(str(ROOT / "examples" / "panorama.py"), run_name="__main__")
        return cv2.imread(str(tmp_path / "panorama.png"))

    return run


def test_three_views_give_back_the_scene(stitch, photograph):
    tilted = np.array([[1, 0.04, -10], [-0.03, 1.05, -10], [1e-4, 0, 1]])
    turned = np.vstack([cv2.getRotationMatrix2D((550, 250), 5, 1.1), [0, 0, 1]]) - [[0, 0, 370], [0, 0, 20], [0, 0, 0]]
    left, right = (cv2.warpPerspective(photograph, view, (360, 450)) for view in (tilted, turned))
    panorama = stitch(left, photograph[:, 160:580], right)
    corners = np.float32([[[0, 0], [359, 0], [359, 449], [0, 449]]])
    columns = [cv2.perspectiveTransform(corners, np.linalg.inv(view))[0, :, 0] for view in (tilted, turned)]
    assert panorama.shape[1] == pytest.approx(np.ptp(columns) + 1, abs=4)
    scene = photograph[80:400, 40:680]
    assert cv2.matchTemplate(panorama, scene, cv2.TM_CCOEFF_NORMED).max() > 0.98


def test_what_cannot_be_stitched_is_explained(stitch, photograph):
    with pytest.raises(SystemExit, match=r"1\.png is not an image"):
        stitch(photograph, None)
    for stranger in (np.zeros_like(photograph), photograph[:, 450:]):
        with pytest.raises(SystemExit, match="too little in common"):
            stitch(photograph[:, :300], stranger)
    with pytest.raises(SystemExit, match="too little in common"):
        stitch(photograph * 0, photograph)
