"""The library's own kernels: their source files and compile-time constants."""

from __future__ import annotations

import re
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ..types import C_NAMES
from .packing import Packer

_PACKAGE = Path(__file__).parent.parent
_INCLUDE = re.compile(r'^#include "([^"]+)"[^\n]*$', re.MULTILINE)
# A kernel starts and ends at the left margin.
_KERNEL = re.compile(r"^__kernel\b[^{;]*?\bvoid\s+(\w+)\s*\(([^{;]*)\)\s*\{.*?^\}", re.MULTILINE | re.DOTALL)


class Source:
    """OpenCL C with one or more kernels, each of which is built on its own."""

    def __init__(self, module_file: str, name: str, text: str | None = None) -> None:
        """The file `name` beside `module_file`, or `text` as if it lay there."""
        self.path = Path(module_file).parent / name
        self._given = text

    def kernel(self, name: str, /, **defines: Any) -> Kernel:
        """The kernel `name` with macros defined. A dtype stands for its C name."""
        return _kernel(self, name, **defines)

    @cached_property
    def text(self) -> str:
        """The source with each `#include "path"` filled in, from its own folder or the package's root."""
        return _with_includes(self.path, self._given, set())


class Kernel:
    """One variant of a kernel, for any device. `Source.kernel` gives the same object for the same macros."""

    def __init__(self, source: Source, name: str, defines: tuple[tuple[str, str], ...]) -> None:
        self.source, self.name, self.defines = source, name, defines

    def specialised(self, **defines: Any) -> Kernel:
        return _specialised(self, **defines)

    def program_text(self) -> str:
        """The prelude, the macros and the source, without the source's other kernels."""
        macros = "".join(f"#define {macro} {value}\n" for macro, value in self.defines)
        body = _KERNEL.sub(lambda k: k[0] if k[1] == self.name else "\n" * k[0].count("\n"), self.source.text)
        return f"{macros}{_PRELUDE.text}\n#line 1\n{body}"

    @cached_property
    def packer(self) -> Packer:
        """Made from the source, as a driver need not describe a kernel's parameters."""
        declared = next((k[2] for k in _KERNEL.finditer(self.source.text) if k[1] == self.name), None)
        assert declared is not None, f"{self.source.path.name} has no kernel {self.name}"
        return Packer(self.name, re.sub(r"//[^\n]*|/\*.*?\*/", "", declared).split(","), dict(self.defines))


@lru_cache(maxsize=4096, typed=True)
def _kernel(source: Source, name: str, /, **defines: Any) -> Kernel:
    return Kernel(source, name, _macros(defines))


@lru_cache(maxsize=4096, typed=True)
def _specialised(kernel: Kernel, /, **defines: Any) -> Kernel:
    return Kernel(kernel.source, kernel.name, kernel.defines + _macros(defines))


def _macros(defines: dict[str, Any]) -> tuple[tuple[str, str], ...]:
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
