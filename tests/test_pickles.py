"""What a release has stored must open in every later one, so format_1.pickle is never written again."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import lucidcv as cv

STORED = Path(__file__).with_name("format_1.pickle").read_bytes()


def test_format_1_opens():
    stored = pickle.loads(STORED)
    assert [(match.trainIdx, match.distance) for match in stored["match"]] == [(0, 1), (1, 1)]
    assert stored["knn"].distances.tolist() == [[1, 4], [1, 2]]
    assert [[match.trainIdx for match in row] for row in stored["radius"]] == [[0], [1, 0]]
    assert stored["matcher"].match(np.float32([[6]])).distances.tolist() == [[2]]
    assert stored["keypoints"][0].pt == (1, 2)
    assert (stored["orb"].getMaxFeatures(), stored["fast"].getThreshold(), stored["gftt"].getMaxFeatures()) == (7, 9, 5)
    assert stored["clahe"].getClipLimit() == 3
    assert stored["clahe"].__getstate__().keys() == {"version", "_clip_limit", "_tiles", "_bit_shift"}


@pytest.mark.parametrize("name", ["match", "matcher", "keypoints", "orb", "clahe"])
def test_a_later_format_is_refused(name, monkeypatch):
    value = pickle.loads(STORED)[name]
    with monkeypatch.context() as later:
        later.setattr("lucidcv.pickles.VERSION", 2)
        stored = pickle.dumps(value)
    with pytest.raises(cv.error, match="format 2; open it with a newer lucidcv"):
        pickle.loads(stored)
