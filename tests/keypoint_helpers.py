import numpy as np


def fields(keypoints):
    """All that the keypoint objects hold, as a table that sorts by level, row and column."""
    rows = [(k.octave, k.pt[1], k.pt[0], k.size, k.angle, k.response, k.class_id) for k in keypoints]
    return np.array(rows).reshape(-1, 7)


def assert_same_keypoints(ours, theirs):
    np.testing.assert_array_equal(fields(ours), fields(theirs))
