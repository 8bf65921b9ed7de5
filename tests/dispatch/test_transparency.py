"""Fallback and pass-through."""

import pickle
import warnings

import cv2
import numpy as np
import pytest
from helpers import PHOTOS, assert_same, run_on_small_gpu, run_python

import lucidcv as cv
from lucidcv.dispatch import host
from lucidcv.dispatch.passthrough import ACCELERATED_IN_CV2, lookup

DIAGONAL = np.eye(20, dtype=np.uint8)
PIXELS = np.arange(48, dtype=np.float32).reshape(6, 8)


@pytest.fixture
def host_only(fallback_allowed):
    cv.ocl.setUseOpenCL(False)
    yield
    cv.ocl.setUseOpenCL(True)


def test_a_fallback_warns_once_at_the_callers_line_and_shows_in_the_profile(fallback_allowed):
    with warnings.catch_warnings(record=True) as caught, cv.profile() as profile:
        warnings.simplefilter("always")
        results = [cv.HoughLinesP(cv.UMat(DIAGONAL), 1, np.pi / 4, 5) for _ in range(2)]
    assert_same(results, [cv2.HoughLinesP(DIAGONAL, 1, np.pi / 4, 5)] * 2)
    assert [(w.category, w.filename) for w in caught] == [(cv.FallbackWarning, __file__)]
    assert [call.where for call in profile.calls if call.name == "HoughLinesP"] == ["host"] * 2
    assert "no kernel" in str(profile)


def test_strict_mode_raises_instead():
    with pytest.raises(cv.error, match=r"HoughLinesP: .*LUCIDCV_STRICT"):
        cv.HoughLinesP(DIAGONAL, 1, np.pi / 4, 5)
    with pytest.raises(cv.error, match=r"BackgroundSubtractorMOG2.apply: .*LUCIDCV_STRICT"):
        cv.createBackgroundSubtractorMOG2().apply(np.zeros((4, 4, 5), np.uint8))


def test_what_counts_as_lacking_is_lacking():
    assert not {name for name in ACCELERATED_IN_CV2 if "." not in name} & set(cv.dispatch.support.RECORDS)


def test_asking_for_the_host_gives_no_warning_and_keeps_umats_working(host_only):
    assert not cv.ocl.useOpenCL()
    assert cv.ocl.haveOpenCL()
    with cv.profile() as profile:
        image, dst = cv.UMat(PIXELS), cv.UMat()
        image[1:3, ::2] = 5
        assert cv.add(image, image, dst) is dst
        assert cv.add(dst, image, dst=dst) is dst
        batch = cv.transpose(cv.UMat(np.stack([PIXELS, -PIXELS])[..., None]))
    assert (profile.launches, profile.uploaded) == ([], 0)
    assert_same(dst, image.get() * 3)
    assert_same(batch, np.stack([PIXELS.T, -PIXELS.T])[..., None])
    cv.ocl.setUseOpenCL(True)
    assert_same(cv.add(dst, image), image.get() * 4)
    assert "host" not in repr(image)


def test_the_host_writes_into_a_view_on_the_device(fallback_allowed):
    image = cv.UMat(PIXELS)
    cv.ocl.setUseOpenCL(False)
    try:
        cv.add(image[:2, 1:], 100, dst=image[2:4, :-1])
    finally:
        cv.ocl.setUseOpenCL(True)
    expected = PIXELS.copy()
    expected[2:4, :-1] = PIXELS[:2, 1:] + 100
    assert_same(image, expected)


def test_float64_without_support_falls_back():
    code = """
        import numpy as np, pytest, lucidcv as cv
        image = cv.UMat(np.full((6, 6), 0.1))
        assert (image[::2].copy().get() == 0.1).all()
        with pytest.warns(cv.FallbackWarning, match="sqrt runs on the host: .*float64"):
            assert (cv.sqrt(image).get() == np.sqrt(0.1)).all()
    """
    run_on_small_gpu(code, LUCIDCV_STRICT=0)


SCRIPT = """
        import numpy as np, lucidcv as cv
        assert cv.add(cv.UMat(np.ones((5, 5), np.uint8)), 2).get().sum() == 75 and not cv.ocl.useOpenCL()
"""


def test_a_disabled_device_runs_on_the_host_quietly():
    assert run_python(SCRIPT, OPENCV_OPENCL_DEVICE="disabled", LUCIDCV_STRICT=0).stderr == ""


