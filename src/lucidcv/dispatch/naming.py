"""Gives errors their function's name where no device call does."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, cast

from ..errors import FAILURES, error, raise_from
from ..runtime.planning import Function
from ..umat.defaults import none_is_default


@contextmanager
def errors_of(name: str) -> Iterator[None]:
    """Report our errors in a block as those of the function `name`."""
    try:
        yield
    except error as failure:
        failure.func = name
        raise


def named(function: Function) -> Function:
    """Make a public function name itself in its errors, in place of any function that it calls.

    Outside `ocl`, it reads None as cv2 does.
    """
    is_ocl = function.__module__.startswith("lucidcv.ocl.")
    name = "ocl." * is_ocl + function.__qualname__.removesuffix(".__init__")
    run = function if is_ocl else none_is_default(function)

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return run(*args, **kwargs)
        except FAILURES as failure:
            if isinstance(failure, error):
                failure.func = name
            raise_from(name, failure)

    return cast(Function, call)
