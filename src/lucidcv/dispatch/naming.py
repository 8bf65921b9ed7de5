"""Gives errors their function's name where no device call does."""

from __future__ import annotations

from functools import wraps
from typing import Any, cast

from ..errors import BadArgument, BadType, error
from ..umat.calls import Function


def named(function: Function) -> Function:
    """Make a public function that runs on the host name itself in its errors."""
    name = function.__qualname__.removesuffix(".__init__")

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except error as failure:
            failure.func = name
            raise
        except (TypeError, ValueError, OverflowError) as failure:
            problem = (BadType if isinstance(failure, TypeError) else BadArgument)(f"bad argument: {failure}")
            problem.func = name
            raise problem from failure

    return cast(Function, call)
