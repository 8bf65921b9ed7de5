"""Reads a call's arrays as cv2's Python bindings do, before the function sees them: tensors, and int64 as int32."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from ..errors import BadArgument, BadType, RaisedByCv2, Unsupported, error
from ..runtime.state import thread
from ..types import S32, S64
from ..umat import UMat
from ..umat.calls import Arguments, Keywords, Run, on_host
from ..umat.generated import FEW_CHANNELS
from ..umat.refusals import reworded
from .host import find_cv2
from .images import BATCH_AXES
from .naming import errors_of
from .support import Tensors
from .tensors import Named, is_tensor, run_on_tensors

#: The parameters that a function may have to write in place.
_WRITTEN = ("dst", "mtx")
_TOO_MANY_AXES = "the device takes arrays of up to four axes here"
_GRAY_BATCH = "a batch of gray images is (n, h, w, 1), as `images[..., None]` gives"


def as_cv2_binds(
    public_name: str,
    function: Callable[..., Any],
    kind: Tensors | None,
    public: Callable[[], Callable[..., Any]],
    host: Callable[..., Any],
    run: Run,
) -> Run:
    """`run`, but a call whose arrays cv2 reads in its own way is made anew on what cv2 would see.

    That call goes to the function that `public` gives, and so is routed as any other.
    """
    parameters = inspect.signature(function).parameters
    names = [name for name, parameter in parameters.items() if parameter.kind is parameter.POSITIONAL_OR_KEYWORD]
    lists = [name for name in names if str(parameters[name].annotation).startswith("Sequence[Array")]

    def call(args: Arguments, kwargs: Keywords) -> Any:
        if (_are_ordinary(args) and (not kwargs or _are_ordinary(kwargs.values()))) or thread.nested:
            return run(args, kwargs)
        named: Named = {names[place] if place < len(names) else place: value for place, value in enumerate(args)}
        if named.keys() & kwargs:
            return run(args, kwargs)  # which words the error

        def again(changed: Named) -> Any:
            return public()(*[changed[name] for name in named], **{name: changed[name] for name in kwargs})

        given = named | kwargs
        narrowed = {name: value if name in _WRITTEN else _narrowed(value) for name, value in given.items()}
        if any(narrowed[name] is not value for name, value in given.items()):
            return again(narrowed)
        if kind is not None:
            # In place of a list, an array stands for the list of its slices.
            sliced = {name: [*given[name]] for name in lists if is_tensor(given.get(name))}
            # What cv2 refuses may still be a call on batches.
            with suppress(BadArgument, BadType, getattr(find_cv2(), "error", BadArgument)):
                return run_on_tensors(kind, again, given | sliced)
        if any(_has_too_many_axes(value) for name, value in given.items() if name != "hist"):
            try:
                with errors_of(public_name):
                    return on_host(public_name, _TOO_MANY_AXES, host, args, kwargs)
            except RaisedByCv2 as refusal:
                raise reworded(public_name, refusal, Unsupported(_TOO_MANY_AXES)) from None
        return run(args, kwargs)

    def explaining(args: Arguments, kwargs: Keywords) -> Any:
        try:
            return call(args, kwargs)
        except error as failure:
            _mention_gray_batch(failure, next(filter(_is_array, (*args, *kwargs.values())), None))
            raise

    return explaining


def _is_array(value: Any) -> bool:
    return isinstance(value, UMat | np.ndarray)


def _mention_gray_batch(failure: error, image: Any) -> None:
    """Three axes with many channels are more often a stack of gray images than a mistake of another kind."""
    if not thread.nested and np.ndim(image) == 3 and image.shape[2] > FEW_CHANNELS and _GRAY_BATCH not in str(failure):
        hint = f"The shape {image.shape} is one image of {image.shape[2]} channels; {_GRAY_BATCH}"
        failure.args = (f"{str(failure.args[0]).rstrip('.')}. {hint}",)


def _are_ordinary(values: Iterable[Any]) -> bool:
    """Each call that is not replayed pays for this."""
    for value in values:
        kind = type(value)
        if kind is UMat:
            if len(value._layout.shape) > BATCH_AXES:
                return False
        elif kind is int or kind is float:
            continue
        elif kind is tuple or kind is list:
            if value and type(value[0]) is not int and not _are_ordinary(value):
                return False
        elif isinstance(value, np.ndarray) and (value.ndim > 3 or kind is not np.ndarray or value.dtype == S64):
            return False
    return True


def _has_too_many_axes(value: Any) -> bool:
    if type(value) in (tuple, list):
        return any(map(_has_too_many_axes, value))
    return _is_array(value) and value.ndim > BATCH_AXES


def _narrowed(value: Any) -> Any:
    """NumPy's default integers are int32 to cv2, if their values fit."""
    if type(value) in (tuple, list):
        parts = type(value)(map(_narrowed, value))
        return value if all(new is old for new, old in zip(parts, value, strict=True)) else parts
    if isinstance(value, np.ndarray) and value.dtype == S64 and np.array_equal(narrow := value.astype(S32), value):
        return narrow
    return value
