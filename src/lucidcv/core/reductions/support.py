"""What the reductions support."""

from __future__ import annotations

from functools import partial

import numpy as np

from ...constants import (
    CV_8U,
    CV_32F,
    CV_32S,
    CV_64F,
    NORM_HAMMING,
    NORM_HAMMING2,
    NORM_INF,
    NORM_L1,
    NORM_L2,
    NORM_L2SQR,
    NORM_MINMAX,
    NORM_RELATIVE,
    REDUCE_AVG,
    REDUCE_L1,
    REDUCE_L2,
    REDUCE_MAX,
    REDUCE_MIN,
    REDUCE_SUM,
    REDUCE_SUM2,
)
from ...dispatch import Example, Support, Tolerance
from ...dispatch.routing import is_finite
from ...dispatch.support import ALL_DEPTHS, UP_TO_FOUR, Arguments, Route, Tensors
from ...types import BOOL, F16, F32, F64, S8, S16, S32, S64, U8, U16, U32, U64

# cv2 adds float32 data partly in float32.
_SUMS = Tolerance(relative=1e-6)
_SMALL = (U8, S8, U16, S16)
_ANY_DEPTH = (*ALL_DEPTHS, BOOL, F16, U32, S64, U64)
_GRAY = (1,)
_SKIPS_NAN = "NaN is skipped; in cv2 the result depends on where it lies."


def _norm_agrees(call: Arguments) -> bool:
    first, second, kind = call["src1"], call["src2"], call["normType"]
    if type(second) is not np.ndarray:  # the form with one array
        second, kind = first, kind if second is None else second
    if kind == NORM_INF:
        return is_finite(first) and is_finite(second)
    return kind in (None, NORM_L1, NORM_L2, NORM_L2SQR, NORM_HAMMING, NORM_HAMMING2)


def _reduction_agrees(call: Arguments) -> bool:
    """Extremes, and the sums that cv2 adds up without rounding them to float32."""
    if call["rtype"] in (REDUCE_MIN, REDUCE_MAX):
        return is_finite(call["src"])
    is_exact = call["dtype"] == CV_64F or (call["src"].dtype == U8 and call["dtype"] in (-1, CV_32S))
    return is_exact and call["rtype"] in (REDUCE_SUM, REDUCE_AVG)


# cv2 4 lets sums of int32 overflow.
_TO_NUMBERS = Route(agrees_if_older=lambda call: call["src"].dtype != S32, flat_as_row=True)

_summary = partial(Support, tensors=Tensors.SUMMARISED)

SUM_ELEMS = _summary(
    ALL_DEPTHS, UP_TO_FOUR, [Example(lambda cv, s: cv.sumElems(s.image()))], tolerance=_SUMS, route=_TO_NUMBERS
)

MEAN = _summary(
    ALL_DEPTHS,
    UP_TO_FOUR,
    [
        Example(lambda cv, s: cv.mean(s.image(), s.mask()), channels=(3,)),
        Example(lambda cv, s: cv.mean(s.image())),
    ],
    tolerance=_SUMS,
    route=_TO_NUMBERS,
)

MEAN_STD_DEV = _summary(
    ALL_DEPTHS,
    None,
    [
        Example(lambda cv, s: cv.meanStdDev(s.image(), mask=s.mask())),
        Example(lambda cv, s: cv.meanStdDev(s.image()), depths=(U16, F32), channels=(3, 5)),
    ],
    tolerance=_SUMS,
    route=_TO_NUMBERS,
)

_COUNTED = (U8, S16, F32, F64)
COUNT_NON_ZERO = _summary(
    _ANY_DEPTH, _GRAY, [Example(lambda cv, s: cv.countNonZero(s.image()), depths=_COUNTED)], route=_TO_NUMBERS
)
HAS_NON_ZERO = _summary(
    _ANY_DEPTH, _GRAY, [Example(lambda cv, s: cv.hasNonZero(s.image()), depths=_COUNTED)], route=_TO_NUMBERS
)

MIN_MAX_LOC = Support(
    ALL_DEPTHS,
    _GRAY,
    [Example(lambda cv, s: cv.minMaxLoc(s.image(), s.mask())), Example(lambda cv, s: cv.minMaxLoc(s.image()))],
    differences=[_SKIPS_NAN],
    route=Route(lambda call: is_finite(call["src"]), flat_as_row=True),
)

