"""The neighbours are those of a float64 brute force, whichever screen looks first and wherever the data lies."""

import shutil
from collections import Counter

import numpy as np
import pytest
from features.matching.brute_force import (
    HAMMING,
    HAMMING2,
    L1,
    L2,
    L2SQR,
    assert_nearest,
    assert_within,
    clear_radius,
    descriptors,
    distances,
    mutual,
)
from helpers import run_python

import lucidcv as cv
from lucidcv.features.matching import rows, screens
from lucidcv.features.matching.screens import Screen
from lucidcv.runtime import current_device

F32, U8 = np.float32, np.uint8
METRICS = [(L2, F32), (L2SQR, F32), (L1, F32), (L2, U8), (L2SQR, U8), (L1, U8), (HAMMING, U8), (HAMMING2, U8)]


@pytest.fixture(autouse=True)
def small_sets_are_packed(monkeypatch):
    """So that cheap cases reach the screens that large searches use; two queries still go direct."""
    monkeypatch.setattr(current_device().tuning, "few_queries", 2)


def check(queries, train, norm, k=2, mask=None):
    result = cv.BFMatcher(norm).knnMatch(cv.UMat(queries), cv.UMat(train), k, mask)
    assert_nearest(result, distances(queries, train, norm, mask), k)
    return result


@pytest.mark.parametrize(("norm", "dtype"), METRICS)
def test_every_norm_at_any_width_and_size(rng, norm, dtype):
    for width, count, train_count, k in [
        (1, 9, 40, 3),
        (7, 33, 1, 2),
        (32, 130, 700, 1),
        (61, 17, 129, 5),
        (300, 40, 90, 2),
    ]:
        check(descriptors(rng, count, width, dtype), descriptors(rng, train_count, width, dtype), norm, k)


@pytest.mark.parametrize(("norm", "dtype"), METRICS)
def test_a_few_queries_meet_the_rows_unpacked(rng, monkeypatch, norm, dtype):
    monkeypatch.undo()
    for width, count, train_count, k in [(3, 1, 1, 2), (32, 16, 2500, 2), (150, 11, 301, 5)]:
        mask = rng.integers(0, 2, (count, train_count), U8) if k == 5 else None
        with cv.profile() as profile:
            check(descriptors(rng, count, width, dtype), descriptors(rng, train_count, width, dtype), norm, k, mask)
        assert "screen_direct" in [launch.name for launch in profile.launches]


@pytest.mark.parametrize("norm", [HAMMING, HAMMING2])
@pytest.mark.parametrize("width", [1, 112, 113, 1024, 2048, 4500])
def test_bit_counts_are_exact_up_to_and_beyond_what_a_key_holds(rng, norm, width):
    train = np.where(rng.random((300, width)) < 3 / width, descriptors(rng, 300, width, U8), 255).astype(U8)
    check(np.zeros((5, width), U8), train, norm)


def test_the_motivating_case(rng):
    queries, train = descriptors(rng, 5100, 64), descriptors(rng, 5046, 64)
    result = cv.BFMatcher(L2).knnMatch(cv.UMat(queries), cv.UMat(train), 2)
    a, b = queries.astype(np.float64), train.astype(np.float64)
    matrix = np.sqrt((a * a).sum(axis=1)[:, None] - 2 * a @ b.T + (b * b).sum(axis=1))
    expected = np.sort(np.partition(matrix, 1, axis=1)[:, :2])
    np.testing.assert_allclose(np.take_along_axis(matrix, result.indices, axis=1), expected, rtol=1e-5)
    np.testing.assert_allclose(result.distances, expected, rtol=1e-5)


@pytest.mark.parametrize(("norm", "dtype"), [(L2, F32), (HAMMING, U8)])
def test_few_queries_against_more_rows_than_cv2_allows(rng, norm, dtype):
    train = descriptors(rng, 2**18 + 77, 4, dtype)
    for count in (1, 8):
        assert check(train[-count:], train, norm, 3).distances[:, 0].max() == 0


@pytest.mark.parametrize("k", [32, 33, 200, 900, 1000])
def test_any_k(rng, k):
    check(descriptors(rng, 12, 16), descriptors(rng, 900, 16), L2, k)


def clusters(rng, count):
    return descriptors(rng, count, 24) + rng.integers(0, 3, (count, 1)).astype(F32) * 1e4


def with_outliers(rng, count):
    values = descriptors(rng, count, 24)
    values[::6] *= F32(10) ** rng.integers(0, 36, (len(values[::6]), 1)).astype(F32)
    return values


