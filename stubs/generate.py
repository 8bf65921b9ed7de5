"""Writes the stubs that editors and type checkers read: `python stubs/generate.py`.

The source annotates an array as `Array`, a UMat or a NumPy array. What it cannot say briefly is the rule that a UMat
among the arguments makes the results UMats. So each signature that gives an `Array` becomes several overloads here: one
for each parameter that can be the first UMat, and one for NumPy arrays alone. Of a docstring, the summary is kept.
"""

import ast
import inspect
import textwrap
import typing
from collections.abc import Iterator
from inspect import Parameter
from pathlib import Path
from types import FunctionType, ModuleType, NoneType, UnionType
from typing import Any

import passed_through

import lucidcv
from lucidcv.dispatch.families import load_all
from lucidcv.dispatch.help_text import forms_of, forms_of_method
from lucidcv.types import HostArray

PACKAGE = Path(__file__).parent.parent / "src" / "lucidcv"
HEAD = """\
# Written by stubs/generate.py from the source's annotations and docstrings. Change those, and run it again.
# mypy: disable-error-code="override, overload-overlap, overload-cannot-match"
# ruff: noqa
# fmt: off
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self, TypeAlias, overload

import cv2 as _cv2
from lucidcv.types import HostArray
from lucidcv.umat.array import UMatLike

_Array: TypeAlias = UMatLike | HostArray
"""
#: These say all in their source, and are imported from there.
AS_THEY_ARE = {"UMat", "KeyPoint", "DMatch", "TwoViewGeometry", "Image2BlobParams", "Device", "error"}
AS_THEY_ARE |= {"FallbackWarning", "fuse", "profile"}
#: What `isinstance` takes each of our other classes for, by the start of its name.
BASES = {
    ("ORB", "SIFT", "FastFeatureDetector", "GFTTDetector"): "_cv2.Feature2D",
    ("BFMatcher", "FlannBasedMatcher"): "DescriptorMatcher",
    ("DescriptorMatcher",): "_cv2.DescriptorMatcher",
    ("Stereo",): "_cv2.StereoMatcher",
    ("BackgroundSubtractor",): "_cv2.BackgroundSubtractor",
    ("DISOpticalFlow", "FarnebackOpticalFlow", "VariationalRefinement"): "_cv2.DenseOpticalFlow",
    ("SparsePyrLKOpticalFlow",): "_cv2.SparseOpticalFlow",
    ("CLAHE",): "_cv2.Algorithm",
}
#: How an `Array` is written in an overload. Functions take cv2's UMats too, and give ours.
UMAT_IN, UMAT_OUT, PLAIN, EITHER = "UMatLike", "UMat", "HostArray", "_Array"


def own_names(module: ModuleType) -> dict[str, Any]:
    """The public names that the stub of lucidcv or of lucidcv.dnn declares itself.

    This is right only before any name has passed through, as the module then keeps it.
    """
    load_all()
    names = {
        name: value
        for name, value in vars(module).items()
        if not name.startswith("_")
        if not isinstance(value, ModuleType) or name in ("dnn", "ocl")
    }
    if module is lucidcv:
        declared = vars(passed_through).items()
        names |= {name: value for name, value in declared if getattr(value, "__module__", "") == "passed_through"}
        names["DescriptorMatcher_create"] = passed_through.DescriptorMatcher.create
        names["FlannBasedMatcher_create"] = passed_through.FlannBasedMatcher.create
    return dict(sorted(names.items()))


