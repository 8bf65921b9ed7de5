"""What the stereo functions take, and how closely they follow cv2."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..constants import (
    CV_16S,
    CV_16SC2,
    CV_32FC1,
    CV_32FC2,
    STEREO_BM_PREFILTER_NORMALIZED_RESPONSE,
    STEREO_SGBM_MODE_HH,
    STEREO_SGBM_MODE_HH4,
    STEREO_SGBM_MODE_SGBM_3WAY,
)
from ..dispatch import EXACT, Example, Route, Support, Tolerance
from ..dispatch.comparison import difference
from ..dispatch.routing import breaking_even
from ..dispatch.samples import Samples
from ..dispatch.support import IMAGE_DEPTHS, UP_TO_FOUR, Arguments, never
from ..types import F32, F64, S16, S32, U8, U16, HostArray

_GRAY = (1,)
_LENS = np.array([-0.21, 0.08, 0.002, -0.001, 0.01, 0.02, -0.01, 0.003, 0.001, -0.002, 0.002, 0.001, 0.01, -0.02])
_TURN = np.array([[0.9998, -0.02, 0.001], [0.02, 0.9998, 0.002], [-0.001, -0.002, 1]])
_TO_SPACE = np.array([[1, 0, 0, -31.7], [0, 1, 0, -20.4], [0, 0, 0, 71.3], [0, 0, 8.3, 0.7]])


def _pair(s: Samples) -> tuple[Any, Any]:
    """Two views, whose upper and lower halves lie at different disparities, each with a little noise of its own."""
    scene, half = s.values(), s.rows // 2
    moved = np.concatenate([np.roll(scene[:half], -3, axis=1), np.roll(scene[half:], -7, axis=1)])
    return s.present(scene), s.present(moved - moved // 8 + s.values() // 8 if s.dtype == U8 else moved)


def _with_checks(matcher: Any) -> Any:
    matcher.setPreFilterType(STEREO_BM_PREFILTER_NORMALIZED_RESPONSE)
    matcher.setMinDisparity(-4)
    matcher.setDisp12MaxDiff(1)
    matcher.setSpeckleWindowSize(20)
    matcher.setSpeckleRange(8)
    return matcher


def _camera(s: Samples) -> HostArray:
    return np.array([[1.1 * s.cols, 0, 0.51 * s.cols], [0, 1.13 * s.cols, 0.47 * s.rows], [0, 0, 1]])


def _maps(cv: Any, s: Samples, coefficients: int, map_type: int) -> Any:
    camera = _camera(s)
    given = s.present(camera.astype(s.dtype))
    return cv.initUndistortRectifyMap(given, _LENS[:coefficients], _TURN, camera, (s.cols, s.rows), map_type)


def _same_image(actual: Any, expected: Any) -> str:
    """A judge, so that only what the example keeps of filterSpeckles' results is compared."""
    return difference(actual, expected, EXACT, loose_channel=True)


def _undistorted(cv: Any, s: Samples) -> Any:
    return cv.undistort(s.image(), _camera(s), _LENS[:5])


def _matcher_route(on_gpu: int, on_cpu: int) -> Route:
    """For a matcher whose kernels win beyond so many costs, of which each element has one for each disparity."""

    def saves(call: Arguments) -> tuple[float, float]:
        count = max(call["self"].getNumDisparities(), 1)
        return breaking_even(on_gpu / count, on_cpu / count)

    return Route(lambda call: call["self"]._cv2_agrees_on(call["left"].shape), saves, agrees_if_older=never)


_FAR_POSITIONS = "A position beyond int16 is clamped in every column; cv2 wraps it around in the last few."

# The routes' savings are cv2's time on one core of a Zen 3, less an allowance for the kernels and for the result's way
# down. They were not measured on a GPU.

