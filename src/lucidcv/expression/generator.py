"""Writes the kernel for a program.

A work-item handles `lanes` pixels at a time. A value with c channels is c vectors that hold those
pixels interleaved, as they lie in memory, so only splitting and merging channels shuffles anything.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple

from ..types import C_NAMES, U8, DType
from .nodes import EACH_LANE, Kind
from .operands import (
    WIDEST_ACCESS,
    Access,
    Operand,
    Spaced,
    lane_of,
    positions,
    rearranged,
    vector_of,
    vector_type,
    width_suffix,
)
from .program import Instruction, Program

_MOST_LANES = 16
_FEWEST_LANES = 4
# Beyond this many elements to a work-item, registers run out and builds drag.
_MOST_ELEMENTS = 64
_CACHE_LINE = 64
# A longer program keeps a CPU busy with one vector at a time.
_MOST_WIDE_STEPS = 64
_MOST_WIDE_CHANNELS = 4
_CALL = re.compile(r"([\w{}]+)\(")
#: The macros that take the vectors of wide.cl, which no built-in function does, and those that spell a literal.
_WIDE_CALLS = frozenset({
    "CONVERT{N}", "HOLDS{N}", "FMA{N}", "MIN", "MAX", "FLOAT_MIN", "FLOAT_MAX", "FLOAT_ABS", "AS_TYPE",
    "as_float", "as_double",
})  # fmt: skip
_STEPS_WORTH_FETCHING = 24


class Walk(NamedTuple):
    """How a kernel walks its arrays."""

    #: An entry for each load, then for each store.
    accesses: tuple[Access | Spaced, ...]
    #: The axes along which rows are stacked; 0 for a single aligned row.
    axes: int
    cpu_shaped: bool

    @property
    def reserve(self) -> int:
        """The pixels that must follow a row's last vector, so that no load reaches beyond the row."""
        return int(any(isinstance(access, Spaced) and access.has_gaps for access in self.accesses))


