"""Arrays for property tests: extreme values, and views of every kind."""

import numpy as np
from hypothesis import strategies as st

import lucidcv

DEPTHS = [np.dtype(code) for code in ("u1", "i1", "u2", "i2", "i4", "f4", "f8")]
SEEDS = st.integers(0, 2**32).map(np.random.default_rng)
# Shorter than a vector, around its edges, and long enough for several.
WIDTHS = st.sampled_from([1, 2, 5, 15, 16, 17, 31, 32, 33, 49, 64, 131])
_SPECIAL_FLOATS = [0.0, -0.0, 0.5, 1.5, 2.5, -0.5, 254.5, 255.5, 3e9, -3e9, np.inf, -np.inf, np.nan]


def extreme(rng, shape, dtype, *, finite=False):
    """Values of every magnitude. A quarter are ties, limits of the type, or not finite."""
    dtype = np.dtype(dtype)
    if dtype.kind == "b":
        return rng.random(shape) < 0.5
    if dtype.kind == "f":
        values = rng.normal(size=shape) * 10.0 ** rng.integers(-2, 6, shape)
        special = np.array(_SPECIAL_FLOATS[:-3] if finite else _SPECIAL_FLOATS)
    else:
        limits = np.iinfo(dtype)
        values = rng.integers(limits.min, limits.max, shape, dtype, endpoint=True)
        values >>= rng.integers(0, limits.bits, shape, dtype)
        special = np.array([0, 1, 2, limits.min, limits.min + 1, limits.max - 1, limits.max], dtype)
    with np.errstate(over="ignore"):
        return np.where(rng.random(shape) < 0.25, rng.choice(special, shape), values).astype(dtype)


def framed(array, rng):
    """A larger array of other values, and the slices of it that hold `array`, at any alignment."""
    top, left, right = rng.integers(0, (3, 17, 17))
    parent = extreme(rng, (top + array.shape[0] + 1, left + array.shape[1] + right, *array.shape[2:]), array.dtype)
    inside = slice(top, top + array.shape[0]), slice(left, left + array.shape[1])
    parent[inside] = array
    return parent, inside


def as_view(array, rng):
    """`array` on the device, as a view into a larger one."""
    parent, inside = framed(array, rng)
    return lucidcv.UMat(parent)[inside]


def assert_identical(actual, expected):
    """Unlike `assert_same`, for any number of axes, and with every bit of a 64-bit integer."""
    np.testing.assert_array_equal(actual.get(), expected, strict=True)
