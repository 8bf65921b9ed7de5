"""Batches whose images each have their own size, matrix, flip or gain."""

from collections import deque

import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv
from lucidcv.dispatch import Tolerance
from lucidcv.imgproc.geometry import batching
from lucidcv.runtime import current_device, staging


@pytest.fixture
def batch(rng):
    return rng.integers(0, 256, (5, 21, 70, 3), np.uint8)


@pytest.fixture(params=["device", "host"])
def put(request):
    """Makes UMats. The calls of the test then run on the device, or fall back to cv2."""
    if request.param == "host":
        request.getfixturevalue("fallback_allowed")
        cv.ocl.setUseOpenCL(False)
    yield cv.UMat
    cv.ocl.setUseOpenCL(True)


def resized(images, size, **options):
    return np.stack([np.atleast_3d(cv2.resize(image, size, **options)) for image in images])


def crops_of(photograph, rng, count):
    corners = rng.integers(0, 200, (count, 2))
    return [
        photograph[y : y + h, x : x + w]
        for (y, x), (h, w) in zip(corners, rng.integers(50, 200, (count, 2)), strict=True)
    ]


def launches(function, *args, **options):
    with cv.profile() as profile:
        result = function(*args, **options)
    return result, len(profile.launches)


@pytest.mark.parametrize("mode", ["NEAREST", "LINEAR", "AREA", "LANCZOS4", "LINEAR_EXACT"])
def test_each_image_is_resized_as_it_would_be_alone(photograph, rng, mode):
    # The same size, a half, a third and enlarging each have arithmetic of their own.
    special = [
        photograph[:20, :24],
        photograph[:40, :48],
        photograph[:60, :72],
        photograph[:7, :90],
        photograph[:1, :1],
    ]
    images, options = [*crops_of(photograph, rng, 3), *special], {"interpolation": getattr(cv, f"INTER_{mode}")}
    assert_same(cv.resize_batch(images, (24, 20), **options), resized(images, (24, 20), **options))


def test_crops_of_32_images_take_one_launch_and_more_images_take_more(photograph, rng):
    crops = crops_of(photograph, rng, 70)
    umats = [cv.UMat(np.pad(crop, [(1, 0), (3, 1), (0, 0)]))[1:, 3:-1] for crop in crops]
    for given, expected_launches in ((umats[:32], 1), (umats, 3), (crops, 1)):
        result, count = launches(cv.resize_batch, given, (23, 19))
        assert count == expected_launches
        assert_same(result, resized(crops[: len(given)], (23, 19)))


def test_arrays_umats_and_any_views_may_be_mixed(photograph, rng, put, monkeypatch):
    monkeypatch.setattr(batching, "_PARCEL_BYTES", 10_000)
    a, b, c, d = (crop[..., 1] for crop in crops_of(photograph, rng, 4))
    result = cv.resize_batch([a[::-1, ::2], put(b)[::-1], put(c)[:, ::-1], d[..., None]], (23, 19))
    assert_same(result.get(), resized([a[::-1, ::2], b[::-1], c[:, ::-1], d], (23, 19)))


def test_arrays_cross_a_bus_in_pieces(photograph, rng, monkeypatch):
    monkeypatch.setattr(current_device(), "shares_host_memory", False)
    monkeypatch.setattr(staging, "_SLOT_BYTES", 2000)  # a row of the whole photograph is longer
    monkeypatch.setattr(current_device().queue, "slots", deque())
    monkeypatch.setattr(staging, "_WORTH_A_SLOT", 100)
    images = [*crops_of(photograph, rng, 2), photograph[::-50]]
    with cv.profile() as profile:
        result = cv.resize_batch(images, (23, 19))
    assert profile.uploaded == sum(image.nbytes for image in images)
    assert_same(result, resized(images, (23, 19)))


def test_dst_keeps_the_batch_of_arrays_in_a_umat(photograph, rng, put):
    crops, dst = crops_of(photograph, rng, 3), put()
    for images in (crops, crops[::-1]):
        assert cv.resize_batch(images, (23, 19), dst) is dst
        assert_same(dst.get(), resized(images, (23, 19)))


def test_dst_may_hold_the_images(batch, put):
    umat = put(batch)
    cv.resize_batch([umat[number, 2:, 5:] for number in reversed(range(5))], (70, 21), umat)
    assert_same(umat, resized(batch[::-1, 2:, 5:], (70, 21)))


@pytest.mark.parametrize(("name", "rows"), [("warpAffine", 2), ("warpPerspective", 3)])
def test_a_matrix_for_each_image(batch, rng, put, name, rows):
    matrices = (np.eye(3) + rng.normal(0, 1, (5, 3, 3)) * [[0.1, 0.1, 3], [0.1, 0.1, 3], [1e-3, 1e-3, 0]])[:, :rows]
    for given in (matrices, list(matrices), put(matrices)):
        result, count = launches(getattr(cv, name), put(batch), given, (48, 30), borderValue=(1, 2, 3))
        expected = [
            getattr(cv2, name)(*pair, (48, 30), borderValue=(1, 2, 3)) for pair in zip(batch, matrices, strict=True)
        ]
        assert count == cv.ocl.useOpenCL()
        assert_same(result, np.stack(expected), Tolerance(steps=1))


