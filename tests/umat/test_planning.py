"""A call is planned for its types and modes, so new numbers, crops and sizes give right results and plan nothing."""

import math
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from helpers import assert_same
from hypothesis import given, settings
from hypothesis import strategies as st

import lucidcv as cv
from lucidcv.dispatch import EXACT, Tolerance
from lucidcv.dispatch.comparison import cases, compare
from lucidcv.dispatch.support import RECORDS
from lucidcv.expression.numbers import nearest_bytes, saturated
from lucidcv.runtime import planning
from lucidcv.types import C_NAMES
from lucidcv.umat import generated

FRACTIONS = [turn / 7 + 0.01 for turn in range(7)]
EXTREMES = [0.0, -0.0, 1.0, 2.0, -1.0, 0.5, -7.25, 300.5]


def shift(t):
    return np.array([[1, t / 9, 5 * t], [0, 1, -t]])


def assigned(image, value):
    result = image.copy()
    result[2:] = value
    return result


CALLS = {
    "addWeighted": lambda cv, u, t: cv.addWeighted(u, t, u, 1 - t, 3),
    "keywords": lambda cv, u, t: cv.convertScaleAbs(u, beta=t * 9, alpha=t),
    "a colour": lambda cv, u, t: cv.add(u, (t * 50, 3, -t * 20)),
    "multiply": lambda cv, u, t: cv.multiply(u, t * 3),
    "threshold": lambda cv, u, t: cv.threshold(u, t * 250, t * 300, cv.THRESH_BINARY),
    "array bounds": lambda cv, u, t: cv.inRange(u, np.array([t * 99, 0, t]), np.array([255, 250 - t * 99, 255])),
    "comparison": lambda cv, u, t: u > t * 255,
    "NumPy scalar": lambda cv, u, t: u * np.float32(t),
    "assignment": lambda cv, u, t: assigned(u.astype(np.float32), t),
    "warpAffine": lambda cv, u, t: cv.warpAffine(u, shift(t), (30, 20)),
    "Canny": lambda cv, u, t: cv.Canny(cv.extractChannel(u, 0), abs(t) * 400, 500),
    "GaussianBlur": lambda cv, u, t: cv.GaussianBlur(u, (11, 11), 1.1 + abs(t) % 3),
    "filter2D": lambda cv, u, t: cv.filter2D(u, -1, np.float32([[0, 0.3, 0], [0.25, abs(t) % 1 + 0.1, 0.1]])),
    "resize": lambda cv, u, t: cv.resize(u[: 9 + round(t * 9) % 9], (30, 20)),
}


@pytest.fixture
def plans(monkeypatch):
    """Grows with each plan that is made."""
    made = []
    for module, name in ((planning, "_made"), (generated, "_plan")):
        monkeypatch.setattr(module, name, noting(getattr(module, name), made))
    return made


def noting(function, calls):
    return lambda *args, **kwargs: calls.append(args) or function(*args, **kwargs)


@pytest.mark.parametrize("name", CALLS)
def test_new_numbers_on_a_new_crop_plan_nothing(name, rng, plans):
    pixels = rng.integers(0, 256, (40, 70, 3), np.uint8)
    image, tolerance = cv.UMat(pixels), Tolerance(steps=1) if name in ("warpAffine", "filter2D") else EXACT
    for turn, t in enumerate(FRACTIONS + EXTREMES):
        crop = np.s_[turn : 20 + 2 * turn, 1 + 2 * turn : 30 + 3 * turn % 7 + 2 * turn]
        assert_same(CALLS[name](cv, image[crop], t), CALLS[name](cv2, pixels[crop], t), tolerance)
        if not turn:
            plans.clear()
    assert len(plans) <= 1  # whether the rows are aligned makes two ways to launch


def test_a_new_type_is_planned(plans):
    cv.ocl.elementwise("a", "a + 17")(cv.UMat(3, 3, cv.CV_8U))
    assert plans


@pytest.mark.parametrize("name", sorted(RECORDS))
def test_a_new_size_plans_nothing(name, plans):
    case = next(case for case in cases(name) if case.dtype != np.float64)
    assert compare(case, cv, cv2, size=(67, 45)) == ""
    plans.clear()
    assert compare(case, cv, cv2, size=(71, 47)) == ""
    assert not plans


def test_a_wrong_number_is_refused_after_right_ones():
    image = cv.UMat(20, 30, cv.CV_8U)
    for t in FRACTIONS:
        cv.warpAffine(image, shift(t), (30, 20))
    with pytest.raises(cv.error, match="warpAffine: M must hold finite numbers"):
        cv.warpAffine(image, shift(math.inf), (30, 20))


def test_threads_keep_their_own_numbers(rng):
    floats, values = rng.random((19, 23), np.float32), [turn / 7 for turn in range(200)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(cv.UMat(floats).__mul__, values))
    assert_same(results, [floats * np.float32(t) for t in values])


@settings(max_examples=500)
@given(st.floats(allow_nan=False) | st.floats(-300, 300) | st.integers(-(2**70), 2**70), st.sampled_from([*C_NAMES]))
def test_a_number_is_rounded_as_an_array_of_it_is(value, dtype):
    assert nearest_bytes(dtype)(value) == saturated(float(value), dtype).tobytes()
