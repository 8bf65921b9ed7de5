"""Objects, UMats and constants that go between cv2 and lucidcv."""

import gc
import pickle

import cv2
import numpy as np
import pytest
from helpers import assert_same, run_python

import lucidcv as cv


def test_cv2_takes_our_objects_and_we_take_its():
    marker = np.pad(cv2.aruco.getPredefinedDictionary(0).generateImageMarker(7, 60), 20, constant_values=255)
    theirs = cv2.aruco.ArucoDetector(cv.aruco.getPredefinedDictionary(0), cv.aruco.DetectorParameters())
    ours = cv.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(0))
    assert np.ravel(theirs.detectMarkers(marker)[1]).tolist() == [7]
    assert_same(ours.detectMarkers(cv.UMat(marker))[1], theirs.detectMarkers(marker)[1])


def test_a_class_is_the_type_of_its_objects_under_each_of_its_names():
    assert type(cv.MSER_create()) is type(cv.MSER.create()) is cv.MSER
    assert cv.aruco_Dictionary is cv.aruco.Dictionary is type(cv.aruco.ArucoDetector().getDictionary())
    assert cv.SimpleBlobDetector.Params is cv.SimpleBlobDetector_Params
    assert pickle.loads(pickle.dumps(cv.aruco_Dictionary)) is cv.aruco.Dictionary
    assert isinstance(cv2.MSER_create(), cv.MSER)
    assert isinstance(cv.MSER_create(), cv2.MSER)
    assert not issubclass(cv.SimpleBlobDetector.Params, cv.TrackerMIL.Params)


def test_cv2_itself_is_left_as_it_is():
    cv.MSER_create()
    assert type(cv2.MSER_create()) is cv2.MSER
    with pytest.raises(cv2.error):
        cv2.MSER_create().detect(cv.UMat(np.zeros((9, 9), np.uint8)))


def test_an_object_is_destroyed_with_its_last_reference(tmp_path):
    storage = cv.FileStorage(str(tmp_path / "stored.yml"), cv.FILE_STORAGE_WRITE)
    storage.write("answer", 42)
    del storage
    assert "answer: 42" in (tmp_path / "stored.yml").read_text()
    made = [(cv.MSER_create(count), cv.KalmanFilter(2, 1)) for count in range(2000)]
    del made[::2]
    gc.collect()
    assert [mser.getDelta() for mser, _ in made] == list(range(1, 2000, 2))


def test_named_tuples_stay_as_they_are():
    result = cv.utils.testOverwriteNativeMethod(3)
    assert (len(result), type(result)) == (2, type(cv2.utils.testOverwriteNativeMethod(3)))


@pytest.mark.parametrize("count", [2, 12])
def test_the_umats_that_cv2_returns_are_ours(count):
    images = [np.full((20, 30, 3), 9 * index, np.float32) for index in range(count)]
    corners = [(20 * index, 0) for index in range(count)]

    def seams(library):
        finder = library.detail.SeamFinder_createDefault(library.detail.SeamFinder_VORONOI_SEAM)
        return finder.find(images, corners, [np.full((20, 30), 255, np.uint8) for _ in images])

    for ours, theirs in zip(seams(cv), seams(cv2), strict=True):
        assert type(ours) is cv.UMat
        assert_same(cv.dilate(ours, None), cv2.dilate(theirs.get(), None))


def test_a_field_that_holds_a_umat_gives_and_takes_ours(photograph):
    images = [np.ascontiguousarray(photograph[:160, :200])] * 9
    features = cv.detail.computeImageFeatures(cv.SIFT_create(30), images)[-1]
    expected = cv2.detail.computeImageFeatures2(cv2.SIFT_create(30), images[0]).descriptors.get()
    assert (type(features), type(features.descriptors)) == (cv.detail.ImageFeatures, cv.UMat)
    features.descriptors = cv.add(features.descriptors, 1)
    assert_same(features.descriptors, expected + 1)
    blank = cv.detail.computeImageFeatures2(cv.SIFT_create(), np.zeros((40, 40), np.uint8))
    assert (type(blank.descriptors), blank.descriptors.size) == (cv.UMat, 0)


def test_the_version_is_opencvs():
    assert cv.__version__ == cv2.__version__ != cv.lucidcv_version
    run_python("import sys; sys.modules['cv2'] = None; import lucidcv; assert lucidcv.__version__ == '5.1.0'")


@pytest.mark.skipif(cv2.__version__.startswith("4."), reason="OpenCV 4 packs the channels into other bits")
def test_a_type_code_is_computed_as_in_cv2_and_checked_where_it_is_used():
    for depth in (-1, *range(13), cv2.CV_32FC3):
        for channels in (0, 1, 3, 128, 129, 600):
            assert cv.CV_MAKETYPE(depth, channels) == cv2.CV_MAKETYPE(depth, channels)
    assert (cv.CV_16BF, cv.CV_16BFC3, cv.CV_8UC(200)) == (cv2.CV_16BF, cv2.CV_16BFC3, cv2.CV_8UC(200))
    for code in (cv.CV_16BF, cv.CV_8UC(129), cv.CV_8UC(0)):
        with pytest.raises(cv.error, match="is not a type"):
            cv.UMat(2, 2, code)
    with pytest.raises(cv.error, match="channel count"):
        cv.CV_MAKETYPE(cv.CV_8U, 2.5)


@pytest.mark.parametrize(
    ("field", "value"), [("scalefactor", 2), ("mean", [1, 2]), ("borderValue", (3, 4, 5)), ("size", [3, 4])]
)
def test_the_fields_of_blob_parameters_read_back_as_in_cv2(field, value):
    ours, theirs = cv.dnn.Image2BlobParams(), cv2.dnn.Image2BlobParams()
    assert getattr(ours, field) == getattr(theirs, field)
    for params in (ours, theirs):
        setattr(params, field, value)
    assert repr(getattr(ours, field)) == repr(getattr(theirs, field))


def test_errors_of_calls_that_need_no_conversion_are_ours_too():
    with pytest.raises(cv.error, match=r"^contourArea: ") as caught:
        cv.contourArea(np.zeros((3, 5), np.uint8))
    assert isinstance(caught.value, cv2.error)