def test_matrices_that_need_different_kernels_give_what_they_give_alone(rng):
    images = rng.random((4, 21, 70, 1), np.float32)
    images[:, 9, 9] = np.nan
    matrices = np.array([[[1, 0, shift], [0, 1, 2]] for shift in (3, 0.5, -4, 1.25)])
    alone = np.stack([cv.warpAffine(*pair, None) for pair in zip(images, matrices, strict=True)])[..., None]
    umat = cv.UMat(images)
    for _ in range(3):  # the last is replayed
        assert_same(cv.warpAffine(umat, matrices, None), alone)
    assert_same(
        cv.warpAffine(umat, matrices[::-1], None, umat)[0, ..., 0], cv.warpAffine(images[0], matrices[-1], None)
    )


@pytest.mark.parametrize("codes", [[1, None, None, 7, 1], (0, -1, None, 1, -5), np.array([1, 0, 0, 1, 1]), [None] * 5])
def test_a_flip_for_each_image(batch, put, codes):
    expected = [image if code is None else cv2.flip(image, int(code)) for image, code in zip(batch, codes, strict=True)]
    umat = put(batch)
    assert_same(cv.flip(umat, codes), np.stack(expected))
    assert cv.flip(umat, codes, umat) is umat
    assert_same(umat, np.stack(expected))


@pytest.mark.parametrize("shape", [(5,), (5, 3), (5, 1, 1, 1)])
def test_a_gain_and_an_offset_for_each_image(batch, rng, put, shape):
    gains, offsets = rng.integers(-128, 128, shape) / 64, rng.integers(-200, 200, 5) / 4  # exact in float32
    for alpha, beta in ((gains, offsets), (put(gains.astype(np.float32)), 7), (2, offsets.tolist())):
        scaled = batch * np.reshape(gains if np.ndim(alpha) else [alpha] * 5, (5, 1, 1, -1)) + np.reshape(
            beta, (-1, 1, 1, 1)
        )
        assert_same(
            cv.convertScaleAbs(put(batch), alpha=alpha, beta=beta), np.rint(abs(scaled)).clip(0, 255).astype(np.uint8)
        )


@pytest.mark.parametrize("channels", [1, 3])
def test_arithmetic_broadcasts_a_number_or_a_colour_for_each_image(batch, rng, channels):
    gains = (rng.integers(32, 96, (5, 1, 1, channels)) / 64).astype(np.float32)
    assert_same(cv.UMat(batch) * gains, batch * gains)
    assert_same(
        cv.multiply(cv.UMat(batch), gains, dtype=cv.CV_8U), np.rint(batch * gains).clip(0, 255).astype(np.uint8)
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda batch: cv.resize_batch([], (4, 4)), "resize_batch: images is empty"),
        (lambda batch: cv.resize_batch(batch, (4, 4)), "resize_batch: images must be a list"),
        (lambda batch: cv.resize_batch([batch[0], None], (4, 4)), r"images\[1\] must be a UMat or a NumPy array"),
        (lambda batch: cv.resize_batch([batch[0], batch[1, 30:]], (4, 4)), r"images\[1\] has the shape \(0, 70, 3\)"),
        (lambda batch: cv.resize_batch([batch[0], batch[1, ..., 0]], (4, 4)), "3 of uint8 and 1 of uint8"),
        (lambda batch: cv.resize_batch([batch[0]], (0, 4)), "resize_batch: dsize must be from 1"),
        (lambda batch: cv.warpAffine(batch, np.ones((4, 2, 3)), None), "warpAffine: M has 4 entries for 5 images"),
        (lambda batch: cv.warpAffine(batch[0], np.ones((21, 2, 3)), None), r"but src has the shape \(21, 70, 3\)"),
        (lambda batch: cv.flip(batch, [1, 0]), "flip: flipCode has 2 entries for 5 images"),
        (lambda batch: cv.flip(batch, np.ones(5, bool)), "flip: each of flipCode must be a whole number, not True"),
        (lambda batch: cv.convertScaleAbs(batch, beta=np.ones((5, 2))), r"beta must have the shape \(n,\) or \(n, c\)"),
        (lambda batch: cv.convertScaleAbs(batch, alpha=[1, 2, 3]), "convertScaleAbs: alpha has 3 entries for 5"),
    ],
)
def test_bad_input(batch, call, cause):
    with pytest.raises(cv.error, match=cause):
        call(cv.UMat(batch))
