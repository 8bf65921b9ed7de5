"""Stands in for lucidcv in the examples of support records, to vary the calls that they make."""

import inspect
from types import ModuleType

import numpy as np

import lucidcv
from lucidcv.dispatch.samples import Samples

SMALL_SIZE = (37, 26)


class Intercepted:
    """Sends each call on a module, and on the objects that it gives, through `hook(function, arguments)`."""

    def __init__(self, target, hook):
        vars(self).update(_target=target, _hook=hook)

    def __getattr__(self, name):
        value = getattr(self._target, name)
        if isinstance(value, ModuleType):
            return Intercepted(value, self._hook)
        if not callable(value) or not is_ours(value) or value is lucidcv.UMat:
            return value

        def call(*args, **kwargs):
            args = [arg._target if isinstance(arg, Intercepted) else arg for arg in args]
            result = self._hook(value, inspect.signature(value).bind(*args, **kwargs))
            has_methods = any(hasattr(result, method) for method in ("apply", "detect", "match"))
            return Intercepted(result, self._hook) if has_methods else result

        return call

    def __setattr__(self, name, value):
        setattr(self._target, name, value)


def is_ours(value):
    """Whether a function or class is lucidcv's own, and does not pass through to cv2."""
    home = value.__globals__["__name__"] if inspect.isfunction(value) else getattr(value, "__module__", "")
    return home.startswith("lucidcv") and "passthrough" not in home


def samples_for(case, size=SMALL_SIZE):
    """The same UMats for each run of a case."""
    return Samples(case.dtype, case.channels, size[1], size[0], np.random.default_rng(0), lucidcv.UMat)


def run_intercepted(case, hook, size=SMALL_SIZE):
    return case.example.call(Intercepted(lucidcv, hook), samples_for(case, size))
