"""NumPy's functions that stay on the device give NumPy's answers, and download nothing."""

import numpy as np
import pytest
from helpers import run_in_other_shape, skip_without_float64

import lucidcv as cv
from lucidcv.expression.functions import FUNCTIONS

ODD_FLOATS = np.float32([0, -0.0, 0.5, -0.5, 1, -1, 1.5, 2.5, 88, -88, 1e30, np.inf, -np.inf, np.nan])


def check(use, *arrays, rtol=0, atol=0):
    with np.errstate(all="ignore"):
        expected = use(*arrays)
    skip_without_float64(expected.dtype, *(array.dtype for array in arrays))
    umats = [cv.UMat(array) for array in arrays]
    with cv.profile() as profile:
        result = use(*umats)
    if np.ndim(expected):
        assert type(result) is cv.UMat and result._device and not profile.downloaded
    else:
        assert type(result) is type(expected) and profile.downloaded <= 64
    for actual in (result, *(use(*umats) for _ in range(3))):  # the last is replayed
        if rtol or atol:
            np.testing.assert_allclose(np.asarray(actual), expected, rtol, atol, strict=True)
        else:
            np.testing.assert_array_equal(np.asarray(actual), expected, strict=True)


def noise(rng, shape, dtype):
    return rng.normal(0, 60, shape).astype(dtype) if dtype[0] == "f" else rng.integers(-99, 99, shape).astype(dtype)


@pytest.mark.parametrize("ufunc", FUNCTIONS, ids=lambda ufunc: ufunc.__name__)
def test_a_ufunc_on_floats(ufunc, rng):
    values = np.concatenate([ODD_FLOATS, rng.normal(0, 2, 50).astype("f4")])
    operands = np.meshgrid(values, values)[: ufunc.nin]
    # OpenCL allows its functions up to six units of the last place, and NumPy's own are up to four off.
    is_rounded = ufunc.__name__.startswith(("sqrt", "cbrt", "hyp", "exp", "log", "sin", "cos", "tan", "arc"))
    check(ufunc, *operands, **{"rtol": 1.2e-6, "atol": 1e-37} if is_rounded and "logical" not in ufunc.__name__ else {})


@pytest.mark.parametrize(
    ("use", "dtype"),
    [
        (lambda a, b: np.maximum(a, 7), "u1"),
        (np.minimum, "i2"),
        (np.maximum, "?"),
        (lambda a, b: np.square(a), "i1"),
        (lambda a, b: np.sign(a), "i4"),
        (lambda a, b: np.sqrt(a), "u1"),
        (lambda a, b: np.isfinite(a), "i2"),
        (lambda a, b: np.logical_and(a > 3, b), "u1"),
        (lambda a, b: np.where(a > b, a, 0), "u1"),
        (lambda a, b: np.where(a, 255, 0), "f4"),
        (lambda a, b: np.where((a > 9)[..., :1], a, np.float32([1, 2, 3])), "i2"),
        (lambda a, b: np.where(np.arange(37)[:, None] % 2, a, b[0]), "f2"),
        (lambda a, b: np.clip(a, 3, 40), "u1"),
        (lambda a, b: np.clip(a, b, 40), "f4"),
        (lambda a, b: a.clip(max=b), "i2"),
        (lambda a, b: np.round(a), "f4"),
        (lambda a, b: np.round(a, 2), "f4"),
        (lambda a, b: a.round(-1), "f8"),
        (lambda a, b: np.around(a), "u1"),
        (lambda a, b: np.copy(a.T), "u1"),
        (lambda a, b: np.zeros_like(a), "f4"),
        (lambda a, b: np.ones_like(a[::2], np.uint8), "f4"),
        (lambda a, b: np.full_like(a, (1, 2, 3), shape=(2, 5, 3)), "u1"),
        (lambda a, b: np.full_like(a, 2.7), "i2"),
        (lambda a, b: np.empty_like(a, bool) & False, "i2"),
        (lambda a, b: np.stack([a, b, a[::-1]]), "u1"),
        (lambda a, b: np.stack((a[..., 0], b[..., 1]), axis=-1), "f4"),
        (lambda a, b: np.stack([a, np.ones(a.shape, "f4")], 1), "u1"),
        (lambda a, b: np.concatenate([a, b[:0], b[:5]]), "i2"),
        (lambda a, b: np.concatenate([a, b[..., :1]], axis=2), "u1"),
        (lambda a, b: np.concatenate([a.T, b], None), "u1"),
        (lambda a, b: np.concatenate([a, b], axis=None), "u1"),
        (lambda a, b: np.hstack([a, b]), "u1"),
        (lambda a, b: np.vstack([a[0, 0], b[1]]), "u1"),
        (lambda a, b: np.dstack([a, b[..., 0]]), "u1"),
        (lambda a, b: np.fliplr(np.flipud(np.swapaxes(np.expand_dims(a, (0, -1)), 0, 2))), "u1"),
    ],
)
def test_a_function(use, dtype, rng):
    check(use, noise(rng, (20, 37, 3), dtype), noise(rng, (20, 37, 3), dtype))


