import copy
import pickle

import cv2
import numpy as np
import pytest
from keypoint_helpers import assert_same_keypoints, fields

import lucidcv as cv
from lucidcv.features.detection import sift_pyramid, sift_stages
from lucidcv.features.detection.support import judge_sift, sift_features


@pytest.fixture(scope="module")
def crop(gray):
    return gray[120:361, 250:583]


def assert_like_cv2s(ours, theirs):
    assert judge_sift(sift_features(*ours), sift_features(*theirs)) == ""


def assert_identical(ours, theirs):
    assert_same_keypoints(ours[0], theirs[0])
    np.testing.assert_array_equal(ours[1], theirs[1], strict=True)


def test_a_photograph_gives_cv2s_features_in_cv2s_order(photograph):
    ours, theirs = (module.SIFT_create().detectAndCompute(photograph, None) for module in (cv, cv2))
    assert len(theirs[0]) > 1000
    assert_like_cv2s(ours, theirs)
    keypoints = ours[0]
    order = np.lexsort((keypoints.angles, -keypoints.sizes, *keypoints.points.T[::-1]))
    assert order.tolist() == list(range(len(keypoints)))
    assert np.isin(keypoints.octaves, [k.octave for k in theirs[0]]).mean() > 0.99
    assert set(keypoints.class_ids) == {-1}


@pytest.mark.parametrize(
    "settings",
    [
        {"nfeatures": 100},
        {"nfeatures": -1, "nOctaveLayers": 1},
        {"nOctaveLayers": 5, "sigma": 0.9},
        {"contrastThreshold": 0, "edgeThreshold": 40},
        {"sigma": 2.7, "enable_precise_upscale": True},
    ],
    ids=str,
)
def test_settings(crop, settings):
    ours, theirs = (module.SIFT_create(**settings).detectAndCompute(crop, None) for module in (cv, cv2))
    assert len(theirs[0]) > 50
    assert_like_cv2s(ours, theirs)


@pytest.mark.parametrize(
    ("last", "named"),
    [((1,), {}), ((0,), {}), ((0, True), {}), ((0,), {"enable_precise_upscale": False}), ((), {"descriptorType": 0})],
)
def test_the_sixth_argument_is_read_as_cv2_reads_it(crop, last, named):
    made = (module.SIFT_create(30, 3, 0.04, 10, 1.6, *last, **named) for module in (cv, cv2))
    assert_like_cv2s(*(sift.detectAndCompute(crop[:90, :120], None) for sift in made))


def test_the_judge_sees_each_kind_of_fault(crop):
    table, descriptors = good = sift_features(*cv2.SIFT_create(90).detectAndCompute(crop, None))
    assert not judge_sift(good, good)
    for bad in (
        (table + np.float32([0, 0.06, 0, 0, 0, 0]), descriptors),
        (table, descriptors + 3),
        (table, descriptors.astype(np.uint8)),
        (table[2:], descriptors[2:]),
        (np.vstack([table, table[:2]]), np.vstack([descriptors, descriptors[:2]])),
    ):
        assert judge_sift(bad, good)


def test_the_mask_applies_after_the_strongest_are_chosen(crop, disc):
    """The mask is larger than the image, which cv2 allows."""
    ours, theirs = (module.SIFT_create(200).detectAndCompute(crop, disc) for module in (cv, cv2))
    assert 10 < len(theirs[0]) < 190
    assert_like_cv2s(ours, theirs)


@pytest.mark.parametrize("source", ["SIFT", "upper octaves", "ORB", "anywhere"])
def test_compute_describes_given_keypoints(crop, source):
    if source == "anywhere":
        places = np.random.default_rng(1).uniform((-20, -20, 2, 0), (350, 260, 60, 360), (80, 4)).tolist()
        keypoints = [cv2.KeyPoint(*place, 1, i % 3 | i % 6 << 8, i) for i, place in enumerate(places)]
        keypoints += [cv2.KeyPoint(90, 90, 900, 10), cv2.KeyPoint(1e7, -1e7, 9, 0), cv2.KeyPoint(50, 50, 9, 90)]
    else:
        keypoints = (cv2.ORB_create(80, nlevels=4) if source == "ORB" else cv2.SIFT_create()).detect(crop)[::-1]
        keypoints = [k for k in keypoints if source != "upper octaves" or k.octave & 255 < 255]
    (kept, ours), (_, theirs) = (module.SIFT_create().compute(crop, keypoints) for module in (cv, cv2))
    assert_same_keypoints(kept, keypoints)
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=2)


