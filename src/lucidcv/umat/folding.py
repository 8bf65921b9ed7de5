"""Sums, extremes and the places of extremes along any axes of an array, with NumPy's types."""

from __future__ import annotations

import operator
from math import prod
from typing import Any, NamedTuple

import numpy as np

from ..errors import BadArgument, Unsupported
from ..expression.nodes import Node
from ..expression.numbers import Given, number
from ..expression.ops import cast
from ..integers import ceil_div, rounded_up
from ..runtime import Source, current_device, launch
from ..runtime.compiler import no_float64
from ..types import BOOL, F16, F32, F64, S32, S64, U64, DType, storable, unsigned_like
from .base import AnyUMat, BaseUMat, empty, relaid
from .conversion import astype
from .elementwise import evaluate
from .generated import copy_of
from .indexing import reshape
from .transfers import as_umat

_FOLDING = Source(__file__, "folding.cl")

#: A work-item folds this many elements at most, which also keeps the rounding of a float sum small.
_LONGEST_RUN = 128
#: From this many elements after the axis on, there are work-items enough without cutting the axis into runs.
_WIDE = 1 << 15
#: Fewer columns than this would leave most of a work-group idle.
_NARROW = 16
_CPU_LANES = 16
#: A CPU's run where no rounding limits it, and the pieces of a work-group. Timed on Zen 3.
_LONGEST_CPU_RUN = 1024
_PIECES_TOGETHER = 8


class Fold(NamedTuple):
    """What is made of the elements along an axis."""

    kind: str
    #: The type of the extreme's place, if that is the result.
    places: DType | None = None
    last_of_ties: bool = False
    nan_wins: bool = True


SUM, LARGEST, SMALLEST = Fold("SUM"), Fold("LARGEST"), Fold("SMALLEST")


def folded(umat: BaseUMat, axes: tuple[int, ...], fold: Fold, dtype: DType | None = None) -> AnyUMat:
    """`umat` with each of the sorted `axes` folded to the length 1. A sum is added up as `dtype`."""
    if not umat.size or umat.dtype == F16:
        raise Unsupported("the device folds no empty array, and no float16")
    dtype, device = dtype or umat.dtype, current_device()
    if F64 in (dtype, umat.dtype) and not device.has_fp64:
        raise no_float64(device)
    values, places = _as_slabs(umat, axes), None
    while True:
        values, places = _one_pass(values, places, fold, dtype)
        if values.shape[1] == 1:
            shape = tuple(1 if axis in axes else length for axis, length in enumerate(umat.shape))
            return reshape(values if places is None else places, shape)


def _as_slabs(umat: BaseUMat, axes: tuple[int, ...]) -> AnyUMat:
    """The array as (outer, length, inner), with `axes` in the middle and the last two dense."""
    before = range(axes[0])
    after = [axis for axis in range(axes[0], umat.ndim) if axis not in axes]
    shape = tuple(prod(umat.shape[axis] for axis in part) for part in (before, axes, after))
    slabs = reshape(relaid(umat, umat._layout.transposed([*before, *axes, *after])), shape)
    return slabs if slabs[:1]._layout.contiguous else copy_of(slabs)


def _one_pass(values: BaseUMat, places: BaseUMat | None, fold: Fold, dtype: DType) -> tuple[AnyUMat, AnyUMat]:
    outer, length, inner = values.shape
    lanes = _CPU_LANES if current_device().cpu_shaped else 1
    runs = 1 if inner >= _WIDE or length <= _LONGEST_RUN else rounded_up(ceil_div(length, _LONGEST_RUN), lanes)
    # Only a sum's rounding asks for short runs.
    piece_length = lanes * (_LONGEST_RUN if fold is SUM else _LONGEST_CPU_RUN)
    in_pieces = lanes > 1 and inner < _NARROW and length >= piece_length
    runs = length // piece_length * lanes if in_pieces else runs
    width, shape = runs * inner, (outer, runs, inner)
    result, found = empty(shape, dtype), None if fold.places is None else empty(shape, fold.places)
    lanes, slabs_first = lanes if width >= lanes else 1, width < _NARROW <= outer
    kernel = _FOLDING.kernel(
        "fold_axis",
        T=values.dtype,
        FOLDED=unsigned_like(dtype) if fold is SUM and dtype.kind == "i" else dtype,  # whose overflow C defines
        LANES=lanes,
        CONDITION=np.dtype(f"i{values.itemsize}"),
        PLACE=fold.places or S32,
        FOLD=fold.kind,
        FINDS_PLACES=found is not None,
        IS_FIRST_PASS=places is None,
        LAST_OF_TIES=fold.last_of_ties,
        NAN_WINS=fold.nan_wins,
        SLABS_FIRST=slabs_first,
        IN_PIECES=in_pieces,
    )
    items = (outer, width) if slabs_first else (ceil_div(width, lanes), outer)
    args = values, values.strides[0] // values.itemsize, places, result, found, length * inner, width, inner, outer
    group = (_PIECES_TOGETHER, 1) if in_pieces else (128, 1) if items[0] >= 128 else (_NARROW, 8)
    launch(kernel, items, *args, piece_length * inner, lanes * inner, group=group)
    return result, found


