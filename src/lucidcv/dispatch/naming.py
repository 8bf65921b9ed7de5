"""Gives errors their function's name where no device call does."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, cast

from ..errors import FAILURES, error, raise_from
from ..runtime.planning import Function


@contextmanager
def errors_of(name: str) -> Iterator[None]:
    """Report our errors in a block as those of the function `name`."""
    try:
        yield
    except error as failure:
        failure.func = name
        raise


def named(function: Function) -> Function:
    """Make a public function name itself in its errors, in place of any function that it calls."""
    name = "ocl." * function.__module__.startswith("lucidcv.ocl.") + function.__qualname__.removesuffix(".__init__")

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except FAILURES as failure:
            if isinstance(failure, error):
                failure.func = name
            raise_from(name, failure)

    return cast(Function, call)
