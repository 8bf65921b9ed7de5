"""The graph of an element-wise expression."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import Any

import numpy as np

from ..errors import BadArgument
from ..types import S32, DType
from ..varying import derivable


class Kind(IntEnum):
    LOAD = auto()  # payload: an array
    PARAMETER = auto()  # payload: the bytes of one number, or of one for each channel, passed at launch
    TABLE = auto()  # payload: an array that templates index
    APPLY = auto()  # payload: a template and the header it needs
    CHANNEL = auto()  # payload: the channel's index
    MERGE = auto()
    EITHER = auto()  # arguments: a flag passed at launch, and the value to compute if it is set and if not


IDENTITY = "{0}"


class Node:
    """A value for each channel of each pixel.

    `pixels` is the shape without the channel axis. A value that is the same everywhere has no
    pixels and 0 channels. The operators mean what they mean in C, on operands of one dtype.
    """

    __slots__ = ("args", "channels", "dtype", "kind", "payload", "pixels")

    def __init__(
        self,
        kind: Kind,
        dtype: DType,
        payload: Any = None,
        args: tuple[Node, ...] = (),
        pixels: tuple[int, ...] = (),
        channels: int = 0,
    ) -> None:
        self.kind = kind
        self.dtype = dtype
        self.payload = payload
        self.args = args
        self.pixels = pixels
        self.channels = channels

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape that cv2 gives such a result: a single image drops a single channel's axis."""
        return self.pixels if self.channels <= 1 and len(self.pixels) <= 2 else (*self.pixels, self.channels)

    def peer(self, other: Node | float) -> Node:
        """`other` as an operand beside this node. A Python number is compiled in."""
        if not isinstance(other, Node):
            return literal(other, self.dtype)
        assert other.dtype == self.dtype, f"{self.dtype} meets {other.dtype}; cast one"
        return other

    def _binary(self, symbol: str, other: Node | float) -> Node:
        return apply(f"{{0}} {symbol} {{1}}", self.dtype, self, self.peer(other))

    def __add__(self, other: Node | float) -> Node:
        return self._binary("+", other)

    def __sub__(self, other: Node | float) -> Node:
        return self._binary("-", other)

    def __rsub__(self, other: float) -> Node:
        return self.peer(other) - self

    def __mul__(self, other: Node | float) -> Node:
        return self._binary("*", other)

    def __truediv__(self, other: Node | float) -> Node:
        return self._binary("/", other)

    def __and__(self, other: Node | int) -> Node:
        return self._binary("&", other)

    def __or__(self, other: Node | int) -> Node:
        return self._binary("|", other)

    def __xor__(self, other: Node | int) -> Node:
        return self._binary("^", other)

    def __lshift__(self, other: Node | int) -> Node:
        return self._binary("<<", other)

    def __rshift__(self, other: Node | int) -> Node:
        return self._binary(">>", other)

    def __neg__(self) -> Node:
        return apply("-{0}", self.dtype, self)

    def __invert__(self) -> Node:
        return apply("~{0}", self.dtype, self)

    __radd__ = __add__
    __rmul__ = __mul__


def parameter(value: Any, dtype: DType) -> Node:
    """A number of the caller's, or one for each channel. Its value is no compile key."""
    return packed_parameter(_bytes_of_each(value, dtype), dtype)


def packed_parameter(numbers: Sequence[bytes], dtype: DType) -> Node:
    parts = list(numbers)
    return Node(Kind.PARAMETER, dtype, parts, channels=len(parts) if len(parts) > 1 else 0)


@derivable
def _bytes_of_each(value: Any, dtype: DType) -> list[bytes]:
    whole, size = np.asarray(value, dtype).tobytes(), dtype.itemsize
    return [whole[start : start + size] for start in range(0, len(whole), size)]


def literal(value: float, dtype: DType) -> Node:
    """A constant of the algorithm, compiled in."""
    return _literal(value, f"{value}", dtype)


@lru_cache(maxsize=1024, typed=True)
def _literal(value: float, spelling: str, dtype: DType) -> Node:
    """The spelling keeps 0.0 apart from -0.0."""
    bits = np.asarray(value, dtype).view(f"u{dtype.itemsize}").item()
    if dtype.kind == "f" and dtype.itemsize > 2:
        text = f"as_float({bits:#x}u)" if dtype.itemsize == 4 else f"as_double({bits:#x}ul)"
    else:
        text = f"({{S}}){bits:#x}{'ul' if dtype.itemsize == 8 else 'u'}"
    return Node(Kind.APPLY, dtype, (f"({{T}})({text}) /* {spelling} */", ""))


