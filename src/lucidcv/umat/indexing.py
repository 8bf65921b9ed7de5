"""Indexing, assignment and copying, with NumPy's meaning."""

from __future__ import annotations

import operator
from math import prod
from typing import Any

import numpy as np

from ..errors import BadArgument, BadIndex, BadType, Unsupported
from ..expression.numbers import parameter
from ..expression.ufuncs import converted
from ..runtime import Device
from ..runtime.selection import choose
from ..runtime.state import forbid_replay, overriding
from ..types import BOOL, INTEGERS, DType, HostArray, storable
from .base import AnyUMat, BaseUMat, coincide, relaid, wrap
from .calls import device_call
from .elementwise import evaluate, unchanged
from .generated import FEW_CHANNELS
from .layout import layout
from .lending import element, for_reading, for_writing, take_back
from .transfers import (
    as_umat,
    download,
    host_array,
    host_resident,
    is_small_on_host,
    is_written_on_host,
    upload,
    write_into,
)

_SELECTING = (BaseUMat, np.ndarray, list, tuple, range, bool, np.bool_)
_WHOLE_NUMBERS = frozenset({int, np.int32, np.int64})


def view(umat: BaseUMat, key: Any) -> AnyUMat:
    """The view that a basic index selects; None for an index that NumPy would answer with a copy."""
    found = umat._layout.indexed(key)
    if found is None:
        parts = key if isinstance(key, tuple) else (key,)
        if any(isinstance(part, _SELECTING) and not is_integer(part) for part in parts):
            return None
        return view(umat, tuple(map(_plain_index, parts)))
    return relaid(umat, *found)


def item_or_view(umat: BaseUMat, key: Any) -> Any:
    """`umat[key]`: a NumPy scalar for one element, a view for any other basic index, and else a copy."""
    if (host := umat._block.host) is not None and _names_one_element(key, umat._layout.shape):
        forbid_replay()
        try:
            return umat._layout.over(host, umat._offset)[key]
        except (IndexError, OverflowError):  # which gets our own message below
            pass
    if (found := umat._layout.indexed(key)) is None:
        if (part := view(umat, key)) is None:
            return _select_on_host(umat, key) if is_small_on_host(umat) else _select(umat, key)
        found = part._layout, part._offset - umat._offset
    if found[0].shape or key is Ellipsis or (isinstance(key, tuple) and any(part is Ellipsis for part in key)):
        return relaid(umat, *found)
    return element(umat, found[1])


def _names_one_element(key: Any, shape: tuple[int, ...]) -> bool:
    if type(key) is tuple:
        return len(key) == len(shape) and _WHOLE_NUMBERS.issuperset(map(type, key))
    return len(shape) == 1 and type(key) in _WHOLE_NUMBERS


def _plain_index(part: Any) -> Any:
    try:
        return part if part is None or part is Ellipsis or type(part) is slice else int(operator.index(part))
    except TypeError:
        raise BadIndex(f"an index is made of integers, slices, `...`, None and arrays, not {part!r}") from None


def broadcast_to(umat: BaseUMat, shape: tuple[int, ...]) -> AnyUMat:
    """A view for reading that repeats `umat` by NumPy's rules."""
    return umat if umat.shape == shape else relaid(umat, umat._layout.broadcast(shape))


def is_integer(value: Any) -> bool:
    """Whether `value` is a UMat without axes that holds a whole number."""
    return isinstance(value, BaseUMat) and not value.ndim and value.dtype.kind in "iu"


def reshape(umat: BaseUMat, shape: tuple[int, ...]) -> AnyUMat:
    for length in shape:
        if not isinstance(length, INTEGERS):
            raise BadType(f"UMat.reshape: a shape is made of whole numbers, not {shape!r}")
    lengths = [*map(int, shape)]
    if -1 in lengths and (known := -prod(lengths)):
        lengths[lengths.index(-1)] = umat.size // known
    full = tuple(lengths)
    if prod(full) != umat.size or min((0, *full)) < 0:
        raise BadArgument(f"UMat.reshape: an array of shape {umat.shape} cannot take the shape {shape}")
    reshaped = umat._layout.reshaped(full)
    return reshape(copy(umat), full) if reshaped is None else relaid(umat, reshaped)


def swap_axes(umat: BaseUMat, one: int, other: int) -> AnyUMat:
    order = [*range(umat.ndim)]
    try:
        order[one], order[other] = order[other], order[one]
    except (IndexError, TypeError):
        raise BadArgument(f"UMat.swapaxes: the shape {umat.shape} has no axes {one!r} and {other!r}") from None
    return relaid(umat, umat._layout.transposed(order))


def reinterpreted(umat: BaseUMat, dtype: Any) -> AnyUMat:
    """The view with another dtype, whose last axis changes its length by NumPy's rule."""
    try:
        wanted = np.dtype(dtype)
        shaped = umat._layout.without_memory(0).view(wanted)
    except (TypeError, ValueError) as failure:
        raise BadArgument(f"UMat.view: {failure}") from None
    if wanted != storable(wanted) or any(distance % wanted.itemsize for distance in (umat._offset, *shaped.strides)):
        raise BadArgument(f"UMat.view: the elements would be byte-swapped or unaligned as {wanted}; view a copy()")
    return wrap(umat._block, layout(shaped.shape, shaped.strides, wanted), umat._offset, umat._is_part)


