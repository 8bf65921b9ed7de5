"""UMat's operators and conversions against NumPy. `--exhaustive` tries every type with each operator."""

import operator

import numpy as np
import pytest
from arrays import as_view, assert_identical, extreme
from helpers import skip_without_float64

import lucidcv as cv

SHAPE = (5, 37)
TYPES = ["?", "u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8"]
#: The pairs of types to try by default.
BINARY = {
    "add": ["u1 i1", "? ?"], "sub": ["u2 u2"], "mul": ["i4 i4", "f2 f2"], "truediv": ["u1 i4"],
    "floordiv": ["i4 i4", "f4 f4"], "mod": ["i1 i1", "f4 f4"], "pow": ["i2 u1"],
    "lshift": ["i1 i1"], "rshift": ["i8 i8"], "and_": ["? u1"], "or_": ["i2 u2"], "xor": ["? ?"],
    "lt": ["u4 i4"], "le": ["f4 u1"], "eq": ["f2 f2"], "ne": ["f4 f4"], "ge": ["u8 i8"], "gt": ["u1 i1"],
}  # fmt: skip
UNARY = {"neg": "i4", "abs": "i1", "invert": "?", "pos": "u1"}
CASTS = ["f4 f2", "f2 u1", "i4 u1", "f4 ?", "u8 f4", "f8 f2"]


def pytest_generate_tests(metafunc):
    exhaustive = metafunc.config.getoption("exhaustive")
    every_pair = [f"{one} {other}" for one in TYPES for other in TYPES]
    some_pairs = [f"{one} {other}" for at, one in enumerate(TYPES) for other in (one, TYPES[(at * 5 + 3) % len(TYPES)])]
    if "binary" in metafunc.fixturenames:
        chosen = [(name, pair) for name, usual in BINARY.items() for pair in (some_pairs if exhaustive else usual)]
        metafunc.parametrize(("binary", "types"), chosen)
    if "unary" in metafunc.fixturenames:
        chosen = [(name, dtype) for name, usual in UNARY.items() for dtype in (TYPES if exhaustive else [usual])]
        metafunc.parametrize(("unary", "dtype"), chosen)
    if "cast" in metafunc.fixturenames:
        metafunc.parametrize("cast", every_pair if exhaustive else CASTS)


def assert_as_numpy(function, *operands, rng):
    """NumPy's result or its refusal."""
    on_device = [as_view(x, rng) if isinstance(x, np.ndarray) and x.ndim > 1 else x for x in operands]
    dtypes = [x.dtype for x in operands if isinstance(x, np.ndarray)]
    skip_without_float64(*dtypes)
    with np.errstate(all="ignore"):
        try:
            expected = function(*operands)
        except (TypeError, OverflowError):
            with pytest.raises(cv.error):
                function(*on_device)
            return
    skip_without_float64(expected.dtype)
    if function is operator.pow and expected.dtype.kind == "f":
        limits = np.finfo(expected.dtype)
        np.testing.assert_allclose(function(*on_device).get(), expected, 16 * limits.eps, limits.tiny, strict=True)
    else:
        assert_identical(function(*on_device), expected)


def test_two_arrays(binary, types, rng):
    left, right = (extreme(rng, SHAPE, dtype) for dtype in types.split())
    if binary == "pow" and right.dtype.kind == "i":
        right = np.maximum(right, 0)
    assert_as_numpy(getattr(operator, binary), left, right, rng=rng)


def test_one_array(unary, dtype, rng):
    assert_as_numpy(getattr(operator, unary), extreme(rng, SHAPE, dtype), rng=rng)


@pytest.mark.parametrize(
    ("use", "dtype"),
    [
        (lambda a: a + 200, "u1"),
        (lambda a: a + 300, "u1"),
        (lambda a: 3 - a, "u1"),
        (lambda a: a * 0.1, "u1"),
        (lambda a: a / 255, "u1"),
        (lambda a: a * np.int16(300), "u1"),
        (lambda a: a**2, "f4"),
        (lambda a: a**70, "i4"),
        (lambda a: a > 300, "u1"),
        (lambda a: a > -1, "u1"),
        (lambda a: a > 1.5, "u1"),
        (lambda a: a == 2**63 - 1, "i8"),
        (lambda a: a & 1, "f4"),
    ],
)
def test_numbers_take_the_arrays_type(use, dtype, rng):
    assert_as_numpy(use, extreme(rng, SHAPE, dtype), rng=rng)


