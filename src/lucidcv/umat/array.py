"""UMat: the public face of the array. The modules below this one do the work."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, overload

import numpy as np

from ..errors import BadArgument, BadType, error
from ..runtime import current_device
from ..runtime.host_copy import move_to_device
from ..types import HostArray
from . import construction, conversion, exported, indexing, lending, numpy_functions, operators
from .base import NOTHING, BaseUMat, relaid
from .imported import DLPACK_HOST
from .numpy_calls import method
from .numpy_functions import method_like
from .transfers import download
from .writes import before_writing

Binary = Callable[["UMat", Any], "UMat"]
_Axes: TypeAlias = int | tuple[int, ...]
_Integer: TypeAlias = "int | np.integer[Any]"


class UMatLike(Protocol):
    """A UMat, ours or cv2's."""

    def get(self) -> HostArray: ...
    def isSubmatrix(self) -> bool: ...


class _Shaped(Protocol):
    """An array of any library."""

    @property
    def shape(self) -> Any: ...


_Source: TypeAlias = UMatLike | _Shaped


class _Reduction(Protocol):
    """A method such as `sum`, which gives a UMat along an axis, and otherwise a NumPy scalar."""

    @overload
    def __call__(self, axis: _Axes, *args: Any, **options: Any) -> UMat: ...
    @overload
    def __call__(self, axis: None = None, *args: Any, **options: Any) -> Any: ...


def _unary(ufunc: np.ufunc) -> Callable[[UMat], UMat]:
    return lambda self: operators.operate(ufunc, (self,))


def _binary(ufunc: np.ufunc) -> Binary:
    return lambda self, other: operators.operate(ufunc, (self, other))


def _three_forms(ufunc: np.ufunc) -> tuple[Binary, Binary, Binary]:
    """An operator, its reflection and its in-place form."""
    return (
        _binary(ufunc),
        lambda self, other: operators.operate(ufunc, (other, self)),
        lambda self, other: operators.operate(ufunc, (self, other), self),
    )


