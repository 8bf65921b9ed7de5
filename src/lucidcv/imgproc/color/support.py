"""What the colour conversions take, and how closely they follow cv2."""

from ...dispatch import Example, Support, Tolerance
from ...types import F32, U8, U16

CVT_COLOR = Support(
    (U8, U16, F32),
    (1, 3, 4),
    [
        Example(lambda cv, s: cv.cvtColor(s.image(), cv.COLOR_BGR2GRAY), channels=(3, 4)),
        Example(lambda cv, s: cv.cvtColor(s.image(), cv.COLOR_BGR2RGBA), channels=(3, 4)),
        Example(lambda cv, s: cv.cvtColor(s.image(), cv.COLOR_GRAY2BGR), channels=(1,)),
    ],
    tolerance=Tolerance(relative=5e-7),
)