def copy(umat: BaseUMat) -> AnyUMat:
    if umat._device is None:
        return host_resident(download(umat))
    return _copy(umat)


def to_device(umat: BaseUMat, device: Any) -> AnyUMat:
    target: Device = choose(getattr(device, "_device", device), "UMat.to_device").device
    if umat._device is target:
        return umat
    with overriding(device=target):
        return upload(download(umat))


def assign(umat: BaseUMat, key: Any, value: Any) -> None:
    target = umat if key is Ellipsis else view(umat, key)
    is_from_host = not isinstance(value, BaseUMat) or value._device is None
    if target is not None and (umat._device is None or (is_from_host and is_written_on_host(target))):
        _assign_on_host(target, ..., value)
    elif umat._device is None:
        _assign_on_host(umat, key, value)
    elif target is None:
        _assign_selection(umat, key, value)
    else:
        _assign_view(target, value)


def _assign_on_host(umat: BaseUMat, key: Any, value: Any) -> None:
    key, value = _host_key(key), download(value) if isinstance(value, BaseUMat) else value
    array = for_writing(umat)
    try:
        array[key] = value
    except IndexError as failure:
        raise BadIndex(str(failure)) from None
    except (TypeError, ValueError, OverflowError) as failure:
        raise BadArgument(f"cannot assign this value: {failure}") from None
    finally:
        take_back(umat, array)


def _select_on_host(umat: BaseUMat, key: Any) -> AnyUMat:
    try:
        selected = np.asarray(for_reading(umat)[_host_key(key)])
    except IndexError as failure:
        raise BadIndex(str(failure)) from None
    return host_resident(selected)


def _host_key(key: Any) -> Any:
    if isinstance(key, tuple):
        return tuple(map(_host_key, key))
    return download(key) if isinstance(key, BaseUMat) else key


@device_call("UMat.copy", lambda umat: _select_on_host(umat, ...), joins_fusion=True)
def _copy(umat: BaseUMat) -> AnyUMat:
    return evaluate(unchanged, as_umat(umat), shape=umat.shape)


@device_call("UMat[indices]", _select_on_host, replay=False)
def _select(_umat: BaseUMat, _key: Any) -> AnyUMat:
    """The copy that an index with arrays selects."""
    raise Unsupported("the device indexes with integers and slices only")


@device_call("UMat[...] = value", lambda target, value: _assign_on_host(target, ..., value), joins_fusion=True)
def _assign_view(target: BaseUMat, value: Any) -> None:
    if not isinstance(value, BaseUMat):
        value = _converted(value, target.dtype)
        if not _is_pixel(value, target) and value.shape == target.shape:
            write_into(target, value)
            return
    elif coincide(value, target) and value.dtype == target.dtype:
        return  # `u[key] += x` ends by assigning the view to itself
    _write(target, value)


@device_call("UMat[mask] = value", _assign_on_host, joins_fusion=True)
def _assign_selection(target: BaseUMat, key: Any, value: Any) -> None:
    if not isinstance(key, BaseUMat | np.ndarray) or key.dtype != BOOL:
        raise Unsupported("the device assigns through slices and bool masks; make a mask with `mask != 0`")
    if key.shape != target.shape[: key.ndim]:
        raise BadIndex(f"a mask of shape {key.shape} does not match the leading axes of the shape {target.shape}")
    value = value if isinstance(value, BaseUMat) else _converted(value, target.dtype)
    if prod(value.shape[: max(value.ndim - target.ndim + key.ndim, 0)]) != 1:
        raise Unsupported("the device assigns the same value to all that a mask selects; for an image, use copyTo")
    mask = as_umat(key)
    if mask.ndim < target.ndim:
        mask = _with_trailing_axes(mask, target)
    _write(target, value, mask)


def _with_trailing_axes(mask: BaseUMat, target: BaseUMat) -> AnyUMat:
    """A mask for the leading axes, as expressions line it up with `target`."""
    few_channels = target.ndim >= 3 and target.shape[-1] <= FEW_CHANNELS
    if few_channels and mask.ndim == 2 == target.ndim - 1:
        return mask
    padded = view(mask, (..., *[None] * (target.ndim - mask.ndim)))
    return padded if few_channels else broadcast_to(padded, target.shape)


def _converted(value: Any, dtype: DType) -> HostArray:
    """A host value in another dtype, by NumPy's rules."""
    if isinstance(value, int | float | list | tuple):
        return np.array(value, dtype)
    with np.errstate(all="ignore"):
        return host_array(value, "the value").astype(dtype, copy=False)


def _is_pixel(value: HostArray, target: BaseUMat) -> bool:
    """Whether a host value is few enough numbers to go to a kernel as arguments."""
    channels = target._layout.channels
    return value.size == 1 or (value.shape == (channels,) and channels <= FEW_CHANNELS)


def _write(target: BaseUMat, value: Any, mask: BaseUMat | None = None) -> None:
    if not isinstance(value, BaseUMat) and _is_pixel(value, target):
        formula: Any = parameter
        source = tuple(value.ravel().tolist())
    else:
        formula, array = converted, as_umat(value)
        while array.ndim > target.ndim and array.shape[0] == 1:
            array = view(array, 0)
        source = broadcast_to(array, target.shape)
    evaluate(formula, source, dst=target, mask=mask, shape=target.shape, dtype=target.dtype)
