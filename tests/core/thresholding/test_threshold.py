import cv2
import numpy as np
import pytest
from helpers import assert_same
from hypothesis import given
from hypothesis import strategies as st

import lucidcv as cv

KINDS = [cv.THRESH_BINARY, cv.THRESH_BINARY_INV, cv.THRESH_TRUNC, cv.THRESH_TOZERO, cv.THRESH_TOZERO_INV]


@pytest.mark.parametrize("kind", KINDS)
def test_thresholds_beyond_the_type_build_nothing_new(kind):
    levels = np.arange(256, dtype=np.uint8).reshape(4, 64)
    cv.threshold(levels, 1, 1, kind)
    with cv.profile() as profile:
        for thresh in -2e9, -300, -0.5, 0, 254.5, 255, 300, 2e9:
            for maxval in -4, 2.5, 300:
                assert_same(cv.threshold(levels, thresh, maxval, kind), cv2.threshold(levels, thresh, maxval, kind))
        for thresh, like in (-1e20, -300), (np.inf, 300):
            assert_same(cv.threshold(levels, thresh, 9, kind)[1], cv2.threshold(levels, like, 9, kind)[1])
    assert profile.builds == 0


@pytest.mark.parametrize("kind", KINDS)
def test_floats_are_compared_in_their_own_type(kind):
    values = np.resize(np.float32([np.nan, 0.1, 1, -1, np.inf, -np.inf]), (3, 22))
    used, expected = cv2.threshold(values, 0.1, 3, kind)
    if kind == cv.THRESH_TRUNC:  # cv2 keeps a NaN only in the aligned middle of its buffer
        expected[np.isnan(values)] = np.nan
    assert_same(cv.threshold(values, 0.1, 3, kind), (used, expected))


@pytest.mark.parametrize("method", [cv.THRESH_OTSU, cv.THRESH_TRIANGLE])
@given(levels=st.lists(st.integers(0, 255), min_size=1, max_size=9), seed=st.integers(0, 999))
def test_gaps_in_the_histogram_resolve_as_in_cv2(method, levels, seed):
    image = np.random.default_rng(seed).choice(np.uint8(levels), (37, 41))
    assert_same(cv.threshold(image, 0, 255, method), cv2.threshold(image, 0, 255, method))


@pytest.mark.parametrize("method", [cv.THRESH_OTSU, cv.THRESH_TRIANGLE])
def test_an_automatic_threshold_of_nothing(method):
    image, mask = np.full((5, 6), 9, np.uint8), np.zeros((5, 6), np.uint8)
    assert_same(*(m.thresholdWithMask(image, image + 1, mask, 0, 255, method) for m in (cv, cv2)))


def test_a_dry_run_only_chooses(photograph):
    gray, flags = photograph[..., 1].copy(), cv.THRESH_OTSU | cv.THRESH_DRYRUN
    assert cv.threshold(gray, 0, 255, flags) == cv2.threshold(gray, 0, 255, flags)


def test_it_joins_fuse(photograph):
    def moved(module, frame, background):
        return module.threshold(module.absdiff(frame, background), 25, 255, cv.THRESH_BINARY)[1]

    frames = photograph[1:], photograph[:-1]
    with cv.profile() as profile:
        result = cv.fuse(lambda *images: moved(cv, *images))(*map(cv.UMat, frames))
    assert len(profile.launches) == 1
    assert_same(result, moved(cv2, *frames))


def test_bad_types_are_explained(photograph):
    with pytest.raises(cv.error, match="at most one of"):
        cv.threshold(photograph, 0, 255, cv.THRESH_OTSU | cv.THRESH_TRIANGLE)
    with pytest.raises(cv.error, match="THRESH_OTSU takes one channel"):
        cv.threshold(photograph, 0, 255, cv.THRESH_OTSU)