class Stub:
    """The stub of one module."""

    def __init__(self, module: ModuleType, names_from_cv2: str) -> None:
        self._names = own_names(module)
        self._imports = {f"from {names_from_cv2} import *"}
        self._module = module
        if "UMat" not in self._names:
            self._imports.add("from lucidcv.umat.array import UMat")

    def text(self) -> str:
        numbers = [name for name, value in self._names.items() if isinstance(value, int)]
        constants = textwrap.fill(" ".join(f"{name}:~int;" for name in numbers), 120).replace("~", " ")
        others = [line for name in self._names if name not in numbers for line in self._declaration(name)]
        version = ["__version__: str"] if self._module is lucidcv else []
        parts = [HEAD, *sorted(self._imports), "", *version, constants, "", *others]
        return "\n".join([f'"""{self._module.__doc__}"""', "", *parts]).rstrip() + "\n"

    def _declaration(self, name: str) -> Iterator[str]:
        value = self._names[name]
        own_name = getattr(value, "__name__", name)
        if isinstance(value, str):
            yield f"{name}: str"
        elif isinstance(value, ModuleType):
            self._imports.add(f"from lucidcv import {name} as {name}")
        elif name.startswith("CV_"):  # CV_8UC(3) and CV_MAKETYPE
            yield f"def {name}({', '.join(f'{each}: int' for each in inspect.signature(value).parameters)}) -> int: ..."
        elif own_name in AS_THEY_ARE:
            alias = name if own_name == name else f"_{own_name}"
            self._imports.add(f"from {_source_module(value)} import {own_name} as {alias}")
            if alias != name:
                yield f"{name} = {alias}"
        elif isinstance(value, type) and own_name != name:
            yield f"{name} = {own_name}.create"
        elif inspect.ismethod(value):
            yield f"{name} = {value.__qualname__}"
        elif isinstance(value, type):
            yield from self._class(value)
        else:
            yield from self._function(name, forms_of(value), value.__doc__)

    def _class(self, kind: type) -> Iterator[str]:
        base = next(base for starts, base in BASES.items() if kind.__name__.startswith(starts))
        body = [_summary(kind.__doc__)]
        members = vars(kind) if kind.__module__ == "passed_through" else dir(kind)
        for name in sorted(name for name in members if name == "__init__" or not name.startswith("_")):
            body += self._member(kind, name)
        yield f"class {kind.__name__}({base}):"
        yield from (f"    {line}" for line in body)

    def _member(self, kind: type, name: str) -> Iterator[str]:
        member = getattr(kind, name)
        if isinstance(member, int):
            yield f"{name}: int"
        elif name == "create" and not isinstance(inspect.getattr_static(kind, name), staticmethod):
            constructor = [] if kind.__module__ == "passed_through" else forms_of_method(kind, "__init__")
            yield from self._function(name, constructor or forms_of(member.__func__), kind.__doc__, "@classmethod")
        elif inspect.isfunction(member) and member.__code__.co_qualname.startswith("accessors."):
            yield _accessor(kind, name)
        else:
            decorator = "@staticmethod" if name == "create" else ""
            doc = None if name.startswith(("__init__", "get", "set")) else member.__doc__
            yield from self._function(name, forms_of_method(kind, name), doc, decorator)

    def _function(self, name: str, forms: list[Any], doc: str | None, decorator: str = "") -> Iterator[str]:
        signatures = [signature for form in forms for signature in self._overloads(form, decorator == "@classmethod")]
        for index, signature in enumerate(signatures):
            yield from filter(None, ["@overload" * (len(signatures) > 1), decorator])
            if doc and index == 0:
                yield f"def {name}{signature}:"
                yield f"    {_summary(doc)}"
            else:
                yield f"def {name}{signature}: ..."

    def _overloads(self, form: Any, is_factory: bool) -> Iterator[str]:
        """The signatures that one form of a function becomes."""
        hints = typing.get_type_hints(form)
        parameters = self._parameters(form)
        result = typing.Self if is_factory else hints["return"]
        if is_factory:
            parameters[0] = parameters[0].replace(name="cls")
        arrays = [each.name for each in parameters if _holds_array(hints.get(each.name))]
        if not (arrays and _holds_array(result)):
            yield self._signature(parameters, hints, dict.fromkeys(arrays, EITHER), result, "UMat | HostArray")
            return
        for place, first_umat in enumerate(arrays):
            kinds = dict.fromkeys(arrays[:place], PLAIN) | dict.fromkeys(arrays[place:], EITHER) | {first_umat: UMAT_IN}
            yield self._signature(_requiring(first_umat, parameters), hints, kinds, result, UMAT_OUT)
        yield self._signature(parameters, hints, dict.fromkeys(arrays, PLAIN), result, PLAIN)

    def _parameters(self, form: Any) -> list[Parameter]:
        """With each default as text, which is a public constant's name where the source has that."""
        written = ast.parse(textwrap.dedent(inspect.getsource(form))).body[0].args
        texts = map(ast.unparse, filter(None, [*written.defaults, *written.kw_defaults]))
        parameters = list(inspect.signature(form).parameters.values())
        for place, each in enumerate(parameters):
            if each.default is not each.empty:
                text = next(texts)
                parameters[place] = each.replace(default=text if text in (*self._names, "...") else repr(each.default))
        return parameters

    def _signature(
        self, parameters: list[Parameter], hints: dict[str, Any], kinds: dict[str, str], result: Any, result_kind: str
    ) -> str:
        parts = []
        for each in parameters:
            if each.kind is each.KEYWORD_ONLY and not any(part.startswith("*") for part in parts):
                parts.append("*")
            stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
            is_self = each.name in ("self", "cls")
            hint = "" if is_self else f": {self._type(hints[each.name], kinds.get(each.name, EITHER), is_input=True)}"
            default = "" if each.default is each.empty else f" = {each.default}"
            parts.append(f"{stars}{each.name}{hint}{default}")
        return f"({', '.join(parts)}) -> {self._type(result, result_kind)}"

    def _type(self, hint: Any, array: str, *, is_input: bool = False) -> str:
        """A type as the stub writes it, with `array` for each `Array` in it."""
        origin, parts = typing.get_origin(hint), typing.get_args(hint)
        if hint == HostArray:
            return PLAIN
        if origin in (UnionType, typing.Union):
            if array == UMAT_IN:  # this parameter is what makes the result a UMat
                parts = tuple(part for part in parts if part is lucidcv.UMat or _holds_array(part))
            merged = (lucidcv.UMat, HostArray) if _is_array(hint) else ()
            spelled = (array if part in merged else self._type(part, array, is_input=is_input) for part in parts)
            return " | ".join(dict.fromkeys(spelled))
        if origin is not None:
            return f"{origin.__name__}[{', '.join(self._type(part, array, is_input=is_input) for part in parts)}]"
        if hint in (NoneType, ..., Any, typing.Self):
            return {NoneType: "None", ...: "...", Any: "Any", typing.Self: "Self"}[hint]
        if is_input and hint in (lucidcv.KeyPoint, lucidcv.DMatch):
            return f"{hint.__name__} | _cv2.{hint.__name__}"
        if hint.__module__ != "builtins" and hint.__name__ not in self._names:
            self._imports.add(f"from {_source_module(hint)} import {hint.__name__}")
        return hint.__name__


