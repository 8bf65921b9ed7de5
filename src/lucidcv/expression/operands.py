"""How a generated kernel addresses, loads and stores an array."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from math import gcd
from typing import NamedTuple

from ..types import C_NAMES, DType, unsigned_like

#: The most bytes that a GPU moves with one instruction.
WIDEST_ACCESS = 16


class Access(Enum):
    """How an array's pixels lie along a row."""

    ALIGNED = auto()  # dense, in a single row that starts on a vector boundary
    DENSE = auto()
    REVERSED = auto()  # dense from right to left; only for loads
    STRIDED = auto()


class Operand(NamedTuple):
    """An array in a kernel. `axes` counts the axes along which its rows are stacked."""

    name: str
    dtype: DType
    channels: int
    access: Access
    axes: int

    def parameters(self) -> str:
        parts = ["offset", *(f"step{axis}" for axis in range(self.axes))]
        parts += ["pixel", "channel"] if self.access is Access.STRIDED else []
        return ", ".join([f"__global uchar *{self.name}", *(f"index_t {self.name}_{part}" for part in parts)])

    def row_start(self) -> str:
        steps = "".join(f" + at{axis} * {self.name}_step{axis}" for axis in range(self.axes))
        return f"__global uchar *{self.name}_row = {self.name} + ({self.name}_offset{steps});"

    def head(self, lanes: int) -> str:
        """The pixels of a row that come before its first aligned vector."""
        if self.access is not Access.DENSE or lanes == 1:
            return "0"
        unit = self._unit(lanes)
        common = gcd(self._pixel_bytes, unit)
        period = unit // common
        # Solves address + head * pixel_bytes = 0 (mod unit).
        inverse = pow(self._pixel_bytes // common, -1, period)
        return f"(int)(-(uint)(size_t){self.name}_row / {common} * {inverse} % {period})"

    def load(self, value: str, lanes: int) -> Iterator[str]:
        """Statements that declare the vectors `value`_0, `value`_1... for the pixels from x on."""
        chunks = range(self.channels)
        if self.access is Access.STRIDED:
            vectors = [self._gathered(chunk, lanes) for chunk in chunks]
        elif self.access is Access.ALIGNED or lanes == 1:
            vectors = [f"{self._address(vector_type(self.dtype, lanes), lanes)}[{chunk}]" for chunk in chunks]
        else:
            layout = f"{C_NAMES[self.dtype]}, {self.channels}, {self._unit(lanes) // 4}"
            yield f"LOAD_LOOSE({self.name}_at, {layout}, {self._address('uchar', lanes)});"
            vectors = [self._in_order(chunk, lanes) for chunk in chunks]
        for chunk, vector in enumerate(vectors):
            yield f"const {vector_type(self.dtype, lanes)} {value}_{chunk} = {vector};"

    def store(self, vector: str, chunk: int, lanes: int) -> Iterator[str]:
        """Statements that write one of the vectors for the pixels from x on."""
        if self.access is Access.STRIDED:
            for lane in range(lanes):
                yield f"{self._element(chunk * lanes + lane)} = {lane_of(vector, lane, lanes)};"
        elif self.access is Access.ALIGNED or lanes == 1:
            yield f"{self._address(vector_type(self.dtype, lanes), lanes)}[{chunk}] = {vector};"
        else:
            yield f"STORE_LOOSE({vector}, {C_NAMES[self.dtype]}, {self._address('uchar', lanes)}, {chunk});"

    @property
    def _pixel_bytes(self) -> int:
        return self.dtype.itemsize * self.channels

    def _unit(self, lanes: int) -> int:
        return min(lanes * self.dtype.itemsize, WIDEST_ACCESS)

    def _address(self, pointee: str, lanes: int) -> str:
        lowest = f"({1 - lanes} - x)" if self.access is Access.REVERSED else "x"
        return f"((__global {pointee} *)({self.name}_row + {lowest} * {self._pixel_bytes}))"

    def _element(self, position: int) -> str:
        pixel, channel = divmod(position, self.channels)
        offset = f"(x + {pixel}) * {self.name}_pixel + {channel} * {self.name}_channel"
        return f"*(__global {C_NAMES[self.dtype]} *)({self.name}_row + ({offset}))"

    def _gathered(self, chunk: int, lanes: int) -> str:
        return vector_of(self.dtype, [self._element(at) for at in positions(chunk, lanes)])

    def _in_order(self, chunk: int, lanes: int) -> str:
        if self.access is Access.DENSE:
            return f"{self.name}_at.vectors[{chunk}]"
        places = (divmod(at, self.channels) for at in positions(chunk, lanes))
        mirrored = (divmod((lanes - 1 - pixel) * self.channels + channel, lanes) for pixel, channel in places)
        return vector_of(self.dtype, [lane_of(f"{self.name}_at.vectors[{at}]", lane, lanes) for at, lane in mirrored])


def width_suffix(lanes: int) -> str:
    return str(lanes) if lanes > 1 else ""


def vector_type(dtype: DType, lanes: int) -> str:
    return C_NAMES[dtype] + width_suffix(lanes)


def vector_of(dtype: DType, elements: list[str]) -> str:
    return f"({vector_type(dtype, len(elements))})({', '.join(elements)})"


def shuffled(dtype: DType, picks: dict[int, tuple[str, int]], lanes: int) -> str:
    """A vector whose lanes are picked from lanes of others, two vectors at a time. Any other lane is undefined."""
    sources = list(dict.fromkeys(source for source, _ in picks.values()))
    middle = (len(sources) + 1) // 2
    sides, indices = [], [-1] * lanes
    for side, half in enumerate((sources[:middle], sources[middle:] or sources)):
        own = {lane: pick for lane, pick in picks.items() if pick[0] in half}
        sides.append(half[0] if len(half) == 1 else shuffled(dtype, own, lanes))
        for lane, (_, at) in own.items():
            indices[lane] = side * lanes + (at if len(half) == 1 else lane)
    return f"SHUFFLE({vector_type(unsigned_like(dtype), lanes)}, {', '.join(map(str, sides + indices))})"


def lane_of(vector: str, lane: int, lanes: int) -> str:
    return f"{vector}.s{lane:x}" if lanes > 1 else vector


def positions(chunk: int, lanes: int) -> range:
    """Which elements of a value, counted as in memory, one of its vectors holds."""
    return range(chunk * lanes, (chunk + 1) * lanes)