def test_an_angle_is_taken_modulo_360_and_a_size_of_0_describes_nothing(crop):
    keypoints = [cv.KeyPoint(99, 80, size, angle) for size, angle in [(9, 20), (9, 740), (9, -340), (0, 0)]]
    _, (*turned, nothing) = cv.SIFT_create().compute(crop, keypoints)
    np.testing.assert_allclose(turned, [turned[0]] * 3, rtol=0, atol=1)
    assert turned[0].any()
    assert not nothing.any()


def test_a_pyramid_in_bands_gives_what_a_whole_one_gives(gray, monkeypatch):
    tall, sift = np.vstack([gray[:, 300:421], gray[:401, 430:551]]), cv.SIFT_create(900, contrastThreshold=0.02)
    mask = np.uint8(tall > 60)
    whole = sift.detectAndCompute(tall, mask)
    given = [cv.KeyPoint(60, y, 9, 33, 1, y % 2) for y in range(-9, 920, 13)]
    described = sift.compute(tall, given)
    for most_bytes, expected, call in [
        (2_600_000, whole, lambda: sift.detectAndCompute(tall, mask)),
        (1_200_000, described, lambda: sift.compute(tall, given)),
    ]:
        monkeypatch.setattr(sift_pyramid, "_MOST_BYTES", most_bytes)
        for _ in range(3):  # the last is replayed
            assert_identical(call(), expected)
    with cv.profile() as profile:
        sift.compute(tall, given)
    assert sum(launch.name == "enlarge" for launch in profile.launches) > 2


