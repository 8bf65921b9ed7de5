from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from helpers import assert_same, skip_without_float64

import lucidcv as cv
from lucidcv.core.random.support import alike_in_distribution


@pytest.fixture(autouse=True)
def seeded():
    cv.setRNGSeed(7)


def blank(shape, dtype):
    return cv.UMat(np.zeros(shape, dtype))


def test_the_generator_is_philox():
    """The published words for a counter and a key of zeros. A range of 2^32 - 1 takes 1 from each."""
    cv.setRNGSeed(0)
    words = cv.randu(blank(128, np.uint32), 0, 2**32).get()[::32] + 1
    assert words.tolist() == [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]


@pytest.mark.parametrize("fill", [cv.randu, cv.randn])
def test_a_seed_repeats_the_numbers_and_a_repeated_call_does_not(fill):
    def six_calls(seed):
        cv.setRNGSeed(seed)
        return [fill(noise, 0, 1).get().tobytes() for _ in range(6)]

    noise = blank((20, 30), np.float32)
    first = six_calls(1)
    assert six_calls(1) == first
    assert len({*first, *six_calls(-1)}) == 12


def test_a_fused_function_gets_new_noise_each_time():
    noise, image = blank((20, 30), np.float32), blank((20, 30), np.float32)
    noisy = cv.fuse(lambda image: cv.add(image, cv.randn(noise, 0, 1)))
    assert len({noisy(image).get().tobytes() for _ in range(5)}) == 5


def test_each_thread_has_its_own_seed():
    def drawn(seed):
        cv.setRNGSeed(seed)
        return cv.randu(blank(50, np.float32), 0, 1).get()

    expected = drawn(7)
    cv.setRNGSeed(7)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(drawn, 8).result()
    assert_same(cv.randu(blank(50, np.float32), 0, 1), expected)


@pytest.mark.parametrize("shape", [(3,), (9, 9, 3), (2, 3, 4, 5)])
def test_plain_arrays_get_cv2s_own_numbers(fallback_allowed, shape):
    cv2.setRNGSeed(3)
    expected = cv2.randn(np.zeros(shape), (0,), (1,))
    cv.setRNGSeed(3)
    array = np.zeros(shape)
    assert cv.randn(array, (0,), (1,)) is array
    assert_same(array, expected)


@pytest.mark.parametrize("bounds", [(10, 2), (3, 3), (0.5, 3.5), (0.2, 0.8), (-100, 400), (0, 256)])
def test_whole_bounds_are_read_as_cv2_reads_them(bounds):
    ours, theirs = (
        cv.randu(blank((100, 100), np.uint8), *bounds).get(),
        cv2.randu(np.zeros((100, 100), np.uint8), *bounds),
    )
    assert_same(np.unique(ours), np.unique(theirs))
    assert alike_in_distribution(ours, theirs) == ""


@pytest.mark.parametrize(
    "spelling", [lambda n: n, lambda n: (n,), np.array, lambda n: np.array([[n], [n + 5], [n + 9]])]
)
def test_parameters_reach_the_channels_that_they_do_in_cv2(spelling):
    bounds, zeros = (spelling(10.0), spelling(20.0)), np.zeros((50, 51, 3), np.uint8)
    assert alike_in_distribution(cv.randu(cv.UMat(zeros), *bounds).get(), cv2.randu(zeros, *bounds)) == ""


@pytest.mark.parametrize(
    ("dtype", "low", "high"),
    [(np.int32, -(2**31), 2**31), (np.int64, -(2**62), 2**60), (np.float16, -1, 1), (np.float64, -1e308, 1e308)],
)
def test_wide_ranges_are_covered_evenly(dtype, low, high):
    skip_without_float64(dtype)
    shares = (cv.randu(blank(40_001, dtype), low, high).get().astype(float) / 2 - low / 2) / (high / 2 - low / 2)
    assert 0 <= shares.min() <= shares.max() < 1
    assert np.abs(np.sort(shares) - np.linspace(0, 1, shares.size)).max() < 0.01


def test_a_float_never_reaches_the_upper_bound():
    assert set(cv.randu(blank(999, np.float32), 2**24, 2**24 + 4).get().tolist()) == {2**24, 2**24 + 2}


def test_bools_are_whether_the_number_is_not_zero():
    assert cv.randu(blank(10_000, bool), 0, 4).get().mean() == pytest.approx(0.75, abs=0.02)


def test_normal_numbers_have_their_tails_and_no_ties_to_their_neighbours():
    noise = cv.randn(blank(400_000, np.float32), 0, 1).get().astype(float)
    shares = [(np.abs(noise) > deviations).mean() for deviations in (1, 2, 3)]
    assert shares == pytest.approx([0.3173, 0.0455, 0.0027], rel=0.1)
    for values in (noise, noise**2):
        assert max(abs(np.corrcoef(values[lag:], values[:-lag])[0, 1]) for lag in (1, 16, 32, 64, 128)) < 0.007


def test_a_view_gets_the_same_numbers_and_its_parent_keeps_the_rest():
    lows, highs = np.arange(1.0, 6), np.arange(10.0, 60, 10)
    expected = np.zeros((9, 11, 5), np.uint8)
    expected[2:7, 1:9] = cv.randu(blank((5, 8, 5), np.uint8), lows, highs).get()
    expected[8:] = cv.randu(blank((1, 11, 5), np.uint8), lows, highs).get()
    cv.setRNGSeed(7)
    parent = blank(expected.shape, np.uint8)
    for view in (parent[2:7, 1:9], parent[8:]):
        assert cv.randu(view, lows, highs) is view
    assert_same(parent, expected)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda image: cv.randu(image, (1, 2), (3, 4)), r"randu: low has the shape \(2,\)"),
        (lambda image: cv.randn(image, 0, "wide"), "randn: stddev must be"),
        (lambda image: cv.randn(image[:0], 0, 1), "randn: dst is empty"),
        (lambda image: cv.randu(None, 0, 1), "randu: dst must be a UMat or a NumPy array"),
        (lambda image: cv.setRNGSeed(1.5), "setRNGSeed: seed must be a whole number"),
    ],
)
def test_bad_input(call, cause):
    image = blank((4, 4, 3), np.uint8)
    with pytest.raises(cv.error, match=cause):
        call(image)
    assert not image.get().any()
