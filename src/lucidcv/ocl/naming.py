"""Puts a public function's name on its errors."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from ..errors import error

Function = TypeVar("Function", bound=Callable[..., Any])


def public(function: Function) -> Function:
    name = "ocl." + function.__qualname__.removesuffix(".__init__")

    @wraps(function)
    def named(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except error as failure:
            failure.func = name
            raise

    return cast(Function, named)
