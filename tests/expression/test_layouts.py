"""Generated kernels on every arrangement of memory, against NumPy."""

import numpy as np
import pytest
from arrays import SEEDS, WIDTHS, as_view, assert_identical, extreme, framed
from helpers import ROOT, run_in_other_shape
from hypothesis import given
from hypothesis import strategies as st

import lucidcv as cv
from lucidcv.runtime import current_device, launcher

ROWS = st.integers(1, 4)
VIEWS = {
    "mirrored": lambda a: a[::-1, ::-1],
    "channels swapped": lambda a: a[..., ::-1],
    "one channel": lambda a: a[..., 2],
    "two channels, mirrored": lambda a: a[:, ::-1, :2],
    "every second pixel": lambda a: a[::2, ::2],
    "far apart": lambda a: a[:, ::5],
    "channels first": lambda a: a.transpose(2, 0, 1),
    "from planes": lambda a: a.reshape(3, a.shape[0], -1).transpose(1, 2, 0),
}


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
@given(rows=ROWS, cols=WIDTHS, rng=SEEDS)
def test_views_at_any_alignment_change_nothing_around_them(dtype, rows, cols, rng):
    first, second, kept = (extreme(rng, (rows, cols, 3), dtype) for _ in range(3))
    mask = rng.integers(0, 2, (rows, cols), np.uint8) * 7
    parent, inside = framed(kept, rng)
    target = cv.UMat(parent)
    cv.bitwise_xor(as_view(first, rng), as_view(second, rng), target[inside], as_view(mask, rng))
    bits = f"u{parent.itemsize}"
    parent.view(bits)[inside] = np.where(mask[..., None], first.view(bits) ^ second.view(bits), kept.view(bits))
    assert target.get().tobytes() == parent.tobytes()


@pytest.mark.parametrize("view", VIEWS)
@given(rows=st.integers(2, 4), cols=WIDTHS.filter(lambda cols: cols > 8), rng=SEEDS)
def test_views_with_gaps_and_reversals_are_read(view, rows, cols, rng):
    image = extreme(rng, (rows, cols, 3), np.uint8)
    assert_identical(VIEWS[view](cv.UMat(image)).copy(), VIEWS[view](image))
    assert_identical(VIEWS[view](as_view(image, rng)).copy(), VIEWS[view](image))


@pytest.mark.parametrize("view", ["mirrored", "one channel"])
@given(rows=ROWS, cols=WIDTHS, rng=SEEDS)
def test_views_with_gaps_and_reversals_are_written_in_place(view, rows, cols, rng):
    image = extreme(rng, (rows, cols, 3), np.int16)
    on_device = cv.UMat(image)
    for part in VIEWS[view](image), VIEWS[view](on_device):
        part += 1000
    assert_identical(on_device, image)


@given(rows=ROWS, cols=WIDTHS, rng=SEEDS)
def test_several_outputs_each_have_their_own_alignment(rows, cols, rng):
    image = extreme(rng, (rows, cols, 3), np.uint16)
    targets = [as_view(np.zeros((rows, cols), np.uint16), rng) for _ in range(3)]
    cv.split(as_view(image, rng), targets)
    for index, target in enumerate(targets):
        assert_identical(target, image[..., index])


@given(cols=WIDTHS, down=st.integers(0, 2), across=st.integers(0, 20), rng=SEEDS)
def test_a_dst_that_overlaps_an_input_gets_the_same_result(cols, down, across, rng):
    image = extreme(rng, (7, cols + 20), np.uint8)
    on_device = cv.UMat(image)
    source, target = np.s_[1:6, 10 : 10 + cols], np.s_[down : down + 5, across : across + cols]
    cv.bitwise_not(on_device[source], on_device[target])
    image[target] = ~image[source]
    assert_identical(on_device, image)


@pytest.mark.parametrize("shape", [(1, 70_001, 3), (3001, 7, 3), (3, 5, 9, 3), (2, 3, 2, 5, 3)])
def test_long_rows_short_rows_and_further_axes(shape, rng):
    array = extreme(rng, tuple(length + 1 for length in shape[:-1]) + shape[-1:], np.uint8)
    inside = (slice(1, None),) * (len(shape) - 1)
    colour = np.array([1, 2, 3], np.uint8)
    assert_identical(cv.UMat(array)[inside] + colour, array[inside] + colour)


def test_stores_past_the_caches_write_the_same(monkeypatch, rng):
    monkeypatch.setattr(current_device().tuning, "streamed_bytes", 1)
    for cols in (208, 211):
        image = extreme(rng, (11, cols, 3), np.uint8)
        assert_identical(cv.flip(as_view(image, rng), -1), image[::-1, ::-1])
        assert_identical(~as_view(image, rng), ~image)
        padded = cv.copyMakeBorder(cv.UMat(image), 2, 2, 2, 2, cv.BORDER_CONSTANT)
        assert_identical(padded, np.pad(image, ((2, 2), (2, 2), (0, 0))))


def test_offsets_of_64_bits_address_the_same(monkeypatch, rng):
    monkeypatch.setattr(launcher, "NARROW_LIMIT", 1)
    image = extreme(rng, (19, 53, 3), np.uint8)
    assert_identical(cv.flip(as_view(image, rng), -1), image[::-1, ::-1])
    assert_identical(cv.rotate(as_view(image, rng), cv.ROTATE_90_CLOCKWISE), np.rot90(image, -1))


def test_new_sizes_alignments_and_numbers_build_nothing(rng):
    def call(rows, cols, colour):
        image = extreme(rng, (rows, cols + 1, 3), np.uint8)
        cv.add(cv.UMat(image), colour)
        cv.add(cv.UMat(image)[:, 1:], colour)

    call(9, 40, (1, 2, 3))
    with cv.profile() as profile:
        call(31, 77, (0.5, -300, 7))
    assert (len(profile.launches), profile.builds) == (2, 0)


@pytest.mark.slow
def test_the_kernels_of_the_other_shape():
    run_in_other_shape(__file__, ROOT / "tests" / "core" / "elementwise" / "test_rearranging.py")
