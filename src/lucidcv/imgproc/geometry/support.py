"""What the geometric transforms take, and how closely they follow cv2."""

from __future__ import annotations

from ...dispatch import Example, Support, Tolerance
from ...dispatch.support import IMAGE_DEPTHS
from ...types import U8

_FLOAT_SUMS = Tolerance(relative=1e-6)
_ROUNDED_FLOAT_SUMS = Tolerance(steps=1, relative=1e-6)

RESIZE = Support(
    IMAGE_DEPTHS,
    None,
    [
        Example(lambda cv, s: cv.resize(s.image(), (45, 31)), depths=[U8], tolerance=_FLOAT_SUMS),
        Example(lambda cv, s: cv.resize(s.image(), None, fx=1.7, fy=0.6)),
        Example(lambda cv, s: cv.resize(s.image(), (90, 31), interpolation=cv.INTER_NEAREST), tolerance=Tolerance()),
        Example(lambda cv, s: cv.resize(s.image(), (29, 70), interpolation=cv.INTER_CUBIC)),
        Example(lambda cv, s: cv.resize(s.image(), (24, 17), interpolation=cv.INTER_AREA), tolerance=_FLOAT_SUMS),
        Example(lambda cv, s: cv.resize(s.image(), (81, 40), interpolation=cv.INTER_LANCZOS4)),
        Example(
            lambda cv, s: cv.resize(s.image(), (56, 38), interpolation=cv.INTER_LINEAR_EXACT), tolerance=_FLOAT_SUMS
        ),
        Example(
            lambda cv, s: cv.resize(s.image(), (50, 99), interpolation=cv.INTER_NEAREST_EXACT), tolerance=Tolerance()
        ),
    ],
    modes="nearest, linear, cubic, area, Lanczos, linear exact, nearest exact. 8U is exact except in cubic",
    tolerance=_ROUNDED_FLOAT_SUMS,
)

PYR_DOWN = Support(
    IMAGE_DEPTHS,
    None,
    [
        Example(lambda cv, s: cv.pyrDown(s.image())),
        Example(lambda cv, s: cv.pyrDown(s.image(), dstsize=(s.cols // 2, s.rows // 2), borderType=cv.BORDER_WRAP)),
    ],
    modes="every border but constant",
    tolerance=_FLOAT_SUMS,
    differences=["With a `dstsize` wider than the default, cv2 centres the last column a pixel too far left."],
)

PYR_UP = Support(
    IMAGE_DEPTHS,
    None,
    [
        Example(lambda cv, s: cv.pyrUp(s.image())),
        Example(lambda cv, s: cv.pyrUp(s.image(), dstsize=(2 * s.cols - 1, 2 * s.rows + 1))),
    ],
    tolerance=_FLOAT_SUMS,
    differences=["From a single column to a `dstsize` of three, cv2 leaves the third undefined. Here it is a copy."],
)