def lanes_for(program: Program, walk: Walk) -> int:
    """The pixels in one vector. On a GPU, neighbouring items' widest accesses should touch."""
    held = program.arrays
    if walk.cpu_shaped:
        lanes = _MOST_LANES
    elif Access.STRIDED in walk.accesses:
        lanes = _FEWEST_LANES
    else:
        lanes = max(WIDEST_ACCESS // max(dtype.itemsize for dtype, _ in held), _FEWEST_LANES)
        if lanes == _MOST_LANES and any(channels > 1 for _, channels in held):
            lanes //= 2  # each access of an item then skips fewer bytes
    only_bytes = all(dtype.itemsize == 1 for dtype, _ in held)
    most = 2 * _MOST_ELEMENTS if walk.cpu_shaped and only_bytes else _MOST_ELEMENTS
    while lanes * _widest_pixel(program, walk) > most and lanes > 1:
        lanes //= 2
    return lanes if lanes >= _FEWEST_LANES else 1


def _widest_pixel(program: Program, walk: Walk) -> int:
    """The most elements that are loaded or stored for a pixel of any one array."""
    spans = [abs(access.span) for access in walk.accesses if isinstance(access, Spaced)]
    return max(*spans, *(channels for _, channels in program.arrays), 1)


def _wide_lanes(program: Program, walk: Walk) -> int:
    """The lanes that make a CPU's vector of small elements a cache line; 0 if the program cannot have so many."""
    lanes = _CACHE_LINE // max(dtype.itemsize for dtype, _ in program.arrays)
    steps = program.instructions
    if not walk.cpu_shaped or lanes <= _MOST_LANES or len(steps) > _MOST_WIDE_STEPS:
        return 0
    if Access.STRIDED in walk.accesses or _widest_pixel(program, walk) > _MOST_WIDE_CHANNELS:
        return 0
    return lanes if all(_holds_in_wide_vectors(step) for step in steps if step.kind is Kind.APPLY) else 0


def _holds_in_wide_vectors(step: Instruction) -> bool:
    template, header = step.detail
    return not header and not template.startswith(EACH_LANE) and _WIDE_CALLS.issuperset(_CALL.findall(template))


def generate(program: Program, walk: Walk, lanes: int, name: str, items_ahead: int = 0) -> str:
    """The source of the kernel `name`. A long one asks the cache for the inputs of a work-item that far ahead."""
    steps = program.instructions
    names = [f"in{step.detail}" for step in steps if step.kind is Kind.LOAD]
    first_output = len(names)
    names += [f"out{number}" for number in range(len(program.stores))]
    arrays = [
        Operand(label, dtype, channels, access, walk.axes, walk.cpu_shaped)
        for label, (dtype, channels), access in zip(names, program.arrays, walk.accesses, strict=True)
    ]
    depth = 1 + walk.cpu_shaped
    vector, single = (_Body(program, arrays, width, walk.cpu_shaped).lines() for width in (lanes, 1))
    wide_lanes = _wide_lanes(program, walk)
    wide = _Body(program, arrays, wide_lanes, walk.cpu_shaped).lines() if wide_lanes else ()
    return _frame("frame_cpu.cl" if walk.cpu_shaped else "frame_gpu.cl").substitute(
        name=name,
        lanes=lanes,
        reserve=walk.reserve,
        headers="\n".join(dict.fromkeys(step.detail[1] for step in steps if step.kind is Kind.APPLY)),
        parameters=_indented((f"{text}," for text in _parameters(steps, arrays, walk.axes)), 1),
        row_starts=_indented([*_coordinates(walk.axes), *(array.row_start() for array in arrays)], depth),
        single_row=int(not walk.axes),
        head=arrays[first_output].head(lanes),
        fetches=_indented(_fetches(program, walk, arrays[:first_output], lanes * items_ahead), depth + 1),
        wide_lanes=wide_lanes,
        wide=_indented(wide, depth + 1),
        vector=_indented(vector, depth + 1),
        single=_indented(single, depth + 1),
    )


def _fetches(program: Program, walk: Walk, inputs: Sequence[Operand], pixels: int) -> Iterator[str]:
    """A GPU's work-items load nothing while they compute, which would leave its memory idle."""
    if pixels and not walk.axes and program.ignores_channels and len(program.instructions) >= _STEPS_WORTH_FETCHING:
        yield from (f"if (width - x > {pixels}) {array.fetch(pixels)}" for array in inputs)


@cache
def _frame(file_name: str) -> Template:
    return Template(Path(__file__).with_name(file_name).read_text(encoding="utf-8"))


def _indented(lines: Iterable[str], depth: int) -> str:
    return ("\n" + "    " * depth).join(lines)


def _parameters(steps: Sequence[Instruction], arrays: Sequence[Operand], axes: int) -> Iterator[str]:
    for array in arrays:
        yield array.parameters()
    for step in steps:
        if step.kind is Kind.TABLE:
            yield f"__global const {C_NAMES[step.dtype]} *table{step.detail}"
    for step in steps:
        if step.kind is Kind.PARAMETER:
            yield ", ".join(f"bytes{step.dtype.itemsize} number{step.detail}_{c}" for c in range(step.channels or 1))
    for axis in range(axes - 1):
        yield f"index_t length{axis}"


def _coordinates(axes: int) -> Iterator[str]:
    """Statements that turn `row` into a place along each axis, innermost first."""
    if axes:
        yield "index_t at0 = row;"
    for axis in range(axes - 1):
        yield f"CARRY(at{axis}, length{axis}, at{axis + 1});"


class _Body:
    """The statements for `lanes` pixels, from pixel x of the row on."""

    def __init__(self, program: Program, arrays: Sequence[Operand], lanes: int, cpu_shaped: bool) -> None:
        self.cpu_shaped = cpu_shaped
        self.steps, self.stores, self.arrays, self.lanes = program.instructions, program.stores, arrays, lanes
        #: For each step: itself and all that it rests on, except what only one side of a branch does.
        self.needs: list[set[int]] = []
        for index, step in enumerate(self.steps):
            below = [self.needs[arg] for arg in step.args]
            self.needs.append({index}.union(*([below[1] & below[2]] if step.kind is Kind.EITHER else below)))

    def lines(self) -> Iterator[str]:
        # Loads come first so that they are in flight together, and an output may be an input.
        for index, step in enumerate(self.steps):
            if step.kind is Kind.LOAD:
                yield from self.arrays[step.detail].load(f"v{index}", self.lanes)
        known = {index for index, step in enumerate(self.steps) if step.kind in (Kind.LOAD, Kind.TABLE)}
        yield from self._computed([index for index, _ in self.stores], known)
        for (index, channels), array in zip(self.stores, self.arrays[-len(self.stores) :], strict=True):
            yield from array.store([self._chunk(index, chunk) for chunk in range(channels)], self.lanes)

    def _computed(self, wanted: Sequence[int], outside: set[int]) -> Iterator[str]:
        """Statements for the `wanted` values, in a scope that already has those `outside`."""
        known = set(outside)
        for index in sorted(set().union(*(self.needs[root] for root in wanted)) - known):
            step = self.steps[index]
            if step.kind is Kind.EITHER:
                yield from self._branches(index, known)
            else:
                for chunk in range(step.channels or 1):
                    yield f"const {vector_type(step.dtype, self.lanes)} v{index}_{chunk} = {self._value(step, chunk)};"
            known.add(index)

    def _branches(self, index: int, known: set[int]) -> Iterator[str]:
        step = self.steps[index]
        flag, *sides = step.args
        chunks = range(step.channels or 1)
        yield f"{vector_type(step.dtype, self.lanes)} {', '.join(f'v{index}_{chunk}' for chunk in chunks)};"
        for opening, side in zip((f"if (number{self.steps[flag].detail}_0) {{", "} else {"), sides, strict=True):
            yield opening
            yield from (f"    {line}" for line in self._computed([side], known))
            yield from (f"    v{index}_{chunk} = {self._chunk(side, chunk)};" for chunk in chunks)
        yield "}"

    def _chunk(self, index: int, chunk: int) -> str:
        step = self.steps[index]
        return f"table{step.detail}" if step.kind is Kind.TABLE else f"v{index}_{chunk if step.channels else 0}"

    def _element(self, index: int, position: int, result: DType) -> str:
        """The element at `position` of a value, counted as in memory, for a step that makes a `result` of it."""
        chunk, lane = divmod(position, self.lanes)
        step, vector = self.steps[index], self._chunk(index, chunk)
        lanes = 1 if step.kind is Kind.TABLE else self.lanes
        # Wider results come from a table by one gather, for which the lanes must stay together.
        if self.cpu_shaped and (step.dtype, result.itemsize, lanes) == (U8, 1, _MOST_LANES):
            return f"BYTE_OF({vector}, {lane})"
        return lane_of(vector, lane, lanes)

    def _rearranged(self, step: Instruction, places: Sequence[tuple[int, int]]) -> str:
        """A vector of the elements that these values have at these positions."""
        lanes = [(self._chunk(index, at // self.lanes), at % self.lanes) for index, at in places]
        return rearranged(step.dtype, lanes, self.cpu_shaped)

    def _value(self, step: Instruction, chunk: int) -> str:
        held, channels = positions(chunk, self.lanes), step.channels or 1
        if step.kind is Kind.PARAMETER:
            elements = [f"as_{C_NAMES[step.dtype]}(number{step.detail}_{at % channels})" for at in held]
        elif step.kind is Kind.CHANNEL:
            total = self.steps[step.args[0]].channels
            return self._rearranged(step, [(step.args[0], at * total + step.detail) for at in held])
        elif step.kind is Kind.MERGE:
            return self._rearranged(step, [(step.args[at % channels], at // channels) for at in held])
        else:
            template, scalar = step.template, C_NAMES[step.dtype]
            if not template.startswith(EACH_LANE):
                args = (self._chunk(arg, chunk) for arg in step.args)
                return template.format(
                    *args, T=vector_type(step.dtype, self.lanes), S=scalar, N=width_suffix(self.lanes)
                )
            template = f"({scalar})({template.removeprefix(EACH_LANE)})"
            elements = [
                template.format(
                    *(self._element(arg, at, step.dtype) for arg in step.args),
                    T=scalar,
                    S=scalar,
                    N="",
                    C=at % channels,
                )
                for at in held
            ]
        return vector_of(step.dtype, elements)
