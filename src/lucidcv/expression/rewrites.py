"""Fits a program to a device, step for step. Only the last bit of an exp or a log may change."""

from __future__ import annotations

from collections.abc import Callable

from ..types import F32, F64, U64, DType, unsigned_like
from . import ops
from .nodes import EACH_LANE, IDENTITY, Kind
from .program import Instruction, Program

_SOFT_HEADER = '#include "expression/soft_double.cl"'
_SOFT_COMPARISON = "(soft_ordered({{0}}, {{1}}) && soft_rank({{0}}) {} soft_rank({{1}}))".format
_SOFT_FORMS = {
    "{0} + {1}": "soft_add({0}, {1})",
    "{0} - {1}": "soft_add({0}, {1} ^ SOFT_SIGN)",
    "{0} * {1}": "soft_fma({0}, {1}, SOFT_SIGN)",
    "{0} / {1}": "soft_divide({0}, {1})",
    "-{0}": "{0} ^ SOFT_SIGN",
    ops.FMA: "soft_fma({0}, {1}, {2})",
    "FLOAT_MIN({0}, {1})": _SOFT_COMPARISON("<") + " ? {0} : {1}",
    "FLOAT_MAX({0}, {1})": _SOFT_COMPARISON(">") + " ? {0} : {1}",
    ops.comparison_template("!="): f"-!{_SOFT_COMPARISON('==')}",
    **{ops.comparison_template(symbol): f"-{_SOFT_COMPARISON(symbol)}" for symbol in ("<", "<=", "==", ">=", ">")},
}
_FLOAT_DISTANCE = "fabs(CONVERT{N}({T}, {0}) - CONVERT{N}({T}, {1}))"
_QUICK_FORMS = {
    f"{name}({{0}})": (
        f"quick_{name}{{N}}({{0}})",
        f'#include "expression/exp_log.cl"\nBOTH_WIDTHS(QUICK_{name.upper()})',
    )
    for name in ("exp", "log")
}
_MOVES = (IDENTITY, ops.REINTERPRET, ops.WHERE)


class NeedsFloat64(Exception):
    """The program computes on float64 data, or uses a function that has no form in software."""


def simplified(program: Program, *, for_gpu: bool) -> Program:
    """The program with shortcuts that a compiler cannot see."""
    steps = program.instructions
    if all(step.template in ("", IDENTITY) for step in steps):  # one kernel moves all types of a size
        return _rewritten(program, lambda step: step._replace(dtype=unsigned_like(step.dtype)))

    def shortened(step: Instruction) -> Instruction:
        if step.template in _QUICK_FORMS and step.dtype == F32 and not for_gpu:
            return step._replace(detail=_QUICK_FORMS[step.template])
        if step.template != ops.CONVERT or step.dtype != F32:
            return step
        source = steps[step.args[0]]
        while source.template == IDENTITY:
            source = steps[source.args[0]]
        if source.template == ops.ROUNDED and source.channels == step.channels:
            return step._replace(args=source.args, detail=("{0} - FLOAT_ROUNDER", ""))  # skips the trip to an integer
        # A GPU subtracts floats at twice the rate of integers, and takes a magnitude for free.
        if for_gpu and source.template == ops.DISTANCE and source.channels == step.channels:
            return step._replace(args=source.args, detail=(_FLOAT_DISTANCE, "")) if source.dtype.itemsize < 4 else step
        return step

    return _rewritten(program, shortened)


def with_exact_division(program: Program) -> Program:
    """For a device whose float32 quotients may be a little off, which would move the ties of integer results."""

    def corrected(step: Instruction) -> Instruction:
        if step.template != "{0} / {1}" or step.dtype != F32:
            return step
        return step._replace(detail=("exact_quotient{N}({0}, {1})", "BOTH_WIDTHS(EXACT_QUOTIENT)"))

    return _rewritten(program, corrected)


def without_float64(program: Program) -> Program:
    """For a device without float64: such values are held as bits, and intermediate ones computed in software."""
    steps = program.instructions
    has_float64_data = any(dtype == F64 for dtype, _ in program.arrays)

    def lowered(step: Instruction) -> Instruction:
        operands = [steps[arg].dtype for arg in step.args]
        if F64 not in (step.dtype, *operands):
            return step
        held = step._replace(dtype=U64) if step.dtype == F64 else step
        if step.kind is not Kind.APPLY or step.template in _MOVES:
            return held
        if not step.args:
            return held._replace(detail=(step.template.replace("as_double", ""), ""))
        form = _soft_conversion(operands[0], step.dtype) if step.template == ops.CONVERT else None
        form = form or _SOFT_FORMS.get(step.template)
        if form is None or has_float64_data:
            raise NeedsFloat64
        return held._replace(detail=(EACH_LANE + form, _SOFT_HEADER))

    return _rewritten(program, lowered)


def _soft_conversion(source: DType, target: DType) -> str:
    if target == F64:
        return f"soft_from_{ {'f': 'float', 'i': 'signed'}.get(source.kind, 'unsigned') }({{0}})"
    return "soft_to_float({0})" if target == F32 else "soft_to_integer({0})"


def _rewritten(program: Program, rewrite: Callable[[Instruction], Instruction]) -> Program:
    return program._replace(instructions=tuple(map(rewrite, program.instructions)))
