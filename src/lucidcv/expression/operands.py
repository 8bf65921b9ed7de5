"""How a generated kernel addresses, loads and stores an array."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from math import gcd
from typing import NamedTuple

from ..types import C_NAMES, DType, unsigned_like

#: The most bytes that a GPU moves with one instruction.
WIDEST_ACCESS = 16

#: A vector, and one of its lanes.
Place = tuple[str, int]


class Access(Enum):
    """How an array's pixels lie along a row."""

    ALIGNED = auto()  # dense, in a single row that starts on a vector boundary
    DENSE = auto()
    PLANAR = auto()  # each channel dense in a plane of its own; only for loads
    STRIDED = auto()


class Spaced(NamedTuple):
    """Pixels that lie close enough to load all that is between them: mirrored, swapped or thinned out."""

    #: The elements from one pixel to the next; negative from right to left, and 0 where one pixel is broadcast.
    span: int
    #: The elements from a pixel's first channel to each of its channels.
    places: tuple[int, ...]

    @property
    def has_gaps(self) -> bool:
        """Whether the load of a vector reaches beyond its last pixel, towards the next."""
        return max(self.places) - min(self.places) + 1 < abs(self.span)


class Operand(NamedTuple):
    """An array in a kernel. `axes` counts the axes along which its rows are stacked."""

    name: str
    dtype: DType
    channels: int
    access: Access | Spaced
    axes: int
    cpu_shaped: bool

    def parameters(self) -> str:
        parts = [f"step{axis}" for axis in range(self.axes)]
        parts += ["pixel", "channel"] if takes_strides(self.access) else []
        return ", ".join([f"VIEW({self.name})", *(f"index_t {self.name}_{part}" for part in parts)])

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
        chunks, is_repeated = range(self.channels), isinstance(self.access, Spaced) and not self.access.span
        if self.access is Access.STRIDED or is_repeated or lanes == 1:
            vectors = [vector_of(self.dtype, [self._element(at) for at in positions(chunk, lanes)]) for chunk in chunks]
        elif self.access is Access.ALIGNED:
            vectors = [f"((__global {vector_type(self.dtype, lanes)} *){self._address()})[{chunk}]" for chunk in chunks]
        else:
            statements, places = self._loose(lanes)
            yield from statements
            held = (places[chunk * lanes : (chunk + 1) * lanes] for chunk in chunks)
            vectors = [rearranged(self.dtype, own, self.cpu_shaped) for own in held]
        for chunk, vector in enumerate(vectors):
            yield f"const {vector_type(self.dtype, lanes)} {value}_{chunk} = {vector};"

    def fetch(self, pixels: int) -> str:
        """A statement for NVIDIA that brings what lies that many pixels after x into the cache."""
        address = self._address(pixels * self.channels)
        return f'asm volatile("prefetch.global.L2 [%0];" :: "l"((ulong){address}));'

    def store(self, vectors: list[str], lanes: int) -> Iterator[str]:
        """Statements that write the vectors for the pixels from x on."""
        place = f"{C_NAMES[self.dtype]}, {self._address()}"
        aligned, loose = (
            [f"{macro}({vector}, {place}, {chunk});" for chunk, vector in enumerate(vectors)]
            for macro in ("STORE_ALIGNED", "STORE_LOOSE")
        )
        if self.access is Access.STRIDED or lanes == 1:
            for at in range(self.channels * lanes):
                yield f"{self._element(at)} = {lane_of(vectors[at // lanes], at % lanes, lanes)};"
        elif self.access is Access.ALIGNED and self.channels == 1:
            yield from aligned
        else:  # Interleaved vectors take the branch even if aligned: it keeps their stores together, which is faster.
            yield f"if (CAN_STORE_ALIGNED({place})) {{"
            yield from (f"    {line}" for line in aligned)
            yield "} else {"
            yield from (f"    {line}" for line in loose)
            yield "}"

    @property
    def _pixel_bytes(self) -> int:
        return self.dtype.itemsize * self.channels

    def _unit(self, lanes: int) -> int:
        return min(lanes * self.dtype.itemsize, WIDEST_ACCESS)

    def _address(self, elements: int = 0) -> str:
        """Where pixel x lies, or that many elements further."""
        if takes_strides(self.access):
            step = f"{self.name}_pixel"
        else:
            span = self.access.span if isinstance(self.access, Spaced) else self.channels
            step = str(span * self.dtype.itemsize)
        further = f" + {elements * self.dtype.itemsize}" if elements else ""
        return f"({self.name}_row + (x * {step}{further}))"

    def _element(self, position: int) -> str:
        pixel, channel = divmod(position, self.channels)
        if takes_strides(self.access):
            address = f"({self.name}_row + ((x + {pixel}) * {self.name}_pixel + {channel} * {self.name}_channel))"
        elif isinstance(self.access, Spaced):
            address = self._address(pixel * self.access.span + self.access.places[channel])
        else:
            address = self._address(position)
        return f"*(__global {C_NAMES[self.dtype]} *){address}"

    def _loose(self, lanes: int) -> tuple[list[str], list[Place]]:
        """Statements that load vectors from any address, and where each element of the pixels then is."""

        def loading(name: str, count: int, address: str) -> str:
            return f"LOAD_LOOSE({name}, {C_NAMES[self.dtype]}, {count}, {self._unit(lanes) // 4}, {address});"

        if self.access is Access.PLANAR:
            names = [f"{self.name}_plane{channel}" for channel in range(self.channels)]
            statements = [
                loading(name, 1, f"({self._address()} + {channel} * {self.name}_channel)")
                for channel, name in enumerate(names)
            ]
            return statements, [(f"{name}.vectors[0]", pixel) for pixel in range(lanes) for name in names]
        span, places = self.access if isinstance(self.access, Spaced) else (self.channels, range(self.channels))
        first = min(places) if span > 0 else max(places) + 1 + span * lanes
        wanted = (divmod(pixel * span + place - first, lanes) for pixel in range(lanes) for place in places)
        name = f"{self.name}_run"
        return [loading(name, abs(span), self._address(first))], [
            (f"{name}.vectors[{at}]", lane) for at, lane in wanted
        ]


