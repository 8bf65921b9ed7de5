"""Launches the kernel that is generated for an element-wise program, with its arrays lined up along rows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import prod
from operator import itemgetter
from typing import Any, NamedTuple

from ..errors import Unsupported
from ..expression import rewrites
from ..expression.formulas import Expression, placeholders
from ..expression.generator import Walk, generate, lanes_for
from ..expression.nodes import spread
from ..expression.operands import WIDEST_ACCESS, Access, Spaced, takes_strides
from ..expression.program import Program
from ..runtime import Device, Kernel, Source, current_device, planned
from ..runtime.compiler import no_float64
from ..runtime.launcher import launch_with
from ..types import MAX_CHANNELS, DType
from .base import AnyUMat, BaseUMat, coincide, empty, overlap, relaid
from .layout import FAR, Arrangement, Axis, layout

#: Up to this many channels are worth a kernel of their own, and a pixel of them goes to it by value.
FEW_CHANNELS = 4
#: Rows and images: one kernel serves flat arrays, views and batches of views.
USUAL_AXES = 2
_SOFT_WORK = 100

#: Takes the arrays, and the tables and numbers that follow them.
Launcher = Callable[[list[BaseUMat], list[Any]], None]
#: Takes the arrays, a row's pixels and the rows. Gives the work-items, the pixels of one, and the frame's arguments.
Grid = Callable[[list[BaseUMat], int, int], tuple[int, int, tuple[int, ...]]]


class Elementwise:
    """A program on one device."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._launchers: Callable[..., Launcher] = lru_cache(256)(lambda *key: _plan(program, *key))

    def run(self, arrays: list[BaseUMat], others: list[Any], pixels: tuple[int, ...]) -> None:
        """Launch with the inputs and then the results, and with the tables and then the numbers.

        An input with fewer `pixels` is repeated. No result may overlap an input, other than element for element.
        """
        key: list[Any] = [True]
        for array in arrays:
            own = array._layout
            if own.pixels != pixels:
                return self._run_broadcast(arrays, others, pixels)
            if array._offset and array._offset % max(WIDEST_ACCESS, 4 * own.dtype.itemsize):
                key[0] = False
            key.append(own._arrangement or own.arrangement())
        if own.size:
            self._launchers(*key)(arrays, others)
        return None

    def _run_broadcast(self, arrays: list[BaseUMat], others: list[Any], pixels: tuple[int, ...]) -> None:
        pixels = (1,) * (2 - len(pixels)) + pixels  # as channels take a third axis
        lined = []
        for array, (dtype, channels) in zip(arrays, self.program.arrays, strict=True):
            own = array._layout
            if channels == 1 and len(own.shape) < 3:
                own = layout((*own.shape, 1), (*own.strides, 0), dtype)
            lined.append(relaid(array, own.broadcast((*pixels, channels))))
        self.run(lined, others, pixels)


def protected(inputs: list[BaseUMat], tables: list[BaseUMat], results: Sequence[BaseUMat]) -> None:
    """Replace each input and table with a copy if writing the results would spoil it."""
    for result in results:
        for arrays in (inputs, tables):
            for at, array in enumerate(arrays):
                if array._block is result._block:
                    is_in_place = arrays is inputs and (array is result or coincide(array, result))
                    if not is_in_place and overlap(array, result):
                        arrays[at] = copy_of(array)


def copy_of(source: BaseUMat) -> AnyUMat:
    """A contiguous copy."""
    target = empty(source.shape, source.dtype)
    copy_apart(target, source)
    return target


def copy_apart(target: BaseUMat, source: BaseUMat) -> None:
    """Copy between arrays of one shape and dtype that do not overlap."""
    _copying(current_device(), *target._layout.pixel_type).run([source, target], [], target._layout.pixels)


def streams(written: int) -> bool:
    """Whether a kernel that writes this many bytes should store them past the caches."""
    return written >= current_device().tuning.streamed_bytes


def for_device(program: Program) -> Program:
    """The program as the current device computes it. Raises `Unsupported` if it cannot."""
    device = current_device()
    if not program.ignores_channels and any(channels > MAX_CHANNELS for _, channels in program.arrays):
        raise Unsupported(f"an image has at most {MAX_CHANNELS} channels")
    program = rewrites.simplified(program, for_gpu=not device.cpu_shaped)
    if not device.exact_division:
        program = rewrites.with_exact_division(program)
    try:
        return program if device.has_fp64 else rewrites.without_float64(program)
    except rewrites.NeedsFloat64:
        raise no_float64(device) from None


@planned
def _copying(_device: Device, dtype: DType, channels: int) -> Elementwise:
    operands = placeholders([(dtype, channels)])
    return Elementwise(Expression(operands, [spread(operands[0], channels)]).program)


class _Row(NamedTuple):
    """How an array lies along the rows that the kernel walks. Distances count bytes."""

    itemsize: int
    channels: int
    pixel: int
    gap: int

    def access(self, is_result: bool) -> Access | Spaced:
        span, gap = self.pixel / self.itemsize, self.gap / self.itemsize
        if (span, gap) == (self.channels, 1):
            return Access.DENSE
        if is_result or not (span.is_integer() and gap.is_integer()):
            return Access.STRIDED
        is_repeated = not span and gap in (0, 1)
        if is_repeated or (abs(gap) * (self.channels - 1) < abs(span) and self.pixel != FAR):
            return Spaced(int(span), tuple(channel * int(gap) for channel in range(self.channels)))
        return Access.PLANAR if span == 1 and self.channels <= FEW_CHANNELS else Access.STRIDED


