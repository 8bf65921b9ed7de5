"""cv2.UMat's constructors, and pickling."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..errors import BadArgument, BadIndex, BadType
from ..integers import INT_MAX
from ..pickles import opened, versioned
from ..runtime import host_copy
from ..runtime.foreign import is_pyopencl_array
from ..types import HostArray, split_type
from .base import NOTHING, AnyUMat, BaseUMat, empty_anywhere, wrap
from .imported import from_cuda, from_pyopencl
from .indexing import assign, view
from .transfers import download, host_array, write_into

_WHOLE_RANGE = (-INT_MAX - 1, INT_MAX)
FORMS = (
    "UMat(), UMat(array), UMat(rows, cols, type[, s]), UMat((width, height), type[, s]), "
    "UMat(u, rowRange[, colRange]), UMat(u, (x, y, width, height)) and UMat(u, [ranges])"
)


def construct(*args: Any, usageFlags: int = 0, **kwargs: Any) -> AnyUMat:  # noqa: ARG001 - placement is the driver's
    """The array that cv2.UMat would make of these arguments."""
    if len(args) == 1 and type(args[0]) is np.ndarray and not kwargs:  # the usual call, made for every frame
        return _copied(host_array(args[0], "the source"))
    if not kwargs and (not args or (len(args) == 1 and type(args[0]) is int)):
        return wrap(host_copy.host_block(np.empty(0, np.uint8)), NOTHING)
    if "rows" in kwargs or (args and _is_whole(args[0]) and len(args) + len(kwargs) > 1):
        return _blank(*args, **kwargs)
    if "size" in kwargs or "type" in kwargs or (len(args) > 1 and _is_whole(args[1])):
        return _blank_of_size(*args, **kwargs)
    return _from_array(*args, **kwargs)


def state_of(umat: BaseUMat) -> dict[str, Any]:
    """What a pickle holds: built-in types only, so that it outlives NumPy's and our own internals."""
    if umat._layout is NOTHING:
        return versioned({"dtype": None})
    array = download(umat)
    return versioned({"dtype": array.dtype.str, "shape": array.shape, "data": array.tobytes()})


def from_state(state: dict[str, Any]) -> AnyUMat:
    state = opened(state, "UMat")
    if state["dtype"] is None:
        return construct()
    return _copied(host_array(np.frombuffer(state["data"], state["dtype"]).reshape(state["shape"])))


def _copied(array: HostArray) -> AnyUMat:
    return write_into(empty_anywhere(array.shape, array.dtype), array)


def _from_array(m: Any, rowRange: Any = None, colRange: Any = None, *, roi: Any = None, ranges: Any = None) -> AnyUMat:
    m = from_pyopencl(m) if is_pyopencl_array(m) else m
    if type(m) in (list, tuple) and any(isinstance(part, BaseUMat) for part in m):
        m = np.stack(m)
    if (on_card := from_cuda(m)) is not None:
        m = on_card
    source = m if isinstance(m, BaseUMat) else _copied(host_array(m, "the source"))
    if rowRange is not None and colRange is None and len(rowRange):
        if not _is_whole(rowRange[0]):
            ranges = rowRange
        elif len(rowRange) == 4:
            roi = rowRange
    if roi is not None:
        x, y, width, height = roi
        ranges = [(y, y + height), (x, x + width)]
    elif ranges is None:
        ranges = [_WHOLE_RANGE if pair is None else pair for pair in (rowRange, colRange)][: source.ndim]
        if rowRange is None and colRange is None:
            return source
    if len(ranges) > source.ndim:
        raise BadIndex(f"{len(ranges)} ranges are too many for the shape {source.shape}")
    return view(source, tuple(_slice(pair, length) for pair, length in zip(ranges, source.shape, strict=False)))


def _slice(pair: Any, length: int) -> slice:
    if tuple(pair) in (_WHOLE_RANGE, ()):
        return slice(None)
    start, end = pair
    if not 0 <= start <= end <= length:
        raise BadIndex(f"the range ({start}, {end}) is outside an axis of {length}")
    return slice(start, end)


def _blank_of_size(size: Any, type: int, s: Any = None, *flags: int) -> AnyUMat:
    width, height = size
    return _blank(height, width, type, s, *flags)


def _blank(rows: int, cols: int | None = None, type: int | None = None, s: Any = None, *_: int) -> AnyUMat:
    if not (_is_whole(rows) and _is_whole(cols)) or cols is None or type is None:
        raise BadType(f"the forms are {FORMS}")
    if rows < 0 or cols < 0:
        raise BadArgument(f"the size {cols}x{rows} is negative")
    dtype, channels = split_type(type)
    umat = empty_anywhere((rows, cols, channels) if channels > 1 else (rows, cols), dtype)
    if s is not None and not _is_whole(s):  # cv2 reads a whole number here as usageFlags
        values = np.zeros(max(channels, 4))
        given = np.asarray(s, np.float64).reshape(-1)
        values[: len(given)] = given
        if dtype.kind in "iu":
            values = np.nan_to_num(np.rint(values)).clip(np.iinfo(dtype).min, np.iinfo(dtype).max)
        with np.errstate(over="ignore"):
            assign(umat, ..., values[:channels].astype(dtype))
    return umat


def _is_whole(value: Any) -> bool:
    return isinstance(value, int | np.integer)