def takes_strides(access: Access | Spaced) -> bool:
    """Whether the kernel is told the bytes between pixels and between channels."""
    return access is Access.STRIDED or access is Access.PLANAR


def width_suffix(lanes: int) -> str:
    return str(lanes) if lanes > 1 else ""


def vector_type(dtype: DType, lanes: int) -> str:
    return C_NAMES[dtype] + width_suffix(lanes)


def vector_of(dtype: DType, elements: list[str]) -> str:
    return f"({vector_type(dtype, len(elements))})({', '.join(elements)})"


def rearranged(dtype: DType, places: Sequence[Place], cpu_shaped: bool) -> str:
    """A vector of lanes of other vectors of its width."""
    lanes, first = len(places), places[0][0]
    if list(places) == [(first, lane) for lane in range(lanes)]:
        return first
    if cpu_shaped:
        return _shuffled(dtype, dict(enumerate(places)), lanes)
    return vector_of(dtype, [lane_of(*place, lanes) for place in places])


def _shuffled(dtype: DType, picks: dict[int, Place], lanes: int) -> str:
    """A vector whose lanes are picked from lanes of others, two vectors at a time. Any other lane is undefined."""
    sources = list(dict.fromkeys(source for source, _ in picks.values()))
    middle = (len(sources) + 1) // 2
    sides, indices = [], [-1] * lanes
    for side, half in enumerate((sources[:middle], sources[middle:] or sources)):
        own = {lane: pick for lane, pick in picks.items() if pick[0] in half}
        sides.append(half[0] if len(half) == 1 else _shuffled(dtype, own, lanes))
        for lane, (_, at) in own.items():
            indices[lane] = side * lanes + (at if len(half) == 1 else lane)
    return f"SHUFFLE({vector_type(unsigned_like(dtype), lanes)}, {', '.join(map(str, sides + indices))})"


def lane_of(vector: str, lane: int, lanes: int) -> str:
    return f"{vector}.s{lane:x}" if lanes > 1 else vector


def positions(chunk: int, lanes: int) -> range:
    """Which elements of a value, counted as in memory, one of its vectors holds."""
    return range(chunk * lanes, (chunk + 1) * lanes)
