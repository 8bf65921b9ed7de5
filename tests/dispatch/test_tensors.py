"""A plain array of four axes means what it means in cv2, and is a batch only where cv2 refuses it."""

import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv
from lucidcv.dispatch import Tolerance, routing

BLOB = np.random.default_rng(0).random((2, 3, 5, 6), np.float32)
FRAMES = np.random.default_rng(1).integers(0, 200, (2, 5, 6, 3), np.uint8)
MASK = (BLOB > 0.5).astype(np.uint8)
ROUNDING = Tolerance(relative=1e-6)

CALLS = {
    "normalize": lambda cv: cv.normalize(BLOB, None, 0, 1, cv.NORM_MINMAX),
    "norm": lambda cv: cv.norm(BLOB, BLOB[::-1], cv.NORM_L1, MASK),
    "inRange": lambda cv: cv.inRange(BLOB, 0.2, 0.7),
    "a scalar has one channel": lambda cv: cv.add(FRAMES, (1, 2, 3)),
    "a column as a scalar": lambda cv: cv.add(FRAMES, np.float64([[1], [2], [3], [4]])),
    "a number is for all": lambda cv: cv.max(BLOB, 0.5),
    "a mean for each plane": lambda cv: cv.subtract(BLOB, BLOB[:1, :, :1, :1].copy()),
    "a plane first": lambda cv: cv.subtract(BLOB[0, 0], BLOB),
    "both broadcast": lambda cv: cv.add(BLOB[:, :1], BLOB[:1, :, :1]),
    "a pixel adds an axis": lambda cv: cv.add(FRAMES, FRAMES[0, :1, :1]),
    "a row": lambda cv: cv.add(BLOB, BLOB[0, 0, 0]),
    "a plane as the mask": lambda cv: cv.add(BLOB, 1, mask=MASK[0, 0]),
    "a dst of another shape": lambda cv: cv.inRange(BLOB, 0.2, 0.7, FRAMES.copy()),
    "a dst of the tall image's shape": lambda cv: cv.add(BLOB, 1, np.ones((30, 6), np.float32), MASK),
    "merge": lambda cv: cv.merge([BLOB, BLOB + 1]),
    "an array for a list": lambda cv: cv.merge(FRAMES),
    "reduce": lambda cv: [cv.reduce(BLOB, dim, cv.REDUCE_MAX) for dim in range(-4, 4)],
    "a Mat without channels": lambda cv: cv.sumElems(cv2.Mat(FRAMES[0])),
    "a Mat with channels": lambda cv: cv.inRange(cv2.Mat(FRAMES, wrap_channels=True), (9, 50, 0), (150, 190, 99)),
}


@pytest.mark.parametrize("name", CALLS)
def test_it_gives_what_cv2_gives(name):
    assert_same(CALLS[name](lucidcv), CALLS[name](cv2), ROUNDING)


@pytest.mark.parametrize("use_opencl", [True, False])
def test_cv2_may_do_the_work_without_a_warning(use_opencl, fallback_allowed, recwarn, request):
    request.addfinalizer(lambda: lucidcv.ocl.setUseOpenCL(True))
    lucidcv.ocl.setUseOpenCL(use_opencl)
    with lucidcv.profile() as profile:
        assert_same(CALLS["normalize"](lucidcv), CALLS["normalize"](cv2))
    assert [call.reason for call in profile.calls] == [routing.CV2_IS_FASTER]
    assert_same(
        lucidcv.mean(FRAMES, FRAMES[0, ..., 0] // 99)[1],
        np.array(cv2.mean(FRAMES[1], FRAMES[0, ..., 0] // 99)),
        ROUNDING,
    )
    assert not recwarn


@pytest.mark.parametrize("held", [np.asarray, lucidcv.UMat])
@pytest.mark.parametrize("part", [np.s_[:2, :3], np.s_[::2, 1:]], ids=["dense", "with gaps"])
def test_a_dst_is_written(held, part):
    parent = held(np.full((3, 3 if part[0].stop else 4, 5, 6), 7, np.float32))
    dst = parent[part]
    assert lucidcv.normalize(BLOB, dst, 0, 1, cv2.NORM_MINMAX, mask=MASK) is dst
    expected = cv2.normalize(BLOB, np.full_like(BLOB, 7), 0, 1, cv2.NORM_MINMAX, mask=MASK)
    assert_same(parent[part], expected, ROUNDING)


@pytest.mark.parametrize("make", [lucidcv.UMat, lambda: lucidcv.UMat(BLOB), lambda: lucidcv.UMat(FRAMES)])
def test_a_umat_that_does_not_fit_is_replaced(make):
    dst = make()
    assert lucidcv.inRange(BLOB, 0.2, 0.7, dst) is dst
    assert_same(dst, cv2.inRange(BLOB, 0.2, 0.7))


def test_an_image_on_the_device_broadcasts_with_it():
    for _ in range(3):  # the third would be replayed
        assert_same(lucidcv.subtract(lucidcv.UMat(BLOB[0, 0]), BLOB), BLOB[0, 0] - BLOB)


@pytest.mark.parametrize(
    "call",
    [
        lambda cv, frames: cv.blur(frames, (3, 3)),
        lambda cv, frames: cv.add(frames, FRAMES[0]),
        lambda cv, frames: cv.inRange(frames, (9, 50, 0), (150, 190, 99)),
        lambda cv, frames: cv.mean(frames, FRAMES[0, ..., 0] // 99),
        lambda cv, frames: cv.extractChannel(frames, 1),
    ],
)
def test_it_is_a_batch_where_cv2_refuses_it(call):
    with pytest.raises(cv2.error):
        call(cv2, FRAMES)
    assert_same(call(lucidcv, FRAMES), np.asarray(call(lucidcv, lucidcv.UMat(FRAMES))))


def test_it_is_a_batch_beside_a_batch():
    assert lucidcv.norm(FRAMES, lucidcv.UMat(FRAMES + 1), cv2.NORM_L1).tolist() == [90, 90]
