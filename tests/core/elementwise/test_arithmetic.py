"""Arithmetic and logic against cv2 on extreme values. `--exhaustive` tries every depth of each rule."""

import itertools

import cv2
import numpy as np
import pytest
from arrays import DEPTHS, SEEDS, as_view, extreme
from helpers import assert_same, skip_without_float64
from hypothesis import given, settings
from hypothesis import strategies as st

import lucidcv as cv
from lucidcv.dispatch import Tolerance
from lucidcv.runtime import current_device

pytestmark = pytest.mark.skipif(
    tuple(map(int, cv2.__version__.split(".")[:2])) < (5, 1), reason="these are the rules of cv2 5.1"
)

# Rows of whole vectors, as cv2 treats NaN in another way in a row's last few elements.
SIZE = (4, 64)
NUMBERS = st.sampled_from([0, 1, 2, 3, -1, 0.5, 2.5, -1.5, 0.1, 1.1, 1e-3, 100, -100, 255, 300, 30000.5])
SCALES = st.sampled_from([1, 2, 0.1, 1 / 255, 3.3, -1])
FEW = settings(max_examples=8)

#: Calls on a module, two arrays and three numbers; and the depths at which each has rules of its own.
RULES = {
    "add": (lambda m, a, b, k: m.add(a, b), "i4"),
    "subtract": (lambda m, a, b, k: m.subtract(a, b), "i1"),
    "absdiff": (lambda m, a, b, k: m.absdiff(a, b), "i4 f4"),
    "multiply": (lambda m, a, b, k: m.multiply(a, b, scale=k[0]), "u2 i4"),
    "divide": (lambda m, a, b, k: m.divide(a, b, scale=k[0]), "u1 i4 f4"),
    "addWeighted": (lambda m, a, b, k: m.addWeighted(a, k[0], b, k[1], k[2]), "u1 i4"),
    "scaleAdd": (lambda m, a, b, k: m.scaleAdd(a, k[0], b), "f4"),
    "convertScaleAbs": (lambda m, a, b, k: m.convertScaleAbs(a, None, k[0], k[1]), "f4"),
    "min": (lambda m, a, b, k: m.min(a, b), "f4"),
    "not equal": (lambda m, a, b, k: m.compare(a, b, m.CMP_NE), "f4"),
    "add a scalar": (lambda m, a, b, k: m.add(a, k[0]), "u1 i4"),
    "subtract from a scalar": (lambda m, a, b, k: m.subtract(k[0], a), "i2"),
    "distance to a scalar": (lambda m, a, b, k: m.absdiff(a, max(k[0], -100)), "u1 i1"),
    "multiply by a scalar": (lambda m, a, b, k: m.multiply(a, k[0], scale=k[1]), "u1 i2"),
    "divide by a scalar": (lambda m, a, b, k: m.divide(a, k[0]), "u1"),
    "divide a scalar": (lambda m, a, b, k: m.divide(k[0], a), "i2"),
    "max with a scalar": (lambda m, a, b, k: m.max(a, k[0]), "i1"),
    "bits of a scalar": (lambda m, a, b, k: m.bitwise_and(a, k[0]), "f4"),
    "compare to a scalar": (lambda m, a, b, k: [m.compare(a, k[0], op) for op in range(6)], "u1"),
    "inRange": (lambda m, a, b, k: m.inRange(a, k[0], k[1]), "u1 f4"),
}
#: For arrays of two depths: the function, and the pair of depths to try by default.
MIXED = {
    "add": ("i4", "f4"), "subtract": ("u1", "i1"), "multiply": ("u1", "i2"), "divide": ("u2", "f4"),
    "absdiff": ("i4", "f4"), "max": ("u1", "i1"), "bitwise_and": ("u1", "i2"),
}  # fmt: skip
#: For a result of another depth, likewise.
RETYPED = {"add": ("f4", "u1"), "subtract": ("u1", "i2"), "multiply": ("u1", "f4"), "divide": ("u1", "f4")}


def pytest_generate_tests(metafunc):
    exhaustive, codes = metafunc.config.getoption("exhaustive"), [dtype.str[1:] for dtype in DEPTHS]
    if "rule" in metafunc.fixturenames:
        chosen = [
            (rule, code) for rule, (_, usual) in RULES.items() for code in (codes if exhaustive else usual.split())
        ]
        metafunc.parametrize(("rule", "dtype"), chosen)
    for argument, table in ("other", MIXED), ("result", RETYPED):
        if argument in metafunc.fixturenames:
            pairs = {name: itertools.permutations(codes, 2) if exhaustive else [usual] for name, usual in table.items()}
            metafunc.parametrize(("name", "dtype", argument), [(name, *p) for name in pairs for p in pairs[name]])


@FEW
@given(numbers=st.tuples(NUMBERS, SCALES, NUMBERS), rng=SEEDS)
def test_extreme_values(rule, dtype, numbers, rng):
    skip_without_float64(dtype)
    call, first, second = RULES[rule][0], extreme(rng, SIZE, dtype), extreme(rng, SIZE, dtype)
    assert_same(call(cv, as_view(first, rng), as_view(second, rng), numbers), call(cv2, first, second, numbers))


def test_arrays_of_two_depths(name, dtype, other, rng):
    first, second = extreme(rng, SIZE, dtype), extreme(rng, SIZE, other)
    expected = getattr(cv2, name)(first, second)
    skip_without_float64(dtype, other, expected.dtype)
    assert_same(getattr(cv, name)(first, second), expected)