class UMat(BaseUMat):
    """An array on an OpenCL device that acts like the NumPy array it holds.

    UMat(array) copies an array of any strides or byte order, and UMat([u1, u2]) stacks UMats.
    UMat(rows, cols, type[, s]) and UMat((width, height), type[, s]) make a new one, filled with s.
    UMat(u) shares u's memory, as do UMat(u, rowRange[, colRange]), UMat(u, (x, y, width, height))
    and UMat(u, [ranges]).
    """

    __module__ = "lucidcv"  # the name that pickles hold
    __slots__ = ()

    @overload
    def __init__(self, usageFlags: int = 0) -> None: ...
    @overload
    def __init__(self, m: _Source | list[Any] | tuple[Any, ...] | float) -> None: ...
    @overload
    def __init__(
        self, rows: int, cols: int, type: int, s: float | Sequence[float] = ..., usageFlags: int = 0
    ) -> None: ...
    @overload
    def __init__(
        self, size: Sequence[int], type: int, s: float | Sequence[float] = ..., usageFlags: int = 0
    ) -> None: ...
    @overload
    def __init__(self, m: _Source, rowRange: Sequence[int], colRange: Sequence[int] = ...) -> None: ...
    @overload
    def __init__(self, m: _Source, roi: Sequence[int]) -> None: ...
    @overload
    def __init__(self, m: _Source, ranges: Sequence[Sequence[int]]) -> None: ...
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        try:
            source = construction.construct(*args, **kwargs)
        except error as failure:
            failure.func = "UMat"
            raise
        except (TypeError, ValueError, OverflowError) as failure:
            raise BadType(f"UMat: {failure}; the forms are {construction.FORMS}") from failure
        self._block, self._layout = source._block, source._layout
        self._offset, self._is_part = source._offset, source._is_part

    @property
    def T(self) -> UMat:
        return self.transpose()

    @property
    def flat(self) -> Any:
        """NumPy's iterator over a read-only copy."""
        return lending.snapshot(self).flat

    def get(self) -> HostArray:
        """The contents as a new NumPy array, once queued work is done. `UMat()` gives None, as in cv2."""
        return None if self._layout is NOTHING else download(self)  # type: ignore[return-value]

    def isContinuous(self) -> bool:
        """Whether the elements lie in order and without gaps."""
        return self._layout.contiguous

    def isSubmatrix(self) -> bool:
        """Whether this is a view of a part of another UMat."""
        return self._is_part

    def handle(self, accessFlags: int = 0) -> int:  # noqa: ARG002 - from here on, no host copy is kept
        """The address of the `cl_mem`, valid while this array or a view of it lives. 0 for `UMat()`."""
        if self._layout is NOTHING:
            return 0
        before_writing(self)
        move_to_device(self._block, self._device or current_device())
        return int(self._block.export().int_ptr)

    @staticmethod
    def context() -> int:
        """The address of the current device's `cl_context`."""
        return int(current_device().queue.context.int_ptr)

    @staticmethod
    def queue() -> int:
        """The address of the current device's `cl_command_queue`."""
        return int(current_device().queue.handle.int_ptr)

    def copy(self) -> UMat:
        """A contiguous copy."""
        return UMat() if self._layout is NOTHING else indexing.copy(self)

    def astype(self, dtype: Any, copy: bool = True) -> UMat:
        """The elements as another dtype, by NumPy's rules: floats lose their fraction, and integers wrap."""
        return self if not copy and dtype == self.dtype else conversion.astype(self, dtype)

    def convertTo(self, rtype: int, alpha: float = 1, beta: float = 0, dst: UMat | None = None) -> UMat:
        """`self * alpha + beta` at the depth of `rtype`, by OpenCV's rules: rounded and saturated."""
        return conversion.convert_to(self, rtype, alpha, beta, dst)

    def setTo(self, value: Any, mask: UMat | HostArray | None = None) -> UMat:
        """Fill this array, or what `mask` selects, with a number or with one for each channel, and return it."""
        return conversion.set_to(self, value, mask)

    def reshape(self, *shape: Any, order: str = "C") -> UMat:
        """The same elements in another shape: a view where the strides allow, as in NumPy."""
        if len(shape) == 1 and (isinstance(shape[0], tuple | list) or getattr(shape[0], "ndim", 0) == 1):
            shape = tuple(shape[0])
        if order == "C":
            return indexing.reshape(self, shape)
        if order != "F":
            raise BadType(f"UMat.reshape: order must be 'C' or 'F', not {order!r}")
        return indexing.reshape(self.T, shape[::-1]).T

    def ravel(self, order: str = "C") -> UMat:
        """The elements along one axis: a view if they are contiguous and otherwise a copy, as in NumPy."""
        flat = self.reshape(-1, order=order)
        return flat if flat._layout.contiguous else flat.copy()

    def flatten(self, order: str = "C") -> UMat:
        """A copy along one axis."""
        flat = self.reshape(-1, order=order)
        return flat.copy() if flat._block is self._block else flat

    def squeeze(self, axis: int | tuple[int, ...] | None = None) -> UMat:
        """A view without axes of one, as in NumPy."""
        try:
            return self.reshape(np.broadcast_to(0, self.shape).squeeze(axis).shape)
        except (TypeError, ValueError) as failure:
            raise BadArgument(f"UMat.squeeze: {failure}; the shape is {self.shape}") from None

    def transpose(self, *axes: Any) -> UMat:
        """A view with the axes reordered, as in NumPy."""
        return relaid(self, self._layout.transposed(axes[0] if len(axes) == 1 else axes or None))

    def to_device(self, device: Any) -> UMat:
        """This array on another device, named as for `ocl.setDevice`."""
        return indexing.to_device(self, device)

    def item(self, *index: Any) -> Any:
        """The element at an index or a flat position, else the only one, as a Python number."""
        if len(index) == 1 and not isinstance(index[0], tuple):
            return self.reshape(-1)[index[0]].item()
        if index:
            return self[index[0] if len(index) == 1 else index].item()
        if self.size != 1:
            raise BadArgument(f"a UMat of shape {self.shape} is not one value; reduce it, or use get()")
        return download(self).item()

    def fill(self, value: Any) -> None:
        """Set every element to one number."""
        if np.size(value) != 1:
            raise BadArgument(f"UMat.fill takes one number, not {value!r}; for a colour, assign to `u[...]`")
        self[...] = value

    def swapaxes(self, axis1: int, axis2: int) -> UMat:
        """A view with two axes exchanged."""
        return indexing.swap_axes(self, axis1, axis2)

    def view(self, dtype: Any = None) -> UMat:
        """A view of the same bytes, as another dtype if one is given."""
        return indexing.reinterpreted(self, self.dtype if dtype is None else dtype)

    if TYPE_CHECKING:
        sum: _Reduction
        mean: _Reduction
        min: _Reduction
        max: _Reduction
        any: _Reduction
        all: _Reduction
        argmin: _Reduction
        argmax: _Reduction

        def clip(self, min: Any = None, max: Any = None, out: UMat | None = None) -> UMat: ...
        def round(self, decimals: int = 0, out: UMat | None = None) -> UMat: ...
        def dot(self, other: Array, out: UMat | None = None) -> UMat: ...

        # Whole numbers give an element or a view, depending on the axes.
        @overload
        def __getitem__(self, key: _Integer | tuple[_Integer, ...]) -> Any: ...
        @overload
        def __getitem__(self, key: object) -> UMat: ...
        def __getitem__(self, key: Any) -> Any: ...
    else:
        sum, mean, min, max, any, all = map(method_like, (np.sum, np.mean, np.min, np.max, np.any, np.all))
        argmin, argmax, clip, round, dot = map(method_like, (np.argmin, np.argmax, np.clip, np.round, np.dot))
        __getitem__ = indexing.item_or_view

    prod, std, var, nonzero = map(method, ("prod", "std", "var", "nonzero"))
    cumsum, cumprod, trace = map(method, ("cumsum", "cumprod", "trace"))
    argsort, argpartition, searchsorted = map(method, ("argsort", "argpartition", "searchsorted"))
    take, repeat, compress, diagonal = map(method, ("take", "repeat", "compress", "diagonal"))
    tolist, tobytes, tofile = map(method, ("tolist", "tobytes", "tofile"))
    sort, partition, put = map(partial(method, writes=True), ("sort", "partition", "put"))

    def __matmul__(self, other: Any) -> UMat:
        return np.matmul(self, other)

    def __rmatmul__(self, other: Any) -> UMat:
        return np.matmul(other, self)

    def __imatmul__(self, other: Any) -> UMat:
        return np.matmul(self, other, out=self)  # type: ignore[call-overload]

    __add__, __radd__, __iadd__ = _three_forms(np.add)
    __sub__, __rsub__, __isub__ = _three_forms(np.subtract)
    __mul__, __rmul__, __imul__ = _three_forms(np.multiply)
    __truediv__, __rtruediv__, __itruediv__ = _three_forms(np.true_divide)
    __floordiv__, __rfloordiv__, __ifloordiv__ = _three_forms(np.floor_divide)
    __mod__, __rmod__, __imod__ = _three_forms(np.remainder)
    __pow__, __rpow__, __ipow__ = _three_forms(np.power)
    __lshift__, __rlshift__, __ilshift__ = _three_forms(np.left_shift)
    __rshift__, __rrshift__, __irshift__ = _three_forms(np.right_shift)
    __xor__, __rxor__, __ixor__ = _three_forms(np.bitwise_xor)
    __and__, __rand__, __iand__ = _three_forms(np.bitwise_and)
    __or__, __ror__, __ior__ = _three_forms(np.bitwise_or)
    __lt__, __le__, __gt__, __ge__ = map(_binary, (np.less, np.less_equal, np.greater, np.greater_equal))
    __eq__ = _binary(np.equal)  # type: ignore[assignment]
    __ne__ = _binary(np.not_equal)  # type: ignore[assignment]
    __neg__, __pos__, __abs__, __invert__ = map(_unary, (np.negative, np.positive, np.absolute, np.invert))

    def __divmod__(self, other: Any) -> tuple[UMat, UMat]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[UMat, UMat]:
        return self.__rfloordiv__(other), self.__rmod__(other)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        return numpy_functions.run_ufunc(ufunc, method, inputs, options)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        return numpy_functions.run_function(function, args, kwargs)

    def __len__(self) -> int:
        if not self.shape:
            raise BadType("a UMat of no axes has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        if self.ndim == 1:
            return iter(lending.for_reading(self).copy())
        return (self[index] for index in range(len(self)))

    def __setitem__(self, key: Any, value: Any) -> None:
        indexing.assign(self, key, value)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> HostArray:
        if copy is False:
            raise BadArgument("a UMat cannot become a NumPy array without a copy")
        return (download(self) if copy else lending.snapshot(self)).astype(dtype or self.dtype, copy=False)

    @property
    def __array_interface__(self) -> dict[str, Any]:
        """With explicit strides, Pillow asks `tobytes` for the pixels."""
        array = lending.snapshot(self)
        return {**array.__array_interface__, "data": array, "strides": array.strides}

    def __dlpack__(self, **options: Any) -> Any:
        return exported.to_dlpack(self, **options)

    def __dlpack_device__(self) -> tuple[int, int]:
        return DLPACK_HOST

    def __bool__(self) -> bool:
        return bool(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __index__(self) -> int:
        if not indexing.is_integer(self):
            raise BadType(f"only one integer without axes is an index, not {self.dtype} {self.shape}")
        return int(self)

    def __round__(self, ndigits: int | None = None) -> Any:
        return round(self.item(), ndigits)

    def __format__(self, spec: str) -> str:
        return super().__format__(spec) if self.ndim else format(download(self)[()], spec)

    def __str__(self) -> str:
        return repr(self) if self.ndim else str(download(self)[()])

    def __contains__(self, value: Any) -> bool:
        return value in lending.for_reading(self)

    def __bytes__(self) -> bytes:
        return download(self).tobytes()

    def __copy__(self) -> UMat:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> UMat:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return UMat, (), construction.state_of(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__init__(construction.from_state(state))  # type: ignore[misc]

    def __repr__(self) -> str:
        if self._layout is NOTHING:
            return "UMat()"
        place = self._device.name if self._device else "host"
        return f"UMat(shape={self.shape}, dtype={self.dtype}, device={place!r}{', view' * self.isSubmatrix()})"


BaseUMat._public = UMat

#: What functions take and give: a UMat or a NumPy array.
Array: TypeAlias = UMat | HostArray