NORM = _summary(
    ALL_DEPTHS,
    None,
    [
        Example(lambda cv, s: cv.norm(s.image())),
        Example(lambda cv, s: cv.norm(s.image(), NORM_L1, s.mask())),
        Example(lambda cv, s: cv.norm(s.image(), s.image(), NORM_INF)),
        Example(lambda cv, s: cv.norm(s.image(), s.image(), NORM_L2SQR, s.mask())),
        Example(lambda cv, s: cv.norm(s.image(), NORM_HAMMING), depths=(U8,), channels=_GRAY),
        Example(lambda cv, s: cv.norm(s.image(), s.image(), NORM_HAMMING2), depths=(U8,), channels=_GRAY),
        Example(lambda cv, s: cv.norm(s.image(), s.image(), NORM_L2 | NORM_RELATIVE)),
    ],
    "NORM_INF, NORM_L1, NORM_L2, NORM_L2SQR, NORM_HAMMING, NORM_HAMMING2 and NORM_RELATIVE",
    _SUMS,
    ["NORM_INF skips NaN.", "A relative norm is finite also where the norm of `src2` is 0, as in cv2 without IPP."],
    route=Route(
        _norm_agrees,
        agrees_if_older=lambda call: call["src1"].dtype != S32,
        flat_as_row=True,
        parameters=("src1", "src2", "normType", "mask"),
    ),
)

PSNR = _summary(
    ALL_DEPTHS,
    None,
    [Example(lambda cv, s: cv.PSNR(s.image(), s.image()), depths=(U8, F32))],
    tolerance=_SUMS,
    route=Route(lambda call: call["R"] > 0, flat_as_row=True),
)

NORMALIZE = Support(
    ALL_DEPTHS,
    None,
    [
        Example(lambda cv, s: cv.normalize(s.image(), None, 0, 255, NORM_MINMAX, CV_8U)),
        Example(lambda cv, s: cv.normalize(s.image(), None, 1, 0, NORM_MINMAX, CV_32F, s.mask()), channels=_GRAY),
        Example(lambda cv, s: cv.normalize(s.image(), None, 1, 0, NORM_L1, CV_32F, s.mask())),
        Example(lambda cv, s: cv.normalize(s.image(), None, 100, 0, NORM_INF), depths=_SMALL),
        Example(lambda cv, s: cv.normalize(s.image(), None, 3000, 0, NORM_L2), depths=(U8, F32, F64), channels=(3,)),
    ],
    "NORM_INF, NORM_L1, NORM_L2 and NORM_MINMAX",
    _SUMS,
    [_SKIPS_NAN],
    route=Route(lambda call: is_finite(call["src"]), in_place=True, flat_as_is=True),
    tensors=Tensors.ALIKE,
)

REDUCE = Support(
    ALL_DEPTHS,
    None,
    [
        Example(lambda cv, s: cv.reduce(s.image(), 0, REDUCE_SUM, dtype=CV_32S), depths=(U8, S8)),
        Example(lambda cv, s: cv.reduce(s.image(), 1, REDUCE_SUM2, dtype=CV_64F), depths=(U16, S16, S32, F32, F64)),
        Example(lambda cv, s: cv.reduce(s.image(), 0, REDUCE_AVG), depths=(U8, S8, F32, F64)),
        Example(lambda cv, s: cv.reduce(s.image(), 1, REDUCE_L1, dtype=CV_32F)),
        Example(lambda cv, s: cv.reduce(s.image(), 0, REDUCE_L2, dtype=CV_32F)),
        Example(lambda cv, s: cv.reduce(s.image(), 0, REDUCE_MIN)),
        Example(lambda cv, s: cv.reduce(s.image(), 1, REDUCE_MAX), depths=(S16, S32, F32, F64), channels=(1, 3)),
    ],
    "REDUCE_SUM, REDUCE_SUM2, REDUCE_AVG, REDUCE_MIN, REDUCE_MAX, REDUCE_L1 and REDUCE_L2, along `dim`",
    _SUMS,
    [
        "Sums are exact or in float64 until they are stored, and int32 results saturate.",
        "REDUCE_MIN and REDUCE_MAX skip NaN.",
        "Any depth can be reduced to any other that holds the result; cv2 takes only some pairs.",
    ],
    route=Route(_reduction_agrees),
    tensors=Tensors.ALONG_AN_AXIS,
)