def test_a_result_of_another_depth(name, dtype, result, rng):
    skip_without_float64(dtype, result)
    arrays, depth = [extreme(rng, SIZE, dtype) for _ in range(2)], DEPTHS.index(np.dtype(result))
    assert_same(getattr(cv, name)(*arrays, dtype=depth), getattr(cv2, name)(*arrays, dtype=depth))


@pytest.mark.parametrize(
    "scalar", [10, (10,), (10, 20, 30), np.array([10], np.uint8), np.array([1.5, 2.5, 300])], ids=repr
)
@pytest.mark.parametrize("name", ["add", "bitwise_or"])
def test_each_spelling_of_a_scalar_reaches_cv2s_channels(name, scalar, rng):
    image = extreme(rng, (*SIZE, 3), "u1")
    assert_same(getattr(cv, name)(image, scalar), getattr(cv2, name)(image, scalar))


@pytest.mark.parametrize("bound", [10, (10,), (10, 20, 30), np.array([10], np.uint8)], ids=repr)
@pytest.mark.parametrize("dtype", ["u1", "f4"])
def test_each_spelling_of_a_bound_reaches_cv2s_channels(bound, dtype, rng):
    image = rng.choice(np.array([0, 10, 20, 30], dtype), (16, 64, 3))
    # For bytes, cv2 reads the other channels of `(10,)` from the memory behind it.
    defined = (10, 0, 0) if dtype == "u1" and type(bound) is tuple and len(bound) == 1 else bound
    assert_same(cv.inRange(image, bound, bound), cv2.inRange(image, defined, defined))


def test_the_first_of_several_numbers_decides_what_a_division_by_zero_gives():
    zeros = np.zeros((*SIZE, 3), np.uint8)
    for colour in (1, 0.5, 2), (0.5, 1, 2):
        assert_same(cv.divide(colour, zeros), cv2.divide(colour, zeros))


def test_a_mask_keeps_a_fitting_dst_and_clears_a_new_one(rng):
    image, kept = (extreme(rng, (*SIZE, 3), "u1") for _ in range(2))
    mask = rng.random(SIZE) < 0.5
    for dst in None, kept, kept[:2]:
        expected = cv2.add(image, image, None if dst is None else dst.copy(), mask)
        assert_same(cv.add(cv.UMat(image), cv.UMat(image), None if dst is None else cv.UMat(dst), mask), expected)


@pytest.mark.parametrize("power", [-2, -1, 0, 1, 2, 3])
def test_whole_powers_of_integers(power):
    bases = np.resize(np.arange(-30, 31, dtype=np.int16), SIZE)
    assert_same(cv.pow(bases, power), cv2.pow(bases, power))


def test_the_deliberate_differences():
    values = np.resize(np.array([-128, -1, 0, 127], np.int8), SIZE)
    assert cv.absdiff(values, -130)[0, :4].tolist() == [2, 127, 127, 127]
    assert cv.pow(values, 7)[0, :4].tolist() == [-128, -1, 0, 127]
    assert cv.add(values, 40000, dtype=cv.CV_32F)[0, :4].tolist() == [39872, 39999, 40000, 40127]
    assert cv.bitwise_and((5,), values).dtype == np.int8
    assert cv.add(np.uint8([250]), np.uint8([10])).tolist() == [255]


@pytest.mark.parametrize("name", ["exp", "log", "sqrt"])
def test_functions_of_floats_hold_for_each_value(name, rng):
    values = extreme(rng, SIZE, "f4")
    with np.errstate(all="ignore"):
        expected = getattr(np, name)(values.astype(np.float64)).astype(np.float32)
    np.testing.assert_allclose(getattr(cv, name)(values), expected, rtol=1e-6, atol=np.finfo(np.float32).tiny)


def test_directions_along_the_axes_and_at_the_origin():
    x, y = (np.tile(side.astype(np.float32), (4, 16)) for side in np.meshgrid([-2, 0, -0.0, 2], [-2, 0, -0.0, 2]))
    expected = cv2.cartToPolar(x, y, angleInDegrees=True)
    assert_same(cv.cartToPolar(x, y, angleInDegrees=True), expected, Tolerance(relative=1e-6))


@pytest.mark.parametrize("call", [lambda m: m.sqrt(4.0), lambda m: m.magnitude(3, 4), lambda m: m.add(1, 2)])
def test_scalars_alone_go_to_cv2(call, fallback_allowed):
    with pytest.warns(cv.FallbackWarning):
        assert_same(call(cv), call(cv2))


@pytest.mark.parametrize("name", ["exp", "log"])
def test_exp_and_log_are_close_over_all_floats(name):
    """Rows of an odd length reach the single pixels too. OpenCL allows 3 ulp, and a device to flush subnormals."""
    spread = np.arange(0, 2**32, 4099, np.uint32).view(np.float32)
    edges = np.float32([0, -0.0, 1, 1 - 2**-24, 1 + 2**-23, 88.72283, 88.72284, -103.9, -104, np.inf, -np.inf, np.nan])
    values = np.concatenate([edges, spread, edges])[None]
    if not current_device().cpu_shaped:
        values = values[:, ~((values[0] != 0) & (abs(values[0]) < 2.0**-126))]
    with np.errstate(all="ignore"):
        exact = getattr(np, name)(values.astype(np.float64)).astype(np.float32)
    found = getattr(cv, name)(cv.UMat(values)).get()
    np.testing.assert_allclose(
        found, exact, rtol=3 * 2**-23, atol=2.0**-149 if current_device().cpu_shaped else 2.0**-126
    )


def test_every_product_of_bytes():
    left, right = np.indices((256, 256), np.uint8)
    for scale in (1, 1 / 255):
        assert np.array_equal(
            cv.multiply(cv.UMat(left), right, scale=scale).get(), cv2.multiply(left, right, scale=scale)
        )
