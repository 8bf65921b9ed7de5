"""Which route a call on plain arrays takes, and that the manual's promises hold on both."""

import pickle
import warnings

import cv2
import numpy as np
import pytest
from both_routes import on_device, outcome, took_cv2
from helpers import assert_same, run_python

import lucidcv as cv
from lucidcv.dispatch import routing
from lucidcv.runtime import current_device

pytestmark = pytest.mark.usefixtures("fallback_allowed")

COLOUR = np.random.default_rng(0).integers(0, 256, (20, 30, 3), np.uint8)
GRAY = COLOUR[..., 0].copy()
SCORES = np.linspace(-1, 1, 80, dtype=np.float32) ** 2
WITH_NAN = np.float32([[np.nan, 3, 1, np.nan, 2, 5, np.nan]])
TURN = np.array([[0.9, 0.3, -4.2], [-0.3, 1.1, 9.6]])


def only_row(call):
    with cv.profile() as profile, warnings.catch_warnings():
        warnings.simplefilter("error")
        call()
    (row,) = profile.calls
    return row


def test_a_small_call_runs_in_cv2_without_a_warning_and_the_profile_says_why():
    row = only_row(lambda: cv.add(GRAY, GRAY))
    assert (row.name, row.where, row.reason, row.uploaded) == ("add", "host", routing.CV2_IS_FASTER, 0)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: cv.medianBlur(np.tile(GRAY, (20, 20)), 7), routing.DEVICE_IS_FASTER),
        (lambda: cv.dnn.blobFromImages([np.tile(COLOUR, (30, 30, 1))] * 2), routing.DEVICE_IS_FASTER),
        (lambda: cv.flip(COLOUR[None], 1), routing.CV2_MAY_DIFFER),
        (lambda: cv.medianBlur(GRAY.astype(np.float32), 7), routing.CV2_REFUSES),
        (lambda: cv.add(GRAY, GRAY[:1]), routing.CV2_MAY_DIFFER),
    ],
)
def test_the_profile_says_why_a_call_took_the_device(call, reason):
    row = only_row(call)
    assert (row.where, row.reason) == (current_device().name, reason)
    assert row.launches


def test_a_small_blob_of_large_images_runs_in_cv2():
    row = only_row(lambda: cv.dnn.blobFromImages([np.tile(COLOUR, (30, 30, 1))] * 2, size=(32, 32)))
    assert (row.where, row.reason) == ("host", routing.CV2_IS_FASTER)


def test_strict_mode_and_umats_always_take_the_device(monkeypatch):
    umat = cv.UMat(GRAY)
    rows = [only_row(lambda: cv.add(umat, GRAY)), only_row(lambda: cv.add(GRAY, umat))]
    rows.append(only_row(lambda: cv.add(GRAY, GRAY, dst=umat)))
    monkeypatch.setenv("LUCIDCV_STRICT", "1")
    rows.append(only_row(lambda: cv.add(GRAY, GRAY)))
    assert {(row.where, row.reason) for row in rows} == {(current_device().name, "")}


def test_a_small_call_starts_no_driver():
    code = """
        import pyopencl; del pyopencl.get_platforms
        import numpy as np, lucidcv as cv
        assert cv.medianBlur(np.ones((9, 9), np.uint8), 7).sum() == 81
    """
    assert run_python(code, LUCIDCV_STRICT=0).stderr == ""


def test_without_cv2_plain_arrays_take_the_device():
    code = """
        import sys; sys.modules["cv2"] = None
        import numpy as np, lucidcv as cv
        with cv.profile() as profile:
            assert cv.add(np.ones((5, 5), np.uint8), 2).sum() == 75
        assert profile.launches and "not installed" in profile.calls[0].reason
    """
    run_python(code, LUCIDCV_STRICT=0)


def test_a_large_call_without_a_device_still_warns():
    code = """
        import pyopencl; pyopencl.get_platforms = list
        import numpy as np, lucidcv as cv
        assert cv.medianBlur(np.ones((900, 900), np.uint8), 7).all()
    """
    assert "medianBlur runs on the host" in run_python(code, OPENCV_OPENCL_DEVICE=None, LUCIDCV_STRICT=0).stderr


