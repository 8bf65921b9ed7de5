"""`evaluate`: an element-wise formula, computed for arrays and numbers by one generated kernel."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..errors import BadArgument, Unsupported
from ..expression.formulas import Expression, OperandType, placeholders
from ..expression.nodes import Node, literal, spread
from ..expression.ops import compare, where
from ..runtime import Device, constant, current_device, planned
from ..runtime.state import thread
from ..types import BOOL, F64, S8, U8, DType, HostArray
from .base import AnyUMat, BaseUMat, empty_with, wrap
from .destination import deliver, fitting
from .fusion import Work
from .generated import Elementwise, copy_of, for_device, protected
from .layout import Layout, dense_layout, image_shape
from .transfers import as_umat, is_absent
from .writes import before_writing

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

    The formula runs once for each set of types and modes, so define it at the top of a module. It gets a `Node` for
    each UMat or `Table`, and a `Given` for each number or tuple of numbers. Sizes broadcast, and the result has the
    shape that cv2 would give it unless there is a `shape`. Where `mask` is zero, a fitting `dst` keeps its values and
    a new one gets 0.
    """
    device, arrays, tables, numbers, types, pixels = _read(operands)
    channels = None
    if shape is not None:
        pixels, channels = (shape[:-1], shape[-1]) if len(shape) >= 3 else (shape, 1)
    plan = _plan(device, formula, channels, None, *types, **modes)
    dtype, channels_given = plan.expression.results[0]
    layout = _result_layout(pixels, channels_given, dtype) if shape is None else dense_layout(shape, dtype)
    kept = None if dst is None else fitting(dst, layout.shape, dtype)
    if mask is not None:
        arrays += (mask,) if kept is None else (mask, as_umat(kept, "dst"))
        plan = _plan(device, formula, channels, (mask._layout.pixel_type, kept is not None), *types, **modes)
    if dst is None:
        return _computed(device, plan, arrays, tables, numbers, [layout], (), pixels)[0]
    return deliver(_computed(device, plan, arrays, tables, numbers, [layout], [_target(kept)], pixels)[0], dst)


def evaluate_together(formula: Formula, /, *operands: Any, dsts: Sequence[Any] = (), **modes: Any) -> list[Any]:
    """As `evaluate`, for a formula that gives a list. Each result goes into its entry of `dsts`, if that fits."""
    device, arrays, tables, numbers, types, pixels = _read(operands)
    plan = _plan(device, formula, None, None, *types, **modes)
    layouts = [_result_layout(pixels, channels, dtype) for dtype, channels in plan.expression.results]
    if all(dst is None for dst in dsts):
        return _computed(device, plan, arrays, tables, numbers, layouts, (), pixels)
    targets = [_target(fitting(dst, own.shape, own.dtype)) for dst, own in zip(dsts, layouts, strict=True)]
    return list(map(deliver, _computed(device, plan, arrays, tables, numbers, layouts, targets, pixels), dsts))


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


def _read(operands: Sequence[Any]) -> tuple[Any, ...]:
    """The device; the arrays, tables and numbers among the operands; the type of each; and the pixels of them all."""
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
    return current_device(), arrays, tables, numbers, types, pixels


@lru_cache(maxsize=1024)
def _result_layout(pixels: tuple[int, ...], channels: int, dtype: DType) -> Layout:
    return dense_layout(image_shape(pixels, channels), dtype)


def _target(fitting_dst: Any) -> BaseUMat | None:
    """The array that a kernel can write straight into."""
    return as_umat(fitting_dst, "dst") if isinstance(fitting_dst, BaseUMat) else None


def _computed(
    device: Device,
    plan: _Plan,
    arrays: list[BaseUMat],
    tables: list[BaseUMat],
    numbers: list[Any],
    layouts: list[Layout],
    targets: Sequence[BaseUMat | None],
    pixels: tuple[int, ...],
) -> list[AnyUMat]:
    """The results, computed or pending. They go into any `targets` that are not None."""
    expression, kernel, own_tables, can_wait = plan
    tables += own_tables
    packed = expression.pack(numbers)
    if (fusion := thread.joining) is not None and can_wait and layouts[0].pixels == pixels:
        work = Work(device, kernel, len(arrays), len(tables), packed, layouts)
        results: list[AnyUMat] = fusion.add(work, arrays + tables, targets)
        if (recording := thread.recording) is not None:
            recording.put_off(work, arrays + tables, targets, results)
        return results
    results = []
    for layout in layouts:
        if not targets or (result := targets[len(results)]) is None:
            result = empty_with(layout, device)
        else:
            before_writing(result)
            protected(arrays, tables, [result])
        results.append(result)
    kernel.run(arrays + results, tables + packed, pixels)
    return results


@planned
def _plan(
    device: Device,
    formula: Formula,
    channels: int | None,
    masking: tuple[tuple[DType, int], bool] | None,
    /,
    *types: Any,
    **modes: Any,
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
        can_wait = device.has_fp64 or all(dtype != F64 for dtype, _ in program.arrays)
    except Unsupported:
        can_wait = False
    return _Plan(expression, Elementwise(program), [Table(own).entries for own in expression.tables], can_wait)