@pytest.mark.parametrize("shape", [(3,), (37, 1), (5, 37, 1), (5, 1, 3), (2, 1, 1, 3)])
def test_shapes_broadcast(shape, rng):
    image, other = extreme(rng, (*SHAPE, 3), "u1"), extreme(rng, shape, "u1")
    assert_identical(cv.UMat(image) - cv.UMat(other), image - other)
    assert_identical(other - cv.UMat(image), other - image)


def test_in_place_operators_keep_the_array_and_its_type(rng):
    image = extreme(rng, SHAPE, "u1")
    on_device = alias = cv.UMat(image)
    on_device[1:] += on_device[:-1]
    on_device += 200
    image[1:] += image[:-1]
    assert on_device is alias
    with pytest.raises(cv.error, match="use astype first"):
        on_device *= 0.5
    with pytest.raises(cv.error, match="do not broadcast"):
        on_device += cv.UMat(image.T)
    assert_identical(on_device, image + np.uint8(200))


@pytest.mark.parametrize(("mask_shape", "value"), [(SHAPE, 7), (SHAPE, (1, 2, 3)), ((*SHAPE, 3), 7), (SHAPE[:1], 7)])
def test_assigning_through_a_mask(mask_shape, value, rng):
    image, mask = extreme(rng, (*SHAPE, 3), "u1"), rng.random(mask_shape) < 0.5
    on_device = as_view(image, rng)
    on_device[cv.UMat(mask)] = image[mask] = value
    assert_identical(on_device, image)


def test_other_numpy_functions_take_a_umat(rng):
    image = extreme(rng, SHAPE, "u1")
    for function in np.sqrt, np.median, np.add.reduce, lambda a: np.where(a > 9, a, 0), lambda a: np.stack([a, a]):
        np.testing.assert_array_equal(function(cv.UMat(image)), function(image))


def test_astype(cast, rng):
    source, target = map(np.dtype, cast.split())
    skip_without_float64(source, target)
    values = extreme(rng, SHAPE, source)
    if source.kind == "f" and target.kind in "iu":  # what does not fit is undefined in NumPy
        limits = np.iinfo(target)
        values[~((values.astype(float) > limits.min) & (values.astype(float) < limits.max))] = 0
    with np.errstate(all="ignore"):
        assert_identical(as_view(values, rng).astype(target), values.astype(target))


def test_every_float16_survives_float32():
    halves = np.arange(2**16, dtype=np.uint16).view(np.float16).reshape(256, 256)
    widened = cv.UMat(halves).astype(np.float32)
    assert_identical(widened, halves.astype(np.float32))
    assert_identical(widened.convertTo(cv.CV_16F), halves)


def test_convert_to_rounds_to_even_and_saturates():
    values = cv.UMat(np.array([[-1, 0.5, 1.5, 2.5, 254.5, 300, np.inf, -np.inf, np.nan]], np.float32))
    assert values.convertTo(cv.CV_8U).get().tolist() == [[0, 0, 2, 2, 254, 255, 255, 0, 255]]
    assert values.convertTo(cv.CV_8U, 2, 0.5).get().tolist() == [[0, 2, 4, 6, 255, 255, 255, 0, 255]]
    assert values.convertTo(-1).dtype == np.float32


def test_set_to_saturates_and_follows_a_mask(rng):
    image, mask = extreme(rng, (*SHAPE, 3), "u1"), rng.integers(0, 2, SHAPE, np.uint8)
    on_device = cv.UMat(image)
    assert on_device.setTo((300, 2.5), mask) is on_device
    image[mask > 0] = 255, 2, 0
    assert_identical(on_device, image)
    assert_identical(on_device.setTo(7), np.full_like(image, 7))
