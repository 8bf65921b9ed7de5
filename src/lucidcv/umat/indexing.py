"""Indexing, assignment and copying, with NumPy's meaning."""

from __future__ import annotations

from math import prod
from typing import Any

import numpy as np

from ..errors import BadArgument, BadIndex, BadType, Unsupported
from ..expression.nodes import Node, parameter
from ..expression.ufuncs import converted
from ..runtime import Device
from ..runtime.selection import choose
from ..runtime.settings import overriding
from ..types import BOOL, DType, HostArray
from ..varying import derivable
from .array import UMat
from .calls import device_call
from .elementwise import evaluate, load
from .layout import Layout
from .storage import as_umat, copy_of, download, empty_on_host, filled, host_array, upload, view_of, wrap
from .store import FEW_CHANNELS


def view(umat: UMat, key: Any) -> UMat:
    """The view that a basic index selects."""
    return relaid(umat, umat._layout.indexed(key))


def relaid(umat: UMat, layout: Layout) -> UMat:
    """Another view of the same memory."""
    result = wrap(umat._block, layout)
    result._partial = layout.size < umat.size or umat.isSubmatrix()
    return result


def broadcast_to(umat: UMat, shape: tuple[int, ...]) -> UMat:
    """A view for reading that repeats `umat` by NumPy's rules."""
    return umat if umat.shape == shape else wrap(umat._block, umat._layout.broadcast(shape))


def is_basic(key: Any) -> bool:
    """Whether NumPy would answer this index with a view."""
    parts = key if isinstance(key, tuple) else (key,)
    selects = (UMat, np.ndarray, list, tuple, range, bool, np.bool_)
    return not any(isinstance(part, selects) and not is_integer(part) for part in parts)


def is_integer(value: Any) -> bool:
    """Whether `value` is a UMat that stands for one whole number, as `u[y, x]` does."""
    return isinstance(value, UMat) and not value.ndim and value.dtype.kind in "iu"


def reshape(umat: UMat, shape: tuple[int, ...]) -> UMat:
    if not all(isinstance(length, int | np.integer) for length in shape):
        raise BadType(f"UMat.reshape: a shape is made of whole numbers, not {shape!r}")
    known = prod(int(length) for length in shape if length != -1)
    full = tuple(umat.size // known if length == -1 and known else int(length) for length in shape)
    if prod(full) != umat.size or shape.count(-1) > 1 or min(full, default=0) < 0:
        raise BadArgument(f"UMat.reshape: an array of shape {umat.shape} cannot take the shape {shape}")
    layout = umat._layout.reshaped(full)
    return reshape(copy(umat), full) if layout is None else relaid(umat, layout)


def copy(umat: UMat) -> UMat:
    if umat._device is None:
        return filled(empty_on_host(umat.shape, umat.dtype), download(umat))
    return _copy(umat)


def to_device(umat: UMat, device: Any) -> UMat:
    target: Device = choose(getattr(device, "_device", device), "UMat.to_device").device
    if umat._device is target:
        return umat
    with overriding(device=target):
        return upload(download(umat))


def assign(umat: UMat, key: Any, value: Any) -> None:
    if umat._device is None:
        _assign_on_host(umat, key, value)
    elif is_basic(key):
        _assign_view(umat if key is Ellipsis else view(umat, key), value)
    else:
        _assign_selection(umat, key, value)


def _assign_on_host(umat: UMat, key: Any, value: Any) -> None:
    array = download(umat)
    try:
        array[_host_key(key)] = download(value) if isinstance(value, UMat) else value
    except IndexError as failure:
        raise BadIndex(str(failure)) from None
    except (TypeError, ValueError, OverflowError) as failure:
        raise BadArgument(f"cannot assign this value: {failure}") from None
    filled(umat, array)


def _select_on_host(umat: UMat, key: Any) -> UMat:
    try:
        selected = np.asarray(download(umat)[_host_key(key)])
    except IndexError as failure:
        raise BadIndex(str(failure)) from None
    return filled(empty_on_host(selected.shape, selected.dtype), selected)


def _host_key(key: Any) -> Any:
    if isinstance(key, tuple):
        return tuple(map(_host_key, key))
    return download(key) if isinstance(key, UMat) else key


@device_call("UMat.copy", lambda umat: _select_on_host(umat, ...))
def _copy(umat: UMat) -> UMat:
    return evaluate(load(umat), shape=umat.shape) if umat._pending else copy_of(umat)


@device_call("UMat[indices]", _select_on_host, replay=False)
def select(_umat: UMat, _key: Any) -> UMat:
    """The copy that an index with arrays selects."""
    raise Unsupported("the device indexes with integers and slices only")


@device_call("UMat[...] = value", lambda target, value: _assign_on_host(target, ..., value))
def _assign_view(target: UMat, value: Any) -> None:
    if not isinstance(value, UMat):
        value = _converted(value, target.dtype)
        if not _is_pixel(value, target) and value.shape == target.shape:
            filled(target, value)
            return
    elif not (value._pending or target._pending) and view_of(value) == view_of(target):
        return  # `u[key] += x` ends by assigning the view to itself
    evaluate(_source(value, target), target, shape=target.shape)


@device_call("UMat[mask] = value", _assign_on_host)
def _assign_selection(target: UMat, key: Any, value: Any) -> None:
    if not isinstance(key, UMat | np.ndarray) or key.dtype != BOOL:
        raise Unsupported("the device assigns through slices and bool masks; make a mask with `mask != 0`")
    if key.shape != target.shape[: key.ndim]:
        raise BadIndex(f"a mask of shape {key.shape} does not match the leading axes of the shape {target.shape}")
    value = value if isinstance(value, UMat) else _converted(value, target.dtype)
    if prod(value.shape[: max(value.ndim - target.ndim + key.ndim, 0)]) != 1:
        raise Unsupported("the device assigns the same value to all that a mask selects; for an image, use copyTo")
    mask = as_umat(key)
    if mask.ndim < target.ndim:
        mask = _with_trailing_axes(mask, target)
    evaluate(_source(value, target), target, shape=target.shape, mask=load(mask))


def _with_trailing_axes(mask: UMat, target: UMat) -> UMat:
    """A mask for the leading axes, as expressions line it up with `target`."""
    few_channels = target.ndim >= 3 and target.shape[-1] <= FEW_CHANNELS
    if few_channels and mask.ndim == 2 == target.ndim - 1:
        return mask
    padded = view(mask, (..., *[None] * (target.ndim - mask.ndim)))
    return padded if few_channels else broadcast_to(padded, target.shape)


@derivable
def _converted(value: Any, dtype: DType) -> HostArray:
    """A host value in another dtype, by NumPy's rules."""
    if isinstance(value, int | float | list | tuple):
        return np.array(value, dtype)
    with np.errstate(all="ignore"):
        return host_array(value, "the value").astype(dtype, copy=False)


def _is_pixel(value: HostArray, target: UMat) -> bool:
    """Whether a host value is few enough numbers to go to a kernel as arguments."""
    channels = target._layout.channels
    return value.size == 1 or (value.shape == (channels,) and channels <= FEW_CHANNELS)


def _source(value: Any, target: UMat) -> Node:
    if not isinstance(value, UMat) and _is_pixel(value, target):
        return parameter(value, target.dtype)
    source = as_umat(value)
    while source.ndim > target.ndim and source.shape[0] == 1:
        source = view(source, 0)
    return converted(load(broadcast_to(source, target.shape)), target.dtype)
