"""UMat's operators and NumPy's other element-wise ufuncs: NumPy's types, values and broadcasting."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import prod
from typing import Any, NamedTuple

import numpy as np

from ..errors import BadArgument, BadType, Unsupported
from ..expression.functions import FUNCTIONS
from ..expression.nodes import Node
from ..expression.numbers import Given, compare_to_numbers, parameter
from ..expression.ops import MIRRORED, as_bool, cast, compare, reinterpret, where
from ..expression.ufuncs import COMPARISONS, RULES, power_of_number, without_half
from ..types import S64, DType
from .base import BaseUMat, empty
from .calls import device_call
from .destination import deliver
from .elementwise import evaluate
from .generated import FEW_CHANNELS
from .indexing import broadcast_to
from .transfers import as_umat, download, host_array, host_resident, is_foreign_umat, is_small_on_host

_OPERANDS = (int, float, tuple, list)


def operate(ufunc: np.ufunc, operands: tuple[Any, ...], out: Any = None) -> Any:
    """What an operator gives, or NotImplemented for an operand of another kind."""
    stays_on_host = out is None or (isinstance(out, BaseUMat) and is_small_on_host(out))
    for operand in operands:
        if isinstance(operand, BaseUMat):
            stays_on_host = stays_on_host and is_small_on_host(operand)
        elif not _is_plain(operand, in_place=out is not None):
            return NotImplemented
    result = _on_host(ufunc, out, *operands) if stays_on_host else CALLS[ufunc](out, *operands)
    return result if out is None else out


def _is_plain(operand: Any, *, in_place: bool) -> bool:
    """A masked array, a matrix and their like outrank an ndarray, and so get to apply their own operators."""
    if isinstance(operand, np.ndarray | np.generic):
        return operand.dtype.kind in "biuf" and (in_place or operand.__array_priority__ <= 0)
    return isinstance(operand, _OPERANDS) or is_foreign_umat(operand)


class _Types(NamedTuple):
    """What NumPy computes an operator's operands in, and what it gives."""

    operands: tuple[DType, ...]
    result: DType


@lru_cache(maxsize=1024, typed=True)
def _types(ufunc: np.ufunc, *kinds: Any) -> _Types:
    *operands, result = ufunc.resolve_dtypes((*kinds, None))
    return _Types(tuple(operands), result)


def _read(ufunc: np.ufunc, out: Any, given: Sequence[Any]) -> tuple[list[Any], _Types, tuple[int, ...]]:
    """The operands as Python numbers and arrays, with the types and the shape that NumPy gives them."""
    operands = []
    kinds: list[Any] = []
    shapes = [] if out is None else [out.shape]
    for value in given:
        if type(value) in (int, float):
            operands.append(value)
            kinds.append(type(value))
            continue
        operands.append(array := value if isinstance(value, BaseUMat) else host_array(value))
        kinds.append(array.dtype)
        shapes.append(array.shape)
    types = _types(ufunc, *kinds)
    try:
        shape = shapes[0] if shapes.count(shapes[0]) == len(shapes) else np.broadcast_shapes(*shapes)
    except ValueError:
        raise BadArgument(f"the shapes {shapes[-2]} and {shapes[-1]} do not broadcast; make them match") from None
    if out is not None and out.shape != shape:
        raise BadArgument(f"a result of shape {shape} does not fit in place into the shape {out.shape}")
    if out is not None and out.dtype != types.result and not np.can_cast(types.result, out.dtype, "same_kind"):
        raise BadType(f"a {types.result} result does not fit in place into {out.dtype}; use astype first")
    return operands, types, shape


def for_kernel(operand: Any, shape: tuple[int, ...]) -> Any:
    """One number, or a tuple with one for each channel, goes by value. Anything else becomes a UMat."""
    if isinstance(operand, np.ndarray):
        if operand.size == 1:
            return operand.item()
        if len(shape) >= 3 and operand.shape[-1:] == (operand.size,) and operand.size <= FEW_CHANNELS:
            return tuple(operand.ravel().tolist())
    elif not isinstance(operand, BaseUMat):
        return operand
    # A formula broadcasts pixels with pixels, and a lone channel with a few. Anything else takes a view.
    array = as_umat(operand)
    is_lined_up = len(shape) <= 2 or (array.ndim >= 3 and shape[-1] <= max(array.shape[-1], FEW_CHANNELS))
    return array if is_lined_up else broadcast_to(array, shape)


