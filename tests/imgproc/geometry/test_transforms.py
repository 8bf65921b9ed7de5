import cv2
import numpy as np
import pytest
from helpers import assert_same, run_python

import lucidcv as cv
from lucidcv.dispatch import Tolerance

CLOSE = Tolerance(relative=1e-9)


def test_matrices_match_cv2(rng):
    for _ in range(50):
        turn = (tuple(rng.uniform(0, 4000, 2)), rng.uniform(-400, 400), rng.uniform(0.1, 3))
        assert_same(cv.getRotationMatrix2D(*turn), cv2.getRotationMatrix2D(*turn), Tolerance(relative=1e-15))
        src, dst = rng.uniform(0, 1000, (2, 4, 2)).astype(np.float32)
        assert_same(cv.getPerspectiveTransform(src, dst[:, None]), cv2.getPerspectiveTransform(src, dst), CLOSE)
        affine = cv2.getAffineTransform(src[:3], dst[:3])
        assert_same(cv.getAffineTransform(src[:3], dst[:3]), affine, CLOSE)
        assert_same(cv.invertAffineTransform(affine), cv2.invertAffineTransform(affine), CLOSE)


def test_an_inverse_keeps_its_type_and_goes_where_asked():
    matrix = np.float32([[1, 2, 3], [4, 5, 6]])
    expected, close = cv2.invertAffineTransform(matrix), Tolerance(relative=1e-6)
    assert isinstance(cv.invertAffineTransform(cv.UMat(matrix)), cv.UMat)
    for into in (np.zeros_like(matrix), cv.UMat(matrix), cv.UMat()):
        assert cv.invertAffineTransform(matrix, into) is into
        assert_same(into, expected, close)


def test_points_on_a_line():
    line = np.float32([[0, 0], [1, 0], [2, 0], [3, 0]])
    assert_same(cv.getAffineTransform(line[:3], line[:3]), cv2.getAffineTransform(line[:3], line[:3]))
    assert np.linalg.norm(cv.getPerspectiveTransform(line, line)) == pytest.approx(1)


def test_needs_neither_cv2_nor_a_device():
    code = """
        import sys
        sys.modules["cv2"] = None
        import lucidcv as cv
        square = [[0, 0], [1, 0], [1, 1], [0, 1]]
        print(cv.getPerspectiveTransform(square, square).trace(), cv.getAffineTransform(square[:3], square[:3]).trace())
        print(cv.invertAffineTransform(cv.getRotationMatrix2D((0, 0), 0, 2)).trace())
    """
    assert run_python(code, OPENCV_OPENCL_DEVICE="disabled").stdout.split() == ["3.0", "2.0", "1.0"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cv.getRotationMatrix2D(3, 0, 1), "getRotationMatrix2D: center must be two numbers"),
        (lambda: cv.getAffineTransform(np.eye(3), np.eye(3)), "getAffineTransform: src must be 3 points"),
        (lambda: cv.getPerspectiveTransform(np.eye(4, 2), np.eye(4, 2) * np.nan), "getPersp.*: dst must hold finite"),
        (lambda: cv.invertAffineTransform(np.eye(3)), "invertAffineTransform: M must have the shape"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(cv.error, match=cause):
        call()
