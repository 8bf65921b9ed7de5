"""The names that lucidcv does not implement, answered by the user's cv2."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import cache, partial, reduce
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import numpy as np

from ..errors import NoHost, error, raise_from
from ..runtime.profile import HOST
from ..runtime.state import forbid_replay, overriding, thread
from ..types import C_NAMES
from ..umat import UMat
from ..umat.calls import holds_umat, on_host
from ..umat.transfers import host_resident
from . import families
from .host import INSTALL_CV2, REFERENCE_CV2, find_cv2, for_cv2, run_in_cv2, shortcut_for, translated
from .subclassing import is_plain, plain_subclass, set_class

#: What cv2 runs on OpenCL and we lack. Calling one is a fallback, where other names merely pass through.
ACCELERATED_IN_CV2 = frozenset({"convertFp16", "HoughLinesP"})

# Plain records, which users make by the thousand and hand to cv2 itself.
_VALUE_CLASSES = frozenset({"KeyPoint", "DMatch", "RotatedRect"})
_TAKEN_BY_CV2 = frozenset({np.ndarray, int, float, bool, str, bytes, type(None), *(dtype.type for dtype in C_NAMES)})
# A longer tuple is a C++ vector, whose items are all of one type.
_MOST_OUTPUTS = 8
# These only hand their arguments back to the user's callback, which must get the very same objects.
_CALLING_BACK = frozenset({"setMouseCallback", "createButton"})


class _MissingName(NoHost, AttributeError):
    """So that `hasattr` and `from lucidcv import` behave."""


def lookup(path: str, name: str) -> Any:
    """cv2's `name`, within its submodule `path` if that is not ""."""
    qualified = f"{path}.{name}".lstrip(".")
    if name.startswith("__" if path else "_"):  # tools probe for these, which must not import cv2
        raise AttributeError(f"module 'lucidcv' has no attribute {qualified!r}")
    value = find_cv2()
    if value is None:
        raise _MissingName(f"{qualified} is not in lucidcv, and cv2 is not installed to supply it; {INSTALL_CV2}")
    for part in qualified.split("."):
        if not hasattr(value, part):
            raise _MissingName(f"neither lucidcv nor cv2 {find_cv2().__version__} has {qualified}")
        value = getattr(value, part)
    return _adapted(value, qualified)


def module_getattr(path: str, namespace: dict[str, Any]) -> Callable[[str], Any]:
    """The `__getattr__` of a module of ours that stands for cv2 or one of its submodules."""

    def getattr_from_cv2(name: str) -> Any:
        if name == "__all__":
            return _star_names(path, namespace)
        if name == "__version__" and not path:  # scripts choose their branches by it, so it is OpenCV's
            return getattr(find_cv2(), name, "{}.{}.0".format(*REFERENCE_CV2))
        if not path:
            families.load(name)
        if name not in namespace:
            namespace[name] = lookup(path, name)
        return namespace[name]

    return getattr_from_cv2


def module_dir(path: str, namespace: dict[str, Any]) -> Callable[[], list[str]]:
    """The `__dir__` to go with `module_getattr`, so that prompts complete cv2's names too."""
    return lambda: sorted({*_complete(path, namespace), *_names_in_cv2(path)})


def _complete(path: str, namespace: dict[str, Any]) -> dict[str, Any]:
    if not path:
        families.load_all()
    return namespace


def _star_names(path: str, namespace: dict[str, Any]) -> list[str]:
    """What `import *` gives: cv2's names and ours, but not the packages that lucidcv is made of."""
    members = _complete(path, namespace).items()
    ours = (name for name, value in members if not isinstance(value, ModuleType) or name in ("dnn", "ocl"))
    return sorted(name for name in {*ours, *_names_in_cv2(path)} if not name.startswith("_"))


def _names_in_cv2(path: str) -> list[str]:
    cv2 = find_cv2()
    return dir(reduce(getattr, filter(None, path.split(".")), cv2)) if cv2 else []


class SubmoduleFinder:
    """Serves `import lucidcv.aruco` and the like. It comes last, and so only gets what lucidcv has no file for."""

    def find_spec(self, fullname: str, *_args: Any, **_kwargs: Any) -> ModuleSpec | None:
        parent, _, name = fullname.rpartition(".")
        if parent.partition(".")[0] != "lucidcv":
            return None
        found = getattr(sys.modules.get(parent), name, None)
        is_module = isinstance(found, ModuleType) and found.__name__ == fullname
        return ModuleSpec(fullname, self, is_package=True) if is_module else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        parent, _, name = spec.name.rpartition(".")
        return getattr(sys.modules[parent], name)

    def exec_module(self, module: ModuleType) -> None:
        """Its names are looked up when they are used."""


class _Class(type):
    """The type of our subclass of one of cv2's classes, which has the same members but takes UMats."""

    def __instancecheck__(cls, instance: Any) -> bool:
        return cls.__subclasscheck__(type(instance))

    def __subclasscheck__(cls, subclass: type) -> bool:
        original = cls.__mro__[1]
        if _classes.get(original) is not cls:  # a user's subclass
            return super().__subclasscheck__(subclass)
        # Our own ORB is a Feature2D by name alone, and an Algorithm because cv2's is.
        own = (base for base in subclass.__mro__ if base.__module__.startswith("lucidcv") and type(base) is not _Class)
        return issubclass(subclass, original) or any(cls.__name__ in _lineage(base.__name__) for base in own)


def _lineage(name: str) -> list[str]:
    """This name, and those of the bases of cv2's class that has it."""
    return [name, *(base.__name__ for base in getattr(getattr(find_cv2(), name, None), "__mro__", ()))]


#: Our subclass of each of cv2's classes that has been met.
_classes: dict[type, type] = {}
#: What `shortcut_for` gave, by the function's name.
_shortcuts: dict[str, Callable[..., Any] | None] = {}


