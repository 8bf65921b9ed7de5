"""Completes the docstrings that `help()` and editors show.

The source of a function says what it does. This adds its parameters from `parameters.py`, and from its support record
the types that run on the device, the tolerance and the differences from cv2. It runs at import, and so avoids
`textwrap` and `inspect.signature`, which are slow.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from inspect import cleandoc, unwrap
from types import FunctionType
from typing import Any, get_overloads

from ..types import DEPTH_OF, depth_name
from .differences import differences_of
from .parameters import meaning_of
from .support import RECORDS, Support, Tolerance

_WIDTH = 100
_DEPTH_NAMES = {dtype: f"{dtype.type.__name__} ({depth_name(dtype)})" for dtype in DEPTH_OF}
#: Methods without a record of their own, and the functions that they call.
_RUNS_AS = {
    "FarnebackOpticalFlow.calc": "calcOpticalFlowFarneback",
    "SparsePyrLKOpticalFlow.calc": "calcOpticalFlowPyrLK",
}
#: Classes whose own docstrings tell their forms and fields.
_SELF_EXPLAINED = frozenset({"UMat", "KeyPoint", "DMatch", "TwoViewGeometry", "error", "FallbackWarning"})
#: How the names begin of functions that make a small matrix from their parameters.
_ON_THE_HOST = ("get", "invertAffineTransform", "createHanningWindow")


def complete_docstrings(namespace: Mapping[str, Any], prefix: str = "") -> None:
    """Complete those of a module's public functions and classes. `prefix` is the module's name in the records."""
    for name, value in namespace.items():
        if not isinstance(value, FunctionType | type) or value.__name__ != name or name.startswith("_"):
            continue
        if isinstance(value, FunctionType):
            _complete(value, prefix + name, forms_of(value))
        elif name not in _SELF_EXPLAINED:
            _complete(value, prefix + name, forms_of_method(value, "__init__"))
            _complete_methods(value)


def _complete_methods(owner: type) -> None:
    for name, method in vars(owner).items():
        if (qualified := f"{owner.__name__}.{name}") in RECORDS or qualified in _RUNS_AS:
            _complete(method, qualified, forms_of_method(owner, name))
        elif name.startswith(("get", "set")) and isinstance(method, FunctionType) and method.__doc__ is None:
            method.__doc__ = f"{'The' if name[0] == 'g' else 'Change the'} setting {name[3:]}."


def forms_of(function: Any) -> list[Any]:
    """The plain functions that declare how to call this one: its overloads, or else itself."""
    return list(get_overloads(function)) or [unwrap(function)]


def forms_of_method(owner: type, name: str) -> list[Any]:
    """As `forms_of`. A method without overloads has those of the one that it overrides, unless it is a constructor."""
    methods = [getattr(base, name) for base in owner.__mro__[:-1] if name in vars(base)]
    overloaded = [method for method in methods[: 1 if name == "__init__" else None] if get_overloads(method)]
    return forms_of((overloaded or methods)[0]) if methods else []


def parameters_of(form: Any) -> list[str]:
    code = form.__code__
    return [name for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount] if name != "self"]


def _complete(target: Any, name: str, forms: list[Any]) -> None:
    if target.__doc__ is None:  # as under `python -OO`
        return
    parts = [cleandoc(target.__doc__)]
    if len(forms) > 1:
        parts.append(_section("Forms", (_spelled(name, form) for form in forms)))
    if parameters := dict.fromkeys(parameter for form in forms for parameter in parameters_of(form)):
        parts.append(_section("Parameters", (f"{each}: {meaning_of(name, each)}" for each in parameters)))
    recorded = _RUNS_AS.get(name, name)
    if support := RECORDS.get(recorded):
        parts.append(_section("On the device", _what_runs(support)))
        parts.append(_section("Tolerance", _tolerance(support)))
        parts.append(_section("Differences from cv2", _differences(recorded)))
    elif parameters and name.startswith(_ON_THE_HOST):
        parts.append("It computes on the host, with or without a device.")
    elif methods := _recorded_methods(name.removeprefix("create").removesuffix("_create")):
        parts.append(f"For types, tolerance and differences from cv2, see {', '.join(methods)}.")
    target.__doc__ = "\n\n".join(parts)


def _recorded_methods(owner: str) -> list[str]:
    return [f"`{name}`" for name in (*RECORDS, *_RUNS_AS) if name.startswith(f"{owner}.")]


def _spelled(name: str, form: Any) -> str:
    """One form of a call, with the optional parameters in brackets."""
    names = parameters_of(form)
    required = len(names) - len(form.__defaults__ or ()) - len(form.__kwdefaults__ or ())
    optional = [f"[{', '.join(names[required:])}]"] if names[required:] else []
    by_keyword = ["*"] if not form.__code__.co_argcount else []
    return f"{name.rpartition('.')[2]}({', '.join([*by_keyword, *names[:required], *optional])})"


def _what_runs(support: Support) -> Iterator[str]:
    yield f"Depths: {', '.join([_DEPTH_NAMES[dtype] for dtype in support.depths])}."
    yield f"Channels: {'any number' if support.channels is None else ', '.join(map(str, support.channels))}."
    if support.modes:
        yield f"Modes: {support.modes}."
    yield "Other types and modes run in cv2 if it takes them, with a FallbackWarning."


def _tolerance(support: Support) -> Iterator[str]:
    if not support.agrees_by_element:
        yield "Results are not compared with cv2's element by element; see the differences."
        return
    yield f"Results are {_in_words(support.tolerance)}."
    for other in dict.fromkeys(example.tolerance for example in support.examples):
        if other and (other.steps > support.tolerance.steps or other.relative > support.tolerance.relative):
            yield f"In some modes they are {_in_words(other)}."


def _in_words(tolerance: Tolerance) -> str:
    integers = f"within {tolerance.steps} of cv2's" if tolerance.steps else "identical to cv2's"
    if tolerance.relative:
        return f"{integers} for integers, and within {tolerance.relative:g} of the largest magnitude for floats"
    return f"{integers} for integers, and identical for floats" if tolerance.steps else integers


def _differences(name: str) -> Iterator[str]:
    own = differences_of(name)
    yield from (f"- {sentence}" for sentence in own)
    yield f"{'A' if own else 'None of its own. A'} few hold throughout the library: see docs/differences.md."


def _section(title: str, entries: Iterable[str]) -> str:
    lines = [f"{title}:"]
    for entry in entries:
        indent = "    "
        while len(entry) > _WIDTH and (end := entry.rfind(" ", 0, _WIDTH)) > 0:
            lines.append(indent + entry[:end])
            indent, entry = "      ", entry[end + 1 :]
        lines.append(indent + entry)
    return "\n".join(lines)
