import pickle

import cv2
import numpy as np
import pytest
from helpers import assert_same

import lucidcv as cv
from lucidcv.dispatch import Tolerance
from lucidcv.dnn import (
    Image2BlobParams,
    blobFromImage,
    blobFromImages,
    blobFromImagesWithParams,
    blobFromImageWithParams,
)

MODES = [cv2.dnn.DNN_PMODE_NULL, cv2.dnn.DNN_PMODE_CROP_CENTER, cv2.dnn.DNN_PMODE_LETTERBOX]
LAYOUTS = [cv2.DATA_LAYOUT_NCHW, cv2.DATA_LAYOUT_NHWC]
needs_interpolation = pytest.mark.skipif(
    not hasattr(cv2.dnn.Image2BlobParams(), "interpolation"), reason="this cv2's blobs are always linear"
)


def noise(rng, *shape):
    return rng.integers(0, 256, shape, np.uint8)


def both_params(size, layout=cv2.DATA_LAYOUT_NCHW, mode=0, interpolation=cv.INTER_LINEAR):
    args = ((0.017, 0.02, 1 / 255), size, (104, 117.3, 123), True, cv.CV_32F, layout, mode, (114, 3, 300))
    args += () if interpolation == cv.INTER_LINEAR else (interpolation,)
    return Image2BlobParams(*args), cv2.dnn.Image2BlobParams(*args)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("mode", MODES)
def test_any_sizes_give_cv2s_blob_exactly(rng, mode, layout):
    for _ in range(25):
        image = noise(rng, *rng.integers(12, 130, 2), 3)
        ours, theirs = both_params(tuple(rng.integers(12, 90, 2).tolist()), layout, mode)
        assert_same(blobFromImageWithParams(image, ours), cv2.dnn.blobFromImageWithParams(image, theirs))


@needs_interpolation
@pytest.mark.parametrize("interpolation", [cv.INTER_NEAREST, cv.INTER_AREA, cv.INTER_LANCZOS4])
@pytest.mark.parametrize("mode", MODES)
def test_interpolations(photograph, mode, interpolation):
    ours, theirs = both_params((160, 128), mode=mode, interpolation=interpolation)
    assert_same(blobFromImageWithParams(photograph, ours), cv2.dnn.blobFromImageWithParams(photograph, theirs))


@needs_interpolation
def test_cubic_is_within_a_step(photograph):
    options = {"size": (160, 128), "interpolation": cv.INTER_CUBIC}
    expected = cv2.dnn.blobFromImage(photograph, **options)
    assert_same(blobFromImage(photograph, **options), expected, Tolerance(relative=1 / 255))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_batch_is_one_launch_and_stays_on_the_device(rng, layout):
    images = noise(rng, 5, 33, 47, 3)
    ours, theirs = both_params((32, 32), layout, cv2.dnn.DNN_PMODE_LETTERBOX)
    batch = cv.UMat(images)
    with cv.profile() as profile:
        blob = blobFromImagesWithParams(batch, ours)
    assert isinstance(blob, cv.UMat)
    assert (len(profile.launches), profile.downloaded) == (1, 0)
    assert_same(blob, cv2.dnn.blobFromImagesWithParams(list(images), theirs))


def test_lists_of_arrays_umats_and_views(rng):
    images = [noise(rng, 30, 40, 3), noise(rng, 51, 23, 3), noise(rng, 30, 40, 3)]
    expected = cv2.dnn.blobFromImages(images, 0.5, crop=True)
    assert_same(blobFromImages(images, 0.5, crop=True), expected)
    views = [cv.UMat(np.pad(image, ((1, 2), (3, 1), (0, 0))))[1:-2, 3:-1] for image in images]
    for _ in range(2):
        assert_same(blobFromImages(views, 0.5, crop=True), expected)
    assert_same(blobFromImages(images[::2], 0.5), expected[::2])


def test_three_axes_are_gray_images_to_blob_from_images(rng):
    images = noise(rng, 2, 9, 11)
    assert_same(blobFromImages(images), cv2.dnn.blobFromImages(images))


def test_params_may_change_between_calls_and_may_be_cv2s(rng):
    image = noise(rng, 30, 40, 3)
    umat, (ours, theirs) = cv.UMat(image), both_params((24, 24))
    for mean in (1, (5, 6, 7), 1):
        ours.mean = theirs.mean = mean
        expected = cv2.dnn.blobFromImageWithParams(image, theirs)
        assert_same(blobFromImageWithParams(umat, ours), expected)
        assert_same(blobFromImageWithParams(umat, param=theirs), expected)


def test_blob_is_filled_or_replaced(rng):
    image, (ours, theirs) = noise(rng, 30, 40, 3), both_params((24, 20))
    expected = cv2.dnn.blobFromImageWithParams(image, theirs)
    for blob in (cv.UMat(np.ones_like(expected)), cv.UMat(), cv.UMat(np.ones((1, 3, 20, 30), np.float32))[..., :24]):
        assert blobFromImageWithParams(cv.UMat(image), blob, ours) is blob
        assert_same(blob, expected)


def test_params_have_cv2s_fields():
    for args in ((), (0.5, (3, 4), 7)):
        ours, theirs = pickle.loads(pickle.dumps(Image2BlobParams(*args))), cv2.dnn.Image2BlobParams(*args)
        for name in (name for name in dir(theirs) if not name.startswith(("_", "blob"))):
            assert getattr(ours, name) == getattr(theirs, name), name


@pytest.mark.parametrize("mode", MODES)
def test_rectangles_return_to_the_image(rng, mode):
    for turn in range(200):
        size = tuple(rng.integers(50, 900, 2).tolist())
        ours, theirs = both_params([size, (0, 0), (224, 200), (640, 640)][turn % 4], mode=mode)
        rects = rng.integers(0, 200, (9, 4)).tolist()
        assert_same(ours.blobRectsToImageRects(rects, size), theirs.blobRectsToImageRects(rects, size))
        assert ours.blobRectToImageRect(rects[0], size) == theirs.blobRectToImageRect(rects[0], size)


def test_other_types_fall_back_with_our_params(rng, fallback_allowed):
    image, (ours, theirs) = rng.random((20, 30, 3)), both_params((16, 16), mode=cv2.dnn.DNN_PMODE_LETTERBOX)
    with pytest.warns(cv.FallbackWarning):
        assert_same(blobFromImageWithParams(image, ours), cv2.dnn.blobFromImageWithParams(image, theirs))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda image: blobFromImage(image, 2, ddepth=cv.CV_8U), "CV_8U blob takes no"),
        (lambda image: blobFromImage(image, ddepth=cv.CV_16U), "CV_32F or CV_8U"),
        (lambda image: blobFromImage(image, size=(0, 5)), "both sides"),
        (lambda image: blobFromImages([]), "empty"),
        (lambda image: blobFromImages([image, image[..., 0]]), "3 and 1 channels"),
        (lambda image: blobFromImageWithParams(image, param=3), "must be an Image2BlobParams"),
    ],
)
def test_bad_input(rng, call, cause):
    with pytest.raises(cv.error, match=f"dnn.blobFrom.*{cause}"):
        call(noise(rng, 8, 8, 3))
