import cv2
import numpy as np
import pytest
from helpers import PHOTOS
from keypoint_helpers import assert_same_keypoints, fields

import lucidcv as cv


def assert_same_descriptors(ours, theirs):
    ours = np.asarray(ours)
    assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
    assert np.unpackbits(ours ^ theirs).mean() < 2e-5


def assert_same_features(ours, theirs):
    """cv2's are put into our order, which is so checked too."""
    table = fields(theirs[0])
    order = np.lexsort(table.T[2::-1])
    np.testing.assert_array_equal(fields(ours[0])[:, :4], table[order, :4])
    np.testing.assert_allclose(fields(ours[0]), table[order], rtol=1e-6)
    assert_same_descriptors(ours[1], theirs[1][order])


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"nfeatures": 5000},
        {"nfeatures": 1},
        {"nfeatures": 2**31 - 1, "nlevels": 1},
        {"nfeatures": 9000, "edgeThreshold": 0},
        {"WTA_K": 3},
        {"WTA_K": 4, "scoreType": cv2.ORB_FAST_SCORE},
        {"firstLevel": 2, "fastThreshold": 45},
        {"firstLevel": 3, "nlevels": 2},
        {"patchSize": 2},
        {"patchSize": 20, "WTA_K": 4},
        {"patchSize": 61, "scaleFactor": 2, "nlevels": 4},
    ],
    ids=str,
)
def test_features_are_cv2s(gray, settings):
    theirs = cv2.ORB_create(**{**settings, "nfeatures": min(settings.get("nfeatures", 500), 10**6)})
    assert_same_features(cv.ORB_create(**settings).detectAndCompute(gray, None), theirs.detectAndCompute(gray, None))


@pytest.mark.parametrize("first_level", [0, 2])
def test_masks(photograph, disc, first_level):
    wanted = cv2.ORB_create(firstLevel=first_level).detectAndCompute(photograph, disc)
    for mask in (disc, disc > 0):
        assert_same_features(cv.ORB_create(firstLevel=first_level).detectAndCompute(photograph, mask), wanted)


def test_corners_that_tie_for_the_last_place_all_stay(rng):
    tiled = np.tile(rng.integers(0, 256, (16, 16), np.uint8), (20, 30))
    ours = cv.ORB_create(10, nlevels=1).detectAndCompute(tiled, None)
    assert len(ours[0]) > 400
    assert_same_features(ours, cv2.ORB_create(10, nlevels=1).detectAndCompute(tiled, None))


def test_compute_describes_any_keypoints(gray):
    given = [
        cv2.KeyPoint(x, y, 9, angle, 5, octave, 40 + octave)
        for x in (-3, 30.4, 30.6, 200.5, 709.4, 709.6)
        for y, angle, octave in [(31, -1, 7), (250, 33, 0), (468, 300, 3), (100, 90, 0)]
    ]
    for margin in (31, 0):
        ours, theirs = (module.ORB_create(edgeThreshold=margin).compute(gray, given) for module in (cv, cv2))
        assert_same_keypoints(ours[0], theirs[0])
        assert_same_descriptors(ours[1], theirs[1])


def test_compute_follows_changes_to_our_keypoints(gray):
    orb = cv.ORB_create()
    keypoints, descriptors = orb.detectAndCompute(gray, None)
    np.testing.assert_array_equal(orb.compute(gray, orb.detect(gray))[1], descriptors)
    for keypoint in keypoints:
        keypoint.angle = 0
    assert_same_descriptors(orb.compute(gray, keypoints)[1], cv2.ORB_create().compute(gray, keypoints)[1])


def true_matches(first, second, is_true):
    matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(first[1], second[1])
    here = np.float32([first[0][match.queryIdx].pt for match in matches])
    there = np.float32([second[0][match.trainIdx].pt for match in matches])
    return np.count_nonzero(is_true(here, there))


