"""Long signals, which a CPU folds into matrices."""

import cv2
import numpy as np
import pytest
from both_routes import took_cv2
from helpers import assert_same, run_on_small_gpu, skip_without_float64

import lucidcv as cv
from lucidcv.dispatch import Tolerance
from lucidcv.runtime import current_device

CLOSE = {"float32": Tolerance(relative=2e-6), "float64": Tolerance(relative=1e-13)}
# Square and not, with sides that leave lanes empty, with a prime side, and with pairs for several work-items.
LENGTHS = [4096, 8192, 2 * 45 * 49, 22 * 1009, 44100]


def assert_close(ours, expected):
    assert_same(ours, expected, CLOSE[expected.dtype.name])


@pytest.mark.parametrize("dtype", CLOSE)
@pytest.mark.parametrize("length", LENGTHS)
def test_signals_there_and_back(rng, length, dtype):
    skip_without_float64(dtype)
    signal = rng.standard_normal((1, length, 2)).astype(dtype)
    spectrum = np.fft.fft(signal.astype(float).view(complex), axis=1).view(float).astype(dtype)
    assert_close(cv.dft(signal), spectrum)
    assert_close(cv.idft(spectrum, flags=cv.DFT_SCALE), signal)

    real = signal[..., 0].copy()
    packed = np.delete(np.fft.rfft(real.astype(float)).view(float), [1, -1], axis=1).astype(dtype)
    assert_close(cv.dft(real), packed)
    assert_close(cv.idft(packed, flags=cv.DFT_SCALE), real)


@pytest.mark.parametrize("channels", [(), (2,)])
@pytest.mark.parametrize("shape", [(4100, 1), (4100, 2), (2, 4100), (5, 4100), (3, 50000), (17, 65536)])
def test_few_rows_or_columns(rng, shape, channels):
    image = rng.standard_normal(shape + channels, np.float32)
    for flags in 0, cv.DFT_INVERSE, cv.DFT_ROWS | cv.DFT_SCALE, cv.DFT_COMPLEX_OUTPUT:
        assert_close(cv.dft(image, flags=flags), cv2.dft(image, flags=flags))


@pytest.mark.parametrize("channels", [1, 2])
@pytest.mark.parametrize("flags", [0, cv.DFT_INVERSE, cv.DFT_ROWS])
def test_a_view_of_a_batch_in_place(rng, channels, flags):
    expected = rng.standard_normal((2, 5, 4110, channels), np.float32)
    batch, inside = cv.UMat(expected.copy()), np.s_[:, 1:4, 3:4103]
    cv.dft(batch[inside], batch[inside], flags)
    for image in expected[inside]:
        image[...] = cv2.dft(image, flags=flags).reshape(image.shape)
    assert_close(batch.get(), expected)


def test_a_long_row_does_not_disturb_its_neighbours(rng):
    rows = rng.standard_normal((3, 4100), np.float32)
    rows[::2] = np.nan
    assert_close(cv.dft(rows, flags=cv.DFT_ROWS)[1:2], cv2.dft(rows[1:2]))


def test_a_cpu_shares_one_signal_among_its_cores():
    if not current_device().cpu_shaped:
        pytest.skip("a GPU folds nothing")
    with cv.profile() as profile:
        cv.dft(cv.UMat(np.ones((1, 65536), np.float32)))
    assert min(launch.global_size[0] for launch in profile.launches) > 1


@pytest.mark.usefixtures("fallback_allowed")
@pytest.mark.parametrize(
    ("name", "shape", "flags", "in_cv2"),
    [
        ("dft", (1, 2**18), 0, True),
        ("idft", (2**18, 1), 0, True),
        ("dft", (16, 2**14), cv.DFT_ROWS, True),
        ("dft", (256, 256), 0, True),
        ("dct", (1, 100000), 0, True),
        ("dct", (256, 256), 0, True),
        ("idct", (20, 2**14), cv.DCT_ROWS, True),
        ("dct", (240, 320), 0, False),
    ],
)
def test_a_plain_array_takes_the_quicker_route_on_a_cpu(name, shape, flags, in_cv2):
    if current_device().kind != "cpu":
        pytest.skip("a GPU wins sooner")
    with cv.profile() as profile:
        getattr(cv, name)(np.ones(shape, np.float32), flags=flags)
    assert took_cv2(profile) == in_cv2


def test_folding_builds_nothing():
    code = """
        import numpy as np, lucidcv as cv
        builds = []
        for shape in (16, 16), (1, 4096), (3, 44100), (1, 2**20):
            signal = np.random.default_rng(0).standard_normal(shape, np.float32)
            assert abs(cv.idft(cv.dft(signal), flags=cv.DFT_SCALE) - signal).max() < 1e-5, shape
            builds.append(count("builds"))
        assert len(set(builds)) == 1, builds
    """
    run_on_small_gpu(code, LUCIDCV_KERNEL_SHAPE="cpu")