@pytest.mark.parametrize("most", [0, 40])
def test_a_pattern_full_of_ties_is_in_cv2s_order_without_repeats(most):
    board = np.uint8((np.indices((90, 130)) // 9).sum(axis=0) % 2 * 200)
    every, found = cv.SIFT_create().detect(board), cv.SIFT_create(most).detect(board)
    keys = [(*keypoint.pt, -keypoint.size, keypoint.angle) for keypoint in found]
    assert keys == sorted(set(keys))
    assert len({key[0] for key in keys}) < len(keys) / 3
    assert len(found) == np.count_nonzero(every.responses >= np.sort(every.responses)[-most])
    assert len(every) == pytest.approx(len(cv2.SIFT_create().detect(board)), rel=0.01)


def test_lists_that_overflow_are_made_again(crop, monkeypatch):
    expected = cv.SIFT_create().detectAndCompute(crop, None)
    monkeypatch.setattr(sift_stages, "_PIXELS_PER_EXTREMUM", 10**9)
    monkeypatch.setattr(sift_stages, "capacity_for", lambda count: max(count, 1))
    monkeypatch.setattr(sift_stages, "_ANGLES_PER_EXTREMUM", 0)
    with cv.profile() as profile:
        assert_identical(cv.SIFT_create().detectAndCompute(crop, None), expected)
    assert sum(launch.name == "orient_extrema" for launch in profile.launches) >= 2


@pytest.mark.parametrize("shape", [(1, 1), (5, 40), (6, 6), (40, 7), (13, 17), (33, 32)])
def test_small_images(crop, shape):
    image = crop[60 : 60 + shape[0], 60 : 60 + shape[1]]
    (keypoints, descriptors), (wanted, _) = (m.SIFT_create().detectAndCompute(image, None) for m in (cv, cv2))
    np.testing.assert_allclose(fields(keypoints)[:, 1:], fields(wanted)[:, 1:], atol=0.01)
    assert (descriptors.shape, descriptors.dtype) == ((len(wanted), 128), np.float32)


def test_descriptors_stay_on_the_device_for_the_matcher(crop):
    sift, image = cv.SIFT_create(), cv.UMat(crop)
    with cv.profile() as profile:
        keypoints, descriptors = sift.detectAndCompute(image, None)
    assert isinstance(descriptors, cv.UMat)
    assert profile.downloaded < 64 * len(keypoints)
    assert cv.BFMatcher(sift.defaultNorm()).match(descriptors, descriptors).indices.ravel().tolist() == list(
        range(len(keypoints))
    )
    assert_identical(sift.compute(crop, keypoints), (keypoints, descriptors.get()))


def test_a_batch_gives_each_images_features(crop):
    images, sift = np.stack([crop[:99, :130], crop[99:198, :130], 0 * crop[:99, :130]])[..., None], cv.SIFT_create()
    masks = np.uint8(images > 70)
    for mask, each in [(masks, masks), (masks[0], [masks[0]] * 3)]:
        for found, image, own in zip(zip(*sift.detectAndCompute(images, mask), strict=True), images, each, strict=True):
            assert_identical(found, sift.detectAndCompute(image, own))


def test_copies_and_files_keep_the_settings_without_setters(tmp_path):
    sift, path = cv.SIFT_create(7, 3, 0.04, 10.0, 1.6, cv.CV_8U, True), str(tmp_path / "sift.yml")
    sift.write(path)
    read = cv.SIFT_create(enable_precise_upscale=True)
    read.read(path)
    for other in (pickle.loads(pickle.dumps(sift)), copy.copy(sift), copy.deepcopy(sift), read):
        assert (type(other), repr(other)) == (cv.SIFT, repr(sift))


def test_it_serves_where_cv2s_does(crop):
    sift = cv.SIFT_create(20)
    assert type(sift) is type(cv.SIFT.create()) is cv.SIFT
    assert all(
        isinstance(made, kind) for made in (sift, cv2.SIFT_create()) for kind in (cv.SIFT, cv2.SIFT, cv.Feature2D)
    )
    assert not isinstance(cv.ORB_create(), cv.SIFT)
    ours, theirs = cv.AffineFeature_create(sift, 1), cv2.AffineFeature_create(cv2.SIFT_create(20), 1)
    assert_identical(ours.detectAndCompute(crop, None), theirs.detectAndCompute(crop, None))
    assert len(cv.detail.computeImageFeatures2(sift, crop).keypoints) == len(sift.detect(crop))


def test_a_blur_beyond_the_kernels_reach_runs_in_cv2(crop, fallback_allowed):
    with pytest.warns(cv.FallbackWarning, match="lower sigma"):
        ours = cv.SIFT_create(sigma=20).detectAndCompute(crop, None)
    assert_identical(ours, cv2.SIFT_create(sigma=20).detectAndCompute(crop, None))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda _: cv.SIFT_create(nOctaveLayers=0), "nOctaveLayers"),
        (lambda _: cv.SIFT_create().setSigma(0), "sigma"),
        (lambda _: cv.SIFT_create(descriptorType=cv.CV_16S), "descriptorType"),
        (lambda _: cv.SIFT_create(upscale=True), "enable_precise_upscale"),
        (lambda image: cv.SIFT_create().detect(image, image[1:]), "mask"),
        (lambda image: cv.SIFT_create().compute(image, [cv.KeyPoint(9, 9, 9, octave=9)]), "octave"),
        (lambda image: cv.SIFT_create().compute(image, [cv.KeyPoint(9, 9, 9, octave=254)]), "octave"),
        (lambda image: cv.SIFT_create().compute(image, [cv.KeyPoint(9, 9, 9, octave=6 << 8)]), "octave"),
        (lambda image: cv.SIFT_create().compute(image, [cv.KeyPoint(9, np.nan, 9)]), "finite"),
    ],
)
def test_bad_input_is_refused(crop, call, words):
    with pytest.raises(cv.error, match=words):
        call(crop)
