"""UMat's operators: NumPy's types and broadcasting, except that float64 only comes from a float64 array."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import prod
from typing import Any

import numpy as np

from ..errors import BadArgument, BadType
from ..expression.nodes import Node, parameter
from ..expression.numbers import compare_to_numbers
from ..expression.ops import MIRRORED, cast, compare, reinterpret, where
from ..expression.ufuncs import COMPARISONS, RULES, as_bool, computable, power_of_number
from ..types import F32, F64, S64, DType
from ..varying import derivable
from .array import UMat
from .calls import device_call
from .construction import host_resident
from .destination import deliver
from .elementwise import evaluate, load
from .indexing import broadcast_to
from .storage import as_umat, download, empty, filled, host_array, is_foreign_umat
from .store import FEW_CHANNELS

_OPERANDS = (UMat, int, float, np.ndarray, np.generic, tuple, list)


def operate(ufunc: np.ufunc, operands: tuple[Any, ...], out: Any = None) -> Any:
    """What an operator gives, or NotImplemented for an operand of another kind."""
    for operand in operands:
        if not isinstance(operand, _OPERANDS) and not is_foreign_umat(operand):
            return NotImplemented
    result = _CALLS[ufunc](out, *operands)
    return result if out is None else out


def run_ufunc(ufunc: np.ufunc, method: str, inputs: tuple[Any, ...], options: dict[str, Any]) -> Any:
    """NumPy's hook. An operator stays on the device; any other ufunc gets NumPy arrays, and gives them."""
    outs = options.get("out", ())
    if method == "__call__" and ufunc in _CALLS and options.keys() <= {"out"}:
        return operate(ufunc, inputs, *outs)
    host_inputs, host_outs = [_downloaded(value) for value in inputs], tuple(map(_downloaded, outs))
    host_options = {name: host_outs if name == "out" else _downloaded(value) for name, value in options.items()}
    result = getattr(ufunc, method)(*host_inputs, **host_options)
    written = [(inputs[0], host_inputs[0])] if method == "at" else zip(outs, host_outs, strict=True)
    for target, values in written:
        if isinstance(target, UMat):
            filled(target, values)
    return outs[0] if len(outs) == 1 else result


def _downloaded(value: Any) -> Any:
    return np.asarray(value) if isinstance(value, UMat) else value


