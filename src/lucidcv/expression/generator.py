"""Writes the kernel for a program.

A work-item handles `lanes` pixels at a time. A value with c channels is c vectors that hold those
pixels interleaved, as they lie in memory, so only splitting and merging channels shuffles anything.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache
from math import gcd
from pathlib import Path
from string import Template
from typing import NamedTuple

from ..types import C_NAMES, DType
from .nodes import EACH_LANE, Kind
from .program import Instruction, Program

WIDEST_ACCESS = 16
_MOST_LANES = 16
# Beyond this many elements to a work-item, registers run out and builds drag.
_MOST_ELEMENTS = 64


class Access(Enum):
    """How an array's pixels lie along a row. The value counts the numbers that describe it to a kernel."""

    ALIGNED = 1  # dense, in a single row that starts on a vector boundary
    DENSE = 3
    STRIDED = 5


class _Operand(NamedTuple):
    name: str
    dtype: DType
    channels: int
    access: Access

    @property
    def pixel_bytes(self) -> int:
        return self.dtype.itemsize * self.channels

    def element(self, pixel: int, channel: int) -> str:
        offset = f"(x + {pixel}) * {self.name}_pixel + {channel} * {self.name}_channel"
        return f"*(__global {C_NAMES[self.dtype]} *)({self.name} + {offset})"


