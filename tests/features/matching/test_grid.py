"""A CPU's L2 search on rows rounded to 7 bits is exact on any grid, and is used only where it tells rows apart."""

import numpy as np
import pytest
from features.matching.brute_force import L2, L2SQR, assert_nearest, descriptors, distances, mutual
from features.matching.test_exactness import AWKWARD, check, clusters
from features.matching.test_pairs import assert_as_one_by_one

import lucidcv as cv
from lucidcv.features.matching import grid_fitting, pairs, rows, screens, search
from lucidcv.features.matching.screens import Screen
from lucidcv.runtime import current_device

F32, U8 = np.float32, np.uint8


@pytest.fixture(params=[Screen.AVX2_GRID, Screen.AVX512_GRID], ids=lambda screen: screen.name)
def on_grid(request, monkeypatch):
    """Every search takes a grid. Calling this with a scale puts that in the place of a fitted one."""
    if not current_device().cpu_shaped:
        pytest.skip("needs a CPU's vectors")

    def use(scale):
        for module in (search, pairs):
            monkeypatch.setattr(module, "fitted_grid", lambda *_: cv.UMat(np.array([scale] + [0] * 259, F32)))

    monkeypatch.setattr(screens, "screen_on_grid", lambda *_: request.param)
    monkeypatch.setattr(grid_fitting, "_MOST_MEASURED", np.inf)
    with cv.profile() as profile:
        yield use
    assert "scan_grid" in [launch.name for launch in profile.launches]


@pytest.mark.parametrize(("norm", "dtype"), [(L2, F32), (L2SQR, F32), (L2, U8)])
def test_any_width_and_size(rng, on_grid, norm, dtype):
    for width, count, train_count, k in [(24, 9, 3, 5), (61, 17, 129, 16), (128, 300, 700, 2), (256, 40, 257, 1)]:
        check(descriptors(rng, count, width, dtype), descriptors(rng, train_count, width, dtype), norm, k)


@pytest.mark.parametrize("make", AWKWARD.values(), ids=AWKWARD)
def test_awkward_data_on_a_grid_that_does_not_fit(rng, on_grid, make):
    on_grid(100)
    check(make(rng, 30), make(rng, 600), L2, 3)


def test_sums_that_overflow(rng, on_grid):
    on_grid(127)
    corners = (descriptors(rng, 640, 256) < 0.5).astype(F32)
    check(corners[:40], corners[40:], L2, 3)


def test_rounding_that_pulls_the_nearest_pair_apart(on_grid):
    """The last row is nearest, though a whole step away in every column, and the first one has the query's levels."""
    on_grid(1)
    train = np.full((300, 64), 90, F32)
    train[0], train[-1] = 10.45, 10.501
    assert check(np.full((1, 64), 10.499, F32), train, L2, 1).indices[0, 0] == 299


def test_odd_norms_and_equal_rows(rng, on_grid):
    on_grid(1)
    unique = rng.integers(0, 2, (50, 40)).astype(F32)
    check(unique, np.tile(unique, (12, 1)), L2, 14)


def test_sets_that_stream_through_and_a_cross_check(rng, on_grid, monkeypatch):
    monkeypatch.setattr(rows, "working_bytes", lambda device: 40000)
    queries, train = descriptors(rng, 410, 32), descriptors(rng, 900, 32)
    matrix = distances(queries, train, L2)
    assert_nearest(cv.BFMatcher().knnMatch(queries, train, 5), matrix, 5)
    assert np.array_equal(cv.BFMatcher(L2, True).match(queries, train).indices[:, 0], mutual(matrix))


@pytest.mark.parametrize(("ratio", "cross_check"), [(None, False), (0.95, True)])
def test_pairs_of_uneven_sets(rng, on_grid, monkeypatch, ratio, cross_check):
    monkeypatch.setattr(search, "fitted_grid", lambda *_: None)
    sets = [descriptors(rng, count, 29) for count in (130, 1, 300, 0, 128)]
    assert_as_one_by_one(sets, None, L2, ratio, cross_check)


def test_only_rows_that_7_bits_tell_apart_get_a_grid(rng):
    spread = descriptors(rng, 2000, 24)
    assert grid_fitting.fitted_grid([spread[:500]], [spread[500:]]) is not None
    assert grid_fitting.fitted_grid([spread[:500] + 100], [spread[500:]]) is None
    for unfit in (clusters(rng, 2000), spread * np.nan, spread * 0, spread * F32(1e30), spread * F32(1e-30)):
        assert grid_fitting.fitted_grid([unfit[:500]], [unfit[500:]]) is None
