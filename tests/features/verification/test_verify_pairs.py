import pickle

import cv2
import numpy as np
import pytest
from scenes import CAMERA, SIZE, two_views

import lucidcv as cv
from lucidcv.features.verification.batches import batches_of
from lucidcv.features.verification.inputs import view_reader
from lucidcv.features.verification.problem import USUAL

Kind = cv.TwoViewGeometry.Configuration


def on_device(points, matches, **options):
    ((pair, geometry),) = cv.verify_pairs(points, [((0, 1), matches)], **options)
    assert pair == (0, 1)
    return geometry


def on_host(points, matches, cameras=None, sizes=None):
    (batch,) = batches_of([((0, 1), matches)], 2, view_reader(points, cameras, sizes), USUAL)
    return batch.verify(None)[0][1]


everywhere = pytest.mark.parametrize("verify", [on_device, on_host])


def epipolar_error(F, first, second):
    lines = cv2.computeCorrespondEpilines(first[:, None], 1, F)[:, 0]
    return np.sqrt(np.mean(((lines[:, :2] * second).sum(axis=1) + lines[:, 2]) ** 2))


@pytest.mark.parametrize(
    "scene",
    [
        {"count": 701},
        {"count": 1500, "wrong": 0.6},
        {"count": 400, "motion": (0, 0, 1)},
        {"count": 400, "on_plane": 0.7},
    ],
    ids=["sideways", "mostly wrong", "forwards", "mostly a plane"],
)
def test_the_refit_is_well_below_the_noise(scene):
    views = two_views(**scene)
    found = on_device(views.points, views.matches)
    assert (found.configuration, found.E) == (Kind.UNCALIBRATED, None)
    assert found.mask[views.is_true].all()
    assert found.mask[~views.is_true].mean() < 0.04
    assert epipolar_error(found.F, *views.exact) < 0.3  # the noise gives 0.7
    assert np.linalg.svd(found.F)[1] == pytest.approx([1, 0, 0], abs=1e-2)
    assert np.linalg.svd(CAMERA.T @ found.F @ CAMERA)[1][2] < 1e-5
    np.testing.assert_array_equal(found.inliers, views.matches[found.mask])


@everywhere
@pytest.mark.parametrize("scene", [{"on_plane": 1}, {"motion": (0, 0, 0)}], ids=["plane", "panorama"])
def test_a_homography(verify, scene):
    views = two_views(300, **scene)
    found = verify(views.points, views.matches)
    assert (found.configuration, found.H[2, 2]) == (Kind.PLANAR_OR_PANORAMIC, 1)
    assert found.mask[views.is_true].all()
    assert abs(cv2.perspectiveTransform(views.exact[0][None], found.H)[0] - views.exact[1]).max() < 0.8


@everywhere
def test_known_cameras_give_the_essential_matrix(verify):
    other = np.array([[900.0, 0, 700], [0, 950, 500], [0, 0, 1]])
    views = two_views(300, second_camera=other)
    found = verify(views.points, views.matches, cameras=[CAMERA, other])
    assert found.configuration == Kind.CALIBRATED
    assert np.linalg.svd(found.E)[1] == pytest.approx([0.5**0.5, 0.5**0.5, 0], abs=1e-4)
    assert abs(np.vdot(found.E, views.essential)) / np.linalg.norm(views.essential) > 0.9995
    for wrong in (np.diag([3, 3, 1]) @ other, None):
        assert verify(views.points, views.matches, cameras=[CAMERA, wrong]).configuration == Kind.UNCALIBRATED


def test_a_picture_and_its_exact_copy():
    points = np.random.default_rng(0).integers(0, 500, (50, 2))
    found = on_device([points, points], np.arange(50).repeat(2).reshape(-1, 2))
    assert (found.configuration, found.mask.all()) == (Kind.PLANAR_OR_PANORAMIC, True)
    np.testing.assert_allclose(found.H, np.eye(3), atol=1e-3)


def test_far_from_the_origin_float_is_enough():
    views = two_views(300)
    found = on_device([points + 30_000 for points in views.points], views.matches)
    assert epipolar_error(found.F, *(points + 30_000 for points in views.exact)) < 0.3


@pytest.mark.parametrize(("count", "repeats", "shrink"), [(0, 1, 1), (14, 1, 1), (300, 1, 1), (20, 3, 1), (60, 1, 12)])
def test_chance_gives_no_geometry(count, repeats, shrink):
    views = two_views(count, wrong=1)
    found = on_device([points / shrink for points in views.points], views.matches.repeat(repeats, axis=0))
    assert not found
    assert (found.F, found.H, found.inliers.shape, len(found.mask)) == (None, None, (0, 2), count * repeats)


