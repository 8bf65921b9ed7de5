"""NumPy's hooks: which of its functions stay on the device, and which only make a view. NumPy runs all others."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from ..errors import BadArgument, BadType, Unsupported
from ..types import C_NAMES
from . import assembling, choosing, folding, indexing, operators, products
from .base import BaseUMat
from .calls import device_call
from .folding import LARGEST, SMALLEST
from .numpy_calls import in_numpy
from .transfers import adopted, download, is_small_on_host

# NumPy's own code for these needs only a UMat's attributes, or makes a view with its methods.
_WITHOUT_PIXELS = frozenset(
    {np.shape, np.ndim, np.size, np.result_type, np.reshape, np.transpose, np.squeeze, np.moveaxis, np.flip}
)
_VIEWS: dict[Any, Callable[..., Any]] = {
    np.expand_dims: lambda a, axis: a.reshape(np.expand_dims(a._layout.without_memory(0), axis).shape),
    np.swapaxes: lambda a, axis1, axis2: a.swapaxes(axis1, axis2),
    np.flipud: lambda m: np.flip(m, 0),
    np.fliplr: lambda m: np.flip(m, 1),
}
# The name of the first parameter, of those that write to it.
_WRITING_THEIR_FIRST = {
    np.copyto: "dst", np.put: "a", np.put_along_axis: "arr", np.putmask: "a", np.place: "arr", np.fill_diagonal: "a",
}  # fmt: skip
_ELEMENTWISE: dict[Any, Callable[..., Any]] = {
    np.where: choosing.where,
    np.clip: choosing.clip,
    np.round: choosing.rounded,
    np.around: choosing.rounded,
    np.copy: indexing.copy,
}
_OTHERS: dict[Any, Callable[..., Any]] = {
    np.empty_like: assembling.empty_like,
    np.full_like: assembling.full_like,
    np.zeros_like: assembling.zeros_like,
    np.ones_like: assembling.ones_like,
    np.concatenate: assembling.concatenate,
    np.stack: assembling.stack,
    np.vstack: assembling.vstack,
    np.hstack: assembling.hstack,
    np.dstack: assembling.dstack,
    np.sum: folding.total,
    np.mean: folding.mean,
    **dict.fromkeys((np.max, np.amax), partial(folding.extreme, LARGEST)),
    **dict.fromkeys((np.min, np.amin), partial(folding.extreme, SMALLEST)),
    np.any: partial(folding.truth, LARGEST),
    np.all: partial(folding.truth, SMALLEST),
    np.argmax: partial(folding.place_of, LARGEST),
    np.argmin: partial(folding.place_of, SMALLEST),
    np.matmul: products.matmul,
    np.dot: products.dot,
}


def _framed(function: Any, ours: Callable[..., Any]) -> Callable[..., Any]:
    # Hidden behind a lambda, `axis=None` is not taken for the default, as it would be in one of cv2's functions.
    frame = device_call(f"numpy.{function.__name__}", joins_fusion=function in _ELEMENTWISE)
    return frame(lambda *args, **kwargs: ours(*args, **kwargs))


_ON_DEVICE = {function: _framed(function, ours) for function, ours in (_ELEMENTWISE | _OTHERS).items()}


def run_function(function: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
    """NumPy's hook for its functions."""
    if function in _WITHOUT_PIXELS:
        return function.__wrapped__(*args, **kwargs)
    if function in _VIEWS:
        return _VIEWS[function](*args, **kwargs)
    # Without the wrapper, a UMat that `in_numpy` does not reach cannot bring the call back here.
    on_host = getattr(function, "__wrapped__", function)
    if function in _ON_DEVICE:
        return _giving_umats(_ON_DEVICE[function], on_host, args, kwargs)
    return in_numpy(on_host, args, kwargs, written_first=_WRITING_THEIR_FIRST.get(function))


def run_ufunc(ufunc: np.ufunc, method: str, inputs: tuple[Any, ...], options: dict[str, Any]) -> Any:
    """NumPy's hook for its ufuncs."""
    if method == "__call__" and options.keys() <= {"out"}:
        if ufunc in _ON_DEVICE:
            return _giving_umats(_ON_DEVICE[ufunc], ufunc, inputs, {name: out for name, (out,) in options.items()})
        if ufunc in operators.CALLS:
            result = operators.operate(ufunc, inputs, *options.get("out", ()))
            if result is not NotImplemented:
                return result
    return in_numpy(getattr(ufunc, method), inputs, options, written_first="a" if method == "at" else None)


def method_like(function: Any) -> Callable[..., Any]:
    """The method of UMat that does what one of NumPy's functions does."""
    name = function.__name__

    def method(self: BaseUMat, *args: Any, **kwargs: Any) -> Any:
        return _giving_umats(_ON_DEVICE[function], getattr(np.ndarray, name), (self, *args), kwargs)

    method.__name__, method.__doc__ = name, f"NumPy's `ndarray.{name}`, on the device."
    return method


def _giving_umats(ours: Callable[..., Any], numpys: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
    """A UMat, or a NumPy scalar, from wherever the call can run. NumPy takes the rare options, and words the errors."""
    options = kwargs.copy()
    out = options.pop("out", None)
    if _suits_device((*args, *options.values())) and (out is None or isinstance(out, BaseUMat)):
        with suppress(Unsupported, BadArgument, BadType):
            result = ours(*args, **options)
            if out is None:
                return result if result.ndim else download(result)[()]
            if (out.shape, out.dtype) == (result.shape, result.dtype):
                indexing.assign(out, ..., result)
                return out
    result = in_numpy(numpys, args, kwargs)
    is_new = type(result) is np.ndarray and result.dtype in C_NAMES and not any(result is one for one in (out, *args))
    return adopted(result) if is_new else result


def _suits_device(values: Sequence[Any]) -> bool:
    """Whether a UMat among them is worth a kernel, and no array has rules of its own, as a masked one has."""
    is_worth = False
    for value in values:
        for part in value if type(value) in (tuple, list) else (value,):
            if isinstance(part, BaseUMat):
                is_worth = is_worth or not is_small_on_host(part)
            elif isinstance(part, np.ndarray) and type(part) is not np.ndarray:
                return False
    return is_worth
