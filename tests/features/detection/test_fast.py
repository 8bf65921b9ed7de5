import cv2
import numpy as np
import pytest
from keypoint_helpers import assert_same_keypoints

import lucidcv as cv


@pytest.mark.parametrize("kind", [0, 1, 2])
@pytest.mark.parametrize("suppress", [True, False])
@pytest.mark.parametrize("threshold", [0, 20, 130])
def test_corners_are_cv2s(gray, disc, threshold, suppress, kind):
    ours, theirs = (module.FastFeatureDetector_create(threshold, suppress, kind) for module in (cv, cv2))
    part = gray[100:260, 300:560]
    assert_same_keypoints(ours.detect(part), theirs.detect(part))
    assert_same_keypoints(ours.detect(cv.UMat(gray), cv.UMat(disc)), theirs.detect(gray, disc))


@pytest.mark.parametrize("width", [1, 6, 7, 8, 63, 64, 65, 66, 67, 68, 69, 70, 71, 128, 131, 134])
def test_every_width_around_a_vector(rng, width):
    for height in (1, 6, 7, 23):
        noise = rng.integers(0, 256, (height, width), np.uint8)
        assert_same_keypoints(
            cv.FastFeatureDetector_create().detect(noise), cv2.FastFeatureDetector_create().detect(noise)
        )


def test_lists_and_batches_give_a_result_for_each_image(gray, disc):
    images = [gray, np.zeros_like(gray), gray[::-1].copy()]
    wanted = cv2.FastFeatureDetector_create(40).detect(images, [disc] * 3)
    fast = cv.FastFeatureDetector.create(threshold=40)
    batch = cv.UMat(np.stack(images)[..., None])
    for found in (fast.detect(images, [disc] * 3), fast.detect(batch, disc), fast.detect(batch, disc > 0)):
        for ours, theirs in zip(found, wanted, strict=True):
            assert_same_keypoints(ours, theirs)
    with pytest.raises(cv.error, match="list of 3"):
        fast.detect(images, [disc])


def test_thresholds_beyond_a_byte_are_clamped(gray):
    assert cv.FastFeatureDetector_create(300).detect(gray) == ()
    assert_same_keypoints(
        cv.FastFeatureDetector_create(-5).detect(gray), cv2.FastFeatureDetector_create(0).detect(gray)
    )


def test_it_has_no_descriptors(gray):
    with pytest.raises(cv.error, match=r"ORB\.compute"):
        cv.FastFeatureDetector_create().detectAndCompute(gray, None)
