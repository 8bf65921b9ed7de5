"""What the image statistics support."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...constants import (
    CV_32F,
    CV_32S,
    CV_64F,
    TM_CCOEFF,
    TM_CCOEFF_NORMED,
    TM_CCORR,
    TM_CCORR_NORMED,
    TM_SQDIFF,
    TM_SQDIFF_NORMED,
)
from ...dispatch import Example, Route, Support, Tolerance
from ...dispatch.routing import is_finite
from ...dispatch.samples import Samples
from ...dispatch.support import UP_TO_FOUR, Arguments, Tensors, never
from ...types import F32, F64, S16, S32, S64, U8, U16

_GRAY = (1,)
_ROUNDING = Tolerance(relative=1e-6)
_COUNTED = (U8, U16, F32)


def _range(s: Samples) -> list[float]:
    """Most of the values that a sample holds."""
    top = 1 if s.dtype == F32 else np.iinfo(s.dtype).max
    return [0.1 * top, 0.9 * top]


def _histogram(s: Samples, cols: int, rows: int) -> Any:
    return s.present(s.values(F32, 1, (cols, rows)))


def _counts_agree(call: Arguments) -> bool:
    """cv2 crashes on a negative number of bins."""
    return min(call["histSize"]) > 0 and all(map(is_finite, call["images"]))


CALC_HIST = Support(
    _COUNTED,
    None,
    [
        Example(lambda cv, s: cv.calcHist([s.image()], [0], None, [256], [0, 256]), (U8,), _GRAY),
        Example(lambda cv, s: cv.calcHist([s.image(), s.image()], [3, 0], None, [90, 100], _range(s) * 2), (U8,), (3,)),
        Example(lambda cv, s: cv.calcHist([s.image()], [1], s.mask(), [30], _range(s)), channels=(2,)),
    ],
    "Uniform bins, in any number of dimensions",
    route=Route(_counts_agree, agrees_if_older=lambda call: len(call["histSize"]) > 1),
)

CALC_BACK_PROJECT = Support(
    _COUNTED,
    None,
    [
        Example(
            lambda cv, s: cv.calcBackProject([s.image()], [2, 0], _histogram(s, 7, 5), _range(s) * 2, 300),
            channels=(3,),
        )
    ],
    "Uniform bins, in any number of dimensions",
    differences=["A histogram of three axes is read as such; cv2 needs `cv2.Mat(hist, wrap_channels=False)` for that."],
    route=Route(
        lambda call: (
            call["hist"].ndim == len(call["channels"]) < 3 and all(map(is_finite, [call["hist"], *call["images"]]))
        )
    ),
)

EQUALIZE_HIST = Support((U8,), _GRAY, [Example(lambda cv, s: cv.equalizeHist(s.image()))], route=Route())


def _clahe_agrees(call: Arguments) -> bool:
    """cv2 checks neither its tiles nor its bit shift, and keeps a bin's limit in 32 bits."""
    limit, (across, down), shift = call["self"]._settings.values()
    rows, cols = call["src"].shape[:2]
    return bool(across <= cols and down <= rows and not shift and limit * rows * cols < 2**37)


def _clahe_saves(call: Arguments) -> tuple[float, float]:
    """The GPU's is an estimate. cv2 goes through each tile's levels, which with 16 bits outnumber its pixels."""
    image, (across, down) = call["src"], call["self"].getTilesGridSize()
    return 1 + across * down * 256**image.itemsize / image.size, 0.7 * (image.dtype == U8)


CLAHE_APPLY = Support(
    (U8, U16),
    _GRAY,
    [
        Example(lambda cv, s: cv.createCLAHE(2.5, (4, 3)).apply(s.image()), (U8,)),
        Example(lambda cv, s: cv.createCLAHE(40, (2, 1)).apply(s.image()), (U16,)),
    ],
    route=Route(_clahe_agrees, _clahe_saves),
)

_INTEGRATED = (U8, U16, S16, F32, F64)
_INTEGRAL_DIFFERENCES = [
    "A float32 result is the true sum, rounded once; cv2 adds in float32, and drifts on large images.",
    "Any depth can be summed into CV_32F, and any integer depth into CV_32S; cv2 takes only some pairs.",
]
_INTEGRAL_ROUTE = Route(lambda call: CV_32F not in (call["sdepth"], call.get("sqdepth")))

INTEGRAL = Support(
    _INTEGRATED,
    None,
    [
        Example(lambda cv, s: cv.integral(s.image()), (U8,), (1, 3)),
        Example(lambda cv, s: cv.integral(s.image(), sdepth=CV_32F), (F32,), _GRAY, Tolerance(relative=1e-5)),
        Example(lambda cv, s: cv.integral(s.image(), sdepth=CV_64F), (S16, F64), (1, 2)),
    ],
    tolerance=Tolerance(relative=1e-14),
    differences=_INTEGRAL_DIFFERENCES,
    route=_INTEGRAL_ROUTE,
)

INTEGRAL2 = Support(
    _INTEGRATED,
    None,
    [
        Example(lambda cv, s: cv.integral2(s.image(), sqdepth=CV_32S), (U8,), _GRAY),
        Example(lambda cv, s: cv.integral2(s.image()), (U8, U16, F32), (1, 3)),
    ],
    tolerance=Tolerance(relative=1e-14),
    differences=_INTEGRAL_DIFFERENCES,
    route=_INTEGRAL_ROUTE,
)


