import cv2
import numpy as np
import pytest

from lucidcv.features import records
from lucidcv.features.detection.keypoints import RECORD as KEYPOINT
from lucidcv.features.matching.dmatch import _RECORD as DMATCH


def random_records(dtype, count, rng):
    values = np.empty(count, dtype)
    for name in dtype.names:
        values[name] = rng.normal(0, 1e6, values[name].shape)
    return values


def assert_hold(objects, kind, values):
    assert {type(made) for made in objects} <= {kind}
    for name in values.dtype.names:
        assert np.array_equal([getattr(made, name) for made in objects], values[name])


@pytest.mark.parametrize(("kind", "dtype"), [(cv2.DMatch, DMATCH), (cv2.KeyPoint, KEYPOINT)])
def test_copying_fills_each_object_and_no_neighbour(kind, dtype, rng):
    earlier = random_records(dtype, 20_000, rng)
    neighbours = records._assigned(kind, earlier)[::2]  # the new objects take the gaps
    values = random_records(dtype, 20_000, rng)
    assert records._is_the_record(kind, dtype)
    assert_hold(records.objects_of(kind, values), kind, values)
    assert_hold(neighbours, kind, earlier[::2])
    assert records.objects_of(kind, values[:0]) == ()


@pytest.mark.parametrize("names", [("trainIdx", "queryIdx", "imgIdx", "distance"), ("queryIdx", "trainIdx")])
def test_a_record_of_another_layout_is_assigned(names, rng):
    dtype = np.dtype([(name, DMATCH[name]) for name in names])
    values = random_records(dtype, 5, rng)
    assert not records._is_the_record(cv2.DMatch, dtype)
    assert_hold(records.objects_of(cv2.DMatch, values), cv2.DMatch, values)