def with_holes(rng, count):
    values = descriptors(rng, count, 24)
    values[::5, 3] = np.resize([np.nan, np.inf, -np.inf, -np.nan], len(values[::5]))
    return values


def on_a_shell(rng, count):
    """Distances from near the centre that differ by less than half precision can tell."""
    values = rng.normal(size=(count, 24))
    radii = 1e-6 if count < 100 else 1 + 5e-5 * rng.permutation(count)[:, None]
    return (values / np.linalg.norm(values, axis=1, keepdims=True) * radii).astype(F32)


AWKWARD = {
    "far from the origin": lambda rng, count: descriptors(rng, count, 24) + F32(1e5),
    "far clusters": clusters,
    "huge": lambda rng, count: (descriptors(rng, count, 24) - F32(0.5)) * F32(1e30),
    "tiny": lambda rng, count: descriptors(rng, count, 24) * F32(1e-30),
    "one huge column": lambda rng, count: descriptors(rng, count, 24) * np.array([1e6] + [1e-3] * 23, F32),
    "outliers": with_outliers,
    "not finite": with_holes,
    "few values": lambda rng, count: (descriptors(rng, count, 24) < 0.05).astype(F32),
    "all the same": lambda rng, count: np.full((count, 24), 0.1, F32),
    "a shell": on_a_shell,
}


@pytest.mark.parametrize("make", AWKWARD.values(), ids=AWKWARD)
@pytest.mark.parametrize("norm", [L2, L1])
def test_awkward_data(rng, make, norm):
    queries, train = make(rng, 70), make(rng, 1500)
    check(queries, train, norm, 3)
    check(queries[:2], train, norm, 3)
    check(queries, descriptors(rng, 300, 24), norm)


@pytest.mark.parametrize("offset", [0, 1e3, -1e7, 1e20])
def test_identical_rows_are_at_distance_zero_and_the_first_wins(rng, offset):
    unique = (descriptors(rng, 50, 40) * (1 + abs(offset) * 1e-4) + offset).astype(F32)
    result = cv.BFMatcher().knnMatch(unique, np.tile(unique, (30, 1)), 4)
    assert not result.distances.any()
    assert np.array_equal(result.indices, np.arange(50)[:, None] + 50 * np.arange(4))


def test_very_wide_rows_lose_no_accuracy(rng):
    train = np.full((20, 40000), 0.1, F32) + descriptors(rng, 20, 1)
    check(np.zeros((8, 40000), F32), train, L2)


def test_whole_roots_are_exact_so_a_radius_includes_them():
    train = np.arange(1, 4097, dtype=F32)[:, None] * np.array([3, 4], F32) / 8
    result = cv.BFMatcher().radiusMatch(np.zeros((8, 2), F32), train[:500], 5 * 400 / 8)
    assert np.array_equal(result.distances, np.tile(np.arange(1, 401) * 5 / 8, 8))


@pytest.mark.parametrize(("norm", "dtype"), [(L2, F32), (HAMMING, U8)])
@pytest.mark.parametrize("count", [2, 75])
def test_masks_cross_check_and_radius(rng, norm, dtype, count):
    queries, train = descriptors(rng, count, 32, dtype), descriptors(rng, 333, 32, dtype)
    for share in (0.01, 0.7):
        mask = (rng.random((count, 333)) < share).astype(U8) * 128
        matrix = distances(queries, train, norm, mask)
        check(queries, train, norm, 4, mask)
        assert np.array_equal(cv.BFMatcher(norm, True).match(queries, train, mask).indices[:, 0], mutual(matrix))
        assert_within(cv.BFMatcher(norm).radiusMatch(queries, train, np.inf, mask), matrix, np.inf)
    matrix = distances(queries, train, norm)
    for share in (0.01, 0.5):
        radius = clear_radius(matrix, share)
        assert_within(cv.BFMatcher(norm).radiusMatch(queries, train, radius), matrix, radius)


PORTABLE_SCREENS = [screen for screen in Screen if screen.value.kernel not in ("tensor", "grid", "nibbles")]


@pytest.mark.parametrize("screen", PORTABLE_SCREENS, ids=lambda screen: screen.name)
def test_the_screens_of_other_devices(rng, monkeypatch, screen):
    monkeypatch.setattr(screens, "choose_screen", lambda *_: screen)
    check(clusters(rng, 45), clusters(rng, 600), L2, 3, rng.integers(0, 2, (45, 600), U8))


