"""`evaluate`: an element-wise formula, computed for arrays and numbers by one generated kernel."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..errors import BadArgument, Unsupported
from ..expression.formulas import Expression, OperandType, placeholders
from ..expression.nodes import Node, literal, spread
from ..expression.ops import compare, where
from ..runtime import constant, current_device, planned
from ..runtime.state import thread
from ..types import BOOL, F64, S8, U8, DType, HostArray
from .base import AnyUMat, BaseUMat, empty_with, wrap
from .destination import deliver, fitting
from .generated import Elementwise, copy_of, for_device, protected
from .layout import dense_layout, image_shape
from .pending import before_writing
from .transfers import as_umat, is_absent

Formula = Callable[..., Any]


class Table:
    """An operand that a formula indexes: a pointer to an array's elements in C order."""

    def __init__(self, entries: BaseUMat | HostArray) -> None:
        if isinstance(entries, BaseUMat):
            umat = as_umat(entries)
            self.entries: BaseUMat = umat if umat._layout.contiguous and not umat._offset else copy_of(umat)
        else:
            self.entries = wrap(constant(entries), dense_layout(entries.shape, entries.dtype))


class _Plan(NamedTuple):
    expression: Expression
    kernel: Elementwise
    tables: list[BaseUMat]
    #: Whether `fuse` may put the kernel off, which it may not if it could fail.
    can_wait: bool


def evaluate(
    formula: Formula,
    /,
    *operands: Any,
    dst: Any = None,
    mask: BaseUMat | None = None,
    shape: tuple[int, ...] | None = None,
    **modes: Any,
) -> Any:
    """The array of `formula(*operands, **modes)` at each pixel, in `dst` if that fits.

    The formula runs once for each set of types and modes, so define it at the top of a module. It gets a `Node` for each
    UMat or `Table`, and a `Given` for each number or tuple of numbers. Sizes broadcast, and the result has the shape that
    cv2 would give it unless there is a `shape`. Where `mask` is zero, a fitting `dst` keeps its values and a new one gets 0.
    """
    return _evaluate(formula, operands, modes, (dst,), mask, shape)[0]


def evaluate_together(formula: Formula, /, *operands: Any, dsts: Sequence[Any] = (), **modes: Any) -> list[Any]:
    """As `evaluate`, for a formula that gives a list. Each result goes into its entry of `dsts`, if that fits."""
    return _evaluate(formula, operands, modes, dsts, None, None)


def unchanged(value: Node) -> Node:
    """The formula of a copy."""
    return value


def common_pixels(one: tuple[int, ...], other: tuple[int, ...]) -> tuple[int, ...]:
    """The size that two operands broadcast to."""
    if one == other or one[-len(other) :] == other or not other:
        return one
    try:
        return np.broadcast_shapes(one, other)
    except ValueError:
        raise BadArgument(f"the sizes {one} and {other} differ; give arrays of one size") from None


def mask_for(value: Any, *operands: Any, channels: int = 1) -> AnyUMat:
    """An optional mask for the arrays among `operands`, with one channel or `channels`. A batch may share one."""
    if is_absent(value):
        return None
    mask, pixels = as_umat(value, "mask"), operands[0]._layout.pixels
    for operand in operands[1:]:
        pixels = common_pixels(pixels, operand._layout.pixels) if isinstance(operand, BaseUMat) else pixels
    check_mask(mask, pixels, channels)
    return mask


def check_mask(mask: BaseUMat, pixels: tuple[int, ...], channels: int) -> None:
    own = mask._layout
    if own.dtype not in (U8, S8, BOOL) or own.channels not in (1, channels):
        counts = "one channel" + f" or {channels}" * (channels > 1)
        raise BadArgument(f"mask must have {counts} of uint8 or bool, not {own.channels} of {own.dtype}")
    if own.pixels != pixels and own.pixels not in (pixels[-2:], (1, *pixels[-2:])[-len(pixels) :]):
        raise BadArgument(f"mask has the size {own.pixels}, but the array {pixels}; give a mask of the same size")