def _moments_differ(ours: dict[str, Any], theirs: dict[str, Any]) -> str:
    """Central moments are small differences of large ones, so they are compared on the scale of those."""
    for name, value in theirs.items():
        order = sum(map(int, name[-2:]))
        scale = max(np.abs(theirs[f"m{order - y}{y}"]).max() for y in range(order + 1))
        scale /= np.abs(theirs["m00"]).min() ** (order / 2 + 1) if name.startswith("nu") else 1
        if not np.all(np.abs(ours[name] - value) <= 1e-6 * scale):
            return f"{name} is {ours[name]}, not {value}"
    return ""


def _moments_agree(call: Arguments) -> bool:
    """A contour, or an image without negative pixels."""
    array = call["array"]
    return bool(array.ndim == 3 or array.dtype.kind == "u" or array.min() >= 0)


MOMENTS = Support(
    (U8, U16, S16, S32, S64, F32, F64),
    (1, 2),
    [
        Example(lambda cv, s: cv.moments(s.mask(), True), (U8,), _GRAY, judge=_moments_differ),
        Example(lambda cv, s: cv.moments(s.image()), _INTEGRATED, _GRAY, judge=_moments_differ),
    ],
    "Gray images; contours of int32 or float32 points are computed on the host",
    _ROUNDING,
    route=Route(_moments_agree),
)


def _match(method: int, mask: Callable[[Samples], Any] = lambda _: None, **types: Any) -> Example:
    return Example(lambda cv, s: cv.matchTemplate(s.image(), s.image(size=(7, 10)), method, mask=mask(s)), **types)


def _scores_agree(call: Arguments) -> bool:
    """Where either picture is flat, TM_CCOEFF is 0 throughout, and cv2 gives its rounding errors."""
    pictures = (call["templ"], call["image"]) if call["method"] == TM_CCOEFF else ()
    return call["mask"] is None and all((picture != picture[0, 0]).any() for picture in pictures)


MATCH_TEMPLATE = Support(
    (U8, F32),
    UP_TO_FOUR,
    [
        _match(TM_CCOEFF, lambda s: s.image(F32, size=(7, 10)), depths=(F32,), channels=(3,)),
        _match(TM_SQDIFF_NORMED, lambda s: s.present(s.values(U8, 1, (7, 10)) // 128), depths=(U8,), channels=(3,)),
        *(_match(method, channels=_GRAY) for method in (TM_SQDIFF, TM_SQDIFF_NORMED, TM_CCORR, TM_CCORR_NORMED)),
        Example(
            lambda cv, s: cv.matchTemplate(s.image(size=(40, 60)), s.image(size=(36, 50)), TM_SQDIFF), (U8,), _GRAY
        ),
        _match(TM_CCOEFF, channels=(3,)),
        _match(TM_CCOEFF_NORMED, channels=(1, 3)),
    ],
    "All six methods, with or without a mask",
    Tolerance(relative=1e-3),
    [
        "Products of uint8 add up exactly, where cv2 rounds in a float32 Fourier transform; that sets the tolerance. "
        "On a device without float64, the time grows with the template's area.",
        "With a mask, a flat window scores as it does without one, where cv2 gives NaN or infinity.",
    ],
    route=Route(_scores_agree, lambda _: (10, 0)),
)


def _accumulating(*calls: Callable[[Any, Samples, Any], Any], tensors: Tensors | None = None) -> Support:
    """The record of a function that updates a float image, from a call without a mask and one with."""

    def example(call: Callable[[Any, Samples, Any], Any], depths: Any) -> Example:
        return Example(lambda cv, s: call(cv, s, s.image(F64 if s.dtype == F64 else F32)), depths, (1, 3))

    examples = [example(calls[0], (U8, F64)), example(calls[1], (U16, F32))]
    return Support(
        (U8, U16, F32, F64), None, examples, tolerance=_ROUNDING, route=Route(flat_as_is=True), tensors=tensors
    )


ACCUMULATE = _accumulating(
    lambda cv, s, total: cv.accumulate(s.image(), total),
    lambda cv, s, total: cv.accumulate(s.image(), total, s.mask()),
)
ACCUMULATE_SQUARE = _accumulating(
    lambda cv, s, total: cv.accumulateSquare(s.image(), total),
    lambda cv, s, total: cv.accumulateSquare(s.image(), total, s.mask()),
)
ACCUMULATE_PRODUCT = _accumulating(
    lambda cv, s, total: cv.accumulateProduct(s.image(), s.image(), total),
    lambda cv, s, total: cv.accumulateProduct(s.image(), s.image(), total, s.mask()),
)
ACCUMULATE_WEIGHTED = _accumulating(
    lambda cv, s, total: cv.accumulateWeighted(s.image(), total, 0.3),
    lambda cv, s, total: cv.accumulateWeighted(s.image(), total, 0.05, s.mask()),
    tensors=Tensors.ALIKE,
)

BLEND_LINEAR = Support(
    (U8, F32),
    None,
    [Example(lambda cv, s: cv.blendLinear(s.image(), s.image(), s.image(F32, 1), s.image(F32, 1)), channels=(1, 3))],
    tolerance=_ROUNDING,
    route=Route(agrees_if_older=never),
)
