"""Runs expressions into arrays: lines the arrays up along rows, and launches the generated kernel."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

from ..errors import BadArgument, Unsupported
from ..expression import rewrites
from ..expression.generator import Walk, generate, lanes_for
from ..expression.nodes import Kind, Node
from ..expression.operands import WIDEST_ACCESS, Access, Spaced, takes_strides
from ..expression.program import Program, flatten
from ..integers import ceil_div
from ..runtime import Block, Device, Kernel, Source, current_device, launch
from ..runtime.compiler import no_float64
from ..types import MAX_CHANNELS
from .layout import Layout, dense_layout

#: Up to this many channels are worth a kernel of their own, and a pixel of them goes to it by value.
FEW_CHANNELS = 4
# A CPU work-item covers this many elements: enough to hide its set-up, few enough to share out a small image.
_CPU_STRIP = 65536
# Results of this many bytes would leave a CPU's caches before the next call reads them.
_CPU_STREAMED = 12 << 20
_GPU_GROUP = 256
_ITEMS_AHEAD_PER_UNIT = 256
# Rows and images: one kernel serves flat arrays, views and batches of views.
_USUAL_AXES = 2
_SOFT_WORK = 100
# Pixels up to this many elements apart are loaded as whole vectors, with what lies between them.
_WIDEST_SPAN = 8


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
    def aligned(self) -> bool:
        layout = self.view.layout
        return layout.offset % max(WIDEST_ACCESS, 4 * layout.dtype.itemsize) == 0

    def access(self, is_output: bool) -> Access | Spaced:
        itemsize = self.view.layout.dtype.itemsize
        span, gap = self.strides[-1] / itemsize, self.channel_stride / itemsize if self.channels > 1 else 1.0
        if (span, gap) == (self.channels, 1):
            return Access.DENSE
        if is_output or not (span.is_integer() and gap.is_integer()):
            return Access.STRIDED
        if abs(gap) * (self.channels - 1) < abs(span) <= max(_WIDEST_SPAN, self.channels):
            return Spaced(int(span), tuple(channel * int(gap) for channel in range(self.channels)))
        return Access.PLANAR if span == 1 and self.channels <= FEW_CHANNELS else Access.STRIDED


def store(nodes: Sequence[Node], targets: Sequence[View]) -> None:
    """Compute `nodes`, which have the same pixels, into `targets` with one kernel."""
    if not targets[0].layout.size:
        return
    pixels = nodes[0].pixels
    for node, target in zip(nodes, targets, strict=True):  # a kernel would write beyond a smaller one
        if node.pixels != pixels or target.layout.size != prod(pixels) * max(node.channels, 1):
            raise BadArgument(f"a result of shape {node.shape} does not fit the shape {target.layout.shape}")
    program, inputs = flatten(nodes, [node.channels for node in nodes])
    arrays = [_lined(_unclobbered(view, targets), view.layout.pixels, pixels) for view in inputs.loads]
    arrays += [_lined(view, pixels, pixels) for view in targets]
    lengths = list(pixels)
    channelless = _channelless(program)
    if channelless and (arrays[0].channels > FEW_CHANNELS or all(map(_channels_run_on, arrays))):
        lengths.append(arrays[0].channels)
        arrays = [_Lined(a.view, [*a.strides, a.channel_stride], 1, 0) for a in arrays]
        program = channelless
    if any(array.channels > MAX_CHANNELS for array in arrays):
        raise Unsupported(f"an image has at most {MAX_CHANNELS} channels")
    lengths, arrays = _merged_axes(lengths, arrays)
    tables = [_copied(v).block if any(t.block is v.block for t in targets) else v.block for v in inputs.tables]
    numbers = [number for numbers in inputs.parameters for number in numbers]
    _launch(program, lengths, arrays, [*tables, *numbers])


def streams(written: int) -> bool:
    """Whether a CPU kernel that writes this many bytes should store them past the caches."""
    return written >= _CPU_STREAMED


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
    """Copy between views of one shape and dtype."""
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


@lru_cache(maxsize=2048)
def _channelless(program: Program) -> Program | None:
    return program.with_channels(1) if program.ignores_channels else None


def _channels_run_on(array: _Lined) -> bool:
    """Whether a pixel's last channel is followed by the next pixel's first."""
    innermost = next((stride for stride in reversed(array.strides) if stride), None)
    return array.channels == 1 or innermost == array.channel_stride * array.channels


def _merged_axes(lengths: list[int], arrays: list[_Lined]) -> tuple[list[int], list[_Lined]]:
    """Join the neighbouring axes that every array walks as one, leaving at least one."""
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
    rows = zip(arrays, zip(*columns, strict=True), strict=True)
    return merged, [array._replace(strides=list(own)) for array, own in rows]


def _walk(arrays: list[_Lined], outputs: int) -> Walk:
    cpu_shaped, stacked_axes = current_device().cpu_shaped, len(arrays[0].strides) - 1
    accesses = [array.access(is_output=index >= len(arrays) - outputs) for index, array in enumerate(arrays)]
    if not cpu_shaped and not stacked_axes and set(accesses) == {Access.DENSE} and all(a.aligned for a in arrays):
        return Walk((Access.ALIGNED,) * len(arrays), 0, cpu_shaped)
    return Walk(tuple(accesses), max(stacked_axes, _USUAL_AXES), cpu_shaped)


def _launch(program: Program, lengths: list[int], arrays: list[_Lined], extra: list[Any]) -> None:
    walk = _walk(arrays, len(program.stores))
    kernel, lanes, work = _kernel(program, walk, current_device())
    *stacked, width = lengths
    padding = walk.axes - len(stacked)
    args: list[Any] = []
    for array, access in zip(arrays, walk.accesses, strict=True):
        *steps, pixel = array.strides
        args += array.view.block, array.view.layout.offset, *reversed(steps), *[0] * padding
        args += (pixel, array.channel_stride) if takes_strides(access) else ()
    rows = prod(stacked)
    args += *extra, *[*reversed(stacked), *[1] * padding][:-1], width, rows
    channels = max(array.channels for array in arrays)
    if walk.cpu_shaped:
        strip = max(_CPU_STRIP // channels // 64, 1) * 64
        row_items, item_rows = ceil_div(width, strip), max(strip // width, 1)
        items = ceil_div(rows, item_rows) * row_items
        target = arrays[-1].view
        is_read = any(array.view.block is target.block for array in arrays[: -len(program.stores)])
        args += row_items, strip, item_rows, not is_read and streams(target.layout.nbytes * len(program.stores))
        launch(kernel, (items,), *args, group=(1,), work=strip * channels * work)
    else:
        row_items = min(width // lanes + 2 * (lanes - 1) + walk.reserve, width)
        launch(kernel, (rows * row_items,), *args, row_items, group=(_GPU_GROUP,), work=lanes * channels * work)


@lru_cache(maxsize=2048)
def _kernel(program: Program, walk: Walk, device: Device) -> tuple[Kernel, int, float]:
    """The kernel, its lanes, and about how many operations it spends on an element."""
    program = rewrites.simplified(program, for_gpu=not device.cpu_shaped)
    if not device.exact_division:
        program = rewrites.with_exact_division(program)
    if not device.has_fp64:
        try:
            program = rewrites.without_float64(program)
        except rewrites.NeedsFloat64:
            raise no_float64(device) from None
    lanes = lanes_for(program, walk)
    work = sum(_SOFT_WORK if "soft_" in step.template else 0.25 for step in program.instructions)
    can_fetch = device.vendor == "nvidia" and device.kind == "gpu" and not walk.cpu_shaped
    ahead = device.compute_units * _ITEMS_AHEAD_PER_UNIT * can_fetch
    return _kernel_of(generate(program, walk, lanes, "elementwise", ahead)), lanes, work


@lru_cache(maxsize=2048)
def _kernel_of(text: str) -> Kernel:
    return Source(__file__, "elementwise", text).kernel("elementwise")
