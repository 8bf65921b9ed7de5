"""Adds the names of the installed cv2 to the stubs of those that pass through: `python stubs/list_cv2_names.py`.

cv2's own stubs give `import *` nothing, so each name must be listed. Names that are listed already stay, unless lucidcv
now has them, and so running this beside cv2 4, cv2 5 and their contrib builds gives a list that serves them all.
"""

import ast
import textwrap
from pathlib import Path
from types import ModuleType

import cv2
from generate import PACKAGE, own_names

import lucidcv

HEAD = """\
# For editors and type checkers: the names of {module} that pass through, in any of its versions and builds.
# Written by stubs/list_cv2_names.py.
# mypy: ignore-errors
# ruff: noqa
# fmt: off
from {module} import ("""


def declarations(stub: Path) -> dict[str, str]:
    """What a stub declares: for each name "int", "import", or the `Class.method` that it is a flat spelling of."""
    found = {}
    for node in ast.parse(stub.read_text("utf-8") if stub.exists() else "").body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found[node.name] = "import"
        elif isinstance(node, ast.ImportFrom):
            found |= {alias.name: "import" for alias in node.names if alias.asname}
        elif isinstance(node, ast.AnnAssign):
            found[ast.unparse(node.target)] = "int" if ast.unparse(node.annotation) == "int" else "import"
        elif isinstance(node, ast.Assign):
            found[ast.unparse(node.targets[0])] = ast.unparse(node.value)
    return found


def installed(module: ModuleType) -> dict[str, str]:
    """As `declarations`, for the names of one of cv2's modules."""
    declared = declarations(Path(cv2.__file__).parent.parent.joinpath(*module.__name__.split("."), "__init__.pyi"))
    found = {}
    for name, value in vars(module).items():
        owner, _, method = name.rpartition("_")
        if isinstance(value, int):
            found[name] = "int"
        elif name in declared or (isinstance(value, ModuleType) and value.__name__ == f"{module.__name__}.{name}"):
            found[name] = "import"
        elif owner in declared and isinstance(vars(module)[owner], type) and hasattr(vars(module)[owner], method):
            found[name] = f"{owner}.{method}"  # cv2 does not declare these, such as MSER_create
    return found


def rewrite(stub: Path, module: ModuleType, ours: ModuleType) -> None:
    own = own_names(ours)
    known = declarations(stub) | installed(module)
    names = {name: kind for name, kind in sorted(known.items()) if name not in own and not name.startswith("_")}
    imports = _filled([f"{name} as {name}," for name, kind in names.items() if kind == "import"], "    ")
    flat = [f"{name} = {kind}" for name, kind in names.items() if "." in kind]
    owners = sorted({kind.partition(".")[0] for kind in names.values() if "." in kind} - names.keys())
    ours_needed = [f"from {ours.__name__} import {owner}" for owner in owners]
    constants = _filled([f"{name}: int;" for name, kind in names.items() if kind == "int"])
    lines = [HEAD.format(module=module.__name__), imports, ")", *ours_needed, *flat, constants, ""]
    stub.write_text("\n".join(lines), "utf-8")


def _filled(items: list[str], indent: str = "") -> str:
    text = " ".join(item.replace(" ", "~") for item in items)
    return textwrap.fill(text, 120, initial_indent=indent, subsequent_indent=indent).replace("~", " ")


if __name__ == "__main__":
    rewrite(PACKAGE / "dispatch" / "cv2_names.pyi", cv2, lucidcv)
    rewrite(PACKAGE / "dnn" / "cv2_names.pyi", cv2.dnn, lucidcv.dnn)
