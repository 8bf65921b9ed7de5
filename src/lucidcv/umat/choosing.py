"""NumPy's `where`, `clip` and `round`."""

from __future__ import annotations

import math
import operator
from typing import Any

import numpy as np

from ..errors import Unsupported
from ..expression import ops
from ..expression.nodes import Node
from ..expression.numbers import Given, number, parameter
from ..expression.ufuncs import without_half
from ..types import BOOL, F16, NUMBERS, DType
from .base import AnyUMat, BaseUMat
from .elementwise import evaluate
from .indexing import copy
from .operators import for_kernel, on_device
from .transfers import as_umat, host_array

#: float32 holds the powers of ten up to this one exactly.
_MOST_DECIMALS = 10


def where(condition: Any, x: Any, y: Any, /) -> AnyUMat:
    # NumPy says which type the result has, and what a number comes to in that.
    x, y = (value if isinstance(value, NUMBERS) or _has_axes(value) else host_array(value) for value in (x, y))
    samples = np.where([True, False], *(np.zeros(1, value.dtype) if np.ndim(value) else value for value in (x, y)))
    x, y = (value if np.ndim(value) else np.asarray(sample) for value, sample in zip((x, y), samples, strict=True))
    condition = as_umat(condition if isinstance(condition, BaseUMat) else host_array(condition))
    shape = np.broadcast_shapes(condition.shape, x.shape, y.shape)
    operands = (for_kernel(value, shape) for value in (condition, x, y))
    return evaluate(_chosen, *operands, shape=shape, dtype=host_array(samples).dtype)


def _has_axes(value: Any) -> bool:
    return isinstance(value, BaseUMat) and value.ndim > 0


def _chosen(condition: Node, *choices: Node | Given, dtype: DType) -> Node:
    x, y = (ops.cast(one, dtype) if isinstance(one, Node) else parameter(one, dtype) for one in choices)
    return ops.where(ops.compare(ops.cast(condition, BOOL), "!=", 0), x, y)


def clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> AnyUMat:
    umat, low, high = as_umat(a), min if a_min is None else a_min, max if a_max is None else a_max
    are_numbers = all(bound is None or (isinstance(bound, NUMBERS) and not math.isnan(bound)) for bound in (low, high))
    if umat.dtype == BOOL:
        raise Unsupported("the device clips no bools")
    if not are_numbers:
        raised = umat if low is None else on_device(np.maximum, None, umat, low)
        return raised if high is None else on_device(np.minimum, None, raised, high)
    # NumPy says which type the result has, and what the bounds come to in that.
    extremes = (-math.inf, math.inf) if umat.dtype.kind == "f" else ops.integer_range(umat.dtype)
    bounds = np.array(extremes, umat.dtype).clip(low, high)
    return evaluate(_clipped, umat, *bounds.tolist(), shape=umat.shape, dtype=bounds.dtype)


def _clipped(value: Node, low: Given, high: Given, *, dtype: DType) -> Node:
    value, lowest, highest = map(without_half, (ops.cast(value, dtype), parameter(low, dtype), parameter(high, dtype)))
    below_highest = ops.where(ops.compare(value, ">", highest), highest, value)
    return ops.cast(ops.where(ops.compare(value, "<", lowest), lowest, below_highest), dtype)


def rounded(a: Any, decimals: int = 0) -> AnyUMat:
    umat, decimals = as_umat(a), operator.index(decimals)
    if umat.dtype.kind in "iu" and decimals >= 0:
        return copy(umat)
    if umat.dtype.kind == "f" and not decimals:
        return on_device(np.rint, None, umat)
    if umat.dtype.kind != "f" or umat.dtype == F16 or abs(decimals) > _MOST_DECIMALS:
        raise Unsupported(f"the device does not round {umat.dtype} to {decimals} decimals")
    return evaluate(_rounded, umat, 10.0 ** abs(decimals), shape=umat.shape, to_fractions=decimals > 0)


def _rounded(value: Node, power: Given, *, to_fractions: bool) -> Node:
    scale = number(power, value.dtype)
    return ops.call("rint", value * scale) / scale if to_fractions else ops.call("rint", value / scale) * scale
