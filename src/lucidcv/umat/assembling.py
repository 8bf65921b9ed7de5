"""NumPy's functions that make an array like another, or out of several."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..errors import BadArgument, BadType
from ..types import storable
from .base import AnyUMat, BaseUMat, empty
from .folding import axis_index
from .indexing import assign, view
from .transfers import host_array


def empty_like(prototype: Any, dtype: Any = None, *, shape: Any = None) -> AnyUMat:
    lengths = prototype.shape if shape is None else np.broadcast_shapes(shape)
    return empty(lengths, prototype.dtype if dtype is None else storable(dtype))


def full_like(a: Any, fill_value: Any, dtype: Any = None, *, shape: Any = None) -> AnyUMat:
    result = empty_like(a, dtype, shape=shape)
    if result.size:
        assign(result, ..., fill_value)
    return result


def zeros_like(a: Any, dtype: Any = None, *, shape: Any = None) -> AnyUMat:
    return full_like(a, 0, dtype, shape=shape)


def ones_like(a: Any, dtype: Any = None, *, shape: Any = None) -> AnyUMat:
    return full_like(a, 1, dtype, shape=shape)


def concatenate(arrays: Sequence[Any], /, axis: Any = 0) -> AnyUMat:
    parts = _parts(arrays)
    if axis is None:
        parts, axis = [part.reshape(-1) for part in parts], 0
    first = parts[0].shape
    axis = axis_index(axis, len(first))
    before, after = first[:axis], first[axis + 1 :]
    for part in parts:
        if (part.ndim, part.shape[:axis], part.shape[axis + 1 :]) != (len(first), before, after):
            raise BadArgument(f"arrays of the shapes {first} and {part.shape} cannot be joined along axis {axis}")
    dtype = np.result_type(*{part.dtype for part in parts})
    result, start = empty((*before, sum(part.shape[axis] for part in parts), *after), dtype), 0
    for part in parts:
        end = start + part.shape[axis]
        if part.size:
            assign(view(result, (*[slice(None)] * axis, slice(start, end))), ..., part)
        start = end
    return result


def stack(arrays: Sequence[Any], axis: int = 0) -> AnyUMat:
    parts = _parts(arrays)
    if len({part.shape for part in parts}) > 1:
        shapes = " and ".join(map(str, [*dict.fromkeys(part.shape for part in parts)][:2]))
        raise BadArgument(f"arrays of the shapes {shapes} cannot be stacked; give them one shape")
    axis = axis_index(axis, parts[0].ndim + 1)
    return concatenate([part[(*[slice(None)] * axis, None)] for part in parts], axis)


def vstack(tup: Sequence[Any]) -> AnyUMat:
    return concatenate(_with_rows(tup))


def hstack(tup: Sequence[Any]) -> AnyUMat:
    parts = _parts(tup)
    return concatenate(parts, int(parts[0].ndim > 1))


def dstack(tup: Sequence[Any]) -> AnyUMat:
    return concatenate([part[..., None] if part.ndim == 2 else part for part in _with_rows(tup)], 2)


def _with_rows(arrays: Any) -> list[Any]:
    return [part[None] if part.ndim == 1 else part for part in _parts(arrays)]


def _parts(arrays: Any) -> list[Any]:
    if not isinstance(arrays, list | tuple | BaseUMat) or not len(arrays):  # type: ignore[arg-type]
        raise BadType("give a list or tuple of at least one array")
    return [part if isinstance(part, BaseUMat) else host_array(part) for part in arrays]  # type: ignore[union-attr]
