import cv2
import numpy as np
import pytest
from keypoint_helpers import fields

import lucidcv as cv


def chosen_one_by_one(strengths, most, quality, distance):
    """The definition, on strengths that are given so that no rounding can differ."""
    peaks = (strengths > np.float32(float(strengths.max()) * quality)) & (strengths == cv2.dilate(strengths, None))
    rows, columns = np.nonzero(peaks[1:-1, 1:-1])
    order = np.argsort(strengths[rows + 1, columns + 1], kind="stable")[::-1]
    kept = np.empty((0, 2))
    for point in np.column_stack([columns, rows])[order] + 1:
        if (((kept - point) ** 2).sum(axis=1) >= distance**2).all():
            kept = np.vstack([kept, point])
    return kept[: most or None]


def assert_nearly_the_same(ours, theirs):
    assert (ours.dtype, ours.shape[1:]) == (theirs.dtype, theirs.shape[1:])
    assert len(set(map(tuple, ours[:, 0])) ^ set(map(tuple, theirs[:, 0]))) <= 0.005 * len(theirs)
    np.testing.assert_array_equal(ours[:20], theirs[:20])


@pytest.mark.parametrize(("most", "distance"), [(0, 0), (70, 1), (0, 1.2), (0, 2.5), (0, 5), (150, 9.7), (0, 1e9)])
def test_the_choice_is_the_greedy_one_also_among_ties(gray, most, distance):
    board = np.kron(np.indices((30, 40)).sum(axis=0) % 2 * 200, np.ones((4, 4))).astype(np.uint8)
    for image in (gray[:200, 200:500], board):
        wanted = chosen_one_by_one(cv.cornerMinEigenVal(image, 3), most, 0.002, distance)
        np.testing.assert_array_equal(cv.goodFeaturesToTrack(image, most, 0.002, distance)[:, 0], wanted)


def test_corners_are_cv2s_in_both_orders_of_arguments(gray, disc):
    for args, kwargs in [
        ((0, 0.01, 0), {}),
        ((500, 0.01, 10), {"mask": disc}),
        ((500, 0.01, 4, None, disc, 5, True, 0.06), {}),
        ((500, 0.01, 4, disc, 5, 5, None, True, 0.04), {}),
        ((500, 0.01, 4), {"mask": None, "blockSize": 5, "gradientSize": 5}),
    ]:
        assert_nearly_the_same(*(module.goodFeaturesToTrack(gray, *args, **kwargs) for module in (cv, cv2)))


def test_corners_stay_on_the_device(gray):
    target = cv.UMat()
    assert cv.goodFeaturesToTrack(cv.UMat(gray), 300, 0.01, 7, target) is target
    assert_nearly_the_same(target.get(), cv2.goodFeaturesToTrack(gray, 300, 0.01, 7))


@pytest.mark.parametrize("shape", [(40, 50), (0, 0), (1, 1), (2, 70)])
@pytest.mark.parametrize("form", [np.asarray, cv.UMat])
def test_a_blank_frame_has_nothing(shape, form):
    blank = form(np.full(shape, 7, np.uint8))
    assert cv.goodFeaturesToTrack(blank, 10, 0.1, 3) is None
    assert cv.GFTTDetector_create().detect(blank) == ()


def test_each_image_of_a_batch_has_its_own_threshold(gray, disc):
    images = [gray, np.zeros_like(gray), gray[::-1] // 8]
    first, blank, faint = cv.goodFeaturesToTrack(np.stack(images)[..., None], 0, 0.1, 6, mask=disc)
    assert blank is None
    np.testing.assert_array_equal(first, cv.goodFeaturesToTrack(images[0], 0, 0.1, 6, mask=disc))
    np.testing.assert_array_equal(faint, cv.goodFeaturesToTrack(images[2], 0, 0.1, 6, mask=disc))


def test_the_detector_gives_cv2s_keypoints(photograph, disc):
    ours, theirs = (module.GFTTDetector_create(40, 0.01, 8, 5).detect(photograph, disc) for module in (cv, cv2))
    np.testing.assert_allclose(fields(ours), fields(theirs), rtol=1e-4)


@pytest.mark.parametrize("rest", [(True,), (5,), (5, True), (1, 0.05), (5, False, 0.1)])
def test_the_detector_reads_its_arguments_as_cv2_does(rest):
    ours, theirs = (module.GFTTDetector_create(10, 0.1, 1, 3, *rest) for module in (cv, cv2))
    for getter in ("getGradientSize", "getHarrisDetector", "getK"):
        assert getattr(ours, getter)() == getattr(theirs, getter)()


@pytest.mark.parametrize(
    ("args", "name"), [((-1, 0.1, 1), "maxCorners"), ((1, 0, 1), "quality"), ((1, 0.1, -1), "minD")]
)
def test_bad_settings_are_named(gray, args, name):
    with pytest.raises(cv.error, match=f"goodFeaturesToTrack: {name}"):
        cv.goodFeaturesToTrack(gray, *args)
