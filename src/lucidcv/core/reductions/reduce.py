"""reduce: an image to one row or one column."""

from __future__ import annotations

from typing import Any, overload

from ...constants import (
    REDUCE_AVG,
    REDUCE_L1,
    REDUCE_L2,
    REDUCE_LOG_SUM,
    REDUCE_LOG_SUM_EXP,
    REDUCE_MAX,
    REDUCE_MIN,
    REDUCE_PROD,
    REDUCE_SUM,
    REDUCE_SUM2,
)
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import one_of, whole
from ...errors import BadArgument, Unsupported
from ...types import depth_dtype
from ...umat import Array
from . import support
from .totals import Fold, Term, fold_into, partial_column_totals, partial_totals
from .walk import Regions

# cv2 takes any other number for 1, except in its newer reductions.
_EITHER_AXIS = (-1, 1)
_OPERATIONS = {
    REDUCE_SUM: (Term.VALUE, Fold.SUM),
    REDUCE_AVG: (Term.VALUE, Fold.SUM),
    REDUCE_MAX: (Term.VALUE, Fold.LARGEST),
    REDUCE_MIN: (Term.VALUE, Fold.SMALLEST),
    REDUCE_SUM2: (Term.SQUARE, Fold.SUM),
    REDUCE_L1: (Term.MAGNITUDE, Fold.SUM),
    REDUCE_L2: (Term.SQUARE, Fold.SUM),
}


@overload
def reduce(src: Array, dim: int, rtype: int, dst: Array | None = None, dtype: int = -1) -> Array: ...
@overload
def reduce(src: Array, params: Any, dst: Array | None = None) -> Array: ...
@operation(support.REDUCE)  # type: ignore[misc]
def reduce(
    src: Array, dim: Any = None, rtype: Any = None, dst: Array | None = None, dtype: int = -1, *, params: Any = None
) -> Array:
    """`src` reduced by `rtype` to one row (`dim` 0) or one column (`dim` 1), for each channel."""
    if params is not None or type(dim).__name__ == "ReduceParams":
        raise Unsupported("the device reduces along `dim`, not by ReduceParams")
    if whole(rtype, "rtype") in (REDUCE_PROD, REDUCE_LOG_SUM, REDUCE_LOG_SUM_EXP):
        raise Unsupported("the device has no REDUCE_PROD, REDUCE_LOG_SUM or REDUCE_LOG_SUM_EXP")
    term, fold = one_of(rtype, "rtype", _OPERATIONS, "a constant such as REDUCE_SUM or REDUCE_MAX")
    image = read_image(src)
    to_column = whole(dim, "dim", *(_EITHER_AXIS if rtype in (REDUCE_L1, REDUCE_L2) else ())) != 0
    if image.umat.ndim == 1:
        if to_column:
            raise BadArgument(f"an array of one axis is reduced along dim 0, not {dim}")
        image, to_column = Image(image.umat[None]), True
    result = depth_dtype(dtype, image.dtype)
    if result not in support.REDUCE.depths:
        raise Unsupported(f"the device does not reduce to {result}")
    if rtype in (REDUCE_SUM, REDUCE_SUM2) and result.itemsize < 4:
        raise BadArgument(f"a sum would overflow {result}; pass dtype=CV_32S, CV_32F or CV_64F")

    if to_column:
        rows = Regions(image.count, image.cols, 1, down=image.rows)
        partials = partial_totals(image, rows, image.channels, term, fold)
        out = image.output(dst, cols=1, dtype=result)
    else:
        partials = partial_column_totals(image, term, fold)
        out = image.output(dst, rows=1, dtype=result)
    scale = 1 / (image.cols if to_column else image.rows) if rtype == REDUCE_AVG else 1
    fold_into(out, partials, fold, scale=scale, root=rtype == REDUCE_L2, wide_scale=image.dtype.itemsize > 2)
    return out.deliver()
