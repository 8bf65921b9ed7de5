"""The names that lucidcv does not implement, answered by the user's cv2."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial, reduce
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from ..errors import NoHost, error, raise_from
from ..runtime.profile import HOST
from ..runtime.state import forbid_replay, overriding, thread
from ..umat.calls import holds_umat, on_host
from .host import INSTALL_CV2, find_cv2, for_cv2, run_in_cv2

#: What cv2 runs on OpenCL and we lack. Calling one is a fallback, where other names merely pass through.
ACCELERATED_IN_CV2 = frozenset({
    "convertFp16", "dft", "idft", "mulSpectrums", "preCornerDetect", "HoughLines", "HoughLinesP",
    "calcOpticalFlowFarneback", "FarnebackOpticalFlow.calc", "DISOpticalFlow.calc", "SparsePyrLKOpticalFlow.calc",
    "BackgroundSubtractorMOG2.apply", "BackgroundSubtractorKNN.apply",
})  # fmt: skip

# Plain records, which users make by the thousand and hand to cv2 itself.
_VALUE_CLASSES = frozenset({"KeyPoint", "DMatch", "RotatedRect", "Mat"})
# These only hand their arguments back to the user's callback, which must get the very same objects.
_CALLING_BACK = frozenset({"setMouseCallback", "createButton"})


class _MissingName(NoHost, AttributeError):
    """So that `hasattr` and `from lucidcv import` behave."""


def lookup(path: str, name: str) -> Any:
    """cv2's `name`, within its submodule `path` if that is not ""."""
    qualified = f"{path}.{name}".lstrip(".")
    if name.startswith("_"):
        raise AttributeError(f"module 'lucidcv' has no attribute {qualified!r}")
    value = find_cv2()
    if value is None:
        raise _MissingName(f"lucidcv has no {qualified} of its own; if OpenCV has, {INSTALL_CV2}")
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
        namespace[name] = lookup(path, name)
        return namespace[name]

    return getattr_from_cv2


def module_dir(path: str, namespace: dict[str, Any]) -> Callable[[], list[str]]:
    """The `__dir__` to go with `module_getattr`, so that prompts complete cv2's names too."""
    return lambda: sorted({*namespace, *_names_in_cv2(path)})


def _star_names(path: str, namespace: dict[str, Any]) -> list[str]:
    """What `import *` gives: cv2's names and ours, but not the packages that lucidcv is made of."""
    ours = (name for name, value in namespace.items() if not isinstance(value, ModuleType) or name in ("dnn", "ocl"))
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


class _Object:
    """One of cv2's objects, whose methods take UMats."""

    def __init__(self, target: Any, label: str) -> None:
        self.__dict__.update(_target=target, _label=label)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._target)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self.__dict__.get("_target"), name)
        return _function(value, f"{self._label}.{name}") if callable(value) else _wrapped(value)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._target, name, for_cv2(value))

    def __dir__(self) -> list[str]:
        return dir(self._target)

    def __repr__(self) -> str:
        return repr(self._target)

    def _for_cv2(self) -> Any:
        return self._target


class _Class(type):
    """One of cv2's classes: calling it, or its static methods, gives objects that take UMats."""

    _target: type
    _label: str

    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> Any:
        if not bases:
            return super().__new__(cls, name, bases, members)
        # A user's subclass derives from cv2's class itself.
        return type(name, tuple(base._target if isinstance(base, _Class) else base for base in bases), members)

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        return _call(cls._target, cls._label, *args, **kwargs)

    def __getattr__(cls, name: str) -> Any:
        return _adapted(getattr(cls._target, name), f"{cls._label}.{name}")

    def __instancecheck__(cls, instance: Any) -> bool:
        ours = (base.__name__ for base in type(instance).__mro__ if base.__module__.startswith("lucidcv"))
        return isinstance(instance, cls._target) or cls.__name__ in ours

    def __subclasscheck__(cls, subclass: type) -> bool:
        return issubclass(subclass._target if isinstance(subclass, _Class) else subclass, cls._target)

    def __dir__(cls) -> list[str]:
        return dir(cls._target)


def _adapted(value: Any, name: str) -> Any:
    if isinstance(value, ModuleType) and value.__name__.startswith("cv2."):  # it also holds `os` and `sys`
        module = ModuleType(f"lucidcv.{name}", value.__doc__)
        vars(module).update(__getattr__=module_getattr(name, vars(module)), __dir__=partial(dir, value))
        return module
    if isinstance(value, type):
        if value.__name__ in _VALUE_CLASSES or not _is_from_cv2(value):
            return value
        return _Class(value.__name__, (), {"_target": value, "_label": name, "__doc__": value.__doc__})
    return _function(value, name) if inspect.isroutine(value) else value


def _function(target: Any, name: str) -> Callable[..., Any]:
    def passed_through(*args: Any, **kwargs: Any) -> Any:
        return _call(target, name, *args, **kwargs)

    # By these names a pickle finds it, as when a pool of processes maps `imread`.
    passed_through.__module__, passed_through.__qualname__ = "lucidcv", name
    passed_through.__name__ = name.rpartition(".")[2]
    passed_through.__doc__ = target.__doc__
    return passed_through


def _call(target: Any, name: str, /, *args: Any, **kwargs: Any) -> Any:
    try:
        if name in ACCELERATED_IN_CV2:
            host = partial(_on_batches, target)
            return on_host(name, "lucidcv has no kernel for it, where cv2 has", host, args, kwargs)
        forbid_replay()  # cv2 may do anything, such as reading a file
        if name in _CALLING_BACK:
            target, args, kwargs = partial(target, *args, **kwargs), (), {}
        row = thread.profile.call(name, HOST, "passed through to cv2") if thread.profile else nullcontext()
        with overriding(umats_out=holds_umat(args, kwargs)), row:
            result = run_in_cv2(target, args, kwargs)
    except error as failure:
        raise_from(name, failure)
    return _wrapped(result)


def _on_batches(target: Any, /, *args: Any, **kwargs: Any) -> Any:
    return run_in_cv2(target, args, kwargs, batches=True)


def _wrapped(result: Any) -> Any:
    kind = type(result)
    if kind is tuple and len(result) <= 8:
        return tuple(map(_wrapped, result))
    if _is_from_cv2(kind) and kind.__name__ not in _VALUE_CLASSES and not hasattr(result, "__array__"):
        return _Object(result, kind.__name__)
    return result


def _is_from_cv2(kind: type) -> bool:
    return kind.__module__.partition(".")[0] == "cv2"
