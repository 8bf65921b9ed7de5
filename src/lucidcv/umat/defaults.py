"""None in place of a plain argument, which cv2 reads as "left out"."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import lru_cache
from typing import Any


def with_defaults(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """The arguments with each None as its parameter's default."""
    defaults = _defaults(function)
    if kwargs:
        kwargs = {name: defaults.get(name) if value is None else value for name, value in kwargs.items()}
    return tuple([defaults.get(place) if value is None else value for place, value in enumerate(args)]), kwargs


@lru_cache(maxsize=256)
def _defaults(function: Callable[..., Any]) -> dict[int | str, Any]:
    """By position and by name."""
    found: dict[int | str, Any] = {}
    for place, (name, parameter) in enumerate(inspect.signature(function).parameters.items()):
        if parameter.default is not parameter.empty:
            found[name] = parameter.default
            if parameter.kind is not parameter.KEYWORD_ONLY:
                found[place] = found[name]
    return found
