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


@pytest.mark.parametrize(
    ("expression", "given", "dtype", "expected"),
    [
        ("a * a", np.uint16(60000), np.float32, 3.6e9),
        ("(a - 1) * (a - 1) / 1e+2f", np.uint16(60001), np.float32, 3.6e7),
        ("a << 16", np.uint16(60000), np.int64, 60000 << 16),
        ("a * a * a * a", np.uint8(255), np.int64, 255**4),
        ("a * 0.75f", np.uint8(2), np.int32, 2),
        ("a + a", np.int32(2**30), np.int32, 2**31 - 1),
        ("(float) -a - 2", np.int32(3), np.int32, -5),
        ("a - 7", np.uint32(5), np.int32, -2),
        ("~a", np.uint32(5), np.uint32, 2**32 - 6),
        ("(uint)(a * 2654435761u) >> 24", np.uint32(9), np.uint8, 9 * 2654435761 % 2**32 >> 24),
        ("mad24(a * 2, 3, 1) + popcount(-a * 2)", np.int16(1), np.int32, 38),
        ("max(a, 0) + min(1, a)", np.float32(-2.5), np.float32, -2.5),
        ("clamp(a * 2, 0, 99.5f) + max(a, 7)", np.uint8(200), np.float32, 299.5),
        ("sqrt(a) + pow(a, 0)", np.uint8(49), np.uint8, 8),
        ("abs(a - 9) - 10", np.uint8(5), np.int16, -6),
        ("abs_diff(a, 1) * abs_diff(a * 1, 1)", np.uint16(60001), np.float32, 3.6e9),
    ],
)
def test_integers_do_not_overflow_and_built_ins_take_any_numbers(expression, given, dtype, expected):
    assert_same(ocl.elementwise("a", expression, dtype)(np.full(37, given)), np.full(37, expected, dtype))


@pytest.mark.parametrize(
    ("expression", "mask"),
    [("m ? a : 0", np.uint8), ("1 * (min(m, 1) > 0 ? a : 0)", np.uint8), ("!m ? 0 : a", bool), ("m * a", bool)],
)
def test_a_condition_does_not_set_the_type(expression, mask):
    chosen, values = (np.arange(37) % 2).astype(mask), np.arange(37, dtype=np.uint16) * 1000
    assert_same(ocl.elementwise("m, a", expression)(chosen, values), values * chosen)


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