def on_device(ufunc: np.ufunc, out: Any, *given: Any) -> Any:
    """`ufunc` by a kernel, for use within a `device_call`."""
    operands, types, shape = _read(ufunc, out, given)
    if not prod(shape):
        return empty(shape, types.result)
    operands = [for_kernel(operand, shape) for operand in operands]
    if ufunc is np.power and isinstance(operands[1], int) and operands[1] < 0 and types.result.kind != "f":
        raise BadArgument("integers have no negative powers; use astype(numpy.float32) first")
    stored = types.result if out is None else out.dtype.newbyteorder("=")
    return evaluate(_operation, *operands, dst=out, shape=shape, ufunc=ufunc, types=types, stored=stored)


def _operation(*operands: Node | Given, ufunc: np.ufunc, types: _Types, stored: DType) -> Node:
    nodes = [
        without_half(cast(operand, dtype) if isinstance(operand, Node) else parameter(operand, dtype))
        for operand, dtype in zip(operands, types.operands, strict=True)
    ]
    if ufunc in COMPARISONS:
        result = as_bool(_condition(COMPARISONS[ufunc], operands, nodes))
    elif ufunc is np.power and isinstance(operands[1], Given) and not operands[1].length:
        result = power_of_number(nodes[0], operands[1].each(partial(_as_held_in, types.operands[1])))
    else:
        result = (RULES.get(ufunc) or FUNCTIONS[ufunc])(*nodes)
    return cast(cast(result, types.result), stored)


def _as_held_in(dtype: DType, value: float) -> float:
    with np.errstate(over="ignore"):
        return np.asarray(value, dtype).item()


def _condition(symbol: str, operands: Sequence[Node | Given], nodes: Sequence[Node]) -> Node:
    for (array, numbers), seen_from_there in ((operands, symbol), (operands[::-1], MIRRORED[symbol])):
        if isinstance(numbers, Given) and isinstance(array, Node) and array.dtype.kind in "iu":
            return compare_to_numbers(array, seen_from_there, numbers)
    left, right = nodes
    if left.dtype == right.dtype:
        return compare(left, symbol, right)
    # No type holds both uint64 and int64, but they only differ where a top bit is set, and the unsigned is larger.
    unsigned_first, left, right = left.dtype.kind == "u", reinterpret(left, S64), reinterpret(right, S64)
    holds_apart = symbol in ("!=", ">", ">=") if unsigned_first else symbol in ("!=", "<", "<=")
    return where(compare(left | right, ">=", 0), compare(left, symbol, right), -holds_apart)


def _on_host(ufunc: np.ufunc, out: Any, *given: Any) -> Any:
    operands, _, shape = _read(ufunc, out, given)
    arrays = [download(operand) if isinstance(operand, BaseUMat) else operand for operand in operands]
    with np.errstate(all="ignore"):
        values = np.broadcast_to(ufunc(*arrays), shape)
        return host_resident(values) if out is None else deliver(host_resident(values.astype(out.dtype)), out)


def _call_of(ufunc: np.ufunc) -> Callable[..., Any]:
    is_operator = ufunc not in FUNCTIONS
    name, host = f"{'UMat' if is_operator else 'numpy'}.{ufunc.__name__}", partial(_on_host, ufunc)
    framed = device_call(name, host if is_operator else None, joins_fusion=True)(partial(on_device, ufunc))

    def or_in_numpy(*args: Any) -> Any:
        """To run on the host is no fallback for one of NumPy's functions, as most of them do."""
        try:
            return framed(*args)
        except Unsupported:
            return host(*args)

    return framed if is_operator else or_in_numpy


CALLS = {ufunc: _call_of(ufunc) for ufunc in (*RULES, *COMPARISONS, *FUNCTIONS)}
