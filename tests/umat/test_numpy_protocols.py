"""A UMat acts as its ndarray would, or refuses."""

import numpy as np
import pytest
from helpers import assert_same, skip_without_float64

import lucidcv as cv

PIXELS = np.arange(4 * 6, dtype=np.float32).reshape(4, 6)[::-1] % 7


def test_an_element_is_a_value():
    umat = cv.UMat(np.uint8([[1, 2]]))
    umat[0, 0], umat[0, 1] = umat[0, 1], umat[0, 0]
    assert umat.tolist() == [[2, 1]]
    saved = []
    for _ in range(3):
        cv.add(umat, 1, umat)
        saved += umat[0, 1], next(iter(umat[0]))
    assert saved == [2, 3, 3, 4, 4, 5]
    assert {type(value) for value in saved} == {np.uint8}


def set_first(array):
    array[0] = 9


@pytest.mark.parametrize(
    "write",
    [
        lambda a: set_first(np.asarray(a)),
        lambda a: set_first(np.ascontiguousarray(a)),
        lambda a: set_first(np.array_split(a, 2)[0]),
        lambda a: set_first(np.ravel(a)),
        lambda a: set_first(np.rot90(a)),
        lambda a: np.nan_to_num(a, copy=False),
    ],
)
def test_a_write_that_would_not_land_raises(write):
    umat = cv.UMat(PIXELS)
    with pytest.raises(ValueError, match="read-only"):
        write(umat)
    assert_same(umat, PIXELS)


@pytest.mark.parametrize(
    "write",
    [
        lambda a: np.mean(PIXELS, 0, out=a[1]),
        lambda a: PIXELS.sum(1, out=np.empty(4, np.float32)) + np.std(a, 1, out=a[:, 0]),
        lambda a: a.cumsum(0, out=a),
        lambda a: np.concatenate([PIXELS[2:], PIXELS[:2]], out=a),
        lambda a: np.divmod(PIXELS[0], 3, out=(a[0], a[1])),
        lambda a: np.sqrt(a, out=a, where=PIXELS > 2),
        lambda a: np.add.at(a, ([0, 0], [1, 1]), 1),
        lambda a: np.copyto(a, 5, where=PIXELS > 2),
        lambda a: np.put(a, [3, 9], 8),
        lambda a: np.putmask(a, PIXELS > 2, 0),
        lambda a: np.fill_diagonal(a, -1),
        lambda a: set_first(np.flip(a)),
        lambda a: set_first(np.expand_dims(a, 0)),
        lambda a: np.copyto(dst=a, src=5),
        lambda a: set_first(a.swapaxes(0, -1)),
        lambda a: set_first(a.view(np.uint8)[:, 3::4]),
        lambda a: a[1:].fill(3),
        lambda a: a[:, ::-1].sort(),
        lambda a: a.clip(1, 3, out=a),
        lambda a: a[:, :4].__imatmul__(PIXELS[:, :4]),
    ],
)
def test_a_write_through_numpy_lands(write):
    umat, array = cv.UMat(PIXELS), PIXELS.copy()
    write(umat), write(array)
    assert (array != PIXELS).any()
    assert_same(cv.add(umat, 0), array)


def test_a_copy_is_writable_and_a_view_never_half_follows():
    umat = cv.UMat(PIXELS)
    copy, turned = np.array(umat), np.rot90(umat)
    copy[0] = umat[1] = 9
    assert_same(turned, np.rot90(PIXELS))
    assert_same(umat[0], PIXELS[0])
    assert np.mean(PIXELS, 0, out=(row := umat[0])) is row


@pytest.mark.parametrize("use", [lambda a, m: a + m, lambda a, m: m * a, lambda a, m: a > m, np.subtract])
def test_a_masked_operand_keeps_its_mask(use):
    masked = np.ma.masked_greater(PIXELS[::-1], 3)
    assert use(cv.UMat(PIXELS), masked).tolist() == use(PIXELS, masked).tolist()


def test_a_mean_from_large_sums_is_float64():
    skip_without_float64(np.dtype(np.float64))
    sums = np.int32([[2**30 + 1, 2**30 + 805]])
    quarters = cv.UMat(sums) / 4
    assert quarters[0, 1] - quarters[0, 0] == 201


@pytest.mark.parametrize(
    ("dtype", "bounds"),
    [("u1", (3, 200)), ("u1", (None, 9)), ("i2", (9, 3)), ("u1", (np.float32(2.5), None)), ("f4", (-1, 7.25)),
     ("f4", (np.arange(200, dtype="f4"), 150))],
)  # fmt: skip
def test_clip(dtype, bounds, rng):
    array = rng.integers(0, 256, (100, 200)).astype(dtype)
    array[0, 0] = np.nan if dtype == "f4" else 0
    np.testing.assert_array_equal(cv.UMat(array).clip(*bounds).get(), array.clip(*bounds), strict=True)


@pytest.mark.parametrize(
    "use",
    [lambda u: u.T.view(np.uint8), lambda u: u.view("no type"), lambda u: u.swapaxes(0, 2), lambda u: u.fill([1, 2])],
)
def test_a_wrong_use_of_a_method_is_our_error(use):
    with pytest.raises(cv.error, match="UMat"):
        use(cv.UMat(PIXELS))


@pytest.mark.parametrize("key", [np.s_[...], np.s_[9:99, ::-1, ::-1], np.s_[..., 0]])
def test_pillow_takes_a_umat(key, photograph):
    pillow = pytest.importorskip("PIL.Image")
    assert_same(np.asarray(pillow.fromarray(cv.UMat(photograph)[key])), photograph[key])


@pytest.mark.parametrize(
    "use",
    [
        lambda a: a.ravel(),
        lambda a: a[:, 0].ravel(),
        lambda a: a[0, ::-1].ravel(),
        lambda a: a.T.ravel("F"),
        lambda a: a.flatten(),
        lambda a: a.flatten("F"),
        lambda a: a[:, 0].reshape(-1),
        lambda a: a.reshape(np.array([2, 6])),
        lambda a: np.reshape(a, -1),
        lambda a: np.reshape(a, (2, -1), order="F"),
        lambda a: np.transpose(a),
        lambda a: np.squeeze(a[:1]),
        lambda a: np.moveaxis(a, 0, 1),
    ],
)
def test_another_shape_is_a_view_just_where_numpys_is(use):
    array = np.arange(12, dtype=np.uint8).reshape(3, 4)
    umat = cv.UMat(array)
    expected, result = use(array), use(umat)
    np.testing.assert_array_equal(result.get(), expected, strict=True)
    expected[...] = result[...] = 99
    np.testing.assert_array_equal(umat.get(), array)