class _Call:
    """The operands of one use of an operator, with the types and shape that NumPy gives them."""

    def __init__(self, ufunc: np.ufunc, out: Any, given: Sequence[Any]) -> None:
        self.ufunc = ufunc
        self.operands = [x if x.__class__ in (int, float) or isinstance(x, UMat) else host_array(x) for x in given]
        kinds = [getattr(operand, "dtype", operand.__class__) for operand in self.operands]
        dtypes = ufunc.resolve_dtypes((*kinds, None))
        has_float64 = any(isinstance(x, UMat | np.ndarray) and x.dtype.type is np.float64 for x in given)
        self.narrowed = dtypes[-1] == F64 and not has_float64
        *self.dtypes, self.result_dtype = [F32] * len(dtypes) if self.narrowed else dtypes
        shapes = [getattr(operand, "shape", ()) for operand in (*self.operands, out)]
        try:
            self.shape = np.broadcast_shapes(*shapes)
        except ValueError:
            raise BadArgument(f"the shapes {shapes[0]} and {shapes[1]} do not broadcast; make them match") from None
        if out is not None and out.shape != self.shape:
            raise BadArgument(f"a result of shape {self.shape} does not fit in place into the shape {out.shape}")
        if out is not None and not np.can_cast(self.result_dtype, out.dtype, "same_kind"):
            raise BadType(f"a {self.result_dtype} result does not fit in place into {out.dtype}; use astype first")

    def expression(self) -> Node:
        if self.ufunc in COMPARISONS:
            return as_bool(self._condition(COMPARISONS[self.ufunc]))
        if self.ufunc is np.power and (exponents := self._numbers(1)) is not None and len(exponents) == 1:
            if exponents[0] < 0 and self.result_dtype.kind != "f":
                raise BadArgument("integers have no negative powers; use astype(numpy.float32) first")
            with np.errstate(over="ignore"):
                (exponent,) = _listed(exponents[0], self.dtypes[1])
            return cast(power_of_number(self._node(0), exponent), self.result_dtype)
        return cast(RULES[self.ufunc](*map(self._node, range(len(self.operands)))), self.result_dtype)

    def _condition(self, symbol: str) -> Node:
        for side, seen_from_there in enumerate((symbol, MIRRORED[symbol])):
            array, numbers = self.operands[side], self._numbers(1 - side)
            if numbers is not None and isinstance(array, UMat) and array.dtype.kind in "iu":
                return compare_to_numbers(self._loaded(array), seen_from_there, numbers)
        left, right = self._node(0), self._node(1)
        if left.dtype == right.dtype:
            return compare(left, symbol, right)
        # No type holds both uint64 and int64, but they only differ where a top bit is set, and the unsigned is larger.
        unsigned_first, left, right = left.dtype.kind == "u", reinterpret(left, S64), reinterpret(right, S64)
        holds_apart = symbol in ("!=", ">", ">=") if unsigned_first else symbol in ("!=", "<", "<=")
        return where(compare(left | right, ">=", 0), compare(left, symbol, right), -holds_apart)

    def _numbers(self, position: int) -> list[Any] | None:
        """An operand that is one number, or one for each channel, and so goes to the kernel by value."""
        operand = self.operands[position]
        if not isinstance(operand, np.ndarray):
            return None if isinstance(operand, UMat) else [operand]
        is_pixel = len(self.shape) >= 3 and operand.shape[-1:] == (operand.size,) and operand.size <= FEW_CHANNELS
        return list(_listed(operand)) if is_pixel or operand.size == 1 else None

    def _node(self, position: int) -> Node:
        operand, dtype = self.operands[position], self.dtypes[position]
        if self._numbers(position) is None:
            return computable(cast(self._loaded(as_umat(operand)), dtype))
        with np.errstate(over="ignore"):
            return computable(parameter(operand, dtype))

    def _loaded(self, array: UMat) -> Node:
        """Expressions broadcast pixels with pixels and a lone channel with a few; anything else takes a view."""
        if len(self.shape) <= 2 or (array.ndim >= 3 and self.shape[-1] <= max(array.shape[-1], FEW_CHANNELS)):
            return load(array)
        return load(broadcast_to(as_umat(array), self.shape))


@derivable
def _listed(values: Any, dtype: DType | None = None) -> list[Any]:
    return np.asarray(values, dtype).ravel().tolist()


def _on_device(ufunc: np.ufunc, out: Any, *operands: Any) -> Any:
    call = _Call(ufunc, out, operands)
    if not prod(call.shape):
        return empty(call.shape, call.result_dtype)
    node = call.expression()
    return evaluate(node if out is None else cast(node, out.dtype.newbyteorder("=")), out, shape=call.shape)


def _on_host(ufunc: np.ufunc, out: Any, *operands: Any) -> Any:
    call = _Call(ufunc, out, operands)
    arrays = [download(operand) if isinstance(operand, UMat) else operand for operand in call.operands]
    with np.errstate(all="ignore"):
        values = np.broadcast_to(ufunc(*arrays, dtype=F32 if call.narrowed else None), call.shape)
        return host_resident(values) if out is None else deliver(host_resident(values.astype(out.dtype)), out)


_CALLS: dict[np.ufunc, Callable[..., Any]] = {
    ufunc: device_call(f"UMat.{ufunc.__name__}", partial(_on_host, ufunc))(partial(_on_device, ufunc))
    for ufunc in (*RULES, *COMPARISONS)
}
