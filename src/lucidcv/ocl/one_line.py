"""Users' element-wise expressions, as functions like our own."""

from __future__ import annotations

import hashlib
import inspect
import keyword
import re
from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias, overload

import numpy as np

from ..dispatch.naming import named
from ..errors import BadArgument, BadType
from ..expression.nodes import Node, each_lane
from ..expression.numbers import Given, parameter
from ..expression.ops import cast, saturate
from ..runtime import current_device
from ..runtime.compiler import no_float64
from ..types import BOOL, C_NAMES, F16, F32, F64, S32, S64, DType, HostArray, storable
from ..umat import UMat, as_umat, device_call, evaluate
from .arithmetic import names_in_value, with_safe_arithmetic
from .program import built

_NUMBERS = (int, float, np.number, np.bool_)
_ENABLE_FLOAT64 = "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n"
# Mesa has no rounding conversions between integers. So this tests for an integer `x`, in whose type 1 / 2 is 0.
_SATURATED = (
    "#define saturated_to_{0}(x) ((1 ? 1 : (x)) / 2 == 0 ? convert_{0}_sat(x) : convert_{0}_sat_rte(1.0f * (x)))\n"
)
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)


_Plain: TypeAlias = HostArray | float | Sequence[float]


class ElementwiseFunction(Protocol):
    """What `elementwise` gives, to a type checker: a UMat among the arguments makes the result one."""

    @overload
    def __call__(self, first: UMat, /, *others: UMat | _Plain, **named: UMat | _Plain | None) -> UMat: ...
    @overload
    def __call__(
        self, first: _Plain, second: UMat, /, *others: UMat | _Plain, **named: UMat | _Plain | None
    ) -> UMat: ...
    @overload
    def __call__(self, *operands: _Plain, **named: _Plain | None) -> HostArray: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, *operands: UMat | _Plain | None, **named: UMat | _Plain | None) -> UMat: ...


@named
def elementwise(parameters: str, expression: str, dtype: Any = None, name: str = "elementwise") -> ElementwiseFunction:
    """Make a function of one OpenCL C expression, such as `elementwise("a, b", "abs_diff(a, b) / 2")`.

    Each parameter takes an array, a number, or a tuple with a number for each channel; `dst` may follow.
    The result is rounded and saturated to `dtype`, by default that of the first array that is more than a
    condition. `name` is for errors and profiles.
    """
    return _Function(parameters, expression, None if dtype is None else storable(dtype), str(name))


