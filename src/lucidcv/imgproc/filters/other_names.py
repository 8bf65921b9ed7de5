"""The filters that cv2 also has under other names."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...constants import BORDER_DEFAULT, BORDER_REPLICATE, CV_16S
from ...dispatch import Example, Support, operation
from ...dispatch.arguments import real, whole
from ...dispatch.support import Route
from ...errors import BadArgument
from ...types import F32, U8
from ...umat import Array, as_umat
from ...umat.destination import deliver
from .linear import Sobel, filter2D, read_kernel
from .support import FILTER_2D

SPATIAL_GRADIENT = Support(
    (U8,),
    (1,),
    [
        Example(lambda cv, s: cv.spatialGradient(s.image())),
        Example(lambda cv, s: cv.spatialGradient(s.image(), borderType=cv.BORDER_REPLICATE)),
    ],
    route=Route(lambda call: call["dx"] is None and call["dy"] is None),
)
FILTER_2D_P = replace(
    FILTER_2D,
    examples=[Example(lambda cv, s: cv.filter2Dp(s.image(), np.eye(3, dtype=F32), scale=0.25, shift=1))],
    route=Route(lambda call: call["anchorX"] == call["anchorY"] == -1 and call["kernel"].ndim == 2),
)


@operation(SPATIAL_GRADIENT)
def spatialGradient(
    src: Array, dx: Array | None = None, dy: Array | None = None, ksize: int = 3, borderType: int = BORDER_DEFAULT
) -> tuple[Array, Array]:
    """Sobel's derivatives along rows and along columns, as int16."""
    if whole(ksize, "ksize") != 3 or whole(borderType, "borderType") not in (BORDER_DEFAULT, BORDER_REPLICATE):
        raise BadArgument(f"ksize must be 3 and the border default or replicated, not {ksize} and {borderType}")
    image = as_umat(src, "src")
    across, down = (as_umat(Sobel(image, CV_16S, *order, borderType=borderType)) for order in ((1, 0), (0, 1)))
    return deliver(across, dx), deliver(down, dy)


@operation(FILTER_2D_P)
def filter2Dp(
    src: Array,
    kernel: Array,
    dst: Array | None = None,
    anchorX: int = -1,
    anchorY: int = -1,
    borderType: int = BORDER_DEFAULT,
    ddepth: int = -1,
    scale: float = 1,
    shift: float = 0,
) -> Array:
    """`filter2D`, with a factor for the kernel."""
    weights = read_kernel(kernel) * real(scale, "scale")
    return filter2D(src, ddepth, weights, dst, (anchorX, anchorY), real(shift, "shift"), borderType)