def _is_array(hint: Any) -> bool:
    return {lucidcv.UMat, HostArray} <= set(typing.get_args(hint))


def _holds_array(hint: Any) -> bool:
    return _is_array(hint) or any(map(_holds_array, typing.get_args(hint)))


def _requiring(name: str, parameters: list[Parameter]) -> list[Parameter]:
    """The parameters without a default for `name`. After another with a default, it can only be given by keyword."""
    place = [each.name for each in parameters].index(name)
    before, (chosen, *after) = parameters[:place], parameters[place:]
    rest = [chosen.replace(default=Parameter.empty), *after]
    if any(each.default is not each.empty for each in before):
        rest = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in rest]
    return before + rest


def _accessor(kind: type, name: str) -> str:
    """A getter or setter that `accessors` made. It has no annotations, so the setting's default tells the type."""
    setting = _type_of(getattr(kind(), f"get{name[3:]}")())
    if name.startswith("get"):
        return f"def {name}(self) -> {setting}: ..."
    keyword = list(inspect.signature(getattr(kind, name)).parameters)[1]
    is_point = setting.startswith("tuple") and "float" not in setting
    return f"def {name}(self, {keyword}: {'Sequence[int]' if is_point else setting}) -> None: ..."


def _type_of(value: Any) -> str:
    return f"tuple[{', '.join(map(_type_of, value))}]" if isinstance(value, tuple) else type(value).__name__


def _summary(docstring: str) -> str:
    """Its first paragraph, as a literal of one line."""
    summary = " ".join(docstring.partition("\n\n")[0].split())
    return '"""' + summary.replace("\\", "\\\\") + '"""'


def _source_module(value: type | FunctionType) -> str:
    """Where it is defined. `__module__` may say just "lucidcv", for the sake of pickles."""
    if value.__module__ != "lucidcv":
        return value.__module__
    method = next(member for member in vars(value).values() if isinstance(member, FunctionType))
    return method.__module__


def stubs() -> dict[Path, str]:
    """Each stub as it should be."""
    return {
        PACKAGE / "__init__.pyi": Stub(lucidcv, "lucidcv.dispatch.cv2_names").text(),
        PACKAGE / "dnn" / "__init__.pyi": Stub(lucidcv.dnn, "lucidcv.dnn.cv2_names").text(),
    }


if __name__ == "__main__":
    for path, content in stubs().items():
        path.write_text(content, "utf-8")