def written(call):
    """The result, all of the image that it may have been written to, and whether it is that image."""

    def run():
        image = COLOUR.copy()
        result = call(image)
        return result, image, result is image

    return run


def shifted_clahe(bits):
    clahe = cv.createCLAHE()
    clahe.setBitShift(bits)
    return clahe


ORDINARY = {
    "a flat row": lambda: cv.minMaxLoc(SCORES),
    "a strided row": lambda: cv.countNonZero(SCORES[::2]),
    "two points": lambda: cv.norm(np.float32([1, 2]), np.float32([4, 6])),
    "a flat array in a filter": lambda: cv.blur(GRAY[0], (3, 1)),
    "flat operands": lambda: cv.add(SCORES, SCORES[::-1]),
    "a flat output": written(lambda image: cv.bitwise_not(GRAY.ravel(), image.ravel()[: GRAY.size])),
    "None for a default": lambda: cv.blur(GRAY, (3, 3), None, None, None),
    "a method": lambda: cv.createCLAHE(2, (3, 2)).apply(src=GRAY),
    "keywords": lambda: cv.flip(src=COLOUR, flipCode=1),
    "a view is isolated": lambda: cv.blur(COLOUR[5:12, 7:20], (5, 5)),
    "a reversed view": lambda: cv.cvtColor(COLOUR[::-1, ::2, ::-1], cv.COLOR_BGR2GRAY),
    "a broadcast view": lambda: cv.add(COLOUR, np.broadcast_to(COLOUR[0], COLOUR.shape)),
    "overlapping inputs": lambda: cv.absdiff(GRAY[1:], GRAY[:-1]),
    "a number for all channels": lambda: cv.add(COLOUR, 5),
    "bounds in int64": lambda: cv.inRange(COLOUR, np.array([0, 50, 9]), np.array([200, 255, 99])),
    "int64": lambda: cv.max(GRAY.astype(np.int64), GRAY[::-1].astype(np.int64)),
    "int64 in a list": lambda: cv.hconcat([GRAY.astype(np.int64)] * 2),
    "four axes": lambda: cv.inRange(np.stack([COLOUR, COLOUR]), 9, 99),
    "a depth constant": lambda: cv.Sobel(GRAY, cv.CV_16S, 1, 0),
    "in place": written(lambda image: cv.add(image, COLOUR, image)),
    "a view as dst": written(lambda image: cv.flip(COLOUR[:9, :9], 0, image[3:12, 5:14])),
    "a dst that does not fit": written(lambda image: cv.flip(GRAY, 0, image)),
}
ODD = {
    "a batch": lambda: cv.blur(np.stack([COLOUR, COLOUR[::-1]]), (3, 3)),
    "a flat array to be undistorted": lambda: cv.undistort(SCORES, np.eye(3), None),
    "a flat array for hit or miss": lambda: cv.morphologyEx(GRAY[0], cv.MORPH_HITMISS, np.int32([[1, -1, 0]])),
    "a bit shift that leaves nothing": lambda: shifted_clahe(8).apply(GRAY),
    "two short arrays": lambda: cv.add(np.uint8([1, 2]), np.uint8([3, 255])),
    "a short column": lambda: cv.add(np.uint8([[1], [2]]), np.uint8([[3], [255]])),
    "five channels": lambda: cv.add(np.dstack([GRAY] * 5), (1, 2, 3, 4)),
    "int64 beyond int32": lambda: cv.hconcat([GRAY.astype(np.int64) << 40] * 2),
    "a scalar of one element": lambda: cv.max(GRAY, (5,)),
    "a large scalar": lambda: cv.add(GRAY.astype(np.int16), 40000, dtype=cv.CV_32S),
    "a scalar below the range": lambda: cv.absdiff(GRAY.view(np.int8), -200),
    "a type number that depends on the version": lambda: cv.add(COLOUR, COLOUR, dtype=11),
    "a type with channels": lambda: cv.add(COLOUR, COLOUR, dtype=cv.CV_32FC3),
    "NaN among extremes": lambda: cv.minMaxLoc(WITH_NAN),
    "NaN in a norm": lambda: cv.norm(WITH_NAN, cv.NORM_INF),
    "NaN in normalize": lambda: cv.normalize(WITH_NAN, None, 0, 1, cv.NORM_MINMAX),
    "a relative norm of zeros": lambda: cv.norm(GRAY, GRAY * 0, cv.NORM_L2 | cv.NORM_RELATIVE),
    "a power that overflows": lambda: cv.pow(GRAY.astype(np.int32), 5),
    "float32 sums": lambda: cv.integral(GRAY, sdepth=cv.CV_32F),
    "a wrapped border": lambda: cv.erode(GRAY, None, borderType=cv.BORDER_WRAP),
    "a transparent border": lambda: cv.warpAffine(GRAY, TURN, (30, 20), borderMode=cv.BORDER_TRANSPARENT),
    "an empty image": lambda: cv.bitwise_not(GRAY[:0]),
    "an empty mask": lambda: cv.mean(GRAY, GRAY[:0]),
    "a shifted dst": written(lambda image: cv.add(image[:-1], 1, image[1:])),
    "an offset in place": written(lambda image: cv.addWeighted(image, 0.3, COLOUR, 0.9, -4.5, image)),
    "a listed image as dst": written(lambda image: cv.vconcat([image], image)),
    "a filter in place": written(lambda image: cv.filter2D(image, -1, np.full((3, 3), 0.125), image)),
    "a strided dst": written(lambda image: cv.flip(COLOUR[:, :15], 0, image[:, ::2])),
    "None for an image": lambda: cv.add(GRAY, None),
    "an unknown rotation": lambda: cv.rotate(GRAY, 5),
    "an even median": lambda: cv.medianBlur(GRAY, 4),
    "a missing argument": lambda: cv.flip(GRAY),
    "an unknown keyword": lambda: cv.flip(GRAY, 1, code=1),
}


