"""What `dst` means: a fitting array is written, and one that does not fit is replaced."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..errors import BadArgument, BadType
from ..runtime.state import thread
from ..types import DType, storable
from .base import NOTHING, BaseUMat
from .copying import copy_into, rebind
from .transfers import as_umat, download, is_foreign_umat, write_into


def fitting(dst: Any, shape: tuple[int, ...], dtype: DType) -> Any:
    """`dst`, if a result of this shape and dtype goes into it, else None."""
    if dst is None or (isinstance(dst, BaseUMat) and dst._layout is NOTHING):
        return None
    if isinstance(dst, BaseUMat) and dst._layout.shape == shape and dst._layout.dtype == dtype:
        return dst
    if not isinstance(dst, (BaseUMat, np.ndarray)):
        # cv2 takes these for a tiny matrix and replaces it, so many scripts have a stray flag in this place.
        if all(map(_is_number, dst if isinstance(dst, tuple) else (dst,))):
            return None
        hint = "; a cv2.UMat is read-only here, and a pyopencl array needs UMat(array)" if is_foreign_umat(dst) else ""
        raise BadType(f"dst must be a UMat, a NumPy array or None, not {type(dst).__name__}{hint}")
    own, as_row = _without_lone_channel(dst.shape), (1, dst.size) if dst.ndim == 1 else None
    if storable(dst.dtype) != dtype or _without_lone_channel(shape) not in (own, as_row):
        return None
    if isinstance(dst, np.ndarray) and not dst.flags.writeable:
        raise BadArgument("dst is read-only; pass a writeable array, or none")
    return dst


def deliver(result: BaseUMat, dst: Any) -> Any:
    """Put a finished result where the caller asked, and give what the call returns."""
    if dst is None or dst is result:
        return result
    if fitting(dst, result.shape, result.dtype) is None:
        return rebind(dst, result) if isinstance(dst, BaseUMat) else result
    if isinstance(dst, np.ndarray):
        dst[...] = download(result).reshape(dst.shape)
        return result if thread.umats_out else dst
    if result._device is None:
        return write_into(dst, download(result).reshape(dst.shape))
    copy_into(as_umat(dst, "dst"), result)
    return dst


def _is_number(value: Any) -> bool:
    return isinstance(value, float) or (isinstance(value, int) and -(2**63) <= value < 2**63)


def _without_lone_channel(shape: tuple[int, ...]) -> tuple[int, ...]:
    return shape[:2] if shape[2:] == (1,) else shape
