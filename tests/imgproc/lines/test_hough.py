import cv2
import numpy as np
import pytest
from helpers import assert_same, run_in_other_shape

import lucidcv as cv
from lucidcv.imgproc.lines import hough

DEGREE = np.pi / 180


@pytest.fixture
def edges(photograph):
    return cv2.Canny(photograph[150:280, 200:401], 80, 160)


def check(image, *args, **kwargs):
    for name in ("HoughLines", "HoughLinesWithAccumulator"):
        expected = getattr(cv2, name)(image, *args, **kwargs)
        assert_same(getattr(cv, name)(cv.UMat(image), *args, **kwargs), expected)
    return expected


@pytest.mark.parametrize(
    ("rho", "theta", "threshold"),
    [(1, DEGREE, 0), (1, DEGREE / 2, 40), (2, 0.03, 50), (1.7, 0.3, 10), (0.02, 0.2, 2), (1, 3.1, 5), (1, 4, 5)],
)
def test_steps(edges, rho, theta, threshold):
    assert len(check(edges, rho, theta, threshold)) > 1


@pytest.mark.parametrize("rho", [90, 200, 300, 420, 1000, 5000])
def test_steps_so_long_that_votes_fall_beside_the_distances(edges, rho):
    check(edges, rho, 0.1, 0)


@pytest.mark.parametrize(("low", "high"), [(0.5, 2), (1, 1), (-1, 7), (np.pi / 4, 5 * np.pi / 4)])
def test_angle_limits(edges, low, high):
    assert len(check(edges, 1, DEGREE, 15, min_theta=low, max_theta=high)) > 1


def test_pixels_vote_with_their_values(edges, rng):
    assert len(check(edges & rng.integers(0, 256, edges.shape, np.uint8), 1, DEGREE, 4000, use_edgeval=True)) > 1


@pytest.mark.parametrize("shape", [(1, 1), (1, 64), (65, 1), (40, 128)])
def test_an_image_full_of_edges_has_its_ties_in_cv2s_order(shape):
    check(np.ones(shape, np.uint8), 1, 5 * DEGREE, 0)


def test_without_lines(edges):
    assert check(edges, 1, DEGREE, 1000).shape == (0, 3)
    assert check(0 * edges, 1, DEGREE, 0).shape == (0, 3)
    assert cv.HoughLines(edges[:0], 1, DEGREE, 0).shape == (0, 1, 2)


def test_a_batch_gives_each_images_lines(edges):
    images = [edges, 0 * edges, edges[::-1].copy()]
    found = cv.HoughLines(cv.UMat(np.stack(images)[..., None]), 1, DEGREE, 30)
    assert_same(found, tuple(cv2.HoughLines(image, 1, DEGREE, 30) for image in images))


def test_repeated_calls_see_new_pixels(edges):
    for shift in range(4):
        check(np.roll(edges, 9 * shift, 1), 1, DEGREE, 35)


@pytest.mark.parametrize(("version", "line_shape"), [((4, 14), (1, 3)), ((5, 0), (3,))])
def test_results_have_the_form_of_an_older_cv2_beside_it(edges, monkeypatch, version, line_shape):
    monkeypatch.setattr(hough, "cv2_version", lambda: version)
    assert cv.HoughLines(edges, 1, DEGREE, 1000) is None
    assert cv.HoughLinesWithAccumulator(edges, 1, DEGREE, 30).shape[1:] == line_shape


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ((0, DEGREE, 9), "rho must be"),
        ((1, -DEGREE, 9), "theta must be"),
        ((1, DEGREE, -1), "threshold"),
        ((1e-4, 1e-6, 9), "raise rho or theta"),
        ((1, DEGREE, 9, None, 0, 0, 2, 1), "max_theta must be at least"),
    ],
)
def test_bad_arguments(edges, args, message):
    with pytest.raises(cv.error, match=message):
        cv.HoughLines(cv.UMat(edges), *args)


def test_the_multi_scale_transform_runs_in_cv2(edges, fallback_allowed):
    with pytest.warns(cv.FallbackWarning, match="multi-scale"):
        found = cv.HoughLines(cv.UMat(edges), 1, DEGREE, 60, None, 2, 2)
    assert_same(found, cv2.HoughLines(edges, 1, DEGREE, 60, None, 2, 2))


def test_in_short_launches(edges, shorten_launches):
    shorten_launches()
    check(edges, 1, 10 * DEGREE, 20)


@pytest.mark.slow
def test_other_shape():
    run_in_other_shape(__file__)
