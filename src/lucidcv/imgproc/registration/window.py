"""The window that is used with phase correlation."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...constants import CV_32F, CV_64F
from ...dispatch.arguments import one_of, pair
from ...dispatch.host import require_cv2
from ...dispatch.naming import named
from ...types import F32, F64, HostArray
from ...umat import Array, UMat
from ...umat.destination import deliver, fitting
from ...umat.transfers import is_foreign_umat

_LONGEST_WINDOW = 2**24


@named
def createHanningWindow(winSize: Sequence[int], type: int, dst: Array | None = None) -> Array:
    """The square root of a Hann window of (width, height), which fades an image out towards its edges."""
    cols, rows = pair(winSize, "winSize", 2, _LONGEST_WINDOW)
    dtype = one_of(type, "type", {CV_32F: F32, CV_64F: F64}, "CV_32F or CV_64F")
    down, along = (_half_sine(side).astype(dtype) for side in (rows, cols))
    if is_foreign_umat(dst):  # only cv2 can write to its own
        return require_cv2("a cv2.UMat as dst").createHanningWindow(winSize, type, dst)
    if isinstance(dst, UMat):
        return deliver(UMat(down[:, None] * along), dst)
    if dst is None or fitting(dst, (rows, cols), dtype) is None:
        return down[:, None] * along
    np.multiply(down[:, None], along, out=np.atleast_3d(dst)[..., 0])
    return dst


def _half_sine(length: int) -> HostArray:
    steps = np.arange(length)
    return np.sin(np.pi / (length - 1) * np.minimum(steps, steps[::-1]))
