"""Turns the arguments of a launch into what the driver takes, by the parameters that the kernel declares.

A parameter list holds no `#if`, and its types are built in, `index_t`, `bytes1` to `bytes8`, or macros given to
`Source.kernel`. A loop over the parameters would take longer than the launch, so each kernel gets a function of its
own. For `scale(INPUT(src), __global float *dst, float2 gains)` that is the like of:

    def spread(a0, a1, a2):
        b0, b1 = a0._block, a1._block
        return (b0, b1), (0, b0.buffer, 4, b1.buffer), (1, a0.offset, 2, a0.step, 3, a0.slice, 5, *a2)
"""

from __future__ import annotations

import math
import re
import struct
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

from ..errors import BadArgument
from .memory import Block

#: The struct module's code for each of OpenCL C's numbers.
PACKING = {
    "char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I",
    "long": "q", "ulong": "Q", "float": "f", "double": "d",
}  # fmt: skip
#: What None passes for an array.
NO_BLOCK = Block(None, None, 0)
_NO_ARRAY = SimpleNamespace(_block=NO_BLOCK, offset=0, step=0, slice=0)
# The attributes that follow the buffer of each of the prelude's parameters for arrays.
_ARRAY_FIELDS = {"INPUT": ("offset", "step", "slice"), "OUTPUT": ("offset", "step", "slice"), "VIEW": ("_offset",)}
_INDEX = "@"  # the code of index_t, until its width is known
_CODES = {**PACKING, "index_t": _INDEX, "bytes": "s"}
_QUALIFIERS = {"const", "__private", "volatile"}
# From here on, a number rounds to float32's infinity.
_FLOAT_OVERFLOW = 2.0**128 - 2.0**103


class PassedArray(NamedTuple):
    """An array in a launch."""

    #: The index of its buffer among the kernel's parameters.
    parameter: int
    block: Block
    offset: int
    #: Where the offset stands among the packed values; None for a plain pointer.
    place: int | None
    pack_offset: Callable[[int], bytes]


class Packer:
    """One kernel's way from Python's arguments to the driver's."""

    #: Gives the arguments' blocks, their buffers, and the numbers. The last two alternate with parameter indices.
    spread: Callable[..., tuple[tuple[Block, ...], tuple[Any, ...], tuple[Any, ...]]]

    def __init__(self, name: str, declarations: Sequence[str], macros: dict[str, str]) -> None:
        self._name = name
        self._arrays: list[tuple[int, int, int | None]] = []
        self._codes: list[str] = []
        lines: list[str] = []
        numbers: list[str] = []
        for position, declaration in enumerate(map(str.strip, declarations)):
            index, argument = len(self._arrays) + len(self._codes), f"a{position}"
            fields = _ARRAY_FIELDS.get(declaration.partition("(")[0], ())
            if not fields and "*" not in declaration:
                self._codes.append(code := _code_of(declaration, macros))
                numbers.append(f"{index}, {'*' * (len(code) > 1 and code[-1] != 's')}{argument}")
                continue
            self._arrays.append((position, index, 2 * len(self._codes) + 1 if fields else None))
            lines += f"if {argument} is None: {argument} = no_array", f"b{position} = {argument}._block"
            if not fields:
                lines.append(f"assert not {argument}.offset, 'a plain pointer would drop the offset of this view'")
            numbers += (f"{index + count}, {argument}.{field}" for count, field in enumerate(fields, 1))
            self._codes += _INDEX * len(fields)
        blocks = [f"b{position}" for position, _, _ in self._arrays]
        buffers = [f"{index}, b{position}.buffer" for position, index, _ in self._arrays]
        lines.append("return " + ", ".join(f"({', '.join([*parts, ''])})" for parts in (blocks, buffers, numbers)))
        namespace: dict[str, Any] = {"no_array": _NO_ARRAY}
        arguments = ", ".join(f"a{position}" for position in range(len(declarations)))
        exec("\n    ".join([f"def spread({arguments}):", *lines]), namespace)
        self.spread = namespace["spread"]
        self._formats = [self._formats_for(index_code) for index_code in "iq"]

    def pack(self, numbers: Sequence[Any], wide: bool) -> tuple[Any, ...]:
        """Each parameter's index and bytes, from the numbers of `spread`. A `wide` index_t has 64 bits."""
        join, split, _ = self._formats[wide]
        try:
            try:
                return split(join(*numbers))
            except OverflowError:
                return split(join(*self._with_infinities(numbers)))
        except (struct.error, OverflowError) as failure:
            raise BadArgument(f"a size or value is outside what the kernel {self._name} takes: {failure}") from None

    def size(self, wide: bool, pointer_bytes: int) -> int:
        """The bytes of all parameters."""
        codes = "".join(self._codes).replace(_INDEX, "iq"[wide])
        return len(self._arrays) * pointer_bytes + struct.calcsize(f"={codes}")

    def arrays(self, args: Sequence[Any], wide: bool) -> list[PassedArray]:
        given = ((_NO_ARRAY if args[at] is None else args[at], index, place) for at, index, place in self._arrays)
        return [PassedArray(index, a._block, a.offset, place, self._formats[wide][2]) for a, index, place in given]

    def _formats_for(self, index_code: str) -> tuple[Callable[..., Any], ...]:
        """All numbers are packed in one go and then cut apart, each after its parameter's index."""
        codes = [code.replace(_INDEX, index_code) for code in self._codes]
        joined = struct.Struct("=" + "".join(f"H{code}" for code in codes))
        apart = struct.Struct("=" + "".join(f"H{struct.calcsize('=' + code)}s" for code in codes))
        return joined.pack, apart.unpack, struct.Struct(f"={index_code}").pack

    def _with_infinities(self, numbers: Sequence[Any]) -> list[Any]:
        """A number too large for its float parameter is infinite there."""
        kinds = "".join("H" + code[-1] * (1 if code[-1] == "s" else int(code[:-1] or 1)) for code in self._codes)
        return [
            math.copysign(math.inf, number) if kind == "f" and abs(number) >= _FLOAT_OVERFLOW else number
            for kind, number in zip(kinds, numbers, strict=True)
        ]


def _code_of(declaration: str, macros: dict[str, str]) -> str:
    name = next(word for word in declaration.split() if word not in _QUALIFIERS)
    parts = re.fullmatch(r"([a-z_]+)(1|2|4|8|16)?", macros.get(name, name))
    assert parts and parts[1] in _CODES, f"the type of the parameter `{declaration}` is unknown"
    return (parts[2] or "") + _CODES[parts[1]]
