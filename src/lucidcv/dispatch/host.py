"""Runs a call in the user's cv2, with UMats going in and coming out."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Sequence
from functools import cache, reduce
from typing import Any

import numpy as np

from ..errors import BadArgument, NoHost, error
from ..runtime.state import thread
from ..types import C_NAMES, HostArray, TypeCode
from ..umat import UMat, download, host_array
from ..umat.base import NOTHING
from ..umat.copying import rebind
from ..umat.destination import fitting
from ..umat.transfers import host_resident, is_foreign_umat, write_into

INSTALL_CV2 = "install OpenCV with `pip install opencv-python-headless` (the `opencv` extra)"


def find_cv2() -> Any:
    """The user's cv2, or None."""
    try:
        module = importlib.import_module("cv2")
    except ImportError:
        return None
    return vars(module).get("_opencv", module)  # under `lucidcv run`, `cv2` is our stand-in


def require_cv2(purpose: str) -> Any:
    cv2 = find_cv2()
    if cv2 is None:
        raise NoHost(f"for {purpose}, {INSTALL_CV2}")
    return cv2


def fallback_to(name: str, batches: bool) -> Callable[..., Any]:
    """The host's version of cv2's function `name`."""

    def fallback(*args: Any, **kwargs: Any) -> Any:
        cv2 = require_cv2("the host to take over")
        function = reduce(lambda owner, part: getattr(owner, part, None), name.split("."), cv2)
        if function is None:
            raise NoHost(f"cv2 {cv2.__version__} has no {name} to take over; upgrade it")
        return run_in_cv2(function, args, kwargs, batches=batches)

    return fallback


def run_in_cv2(function: Any, args: Sequence[Any], kwargs: dict[str, Any], *, batches: bool = False) -> Any:
    """Call one of cv2's functions or methods. With `batches`, four axes mean a call for each image."""
    exchange, umats_out = _Exchange(), thread.umats_out
    host_args = [exchange.to_host(value) for value in args]
    host_kwargs = {key: exchange.to_host(value) for key, value in kwargs.items()}
    try:
        if batches and exchange.batch_sizes:
            result = _for_each_image(function, host_args, host_kwargs, exchange.batch_sizes)
        else:
            result = function(*host_args, **host_kwargs)
    except find_cv2().error as failure:
        raise translated(failure) from None
    outputs = _output_names(function)
    exchange.write_back()
    if not umats_out:
        return result
    given = {**dict(zip(_parameter_names(function), args, strict=False)), **kwargs}
    if len(outputs) > 1 and isinstance(result, tuple) and len(result) == len(outputs):
        return tuple(exchange.from_host(part, key, given.get(key)) for part, key in zip(result, outputs, strict=True))
    key = outputs[0] if outputs else "dst"
    return exchange.from_host(result, key, given.get(key))


def for_cv2(value: Any) -> Any:
    """A value that cv2 only reads."""
    return _Exchange().to_host(value)


def translated(failure: Any) -> error:
    """One of cv2's errors as one that both `except lucidcv.error` and `except cv2.error` catch."""
    both: error = _error_of_both(find_cv2().error)(str(failure).strip())
    details = {key: getattr(failure, key, None) for key in ("code", "err", "file", "line", "msg")}
    both.__dict__.update(details, func="")
    return both


def stack_results(results: Sequence[Any]) -> Any:
    """The results of a batch's images as one, with a leading axis."""
    first = results[0]
    if isinstance(first, dict):
        return {key: stack_results([result[key] for result in results]) for key in first}
    if isinstance(first, tuple | list) and not all(isinstance(part, int | float) for part in first):
        return type(first)(stack_results(parts) for parts in zip(*results, strict=True))
    if first is None:
        return None
    stacked = np.stack([np.asarray(result) for result in results])
    return stacked[..., None] if stacked.ndim == 3 else stacked


class _Exchange:
    """The host copies of one call's UMats."""

    def __init__(self) -> None:
        self._copies: list[tuple[UMat, HostArray, HostArray]] = []
        self.batch_sizes: set[int] = set()

    def to_host(self, value: Any) -> Any:
        if isinstance(value, UMat):
            if value._layout is NOTHING:
                return None
            if not value.ndim:  # such as a coordinate read from an array
                return download(value).item()
            before = download(value)
            self._copies.append((value, before.copy(), before))
            value = self._copies[-1][1]
        elif is_foreign_umat(value):
            value = host_array(value)
        elif isinstance(value, TypeCode):
            return _code_for_cv2(value)
        elif type(value) in (tuple, list):
            return type(value)(map(self.to_host, value))
        elif hasattr(value, "_for_cv2"):
            return value._for_cv2()
        if isinstance(value, np.ndarray) and value.ndim == 4:
            self.batch_sizes.add(len(value))
        return value

    def write_back(self) -> None:
        """Carry over whatever cv2 wrote into its arguments."""
        for umat, after, before in self._copies:
            if not np.array_equal(after.reshape(-1).view(np.uint8), before.reshape(-1).view(np.uint8)):
                write_into(umat, after)

    def from_host(self, result: Any, key: str, given: Any) -> Any:
        """A result as cv2 gives it for UMats: outputs become UMats, and a C++ return value stays as it is."""
        if type(result) in (tuple, list):
            return type(result)(self.from_host(part, key, None) for part in result)
        if not isinstance(result, np.ndarray) or result.dtype not in C_NAMES or key == "retval":
            return result
        written = next((umat for umat, after, _ in self._copies if after is result), None)
        if written is not None:
            return written
        if not isinstance(given, UMat):
            return host_resident(result)
        if fitting(given, result.shape, result.dtype) is None:
            return rebind(given, host_resident(result))
        return write_into(given, result.reshape(given.shape))


def _for_each_image(function: Any, args: list[Any], kwargs: dict[str, Any], sizes: set[int]) -> Any:
    if len(sizes) > 1 or 0 in sizes:
        raise BadArgument(
            f"the batches hold {' and '.join(map(str, sorted(sizes)))} images; give them one size above 0"
        )

    def image(value: Any, index: int) -> Any:
        if type(value) in (tuple, list):
            return type(value)(image(part, index) for part in value)
        return value[index] if isinstance(value, np.ndarray) and value.ndim == 4 else value

    calls = ((image(args, i), {key: image(value, i) for key, value in kwargs.items()}) for i in range(min(sizes)))
    return stack_results([function(*image_args, **image_kwargs) for image_args, image_kwargs in calls])


def _code_for_cv2(code: TypeCode) -> int:
    """A type constant as the installed cv2 counts: 4.x packs the channels into other bits."""
    extra_channels, depth = divmod(code, 32)
    span = find_cv2().CV_8UC2
    if depth >= span:
        raise BadArgument(f"the depth {depth} needs OpenCV 5; upgrade cv2")
    return int(depth + span * extra_channels)


def _first_signature(function: Any) -> tuple[str, str]:
    """cv2 documents each function as `name(parameters) -> results`."""
    call, _, results = (function.__doc__ or "").partition("\n")[0].partition(" -> ")
    return call.partition("(")[2], results


def _parameter_names(function: Any) -> list[str]:
    return _first_signature(function)[0].translate(str.maketrans("[],)", "    ")).split()


def _output_names(function: Any) -> list[str]:
    return _first_signature(function)[1].replace(",", " ").split()


@cache
def _error_of_both(cv2_error: type) -> type:
    def reduced(self: error) -> tuple[Any, ...]:
        return error, (str(self),)  # a class made here has no name to be unpickled by

    return type("error", (error, cv2_error), {"__module__": "lucidcv", "__reduce__": reduced})
