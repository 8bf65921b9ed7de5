"""Runs a call in the user's cv2, with UMats going in and coming out."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Sequence
from functools import cache, reduce
from typing import Any

import numpy as np

from ..errors import BadArgument, NoHost, RaisedByCv2, error
from ..runtime.state import thread
from ..types import C_NAMES, HostArray, TypeCode
from ..umat import UMat, download, host_array
from ..umat.base import NOTHING, overlap
from ..umat.copying import rebind
from ..umat.destination import fitting
from ..umat.layout import dense_layout
from ..umat.lending import for_reading, for_writing, take_back
from ..umat.transfers import adopted, host_resident, is_foreign_umat, write_into
from .signatures import signature_of

#: The OpenCV whose names and results are ours.
REFERENCE_CV2 = (5, 1)
INSTALL_CV2 = "install OpenCV with `pip install opencv-python-headless` (the `opencv` extra)"
# A C++ return value, and encoded bytes, are NumPy arrays in cv2 whatever it is given.
_PLAIN_RESULTS = ("retval", "buf")
_SIMPLE = frozenset({int, float, bool, str, type(None)})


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


def member_at(module: Any, path: str) -> Any:
    """What a dotted path such as "dnn.blobFromImage" leads to from `module`, or None."""
    return reduce(lambda owner, part: getattr(owner, part, None), path.split("."), module)


def fallback_to(name: str, batches: bool) -> Callable[..., Any]:
    """The host's version of cv2's function `name`."""

    def fallback(*args: Any, **kwargs: Any) -> Any:
        cv2 = require_cv2("the host to take over")
        function = member_at(cv2, name)
        if function is None:
            raise NoHost(f"cv2 {cv2.__version__} has no {name} to take over; upgrade it")
        return run_in_cv2(function, args, kwargs, batches=batches)

    return fallback


def run_in_cv2(function: Any, args: Sequence[Any], kwargs: dict[str, Any], *, batches: bool = False) -> Any:
    """Call one of cv2's functions or methods. With `batches`, four axes mean a call for each image."""
    signature, umats_out = signature_of(function.__doc__), thread.umats_out
    exchange = _Exchange((*args, *kwargs.values()))
    try:
        host_args = [exchange.to_host(value, signature.writes(place)) for place, value in enumerate(args)]
        host_kwargs = {key: exchange.to_host(value, signature.writes(key)) for key, value in kwargs.items()}
        if batches and exchange.batch_sizes:
            result = _for_each_image(function, host_args, host_kwargs, exchange.batch_sizes)
        else:
            result = function(*host_args, **host_kwargs)
    except find_cv2().error as failure:
        raise translated(failure) from None
    except SystemError as failure:
        if not isinstance(failure.__cause__, OverflowError):
            raise
        raise BadArgument("an integer is too large for cv2 to read; give a smaller one, or a float") from None
    finally:
        exchange.write_back()
    if not umats_out:
        return result
    if (written := exchange.umat_behind(result)) is not None:
        return written
    # An object may keep what its method gave, and a function may give back an array that it was given.
    exchange.adopts = getattr(function, "__self__", function) is None and not _holds_array((*args, *kwargs.values()))
    outputs, given = signature.results, {**dict(zip(signature.parameters, args, strict=False)), **kwargs}
    if len(outputs) > 1 and isinstance(result, tuple) and len(result) == len(outputs):
        return tuple(exchange.from_host(part, key, given.get(key)) for part, key in zip(result, outputs, strict=True))
    key = outputs[0] if outputs else "dst"
    return exchange.from_host(result, key, given.get(key))


def shortcut_for(docstring: str | None) -> Callable[..., Any] | None:
    """A quicker `run_in_cv2` for a function that draws or measures, which programs call by the thousand.

    It takes the function, the UMat that comes first, and other arguments that need no converting.
    """
    signature = signature_of(docstring)
    return _draw if signature.draws else _measure if signature.measures else None


def _draw(function: Any, umat: UMat, others: Sequence[Any], kwargs: dict[str, Any]) -> Any:
    if not umat._layout.contiguous:
        return run_in_cv2(function, (umat, *others), kwargs)
    array = for_writing(umat)
    try:
        result = function(array, *others, **kwargs)
    finally:
        take_back(umat, array)
    return umat if result is array else _Exchange(None).from_host(result, "dst", umat)


