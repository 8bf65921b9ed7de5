"""The classes for optical flow stand for cv2's."""

import pickle

import cv2
import numpy as np
import pytest
from helpers import assert_same
from interception import is_ours

import lucidcv as cv

DENSE = ["FarnebackOpticalFlow", "DISOpticalFlow", "VariationalRefinement"]
CLASSES = [*DENSE, "SparsePyrLKOpticalFlow"]


def settings_of(algorithm, like):
    return {name: getattr(algorithm, name)() for name in dir(like) if name.startswith("get")}


def other_than(value):
    if isinstance(value, tuple):
        return tuple(map(other_than, value))
    return not value if isinstance(value, bool) else value + (1 if isinstance(value, int) else 0.1)


@pytest.mark.parametrize("name", CLASSES)
def test_members_are_cv2s(name, tmp_path):
    ours, theirs = (getattr(module, f"{name}_create")() for module in (cv, cv2))
    assert is_ours(getattr(cv, name)) and type(ours) is type(getattr(cv, name).create()) is getattr(cv, name)
    assert [member for member in dir(theirs) if not hasattr(ours, member)] == []
    assert isinstance(ours, cv.Algorithm)
    assert (isinstance(ours, cv.DenseOpticalFlow), isinstance(ours, cv.SparseOpticalFlow)) == (
        name in DENSE,
        name not in DENSE,
    )
    assert (ours.empty(), settings_of(ours, theirs)) == (theirs.empty(), settings_of(theirs, theirs))

    for setter in (member for member in dir(theirs) if member.startswith("set")):
        keyword = getattr(theirs, setter).__doc__.partition("(")[2].partition(")")[0]
        value = other_than(getattr(theirs, f"g{setter[1:]}")())
        for algorithm in (ours, theirs):
            getattr(algorithm, setter)(**{keyword: value})
        with pytest.raises(cv.error, match=setter):
            getattr(ours, setter)("text")
    for alike in (ours, pickle.loads(pickle.dumps(ours)), ours._for_cv2()):
        assert settings_of(alike, theirs) == settings_of(theirs, theirs)

    for algorithm, path in ((ours, tmp_path / "ours.yml"), (theirs, tmp_path / "theirs.yml")):
        storage = cv2.FileStorage(str(path), cv2.FILE_STORAGE_WRITE)
        algorithm.write(storage, "flow")
        storage.release()
    assert (tmp_path / "ours.yml").read_text() == (tmp_path / "theirs.yml").read_text()


@pytest.mark.parametrize("preset", ["ULTRAFAST", "FAST", "MEDIUM"])
def test_presets(preset):
    for name in (f"DISOPTICAL_FLOW_PRESET_{preset}", f"DISOpticalFlow_PRESET_{preset}"):
        ours, theirs = (module.DISOpticalFlow.create(preset=vars(module)[name]) for module in (cv, cv2))
        assert settings_of(ours, theirs) == settings_of(theirs, theirs)


@pytest.fixture
def frames(photograph):
    return [cv.UMat(photograph[200:280, left : left + 100, 1]) for left in (300, 302)]


def test_the_farneback_object_is_the_function(frames):
    settings = {
        "pyrScale": 0.6,
        "numLevels": 1,
        "winSize": 15,
        "numIters": 2,
        "polyN": 5,
        "polySigma": 1.3,
        "flags": 256,
    }
    expected = cv.calcOpticalFlowFarneback(*frames, None, *settings.values())
    assert_same(cv.FarnebackOpticalFlow_create(**settings, fastPyramids=None).calc(*frames, None), expected.get())


def test_the_sparse_object_is_the_function(frames):
    points = np.float32([[[30, 20]], [[61.5, 48]], [[-99, 0]]])
    settings = (9, 7), 1, (3, 4, 0.1), cv.OPTFLOW_LK_GET_MIN_EIGENVALS, 1e-3
    expected = cv.calcOpticalFlowPyrLK(*frames, points, None, None, None, *settings)
    found = cv.SparsePyrLKOpticalFlow_create(*settings).calc(*frames, points, None)
    assert all(isinstance(part, cv.UMat) for part in found)
    assert_same(found, [part.get() for part in expected])