SGBM = Support(
    (U8,),
    (1, 3),
    [
        Example(lambda cv, s: cv.StereoSGBM_create(0, 16, 5, 200, 800).compute(*_pair(s))),
        Example(
            lambda cv, s: cv.StereoSGBM_create(-4, 16, 3, 72, 288, 1, 31, 10, 20, 2, STEREO_SGBM_MODE_HH).compute(
                *_pair(s)
            )
        ),
        Example(lambda cv, s: cv.StereoSGBM_create(2, 16, mode=STEREO_SGBM_MODE_HH4).compute(*_pair(s))),
        Example(
            lambda cv, s: cv.StereoSGBM_create(uniquenessRatio=5, mode=STEREO_SGBM_MODE_SGBM_3WAY).compute(*_pair(s))
        ),
    ],
    modes="all four modes; up to 2048 disparities",
    differences=(
        "Where a block's cost and `P2` add up to more than 32767, the cost is capped there. "
        "cv2 carries the overflow on into the rows below.",
        "In `MODE_SGBM_3WAY`, the rows of a very low image stay in their places, where cv2 shifts them.",
    ),
    route=_matcher_route(2**18, 2**22),
)

BM = Support(
    (U8,),
    _GRAY,
    [
        Example(lambda cv, s: cv.StereoBM_create(16, 9).compute(*_pair(s))),
        Example(lambda cv, s: _with_checks(cv.StereoBM_create(16, 5)).compute(*_pair(s))),
    ],
    modes="both prefilters, regions of interest; up to 2048 disparities",
    differences=(
        "No pixel outside the valid area has a match. cv2 leaves some unwritten, and spills into others "
        "if `minDisparity` is positive.",
        "The left-right check also works with blocks above 21 or a `preFilterCap` above 31, "
        "where cv2 misreads its own costs.",
    ),
    route=_matcher_route(2**20, 2**22),
)

FILTER_SPECKLES = Support(
    (U8, S16),
    _GRAY,
    [
        Example(lambda cv, s: cv.filterSpeckles(s.image(), 0, 12, 60)[0], (U8,), judge=_same_image),
        Example(
            lambda cv, s: cv.filterSpeckles(s.present(s.values() // 4096), -1, 30, 4)[0], (S16,), judge=_same_image
        ),
    ],
    differences=(
        "The image is identical to cv2's. `buf` is returned unchanged, where cv2 returns its scratch memory.",
    ),
    route=Route(saves=lambda _: (5, 0)),
    cv2_takes_empty=True,
)

INIT_UNDISTORT_RECTIFY_MAP = Support(
    (F32, F64, S32),
    _GRAY,
    [
        Example(lambda cv, s: _maps(cv, s, 5, CV_32FC1), (F32,)),
        Example(lambda cv, s: _maps(cv, s, 14, CV_32FC2), (F32,)),
        Example(lambda cv, s: _maps(cv, s, 8, CV_16SC2), (F32, F64, S32)),
    ],
    modes="4, 5, 8, 12 or 14 coefficients; all three types of map",
    tolerance=Tolerance(relative=1e-7),
    differences=(_FAR_POSITIONS,),
    batches=False,
    route=Route(agrees_if_older=lambda call: call["m1type"] == CV_32FC1 and min(call["size"]) > 0),
)

UNDISTORT = Support(
    (*IMAGE_DEPTHS, F64),
    UP_TO_FOUR,
    [
        Example(_undistorted, (U8,), tolerance=EXACT),
        Example(_undistorted, (U16, S16, F32, F64)),
        Example(lambda cv, s: cv.undistort(s.image(), _camera(s), _LENS, None, _camera(s) * [[0.8], [0.8], [1]])),
    ],
    modes="4, 5, 8, 12 or 14 coefficients",
    tolerance=Tolerance(steps=1, relative=1e-6),
    differences=(
        _FAR_POSITIONS,
        "cv2 rounds positions to 1/32 of a pixel. One that lies midway may round the other way, which can change a "
        "value by 1/32 of the step to its neighbour.",
    ),
    route=Route(saves=lambda _: (2, 0)),
    cv2_takes_empty=True,
)

REPROJECT_IMAGE_TO_3D = Support(
    (U8, S16, S32, F32),
    _GRAY,
    [
        Example(lambda cv, s: cv.reprojectImageTo3D(s.image(), _TO_SPACE)),
        Example(lambda cv, s: cv.reprojectImageTo3D(s.image(), _TO_SPACE, None, True, CV_16S), (U8, F32)),
    ],
    tolerance=Tolerance(relative=2e-7),
    route=Route(saves=lambda _: (4, 0)),
    cv2_takes_empty=True,
)
