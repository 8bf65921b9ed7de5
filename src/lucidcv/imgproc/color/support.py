"""What the colour conversions take, and how closely they follow cv2."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ... import constants
from ...dispatch import Example, Support, Tolerance
from ...dispatch.samples import Samples
from ...dispatch.support import Arguments, Route
from ...types import F32, U8, U16, DType

# cv2's vector code, its scalar code and IPP round the bytes of these conversions differently.
_HUE = Tolerance(steps=1, relative=2e-6)
# cv2 takes the curves of Lab in floats from splines.
_LAB = Tolerance(relative=5e-4)
_BAYER_TO_GRAY = {getattr(constants, f"COLOR_Bayer{pattern}2GRAY") for pattern in ("BG", "GB", "RG", "GR")}
_FROM_HUE = {
    getattr(constants, f"COLOR_{space}2{order}{span}")
    for space in ("HSV", "HLS")
    for order in ("BGR", "RGB")
    for span in ("", "_FULL")
}


def _converted(
    code: str,
    depths: Sequence[DType] | None = None,
    channels: Sequence[int] = (3,),
    tolerance: Tolerance | None = None,
    source: Callable[[Samples], Any] = Samples.image,
) -> Example:
    return Example(lambda cv, s: cv.cvtColor(source(s), getattr(cv, f"COLOR_{code}")), depths, channels, tolerance)


def _frame(s: Samples) -> Any:
    """An image of a size that all video formats allow."""
    return s.image(size=(s.cols + s.cols % 2, s.rows + -s.rows % 6))


def _spanning(lowest: Sequence[int], highest: Sequence[int]) -> Callable[[Samples], Any]:
    """Images whose channels, if they are floats, fill these ranges."""

    def source(s: Samples) -> Any:
        values = s.values()
        return s.present((lowest + values * np.subtract(highest, lowest)).astype(F32) if s.dtype == F32 else values)

    return source


def _conversion_agrees(call: Arguments) -> bool:
    return not call["hint"] and not (call["src"].dtype == F32 and call["code"] in _FROM_HUE)


_WITH_HUE = _spanning((0, 0, 0), (360, 1, 1))

CVT_COLOR = Support(
    (U8, U16, F32),
    (1, 2, 3, 4),
    [
        _converted("BGR2GRAY", channels=(3, 4)),
        _converted("BGR2RGBA", channels=(3, 4)),
        _converted("GRAY2BGR", channels=(1,)),
        _converted("BGR2YCrCb", channels=(3, 4)),
        _converted("YUV2RGB"),
        _converted("RGB2XYZ", channels=(3, 4)),
        _converted("BGR2HSV", (U8, F32), (3, 4)),
        _converted("HSV2BGR", (U8, F32), tolerance=_HUE, source=_WITH_HUE),
        _converted("BGR2HLS", (U8, F32), (3, 4), _HUE),
        _converted("HLS2RGB", (U8, F32), tolerance=_HUE, source=_WITH_HUE),
        _converted("BGR2Lab", (U8, F32), (3, 4), _LAB),
        _converted("Lab2BGR", (U8, F32), tolerance=_LAB, source=_spanning((0, -127, -127), (100, 127, 127))),
        _converted("YUV2BGR_NV12", (U8,), (1,), source=_frame),
        _converted("YUV2RGBA_I420", (U8,), (1,), source=_frame),
        _converted("YUV2BGR_YUY2", (U8,), (2,), source=_frame),
        _converted("BGR2YUV_I420", (U8,), (3, 4), source=_frame),
        _converted("BayerRGGB2BGR", (U8, U16), (1,)),
        _converted("BayerGBRG2GRAY", (U8, U16), (1,)),
    ],
    modes="among BGR, RGB, their alpha forms and gray; to and from HSV, HLS (also _FULL), YCrCb, YUV, XYZ and Lab; "
    "from NV12, NV21, I420, YV12, YUY2, UYVY, YVYU and Bayer (bilinear); to I420 and YV12",
    tolerance=Tolerance(relative=5e-7),
    differences=[
        "From HSV, and to and from HLS, cv2 rounds some bytes differently in the last pixels of a row, and with IPP "
        "for the `_FULL` codes. Here a colour converts alike wherever it lies, within 1 of cv2's result.",
        "A negative float hue wraps around the circle; in cv2 only in those last pixels.",
    ],
    route=Route(_conversion_agrees, agrees_if_older=lambda call: call["code"] not in _BAYER_TO_GRAY),
)
