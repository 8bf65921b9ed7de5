"""dft, dct and the work on spectra, against cv2 and NumPy."""

import itertools

import cv2
import numpy as np
import pytest
from helpers import assert_same, run_in_other_shape, run_on_small_gpu, skip_without_float64

import lucidcv as cv
from lucidcv.dispatch import Tolerance

CLOSE = {np.float32: Tolerance(relative=2e-6), np.float64: Tolerance(relative=1e-13)}
BOTH_TYPES = pytest.mark.parametrize("dtype", CLOSE)
SHAPES = [(1, 1), (1, 2), (2, 1), (1, 9), (9, 1), (8, 1), (2, 2), (3, 2), (5, 3), (20, 36), (35, 53), (34, 41)]
FLAGS = [cv.DFT_INVERSE, cv.DFT_SCALE, cv.DFT_ROWS, cv.DFT_COMPLEX_OUTPUT, cv.DFT_REAL_OUTPUT]
EVERY_FLAG = [sum(chosen) for chosen in itertools.product(*((0, flag) for flag in FLAGS))]


def noise(rng, shape, dtype=np.float32):
    skip_without_float64(dtype)
    return rng.standard_normal(shape).astype(dtype)


def as_channels(numbers, dtype=np.float32):
    return np.stack([numbers.real, numbers.imag], axis=-1).astype(dtype)


def cosines(length):
    basis = np.cos(np.pi / length * np.outer(np.arange(length), np.arange(length) + 0.5)) * np.sqrt(2 / length)
    basis[0] /= np.sqrt(2)
    return basis


@BOTH_TYPES
@pytest.mark.parametrize("channels", [(), (2,)])
def test_every_flag_at_every_kind_of_size(rng, dtype, channels):
    for shape, flags in itertools.product(SHAPES, EVERY_FLAG):
        image = noise(rng, shape + channels, dtype)
        assert_same(cv.dft(image, flags=flags), cv2.dft(image, flags=flags), CLOSE[dtype])


@BOTH_TYPES
def test_every_radix_and_primes(rng, dtype):
    for length in [*range(1, 66), 97, 121, 243, 512, 625, 1009, 2 * 47 * 43, 53 * 59]:
        rows = noise(rng, (9, length, 2), dtype)
        expected = np.fft.fft(rows.astype(float).view(complex)[..., 0])
        assert_same(cv.dft(rows, flags=cv.DFT_ROWS), as_channels(expected, dtype), CLOSE[dtype])


@pytest.mark.parametrize("shape", [(3, 7000), (7000, 19), (2, 6007), (1, 2**17), (90000, 1), (1, 3**10), (1, 270001)])
def test_lines_beyond_local_memory(rng, shape):
    image = noise(rng, shape)
    expected = as_channels(np.fft.fft2(image.astype(float)))
    assert_same(cv.dft(image, flags=cv.DFT_COMPLEX_OUTPUT), expected, CLOSE[np.float32])
    assert_same(cv.idft(cv.dft(image), flags=cv.DFT_SCALE), image, CLOSE[np.float32])
    assert_same(cv.idft(expected, flags=cv.DFT_SCALE | cv.DFT_REAL_OUTPUT), image, CLOSE[np.float32])
    assert_same(cv.idft(expected, flags=cv.DFT_SCALE), as_channels(image), CLOSE[np.float32])


@pytest.mark.parametrize("channels", [(), (2,)])
def test_nonzero_rows(rng, channels):
    image = noise(rng, (22, 19, *channels))
    for flags, rows in itertools.product(EVERY_FLAG, (-1, 1, 17, 30)):
        expected = cv2.dft(image, flags=flags, nonzeroRows=rows)
        if flags & cv.DFT_ROWS and rows > 0:
            expected[rows:] = 0
        assert_same(cv.dft(image, flags=flags, nonzeroRows=rows), expected, CLOSE[np.float32])


@pytest.mark.parametrize("name", ["dft", "idft", "dct", "idct"])
@pytest.mark.parametrize("cols", [34, 35])
def test_separate_rows_do_not_disturb_each_other(rng, name, cols):
    rows, transform = noise(rng, (20, cols)), getattr(cv, name)
    expected = transform(rows, flags=cv.DFT_ROWS)[1::2]
    rows[::4], rows[2::4] = np.nan, 1e20
    assert_same(transform(rows, flags=cv.DFT_ROWS)[1::2], expected)


