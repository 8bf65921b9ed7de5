"""What the detectors take, and how closely they follow cv2."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from ...dispatch import Example, Route, Support
from ...dispatch.samples import Samples
from ...types import F32, U8, HostArray
from ...umat import host_array

# A sample that lies within rounding of a tie may fall to either side, on about one bit in a million.
_MOST_DIFFERING_BITS = 1e-4
_MOST_DIFFERING_CORNERS = 0.02
_SIFT_PIXELS, _SIFT_DEGREES, _SIFT_STEPS, _SIFT_SHARE = 0.05, 1, 2, 0.01
_SEVERAL = "a list or batch of images gives a tuple of results"
_AS_ARRAYS = (
    "Keypoints come as a sequence that acts as cv2's tuple and also has the arrays `points`, `sizes`, `angles`, "
    "`responses`, `octaves` and `class_ids`."
)
_NO_IMAGE = "An image of None is an error, where cv2 finds no keypoints."
_ORB_ORDER = "Keypoints are ordered by level and then by row and column; cv2's order within a level is arbitrary."


def _table(keypoints: Any) -> HostArray:
    return np.array([(k.octave, k.pt[1], k.pt[0], k.size, k.angle, k.response) for k in keypoints], F32).reshape(-1, 6)


def _sorted_features(keypoints: Any, descriptors: Any = None) -> tuple[HostArray, HostArray]:
    table = _table(keypoints)
    order = np.lexsort(table.T[2::-1])
    return table[order], np.zeros((0, 0), U8) if descriptors is None else host_array(descriptors)[order]


def _judge_features(ours: tuple[HostArray, HostArray], theirs: tuple[HostArray, HostArray]) -> str:
    if ours[0].shape != theirs[0].shape or ours[1].shape != theirs[1].shape:
        return (
            f"gave {len(ours[0])} keypoints and {len(ours[1])} descriptors, not {len(theirs[0])} and {len(theirs[1])}"
        )
    if not np.allclose(ours[0], theirs[0], rtol=1e-6, atol=0):
        return "the keypoints differ"
    wrong = np.unpackbits((ours[1] ^ theirs[1]).view(U8)).sum()
    return f"{wrong} descriptor bits differ" if wrong > _MOST_DIFFERING_BITS * 8 * ours[1].size else ""


def _grid(cv: Any, s: Samples) -> list[Any]:
    """Keypoints all over an image, on three levels and at many angles."""
    places = [(x, y) for y in range(0, s.rows, 7) for x in range(0, s.cols, 9)]
    return [cv.KeyPoint(x + 0.3, y, 31, 17 * i % 360, 1, i % 3) for i, (x, y) in enumerate(places)]


#: The images that every detector takes.
DETECTOR_INPUT = Support((U8,), (1, 3, 4), (), batches=False)

FAST = replace(
    DETECTOR_INPUT,
    examples=[
        Example(lambda cv, s: _table(cv.FastFeatureDetector_create().detect(s.image()))),
        Example(lambda cv, s: _table(cv.FastFeatureDetector_create(25, False).detect(s.image(), s.mask()))),
        Example(lambda cv, s: _table(cv.FastFeatureDetector_create(5, True, 1).detect(s.image()))),
        Example(lambda cv, s: _table(cv.FastFeatureDetector_create(5, True, 0).detect(s.image()))),
    ],
    modes=f"all three types, with or without suppression; mask; {_SEVERAL}",
    differences=(_AS_ARRAYS, _NO_IMAGE, "A threshold outside 0 to 255 is clamped; in cv2 it partly wraps around."),
)

ORB_DETECT = replace(
    DETECTOR_INPUT,
    examples=[
        Example(lambda cv, s: _sorted_features(cv.ORB_create(90, 1.3, 3, 9).detect(s.image())), judge=_judge_features),
    ],
    modes=f"all parameters; mask; {_SEVERAL}",
    differences=(
        *(_ORB_ORDER, _AS_ARRAYS, _NO_IMAGE),
        "An image too small for its pyramid gives the keypoints it has, and a mask may be bool; cv2 raises on both.",
        "Settings are checked when they are set. `nlevels` is at most 1024, and `patchSize` at most 361.",
    ),
)

ORB_COMPUTE = replace(
    DETECTOR_INPUT,
    examples=[
        Example(
            lambda cv, s: _sorted_features(*cv.ORB_create(edgeThreshold=5).compute(s.image(), _grid(cv, s))),
            judge=_judge_features,
        ),
    ],
    modes=f"all parameters; {_SEVERAL}",
    differences=(
        "About one descriptor bit in a million differs, where a blurred sample lies within rounding of a tie.",
    ),
)

ORB_DETECT_AND_COMPUTE = replace(
    DETECTOR_INPUT,
    examples=[
        Example(
            lambda cv, s: _sorted_features(*cv.ORB_create(200, edgeThreshold=8).detectAndCompute(s.image(), None)),
            judge=_judge_features,
        ),
        Example(
            lambda cv, s: _sorted_features(
                *cv.ORB_create(99, 1.5, 4, 6, 1, 3, cv.ORB_FAST_SCORE, 15, 12).detectAndCompute(s.image(), s.mask())
            ),
            judge=_judge_features,
        ),
    ],
    modes=f"all parameters; mask; {_SEVERAL}",
    differences=("As for `ORB.detect` and `ORB.compute`.",),
)


def sift_features(keypoints: Any, descriptors: Any = None) -> Any:
    """A result in the form that `judge_sift` takes."""
    return _table(keypoints), np.zeros((len(keypoints), 0)) if descriptors is None else host_array(descriptors)


def judge_sift(ours: tuple[HostArray, HostArray], theirs: tuple[HostArray, HostArray]) -> str:
    """What is wrong, if too many keypoints of either lack a twin in the other with the same descriptor."""
    (table, descriptors), (wanted_table, wanted) = ours, theirs
    if (descriptors.dtype, descriptors.shape[1:]) != (wanted.dtype, wanted.shape[1:]):
        return f"gave descriptors of {descriptors.dtype} {descriptors.shape}, not {wanted.dtype} {wanted.shape}"
    order = np.argsort(table[:, 2])
    starts, ends = (np.searchsorted(table[order, 2], wanted_table[:, 2] + side * _SIFT_PIXELS) for side in (-1, 1))
    is_free = np.ones(len(table), bool)
    for keypoint, descriptor, start, end in zip(wanted_table, wanted, starts, ends, strict=True):
        near = order[start:end]
        _, y, x, size, angle, response = abs(table[near] - keypoint).T
        is_twin = is_free[near] & (np.hypot(x, y) <= _SIFT_PIXELS) & (np.minimum(angle, 360 - angle) <= _SIFT_DEGREES)
        is_twin &= (size <= _SIFT_SHARE * keypoint[3]) & (response <= _SIFT_SHARE * keypoint[5])
        is_twin &= (abs(descriptors[near].astype(F32) - descriptor) <= _SIFT_STEPS).all(axis=1)
        is_free[near[is_twin][:1]] = False
    extra, missing = is_free.sum(), len(wanted) - (~is_free).sum()
    if max(extra, missing) > _SIFT_SHARE * len(wanted):
        return f"{missing} of cv2's {len(wanted)} keypoints are missing or differ, and {extra} are extra"
    return ""


SIFT_DETECT = replace(
    DETECTOR_INPUT,
    examples=[
        Example(lambda cv, s: sift_features(cv.SIFT_create(40).detect(s.image())), channels=(1,), judge=judge_sift)
    ],
    modes=f"all parameters; mask; {_SEVERAL}",
    differences=(
        "At least 99% of cv2's keypoints are found within 0.05 pixels, and at most 1% more.",
        "Keypoints are ordered from left to right with `nfeatures` too, where cv2's order is arbitrary.",
        *(_AS_ARRAYS, _NO_IMAGE),
        "Settings are checked when they are set: `nOctaveLayers` is 1 to 255, and `sigma` 1e-6 to 1e6.",
    ),
)

SIFT_COMPUTE = replace(
    DETECTOR_INPUT,
    examples=[
        Example(lambda cv, s: sift_features(*cv.SIFT_create().compute(s.image(), _grid(cv, s))), judge=judge_sift),
    ],
    modes=f"all parameters; both descriptor types; {_SEVERAL}",
    differences=(
        "A descriptor's elements are within 2 of cv2's.",
        "An angle outside 0 to 360, such as FAST's -1, is taken modulo 360; cv2 then adds a little to wrong bins.",
    ),
)

SIFT_DETECT_AND_COMPUTE = replace(
    DETECTOR_INPUT,
    examples=[
        Example(lambda cv, s: sift_features(*cv.SIFT_create().detectAndCompute(s.image(), None)), judge=judge_sift),
        Example(  # so little blur leaves keypoints even in the smallest images
            lambda cv, s: sift_features(
                *cv.SIFT_create(20, 4, 0.01, 8, 0.9, cv.CV_8U, True).detectAndCompute(s.image(), s.mask())
            ),
            channels=(1,),
            judge=judge_sift,
        ),
    ],
    modes=f"all parameters; both descriptor types; mask; {_SEVERAL}",
    differences=("As for `SIFT.detect` and `SIFT.compute`.",),
)

_NEAR_TIES = (
    "Corner strengths differ from cv2's by rounding, so corners of nearly equal strength may swap places. That can "
    "change which of two neighbouring corners is kept."
)


def _judge_points(ours: HostArray | None, theirs: HostArray | None) -> str:
    if ours is None or theirs is None:
        return "" if ours is theirs else "only one of the two found corners"
    if (ours.shape[1:], ours.dtype) != (theirs.shape[1:], theirs.dtype):
        return f"gave {ours.dtype} {ours.shape}, not {theirs.dtype} {theirs.shape}"
    lone = {point.tobytes() for point in ours} ^ {point.tobytes() for point in theirs}
    return f"{len(lone)} of {len(theirs)} corners differ" if len(lone) > _MOST_DIFFERING_CORNERS * len(theirs) else ""


GOOD_FEATURES_TO_TRACK = Support(
    (U8, F32),
    (1,),
    [
        Example(lambda cv, s: cv.goodFeaturesToTrack(s.image(), 100, 0.01, 5), judge=_judge_points),
        Example(
            lambda cv, s: cv.goodFeaturesToTrack(s.image(), 0, 0.05, 0, s.mask(), 5, 5, None, True, 0.05),
            judge=_judge_points,
        ),
    ],
    modes="minimum eigenvalue or Harris; mask; gradientSize; a batch gives a tuple of results",
    differences=(_NEAR_TIES, "Without corners the result is None for a UMat too."),
    batches=False,
    route=Route(
        lambda call: call["corners"] is None,
        lambda _: (10, 5),
        parameters=("image", "maxCorners", "qualityLevel", "minDistance", "corners", "mask", "blockSize"),
    ),
)

GFTT_DETECT = replace(
    DETECTOR_INPUT,
    examples=[
        Example(lambda cv, s: _table(cv.GFTTDetector_create(60, 0.02, 3).detect(s.image()))[:, :5], judge=_judge_points)
    ],
    modes=f"all parameters; mask; {_SEVERAL}",
    differences=(_NEAR_TIES, _AS_ARRAYS, _NO_IMAGE),
)