def _class_for(original: type) -> type:
    if original in _classes:
        return _classes[original]
    label = f"{original.__module__}.{original.__name__}".removeprefix("cv2.")
    subclass = plain_subclass(original, f"lucidcv.{label}", _Class)
    subclass.__doc__ = original.__doc__
    for name in dir(original):
        member = inspect.getattr_static(original, name)
        is_constructor = name == "__init__" and member is not object.__init__
        if is_constructor or not name.startswith("_"):
            setattr(subclass, name, _member(member, label if is_constructor else f"{label}.{name}"))
    return _classes.setdefault(original, subclass)


def _member(member: Any, name: str) -> Any:
    """A field, method, static method or nested class of one of cv2's classes, as our subclass has it."""
    if inspect.isgetsetdescriptor(member):
        return property(
            lambda self: _adopted(member.__get__(self)), lambda self, value: member.__set__(self, for_cv2(value))
        )
    if isinstance(member, staticmethod):
        return staticmethod(_function(member.__func__, name))
    if not inspect.ismethoddescriptor(member):
        return _adapted(member, name)

    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        return _call(member.__get__(self), name, *args, **kwargs)

    return _named_after(method, member, name)


def _adapted(value: Any, name: str) -> Any:
    if isinstance(value, ModuleType) and value.__name__.startswith("cv2."):  # it also holds `os` and `sys`
        module = ModuleType(f"lucidcv.{name}", value.__doc__)
        vars(module).update(__getattr__=module_getattr(name, vars(module)), __dir__=partial(dir, value))
        return module
    if isinstance(value, type):
        return _class_for(value) if _needs_subclass(value) else value
    return _function(value, name) if inspect.isroutine(value) else value


def _function(target: Any, name: str) -> Callable[..., Any]:
    def passed_through(*args: Any, **kwargs: Any) -> Any:
        return _call(target, name, *args, **kwargs)

    return _named_after(passed_through, target, name)


def _named_after(wrapper: Callable[..., Any], target: Any, name: str) -> Callable[..., Any]:
    # By these names a pickle finds it, as when a pool of processes maps `imread`.
    wrapper.__module__, wrapper.__qualname__ = "lucidcv", name
    wrapper.__name__ = name.rpartition(".")[2]
    wrapper.__doc__ = target.__doc__
    return wrapper


def _call(target: Any, name: str, /, *args: Any, **kwargs: Any) -> Any:
    try:
        if name in ACCELERATED_IN_CV2:
            host = partial(_on_batches, target)
            return on_host(name, "lucidcv has no kernel for it, where cv2 has", host, args, kwargs)
        forbid_replay()  # cv2 may do anything, such as reading a file
        if thread.profile is None and (not kwargs or _cv2_takes(kwargs.values())):
            try:
                if _cv2_takes(args):
                    return _adopted(target(*args, **kwargs))
                if name not in _shortcuts:
                    _shortcuts[name] = shortcut_for(target.__doc__)
                if (shortcut := _shortcuts[name]) and _is_image(args[0]) and _cv2_takes(others := args[1:]):
                    return _adopted(shortcut(target, args[0], others, kwargs))
            except find_cv2().error as failure:
                raise translated(failure) from None
        if name in _CALLING_BACK:
            target, args, kwargs = partial(target, *args, **kwargs), (), {}
        row = recorder.call(name, HOST, "passed through to cv2") if (recorder := thread.profile) else nullcontext()
        with overriding(umats_out=holds_umat(args, kwargs)), row:
            result = run_in_cv2(target, args, kwargs)
    except error as failure:
        raise_from(name, failure)
    return _adopted(result)


def _cv2_takes(values: Iterable[Any]) -> bool:
    """Whether nothing needs converting. Most calls are such, and many take less time than the conversion."""
    for value in values:
        if (kind := type(value)) in _TAKEN_BY_CV2:
            continue
        if kind is tuple or kind is list:
            if not (_TAKEN_BY_CV2.issuperset(map(type, value)) or _cv2_takes(value)):
                return False
        elif type(kind) is not _Class:
            return False
    return True


def _is_image(value: Any) -> bool:
    return type(value) is UMat and value._layout.size > 0 and value._layout.shape != ()


def _on_batches(target: Any, /, *args: Any, **kwargs: Any) -> Any:
    return run_in_cv2(target, args, kwargs, batches=True)


def _adopted(result: Any) -> Any:
    """What cv2 gave, with its UMats as ours and its objects as instances of our subclasses."""
    kind: type = type(result)
    if kind in _TAKEN_BY_CV2 or kind is UMat:
        return result
    if kind is tuple:
        if _TAKEN_BY_CV2.issuperset(map(type, result[: _MOST_OUTPUTS + 1])):
            return result
        if len(result) > _MOST_OUTPUTS and not _holds_objects(result):
            return result
        return tuple(map(_adopted, result))
    if not _needs_subclass(kind):
        return result
    if kind.__name__ == "UMat":
        pixels = result.get()
        return UMat() if pixels is None else host_resident(pixels)
    set_class(result, _class_for(kind))
    return result


def _holds_objects(vector: tuple[Any, ...]) -> bool:
    """The first item of a C++ vector tells, which spares a walk over thousands of keypoints."""
    first: Any = next((item for item in vector if type(item) is not tuple or item), None)
    kind: type = type(first)
    return _holds_objects(first) if kind is tuple else _needs_subclass(kind)


@cache
def _needs_subclass(kind: type) -> bool:
    """False for what cv2 defines in Python, such as its named tuples and `Mat`."""
    return kind.__module__.partition(".")[0] == "cv2" and is_plain(kind) and kind.__name__ not in _VALUE_CLASSES