def _evaluate(
    formula: Formula,
    operands: Sequence[Any],
    modes: dict[str, Any],
    dsts: Sequence[Any],
    mask: BaseUMat | None,
    shape: tuple[int, ...] | None,
) -> list[Any]:
    arrays: list[BaseUMat] = []
    tables: list[BaseUMat] = []
    numbers: list[Any] = []
    types: list[OperandType] = []
    pixels: tuple[int, ...] = ()
    for operand in operands:
        if isinstance(operand, BaseUMat):
            layout = operand._layout
            arrays.append(operand)
            types.append(layout.pixel_type)
            if layout.pixels != pixels:
                pixels = common_pixels(pixels, layout.pixels) if pixels else layout.pixels
        elif type(operand) is Table:
            tables.append(operand.entries)
            types.append(operand.entries.dtype)
        else:
            numbers.append(operand)
            types.append(len(operand) if type(operand) is tuple else 0)
    channels = None
    if shape is not None:
        pixels, channels = (shape[:-1], shape[-1]) if len(shape) >= 3 else (shape, 1)
    plan = _plan(formula, channels, None, *types, **modes)

    device, layouts, are_new = current_device(), [], True
    targets: list[BaseUMat | None] = []
    for dtype, count in plan.expression.results:
        layouts.append(dense_layout(image_shape(pixels, count) if shape is None else shape, dtype))
        target = dsts[len(targets)] if dsts else None
        if target is not None:
            are_new, target = False, fitting(target, layouts[-1].shape, dtype)
        targets.append(as_umat(target, "dst") if isinstance(target, BaseUMat) else None)
    if mask is not None:
        kept = [] if target is None else [as_umat(target, "dst")]
        arrays += mask, *kept
        plan = _plan(formula, channels, (mask._layout.pixel_type, bool(kept)), *types, **modes)
    tables += plan.tables
    packed = plan.expression.pack(numbers)

    if (fusion := thread.joining) is not None and plan.can_wait and layouts[0].pixels == pixels:
        results = fusion.add(plan.kernel, arrays, tables, packed, layouts, targets, device)
        if (recording := thread.recording) is not None:
            recording.put_off(plan.kernel, arrays, tables, packed, layouts, targets, results)
    else:
        results = []
        for target in targets:
            if target is not None:
                before_writing(target)
            results.append(empty_with(layouts[len(results)], device) if target is None else target)
        if not are_new:
            protected(arrays, tables, results)
        plan.kernel.run(arrays + results, tables + packed, pixels)
    return results if are_new else list(map(deliver, results, dsts))


@planned
def _plan(
    formula: Formula, channels: int | None, masking: tuple[tuple[DType, int], bool] | None, /, *types: Any, **modes: Any
) -> _Plan:
    """`masking` is the type of a mask, and whether there is a `dst` whose values to keep."""
    if channels != 0 and any(isinstance(kind, tuple) and not kind[1] for kind in types):
        raise BadArgument("an array has no channels; give it at least one")
    operands = placeholders(types)
    given = formula(*operands, **modes)
    nodes = [given] if isinstance(given, Node) else given
    results = [spread(node, node.channels or 1 if channels is None else channels) for node in nodes]
    if masking is not None:
        (result,), (mask_type, keeps) = results, masking
        mask, kept = placeholders([mask_type, (result.dtype, result.channels)])
        operands += [mask, kept] if keeps else [mask]
        chosen = where(compare(mask, "!=", 0), result, kept if keeps else literal(0, result.dtype))
        results = [spread(chosen, result.channels)]
    expression = Expression(operands, results)
    program = expression.program
    try:
        for_device(program)
        # Joined with a step that computes float64 in software, even a copy of such data would fail.
        can_wait = current_device().has_fp64 or all(dtype != F64 for dtype, _ in program.arrays)
    except Unsupported:
        can_wait = False
    return _Plan(expression, Elementwise(program), [Table(own).entries for own in expression.tables], can_wait)
