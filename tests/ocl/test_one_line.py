import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv
from lucidcv import ocl

stretch = ocl.elementwise("a, b, gain", "(a - b) * gain  // may be negative", name="stretch")


def stretched(a, b, gain):
    return np.rint((a.astype(np.float32) - b) * np.float32(gain)).clip(0, 255).astype(np.uint8)


@pytest.fixture
def batch(rng):
    return rng.integers(0, 256, (3, 17, 45, 3), np.uint8)


def test_arrays_views_batches_and_dst(batch):
    umat = cv.UMat(batch)
    assert_same(stretch(batch[0], batch[1], 1.5), stretched(batch[0], batch[1], 1.5))
    assert isinstance(stretch(batch[0], batch[1], 1.5), np.ndarray)
    assert_same(stretch(umat, b=umat[::-1], gain=2.5), stretched(batch, batch[::-1], 2.5))
    left, right = np.s_[0, 2:, 1:-1], np.s_[0, 1:-1, 2:]
    assert stretch(umat[left], umat[right], 0.5, dst=umat[right]).shape == batch[right].shape
    assert_same(umat[right], stretched(batch[left], batch[right], 0.5))


def test_a_tuple_has_a_number_for_each_channel_and_one_channel_serves_all(batch):
    image = batch[0]
    assert_same(stretch(image, image[..., 2], (1, 2.5, 3)), stretched(image, image[..., 2:], (1, 2.5, 3)))


def test_numbers_are_arguments_and_not_built_in(batch):
    umat = cv.UMat(batch)
    stretch(umat, umat[::-1], 1.25)
    with cv.profile() as profile:
        stretch(umat, umat[::-1], 7.75)
    assert (profile.builds, [call.name for call in profile.calls]) == (0, ["stretch"])


@pytest.mark.parametrize(
    ("expression", "dtype", "expected"),
    [
        ("a * 1e9f", np.int32, [-(2**31), 0, 10**9, 2**31 - 1]),
        ("a + b", np.int64, [2**40 - 3, 2**40, 2**40 + 1, 2**40 + 4]),
        ("a / 2", np.float32, [-1, 0, 0, 2]),
        ("a * 0.25f", bool, [True, False, True, True]),
    ],
)
def test_the_expression_is_scalar_c_and_its_value_is_saturated(expression, dtype, expected):
    values = np.tile(np.int16([-3, 0, 1, 4]), 9)
    assert_same(ocl.elementwise("a, b", expression, dtype)(values, 2**40), np.tile(np.array(expected, dtype), 9))


def test_it_joins_fuse(batch):
    @cv.fuse
    def both(a, b):
        return stretch(cv.cvtColor(stretch(a, b, 2), cv.COLOR_BGR2RGB), b, 0.5)

    a, b = cv.UMat(batch[0]), cv.UMat(batch[1])
    with cv.profile() as profile:
        result = both(a, b)
    assert len(profile.launches) == 1
    assert_same(result, stretched(stretched(batch[0], batch[1], 2)[..., ::-1], batch[1], 0.5))


def test_a_mistake_is_shown_with_its_line(batch):
    with pytest.raises(cv.error, match=r"typo: (?s:.*)The offending lines:\n(?s:.*)\d \| +a \+ missing"):
        ocl.elementwise("a", "a + missing", name="typo")(batch)


@pytest.mark.parametrize("expression", ["", "a; b", "a) + (a", "(a", "a /* open", "a }", "#include <x>", None])
def test_only_one_expression_is_taken(expression):
    with pytest.raises(cv.error, match="expression"):
        ocl.elementwise("a", expression)


@pytest.mark.parametrize("parameters", ["", "a, a", "a b", "dst", "a) {", ["a"]])
def test_only_names_are_taken(parameters):
    with pytest.raises(cv.error, match="parameters must be"):
        ocl.elementwise(parameters, "1")


def test_bad_calls(batch):
    for args in ((batch, batch), (1, 2, 3), (batch, None, 1), (batch, batch[:, 1:], 1), (batch, batch, 2**70)):
        with pytest.raises(cv.error, match="stretch: "):
            stretch(*args)