@pytest.mark.parametrize("shape", [(5, 300, 3), (20_000, 2), (3, 150, 250)])
@pytest.mark.parametrize(
    ("name", "dtype"),
    [("sum", "u1"), ("sum", "i1"), ("sum", "?"), ("mean", "u1"), ("max", "i2"), ("min", "f4"), ("argmax", "u1"),
     ("argmin", "f4"), ("any", "u1"), ("all", "?")],
)  # fmt: skip
def test_along_each_axis(name, dtype, shape, rng):
    array = noise(rng, shape, dtype)
    if dtype == "f4":
        array[rng.random(shape) < 2e-4] = np.nan
    for axis in (None, *range(-1, len(shape) - 1), *[(0, -1), (0, 1)] * ("arg" not in name)):
        check(lambda a, axis=axis: getattr(a, name)(axis), array)
    check(lambda a: getattr(np, name)(a[::-1, 1:], axis=1, keepdims=True), array)


@pytest.mark.parametrize("axis", [None, 0, 1, (0, 1)])
def test_float_sums_are_within_rounding(axis, rng):
    array = rng.random((300, 200, 3), np.float32)
    exact = array.mean(axis, np.float64).astype(np.float32)
    np.testing.assert_allclose(np.asarray(cv.UMat(array).mean(axis)), exact, 1e-6, strict=True)


def test_a_stack_of_frames_is_added_up_in_numpys_order(rng):
    check(lambda a: a.sum(0), rng.random((9, 200, 200), np.float32))


@pytest.mark.parametrize(
    ("left", "right", "dtype"),
    [((7, 32), (32, 1000), "f4"), ((200, 300), (300, 131), "f4"), ((30, 20, 3), (3, 3), "f4"), ((9,), (9, 20), "f4"),
     ((20, 9), (9,), "f4"), ((2, 1, 5, 6), (3, 6, 17), "f4"), ((13, 270), (270, 19), "f8")],
)  # fmt: skip
def test_products(left, right, dtype, rng):
    """Small whole numbers make every order of the sums exact."""
    left, right = (rng.integers(-9, 9, shape).astype(dtype) for shape in (left, right))
    check(lambda a, b: a @ b, left, right)
    check(lambda a, b: a.T.copy().T[::-1] @ b.T.copy().T, left, right)
    if right.ndim < 3:
        check(lambda a: a.astype(np.int8).dot(right), left)


def test_with_the_other_kernels():
    run_in_other_shape(__file__, "-k", "test_products or (test_along and shape0)")


def test_a_list_of_umats_is_stacked(rng):
    first, second = noise(rng, (2, 9, 8, 3), "u1")
    check(lambda a, b: (cv.UMat if type(a) is cv.UMat else np.array)([a, b]), first, second)
    with pytest.raises(cv.error, match=r"UMat.*same shape"):
        cv.UMat([cv.UMat(first), cv.UMat(second[1:])])


