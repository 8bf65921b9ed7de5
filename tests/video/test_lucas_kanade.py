import cv2
import numpy as np
import pytest
from helpers import PHOTOS

import lucidcv as cv


@pytest.fixture(scope="module")
def pair():
    return [cv2.imread(str(PHOTOS / name), cv2.IMREAD_GRAYSCALE) for name in ("left.jpg", "right.jpg")]


@pytest.fixture(scope="module")
def points(pair):
    """Corners, and points anywhere in or near the image."""
    anywhere = np.random.default_rng(0).uniform(-25, (770, 530), (200, 1, 2)).astype(np.float32)
    return np.concatenate([cv2.goodFeaturesToTrack(pair[0], 300, 0.01, 7), anywhere])


def assert_same_flow(ours, theirs):
    ours = [np.asarray(part) for part in ours]
    assert [(part.shape, part.dtype) for part in ours] == [(part.shape, part.dtype) for part in theirs]
    np.testing.assert_array_equal(ours[1], theirs[1])
    assert np.mean(np.linalg.norm((ours[0] - theirs[0]).reshape(-1, 2), axis=1) < 0.01) >= 0.97
    assert np.mean(np.isclose(ours[2], theirs[2], rtol=0.01)[theirs[1] == 1]) >= 0.97


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"winSize": (15, 15), "maxLevel": 2, "criteria": (3, 10, 0.03)},
        {"winSize": (3, 4), "maxLevel": 0},
        {"winSize": (33, 12), "maxLevel": 99, "criteria": (2, 0, 0.1)},
        {"criteria": (1, 0, 0.0)},
        {"criteria": (1, 3, 0.0), "minEigThreshold": 0.01},
        {"flags": cv2.OPTFLOW_LK_GET_MIN_EIGENVALS},
    ],
    ids=str,
)
def test_the_stereo_pair_is_tracked_as_by_cv2(pair, points, options):
    assert_same_flow(*(module.calcOpticalFlowPyrLK(*pair, points, None, **options) for module in (cv, cv2)))


def test_a_known_motion_is_found_in_colour(photograph, points):
    motion = cv2.getRotationMatrix2D((370, 250), 1.5, 1.01)
    frames = photograph, cv2.warpAffine(photograph, motion, (741, 500))
    ours = cv.calcOpticalFlowPyrLK(*frames, points[:300], None)
    assert_same_flow(ours, cv2.calcOpticalFlowPyrLK(*frames, points[:300], None))
    assert np.median(np.linalg.norm(ours[0] - cv2.transform(points[:300], motion), axis=2)) < 0.2


@pytest.mark.parametrize("shape", [(-1, 1, 2), (-1, 2)])
def test_guesses_are_used_and_overwritten(pair, points, shape):
    options = {"maxLevel": 1, "flags": cv2.OPTFLOW_USE_INITIAL_FLOW}
    start = points.reshape(shape) - np.float32([40, 0])
    guesses = cv.UMat(start)
    ours = cv.calcOpticalFlowPyrLK(*map(cv.UMat, pair), cv.UMat(points), guesses, **options)
    assert ours[0] is guesses
    assert_same_flow(ours, cv2.calcOpticalFlowPyrLK(*pair, points, start, **options))


def test_points_may_be_tracked_in_place_without_leaving_the_device(pair, points):
    frames, moving = [cv.UMat(image) for image in pair], cv.UMat(points)
    cv.calcOpticalFlowPyrLK(*frames, moving, None)
    with cv.profile() as profile:
        ours = cv.calcOpticalFlowPyrLK(*frames, moving, moving)
    assert profile.uploaded == profile.downloaded == 0
    assert_same_flow(ours, cv2.calcOpticalFlowPyrLK(*pair, points, None))


@pytest.mark.parametrize("shape", [(6, 2), (6, 1, 2), (1, 6, 2), (2,)])
def test_points_keep_their_shape(pair, points, shape):
    given = points.ravel()[: np.prod(shape)].reshape(shape)
    assert_same_flow(*(module.calcOpticalFlowPyrLK(*pair, given, None) for module in (cv, cv2)))


def test_a_batch_may_share_its_points(pair, points):
    ours = cv.calcOpticalFlowPyrLK(np.stack(pair)[..., None], np.stack(pair[::-1])[..., None], points, None)
    assert_same_flow(
        [ours[0][1], ours[1][1, :, 0], ours[2][1, :, 0]], cv2.calcOpticalFlowPyrLK(*pair[::-1], points, None)
    )


def test_hopeless_points_are_lost(pair):
    hopeless = np.float32([[np.nan, 5], [np.inf, 5], [5, -3e38], [5000, 5000]])
    found, status, _ = cv.calcOpticalFlowPyrLK(*pair, hopeless, None)
    np.testing.assert_array_equal(found, hopeless)
    assert not status.any()
    for blank in (np.zeros((50, 60), np.uint8), np.zeros((1, 1), np.uint8)):
        assert not cv.calcOpticalFlowPyrLK(blank, blank, np.float32([[0, 0]]), None)[1].any()
    assert cv.calcOpticalFlowPyrLK(*pair, hopeless[:0], None) == (None, None, None)


def test_bad_input_is_explained(pair, points):
    with pytest.raises(cv.error, match="one type and shape"):
        cv.calcOpticalFlowPyrLK(pair[0], pair[1][1:], points, None)
    with pytest.raises(cv.error, match="float32"):
        cv.calcOpticalFlowPyrLK(*pair, points.astype(float), None)
    with pytest.raises(cv.error, match="without corners"):
        cv.calcOpticalFlowPyrLK(*pair, None, None)
    with pytest.raises(cv.error, match="a guess for each"):
        cv.calcOpticalFlowPyrLK(*pair, points, points[1:], flags=cv.OPTFLOW_USE_INITIAL_FLOW)
    with pytest.raises(cv.error, match="winSize"):
        cv.calcOpticalFlowPyrLK(*pair, points, None, winSize=(2, 9))