def _measure(function: Any, umat: UMat, others: Sequence[Any], kwargs: dict[str, Any]) -> Any:
    return function(for_reading(umat), *others, **kwargs)


def for_cv2(value: Any) -> Any:
    """A value for cv2 to keep."""
    return _Exchange(None).to_host(value, is_written=False)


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
    """The arrays that stand for one call's UMats. Without its `arguments`, all are copies."""

    def __init__(self, arguments: Sequence[Any] | None) -> None:
        self._arguments = arguments
        self._written: list[tuple[UMat, HostArray]] = []
        self.batch_sizes: set[int] = set()
        #: Whether nothing else can reach the results, so that UMats need no copies of them.
        self.adopts = False

    def to_host(self, value: Any, is_written: bool) -> Any:
        if _is_simple(value):
            return value
        if isinstance(value, UMat):
            if value._layout is NOTHING:
                return None
            if not value.ndim:  # a mere number, such as a coordinate
                return value.item()
            value = self._array_for(value, is_written)
        elif is_foreign_umat(value):
            value = host_array(value)
        elif isinstance(value, TypeCode):
            return _code_for_cv2(value)
        elif type(value) in (tuple, list):
            return type(value)([self.to_host(part, is_written) for part in value])
        elif hasattr(value, "_for_cv2"):
            return value._for_cv2()
        if isinstance(value, np.ndarray) and value.ndim == 4:
            self.batch_sizes.add(len(value))
        return value

    def write_back(self) -> None:
        """Carry over whatever cv2 wrote into its arguments."""
        for umat, array in self._written:
            take_back(umat, array)

    def umat_behind(self, result: Any) -> UMat | None:
        """The argument that cv2 wrote and gave back as `result`."""
        for umat, array in self._written:
            if array is result:
                return umat
        return None

    def _array_for(self, umat: UMat, is_written: bool) -> HostArray:
        if self._arguments is None:
            return download(umat)
        if not is_written:
            return for_reading(umat)
        # cv2 writes only rows of dense pixels, and not all its functions work in place.
        is_shared = _overlapping(umat, self._arguments) > 1
        array = for_writing(umat, apart=is_shared or not _has_dense_rows(umat))
        self._written.append((umat, array))
        return array

    def from_host(self, result: Any, key: str, given: Any) -> Any:
        """A result as cv2 gives it for UMats: outputs become UMats, but for `_PLAIN_RESULTS`."""
        if type(result) in (tuple, list):
            return type(result)(self.from_host(part, key, None) for part in result)
        if not isinstance(result, np.ndarray) or result.dtype not in C_NAMES or key in _PLAIN_RESULTS:
            return result
        if (written := self.umat_behind(result)) is not None:
            return written
        if not isinstance(given, UMat):
            return adopted(result) if self.adopts else host_resident(result)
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


def _is_simple(value: Any) -> bool:
    """Whether this is a number, a text, or a tuple of them such as a point."""
    return type(value) in _SIMPLE or (type(value) is tuple and _SIMPLE.issuperset(map(type, value)))


def _holds_array(values: Sequence[Any]) -> bool:
    return any(isinstance(one, np.ndarray) or (type(one) in (tuple, list) and _holds_array(one)) for one in values)


def _overlapping(umat: UMat, values: Sequence[Any]) -> int:
    """How many of the UMats among `values` share memory with `umat`."""
    count = 0
    for value in values:
        if _is_simple(value):
            continue
        if type(value) in (tuple, list):
            count += _overlapping(umat, value)
        elif value is umat or (isinstance(value, UMat) and overlap(umat, value)):
            count += 1
    return count


def _has_dense_rows(umat: UMat) -> bool:
    layout = umat._layout
    if layout.contiguous:
        return True
    return layout.strides[0] > 0 and layout.strides[1:] == dense_layout(layout.shape, layout.dtype).strides[1:] != ()


@cache
def _error_of_both(cv2_error: type) -> type:
    def reduced(self: error) -> tuple[Any, ...]:
        return error, (str(self),)  # a class made here has no name to be unpickled by

    return type("error", (RaisedByCv2, cv2_error), {"__module__": "lucidcv", "__reduce__": reduced})
