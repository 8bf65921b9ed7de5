import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv
from lucidcv import UMat
from lucidcv.dispatch import Tolerance

SIZE = 160, 120
CAMERA = np.array([[150, 0, 81.5], [0, 152, 58.2], [0, 0, 1]])
LENS = np.array([[-0.25, 0.09, 0.001, -0.002, 0.01]])
ROUNDING = Tolerance(relative=2e-7)


def test_a_rig_goes_from_frames_to_points_on_the_device(photograph):
    turn, baseline = cv2.Rodrigues(np.array([0.01, -0.02, 0.015]))[0], np.array([[-0.1], [0.002], [0.001]])
    r1, r2, p1, p2, q, *_ = cv2.stereoRectify(CAMERA, LENS, CAMERA, LENS, SIZE, turn, baseline)
    frames = [photograph[200:320, x : x + 160].copy() for x in (300, 306)]

    def points(cv, put):
        maps = [
            cv.initUndistortRectifyMap(put(CAMERA), LENS, *view, SIZE, cv.CV_16SC2) for view in ((r1, p1), (r2, p2))
        ]
        pair = [cv.remap(put(frame), *both, cv.INTER_LINEAR) for frame, both in zip(frames, maps, strict=True)]
        return cv.reprojectImageTo3D(cv.StereoSGBM_create().compute(*pair), q, handleMissingValues=True)

    found = points(lucidcv, UMat)
    assert isinstance(found, UMat)
    np.testing.assert_allclose(found.get(), points(cv2, np.copy), rtol=2e-7)


@pytest.mark.parametrize("lens", [None, 0, -0.1, (0.1, 0, 0.01, 0), LENS.T, np.linspace(0.02, -0.02, 12)])
def test_every_form_of_a_lens_and_the_default_view(lens):
    arguments = CAMERA, lens, None, None, SIZE, cv2.CV_32FC1
    for ours, theirs in zip(*(cv.initUndistortRectifyMap(*arguments) for cv in (lucidcv, cv2)), strict=True):
        assert_same(ours, theirs, ROUNDING)


@pytest.mark.parametrize("form", [cv2.CV_16SC2, cv2.CV_32FC1, cv2.CV_32FC2])
@pytest.mark.parametrize("cols", [1, 15, 16, 17, 67])
def test_maps_of_any_width(form, cols):
    arguments = CAMERA, np.linspace(0.02, -0.02, 14), None, CAMERA, (cols, 5), form
    ours, theirs = (cv.initUndistortRectifyMap(*arguments) for cv in (lucidcv, cv2))
    assert_same(ours, theirs, ROUNDING)


def test_undistort_keeps_its_maps_until_the_camera_changes(photograph):
    frame, lens = photograph[:120, :160], LENS * 1.01
    made_maps = []
    for scale in (1, 1, 0.5):
        lens *= scale
        with lucidcv.profile() as profile:
            assert_same(lucidcv.undistort(frame, CAMERA, lens), cv2.undistort(frame, CAMERA, lens))
        made_maps.append(any(launch.name == "lens_maps" for launch in profile.launches))
    assert made_maps == [True, False, True]


@pytest.mark.parametrize("depth", [cv2.CV_16S, cv2.CV_32F])
def test_a_disparity_of_zero_lies_at_infinity(depth):
    q = np.array([[1, 0, 0, -4], [0, 1, 0, -3], [0, 0, 0, 700], [0, 0, 10, 0]])
    disparities = np.array([[0, 1, 2, 0, 0, 7]] * 2, np.int16)
    assert_same(*(cv.reprojectImageTo3D(disparities, q, ddepth=depth) for cv in (lucidcv, cv2)))


def test_nan_is_not_taken_for_the_least_disparity():
    disparities = np.array([[3, np.nan, -1, 2, -1]], np.float32)
    depths = lucidcv.reprojectImageTo3D(disparities, np.eye(4), handleMissingValues=True)[..., 2]
    assert_same(depths, np.array([[3, np.nan, 10000, 2, 10000]], np.float32))


def test_an_empty_tuple_stands_for_an_array_that_is_left_out():
    arguments = CAMERA, (), (), (), SIZE, cv2.CV_32FC1
    for ours, theirs in zip(*(cv.initUndistortRectifyMap(*arguments) for cv in (lucidcv, cv2)), strict=True):
        assert_same(ours, theirs, ROUNDING)