@pytest.mark.parametrize(
    ("norm", "width", "masked"), [(HAMMING, 32, False), (HAMMING, 61, True), (HAMMING2, 128, False)]
)
def test_hamming_by_nibbles(rng, monkeypatch, norm, width, masked):
    if not current_device().cpu_shaped:
        pytest.skip("needs a CPU's vectors")
    monkeypatch.setattr(screens, "choose_screen", lambda *_: Screen.AVX2_NIBBLES)
    queries, train = (descriptors(rng, count, width, U8) for count in (131, 701))
    train[:131] = ~queries  # in a byte, the distance 256 would be 0
    mask = rng.integers(0, 2, (131, 701), U8) if masked else None
    for k in (2, 5):
        check(queries, train, norm, k, mask)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("oclgrind"), reason="needs Oclgrind")
def test_a_large_gpus_screen_is_clean_under_oclgrind():
    """Oclgrind is a small device, so the sweep of all kernels never stages this one in local memory."""
    code = """
        import lucidcv as cv, numpy as np
        from lucidcv.features.matching import screens
        assert "Oclgrind" in cv.ocl.Device.getDefault().name()
        screens.choose_screen = lambda *_: screens.Screen.LARGE_GPU
        train = np.random.default_rng(0).random((300, 20), np.float32)
        assert cv.BFMatcher().match(train[::4], train).indices[:, 0].tolist() == list(range(0, 300, 4))
    """
    settings = {"OPENCV_OPENCL_DEVICE": "Oclgrind", "OPENCV_OPENCL_BUFFERPOOL_LIMIT": 0, "LUCIDCV_KERNEL_SHAPE": "gpu"}
    assert not run_python(code, under=["oclgrind", "--check-api", "--data-races"], **settings).stderr


def test_long_work_is_cut_into_short_launches(rng, shorten_launches):
    shorten_launches()
    with cv.profile() as profile:
        check(descriptors(rng, 401, 32), descriptors(rng, 503, 32), L2)
        check(descriptors(rng, 401, 32, U8), descriptors(rng, 503, 32, U8), HAMMING)
    assert min(Counter(launch.name for launch in profile.launches).values()) >= 4


@pytest.mark.parametrize("group", [1, 16])
def test_capped_work_groups(rng, group):
    with cv.ocl.limits(work_group_size=group):
        check(descriptors(rng, 45, 20), descriptors(rng, 600, 20), L2, 3)


@pytest.mark.parametrize("as_array", [np.asarray, cv.UMat])
def test_sets_larger_than_the_device_stream_through(rng, monkeypatch, as_array):
    monkeypatch.setattr(rows, "working_bytes", lambda device: 12000)
    monkeypatch.setattr("lucidcv.features.matching.collection.fits_whole", lambda *_: False)
    queries, images = descriptors(rng, 210, 32, U8), [descriptors(rng, n, 32, U8) for n in (900, 3, 0, 50, 420)]
    masks = [None, None, None, rng.integers(0, 2, (210, 50), U8), rng.integers(0, 2, (210, 420), U8)]
    matrix = np.hstack([distances(queries, *pair[:1], HAMMING, pair[1]) for pair in zip(images, masks, strict=True)])
    starts = (0, 900, 903, 903, 953)
    plain, crossed = cv.BFMatcher(HAMMING), cv.BFMatcher(HAMMING, crossCheck=True)
    for matcher in (plain, crossed):
        matcher.add([as_array(image) for image in images])
    queries = as_array(queries)

    assert_nearest(plain.knnMatch(queries, 5, masks), matrix, 5, starts)
    assert_within(plain.radiusMatch(queries, 115, masks), matrix, 115, starts)
    matches = crossed.match(queries, masks)
    assert np.array_equal((matches.indices + np.array([*starts, 0])[matches.images])[:, 0], mutual(matrix))


def test_views_of_any_layout(rng):
    for dtype, norm in [(F32, L2), (U8, HAMMING)]:
        whole = descriptors(rng, 200, 96, dtype)
        device = cv.UMat(whole)
        for key in [np.s_[3:90, 16:48], np.s_[::-2, :32], np.s_[5:, 1:33], np.s_[:, ::-3]]:
            result = cv.BFMatcher(norm).knnMatch(device[key], device.T[:, 100:132], 2)
            assert_nearest(result, distances(whole[key], whole.T[:, 100:132], norm), 2)