@BOTH_TYPES
def test_cosine_transforms_of_any_size(rng, dtype):
    for shape in SHAPES:
        image, down, along = noise(rng, shape, dtype), cosines(shape[0]), cosines(shape[1])
        assert_same(cv.dct(image), (down @ image @ along.T).astype(dtype), CLOSE[dtype])
        assert_same(cv.idct(image), (down.T @ image @ along).astype(dtype), CLOSE[dtype])
        assert_same(cv.dct(image, flags=cv.DCT_ROWS), (image @ along.T).astype(dtype), CLOSE[dtype])
        assert_same(cv.idct(image, flags=cv.DCT_ROWS), (image @ along).astype(dtype), CLOSE[dtype])


@BOTH_TYPES
@pytest.mark.parametrize("name", ["mulSpectrums", "divSpectrums"])
def test_products_and_quotients(rng, name, dtype):
    for shape, channels, flags, conjugates in itertools.product(SHAPES, [(), (2,)], (0, cv.DFT_ROWS), (False, True)):
        a, b = noise(rng, (2, *shape, *channels), dtype)
        ours, theirs = (getattr(module, name)(a, b, flags, conjB=conjugates) for module in (cv, cv2))
        assert_same(ours, theirs, CLOSE[dtype])


@pytest.mark.parametrize("divisor", [0, 1e-4, 1e25])
def test_quotients_by_tiny_and_huge_numbers(divisor):
    a, b = np.ones((4, 22), np.float32), np.full((4, 22), divisor, np.float32)
    assert_same(cv.divSpectrums(a, b, 0), cv2.divSpectrums(a, b, 0), CLOSE[np.float32])


def test_flat_arrays_give_the_shapes_of_cv2_5():
    signal = np.float32([0, 1, 2, 3])
    assert_same(cv.dft(signal), np.float32([6, -2, 2, -2]))
    assert_same(cv.dft(signal, flags=cv.DFT_COMPLEX_OUTPUT), np.float32([[6, 0], [-2, 2], [-2, 0], [-2, -2]]))
    assert_same(cv.mulSpectrums(signal, signal, 0), np.float32([[0, -3, 4, 9]]))
    assert cv.dct(signal).shape == (1, 4)


def test_one_spectrum_serves_a_batch(rng):
    batch, response = noise(rng, (3, 6, 10, 1)), noise(rng, (6, 10))
    expected = np.stack([cv2.mulSpectrums(one, response, 0) for one in batch])[..., None]
    assert_same(cv.mulSpectrums(batch, response, 0), expected, CLOSE[np.float32])


ONES = np.ones((4, 6), np.float32)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cv.dft(ONES, flags=cv.DFT_COMPLEX_INPUT), "leave out DFT_COMPLEX_INPUT"),
        (lambda: cv.dft(ONES[:, :1], nonzeroRows=2), "single column"),
        (lambda: cv.mulSpectrums(ONES, ONES.T, 0), "one type and shape"),
    ],
)
def test_bad_arguments_are_explained(call, message):
    with pytest.raises(cv.error, match=message):
        call()


def test_the_kernels_of_the_other_shape():
    run_in_other_shape(__file__, "-k", "not other_shape and not small_gpu and not float64")


@pytest.mark.parametrize(
    "settings", [{}, pytest.param({"SMALLGPU_GROUP": 1, "SMALLGPU_LOCAL_KIB": 8}, marks=pytest.mark.slow)]
)
def test_new_sizes_build_nothing_on_a_small_gpu(settings):
    code = """
        import numpy as np, cv2, lucidcv as cv
        builds = []
        for shape in (2, 5000), (64, 64), (61, 35), (300, 7), (4001, 4), (2, 3):
            image = np.random.default_rng(0).standard_normal(shape, np.float32)
            expected = cv2.dft(image)
            assert abs(cv.dft(image) - expected).max() < 2e-6 * abs(expected).max(), shape
            assert abs(cv.idct(cv.dct(image)) - image).max() < 1e-5, shape
            builds.append(count("builds"))
        assert len(set(builds)) == 1, builds
    """
    run_on_small_gpu(code, **settings)
