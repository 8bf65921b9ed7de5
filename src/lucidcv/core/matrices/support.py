"""What the functions on matrices and tensors take, and how closely they follow cv2."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...constants import GEMM_2_T
from ...dispatch import Example, Support, Tolerance
from ...dispatch.support import ALL_DEPTHS, FLOAT_DEPTHS, UP_TO_FOUR, Arguments, Route, Tensors

#: Beyond this, cv2's integer results overflow.
LARGEST_WEIGHT = 2**15 - 1

_WEIGHTS = np.array([[0.27, 0.53, 0.13, -0.2, 0.3], [0.35, -0.69, 0.17, 0.1, 0], [0.39, 0.77, 0.19, 0.4, -0.6]])
_MANY_CHANNELS = "The channels of an image count as a third axis, where cv2 refuses them."


def _product_saves(call: Arguments) -> tuple[float, float]:
    """Each element of `src1` meets a row of the result."""
    return 0.001 * call["src2"].shape[0 if call["flags"] & GEMM_2_T else 1], 0


GEMM = Support(
    FLOAT_DEPTHS,
    (1,),
    [
        Example(lambda cv, s: cv.gemm(s.image(), s.image(size=(19, s.cols)), 1, None, 0)),
        Example(
            lambda cv, s: cv.gemm(
                s.image(), s.image(), 0.5, s.image(size=(s.rows, s.rows)), 2, flags=cv.GEMM_2_T | cv.GEMM_3_T
            )
        ),
    ],
    modes="GEMM_1_T, GEMM_2_T, GEMM_3_T",
    tolerance=Tolerance(relative=1e-5),
    route=Route(saves=_product_saves),
)
TRANSFORM = Support(
    ALL_DEPTHS,
    UP_TO_FOUR,
    [
        Example(lambda cv, s: cv.transform(s.image(), _WEIGHTS[:, : s.channels])),
        Example(lambda cv, s: cv.transform(s.image(), _WEIGHTS[:1, : s.channels + 1] / 2)),
    ],
    modes="up to four channels in the result",
    tolerance=Tolerance(steps=1, relative=1e-6),
    tensors=Tensors.ALIKE,
    route=Route(),
)
REDUCE_ARG_MAX = Support(
    ALL_DEPTHS,
    None,
    [
        Example(lambda cv, s: cv.reduceArgMax(s.image(), 0), channels=(1,)),
        Example(lambda cv, s: cv.reduceArgMax(s.image(), -1, lastIndex=True), channels=(1,)),
    ],
    differences=[_MANY_CHANNELS],
    batches=False,
    route=Route(),
    cv2_takes_empty=True,
)
REDUCE_ARG_MIN = replace(
    REDUCE_ARG_MAX,
    examples=[
        Example(lambda cv, s: cv.reduceArgMin(s.image(), 1), channels=(1,)),
        Example(lambda cv, s: cv.reduceArgMin(s.image(), 0, lastIndex=True), channels=(1,)),
    ],
)
FLIP_ND = Support(
    ALL_DEPTHS,
    None,
    [Example(lambda cv, s: cv.flipND(s.image(), -1))],
    cv2_takes_empty=True,
    batches=False,
    route=Route(),
)
TRANSPOSE_ND = Support(
    ALL_DEPTHS,
    None,
    [Example(lambda cv, s: cv.transposeND(s.image(), [1, 0]), channels=(1,))],
    differences=[_MANY_CHANNELS],
    batches=False,
    route=Route(),
    cv2_takes_empty=True,
)