@everywhere
def test_many_queries_that_match_one_point_are_no_geometry(verify):
    views = two_views(200, wrong=1)
    views.matches[::2, 1] = 0
    assert not verify(views.points, views.matches)


def test_few_true_matches_are_enough():
    views = two_views(24, wrong=0.25)
    assert on_device(views.points, views.matches).mask[views.is_true].all()
    assert not on_device(views.points, views.matches, min_inliers=22)


@everywhere
def test_points_that_are_no_numbers_or_all_one(verify):
    views = two_views(100, wrong=0)
    views.points[0][:4, 0] = np.nan, np.inf, -1e30, 1e300
    assert verify(views.points, views.matches).mask.tolist() == [False] * 4 + [True] * 96
    for value in (5, np.nan):
        assert not verify([np.full((100, 2), value)] * 2, views.matches)


def test_a_watermark_is_told_from_a_plane():
    corner = np.random.default_rng(0).uniform(0, (400, 150), (80, 2))
    matches = np.arange(80).repeat(2).reshape(-1, 2)
    assert on_device([corner] * 2, matches, sizes=[SIZE] * 2).configuration == Kind.WATERMARK
    assert on_device([corner + 500] * 2, matches, sizes=[SIZE] * 2).configuration == Kind.PLANAR_OR_PANORAMIC


def test_a_result_depends_on_its_pair_and_the_seed_alone(monkeypatch):
    scenes = [two_views(count, seed=count) for count in (90, 5, 333, 41)]
    points = [side for scene in scenes for side in scene.points]
    matches = [((2 * i, 2 * i + 1), scene.matches) for i, scene in enumerate(scenes)]

    def results(given, **options):
        return [(pair, pickle.dumps(geometry)) for pair, geometry in cv.verify_pairs(points, given, **options)]

    together = results(matches)
    assert [pair for pair, _ in together] == [pair for pair, _ in matches]
    assert [bool(pickle.loads(geometry)) for _, geometry in together] == [True, False, True, True]
    assert results(matches, seed=1) != together
    monkeypatch.setattr("lucidcv.features.verification.batches._MOST_ROWS", 300)
    assert results(reversed(matches)) == together[::-1]


def test_it_takes_what_detectors_and_matchers_give(photograph):
    crops = photograph[100:300, 200:440], photograph[110:310, 225:465]
    keypoints, sets = zip(*(cv2.ORB_create(200).detectAndCompute(crop, None) for crop in crops), strict=True)
    (matched,) = cv.match_pairs(sets, norm=cv.NORM_HAMMING, cross_check=True)
    found = on_device(keypoints, matched[1])
    np.testing.assert_allclose(cv2.perspectiveTransform(np.array([[[120.0, 100]]]), found.H), [[[95, 90]]], atol=0.5)
    points = [cv.UMat(cv2.KeyPoint_convert(side)) for side in keypoints]
    np.testing.assert_array_equal(on_device(points, list(matched[1])).inliers, found.inliers)
    assert not on_device([(), None], [])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"threshold": 0}, "threshold"),
        ({"threshold": np.nan}, "threshold"),
        ({"confidence": 1}, "confidence"),
        ({"max_iterations": 10**7}, "max_iterations"),
        ({"min_inliers": 7}, "min_inliers"),
        ({"seed": "1"}, "seed"),
        ({"points": None}, "points must be a list"),
        ({"points": [np.zeros((9, 3))] * 2}, r"points\[0\]"),
        ({"cameras": [CAMERA]}, "one for each picture"),
        ({"cameras": [CAMERA, CAMERA.T]}, r"cameras\[1\]"),
        ({"sizes": [SIZE, (0, 5)]}, r"sizes\[1\]"),
        ({"matches": 3}, "iterable"),
        ({"matches": [np.zeros((9, 2), int)]}, "each of matches"),
        ({"matches": [((0, 2), [])]}, "picture number"),
        ({"matches": [((0, 1), [[0.5, 1]])]}, "whole numbers"),
        ({"matches": [((0, 1), [[0, -1]])]}, r"\[0, -1\]"),
        ({"matches": [((0, 1), np.int8([[0, -1]]))]}, r"\[0, -1\]"),
        ({"matches": [((0, 1), np.array([[0, 2**56]], ">i8"))]}, f"{2**56}"),
        ({"matches": [((0, 1), [[1, 11], [9, 0]])]}, r"\[9, 0\], but only 9 and 12"),
        ({"matches": [((0, 1), np.broadcast_to(0, (2**20 + 1, 2)))]}, "limit"),
    ],
)
def test_bad_arguments(change, words):
    arguments = {"points": [np.zeros((9, 2)), np.zeros((12, 2))], "matches": [((0, 1), [[0, 0]])]} | change
    with pytest.raises(cv.error, match=f"verify_pairs.*{words}"):
        list(cv.verify_pairs(**arguments))
