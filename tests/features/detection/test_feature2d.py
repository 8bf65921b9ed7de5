import pickle

import cv2
import numpy as np
import pytest
from keypoint_helpers import assert_same_keypoints

import lucidcv as cv

CHANGES = {
    "ORB": {
        "MaxFeatures": 70,
        "ScaleFactor": 1.3,
        "NLevels": 3,
        "EdgeThreshold": 20,
        "FirstLevel": 1,
        "WTA_K": 3,
        "ScoreType": 1,
        "PatchSize": 21,
        "FastThreshold": 30,
    },
    "SIFT": {"NFeatures": 40, "NOctaveLayers": 2, "ContrastThreshold": 0.05, "EdgeThreshold": 7.5, "Sigma": 1.3},
    "FastFeatureDetector": {"Threshold": 50, "NonmaxSuppression": False, "Type": 1},
    "GFTTDetector": {
        "MaxFeatures": 30,
        "QualityLevel": 0.1,
        "MinDistance": 4.5,
        "BlockSize": 5,
        "GradientSize": 5,
        "HarrisDetector": True,
        "K": 0.05,
    },
}
QUERIES = ["defaultNorm", "descriptorSize", "descriptorType", "empty", "getDefaultName"]


def answers(detector, name):
    return [getattr(detector, method)() for method in QUERIES + [f"get{setting}" for setting in CHANGES[name]]]


def assert_same_places(ours, theirs, name):
    places, wanted = (sorted(k.pt for k in found) for found in (ours, theirs))
    np.testing.assert_allclose(places, wanted, rtol=0, atol=0.05 if name == "SIFT" else 0)


def changed(module, name):
    detector = getattr(module, name).create()
    for setting, value in CHANGES[name].items():
        getattr(detector, f"set{setting}")(value)
    return detector


@pytest.mark.parametrize("name", CHANGES)
def test_methods_and_settings_are_cv2s(name, gray):
    ours, theirs = (getattr(module, f"{name}_create")() for module in (cv, cv2))
    assert type(ours).__module__ == "lucidcv"
    assert {method for method in dir(theirs) if method[0] != "_"} <= set(dir(ours))
    assert answers(ours, name) == answers(theirs, name)
    ours, theirs = changed(cv, name), changed(cv2, name)
    assert answers(ours, name) == answers(theirs, name) == answers(pickle.loads(pickle.dumps(ours)), name)
    assert_same_places(ours.detect(gray), theirs.detect(gray), name)


@pytest.mark.parametrize("name", CHANGES)
def test_settings_go_through_cv2s_files(name, tmp_path):
    path = str(tmp_path / "settings.yml")
    changed(cv, name).write(path)
    ours, theirs = getattr(cv, name).create(), getattr(cv2, name).create()
    ours.read(path)
    theirs.read(path)
    assert answers(ours, name) == answers(theirs, name) == pytest.approx(answers(changed(cv2, name), name))


@pytest.mark.parametrize("name", CHANGES)
def test_several_images_by_cv2s_keywords(name, gray):
    arguments = {"images": [gray, gray[::-1]], "masks": [np.uint8(gray > 99)] * 2}
    ours, theirs = (changed(module, name).detect(**arguments) for module in (cv, cv2))
    for found, wanted in zip(ours, theirs, strict=True):
        assert_same_places(found, wanted, name)
    if name in ("ORB", "SIFT"):
        described = (changed(module, name).compute(images=arguments["images"], keypoints=ours) for module in (cv, cv2))
        our_shapes, their_shapes = ([rows.shape for rows in descriptors] for _, descriptors in described)
        assert our_shapes == their_shapes


def test_without_opencl_cv2_takes_over(gray, fallback_allowed):
    batch, (wanted_keypoints, wanted) = np.stack([gray] * 2)[..., None], cv2.ORB_create(90).detectAndCompute(gray, None)
    cv.ocl.setUseOpenCL(False)
    try:
        keypoints, descriptors = cv.ORB_create(90).detectAndCompute(cv.UMat(gray), None)
        several = cv.ORB_create(90).detect(batch, mask=gray | 1)
        _, described = cv.ORB_create().compute([gray, gray], several)
    finally:
        cv.ocl.setUseOpenCL(True)
    assert keypoints.points.shape == (90, 2)
    assert_same_keypoints(keypoints, wanted_keypoints)
    assert_same_keypoints(several[1], wanted_keypoints)
    np.testing.assert_array_equal(descriptors.get(), wanted)
    np.testing.assert_array_equal(described[1], wanted)