@pytest.mark.parametrize("view", ["stereo", "turned", "tilted"])
def test_real_pairs_match_as_well_as_with_cv2(gray, view):
    if view == "stereo":
        other = cv2.imread(str(PHOTOS / "right.jpg"), cv2.IMREAD_GRAYSCALE)

        def is_true(here, there):
            return (abs(here - there)[:, 1] < 2) & (abs((here - there)[:, 0] - 35) < 35)
    else:
        turn = np.vstack([cv2.getRotationMatrix2D((370, 250), 40, 0.7), [0, 0, 1]])
        homography = turn if view == "turned" else np.array([[0.9, 0.1, 20], [-0.05, 1, 30], [3e-4, 1e-4, 1]])
        other = cv2.warpPerspective(gray, homography, gray.shape[::-1])

        def is_true(here, there):
            return np.linalg.norm(cv2.perspectiveTransform(here[None], homography)[0] - there, axis=1) < 3

    ours, theirs = ([m.ORB_create(2000).detectAndCompute(image, None) for image in (gray, other)] for m in (cv, cv2))
    wanted = true_matches(*theirs, is_true)
    assert wanted > 400
    assert true_matches(*ours, is_true) >= 0.97 * wanted
    assert true_matches(ours[0], theirs[1], is_true) >= 0.97 * wanted


def test_descriptors_stay_on_the_device_and_repeat(gray):
    orb, image = cv.ORB.create(), cv.UMat(gray)
    keypoints, descriptors = orb.detectAndCompute(image, None)
    assert isinstance(descriptors, cv.UMat)
    orb.detectAndCompute(cv.UMat(gray[::-1]), None)
    target = cv.UMat()
    with cv.profile() as profile:
        again, filled = orb.detectAndCompute(image, None, target)
    assert filled is target
    assert len(profile.launches) <= 30
    assert_same_keypoints(again, keypoints)
    np.testing.assert_array_equal(target.get(), descriptors.get())


@pytest.mark.parametrize("shape", [(120, 160), (0, 0), (1, 1), (2, 300)])
@pytest.mark.parametrize("form", [np.asarray, cv.UMat])
def test_a_blank_frame_has_nothing(shape, form):
    blank, orb = form(np.full(shape, 7, np.uint8)), cv.ORB_create()
    assert orb.detectAndCompute(blank, None) == ((), None)
    assert orb.compute(blank, []) == ((), None)
    assert orb.detect(blank).points.shape == (0, 2)


def test_lists_and_batches_give_a_result_for_each_image(gray, disc):
    images = [gray, np.zeros_like(gray), gray[::-1].copy()]
    orb, batch = cv.ORB_create(300), cv.UMat(np.stack(images)[..., None])
    for keypoints, descriptors in (
        orb.detectAndCompute(batch, disc),
        orb.detectAndCompute(images, [disc] * 3),
        orb.compute(batch, orb.detect(batch, disc)),
    ):
        assert (keypoints[1], descriptors[1]) == ((), None)
        for i in (0, 2):
            assert_same_features((keypoints[i], descriptors[i]), cv2.ORB_create(300).detectAndCompute(images[i], disc))


def test_bad_input_is_explained(gray):
    with pytest.raises(cv.error, match="ORB: scaleFactor must be greater than 1"):
        cv.ORB_create(scaleFactor=1)
    with pytest.raises(cv.error, match="WTA_K must be from 2 to 4"):
        cv.ORB_create().setWTA_K(5)
    with pytest.raises(cv.error, match="imread gives None"):
        cv.ORB_create().detect(None)
    with pytest.raises(cv.error, match="mask has the shape"):
        cv.ORB_create().detect(gray, gray[1:])
    with pytest.raises(cv.error, match="SIFT"):
        cv.ORB_create().compute(gray, cv2.SIFT_create(20).detect(gray))
    with pytest.raises(cv.error, match="sequence of KeyPoint"):
        cv.ORB_create().compute(gray, [(100, 100)])
    with pytest.raises(cv.error, match="firstLevel"):
        cv.ORB_create(firstLevel=900).detect(gray)
