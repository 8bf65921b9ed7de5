import copy
import pickle

import cv2
import numpy as np
import pytest
from helpers import run_python
from keypoint_helpers import assert_same_keypoints, fields

import lucidcv as cv


@pytest.fixture
def keypoints(gray):
    return cv.ORB_create(1200).detect(gray)


def test_they_act_as_a_tuple(keypoints):
    plain = tuple(keypoints)
    assert len(plain) == len(keypoints) == 1200
    assert all(type(keypoint) is cv2.KeyPoint and isinstance(keypoint, cv.KeyPoint) for keypoint in plain)
    assert keypoints[-1] is plain[-1]
    assert keypoints[np.int64(600)] is plain[600]
    assert keypoints[500:700:3] == plain[500:700:3]
    assert copy.copy(keypoints)[7] is plain[7]
    assert keypoints + keypoints == plain + plain
    with pytest.raises(IndexError):
        keypoints[1200]


def test_the_arrays_hold_the_same(keypoints):
    k = keypoints
    columns = [k.octaves, k.points[:, 1], k.points[:, 0], k.sizes, k.angles, k.responses, k.class_ids]
    np.testing.assert_array_equal(np.column_stack(columns), fields(keypoints))
    assert (k.points.dtype, k.octaves.dtype) == (np.float32, np.int32)
    with pytest.raises(ValueError, match="read-only"):
        k.points[0] = 0


def test_objects_are_made_only_when_asked_for(gray, monkeypatch):
    monkeypatch.setattr(type(cv.KeyPoint), "from_records", lambda *_: pytest.fail("made objects"))
    orb = cv.ORB_create()
    keypoints, _ = orb.compute(gray, orb.detect(gray))
    assert cv.KeyPoint.convert(keypoints).shape == keypoints.points.shape == (500, 2)


@pytest.mark.parametrize("module", [cv, cv2])
def test_they_go_into_cv2s_drawing(gray, keypoints, module):
    plain, matches = tuple(keypoints), [cv2.DMatch(i, 1199 - i, 0) for i in range(9)]
    drawn = module.drawKeypoints(gray, keypoints, None, (0, 255, 0), cv2.DRAW_MATCHES_FLAGS_DRAW_RICH_KEYPOINTS)
    wanted = cv2.drawKeypoints(gray, plain, None, (0, 255, 0), cv2.DRAW_MATCHES_FLAGS_DRAW_RICH_KEYPOINTS)
    np.testing.assert_array_equal(drawn, wanted)
    colours = ((0, 0, 255), (255, 0, 0))
    np.testing.assert_array_equal(
        module.drawMatches(gray, keypoints, gray, keypoints, matches, None, *colours),
        cv2.drawMatches(gray, plain, gray, plain, matches, None, *colours),
    )
    np.testing.assert_array_equal(module.KeyPoint_convert(keypoints), keypoints.points)


def test_they_pickle_even_after_use(keypoints):
    assert keypoints[0].size == 31
    assert_same_keypoints(pickle.loads(pickle.dumps(keypoints)), keypoints)


def test_convert_and_overlap_are_cv2s(keypoints):
    np.testing.assert_array_equal(cv.KeyPoint.convert(list(keypoints), [5, 1]), cv2.KeyPoint.convert(keypoints, [5, 1]))
    points = keypoints.points[:9].copy()
    assert_same_keypoints(cv.KeyPoint.convert(points, 3, 2, 1, 7), cv2.KeyPoint.convert(points, 3, 2, 1, 7))
    assert cv.KeyPoint.convert([]) == ()
    for x, size in [(1, 3), (2, 4), (1.2, 9), (4, 4), (30, 2)]:
        pair = cv.KeyPoint(1, 2, 3), cv.KeyPoint(x=x, y=2, size=size)
        assert cv.KeyPoint.overlap(*pair) == pytest.approx(cv2.KeyPoint.overlap(*pair), abs=1e-5)


def test_without_cv2_they_are_our_own_class():
    run_python("""
        import pickle, sys
        sys.modules["cv2"] = None
        import numpy as np
        import lucidcv as cv
        image = np.zeros((20, 20), np.uint8)
        image[8, 11] = 200
        (keypoint,) = cv.FastFeatureDetector_create().detect(image)
        assert type(keypoint) is cv.KeyPoint
        assert repr(pickle.loads(pickle.dumps(keypoint))) == "KeyPoint(11.0, 8.0, 7.0, -1.0, 199.0, 0, -1)"
        assert cv.KeyPoint(1, 2, 3).pt == (1, 2)
    """)