def lanes_for(program: Program, cpu_shaped: bool) -> int:
    """The pixels in one vector. On a GPU, neighbouring items' widest accesses should touch."""
    held = [(step.dtype, step.channels) for step in program.instructions if step.kind is Kind.LOAD]
    held += [(program.instructions[index].dtype, channels) for index, channels in program.stores]
    lanes = _MOST_LANES if cpu_shaped else max(WIDEST_ACCESS // max(dtype.itemsize for dtype, _ in held), 4)
    while lanes * max(channels for _, channels in held) > _MOST_ELEMENTS and lanes > 1:
        lanes //= 2
    return lanes if lanes >= 4 else 1


def generate(program: Program, accesses: Sequence[Access], lanes: int, name: str) -> str:
    """The source of the kernel `name`. `accesses` has an entry for each load, then for each store."""
    steps = program.instructions
    loads = [_Operand(f"in{s.detail}", s.dtype, s.channels, accesses[s.detail]) for s in steps if s.kind is Kind.LOAD]
    stores = [
        _Operand(f"out{number}", steps[index].dtype, channels, accesses[len(loads) + number])
        for number, (index, channels) in enumerate(program.stores)
    ]
    arrays = [*loads, *stores]
    headers = dict.fromkeys(step.detail[1] for step in steps if step.kind is Kind.APPLY)
    bodies = [_indented(_Body(program, loads, stores, width).lines(), 2) for width in (lanes, 1)]
    return _template().substitute(
        name=name,
        lanes=lanes,
        headers="\n".join(headers),
        parameters=_indented((f"{text}," for text in _parameters(steps, arrays)), 1),
        rows=_indented(map(_row_start, arrays), 1),
        single_row=int(arrays[0].access is Access.ALIGNED),
        head=_head(stores[0], lanes),
        vector=bodies[0],
        single=bodies[1],
    )


@cache
def _template() -> Template:
    return Template(Path(__file__).with_name("elementwise.cl").read_text(encoding="utf-8"))


def _indented(lines: Iterator[str], depth: int) -> str:
    return ("\n" + "    " * depth).join(lines)


def _parameters(steps: Sequence[Instruction], arrays: Sequence[_Operand]) -> Iterator[str]:
    for array in arrays:
        parts = ("offset", "step", "slice", "pixel", "channel")[: array.access.value]
        yield ", ".join([f"__global uchar *{array.name}", *(f"index_t {array.name}_{part}" for part in parts)])
    for step in steps:
        if step.kind is Kind.TABLE:
            yield f"__global const {C_NAMES[step.dtype]} *table{step.detail}"
    for step in steps:
        if step.kind is Kind.PARAMETER:
            yield ", ".join(f"{C_NAMES[step.dtype]} number{step.detail}_{c}" for c in range(step.channels or 1))


def _row_start(array: _Operand) -> str:
    start = f"{array.name}_offset" if array.access is Access.ALIGNED else f"ROW_OFFSET({array.name}, slice, y)"
    return f"{array.name} += {start};"


def _head(output: _Operand, lanes: int) -> str:
    """The pixels of a row that come before the output's first aligned vector."""
    if output.access is not Access.DENSE or lanes == 1:
        return "0"
    unit = min(lanes * output.dtype.itemsize, WIDEST_ACCESS)
    common = gcd(output.pixel_bytes, unit)
    period = unit // common
    # Solves address + head * pixel_bytes = 0 (mod unit).
    inverse = pow(output.pixel_bytes // common, -1, period)
    return f"(int)(-(uint)(size_t){output.name} / {common} * {inverse} % {period})"


class _Body:
    """The statements for `lanes` pixels, from pixel x of the row on."""

    def __init__(self, program: Program, loads: Sequence[_Operand], stores: Sequence[_Operand], lanes: int) -> None:
        self.program, self.loads, self.stores, self.lanes = program, loads, stores, lanes
        self.suffix = str(lanes) if lanes > 1 else ""

    def lines(self) -> Iterator[str]:
        # Loads come first so that they are in flight together, and an output may be an input.
        order = sorted(enumerate(self.program.instructions), key=lambda entry: entry[1].kind is not Kind.LOAD)
        for index, step in order:
            if step.kind is Kind.LOAD:
                yield from self._load(index, self.loads[step.detail])
            elif step.kind is not Kind.TABLE:
                for chunk in range(step.channels or 1):
                    yield f"const {self._type(step.dtype)} v{index}_{chunk} = {self._value(step, chunk)};"
        for (index, _), array in zip(self.program.stores, self.stores, strict=True):
            yield from self._store(index, array)

    def _type(self, dtype: DType) -> str:
        return C_NAMES[dtype] + self.suffix

    def _vector(self, dtype: DType, elements: Sequence[str]) -> str:
        return f"({self._type(dtype)})({', '.join(elements)})"

    def _chunk(self, index: int, chunk: int) -> str:
        step = self.program.instructions[index]
        return f"table{step.detail}" if step.kind is Kind.TABLE else f"v{index}_{chunk if step.channels else 0}"

    def _element(self, index: int, position: int) -> str:
        """The element at `position` of a value, counted as in memory."""
        chunk, lane = divmod(position, self.lanes)
        is_vector = self.lanes > 1 and self.program.instructions[index].kind is not Kind.TABLE
        return self._chunk(index, chunk) + (f".s{lane:x}" if is_vector else "")

    def _positions(self, chunk: int) -> range:
        return range(chunk * self.lanes, (chunk + 1) * self.lanes)

    def _value(self, step: Instruction, chunk: int) -> str:
        positions, channels = self._positions(chunk), step.channels or 1
        if step.kind is Kind.PARAMETER:
            elements = [f"number{step.detail}_{at % channels}" for at in positions]
        elif step.kind is Kind.CHANNEL:
            total = self.program.instructions[step.args[0]].channels
            elements = [self._element(step.args[0], at * total + step.detail) for at in positions]
        elif step.kind is Kind.MERGE:
            elements = [self._element(step.args[at % channels], at // channels) for at in positions]
        else:
            template, scalar = step.detail[0], C_NAMES[step.dtype]
            if not template.startswith(EACH_LANE):
                args = (self._chunk(arg, chunk) for arg in step.args)
                return str(template.format(*args, T=self._type(step.dtype), S=scalar, N=self.suffix))
            template = f"({scalar})({template.removeprefix(EACH_LANE)})"
            elements = [
                template.format(
                    *(self._element(arg, at) for arg in step.args), T=scalar, S=scalar, N="", C=at % channels
                )
                for at in positions
            ]
        return self._vector(step.dtype, elements)

    def _load(self, index: int, array: _Operand) -> Iterator[str]:
        vector, name = self._type(array.dtype), array.name
        if array.access is Access.STRIDED:
            values = [
                self._vector(array.dtype, [array.element(*divmod(at, array.channels)) for at in self._positions(chunk)])
                for chunk in range(array.channels)
            ]
        elif array.access is Access.ALIGNED or self.lanes == 1:
            values = [f"{self._address(array, vector)}[{chunk}]" for chunk in range(array.channels)]
        else:
            yield f"LOAD_LOOSE({name}_at, {self._loose(array)});"
            values = [f"{name}_at.vectors[{chunk}]" for chunk in range(array.channels)]
        for chunk, value in enumerate(values):
            yield f"const {vector} v{index}_{chunk} = {value};"

    def _store(self, index: int, array: _Operand) -> Iterator[str]:
        if array.access is Access.STRIDED:
            for at in range(self.lanes * array.channels):
                yield f"{array.element(*divmod(at, array.channels))} = {self._element(index, at)};"
            return
        for chunk in range(array.channels):
            value = self._chunk(index, chunk)
            if array.access is Access.ALIGNED or self.lanes == 1:
                yield f"{self._address(array, self._type(array.dtype))}[{chunk}] = {value};"
            else:
                yield f"STORE_LOOSE({value}, {C_NAMES[array.dtype]}, {self._address(array, 'uchar')}, {chunk});"

    def _address(self, array: _Operand, pointee: str) -> str:
        return f"((__global {pointee} *)({array.name} + x * {array.pixel_bytes}))"

    def _loose(self, array: _Operand) -> str:
        unit_words = min(self.lanes * array.dtype.itemsize, WIDEST_ACCESS) // 4
        return f"{C_NAMES[array.dtype]}, {array.channels}, {unit_words}, {self._address(array, 'uchar')}"