def _plan(program: Program, is_aligned: bool, *arrangements: Arrangement) -> Launcher:
    device, results = current_device(), len(program.stores)
    rows = [
        _Row(dtype.itemsize, channels, pixel, gap)
        for (dtype, channels), (gap, pixel, *_) in zip(program.arrays, arrangements, strict=True)
    ]
    runs = _runs_of_axes([arrangement[2:] for arrangement in arrangements])
    channels_run_on = all(row.pixel == row.gap * row.channels for row in rows)
    if program.ignores_channels and (rows[0].channels > FEW_CHANNELS or (channels_run_on and rows[0].channels > 1)):
        channel_axis = len(arrangements[0]) - 2
        runs[:0] = [[channel_axis, *runs.pop(0)] if channels_run_on and runs else [channel_axis]]
        program, rows = program.with_channels(1), [_Row(row.itemsize, 1, row.gap, row.itemsize) for row in rows]
    along, *stacked = [slice(run[-1], run[0] + 1) for run in runs] or [slice(0)]

    accesses = [row.access(is_result=index >= len(rows) - results) for index, row in enumerate(rows)]
    if not device.cpu_shaped and not stacked and is_aligned and set(accesses) == {Access.DENSE}:
        walk = Walk((Access.ALIGNED,) * len(rows), 0, device.cpu_shaped)
    else:
        walk = Walk(tuple(accesses), max(len(stacked), USUAL_AXES), device.cpu_shaped)
    spare_axes = walk.axes - len(stacked)
    # Places in an array's strides, with a 0 put after them.
    zero = -1
    steps, pixel = [run[0] for run in runs[1:]] + [zero] * spare_axes, runs[0][0] if runs else zero
    places = [
        steps + [pixel, -2 if row.channels > 1 else zero] * takes_strides(access)
        for row, access in zip(rows, walk.accesses, strict=True)
    ]
    pickers = [(place, itemgetter(*own)) for place, own in enumerate(places) if own]
    spare_lengths = [1] * (spare_axes - 1)
    kernel, lanes, work = _kernel(program, walk, device)
    grid_for = (_in_strips if walk.cpu_shaped else _in_vectors)(program, walk, lanes, device)
    group = (1,) if walk.cpu_shaped else None
    work *= max(channels for _, channels in program.arrays)

    def run(arrays: list[BaseUMat], others: list[Any]) -> None:
        shape, count = arrays[-1]._layout.shape, 1
        args: list[Any] = [] if pickers else [*arrays]
        for place, pick in pickers:
            array = arrays[place]
            args += array, *pick((*array._layout.strides, 0))
        args += others
        for axes in stacked:
            args.append(length := prod(shape[axes]))
            count *= length
        if stacked and not spare_axes:
            args.pop()  # the outermost length follows from the count
        items, pixels, grid = grid_for(arrays, prod(shape[along]), count)
        launch_with(kernel, (items,), [*args, *spare_lengths, *grid], group, False, work * pixels)

    return run


def _runs_of_axes(arrays: list[tuple[int, ...]]) -> list[list[int]]:
    """The neighbouring axes that every array walks as one. Inner ones come first."""
    runs: list[list[int]] = []
    for axis, kinds in reversed(list(enumerate(zip(*arrays, strict=True)))):
        if set(kinds) == {Axis.RUNS_ON}:
            runs[-1].append(axis)
        elif kinds[0] != Axis.SINGLE:
            runs.append([axis])
    return runs


def _in_strips(program: Program, _walk: Walk, _lanes: int, device: Device) -> Grid:
    """For frame_cpu.cl."""
    channels, results = max(channels for _, channels in program.arrays), len(program.stores)
    shortest, longest = (max(length // channels // 64, 1) * 64 for length in device.tuning.elementwise_strips)
    shares = device.compute_units * device.tuning.fewest_groups_per_unit
    pixel_bytes = sum(dtype.itemsize * channels for dtype, channels in program.arrays[-results:])

    def grid_for(arrays: list[BaseUMat], width: int, rows: int) -> tuple[int, int, tuple[int, ...]]:
        strip = min(max(-(-width * rows // (shares * 64)) * 64, shortest), longest)
        row_items, item_rows = -(-width // strip), strip // width or 1
        is_streamed = width * rows * pixel_bytes >= device.tuning.streamed_bytes and not _is_in_place(arrays, results)
        return -(-rows // item_rows) * row_items, strip, (width, rows, row_items, strip, item_rows, is_streamed)

    return grid_for


def _is_in_place(arrays: list[BaseUMat], results: int) -> bool:
    return any(array._block is arrays[-1]._block for array in arrays[:-results])


def _in_vectors(_program: Program, walk: Walk, lanes: int, _device: Device) -> Grid:
    """For frame_gpu.cl."""
    single_pixels = 2 * (lanes - 1) + walk.reserve

    def grid_for(_arrays: list[BaseUMat], width: int, rows: int) -> tuple[int, int, tuple[int, ...]]:
        row_items = width // lanes + single_pixels
        row_items = width if width < row_items else row_items
        return rows * row_items, lanes, (width, rows, row_items)

    return grid_for


def _kernel(program: Program, walk: Walk, device: Device) -> tuple[Kernel, int, float]:
    """The kernel, its lanes, and about how many operations it spends on an element."""
    program = for_device(program)
    lanes = lanes_for(program, walk)
    work = sum(_SOFT_WORK if "soft_" in step.template else 0.25 for step in program.instructions)
    can_fetch = device.nvidia_generation > 0
    ahead = device.compute_units * device.tuning.elementwise_items_ahead * can_fetch
    return _kernel_of(generate(program, walk, lanes, "elementwise", ahead)), lanes, work


@lru_cache(maxsize=2048)
def _kernel_of(text: str) -> Kernel:
    return Source(__file__, "elementwise", text).kernel("elementwise")
