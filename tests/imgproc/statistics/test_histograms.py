import cv2
import numpy as np
import pytest
from helpers import assert_same
from hypothesis import given
from hypothesis import strategies as st

import lucidcv as cv


@pytest.mark.parametrize("dtype", ["uint8", "float32"])
@given(bins=st.integers(1, 255), low=st.integers(-50, 1000), span=st.integers(1, 2600))
def test_values_on_the_edges_of_bins(dtype, bins, low, span):
    image = (np.arange(2560, dtype=np.float32) / 10).astype(dtype).reshape(40, 64)
    arguments = ([image], [0], None, [bins], [low / 10, (low + span) / 10])
    assert_same(cv.calcHist(*arguments), cv2.calcHist(*arguments))


def test_nan_and_infinity_fall_into_no_bin():
    image = np.float32([[np.nan, np.inf, -np.inf, 8, 0, 7.9999995]])
    assert cv.calcHist([image], [0], None, [4], [0, 8]).tolist() == [1, 0, 0, 1]


@pytest.mark.parametrize("sizes", [[8, 9, 10], [64, 64, 32]])
def test_three_axes_there_and_back(photograph, sizes):
    hist = cv.calcHist([photograph], [0, 1, 2], None, sizes, [0, 256] * 3)
    assert_same(hist, cv2.calcHist([photograph], [0, 1, 2], None, sizes, [0, 256] * 3))
    bins = tuple(photograph[..., c].astype(int) * size // 256 for c, size in enumerate(sizes))
    projected = cv.calcBackProject([photograph], [0, 1, 2], hist, [0, 256] * 3, 0.25)
    assert_same(projected, np.rint(hist[bins] * 0.25).clip(0, 255).astype(np.uint8))


def test_accumulating_into_a_histogram(photograph):
    for hist in np.ones(256, np.float32), np.ones((256, 1), np.float32):
        expected = cv2.calcHist([photograph], [1], None, [256], [], hist.copy(), True)
        umat = cv.UMat(hist)
        assert cv.calcHist([cv.UMat(photograph)], [1], None, [256], [], umat, True) is umat
        assert_same(umat, expected)


def test_one_histogram_serves_a_batch(photograph, rng):
    batch, hist = photograph[:60, :40].reshape(3, 20, 40, 3), rng.random(30, np.float32)
    expected = [cv2.calcBackProject([image.copy()], [1], hist, [0, 256], 255) for image in batch]
    assert_same(cv.calcBackProject([batch], [1], hist, [0, 256], 255), np.stack(expected)[..., None])


@pytest.mark.parametrize("shape", [(1, 1), (3, 700), (1080, 1921)])
def test_equalizing_few_levels_or_one(shape, rng):
    for levels in [7], [0, 255], [40, 41, 41, 200]:
        image = rng.choice(np.uint8(levels), shape)
        umat = cv.UMat(image)
        assert_same(cv.equalizeHist(umat, umat), cv2.equalizeHist(image))


@given(
    size=st.tuples(st.integers(1, 200), st.integers(1, 200)) | st.just((480, 640)),
    tiles=st.tuples(st.integers(1, 10), st.integers(1, 10)),
    limit=st.sampled_from([0, 0.01, 2, 40]),
)
def test_clahe_on_any_grid(photograph, size, tiles, limit):
    image = photograph[: size[0], : size[1], 1].copy()
    assert_same(cv.createCLAHE(limit, tiles).apply(image), cv2.createCLAHE(limit, tiles).apply(image))


@pytest.mark.parametrize(("dtype", "shift"), [("uint8", 2), ("uint16", 4)])
def test_clahe_follows_its_settings(photograph, dtype, shift):
    image = cv.UMat(photograph[..., 1].astype(dtype) * (np.iinfo(dtype).max // 255))
    ours, theirs = cv.createCLAHE(), cv2.createCLAHE()
    ours.apply(image)
    for clahe in ours, theirs:
        clahe.setClipLimit(3)
        clahe.setTilesGridSize((5, 2))
        clahe.setBitShift(shift)
    assert (ours.getClipLimit(), ours.getTilesGridSize(), ours.getBitShift()) == (3, (5, 2), shift)
    assert_same(ours.apply(image), theirs.apply(image.get()))


GRAY = np.ones((6, 7), np.uint8)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cv.calcHist([GRAY], [1], None, [4], [0, 8]), "channels must be from 0 to 0"),
        (lambda: cv.calcHist([GRAY], [0], None, [4, 4], [0, 8]), "as many sizes"),
        (lambda: cv.calcHist([GRAY], [0], None, [4], [8, 0]), "a lower and a higher"),
        (lambda: cv.calcHist([GRAY, GRAY[1:]], [0], None, [4], [0, 8]), "differ in size"),
        (lambda: cv.calcBackProject([GRAY], [0], np.ones((4, 4), np.float32), [0, 8], 1), "an axis for each"),
        (lambda: cv.createCLAHE(2, (0, 8)), "tileGridSize must be"),
    ],
)
def test_bad_arguments_are_explained(call, message):
    with pytest.raises(cv.error, match=message):
        call()


@pytest.mark.parametrize(("rows", "channels", "ranges"), [(0, [0], [0, 256]), (9, None, None), (9, range(1), [0, 256])])
def test_no_pixels_and_loose_lists(photograph, rows, channels, ranges):
    arguments = ([photograph[:rows, :, 0]], channels, None, [256], ranges)
    assert_same(cv.calcHist(*arguments), cv2.calcHist(*arguments))


def test_a_replayed_clahe_notices_a_new_setting(photograph):
    gray = cv2.cvtColor(photograph[:96, :128], cv2.COLOR_BGR2GRAY)
    umat, ours, theirs = cv.UMat(gray), cv.createCLAHE(2), cv2.createCLAHE(2)
    for setter, value in [("setClipLimit", 2), ("setClipLimit", 9), ("setTilesGridSize", (4, 2))]:
        for clahe in (ours, theirs):
            getattr(clahe, setter)(value)
        for _ in range(4):
            assert_same(ours.apply(umat), theirs.apply(gray))
