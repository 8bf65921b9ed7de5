import cv2
import numpy as np
import pytest
from features.matching.brute_force import HAMMING, L1, L2, L2SQR, descriptors, distances
from helpers import assert_same

import lucidcv as cv

U8 = np.uint8


@pytest.mark.parametrize(("norm", "dtype"), [(L1, -1), (L1, cv.CV_32S), (L2, -1), (L2SQR, cv.CV_32S), (HAMMING, -1)])
def test_bytes_give_exactly_cv2s(rng, norm, dtype):
    width = 2000 if dtype == cv.CV_32S else 200  # wide enough that a float32 sum would round
    queries, train = descriptors(rng, 40, width, U8), descriptors(rng, 70, width, U8)
    mask = (rng.random((40, 70)) < 0.05).astype(U8)
    for options in [{"K": 1, "crosscheck": True}, {"K": 3, "mask": mask}, {"K": 100}]:
        expected = cv2.batchDistance(queries, train, dtype, normType=norm, **options)
        # cv2's cross-check leaves stray distances beside rows of -1.
        expected[0][expected[1] < 0] = (np.iinfo if expected[0].dtype == np.int32 else np.finfo)(expected[0].dtype).max
        assert_same(cv.batchDistance(queries, train, dtype, normType=norm, **options), expected)


def test_update_merges_into_earlier_results(rng):
    queries, first, second = (descriptors(rng, count, 32, U8) for count in (30, 50, 60))
    results = []
    for module, as_array in [(cv2, np.copy), (cv, np.copy), (cv, cv.UMat)]:
        dist, nidx = module.batchDistance(as_array(queries), first, -1, normType=HAMMING, K=4)
        module.batchDistance(as_array(queries), second, -1, dist, nidx, HAMMING, 4, update=1 << 18)
        results.append((dist, nidx))
    assert isinstance(results[2][0], cv.UMat)
    assert_same(results[1], results[0])
    assert_same(results[2], results[0])


def test_without_k_it_gives_the_whole_matrix(rng):
    queries, train, mask = descriptors(rng, 21, 37), descriptors(rng, 75, 37), rng.random((21, 75)) < 0.8
    dist, nidx = cv.batchDistance(queries, train, -1, mask=mask)
    assert nidx is None
    np.testing.assert_allclose(
        dist, np.minimum(distances(queries, train, L2, mask), np.finfo(np.float32).max), rtol=1e-6
    )


def test_empty_sets_give_empty_arrays(rng):
    rows = descriptors(rng, 4, 8, U8)
    for pair, shape in [((rows[:0], rows), (0, 1)), ((rows, rows[:0]), (4, 0))]:
        assert_same(cv.batchDistance(*pair, -1, K=1), (np.empty(shape, np.float32), np.empty(shape, np.int32)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dtype": cv.CV_32S}, "dtype must be CV_32F"),
        ({"dtype": -1, "K": 2, "crosscheck": True}, "needs K=1"),
        ({"dtype": -1, "K": 2, "update": 1, "dist": np.zeros((1, 1), np.float32)}, "update merges into"),
    ],
)
def test_bad_arguments_are_explained(options, message):
    with pytest.raises(cv.error, match=f"batchDistance: .*{message}"):
        cv.batchDistance(np.eye(4, dtype=U8), np.eye(4, dtype=U8), **options)
