"""UMat's methods that convert and fill. cv2.UMat lacks them, so on the host NumPy does the work."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..errors import BadArgument, BadType
from ..expression.nodes import Node
from ..expression.numbers import Given, derived, either, number, parameter, saturated
from ..expression.ops import cast, fma, saturate
from ..expression.ufuncs import converted
from ..types import F32, F64, NUMBERS, DType, HostArray, depth_dtype, storable
from .base import AnyUMat, BaseUMat
from .calls import device_call
from .destination import deliver
from .elementwise import check_mask, evaluate, mask_for
from .transfers import as_umat, download, host_array, host_resident, is_absent, is_small_on_host, write_into


def _astype_on_host(umat: BaseUMat, dtype: Any) -> AnyUMat:
    with np.errstate(all="ignore"):
        return host_resident(download(umat).astype(storable(dtype)))


def astype(umat: BaseUMat, dtype: Any) -> AnyUMat:
    return _astype_on_host(umat, dtype) if is_small_on_host(umat) else _astype(umat, dtype)


@device_call("UMat.astype", _astype_on_host, joins_fusion=True)
def _astype(umat: BaseUMat, dtype: Any) -> AnyUMat:
    return evaluate(converted, as_umat(umat), shape=umat.shape, dtype=storable(dtype))


def _scaling_type(source: DType, target: DType) -> DType:
    """The precision that OpenCV scales in."""
    both_wide_integers = all(dtype.kind in "iu" and dtype.itemsize >= 4 for dtype in (source, target))
    return F64 if both_wide_integers or 8 in (source.itemsize, target.itemsize) else F32


def _check_factors(alpha: Any, beta: Any) -> None:
    if not (isinstance(alpha, NUMBERS) and isinstance(beta, NUMBERS)):
        raise BadType(f"alpha and beta must be numbers, not {(alpha, beta)!r}; the order is (rtype, alpha, beta, dst)")


def _convert_on_host(umat: BaseUMat, rtype: int, alpha: float, beta: float, dst: Any) -> AnyUMat:
    _check_factors(alpha, beta)
    values, dtype = download(umat), depth_dtype(rtype, umat.dtype)
    if (alpha, beta) != (1, 0):
        work = _scaling_type(umat.dtype, dtype)
        wide = F64 if work == F32 else np.longdouble  # so that only the sum is rounded
        with np.errstate(all="ignore"):
            values = (values.astype(work).astype(wide) * work.type(alpha) + work.type(beta)).astype(work)
    return deliver(host_resident(saturated(values, dtype)), dst)


@device_call("UMat.convertTo", _convert_on_host, joins_fusion=True)
def convert_to(umat: BaseUMat, rtype: int = -1, alpha: float = 1, beta: float = 0, dst: Any = None) -> AnyUMat:
    _check_factors(alpha, beta)
    dtype = depth_dtype(rtype, umat.dtype)
    return evaluate(_scaled, as_umat(umat), alpha, beta, dst=dst, shape=umat.shape, dtype=dtype)


def _scaled(value: Node, alpha: Given, beta: Given, *, dtype: DType) -> Node:
    work = _scaling_type(value.dtype, dtype)
    scaled = saturate(fma(cast(value, work), number(alpha, work), number(beta, work)), dtype)
    return either(derived(lambda *factors: bool(factors == (1, 0)), alpha, beta), saturate(value, dtype), scaled)


def _pixel(value: Any, channels: int, dtype: DType) -> HostArray:
    """One number for all channels, or a few that are padded with zeros, saturated to `dtype`."""
    given = host_array(value, "value")
    if given.size > max(channels, 4) or not given.size:
        raise BadArgument(f"value must be a number, or one for each of {channels} channels, not {given.size}")
    if given.ndim:
        given = np.concatenate([given.ravel(), np.zeros(channels, given.dtype)])[:channels]
    return saturated(given.astype(F64) if given.dtype.kind == "f" else given, dtype)


def _set_on_host(umat: BaseUMat, value: Any, mask: Any) -> AnyUMat:
    layout = umat._layout
    values = download(umat).reshape(*layout.pixels, layout.channels)
    selected: Any = True
    if not is_absent(mask):
        mask = host_resident(host_array(mask, "mask"))
        check_mask(mask, layout.pixels, layout.channels)
        selected = download(mask).reshape(*mask._layout.pixels, -1) != 0
    pixel = _pixel(value, layout.channels, umat.dtype)
    return write_into(umat, np.where(selected, pixel, values).reshape(umat.shape))


@device_call("UMat.setTo", _set_on_host, joins_fusion=True)
def set_to(umat: BaseUMat, value: Any, mask: Any) -> AnyUMat:
    layout = umat._layout
    selected = mask_for(mask, umat, channels=layout.channels)
    pixel = tuple(_pixel(value, layout.channels, umat.dtype).ravel().tolist())
    return evaluate(parameter, pixel, dst=umat, mask=selected, shape=layout.shape, dtype=layout.dtype)
