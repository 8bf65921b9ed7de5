"""A change to a keypoint or a match lasts, however the result is read or copied."""

import copy
import pickle

import numpy as np
import pytest
from helpers import run_python

import lucidcv as cv

COPIES = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]
ROWS = np.arange(1500, dtype=np.float32)[:, None]
# Every third query has no neighbour, and every other third only one.
MASK = (np.arange(1500)[:, None] % 3 > np.arange(2)).astype(np.uint8)


@pytest.fixture(autouse=True, params=[512, 2048], ids=["several pages", "one page"])
def page(request, monkeypatch):
    monkeypatch.setattr("lucidcv.features.lazy_tuple._PAGE", request.param)


@pytest.fixture
def keypoints():
    return cv.KeyPoint.convert(np.hstack([ROWS, -ROWS]))


@pytest.mark.parametrize("copied", COPIES)
def test_a_keypoint(keypoints, copied):
    before = keypoints.points
    keypoints[1200].pt, keypoints[1200].class_id = (0.5, 7), 4
    twin = copied(keypoints)
    assert (twin[1200].pt, twin[1200].class_id, twin[3].pt) == ((0.5, 7), 4, (3, -3))
    assert np.flatnonzero((twin.points != before).any(axis=1)).tolist() == [1200]
    assert (twin.points[1200].tolist(), twin.class_ids[1199:1202].tolist()) == ([0.5, 7], [-1, 4, -1])


SEARCHES = {
    "match": lambda matcher: matcher.match(ROWS, ROWS[:2], MASK),
    "knn": lambda matcher: matcher.knnMatch(ROWS, ROWS[:2], 3, MASK),
    "compact": lambda matcher: matcher.knnMatch(ROWS, ROWS[:2], 2, MASK, True),
    "radius": lambda matcher: matcher.radiusMatch(ROWS, ROWS[:2], 1e6, MASK),
}


def each_match(result):
    return [match for item in result for match in (item if isinstance(item, tuple) else (item,))]


@pytest.mark.parametrize("copied", COPIES)
@pytest.mark.parametrize("search", SEARCHES)
def test_a_match(search, copied):
    result = SEARCHES[search](cv.BFMatcher())
    changed = each_match(result[-1:])[-1]
    changed.distance, changed.trainIdx, changed.imgIdx = 0.25, 77, 5
    twin = copied(result)
    arrays = [array[twin.indices >= 0].tolist() for array in (twin.indices, twin.images, twin.distances)]
    assert [array[-1] for array in arrays] == [77, 5, 0.25]
    assert [*zip(*arrays, strict=True)] == [(one.trainIdx, one.imgIdx, one.distance) for one in each_match(twin)]


@pytest.mark.parametrize("search", [*SEARCHES, "full rows"])
def test_a_loop_an_index_and_a_slice_give_the_same_objects(search):
    result = SEARCHES.get(search, lambda matcher: matcher.knnMatch(ROWS, ROWS[:2], 2))(cv.BFMatcher())
    looped = [*result]
    assert [result[place] for place in range(-len(result), len(result))] == 2 * looped
    assert result[::-7] == tuple(looped[::-7])
    for outside in (len(result), -len(result) - 1, 2**70):
        with pytest.raises(cv.error, match="outside"):
            result[outside]
    with pytest.raises(cv.error, match="integer or a slice"):
        result[1.0]


@pytest.mark.parametrize("search", ["knn", "compact"])
def test_the_ratio_test_sees_and_keeps_changes(search):
    result = SEARCHES[search](cv.BFMatcher())
    result[-1][0].distance = 0.25
    expected = [row[0] for row in result if row and (len(row) < 2 or row[0].distance < 0.5 * row[1].distance)]
    assert list(result.ratio_test(0.5)) == expected
    assert result.ratio_test(0.5).distances[-1] == 0.25


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("name", ["indices", "images", "distances"])
def test_the_arrays_cannot_change_the_matches(search, name):
    array = getattr(SEARCHES[search](cv.BFMatcher()), name)
    with pytest.raises(ValueError, match="read-only"):
        array *= 2


def test_slices_and_lists_pickle_and_open_without_cv2(keypoints):
    matches = sorted(SEARCHES["match"](cv.BFMatcher()), key=lambda match: -match.distance)[:2]
    stored = pickle.dumps((keypoints[5:7], matches))
    check = """
        points, matches = pickle.loads(stored)
        assert [(one.pt, one.size, one.angle) for one in points] == [((5, -5), 1, -1), ((6, -6), 1, -1)]
        assert [(one.queryIdx, one.trainIdx, one.distance) for one in matches] == [(1498, 0, 1498), (1499, 1, 1498)]
    """
    for prelude in ("", "sys.modules['cv2'] = None"):
        run_python(f"\n        import pickle, sys; stored = {stored!r}; {prelude}{check}")
