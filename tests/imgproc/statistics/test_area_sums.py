import cv2
import numpy as np
import pytest
from helpers import assert_same
from hypothesis import given
from hypothesis import strategies as st
from numpy.lib.stride_tricks import sliding_window_view

import lucidcv as cv
from lucidcv.dispatch import Tolerance


@pytest.mark.parametrize("channels", [(), (3,)])
@given(rows=st.integers(1, 70) | st.just(531), cols=st.integers(1, 40) | st.sampled_from([512, 513, 2100]))
def test_integrals_of_bytes_are_exact_at_any_size(channels, rows, cols):
    parent = np.random.default_rng(rows).integers(0, 256, (rows + 1, cols + 3, *channels), np.uint8)
    assert_same(cv.integral2(cv.UMat(parent)[1:, 3:]), cv2.integral2(parent[1:, 3:].copy()))


def test_large_sums_wrap_in_int32_and_round_once_in_float32():
    image = np.full((3000, 3001), 255, np.uint8)
    exact = 255 * np.outer(np.arange(3001), np.arange(3002))
    assert np.array_equal(cv.integral(image), exact.astype(np.int32))
    assert np.array_equal(cv.integral(image, sdepth=cv.CV_32F), exact.astype(np.float32))


def test_integral_may_overwrite_its_source(rng):
    parent = rng.random((21, 31), np.float32)
    umat = cv.UMat(parent)
    cv.integral(umat[1:, 1:], umat, cv.CV_32F)
    assert_same(umat, cv2.integral(parent[1:, 1:], sdepth=cv.CV_64F).astype(np.float32))


def test_moments_of_a_large_image_keep_their_precision(photograph):
    gray = np.tile(photograph[..., 1], (3, 3))
    assert cv.moments(gray) == pytest.approx(cv2.moments(gray), rel=1e-9)


@given(st.lists(st.tuples(st.integers(0, 500), st.integers(0, 500)), min_size=1, max_size=12))
def test_moments_of_contours(points):
    for contour in np.int32(points)[:, None], np.float32(points) / 4:
        ours, theirs = cv.moments(contour), cv2.moments(contour)
        assert list(ours) == list(theirs)
        assert list(ours.values())[:10] == pytest.approx(list(theirs.values())[:10], rel=1e-12)


def test_moments_of_nothing():
    assert (
        cv.moments(np.zeros((4, 5), np.uint8))
        == cv.moments(np.zeros((0, 5), np.uint8))
        == cv2.moments(np.zeros((4, 5)))
    )


def true_scores(image, template, method, mask):
    windows = sliding_window_view(image.astype(np.float64), template.shape)[:, :, 0]
    template, axes = template.astype(np.float64), (-3, -2, -1)
    if method >= cv.TM_CCOEFF:
        windows, template = (a - (a * mask).sum(axes[:2], keepdims=True) / mask.sum() for a in (windows, template))
    windows, template = windows * mask, template * mask
    scores = ((windows - template) ** 2 if method <= cv.TM_SQDIFF_NORMED else windows * template).sum(axes)
    return scores / np.sqrt((windows**2).sum(axes) * (template**2).sum()) if method % 2 else scores


@pytest.mark.parametrize("masked", [False, True])
@pytest.mark.parametrize("method", range(6))
def test_scores_of_bytes_are_as_close_as_float32_gets(photograph, rng, method, masked):
    image, template = photograph[200:270, 300:361], photograph[220:253, 310:335]
    mask = rng.integers(0, 2, (33, 25, 1), np.uint8) if masked else np.ones((33, 25, 1))
    expected = true_scores(image, template, method, mask)
    expected = expected if masked or not method % 2 else expected.clip(-1, 1)
    scores = cv.matchTemplate(image, template, method, mask=mask * 255 if masked else None)
    np.testing.assert_allclose(scores, expected, rtol=3e-7)
    assert_same(
        scores, cv2.matchTemplate(image, template, method, mask=mask if masked else None), Tolerance(relative=1e-4)
    )


@given(
    size=st.tuples(st.integers(48, 70), st.integers(1, 40)), spare=st.tuples(st.integers(0, 430), st.integers(0, 40))
)
def test_large_templates_are_still_exact(photograph, size, spare):
    image = photograph[: size[0] + spare[0], : size[1] + spare[1], 1]
    template = image[-size[0] :, -size[1] :]
    windows, wide = sliding_window_view(image, size), template.astype(np.int64)
    assert_same(
        cv.matchTemplate(image, template, cv.TM_CCORR), np.einsum("yxij,ij->yx", windows, wide).astype(np.float32)
    )
    assert cv.matchTemplate(image, template, cv.TM_SQDIFF)[-1, -1] == 0


@pytest.mark.parametrize("rows", [9, 50])
def test_a_float_mask_weighs_the_template(rng, rows):
    image, template, mask = (rng.random(shape, np.float32) for shape in ((70, 30, 3), (rows, 12, 3), (rows, 12, 1)))
    scores = cv.matchTemplate(image, template, cv.TM_CCOEFF_NORMED, mask=mask)
    np.testing.assert_allclose(scores, true_scores(image, template, cv.TM_CCOEFF_NORMED, mask), atol=1e-5)


@pytest.mark.parametrize("method", range(6))
def test_flat_images_and_swapped_arguments(method):
    flat, varied = np.full((4, 5), 7, np.uint8), np.uint8([[3, 1, 5], [5, 1, 2]])
    for pair in (flat, varied), (flat, varied * 0 + 3), (flat * 0, varied), (flat, varied * 0), (varied, flat):
        np.testing.assert_allclose(cv.matchTemplate(*pair, method), cv2.matchTemplate(*pair, method), 1e-6, 1e-9)


def test_one_template_serves_a_batch(photograph):
    batch, template = photograph[:90, :40].reshape(3, 30, 40, 3), photograph[35:45, 8:20]
    expected = np.stack([cv.matchTemplate(image, template, cv.TM_SQDIFF) for image in batch])
    assert_same(cv.matchTemplate(batch, template, cv.TM_SQDIFF), expected[..., None])
    assert expected[1, 5, 8] == 0


def test_accumulating_updates_dst_in_place(rng):
    frame = rng.integers(0, 256, (9, 20), np.uint8)
    for total in np.zeros((9, 20), np.float32), cv.UMat(np.zeros((12, 30), np.float32))[2:11, 3:23]:
        for _ in range(3):
            assert cv.accumulate(cv.UMat(frame) if isinstance(total, cv.UMat) else frame, total) is total
        assert_same(total, frame * np.float32(3))


GRAY = np.ones((6, 7), np.uint8)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cv.integral(GRAY, sdepth=cv.CV_16S), "sdepth must be"),
        (lambda: cv.matchTemplate(GRAY, GRAY.T, cv.TM_CCORR), "does not fit"),
        (lambda: cv.matchTemplate(GRAY, np.float32(GRAY), cv.TM_CCORR), "one type"),
        (lambda: cv.accumulate(GRAY, GRAY), "dst must be float32"),
        (lambda: cv.blendLinear(GRAY, GRAY, GRAY, GRAY), "weights must be"),
    ],
)
def test_bad_arguments_are_explained(call, message):
    with pytest.raises(cv.error, match=message):
        call()
