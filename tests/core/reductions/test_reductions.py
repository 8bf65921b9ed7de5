import math

import cv2
import numpy as np
import pytest
from helpers import assert_same, skip_without_float64
from hypothesis import given
from hypothesis import strategies as st

import lucidcv as cv
from lucidcv.dispatch import Tolerance
from lucidcv.umat import replayed

DEPTHS = ["uint8", "int8", "uint16", "int16", "int32", "float32", "float64"]
NEAR = Tolerance(relative=1e-12)


@st.composite
def images(draw, dtype, channels=1):
    """An array with many ties and extreme values, and a view on the device that holds it amid other values."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows, cols = draw(st.sampled_from([1, 2, 17, 130])), draw(st.integers(5, 70) | st.sampled_from([256, 1031]))
    top, left, right = (draw(st.integers(0, 5)) for _ in range(3))
    limits = np.finfo(np.float32) if np.dtype(dtype).kind == "f" else np.iinfo(dtype)
    values = [limits.min, limits.max, 0, 1, *rng.uniform(max(limits.min, -1e9), min(limits.max, 1e9), 12)]
    palette = rng.choice(np.array(values).astype(dtype), draw(st.integers(1, 16)))
    parent = np.full((top + rows, left + cols + right, channels), 77, dtype).squeeze(2 if channels == 1 else ())
    window = np.s_[top:, left : left + cols]
    parent[window] = rng.choice(palette, parent[window].shape)
    return parent[window].copy(), cv.UMat(parent)[window]


def mask_for(image):
    return np.random.default_rng(1).integers(0, 2, image.shape[:2], np.uint8) * 200


@pytest.mark.parametrize(("dtype", "channels"), list(zip(DEPTHS, [3, 1, 2, 4, 1, 3, 1], strict=True)))
@given(data=st.data())
def test_sums_are_right_for_extreme_values(dtype, channels, data):
    skip_without_float64(dtype)
    image, view = data.draw(images(dtype, channels))
    columns = image.reshape(-1, channels).T.astype(np.float64)
    exact = [math.fsum(column) for column in columns]
    slack = np.abs(columns).sum() * 1e-14 if image.dtype.kind == "f" else 0
    assert cv.sumElems(view)[:channels] == pytest.approx(exact, rel=0, abs=slack)
    assert cv.norm(view) == pytest.approx(math.sqrt(math.fsum(columns.ravel() ** 2)), rel=1e-13)


@pytest.mark.parametrize("dtype", DEPTHS)
@given(data=st.data())
def test_the_first_extreme_wins(dtype, data):
    skip_without_float64(dtype)
    image, view = data.draw(images(dtype))
    assert cv.minMaxLoc(view) == cv2.minMaxLoc(image)


@pytest.mark.parametrize("dtype", ["uint8", "int16", "int32", "float32"])
@given(data=st.data())
def test_counts_and_distances(dtype, data):
    image, view = data.draw(images(dtype))
    assert cv.countNonZero(view) == np.count_nonzero(image)
    assert cv.hasNonZero(view) is bool(image.any())
    assert cv.norm(view, view[::-1], cv.NORM_INF) == np.abs(image.astype(np.float64) - image[::-1]).max()


@given(images("uint8", 3))
def test_masked_statistics_of_bytes_equal_cv2(drawn):
    image, view = drawn
    mask = mask_for(image)
    assert cv.mean(view, mask) == pytest.approx(cv2.mean(image, mask), rel=1e-15)
    assert_same(cv.meanStdDev(view, mask=mask), cv2.meanStdDev(image, mask=mask), Tolerance(relative=1e-9))
    assert cv.minMaxLoc(view[..., 1], mask) == cv2.minMaxLoc(image[..., 1].copy(), mask)


@pytest.mark.parametrize("dim", [0, 1])
@given(images("uint8", 3))
def test_reduce_of_bytes_equals_cv2(dim, drawn):
    image, view = drawn
    for rtype, dtype in (cv.REDUCE_AVG, -1), (cv.REDUCE_AVG, cv.CV_64F), (cv.REDUCE_MAX, -1):
        assert_same(cv.reduce(view, dim, rtype, dtype=dtype), cv2.reduce(image, dim, rtype, dtype=dtype))


@pytest.mark.parametrize("dtype", ["uint8", "int16"])
@given(data=st.data())
def test_normalize_equals_cv2(dtype, data):
    image, view = data.draw(images(dtype))
    for depth in cv.CV_8U, cv.CV_32F:
        arguments = (None, 250, 3.5, cv.NORM_MINMAX, depth)
        assert_same(cv.normalize(view, *arguments), cv2.normalize(image, *arguments))


@pytest.mark.parametrize(("dtype", "value"), [("uint8", 255), ("int16", -32768), ("uint16", 65535), ("float32", 0.1)])
def test_large_images_lose_nothing(dtype, value):
    image = cv.UMat(np.full((4099, 4099), value, dtype))
    value = np.dtype(dtype).type(value).item()
    assert cv.sumElems(image)[0] == pytest.approx(value * image.size, rel=1e-13)
    assert cv.norm(image, cv.NORM_L2SQR) == pytest.approx(value * value * image.size, rel=1e-12)
    assert cv.countNonZero(image) == image.size


def test_small_terms_survive_beside_large_ones():
    image = np.full((300, 300), 1e-3, np.float32)
    image[0, 0], image[-1, -1] = 1e7, -1e7
    assert cv.sumElems(image)[0] == pytest.approx(math.fsum(image.ravel()), rel=1e-6)
    assert cv.norm(np.full((9, 9), 1e-30, np.float32)) == pytest.approx(9e-30, rel=1e-6, abs=0)


def test_nan_and_infinity():
    image = np.ones((40, 50), np.float32)
    image[0, 0], image[3, 7], image[30, 2] = np.nan, -np.inf, 5
    assert cv.minMaxLoc(image) == (-np.inf, 5, (7, 3), (2, 30))
    assert cv.minMaxLoc(np.full_like(image, np.inf)) == (np.inf, np.inf, (0, 0), (0, 0))
    assert cv.minMaxLoc(image * np.nan) == (0, 0, (-1, -1), (-1, -1))
    assert math.isnan(cv.sumElems(image)[0])
    assert cv.sumElems(image[1:])[0] == -np.inf
    assert cv.norm(image[:2], cv.NORM_INF) == 1
    assert cv.mean(image, (image == 5).view(np.uint8))[0] == 5
    assert cv.countNonZero(np.array([[np.nan, -0.0, 1e-45, 0, 0]], np.float32)) == 2


def test_nothing_selected_or_nothing_there():
    image, nothing = np.full((6, 7), 9, np.uint8), np.zeros((6, 7), np.uint8)
    for call in (
        lambda m: m.mean(image, nothing),
        lambda m: m.meanStdDev(image, mask=nothing),
        lambda m: m.minMaxLoc(image, nothing),
        lambda m: m.normalize(image, None, 4, 8, m.NORM_MINMAX),
        lambda m: m.normalize(nothing, None),
        lambda m: (m.sumElems(image[:0]), m.mean(image[:0]), m.countNonZero(image[:0]), m.hasNonZero(image[:0])),
        lambda m: m.PSNR(image, image),
    ):
        assert_same(call(cv), call(cv2), NEAR)


def test_destinations(rng):
    image = rng.integers(0, 200, (20, 30), np.uint8)
    mask, umat = mask_for(image), cv.UMat(image)
    expected = cv2.normalize(image, image.copy(), 0, 255, cv.NORM_MINMAX, mask=mask)
    assert cv.normalize(umat, umat, 0, 255, cv.NORM_MINMAX, mask=mask) is umat
    assert_same(umat, expected)
    cv.reduce(umat, 0, cv.REDUCE_AVG, umat[3:4])
    assert_same(umat[3:4], cv2.reduce(expected, 0, cv.REDUCE_AVG))
    colour, row = rng.integers(0, 256, (9, 8, 3), np.uint8), np.zeros((1, 3))
    assert cv.meanStdDev(colour, row)[0] is row
    assert_same(row, cv2.meanStdDev(colour)[0].T, NEAR)


def test_normalize_stays_on_the_device(rng):
    umat = cv.UMat(rng.integers(0, 200, (20, 30), np.uint8))
    with cv.profile() as profile:
        cv.normalize(umat, None, 0, 255, cv.NORM_MINMAX)
    assert profile.launches
    assert profile.downloaded == profile.uploaded == 0


def test_the_distance_of_two_points():
    skip_without_float64("float64")
    assert cv.norm((1, 2), (4, 6)) == cv.norm((3, 4.0)) == 5


def test_a_warm_call_is_one_launch_and_follows_the_pixels(monkeypatch):
    umat = cv.UMat(np.zeros((300, 400), np.uint8))
    for _ in range(30):  # a function whose calls keep changing looks up only some
        assert (cv.sumElems(umat)[0], cv.minMaxLoc(umat)[1]) == (0, 0)
    umat[200, 7] = 9
    monkeypatch.setattr("lucidcv.core.reductions.walk.launch_planned", None)
    assert (cv.sumElems(umat)[0], cv.minMaxLoc(umat)) == (9, (0, 9, (0, 0), (7, 200)))
    monkeypatch.undo()
    with cv.profile() as profile:
        assert cv.sumElems(umat)[0] == 9
    assert len(profile.launches) == 1
    assert profile.downloaded


def test_a_caller_that_branches_on_a_count_is_not_replayed():
    function = replayed(lambda image: image + (1 if cv.countNonZero(image) else 2))
    assert [function(cv.UMat(GRAY * level)).get()[0, 0] for level in (0, 0, 0, 5)] == [2, 2, 2, 6]


def test_one_axis_is_a_row():
    values = np.array([4, 9, 1, 7, 1, 9, 3], np.uint8)
    assert cv.minMaxLoc(values) == cv2.minMaxLoc(values)
    assert_same(cv.reduce(values, 0, cv.REDUCE_AVG), cv2.reduce(values, 0, cv.REDUCE_AVG))


GRAY, COLOUR = np.ones((6, 7), np.uint8), np.ones((6, 7, 3), np.uint8)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cv.minMaxLoc(COLOUR), "channel"),
        (lambda: cv.mean(GRAY, GRAY[:3]), "mask has the shape"),
        (lambda: cv.norm(GRAY, COLOUR), "one size and type"),
        (lambda: cv.norm(GRAY, 3), "normType must be"),
        (lambda: cv.norm(GRAY.astype(np.float32), cv.NORM_HAMMING), "take uint8"),
        (lambda: cv.normalize(COLOUR, None, 0, 1, cv.NORM_MINMAX, mask=GRAY), "only with one channel"),
        (lambda: cv.reduce(GRAY, 0, cv.REDUCE_SUM), "pass dtype"),
        (lambda: cv.meanStdDev(GRAY[:0]), "is empty"),
    ],
)
def test_bad_arguments_are_explained(call, message):
    with pytest.raises(cv.error, match=message):
        call()


def test_extremes_of_a_batch_with_flat_and_unselected_images(rng):
    batch, masks = rng.integers(0, 9, (3, 40, 50, 1)).astype(np.float32), np.ones((3, 40, 50, 1), np.uint8)
    batch[1], masks[1, :2], masks[2] = 3, 0, 0
    found = [(low, high, tuple(at), tuple(to)) for low, high, at, to in zip(*cv.minMaxLoc(batch, masks), strict=True)]
    assert found == list(map(cv2.minMaxLoc, batch, masks))


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("cols", [31, 32, 33, 95, 8200])
def test_bytes_keep_their_channels_at_every_row_end(rng, channels, cols):
    """The rows are long and many enough for a CPU's narrow sums to be emptied on the way."""
    parent = rng.integers(200, 256, (20000 // cols + 300, cols + 3, channels), np.uint8) // np.uint8(
        [1, 2, 3, 4][:channels]
    )
    image, view = parent[:, 1:-2], cv.UMat(parent)[:, 1:-2]
    wide = image.astype(np.int64)
    assert list(cv.sumElems(view)[:channels]) == wide.sum(axis=(0, 1)).tolist()
    np.testing.assert_allclose(cv.meanStdDev(view)[1].get().ravel(), wide.std(axis=(0, 1)), rtol=1e-9)
    assert cv.norm(view, view[::-1], cv.NORM_L2SQR) == ((wide - wide[::-1]) ** 2).sum()
    assert np.array_equal(cv.reduce(view, 1, cv.REDUCE_MIN).get().reshape(-1, channels), image.min(axis=1))


@pytest.mark.parametrize("dtype", ["uint8", "float32"])
def test_extremes_are_found_anywhere_in_a_long_row(dtype):
    for place in (0, 63, 64, 1023, 1024, 4095, 4096, 4097, 8990, 8999):
        image = np.full((1, 9000), 5, dtype)
        image[0, place:], image[0, place // 2] = 9, 1 if place else 9
        assert cv.minMaxLoc(cv.UMat(image)) == cv2.minMaxLoc(image)