def apply(template: str, dtype: DType, *args: Node, header: str = "") -> Node:
    """An OpenCL C expression that holds for scalars and vectors alike.

    `{0}`, `{1}`... are the arguments, `{T}` is the result's type, `{S}` its scalar type and `{N}`
    the width as a suffix. `header` is source that the expression needs before it.
    """
    pixels: tuple[int, ...] = ()
    channels = 0
    for arg in args:
        pixels, channels = pixels or arg.pixels, channels or arg.channels
        if (arg.pixels and arg.pixels != pixels) or (arg.channels and arg.channels != channels):
            return _broadcast(template, header, dtype, args)
    return Node(Kind.APPLY, dtype, (template, header), args, pixels, channels)


def _broadcast(template: str, header: str, dtype: DType, args: Sequence[Node]) -> Node:
    """`apply`, for arguments whose sizes or channels differ."""
    channels = max(arg.channels for arg in args)
    if any(arg.channels not in (0, 1, channels) for arg in args):
        counts = " and ".join(str(count) for count in dict.fromkeys(arg.channels for arg in args) if count)
        raise BadArgument(f"the arrays have {counts} channels; give them the same number")
    spread = tuple(merge([arg] * channels) if arg.channels == 1 < channels else arg for arg in args)
    return Node(Kind.APPLY, dtype, (template, header), spread, _common_pixels(args), channels)


EACH_LANE = "each lane: "


def each_lane(template: str, dtype: DType, *args: Node, header: str = "") -> Node:
    """As `apply`, for an expression written for scalars. `{C}` is the element's channel."""
    return apply(EACH_LANE + template, dtype, *args, header=header)


def either(flag: bool, chosen: Node, otherwise: Node) -> Node:
    """One of two ways to a value. The kernel holds both and runs one, so a caller's number may decide."""
    like = apply("", chosen.dtype, chosen, chosen.peer(otherwise))
    return Node(Kind.EITHER, like.dtype, None, (parameter(flag, S32), *like.args), like.pixels, like.channels)


def channel(node: Node, index: int) -> Node:
    """One channel of `node`."""
    if node.channels <= 1:
        return node
    if node.kind is Kind.MERGE and node.args[index].pixels == node.pixels:
        return node.args[index]
    return Node(Kind.CHANNEL, node.dtype, index, (node,), node.pixels, 1)


def planes(node: Node) -> list[Node]:
    """All channels of `node`."""
    return [channel(node, index) for index in range(node.channels)]


def merge(parts: Sequence[Node]) -> Node:
    """Single channels of one dtype, interleaved."""
    assert all(part.channels <= 1 and part.dtype == parts[0].dtype for part in parts)
    if len(parts) == 1:
        return parts[0]
    return Node(Kind.MERGE, parts[0].dtype, None, tuple(parts), _common_pixels(parts), len(parts))


def spread(node: Node, pixels: tuple[int, ...], channels: int) -> Node:
    """A node of its own with `node`'s values, repeated over these pixels and channels."""
    if (node.pixels != pixels and _too_large(node.pixels, pixels)) or node.channels not in (0, 1, channels):
        raise BadArgument(f"an array of shape {node.shape} does not fit {pixels} pixels of {channels} channels")
    value = merge([node] * channels) if node.channels == 1 < channels else node
    return Node(Kind.APPLY, node.dtype, (IDENTITY, ""), (value,), pixels, channels)


def walk(roots: Sequence[Node]) -> list[Node]:
    """Each node under `roots` once, after its arguments."""
    done: dict[Node, None] = {}
    stack = list(reversed(roots))
    while stack:
        for arg in stack[-1].args:
            if arg not in done:
                stack.append(arg)
                break
        else:
            done[stack.pop()] = None
    return list(done)


def _too_large(own: tuple[int, ...], pixels: tuple[int, ...]) -> bool:
    lengths = zip(reversed(own), reversed(pixels), strict=False)
    return len(own) > len(pixels) or any(length not in (1, wanted) for length, wanted in lengths)


def _common_pixels(nodes: Sequence[Node]) -> tuple[int, ...]:
    shapes = list(dict.fromkeys(node.pixels for node in nodes if node.pixels))
    if len(shapes) <= 1:
        return shapes[0] if shapes else ()
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        raise BadArgument(f"the sizes {' and '.join(map(str, shapes))} differ; give arrays of one size") from None
