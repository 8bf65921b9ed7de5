"""What the denoising functions take, and how closely they follow cv2."""

from __future__ import annotations

from ..dispatch import Example, Support
from ..dispatch.support import UP_TO_FOUR, Arguments, Route
from ..types import U8, U16

#: The longest sides of the two windows on the device. With them, the distance of two patches fits 32 bits.
LONGEST_TEMPLATE, LONGEST_SEARCH = 63, 255

_WINDOWS = f"a template window up to {LONGEST_TEMPLATE} and a search window up to {LONGEST_SEARCH}"


def _agrees(call: Arguments) -> bool:
    template, search = call["templateWindowSize"] or 1, call["searchWindowSize"] or 1
    return bool(0 < template <= LONGEST_TEMPLATE and 0 < search <= LONGEST_SEARCH)


def _saves(call: Arguments) -> tuple[float, float]:
    offsets = (call["searchWindowSize"] or 21) ** 2
    return 0.1 * offsets, 0.2 * offsets


# The strengths are high, as otherwise no two patches of noise would be alike.
FAST_NL_MEANS_DENOISING = Support(
    (U8, U16),
    UP_TO_FOUR,
    [
        Example(lambda cv, s: cv.fastNlMeansDenoising(s.image(), None, 60, 7, 21), [U8], [1]),
        Example(lambda cv, s: cv.fastNlMeansDenoising(s.image(), h=70, searchWindowSize=5), [U8], [2, 4]),
        Example(lambda cv, s: cv.fastNlMeansDenoising(s.image(), [2e4, 3e4, 9e3], None, 3, 5, cv.NORM_L1), [U16], [3]),
    ],
    f"one `h`, or one for each channel; NORM_L2 (8U) and NORM_L1; {_WINDOWS}",
    route=Route(_agrees, _saves, parameters=("src", "dst", "h", "templateWindowSize", "searchWindowSize")),
)
FAST_NL_MEANS_DENOISING_COLORED = Support(
    (U8,),
    (3, 4),
    [Example(lambda cv, s: cv.fastNlMeansDenoisingColored(s.image(), None, 40, 30, 7, 9))],
    _WINDOWS,
    route=Route(_agrees, _saves),
)
