"""The functions that move pixels, at sizes around their vectors and tiles."""

import cv2
import numpy as np
import pytest
from arrays import SEEDS, WIDTHS, as_view, assert_identical, extreme, framed
from helpers import assert_same
from hypothesis import given
from hypothesis import strategies as st

import lucidcv as cv

SIDES = st.sampled_from([1, 3, 15, 16, 17, 33, 64, 70, 259, 273])
MARGINS = st.sampled_from([0, 1, 2, 7, 40])


def image_of(rng, rows, cols, dtype, channels):
    return extreme(rng, (rows, cols, channels) if channels > 1 else (rows, cols), dtype)


def assert_fills_only_its_dst(call, expected, rng):
    parent, inside = framed(np.zeros_like(expected), rng)
    target = cv.UMat(parent)
    call(target[inside])
    parent[inside] = expected
    assert_identical(target, parent)


@pytest.mark.parametrize(("dtype", "channels"), [("u1", 1), ("u1", 3), ("i2", 1), ("u2", 3), ("f4", 1), ("f4", 5)])
@given(rows=SIDES, cols=SIDES, turns=st.sampled_from([1, -1]), rng=SEEDS)
def test_quarter_turns(dtype, channels, rows, cols, turns, rng):
    image = image_of(rng, rows, cols, dtype, channels)
    code = cv.ROTATE_90_CLOCKWISE if turns < 0 else cv.ROTATE_90_COUNTERCLOCKWISE
    assert_fills_only_its_dst(lambda dst: cv.rotate(as_view(image, rng), code, dst), np.rot90(image, turns), rng)


@pytest.mark.parametrize("dtype", ["u1", "i2", "f4", "f8"])
@given(
    size=st.tuples(st.sampled_from([1, 2, 3, 5, 37]), WIDTHS),
    channels=st.sampled_from([1, 2, 3, 4, 7]),
    margins=st.tuples(MARGINS, MARGINS, MARGINS, MARGINS),
    mode=st.sampled_from([0, 0, 1, 2, 3, 4]),
    rng=SEEDS,
)
def test_borders_of_any_width(dtype, size, channels, margins, mode, rng):
    image = image_of(rng, *size, dtype, channels)
    colour = (9.5, -3, 70000, 4) if channels <= 4 else (9.5,) * 4
    expected = cv2.copyMakeBorder(image, *margins, mode, value=colour)
    source = as_view(image, rng)
    assert_fills_only_its_dst(lambda dst: cv.copyMakeBorder(source, *margins, mode, dst, colour), expected, rng)


def test_a_border_is_one_launch_and_a_new_colour_builds_nothing(rng):
    image = cv.UMat(image_of(rng, 9, 40, "u1", 3))
    cv.copyMakeBorder(image, 1, 1, 1, 1, cv.BORDER_REFLECT)
    with cv.profile() as profile:
        cv.copyMakeBorder(image, 30, 0, 5, 9, cv.BORDER_CONSTANT, value=(1, 2, 3))
    assert (len(profile.launches), profile.builds) == (1, 0)


def test_a_square_is_transposed_in_place(rng):
    image = image_of(rng, 70, 70, "u1", 1)
    square = cv.UMat(image)
    assert cv.transpose(square, square) is square
    assert_identical(square, image.T)


def test_many_channels_are_split_and_merged(rng):
    image = image_of(rng, 5, 21, "u1", 11)
    planes = cv.split(cv.UMat(image))
    assert_same(planes, cv2.split(image))
    assert_same(cv.merge(planes[::-1]), image[..., ::-1])


@pytest.mark.parametrize("shape", [(9,), (9, 1), (1, 9), (3, 3, 1)])
@pytest.mark.parametrize(
    "call",
    [
        lambda m, a: m.flip(a, 0),
        lambda m, a: m.flip(a, 1),
        lambda m, a: m.transpose(a),
        lambda m, a: m.repeat(a, 2, 3),
        lambda m, a: m.copyMakeBorder(a, 1, 0, 2, 3, m.BORDER_REFLECT),
        lambda m, a: m.vconcat([a, a]),
    ],
)
def test_flat_arrays_and_lone_channels_take_cv2s_shapes(call, shape):
    array = np.arange(9, dtype=np.uint8).reshape(shape)
    assert_same(call(cv, cv.UMat(array)), call(cv2, array))


def test_mixing_into_an_image_and_a_batch_is_refused_before_anything_is_written():
    targets = [cv.UMat(np.zeros(shape, np.uint8)) for shape in ((2, 8, 9, 1), (8, 9, 3))]
    with pytest.raises(cv.error, match="all batches or none"):
        cv.mixChannels([np.ones((8, 9, 2), np.uint8)], targets, [0, 0, 1, 1])
    assert not any(target.get().any() for target in targets)