def test_out_takes_the_result(rng):
    check(lambda a: np.clip(a, 3, 9, out=np.empty_like(a)), noise(rng, (9, 8), "u1"))
    check(lambda a: np.maximum(a, a[::-1], out=np.empty_like(a)), noise(rng, (9, 8), "u1"))
    check(lambda a: a.max(0, out=np.empty_like(a[0])), noise(rng, (9, 8), "u1"))


@pytest.mark.parametrize(
    "use",
    [
        lambda a: np.sum(a, 0, where=np.arange(8) > 2),
        lambda a: a.max(1, initial=50),
        lambda a: a.astype(np.float16).sum(0),
        lambda a: a[:0].sum(0),
        lambda a: a @ a.T,
        lambda a: np.round(a, -1),
        lambda a: np.concatenate([a, a], dtype=np.float32),
        lambda a: np.zeros_like(a, order="F"),
    ],
)
def test_numpy_takes_the_rare_options_and_a_umat_comes_back(use, rng):
    array = noise(rng, (9, 8), "i2")
    np.testing.assert_array_equal(use(cv.UMat(array)).get(), use(array), strict=True)


@pytest.mark.parametrize(
    "use",
    [
        lambda a: np.where(a > 0)[1],
        lambda a: np.zeros_like(a, complex),
        lambda a: a * np.full(8, 1j),
        lambda a: np.where(a > 0, "yes", "no"),
        lambda a: np.maximum(a, np.ma.masked_less(np.arange(8), 3)),
        lambda a: np.array(list(a.flat)),
    ],
)
def test_what_a_umat_cannot_hold_is_numpys(use, rng):
    array = noise(rng, (9, 8), "i2")
    result, expected = use(cv.UMat(array)), use(array)
    assert type(result) is type(expected) and result.tolist() == expected.tolist()


@pytest.mark.parametrize(
    "use",
    [
        lambda a: a.sum(2),
        lambda a: a.sum((0, 0)),
        lambda a: a[:0].max(),
        lambda a: a.argmax((0, 1)),
        lambda a: a @ a,
        lambda a: np.stack([a, a.T]),
        lambda a: np.concatenate([a, a.T]),
        lambda a: np.where(a, a.T, 0),
    ],
)
def test_a_wrong_use_gets_numpys_error(use):
    array = np.zeros((3, 4), np.float32)
    with pytest.raises((TypeError, ValueError)) as expected:
        use(array)
    with pytest.raises(expected.type):
        use(cv.UMat(array))


def test_they_join_a_fused_kernel(rng):
    def chain(image):
        return np.where(image > 0, np.clip(np.maximum(image, 2) * 2, 0, 50), np.round(image))

    array = noise(rng, (9, 8), "f4")
    umat = cv.UMat(array)
    with cv.profile() as profile:
        result = cv.fuse(chain)(umat)
    assert len(profile.launches) == 1
    np.testing.assert_array_equal(result.get(), chain(array), strict=True)


def test_where_takes_a_umat_without_axes(rng):
    image, level = noise(rng, (6, 7), "f4"), np.array(3.5, "f4")
    result = np.where(cv.UMat(image) > 0, cv.UMat(level), cv.UMat(image))
    np.testing.assert_array_equal(result.get(), np.where(image > 0, level, image), strict=True)


@pytest.mark.parametrize(
    "use",
    [
        lambda a: np.clip(a, 0, 9, a),
        lambda a: a.clip(0, 9, a),
        lambda a: np.round(a, -1, a),
        lambda a: np.max(a[1:], 0, a[0]),
        lambda a: a[1:].cumsum(0, None, a[:-1]),
    ],
)
def test_out_may_be_given_by_position(use, rng):
    expected = noise(rng, (6, 7), "f4")
    umat = cv.UMat(expected)
    use(expected)
    assert type(use(umat)) is cv.UMat
    np.testing.assert_array_equal(umat.get(), expected)
