# pyright: strict
"""Right code, which mypy and Pyright must pass. The tests also run it, with an `assert_type` that checks."""

from collections.abc import Sequence
from typing import Any, TypeAlias, assert_type

import numpy as np

import lucidcv as cv

Plain: TypeAlias = np.ndarray[Any, Any]
image = np.random.default_rng(0).integers(0, 256, (96, 128), dtype=np.uint8)
umat = cv.UMat(image)


def functions() -> None:
    assert_type(cv.resize(umat, (3, 3)).get(), Plain)
    assert_type(cv.resize(image, None, fx=0.5, fy=0.5, interpolation=cv.INTER_AREA), Plain)
    assert_type(cv.resize(image, (3, 3), dst=cv.UMat()), cv.UMat)
    assert_type(cv.subtract(255, umat), cv.UMat)
    assert_type(cv.add(image, umat), cv.UMat)
    assert_type(cv.add(image, image), Plain)
    assert_type(cv.flip(umat, 1), cv.UMat)
    assert_type(cv.erode(umat, np.ones((3, 3), np.uint8)), cv.UMat)
    assert_type(cv.threshold(umat, 100, 255, cv.THRESH_BINARY), tuple[float, cv.UMat])
    assert_type(cv.split(cv.merge([umat, umat])), tuple[cv.UMat, ...])
    assert_type(cv.hconcat([image, image]), Plain)
    assert_type(cv.Canny(image, 50, 150), Plain)
    assert_type(cv.minMaxLoc(umat), tuple[float, float, tuple[int, int], tuple[int, int]])
    assert_type(cv.countNonZero(umat), int)
    assert_type(cv.getGaussianKernel(3, 0), Plain)
    assert_type(cv.dnn.blobFromImages([umat, umat], size=(8, 8)), cv.UMat)
    turns = [cv.getRotationMatrix2D((0, 0), angle, 1) for angle in (0, 5)]
    assert_type(cv.warpAffine(cv.resize_batch([umat, umat], (8, 8)), turns, (8, 8)), cv.UMat)
    depth = cv.CV_8U
    depth = -1
    assert_type(cv.boxFilter(umat, depth, (3, 3)), cv.UMat)


def either(array: cv.UMat | Plain = umat) -> cv.UMat | Plain:
    return cv.flip(array, 0)


def arrays() -> None:
    assert_type(cv.UMat(2, 3, cv.CV_8UC(3), (1, 2, 3)), cv.UMat)
    assert_type(umat[1:, ::2].T, cv.UMat)
    assert_type(umat[0, :], cv.UMat)
    assert_type(-(255 - umat) * 2 + 1, cv.UMat)
    assert_type(((umat > 9) & (umat != 20)).astype(np.uint8).clip(0, 1), cv.UMat)
    assert_type(umat.max(axis=0), cv.UMat)
    copy = umat.copy()
    copy += 1
    copy[:2] = int(umat[0, 0])
    assert_type(np.asarray(copy).ndim, int)


@cv.fuse
def inverted(pixels: cv.UMat, level: int) -> cv.UMat:
    return cv.absdiff(pixels, level)


def extensions() -> None:
    assert_type(inverted(umat, level=255), cv.UMat)
    halve = cv.ocl.elementwise("a, b", "a / b")
    assert_type(halve(umat, 2), cv.UMat)
    assert_type(halve(image, 2), Plain)
    assert_type(cv.ocl.Device.getDefault().type() == cv.ocl.DEVICE_TYPE_CPU, bool)
    assert_type(cv.ocl.download_async(umat).wait(), Plain)
    with cv.profile() as profile:
        cv.flip(umat, 1)
    assert_type(profile.downloaded, int)


def objects() -> None:
    orb = cv.ORB.create(nfeatures=50)
    keypoints, descriptors = orb.detectAndCompute(umat, None)
    assert_type(descriptors, cv.UMat)
    assert_type(keypoints.points, Plain)
    assert_type(keypoints[0].pt, tuple[float, float])
    assert_type(cv.ORB_create(50).compute(image, keypoints)[1], Plain)
    matcher: cv.DescriptorMatcher = cv.BFMatcher(cv.NORM_HAMMING)
    best: list[cv.DMatch] = [first for first, _ in matcher.knnMatch(descriptors, descriptors, k=2)]
    assert_type(best[0].distance, float)
    assert_type(cv.BFMatcher().knnMatch(image, image, 2).ratio_test(0.8).indices, Plain)
    assert_type(cv.DMatch(0, 1, 2.0).queryIdx, int)
    clahe = cv.createCLAHE(tileGridSize=(4, 4))
    clahe.setClipLimit(clipLimit=2.5)
    assert_type(clahe.getClipLimit(), float)
    assert_type(clahe.apply(umat), cv.UMat)
    assert_type(cv.createBackgroundSubtractorMOG2().apply(image, learningRate=0.1), Plain)
    assert_type(cv.StereoBM.create(16, 9).compute(umat, umat), cv.UMat)
    assert_type(cv.FarnebackOpticalFlow_create(numLevels=1).calc(image, image, None), Plain)


def passing_through() -> None:
    canvas = umat.copy()
    canvas = cv.rectangle(canvas, (1, 1), (9, 9), (255, 0, 0), cv.FILLED)
    assert_type(cv.fillPoly(canvas, [np.array([[0, 0], [5, 0], [0, 5]], np.int32)], 255), cv.UMat)
    assert_type(cv.putText(image.copy(), "a", (1, 9), cv.FONT_HERSHEY_PLAIN, 1, 255), Plain)
    contours, _ = cv.findContours(canvas, cv.RETR_LIST, cv.CHAIN_APPROX_SIMPLE)
    assert_type(contours, Sequence[cv.UMat])
    assert_type(cv.drawKeypoints(umat, cv.FastFeatureDetector.create().detect(umat), None), cv.UMat)
    assert cv.contourArea(contours[0]) >= 0
    assert cv.imencode(".png", canvas)[0]
    assert_type(cv.flip(cv.inpaint(umat, canvas, 1, cv.INPAINT_NS), 1), cv.UMat)
    assert_type(cv.CAP_PROP_FPS + cv.dnn.DNN_TARGET_CPU, int)
