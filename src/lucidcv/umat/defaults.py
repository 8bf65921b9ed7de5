"""None in place of a plain argument, which cv2 reads as "left out", or as 0 if the argument is required."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, cast

from ..runtime.planning import Function

#: By the first type in a required parameter's annotation.
_ZEROS = {"int": 0, "float": 0.0, "bool": False}


def none_is_default(function: Function) -> Function:
    """For a constructor, or one form of an overloaded function. A `device_call` needs none."""

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        for value in (*args, *kwargs.values()) if kwargs else args:
            if value is None:
                args, kwargs = with_defaults(function, args, kwargs)
                break
        return function(*args, **kwargs)

    return cast(Function, call)


def with_defaults(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """The arguments with each None as what cv2 reads it as."""
    defaults = _defaults(function)
    if kwargs:
        kwargs = {name: defaults.get(name) if value is None else value for name, value in kwargs.items()}
    return tuple([defaults.get(place) if value is None else value for place, value in enumerate(args)]), kwargs


@lru_cache(maxsize=256)
def _defaults(function: Callable[..., Any]) -> dict[int | str, Any]:
    """By position and by name."""
    found: dict[int | str, Any] = {}
    for place, (name, parameter) in enumerate(inspect.signature(function).parameters.items()):
        alternatives = str(parameter.annotation).split(" | ")
        if alternatives[-1] == "None":  # the function reads it itself
            continue
        is_required = parameter.default is parameter.empty
        found[name] = _ZEROS.get(alternatives[0]) if is_required else parameter.default
        if parameter.kind is not parameter.KEYWORD_ONLY:
            found[place] = found[name]
    return found
