"""Where the result for unusual input may be another than cv2's, and what it must be instead."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from isolated_cv2 import Refusal
from recorded_calls import OnDevice, plain
from spoiled_calls import LARGEST
from spoiled_trial import Trial

import lucidcv
from lucidcv.dispatch.host import stack_results
from lucidcv.dispatch.support import RECORDS

ANY = ""
MATCHERS = "BFMatcher.match BFMatcher.knnMatch BFMatcher.radiusMatch batchDistance"
ORB = "ORB.detect ORB.compute ORB.detectAndCompute"
HOUGH = "HoughLines HoughLinesWithAccumulator"
SIFT = "SIFT.detect SIFT.compute SIFT.detectAndCompute"
DETECTORS = f"""{ORB} {SIFT} FastFeatureDetector.detect GFTTDetector.detect goodFeaturesToTrack
    goodFeaturesToTrackWithQuality"""
BLOBS = "dnn.blobFromImage dnn.blobFromImages dnn.blobFromImageWithParams dnn.blobFromImagesWithParams"
LINEAR_FILTERS = "blur boxFilter sqrBoxFilter GaussianBlur filter2D filter2Dp sepFilter2D Sobel Scharr Laplacian"
MORPHOLOGY = "erode dilate morphologyEx"
STATISTICS = "connectedComponentsWithStats connectedComponentsWithStatsWithAlgorithm"
SUBTRACTORS = "BackgroundSubtractorMOG2.apply BackgroundSubtractorKNN.apply"
WARPS = "warpAffine warpPerspective remap"
ARITHMETIC = "add subtract absdiff multiply divide addWeighted min max compare bitwise_and bitwise_or bitwise_xor"
ELEMENT_WISE = f"""{ARITHMETIC} bitwise_not inRange scaleAdd convertScaleAbs exp log sqrt pow magnitude phase
    cartToPolar polarToCart finiteMask patchNaNs LUT copyTo split extractChannel setIdentity rotate transpose"""
SENSITIVE_TO_NON_FINITE = f"""{LINEAR_FILTERS} {MORPHOLOGY} {WARPS} {BLOBS} medianBlur bilateralFilter cornerHarris
    cornerMinEigenVal resize pyrUp pyrDown matchTemplate accumulateWeighted min max minMaxLoc norm reduce moments
    magnitude phase cartToPolar threshold calcOpticalFlowPyrLK undistort preCornerDetect
    dft idft dct idct mulSpectrums divSpectrums phaseCorrelate"""
NEVER_REACHED = 9999
NEAR_FLOAT32_LIMIT = 1e38


@dataclass(frozen=True)
class Difference:
    #: In the words of docs/differences.md.
    reason: str
    #: The support records and the spoiled parameters that it is about.
    functions: str
    parameters: str
    holds: Callable[[Trial], bool]

    def explains(self, trial):
        scopes = ((trial.case.name, self.functions), (str(trial.spoiled.parameter), self.parameters))
        return all(scope == ANY or name in scope.split() for name, scope in scopes) and self.holds(trial)


def each_part(change, *results):
    """`change` applied to each array or number of results that have one structure."""
    if isinstance(results[0], dict):
        return {key: each_part(change, *(result[key] for result in results)) for key in results[0]}
    if isinstance(results[0], tuple | list):
        return tuple(each_part(change, *parts) for parts in zip(*results, strict=True))
    return change(*results)


def is_empty(value):
    return value.size == 0 if isinstance(value, np.ndarray) else isinstance(value, tuple | list) and not value


def holds_nothing(result):
    if isinstance(result, np.ndarray):
        return result.size == 0
    parts = result.values() if isinstance(result, dict) else result
    return result is None or (np.iterable(parts) and all(map(holds_nothing, parts)))


def is_batch(value):
    return getattr(plain(value), "ndim", 0) == 4


def is_beyond(value, limit):
    """Whether it holds NaN or a number of at least that magnitude."""
    numbers = value if isinstance(value, tuple | list) else [value]
    return any(isinstance(n, int | float | np.ndarray) and not np.all(np.abs(n) < limit) for n in numbers)


def has_cv2s_form(trial):
    """For results whose values cv2 cannot vouch for."""

    def form(result):
        return each_part(lambda part: (np.shape(part), np.asarray(part).dtype), result)

    return not isinstance(trial.answer, Refusal) and form(trial.result) == form(trial.answer)


def output_key(trial):
    """Where the call has its `dst`, or the spoiled output of another name; else None."""
    names = list(inspect.signature(trial.call.function(lucidcv)).parameters)
    name = trial.spoiled.parameter if trial.spoiled.parameter in ("nextPts", "flow", "mean", "stddev") else "dst"
    keys = (name, names.index(name)) if name in names else ()
    return next((key for key in keys if key in trial.call.arguments), None)


def main_array(result):
    return max(result, key=np.ndim, default=None) if isinstance(result, tuple) else result


def acts_on_each_image(trial):
    has_umat_batch = any(isinstance(value, OnDevice) and is_batch(value) for value in trial.call.values())
    if not has_umat_batch and not isinstance(trial.answer, Refusal):
        return False
    counts = {len(array) for array in trial.arrays if is_batch(array)}
    if len(counts) != 1 or counts == {0}:
        return counts == {0} and holds_nothing(trial.result)
    if trial.call.name.startswith("blobFromImages"):
        return trial.acts_as([image for item in trial.value for image in (plain(item) if is_batch(item) else [item])])
    call, key = trial.call, output_key(trial)
    if key is not None and not is_batch(call.arguments[key]) and is_batch(main_array(trial.result)):
        call = call.changed(key, np.zeros_like(main_array(trial.result)))  # one image does not fit as `dst`
    calls = [call.mapped(lambda value, i=i: plain(value)[i] if is_batch(value) else value) for i in range(*counts)]
    if trial.case.name in f"{DETECTORS} {HOUGH}".split():
        results = (
            list(zip(*trial.result, strict=True)) if "ompute" in call.name or "Quality" in call.name else trial.result
        )
        pairs = zip(results, calls, strict=True)
        return all(replace(trial, result=result).gives(call) for result, call in pairs)
    answers = [trial.reference.answer(call) for call in calls]
    if any(isinstance(answer, Refusal) for answer in answers):
        return False
    if trial.call.name.startswith("blobFromImage"):
        return not trial.deviation(np.concatenate(answers))
    return RECORDS[trial.case.name].batches and not trial.deviation(stack_results(answers), loose_channel=True)


def gives_tables_for_each_image(trial):
    if not is_batch(trial.value):
        return False
    counts, labels, *tables = trial.result
    results = zip(counts.tolist(), labels[..., 0], *tables, strict=True)
    return all(replace(trial, result=one).acts_as(image) for one, image in zip(results, trial.value, strict=True))


def starts_with_the_first_frame(trial):
    """Each call of a trial has a new subtractor, so cv2 can vouch for no later frame."""
    return is_batch(trial.value) and replace(trial, result=trial.result[0, ..., 0]).acts_as(trial.value[0])


def agrees_but_for_the_last_columns(trial):
    """cv2 takes up to eight columns at a time, and the rest in other code."""

    def cropped(result):
        return tuple(map(cropped, result)) if isinstance(result, tuple) else result[:, : result.shape[1] // 8 * 8]

    is_far = (isinstance(trial.value, int) and abs(trial.value) >= LARGEST) or trial.arrays[0].ndim == 1
    answer = trial.reference.answer(trial.call)
    if isinstance(answer, Refusal) or not is_far:
        return False
    return not replace(trial, result=cropped(trial.result)).deviation(cropped(answer))


def replaces_unfit_output(trial):
    key, result = output_key(trial), main_array(trial.result)
    if key is None or not isinstance(result, np.ndarray):
        return False
    given = plain(trial.call.arguments[key])
    if isinstance(given, np.ndarray):
        if given.dtype.kind == "c" or (given.shape, given.dtype) == (result.shape, result.dtype):
            return False
    elif given is not None and not trial.cv2_refuses("_mask.empty()") and isinstance(trial.answer, Refusal):
        return False  # cv2 cannot read it as an array at all
    return trial.gives(trial.call.changed(key, np.zeros_like(result)))


def ignores_empty_mask(trial):
    return is_empty(trial.value) and trial.acts_as(None)


def takes_any_number_type(trial):
    def converted(weights):
        weights = np.asarray(weights)
        return (weights != 0).astype(np.uint8) if trial.case.name in MORPHOLOGY.split() else weights.astype(float)

    if not trial.cv2_refuses("_kernel.type()", "kernelX.type()", "M0.type()"):
        return False
    is_tuple = isinstance(trial.value, tuple)
    call = trial.spoiled.call_with(np.reshape(trial.value, (-1, 1))) if is_tuple else trial.call
    return trial.gives(call.mapped(lambda value: converted(value) if isinstance(value, np.ndarray) else value))


def takes_many_channels(trial):
    """The first channels must be what they are alone."""
    count = trial.case.channels
    if not (getattr(trial.value, "ndim", 0) == 3 and trial.value.shape[2] > 4 and isinstance(trial.answer, Refusal)):
        return False

    def first(part):
        return part if np.ndim(part) < 3 else part[..., :count] if count > 1 else part[..., 0]

    return replace(trial, result=each_part(first, trial.result)).acts_as(first(trial.value))


def acts_as_full_arrays(trial):
    def full(value):
        value = plain(value)
        if not isinstance(value, np.ndarray) or value.ndim not in (2, 3):
            return value
        return np.broadcast_to(np.atleast_3d(value), np.atleast_3d(trial.result).shape)

    return has_cv2s_form(trial) and trial.gives(trial.call.mapped(full))


def keeps_int64(trial):
    if not isinstance(trial.spoiled.value, OnDevice | list):
        return False
    if not getattr(trial.value, "dtype", None) == getattr(trial.result, "dtype", None) == np.int64:
        return False
    return replace(trial, result=trial.result.clip(-LARGEST - 1, LARGEST).astype(np.int32)).gives(trial.call)


def agrees_where_finite(trial):
    def finite(one, other):
        return np.where(np.isfinite(one) & np.isfinite(other), one, 0)[()]

    inputs = [trial.value, *trial.arrays]
    if not (any(is_beyond(value, NEAR_FLOAT32_LIMIT) for value in inputs) and has_cv2s_form(trial)):
        return False
    ours, theirs = each_part(finite, trial.result, trial.answer), each_part(finite, trial.answer, trial.result)
    return not replace(trial, result=ours).deviation(theirs)


def scores_flat_window(trial):
    """One pixel has no variance, so cv2 gives NaN or the noise of its Fourier transform."""
    if getattr(trial.value, "shape", ())[:2] != (1, 1) or not has_cv2s_form(trial):
        return False
    method = trial.call.arguments[2]
    if method == lucidcv.TM_CCOEFF:
        return not trial.result.any()
    return not np.isfinite(trial.answer).any() and np.isfinite(trial.result).all()


def differs_at_midpoints_only(trial):
    if trial.call.arguments.get("flags") != lucidcv.INTER_NEAREST | lucidcv.WARP_INVERSE_MAP or not has_cv2s_form(
        trial
    ):
        return False
    rows, cols = np.nonzero(np.atleast_3d(trial.result != trial.answer).any(axis=2))
    positions = trial.arrays[1] @ [cols, rows, np.ones_like(rows)]
    return (np.abs(positions[:2] / positions[2] % 1 - 0.5) < 1e-9).any(axis=0).all()


def gives_all_distances(trial):
    distances, rows = trial.result
    if rows is not None or trial.call.arguments.get("K") not in (0, None):
        return False
    # cv2 gives them only in sorted rows, with the largest float for those that are not finite.
    in_cv2s_form = np.sort(np.nan_to_num(distances, nan=np.finfo(np.float32).max))
    call = trial.spoiled.call_with(None) if trial.spoiled.parameter == "mask" and is_empty(trial.value) else trial.call
    ours = replace(trial, result=(in_cv2s_form, None))
    return ours.gives(call.changed("K", NEVER_REACHED), lambda answer: (answer[0], None))


def keeps_unselected_pixels(trial):
    dst, mask = trial.arrays[1:]
    selected = np.atleast_3d(mask) if dst.ndim == 3 else mask
    return trial.gives(trial.call, lambda answer: (answer[0], np.where(selected, answer[1], dst)))


def has_nan(value):
    parts = value if isinstance(value, tuple | list) else [value]
    return any(isinstance(part, float | np.ndarray) and np.isnan(part).any() for part in parts)


DIFFERENCES = [
    # Arrays
    Difference("A UMat of four axes is a batch", ANY, ANY, acts_on_each_image),
    Difference("A list of images gives a tuple of results", f"{ORB} {SIFT}", "image",
               lambda t: isinstance(t.value, tuple | list) and not t.value and holds_nothing(t.result)),
    Difference("An empty result of an element-wise function is an empty array", ELEMENT_WISE, ANY,
               lambda t: isinstance(t.value, np.ndarray) and is_empty(t.value) and holds_nothing(t.result)),
    Difference("An empty mask counts as none", ANY, "mask magnitude", ignores_empty_mask),
    Difference("An empty mask counts as none", "norm goodFeaturesToTrack", "2 3 4", ignores_empty_mask),
    Difference("A `dst` that does not fit counts as none", ANY, ANY, replaces_unfit_output),
    Difference("More than four channels are taken",
               f"{ARITHMETIC} transpose rotate finiteMask setIdentity resize thresholdWithMask {WARPS}", ANY,
               takes_many_channels),
    Difference("The channels of an image count as a third axis", "reduceArgMax reduceArgMin transposeND", "src",
               lambda trial: np.ndim(trial.result) == 3 and isinstance(trial.answer, Refusal)),
    Difference("Odd sizes work too", "dct idct", "src", lambda trial: trial.cv2_refuses("Odd-size DCT")),
    Difference("A broadcast operand gives what its full array gives", "addWeighted multiply", "src1 src2",
               acts_as_full_arrays),
    # Types
    Difference("A UMat of int64 stays int64", "absdiff divide max min hconcat vconcat merge", ANY, keeps_int64),
    Difference("Kernels and matrices may hold any type of number", f"{MORPHOLOGY} {WARPS} sepFilter2D", ANY,
               takes_any_number_type),
    Difference("a filter may give any depth that it supports from any other", LINEAR_FILTERS, "src ddepth",
               lambda t: t.cv2_refuses("ddepth >= sdepth", "Unsupported combination")),
    Difference("cv2 takes only some pairs", "reduce integral integral2", "src dtype rtype",
               lambda t: t.cv2_refuses("Unsupported format or combination")),
    # Extreme numbers
    Difference("may give other non-finite results", SENSITIVE_TO_NON_FINITE, ANY, agrees_where_finite),
    Difference("whether it wins depends on the device", f"{MORPHOLOGY} medianBlur", "src borderValue",
               lambda t: has_nan(t.value) and has_cv2s_form(t)),
    Difference("NaN is skipped", "minMaxLoc", "src", lambda t: has_nan(t.value) and has_cv2s_form(t)),
    Difference("`calcHist` does not count it", "calcHist", "images",
               lambda t: has_nan(t.arrays) and not t.result.any()),
    Difference("A position that is NaN lies outside the image", "remap", "map1 map2",
               lambda t: is_beyond(t.value, NEAR_FLOAT32_LIMIT) and has_cv2s_form(t)),
    Difference("A huge count, distance or threshold acts as any other that is never reached",
               f"{DETECTORS} BFMatcher.knnMatch CLAHE.apply Canny calcOpticalFlowPyrLK",
               "k nfeatures minDistance clipLimit maxLevel 2 3",
               lambda t: is_beyond(t.value, LARGEST) and t.acts_as(NEVER_REACHED)),
    Difference("A scalar of 32 bits or more saturates", "add subtract absdiff divide", "src1 src2",
               lambda t: not isinstance(t.value, np.ndarray) and is_beyond(t.value, LARGEST) and has_cv2s_form(t)),
    Difference("Whole powers of integers are exact and always saturate", "pow", "power",
               lambda t: t.value in (999, LARGEST, -LARGEST) and t.case.dtype.kind != "f" and has_cv2s_form(t)),
    Difference("A threshold outside 0 to 255 is clamped", f"{ORB} FastFeatureDetector.detect",
               "threshold fastThreshold",
               lambda t: isinstance(t.value, int) and t.acts_as(min(max(t.value, 0), 255))),
    Difference("Unselected pixels keep their values", "thresholdWithMask", "thresh", keeps_unselected_pixels),
    Difference("A batch gives a tuple of tables", STATISTICS, "image", gives_tables_for_each_image),
    Difference("A batch is a sequence of frames", SUBTRACTORS, "image", starts_with_the_first_frame),
    Difference("is empty before the first", SUBTRACTORS, ANY,
               lambda t: t.call.name == "getBackgroundImage" and holds_nothing(t.result)),
    # Single functions
    Difference("A position beyond int16 is clamped", "undistort initUndistortRectifyMap", "src distCoeffs",
               agrees_but_for_the_last_columns),
    Difference("In an image without zeros, every distance is", "distanceTransform", ANY,
               lambda t: t.arrays[0].all() and has_cv2s_form(t) and (t.result == 65536).all()),
    Difference("A guess that is not finite is not tried", "DISOpticalFlow.calc", "flow",
               lambda t: is_beyond(t.value, NEAR_FLOAT32_LIMIT) and t.acts_as(None)),
    Difference("None stands for a set without rows, and an empty set gives an empty result", MATCHERS,
               "queryDescriptors trainDescriptors src1 src2",
               lambda t: (t.value is None or is_empty(t.value)) and holds_nothing(t.result)),
    Difference("it replaces a loop over findFundamentalMat and findHomography", "verify_pairs", ANY,
               lambda t: all(len(found.mask) == len(found.matches) for _, found in t.result)),
    Difference("a radius may be 0", "BFMatcher.radiusMatch", "maxDistance", lambda t: t.value == 0 and t.acts_as(1e-6)),
    Difference("K=0 gives the whole distance matrix and None", "batchDistance", ANY, gives_all_distances),
    Difference("An image too small for its pyramid gives the keypoints it has", ORB, "image scaleFactor nlevels",
               lambda t: t.cv2_refuses("inv_scale_x > 0")),
    Difference("A block of even size has the same anchor for every border type", "cornerHarris", "borderType",
               lambda t: t.value in (lucidcv.BORDER_CONSTANT, lucidcv.BORDER_REPLICATE) and has_cv2s_form(t)),
    Difference("An empty image gives what one without lines gives", "HoughLines", "image",
               lambda t: is_empty(t.value) and holds_nothing(t.result)),
    Difference("A float image that varies along one axis only", "preCornerDetect", "src",
               lambda t: has_cv2s_form(t) and not t.answer.any() and np.abs(t.result).max() < 1e-12),
    Difference("a bound of one element", "inRange", "lowerb upperb",
               lambda t: getattr(t.value, "shape", None) == () and t.acts_as((float(t.value), 0, 0, 0))),
    Difference("a flat window scores as it does without one", "matchTemplate", "image templ", scores_flat_window),
    Difference("nearest interpolation may take the other pixel", "warpPerspective", "dsize", differs_at_midpoints_only),
    Difference("int64 is filled too", "randu randn", "dst", lambda t: t.result.dtype == np.int64),
    Difference("the two parameters may be spelt in different ways", "randu randn", ANY,
               lambda t: t.cv2_refuses("_param2.channels()") or getattr(t.value, "shape", None) == ()),
    Difference("int32 saturates at its very limit", "randn", "mean stddev", lambda t: is_beyond(t.value, LARGEST)),
    Difference("A range wider than 2^31 is covered evenly", "randu", "low high", lambda t: is_beyond(t.value, LARGEST)),
    Difference("A CV_16SC2 map without a second map holds whole positions", "remap", "map2",
               lambda t: (t.value is None or is_empty(t.value)) and t.acts_as(np.zeros(t.result.shape[:2], np.uint16))),
]  # fmt: skip