def test_no_device_at_all_runs_on_the_host_and_says_how_to_get_one():
    code = "\n        import pyopencl; pyopencl.get_platforms = list" + SCRIPT
    stderr = run_python(code, OPENCV_OPENCL_DEVICE=None, LUCIDCV_STRICT=0).stderr
    assert "add runs on the host: no OpenCL device works" in stderr


def test_without_cv2_the_device_works_and_errors_name_the_extra():
    code = """
        import sys; sys.modules["cv2"] = None
        import numpy as np, pytest, lucidcv as cv
        image = cv.UMat(np.ones((5, 5), np.uint8))
        assert cv.threshold(image, 0, 2, cv.THRESH_BINARY)[1].get().sum() == 50
        assert not hasattr(cv, "imread") and {"resize", "ocl"} <= set(cv.__all__)
        with pytest.raises(cv.error, match="imread.*`opencv` extra"):
            cv.imread
        cv.ocl.setUseOpenCL(False)
        with pytest.raises(cv.error, match="add: .*setUseOpenCL.*`opencv` extra"):
            cv.add(image, image)
    """
    run_python(code, LUCIDCV_STRICT=0)


def test_names_pass_through_even_in_strict_mode():
    assert (cv.IMREAD_GRAYSCALE, cv.RotatedRect) == (cv2.IMREAD_GRAYSCALE, cv2.RotatedRect)
    assert_same(cv.imread(str(PHOTOS / "left.jpg")), cv2.imread(str(PHOTOS / "left.jpg")))
    assert cv.aruco.DICT_4X4_50 == cv2.aruco.DICT_4X4_50
    assert cv.dnn.NMSBoxes([(0, 0, 5, 5), (0, 0, 5, 5)], [0.9, 0.8], 0.5, 0.5).tolist() == [0]
    assert "imread" in dir(cv)
    with pytest.raises(AttributeError, match="neither lucidcv nor cv2"):
        _ = cv.imreed


def test_drawing_writes_back_into_a_view():
    image, expected = cv.UMat(20, 30, cv.CV_8UC3, (1, 2, 3)), np.full((20, 30, 3), (1, 2, 3), np.uint8)
    view = image[5:15, 5:25]
    assert cv.rectangle(view, (1, 1), (50, 6), (9, 8, 7), -1) is view
    expected[6:12, 6:25] = (9, 8, 7)
    assert_same(image, expected)


def test_outputs_are_umats_as_in_cv2(photograph):
    binary = np.uint8(photograph[:60, :80, 0] > 100)
    contours, hierarchy = cv.findContours(cv.UMat(binary), cv.RETR_TREE, cv.CHAIN_APPROX_SIMPLE)
    assert_same((contours, hierarchy), cv2.findContours(binary, cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE))
    assert cv.contourArea(contours[0]) == cv2.contourArea(contours[0].get())
    points = np.float32([[0, 0], [9, 0], [9, 9], [0, 9], [4, 5]])
    matrix, inliers = cv.findHomography(cv.UMat(points), cv.UMat(points + 2))
    assert (type(matrix), type(inliers)) == (np.ndarray, cv.UMat)


def test_objects_take_umats(photograph, tmp_path):
    image = np.ascontiguousarray(photograph[:160, :200])
    affine = cv.AffineFeature_create(cv.SIFT_create(50), 1)
    keypoints, descriptors = affine.detectAndCompute(cv.UMat(image), None)
    assert_same(descriptors, cv2.AffineFeature_create(cv2.SIFT_create(50), 1).detectAndCompute(image, None)[1])
    assert isinstance(keypoints[0], cv2.KeyPoint)
    assert isinstance(affine, cv.AffineFeature)
    assert isinstance(cv.MSER.create(), cv.Feature2D)
    writer = cv.VideoWriter(str(tmp_path / "clip.avi"), cv.VideoWriter_fourcc(*"MJPG"), 10, (200, 160))
    writer.write(cv.UMat(image))
    writer.release()
    ok, frame = cv.VideoCapture(str(tmp_path / "clip.avi")).read()
    assert ok
    assert cv2.PSNR(frame, image) > 25
    parameters = cv.SimpleBlobDetector_Params()
    parameters.minArea = 7
    assert cv.SimpleBlobDetector_create(parameters).getParams().minArea == 7


