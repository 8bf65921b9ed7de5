"""Runs expressions into arrays: lines the arrays up along rows, and launches the generated kernel."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

from ..errors import Unsupported
from ..expression.generator import WIDEST_ACCESS, Access, generate, lanes_for
from ..expression.nodes import Kind, Node
from ..expression.program import Program, flatten
from ..runtime import Block, Kernel, Source, current_device, launch
from ..runtime.compiler import no_float64
from ..types import F64, MAX_CHANNELS, unsigned_like
from .layout import Layout, dense_layout

# A CPU work-item covers this many elements: enough to hide its set-up, few enough to share out a small image.
_CPU_STRIP = 32768
_FEW_CHANNELS = 4
_MOST_ITEMS = 2**30


class View(NamedTuple):
    """What an array showed at one moment."""

    block: Block
    layout: Layout


class _Lined(NamedTuple):
    """An array as a kernel walks it: strides along the common pixel axes, then between channels."""

    view: View
    strides: list[int]
    channels: int
    channel_stride: int

    @property
    def dense(self) -> bool:
        itemsize = self.view.layout.dtype.itemsize
        return self.strides[-1] == self.channels * itemsize and (self.channels == 1 or self.channel_stride == itemsize)


def store(nodes: Sequence[Node], targets: Sequence[View]) -> None:
    """Compute `nodes`, which have the same pixels, into `targets` with one kernel."""
    if not targets[0].layout.size:
        return
    pixels = nodes[0].pixels
    program, inputs = flatten(nodes, [node.channels for node in nodes])
    device = current_device()
    if not device.has_fp64 and any(step.dtype == F64 for step in program.instructions):
        raise no_float64(device)
    arrays = [_lined(_unclobbered(view, targets), view.layout.pixels, pixels) for view in inputs.loads]
    arrays += [_lined(view, pixels, pixels) for view in targets]
    lengths = list(pixels)
    if program.ignores_channels and (arrays[0].channels > _FEW_CHANNELS or all(map(_channels_run_on, arrays))):
        lengths.append(arrays[0].channels)
        arrays = [_Lined(a.view, [*a.strides, a.channel_stride], 1, 0) for a in arrays]
        program = program.without_channels()
    if any(array.channels > MAX_CHANNELS for array in arrays):
        raise Unsupported(f"an image has at most {MAX_CHANNELS} channels")
    lengths, arrays = _merged_axes(lengths, arrays)
    tables = [_copied(v).block if any(t.block is v.block for t in targets) else v.block for v in inputs.tables]
    numbers = [number for values in inputs.parameters for number in values.tolist()]
    _launch(program, lengths, arrays, [*tables, *numbers])


def _unclobbered(source: View, targets: Sequence[View]) -> View:
    """`source`, or a copy if a target overlaps it other than element for element."""
    block, layout = source
    if not any(t.block is block and not _coincide(t.layout, layout) and t.layout.overlaps(layout) for t in targets):
        return source
    return _copied(source)


def _copied(source: View) -> View:
    layout = source.layout
    copy = View(current_device().pool.allocate(layout.nbytes), dense_layout(layout.shape, layout.dtype))
    copy_view(copy, source)
    return copy


def copy_view(target: View, source: View) -> None:
    """Copy between views of one shape and dtype. It moves bits, so it needs no float64."""
    bits = unsigned_like(source.layout.dtype)
    source, target = (View(view.block, view.layout.retyped(bits)) for view in (source, target))
    store([loaded(source)], [target])


def _coincide(one: Layout, other: Layout) -> bool:
    return (one.shape, one.strides, one.offset) == (other.shape, other.strides, other.offset)


def loaded(view: View) -> Node:
    """The expression that reads `view`."""
    return Node(Kind.LOAD, view.layout.dtype, view, (), view.layout.pixels, view.layout.channels)


def _lined(view: View, own: tuple[int, ...], pixels: tuple[int, ...]) -> _Lined:
    layout = view.layout
    strides = [0] * (len(pixels) - len(own)) + [s if n > 1 else 0 for n, s in zip(own, layout.strides, strict=False)]
    if len(layout.shape) > len(own):
        return _Lined(view, strides, layout.shape[-1], layout.strides[-1])
    return _Lined(view, strides, 1, 0)


def _channels_run_on(array: _Lined) -> bool:
    """Whether a pixel's last channel is followed by the next pixel's first."""
    innermost = next((stride for stride in reversed(array.strides) if stride), None)
    return array.channels == 1 or innermost == array.channel_stride * array.channels


def _merged_axes(lengths: list[int], arrays: list[_Lined]) -> tuple[list[int], list[_Lined]]:
    """Join the neighbouring axes that every array walks as one, leaving at least three."""
    merged: list[int] = []
    columns: list[list[int]] = []
    for axis, length in enumerate(lengths):
        if length == 1:
            continue
        column = [array.strides[axis] for array in arrays]
        if columns and columns[-1] == [stride * length for stride in column]:
            length *= merged.pop()
            columns.pop()
        merged.append(length)
        columns.append(column)
    if not merged:
        merged, columns = [1], [[array.channels * array.view.layout.dtype.itemsize for array in arrays]]
    missing = max(3 - len(merged), 0)
    rows = zip(arrays, zip(*columns, strict=True), strict=True)
    return [1] * missing + merged, [array._replace(strides=[0] * missing + list(own)) for array, own in rows]


def _launch(program: Program, lengths: list[int], arrays: list[_Lined], extra: list[Any]) -> None:
    cpu = current_device().cpu_shaped
    *outer, slices, rows, width = lengths
    accesses = tuple(Access.DENSE if array.dense else Access.STRIDED for array in arrays)
    if (
        not cpu
        and prod(lengths) == width
        and all(a.dense and a.view.layout.offset % WIDEST_ACCESS == 0 for a in arrays)
    ):
        accesses = (Access.ALIGNED,) * len(arrays)
    kernel, lanes = _kernel(program, accesses, cpu)
    channels = max(array.channels for array in arrays)
    strip = max(_CPU_STRIP // channels // 64, 1) * 64
    row_items = -(-width // strip) if cpu else width // lanes + min(2 * (lanes - 1), width)
    if slices * rows * row_items > _MOST_ITEMS and slices * rows > 1:
        raise Unsupported("this view has too many short rows; copy() it in pieces")
    for index in itertools.product(*map(range, outer)):
        args: list[Any] = []
        for array, access in zip(arrays, accesses, strict=True):
            *leading, slice_stride, step, pixel = array.strides
            offset = array.view.layout.offset + sum(at * stride for at, stride in zip(index, leading, strict=True))
            args += array.view.block, *(offset, step, slice_stride, pixel, array.channel_stride)[: access.value]
        launch(
            kernel,
            (slices * rows * row_items,),
            *args,
            *extra,
            *(width, rows, slices, row_items, strip),
            group=(1,) if cpu else (256,),
            work=(min(strip, width) if cpu else lanes) * channels * len(program.instructions) / 4,
        )


@lru_cache(maxsize=2048)
def _kernel(program: Program, accesses: tuple[Access, ...], cpu_shaped: bool) -> tuple[Kernel, int]:
    lanes = lanes_for(program, cpu_shaped)
    source = Source(__file__, "elementwise", generate(program, accesses, lanes, "elementwise"))
    return source.kernel("elementwise"), lanes