@pytest.mark.parametrize("name", [*ORDINARY, *ODD])
def test_the_manual_holds_on_either_route(name):
    call = (ORDINARY | ODD)[name]
    with cv.profile() as profile:
        chosen = outcome(call)
    assert took_cv2(profile) == (name in ORDINARY)
    expected = on_device(call)
    if isinstance(expected, cv.error):
        assert (type(chosen), str(chosen)) == (type(expected), str(expected))
    else:
        assert_same(chosen, expected)


def test_a_kept_twin_follows_the_settings_and_is_not_pickled():
    clahe = cv.createCLAHE(2, (3, 2))
    for limit in (2, 2, 30):
        clahe.setClipLimit(limit)
        assert only_row(lambda: clahe.apply(GRAY)).reason == routing.CV2_IS_FASTER
        for alike in (clahe, pickle.loads(pickle.dumps(clahe))):
            assert_same(alike.apply(GRAY), cv2.createCLAHE(limit, (3, 2)).apply(GRAY))


def test_a_first_guess_of_dis_counts_for_its_own_call_in_cv2_too(photograph):
    frames = [photograph[200:232, left : left + 48, 1].copy() for left in (300, 312)]
    used, guess = cv.DISOpticalFlow_create(), np.full((32, 48, 2), (-12, 0), np.float32)
    assert only_row(lambda: used.calc(*frames, guess)).reason == routing.CV2_IS_FASTER
    fresh = pickle.loads(pickle.dumps(used))
    assert_same(used.calc(*frames, None), fresh.calc(*frames, None))


def test_a_lost_point_has_no_error_in_cv2_too():
    flat, points, errors = np.zeros((20, 20), np.uint8), np.float32([[[9, 9]]]), np.full((1, 1), 7, np.float32)
    row = only_row(lambda: cv.calcOpticalFlowPyrLK(flat, flat, points, None, err=errors))
    assert (row.reason, errors.item()) == (routing.CV2_IS_FASTER, 0)


def test_keypoints_and_matches_keep_their_classes(photograph):
    keypoints, descriptors = cv.ORB_create(20).detectAndCompute(photograph[:120, :120], None)
    assert keypoints.points.shape == (len(keypoints), 2)
    assert type(cv.BFMatcher(cv.NORM_HAMMING).match(descriptors, descriptors)) is not tuple


def test_a_result_is_a_writable_array_that_outlives_later_calls():
    first = cv.flip(GRAY, 1)
    cv.flip(GRAY, 0)
    assert type(first) is np.ndarray
    assert first.flags.writeable
    assert np.array_equal(first, cv2.flip(GRAY, 1))
