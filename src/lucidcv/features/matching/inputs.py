"""Reads and checks what the matching functions are given, before anything is allocated."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...dispatch.arguments import real
from ...errors import BadArgument, BadType
from ...integers import INT_MAX
from ...types import BOOL, F32, S8, U8
from ...umat import Array, UMat, host_array
from .metric import Metric

#: Rows are numbered in 32 bits, through a whole collection.
MOST_ROWS = INT_MAX
#: Neighbours in one result, at 8 bytes each.
MOST_RESULTS = 2**29
#: Up to this many elements in a row, bit counts are exact in float32 and the error bounds hold.
WIDEST = 2**20

NO_ROWS = np.empty((0, 0), U8)


def read_descriptors(value: Any, name: str) -> Array:
    """A set of descriptors as rows, left where it lies. None, which detectors give for a blank image, is empty."""
    rows = _array(value, name)
    shape = rows.shape
    if 0 in shape:
        return NO_ROWS
    if len(shape) == 1:
        rows = rows[None]
    elif shape[2:] == (1,):
        rows = rows[:, :, 0]
    elif len(shape) != 2:
        raise BadArgument(f"{name} has the shape {shape}; descriptors are (rows, width), a descriptor to a row")
    if rows.shape[0] > MOST_ROWS or rows.shape[1] > WIDEST:
        raise BadArgument(f"{name} has the shape {shape}; the limits are {MOST_ROWS:,} rows of {WIDEST:,} elements")
    return rows


def check_comparable(metric: Metric, one: Array, one_name: str, other: Array, other_name: str, number: int = 0) -> None:
    """Raise unless `metric` measures between the sets. `other_name` may have a place for its `number`."""
    if one is NO_ROWS or other is NO_ROWS:
        return
    dtype = one.dtype
    if dtype != other.dtype or one.shape[1] != other.shape[1]:
        cure = "they need the same type and width"
    elif metric.binary and dtype != U8:
        cure = "the Hamming norms need uint8; use NORM_L2 for floats"
    elif dtype != F32 and dtype != U8:
        cure = "descriptors are float32 or uint8; convert them with astype(numpy.float32)"
    else:
        return
    raise BadArgument(
        f"{one_name} has rows of {one.shape[1]} {dtype}, and {other_name.format(number)} "
        f"rows of {other.shape[1]} {other.dtype}: {cure}"
    )


def read_mask(value: Any, name: str, queries: Array, train: Array) -> Array | None:
    """The flags of the pairs that may match, or None for all."""
    if value is None:
        return None
    mask = _array(value, name)
    if not mask.size or queries is NO_ROWS or train is NO_ROWS:
        return None
    if mask.dtype not in (U8, S8, BOOL):
        raise BadArgument(f"{name} must be uint8 or bool, not {mask.dtype}")
    shape = (len(queries), len(train))
    if mask.shape not in (shape, (*shape, 1)) and (1, *mask.shape) != shape:
        raise BadArgument(f"{name} has the shape {mask.shape}; it must be queries x train rows, {shape}")
    return mask.reshape(shape)


def read_list(value: Any, name: str) -> Sequence[Any]:
    """A list of arrays, or an array of three axes that stands for one."""
    if isinstance(value, list | tuple):
        return value
    if isinstance(value, UMat | np.ndarray) and value.ndim == 3:
        return list(value)
    raise BadType(f"{name} must be a list of arrays, one for each image, not {type(value).__name__}")


def checked_ratio(ratio: Any) -> float:
    value = real(ratio, "ratio", finite=True)
    if value <= 0:
        raise BadArgument(f"ratio must be above 0, such as 0.75, not {ratio}")
    return value


def check_result_count(count: int, what: str, cure: str) -> None:
    if count > MOST_RESULTS:
        raise BadArgument(f"{what} would hold {count:,} neighbours, and the limit is {MOST_RESULTS:,}; {cure}")


def _array(value: Any, name: str) -> Array:
    if isinstance(value, UMat):
        return value
    if value is None or (type(value).__name__ == "UMat" and (value := value.get()) is None):  # cv2's, if empty
        return NO_ROWS
    return host_array(value, name)