class _Function:
    """What `elementwise` gives. It pickles as the call that made it."""

    def __init__(self, parameters: str, expression: str, dtype: DType | None, name: str) -> None:
        self._definition = parameters, expression, dtype, name
        self._names, self._code, self._dtype = tuple(_read_names(parameters)), _read_expression(expression), dtype
        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        self.__signature__ = inspect.Signature(
            [*(inspect.Parameter(each, kind) for each in self._names), inspect.Parameter("dst", kind, default=None)]
        )
        self.__name__ = self.__qualname__ = name
        self.__doc__ = expression
        self._call = device_call(name, joins_fusion=True)(self._evaluated)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._call(*args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        return elementwise, self._definition

    def _evaluated(self, /, *args: Any, **kwargs: Any) -> Any:
        names = self._names
        if kwargs or len(args) != len(names):
            bound = self.__signature__.bind(*args, **kwargs)
            bound.apply_defaults()
            args = bound.args
        operands, number_types = [], []
        for name, value in zip(names, args, strict=False):
            if _is_numbers(value):
                operands.append(tuple(value) if isinstance(value, (tuple, list)) else value)
                number_types.append(_type_of_numbers(value, name))
            else:
                operands.append(as_umat(value, name))
        if len(number_types) == len(names):
            raise BadType(f"at least one of {', '.join(names)} must be an array")
        dst = args[-1] if len(args) > len(names) else None
        modes: Any = {"code": self._code, "names": names, "number_types": tuple(number_types), "dtype": self._dtype}
        return evaluate(_formula, *operands, dst=dst, **modes)


def _formula(
    *operands: Node | Given, code: str, names: Sequence[str], number_types: Sequence[str], dtype: DType | None
) -> Node:
    arrays = [operand for operand in operands if isinstance(operand, Node)]
    real = F64 if any(array.dtype == F64 for array in arrays) else F32
    types = (np.dtype(spelled or real) for spelled in number_types)
    nodes = [operand if isinstance(operand, Node) else parameter(operand, next(types)) for operand in operands]
    if dtype is None:
        values = names_in_value(code)
        chosen = [one for name, one in zip(names, operands, strict=True) if name in values and isinstance(one, Node)]
        dtype = next((array for array in chosen if array.dtype != BOOL), (chosen or arrays)[0]).dtype
    has_wide_integers = any(array.dtype.kind in "iu" and array.dtype.itemsize >= 4 for array in arrays)
    macros, code = with_safe_arithmetic(code, has_wide_integers=has_wide_integers)
    return _applied(macros, code, dict(zip(names, nodes, strict=True)), dtype)


def _applied(macros: str, code: str, operands: dict[str, Node], dtype: DType) -> Node:
    """The expression as a scalar function on each lane, so that it means the same at any vector width."""
    nodes = [cast(node, F32) if node.dtype == F16 else node for node in operands.values()]
    if dtype == BOOL:
        returned, conversion = BOOL, "0 != "
    elif dtype.itemsize <= 2:  # float32 holds all their values, and saturating it is quick on whole vectors
        returned, conversion = F32, ""
    elif dtype.kind == "f":
        returned, conversion = dtype, ""
    else:
        returned, conversion = dtype, f"saturated_to_{C_NAMES[dtype]}"
        macros += _SATURATED.format(C_NAMES[dtype])
    if F64 in (returned, *(node.dtype for node in nodes)) and not current_device().has_fp64:
        raise no_float64(current_device())
    declarations = ", ".join(f"const {C_NAMES[node.dtype]} {each}" for each, node in zip(operands, nodes, strict=True))
    definition = f"({declarations}) {{ return {conversion}(\n    {code}\n); }}"
    function = "user_" + hashlib.sha256(f"{returned}{definition}".encode()).hexdigest()[:16]
    header = f"{C_NAMES[returned]} {function}{definition}"
    # Built alone first, so that a mistake is reported here and not from the midst of a fused kernel.
    built(_ENABLE_FLOAT64 + macros + header + "\n__kernel void check(__global int *unused) {}", "")
    slots = ", ".join(f"{{{index}}}" for index in range(len(nodes)))
    return saturate(each_lane(f"{function}({slots})", returned, *nodes, header=f"{macros}INLINE {header}"), dtype)


def _is_numbers(value: Any) -> bool:
    if isinstance(value, (tuple, list)) and value:
        return all(isinstance(part, _NUMBERS) for part in value)
    return isinstance(value, _NUMBERS)


def _type_of_numbers(value: Any, name: str) -> str:
    """A NumPy scalar keeps its type, and Python's integers are int or long. Floats give "" and follow the arrays."""
    if isinstance(value, np.generic) and value.dtype not in (F16, F64):
        return storable(value.dtype).str
    values = np.asarray(value)
    if values.dtype.kind == "f":
        return ""
    if not np.can_cast(values.dtype, S64):
        raise BadArgument(f"{name} is {value}, which no OpenCL long holds; pass a float")
    return (S32 if values.astype(S32).tolist() == values.tolist() else S64).str


def _read_names(parameters: Any) -> Sequence[str]:
    if not isinstance(parameters, str):
        raise BadType(f'parameters must be a string such as "a, b", not {type(parameters).__name__}')
    names = [name.strip() for name in parameters.split(",")]
    usable = all(name.isascii() and name.isidentifier() and not keyword.iskeyword(name) for name in names)
    if not usable or len({*names, "dst"}) <= len(names):
        raise BadArgument(f'parameters must be distinct names other than dst, such as "a, b", not {parameters!r}')
    return names


def _read_expression(expression: Any) -> str:
    """One line that cannot reach outside the parentheses around it."""
    if not isinstance(expression, str):
        raise BadType(f"expression must be a string, not {type(expression).__name__}")
    code = " ".join(_COMMENT.sub(" ", expression).split())
    depths = np.cumsum([{"(": 1, ")": -1}.get(character, 0) for character in code])
    if not code or depths.min() < 0 or depths[-1] or re.search(r"[;{}#\\\"']|/\*", code):
        raise BadArgument(f"{expression!r} is not one expression; for statements, write an ocl.Kernel")
    return code
