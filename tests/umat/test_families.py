"""Calls whose numbers never repeat give what planning gives, and soon stop being planned."""

import itertools
import math
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import cv2
import numpy as np
import pytest
from helpers import assert_same
from hypothesis import given, settings
from hypothesis import strategies as st

import lucidcv as cv
from lucidcv.expression.numbers import number, saturated
from lucidcv.types import C_NAMES
from lucidcv.umat import families, replay

FRACTIONS = [turn / 37 + 0.01 for turn in range(24)]
EXTREMES = [0.0, -0.0, 1.0, 2.0, -1.0, 0.5, -7.25, 300.5, 1e30, -1e30]
BLEND = cv.ocl.elementwise("a, t", "a * t")


def shift(t):
    return np.array([[1, t / 9, 5 * t], [0, 1, -t]])


def assigned(image, value):
    result = image.copy()
    result[2:] = value
    return result


CALLS = {
    "addWeighted": lambda u, t: cv.addWeighted(u, t, u, 1 - t, 3),
    "keywords": lambda u, t: cv.convertScaleAbs(u, beta=t * 9, alpha=t),
    "a colour": lambda u, t: cv.add(u, (t * 50, 3, -t * 20)),
    "multiply": lambda u, t: cv.multiply(u, t * 3),
    "threshold": lambda u, t: cv.threshold(u, t * 250, t * 300, cv.THRESH_BINARY),
    "array bounds": lambda u, t: cv.inRange(u, np.array([t * 99, 0, t]), np.array([255, 250 - t * 99, 255])),
    "operator": lambda u, t: u * t,
    "comparison": lambda u, t: u > t * 255,
    "NumPy scalar": lambda u, t: u * np.float32(t),
    "convertTo": lambda u, t: u.convertTo(cv.CV_32F, t),
    "setTo": lambda u, t: u.copy().setTo((t * 255, 1, 2)),
    "assignment": lambda u, t: assigned(u.astype(np.float32), t),
    "one line": BLEND,
    "warpAffine": lambda u, t: cv.warpAffine(u, shift(t), (30, 20)),
    "Canny": lambda u, t: cv.Canny(cv.extractChannel(u, 0), t * 400, 500),
}


@pytest.fixture
def image(rng):
    # A width of its own, so that no earlier test has started this one's families.
    return cv.UMat(rng.integers(0, 256, (19, next(image_widths), 3), np.uint8))


image_widths = itertools.count(211)


@pytest.fixture
def plans(monkeypatch):
    """Grows with each call that is planned in full."""
    plans, recording = [], replay.Recording
    monkeypatch.setattr(replay, "Recording", lambda name: plans.append(name) or recording(name))
    return plans


def planned(call, *args):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(replay, "describe", refuse)
        return call(*args)


def refuse(*_):
    raise replay.NotReplayable


def assert_identical(actual, expected):
    for ours, wanted in zip(*(x if isinstance(x, tuple) else (x,) for x in (actual, expected)), strict=True):
        assert type(ours) is type(wanted)
        ours, wanted = np.asarray(ours), np.asarray(wanted)
        assert (ours.dtype, ours.shape, ours.tobytes()) == (wanted.dtype, wanted.shape, wanted.tobytes())


@pytest.mark.parametrize("name", CALLS)
def test_new_numbers_are_not_planned_and_give_the_planned_result(name, image, plans):
    call = CALLS[name]
    for turn, t in enumerate(FRACTIONS):
        plans.clear()
        assert_identical(call(image, t), planned(call, image, t))
        assert turn < families._PLANS_BEFORE_REHEARSAL or not plans
    for t in EXTREMES[: -2 if name == "warpAffine" else None]:  # such matrices would build another kernel
        assert_identical(call(image, t), planned(call, image, t))


def test_a_wrong_number_is_still_refused(image):
    for t in FRACTIONS:
        cv.warpAffine(image, shift(t), (30, 20))
    with pytest.raises(cv.error, match="warpAffine: M must hold finite numbers"):
        cv.warpAffine(image, shift(math.inf), (30, 20))


def test_a_rehearsal_launches_nothing(image):
    total = cv.UMat(np.zeros(image.shape, np.float32))
    with cv.profile() as profile:
        for whole in range(1, 41):
            total += float(whole)
    assert (len(profile.calls), len(profile.launches)) == (40, 40)
    assert_same(total, np.full(image.shape, 820, np.float32))


def test_threads_keep_their_own_numbers(image):
    floats, values = image.astype(np.float32), [turn / 7 for turn in range(200)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda t: floats * t, values))
    assert_same(results, [floats.get() * np.float32(t) for t in values])


def caught(t):
    try:
        return 1 / (t // 0.5)
    except ZeroDivisionError:
        return 7.0


FOLLOWED = {
    "arithmetic": lambda t: abs(2 - 3 * t) ** 2 / (1 + t % 0.3) - round(t, 1) + math.floor(t * 9) + np.float32(2) * t,
    "a branch": lambda t: t if t < 0.3 else 2 * t,
    "min": lambda t: min(t, 0.4),
}
LOOKED_AT = {
    "math": math.sin,
    "int": lambda t: int(t * 10),
    "text": lambda t: len(f"{t}"),
    "a method": lambda t: t.as_integer_ratio()[0] % 5,
    "NumPy": lambda t: float(np.sqrt(np.abs(t))),
    "cv2": lambda t: float(cv2.getRotationMatrix2D((0, 0), t, 1)[0, 1]),
    "a cache": lru_cache(lambda t: t + 1),
    "an exception": caught,
    "its type": lambda t: t if type(t) is float else 0.0,
}


@pytest.mark.parametrize("name", FOLLOWED | LOOKED_AT)
def test_a_fused_function_may_do_anything_with_a_number(name, image):
    weight, runs = (FOLLOWED | LOOKED_AT)[name], itertools.count()

    def chain(frame, t):
        return cv.absdiff(cv.addWeighted(frame, weight(t), frame, 0.25, 0), frame), t * 2

    @cv.fuse
    def fused(frame, t):
        next(runs)
        return chain(frame, t)

    values = [turn / 101 for turn in range(100)]
    for t in values:
        assert_identical(fused(image, t), planned(chain, image, t))
    assert next(runs) < (20 if name in FOLLOWED else len(values) + 3)


def test_a_fused_function_follows_an_outer_variable_while_its_numbers_change(image):
    floats, offset = image.astype(np.float32), 0.0
    fused = cv.fuse(lambda frame, t: frame * t + offset)
    for turn in range(60):
        offset = float(turn // 25)
        assert_same(fused(floats, turn / 8), floats.get() * np.float32(turn / 8) + np.float32(offset))


def test_a_fused_function_that_keeps_its_numbers_gets_real_ones(image):
    seen = []

    @cv.fuse
    def noted(frame, t):
        seen.append(t)
        return frame * t

    for t in FRACTIONS:
        noted(image, t)
    assert [(type(t), t) for t in seen] == [(float, t) for t in FRACTIONS]


@settings(max_examples=500)
@given(st.floats(allow_nan=False) | st.floats(-300, 300) | st.integers(-(2**70), 2**70), st.sampled_from([*C_NAMES]))
def test_a_number_is_rounded_as_an_array_of_it_is(value, dtype):
    assert number(value, dtype).payload == [saturated(float(value), dtype).tobytes()]
