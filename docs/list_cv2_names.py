"""Rewrites the stub that shows editors the names that pass through to cv2: `python docs/list_cv2_names.py`."""

import ast
import textwrap
from pathlib import Path

import cv2

import lucidcv

STUB = Path(__file__).parent.parent / "src" / "lucidcv" / "dispatch" / "cv2_names.pyi"
HEAD = """\
# For editors: the names that pass through to cv2, whose own stub gives `import *` nothing.
# Written by docs/list_cv2_names.py.
# ruff: noqa
# fmt: off
"""


def declared_by_cv2() -> set[str]:
    names = set()
    for node in ast.parse(Path(cv2.__file__).with_suffix(".pyi").read_text("utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.AnnAssign):
            names.add(ast.unparse(node.target))
        elif isinstance(node, ast.ImportFrom):
            names.update(alias.name for alias in node.names)
    return names


def stub() -> str:
    """Right only before any name has passed through, as lucidcv then keeps it."""
    theirs = {name for name in dir(cv2) if not name.startswith("_")} - vars(lucidcv).keys()
    declared = theirs & declared_by_cv2()
    # cv2 does not declare the flat spellings of static methods, such as SIFT_create.
    flat = [
        f"{name} = {owner}.{method}"
        for name in sorted(theirs - declared)
        for owner, _, method in [name.rpartition("_")]
        if owner in declared and isinstance(getattr(cv2, owner), type) and hasattr(getattr(cv2, owner), method)
    ]
    numbers = {name for name in declared if isinstance(getattr(cv2, name), int)}
    imports = _filled([f"{name} as {name}," for name in sorted(declared - numbers)], "    ")
    constants = _filled([f"{name}: int;" for name in sorted(numbers)])
    return "\n".join([f"{HEAD}from cv2 import (", imports, ")", *flat, constants, ""])


def _filled(items: list[str], indent: str = "") -> str:
    text = " ".join(item.replace(" ", "~") for item in items)
    return textwrap.fill(text, 120, initial_indent=indent, subsequent_indent=indent).replace("~", " ")


if __name__ == "__main__":
    STUB.write_text(stub(), "utf-8")