def test_cv2s_types_serve_in_annotations_and_as_bases():
    class Camera(cv.VideoCapture):
        pass

    assert issubclass(Camera, cv2.VideoCapture)  # none is made, as cv2 corrupts the heap when it frees one
    assert not isinstance(cv.VideoCapture(), Camera)
    assert [isinstance(made, cv.Feature2D) for made in (cv.ORB_create(), cv.MSER_create(), 1)] == [True, True, False]
    assert [isinstance(made, cv.Algorithm) for made in (cv.SIFT_create(), cv.BFMatcher(), cv.UMat())] == [
        True,
        True,
        False,
    ]
    assert [issubclass(cv.MSER, base) for base in (cv.Feature2D, cv.VideoCapture)] == [True, False]
    assert issubclass(cv.Mat, np.ndarray)
    assert cv.typing.MatLike | None == cv2.typing.MatLike | None


def test_one_except_clause_catches_errors_of_both():
    with pytest.raises(cv.error, match="findContours") as caught:
        cv.findContours(cv.UMat(PIXELS), 0, 1)
    assert isinstance(caught.value, cv2.error)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_our_errors_have_the_fields_of_cv2s():
    with pytest.raises(cv.error) as caught:
        cv.cvtColor(None, cv.COLOR_BGR2GRAY)
    assert (caught.value.msg, caught.value.err, caught.value.code) == (*[str(caught.value)] * 2, cv2.Error.StsError)


def test_type_constants_are_translated_for_cv2_4(monkeypatch):
    monkeypatch.setattr(cv2, "CV_8UC2", 8)
    assert host.run_in_cv2(lambda *codes: codes, (cv.CV_32FC3, cv.CV_16S, 69), {}) == (21, 3, 69)


def test_elements_of_umats_serve_as_coordinates():
    ((x1, y1, x2, y2),) = cv.UMat(np.int32([[1, 2, 7, 5]]))
    image = np.zeros((8, 9), np.uint8)
    assert cv.line(image, (x1, y1), (x2, y2), 9, x1) is image
    assert_same(image, cv2.line(np.zeros_like(image), (1, 2), (7, 5), 9, 1))


def test_an_attribute_takes_a_umat():
    kalman = cv.KalmanFilter(8, 6)
    kalman.measurementMatrix = cv.UMat(PIXELS)
    assert_same(kalman.measurementMatrix, PIXELS)


def test_every_form_of_import_works():
    code = """
        import sys, types, lucidcv as cv
        assert "cv2" not in sys.modules
        import lucidcv.aruco as aruco, lucidcv.utils.logging, pytest
        from lucidcv.typing import MatLike
        from lucidcv.aruco import *
        from lucidcv import *
        import cv2
        assert aruco is cv.aruco and MatLike is cv2.typing.MatLike and DICT_4X4_50 == aruco.DICT_4X4_50
        assert (imread, resize, UMat, fuse, ocl, error) == (cv.imread, cv.resize, cv.UMat, cv.fuse, cv.ocl, cv.error)
        assert (types, sys) == (__import__("types"), __import__("sys")) and "runtime" not in globals()
        for name in ("lucidcv.nothing", "lucidcv.imread", "lucidcv.os", "lucidcv.core.aruco"):
            with pytest.raises(ModuleNotFoundError):
                __import__(name)
    """
    run_python(code)


def test_cv2s_functions_can_be_sent_to_other_processes():
    for function in (cv.imread, cv.aruco.drawDetectedMarkers, cv.dnn.NMSBoxes):
        assert pickle.loads(pickle.dumps(function)) is function


def test_a_callback_gets_its_own_parameter(monkeypatch):
    monkeypatch.setattr(cv2, "setMouseCallback", lambda _window, callback, param: callback(param))
    set_callback, got = lookup("", "setMouseCallback"), []
    for param in ([], cv.UMat(PIXELS)):
        set_callback("window", got.append, param=param)
        assert got.pop() is param


def test_flat_spellings_lead_to_our_classes():
    assert cv.ocl_Device.getDefault() == cv.ocl.Device.getDefault()
    assert (cv.UMat_context(), cv.UMat_queue()) == (cv.UMat.context(), cv.UMat.queue())


@pytest.mark.parametrize("width", [28, 224])
@pytest.mark.parametrize("strict", ["0", "1"])
def test_a_gray_batch_without_its_channel_axis_is_told_so(width, strict, monkeypatch):
    monkeypatch.setenv("LUCIDCV_STRICT", strict)
    images = np.zeros((8, 30, width), np.uint8)
    for call in (cv.equalizeHist, cv.mean, lambda a: cv.cvtColor(src=cv.UMat(a), code=cv.COLOR_GRAY2BGR)):
        with pytest.raises(cv.error, match=r"\(n, h, w, 1\)"):
            call(images)
