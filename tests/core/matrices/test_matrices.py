import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv
from lucidcv.dispatch import Tolerance


@pytest.mark.parametrize("flags", range(8))
def test_gemm_with_each_flag(flags, rng):
    shapes = (5, 300), (300, 21), (5, 21)
    a, b, c = (rng.integers(-9, 9, s[:: -1 if flags >> at & 1 else 1]).astype("f4") for at, s in enumerate(shapes))
    assert_same(cv.gemm(cv.UMat(a), b, 2, c, -3, flags=flags), cv2.gemm(a, b, 2, c, -3, flags=flags))


def test_gemm_into_one_of_its_operands(rng):
    a = rng.integers(-9, 9, (40, 40)).astype("f4")
    umat = cv.UMat(a)
    assert cv.gemm(umat, umat, 1, umat, 1, umat) is umat
    assert_same(umat, a @ a + a)


def test_gemm_names_sides_that_do_not_fit():
    with pytest.raises(cv.error, match=r"gemm: .*src1 float32 \(2, 3\), src2 float32 \(2, 3\)"):
        cv.gemm(cv.UMat(np.ones((2, 3), "f4")), np.ones((2, 3), "f4"), 1, None, 0)


@pytest.mark.parametrize("name", ["reduceArgMax", "reduceArgMin"])
@pytest.mark.parametrize("last", [False, True])
def test_the_labels_of_a_networks_scores(name, last, rng):
    scores = rng.integers(0, 5, (2, 6, 9, 300)).astype("f4")
    scores[rng.random(scores.shape) < 0.1] = np.nan
    for axis in range(-1, 3):
        expected = getattr(cv2, name)(scores, axis, lastIndex=last)
        assert_same(getattr(cv, name)(cv.UMat(scores), axis, lastIndex=last), expected)


def test_four_axes_are_a_tensor_to_flip_and_transpose(rng):
    tensor = rng.random((2, 3, 4, 5), np.float32)
    assert_same(cv.flipND(cv.UMat(tensor), -1), cv2.flipND(tensor, -1))
    assert_same(cv.transposeND(cv.UMat(tensor), (0, 3, 1, 2)), cv2.transposeND(tensor, (0, 3, 1, 2)))
    for three in (tensor[0], cv2.Mat(tensor[0], wrap_channels=False)):
        assert_same(cv.flipND(three, -1), np.asarray(cv2.flipND(three, -1)))


def test_transform_moves_points_and_tints_a_photograph(photograph, rng):
    points, turn = rng.random((50, 1, 2), np.float32), cv2.getRotationMatrix2D((3, 4), 30, 2)
    assert_same(cv.transform(cv.UMat(points), turn), cv2.transform(points, turn), Tolerance(relative=1e-6))
    sepia = np.float32([[0.131, 0.534, 0.272], [0.168, 0.686, 0.349], [0.189, 0.769, 0.393]])
    assert_same(cv.transform(cv.UMat(photograph), sepia), cv2.transform(photograph, sepia), Tolerance(steps=1))


@pytest.mark.parametrize("put", [np.copy, cv.UMat])
def test_a_frame_without_detections_gives_empty_results(put):
    assert cv.transform(put(np.zeros((0, 1, 2), "f4")), np.eye(2, 3)).shape == (0, 1, 2)
    assert cv.applyColorMap(put(np.zeros((0, 5), "u1")), cv.COLORMAP_JET).shape == (0, 5, 3)


def test_cv2_multiplies_empty_matrices(fallback_allowed):
    with pytest.warns(cv.FallbackWarning):
        assert_same(cv.gemm(cv.UMat(np.ones((3, 0))), np.ones((0, 2)), 1, None, 0), np.zeros((3, 2)))
