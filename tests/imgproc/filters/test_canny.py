import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv


@pytest.mark.parametrize("aperture", [3, 5, 7])
@pytest.mark.parametrize("squared", [False, True])
def test_apertures_and_norms(photograph, aperture, squared):
    gray, gain = photograph[..., 1].copy(), 12 ** (aperture // 2 - 1)
    options = {"apertureSize": aperture, "L2gradient": squared}
    expected = cv2.Canny(gray, 40 * gain, 170 * gain, **options)
    assert 0.01 < np.mean(expected > 0) < 0.5
    assert_same(lucidcv.Canny(gray, 40 * gain, 170 * gain, **options), expected)


@pytest.mark.parametrize("thresholds", [(0, 0), (150, 50), (-5, 80), (99.9, 100.1), (0, 1100), (10, 1e6)])
def test_thresholds(rng, thresholds):
    image = rng.integers(0, 256, (97, 211), np.uint8)
    assert_same(lucidcv.Canny(image, *thresholds), cv2.Canny(image, *thresholds))


def test_plateaus_break_ties_as_cv2_does(rng):
    image = np.kron(rng.integers(0, 3, (40, 50)) * 60, np.ones((2, 3))).astype(np.uint8)
    assert_same(lucidcv.Canny(image, 100, 400), cv2.Canny(image, 100, 400))


@pytest.mark.parametrize("turns", range(4))
def test_one_strong_end_lights_a_wavy_edge_of_any_length(turns):
    y, x = np.ogrid[-20:20, :6000]
    image = np.uint8(30 + 20 * np.tanh(y - 12 * np.sin(x / 50)))
    assert not lucidcv.Canny(image, 30, 250).any()
    image = np.rot90(np.uint8(image * np.clip(4 - x / 100, 1, 4)), turns).copy()
    expected = cv2.Canny(image, 30, 250)
    assert np.count_nonzero(expected) >= 6000
    assert_same(lucidcv.Canny(image, 30, 250), expected)


def test_colour_takes_the_steepest_channel(photograph):
    assert_same(lucidcv.Canny(photograph, 50, 150), cv2.Canny(photograph, 50, 150))


def test_given_derivatives(photograph):
    dx, dy = (cv2.Scharr(photograph[..., 0], cv2.CV_16S, *order) for order in ((1, 0), (0, 1)))
    assert_same(lucidcv.Canny(dx=dx, dy=dy, threshold1=200, threshold2=700), cv2.Canny(dx, dy, 200, 700))


def test_bad_input_names_its_cure():
    image = np.zeros((8, 8), np.int16)
    with pytest.raises(lucidcv.error, match="must be uint8"):
        lucidcv.Canny(image, 1, 2)
    with pytest.raises(lucidcv.error, match="two of one size"):
        lucidcv.Canny(image, image[1:], 1, 2)
    with pytest.raises(lucidcv.error, match="3, 5 or 7"):
        lucidcv.Canny(image.astype(np.uint8), 1, 2, apertureSize=4)
