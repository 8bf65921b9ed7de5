"""The library's own kernels: their source files, compile-time constants and parameter lists."""

from __future__ import annotations

import re
import struct
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..types import C_NAMES

_PACKAGE = Path(__file__).parent.parent
_INCLUDE = re.compile(r'^#include "([^"]+)"[^\n]*$', re.MULTILINE)
# A kernel starts and ends at the left margin.
_KERNEL = re.compile(r"^__kernel\b[^{;]*?\bvoid\s+(\w+)\s*\(([^{;]*)\)\s*\{.*?^\}", re.MULTILINE | re.DOTALL)
_QUALIFIERS = {"const", "__private", "volatile"}
#: The struct module's code for each of OpenCL C's numbers.
PACKING = {
    "char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I",
    "long": "q", "ulong": "Q", "float": "f", "double": "d",
}  # fmt: skip
POINTER, IMAGE = "pointer", "image"


class Source:
    """OpenCL C with one or more kernels, each of which is built on its own."""

    def __init__(self, module_file: str, name: str, text: str | None = None) -> None:
        """The file `name` beside `module_file`, or `text` as if it lay there."""
        self.path = Path(module_file).parent / name
        self._given = text

    def kernel(self, name: str, /, **defines: Any) -> Kernel:
        """The kernel `name` with macros defined. A dtype stands for its C name."""
        return Kernel(self, name, _macros(**defines))

    @cached_property
    def text(self) -> str:
        """The source with each `#include "path"` filled in, from its own folder or the package's root."""
        return _with_includes(self.path, self._given, set())


class Kernel(NamedTuple):
    """One variant of a kernel, for any device."""

    source: Source
    name: str
    defines: tuple[tuple[str, str], ...]

    def specialised(self, **defines: Any) -> Kernel:
        return self._replace(defines=self.defines + _macros(**defines))

    def program_text(self) -> str:
        """The prelude, the macros and the source, without the source's other kernels."""
        macros = "".join(f"#define {macro} {value}\n" for macro, value in self.defines)
        body = _KERNEL.sub(lambda k: k[0] if k[1] == self.name else "\n" * k[0].count("\n"), self.source.text)
        return f"{macros}{_PRELUDE.text}\n#line 1\n{body}"

    def parameters(self) -> list[str | struct.Struct]:
        """Each declared parameter: `POINTER`, `IMAGE`, or how to pack its value.

        Read from the source, as a driver need not say. So a parameter list holds no `#if`, and
        its types are built in, `index_t`, or macros given to `Source.kernel`.
        """
        declared = next((k[2] for k in _KERNEL.finditer(self.source.text) if k[1] == self.name), None)
        assert declared is not None, f"{self.source.path.name} has no kernel {self.name}"
        declared = re.sub(r"//[^\n]*|/\*.*?\*/", "", declared)
        return [_parameter(text.strip(), dict(self.defines)) for text in declared.split(",")]


def _parameter(declaration: str, macros: dict[str, str]) -> str | struct.Struct:
    if declaration.startswith(("INPUT(", "OUTPUT(")):
        return IMAGE
    if "*" in declaration:
        return POINTER
    name = next(word for word in declaration.split() if word not in _QUALIFIERS)
    parts = re.fullmatch(r"([a-z]+)(2|4|8|16)?", macros.get(name, name))
    assert parts and parts[1] in PACKING, f"the type of the parameter `{declaration}` is unknown"
    return struct.Struct(f"={parts[2] or ''}{PACKING[parts[1]]}")


@lru_cache(maxsize=4096, typed=True)
def _macros(**defines: Any) -> tuple[tuple[str, str], ...]:
    return tuple((macro, _spelled(value)) for macro, value in defines.items())


def _spelled(value: Any) -> str:
    if isinstance(value, np.dtype):
        return C_NAMES[value]
    return str(int(value) if isinstance(value, bool | np.bool_) else value)


def _with_includes(path: Path, text: str | None, included: set[Path]) -> str:
    def fill(line: re.Match[str]) -> str:
        header = next(found for base in (path.parent, _PACKAGE) if (found := (base / line[1]).resolve()).exists())
        if header in included:
            return ""
        included.add(header)
        return _with_includes(header, None, included)

    return _INCLUDE.sub(fill, path.read_text(encoding="utf-8") if text is None else text)


_PRELUDE = Source(__file__, "prelude.cl")
