"""The graph of an element-wise expression."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum, auto
from functools import lru_cache
from typing import Any

import numpy as np

from ..errors import BadArgument
from ..types import DType, HostArray


class Kind(IntEnum):
    LOAD = auto()
    PARAMETER = auto()  # payload: a function from the call's numbers to the bytes of one, or of one for each channel
    TABLE = auto()  # an array that templates index; payload: its entries, unless the call gives them
    APPLY = auto()  # payload: a template and the header it needs
    CHANNEL = auto()  # payload: the channel's index
    MERGE = auto()
    EITHER = auto()  # arguments: a flag passed at launch, and the value to compute if it is set and if not


IDENTITY = "{0}"


class Node:
    """A value for each channel of a pixel. One that is the same in all channels of any image has 0 channels.

    The operators mean what they mean in C, on operands of one dtype.
    """

    __slots__ = ("args", "channels", "dtype", "kind", "payload")

    def __init__(
        self, kind: Kind, dtype: DType, payload: Any = None, args: tuple[Node, ...] = (), channels: int = 0
    ) -> None:
        self.kind = kind
        self.dtype = dtype
        self.payload = payload
        self.args = args
        self.channels = channels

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


def table(entries: HostArray) -> Node:
    """A pointer to an algorithm's own table, for `each_lane` templates to index."""
    return Node(Kind.TABLE, entries.dtype, entries)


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
    channels = max((arg.channels for arg in args), default=0)
    if any(arg.channels not in (0, 1, channels) for arg in args):
        counts = " and ".join(str(count) for count in dict.fromkeys(arg.channels for arg in args) if count)
        raise BadArgument(f"the arrays have {counts} channels; give them the same number")
    repeated = tuple(merge([arg] * channels) if arg.channels == 1 < channels else arg for arg in args)
    return Node(Kind.APPLY, dtype, (template, header), repeated, channels)


EACH_LANE = "each lane: "


def each_lane(template: str, dtype: DType, *args: Node, header: str = "") -> Node:
    """As `apply`, for an expression written for scalars. `{C}` is the element's channel."""
    return apply(EACH_LANE + template, dtype, *args, header=header)


def channel(node: Node, index: int) -> Node:
    """One channel of `node`."""
    if node.channels <= 1:
        return node
    if node.kind is Kind.MERGE and node.args[index].channels:
        return node.args[index]
    return Node(Kind.CHANNEL, node.dtype, index, (node,), 1)


def planes(node: Node) -> list[Node]:
    """All channels of `node`."""
    return [channel(node, index) for index in range(node.channels)]


def merge(parts: Sequence[Node]) -> Node:
    """Single channels of one dtype, interleaved."""
    assert all(part.channels <= 1 and part.dtype == parts[0].dtype for part in parts)
    if len(parts) == 1:
        return parts[0]
    return Node(Kind.MERGE, parts[0].dtype, None, tuple(parts), len(parts))


def spread(node: Node, channels: int) -> Node:
    """A new node with `node`'s values, repeated over this many channels."""
    if node.channels not in (0, 1, channels):
        raise BadArgument(f"an array of {node.channels} channels does not fit one of {channels}")
    value = merge([node] * channels) if node.channels == 1 < channels else node
    return Node(Kind.APPLY, node.dtype, (IDENTITY, ""), (value,), channels)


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
