"""UMat's methods that convert and fill. cv2.UMat lacks them, so NumPy stands in on the host."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..errors import BadArgument, BadType
from ..expression.nodes import either, parameter
from ..expression.numbers import number, saturated
from ..expression.ops import cast, fma, saturate
from ..expression.ufuncs import converted
from ..types import F32, F64, DType, HostArray, depth_dtype, storable
from ..varying import derivable
from .array import UMat
from .calls import device_call
from .construction import host_resident
from .destination import deliver
from .elementwise import check_mask, evaluate, load, load_mask
from .storage import download, filled, host_array, is_absent


def _astype_on_host(umat: UMat, dtype: Any) -> UMat:
    with np.errstate(all="ignore"):
        return host_resident(download(umat).astype(storable(dtype)))


@device_call("UMat.astype", _astype_on_host)
def astype(umat: UMat, dtype: Any) -> UMat:
    return evaluate(converted(load(umat), storable(dtype)), shape=umat.shape)


def _scaling_type(source: DType, target: DType) -> DType:
    """The precision that OpenCV scales in."""
    both_wide_integers = all(dtype.kind in "iu" and dtype.itemsize >= 4 for dtype in (source, target))
    return F64 if both_wide_integers or 8 in (source.itemsize, target.itemsize) else F32


def _check_factors(*factors: Any) -> None:
    if not all(isinstance(factor, int | float | np.integer | np.floating) for factor in factors):
        raise BadType(f"alpha and beta must be numbers, not {factors!r}; the order is (rtype, alpha, beta, dst)")


def _convert_on_host(umat: UMat, rtype: int, alpha: float, beta: float, dst: Any) -> UMat:
    _check_factors(alpha, beta)
    values, dtype = download(umat), depth_dtype(rtype, umat.dtype)
    if (alpha, beta) != (1, 0):
        work = _scaling_type(umat.dtype, dtype)
        wide = F64 if work == F32 else np.longdouble  # so that only the sum is rounded
        with np.errstate(all="ignore"):
            values = (values.astype(work).astype(wide) * work.type(alpha) + work.type(beta)).astype(work)
    return deliver(host_resident(saturated(values, dtype)), dst)


@device_call("UMat.convertTo", _convert_on_host)
def convert_to(umat: UMat, rtype: int, alpha: float, beta: float, dst: Any) -> UMat:
    _check_factors(alpha, beta)
    value, dtype = load(umat), depth_dtype(rtype, umat.dtype)
    work = _scaling_type(umat.dtype, dtype)
    scaled = saturate(fma(cast(value, work), number(alpha, work), number(beta, work)), dtype)
    return evaluate(either((alpha, beta) == (1, 0), saturate(value, dtype), scaled), dst, shape=umat.shape)


@derivable
def _pixel(value: Any, channels: int, dtype: DType) -> HostArray:
    """One number for all channels, or a few that are padded with zeros, saturated to `dtype`."""
    given = host_array(value, "value")
    if given.size > max(channels, 4) or not given.size:
        raise BadArgument(f"value must be a number, or one for each of {channels} channels, not {given.size}")
    if given.ndim:
        given = np.pad(given.ravel(), (0, channels))[:channels]
    return saturated(given.astype(F64) if given.dtype.kind == "f" else given, dtype)


def _set_on_host(umat: UMat, value: Any, mask: Any) -> UMat:
    layout = umat._layout
    values = download(umat).reshape(*layout.pixels, layout.channels)
    selected: Any = True
    if not is_absent(mask):
        mask = host_resident(host_array(mask, "mask"))
        check_mask(mask.dtype, mask._layout.pixels, mask._layout.channels, layout.pixels, layout.channels)
        selected = download(mask).reshape(*mask._layout.pixels, -1) != 0
    pixel = _pixel(value, layout.channels, umat.dtype)
    return filled(umat, np.where(selected, pixel, values).reshape(umat.shape))


@device_call("UMat.setTo", _set_on_host)
def set_to(umat: UMat, value: Any, mask: Any) -> UMat:
    layout = umat._layout
    selected = load_mask(mask, layout.pixels, layout.channels)
    pixel = parameter(_pixel(value, layout.channels, umat.dtype), umat.dtype)
    return evaluate(pixel, umat, shape=umat.shape, mask=selected)
