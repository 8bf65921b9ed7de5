"""phaseCorrelate and its window."""

import cv2
import numpy as np
import pytest
from helpers import assert_same, skip_without_float64

import lucidcv as cv
from lucidcv.dispatch import Tolerance


def numbers(result):
    return np.append(*result)


@pytest.mark.parametrize(("dtype", "close"), [(np.float32, 1e-4), (np.float64, 1e-9)])
@pytest.mark.parametrize("size", [(128, 96), (75, 45), (131, 67), (64, 1), (2, 2), (1, 1)])
def test_shifts_are_cv2s(photograph, dtype, close, size):
    skip_without_float64(dtype)
    one, other = (photograph[y:, x:, 1][: size[1], : size[0]].astype(dtype) for x, y in ((300, 200), (307, 197)))
    windows = [None, cv2.createHanningWindow(size, cv.CV_64F).astype(dtype)] if min(size) > 2 else [None]
    for window in windows:
        ours, theirs = cv.phaseCorrelate(one, other, window), cv2.phaseCorrelate(one.copy(), other.copy(), window)
        assert (type(ours[0]), type(ours[0][0]), type(ours[1])) == (tuple, float, float)
        np.testing.assert_allclose(numbers(ours), numbers(theirs), atol=close)


@pytest.mark.parametrize("level", [0, 1])
def test_of_equal_peaks_the_first_wins(level):
    flat = np.full((8, 8), level, np.float32)
    np.testing.assert_allclose(numbers(cv.phaseCorrelate(flat, flat)), numbers(cv2.phaseCorrelate(flat, flat)))


def test_bright_frames_do_not_overflow(rng):
    frame = rng.random((120, 160), np.float32) * 1e9
    np.testing.assert_allclose(numbers(cv.phaseCorrelate(frame, np.roll(frame, 5, 1))), [5, 0, 1], atol=1e-4)


def test_a_batch_is_registered_to_one_frame_and_replayed(rng):
    frame, moves = rng.random((40, 60), np.float32), np.array([[3, -2], [0, 0], [-29, 19]])
    for turn in range(3):
        moves = np.roll(moves, turn, 0)
        batch = cv.UMat(np.stack([np.roll(frame, move, (1, 0)) for move in moves])[..., None])
        shifts, responses = cv.phaseCorrelate(cv.UMat(frame), batch)
        np.testing.assert_allclose(shifts, moves, atol=1e-4)
        np.testing.assert_allclose(responses, [1, 1, 1], atol=1e-4)
        np.testing.assert_allclose(cv.phaseCorrelate(batch, cv.UMat(frame))[0], -moves, atol=1e-4)


@pytest.mark.parametrize(("depth", "close"), [(cv.CV_32F, 1e-6), (cv.CV_64F, 1e-12)])
@pytest.mark.parametrize("size", [(2, 2), (3, 8), (201, 64)])
def test_the_window_is_cv2s(size, depth, close):
    assert_same(cv.createHanningWindow(size, depth), cv2.createHanningWindow(size, depth), Tolerance(relative=close))


def test_the_window_goes_into_dst():
    expected = cv.createHanningWindow((5, 4), cv.CV_32F)
    for dst in np.ones((4, 5), np.float32), cv.UMat(np.ones((4, 5), np.float32)), cv.UMat():
        assert cv.createHanningWindow((5, 4), cv.CV_32F, dst) is dst
        assert_same(dst, expected)
    assert_same(cv.createHanningWindow((5, 4), cv.CV_32F, np.ones(3)), expected)
    assert_same(cv.createHanningWindow((5, 4), cv.CV_32F, cv2.UMat()).get(), expected, Tolerance(relative=1e-6))


ONES = np.ones((4, 6), np.float32)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cv.phaseCorrelate(ONES, ONES.T), "src2 is float32 .6, 4"),
        (lambda: cv.phaseCorrelate(ONES, ONES, ONES[1:]), "window is float32 .3, 6"),
        (lambda: cv.createHanningWindow((1, 5), cv.CV_32F), "winSize must be from 2"),
        (lambda: cv.createHanningWindow((5, 5), cv.CV_8U), "CV_32F or CV_64F"),
    ],
)
def test_bad_arguments_are_explained(call, message):
    with pytest.raises(cv.error, match=message):
        call()