def total(a: Any, axis: Any = None, dtype: Any = None, *, keepdims: bool = False) -> AnyUMat:
    """`numpy.sum`."""
    umat = as_umat(a)
    usual = {"b": S64, "i": S64, "u": U64}.get(umat.dtype.kind, umat.dtype)
    wanted = usual if dtype is None else storable(dtype)
    if wanted in (BOOL, F16) or (umat.dtype.kind == "f" and wanted.kind != "f"):
        raise Unsupported(f"the device does not add up {umat.dtype} as {wanted}")
    return _along(umat, axis, keepdims, SUM, wanted)


def mean(a: Any, axis: Any = None, dtype: Any = None, *, keepdims: bool = False) -> AnyUMat:
    """`numpy.mean`. Short integers are added up exactly."""
    umat = as_umat(a)
    wanted = (umat.dtype if umat.dtype.kind == "f" else F64) if dtype is None else storable(dtype)
    if wanted not in (F32, F64):
        raise Unsupported(f"the device takes no mean as {wanted}")
    sums = total(umat, axis, None if umat.dtype.kind != "f" and umat.itemsize <= 4 else wanted, keepdims=keepdims)
    return evaluate(_divided, sums, umat.size // sums.size, shape=sums.shape, dtype=wanted)


def _divided(sums: Node, count: Given, *, dtype: DType) -> Node:
    return cast(sums, dtype) / number(count, dtype)


def extreme(fold: Fold, a: Any, axis: Any = None, *, keepdims: bool = False) -> AnyUMat:
    """`numpy.max` and `numpy.min`."""
    return _along(as_umat(a), axis, keepdims, fold)


def truth(fold: Fold, a: Any, axis: Any = None, *, keepdims: bool = False) -> AnyUMat:
    """`numpy.any` and `numpy.all`."""
    umat = as_umat(a)
    return _along(umat if umat.dtype == BOOL else astype(umat, BOOL), axis, keepdims, fold)


def place_of(fold: Fold, a: Any, axis: Any = None, *, keepdims: bool = False) -> AnyUMat:
    """`numpy.argmax` and `numpy.argmin`."""
    one_axis = None if axis is None else operator.index(axis)
    return _along(as_umat(a), one_axis, keepdims, fold._replace(places=np.dtype(np.intp)))


def _along(umat: BaseUMat, axis: Any, keepdims: bool, fold: Fold, dtype: DType | None = None) -> AnyUMat:
    given = range(umat.ndim) if axis is None else axis if type(axis) is tuple else (axis,)
    axes = tuple(sorted({axis_index(one, umat.ndim) for one in given}))
    if not axes or len(axes) != len(given):
        raise BadArgument(f"the axes {axis} are not distinct ones of the shape {umat.shape}")
    result = folded(umat, axes, fold, dtype)
    return result if keepdims else reshape(result, tuple(n for at, n in enumerate(umat.shape) if at not in axes))


def axis_index(axis: Any, count: int) -> int:
    """One of `count` axes, where a negative number counts from the last."""
    if type(axis) is bool or not -count <= operator.index(axis) < count:
        raise BadArgument(f"an array of {count} axes has no axis {axis}")
    return int(axis) % count
