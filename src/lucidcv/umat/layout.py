"""Where an array's elements lie in its block. Knows nothing of devices."""

from __future__ import annotations

from functools import lru_cache
from math import prod
from types import SimpleNamespace
from typing import Any

import numpy as np

from ..errors import BadArgument, BadIndex
from ..types import DType, HostArray

# Stand-ins point here, so that NumPy does the arithmetic of views. They are never read.
_NOWHERE = 4096
_OVERLAP_EFFORT: Any = 1000  # NumPy's stubs admit only -1 and 0


class Layout:
    """A shape, byte strides, a byte offset and a dtype. Equal layouts from `layout` are one object."""

    __slots__ = ("channels", "contiguous", "dtype", "offset", "pixels", "shape", "size", "strides")

    def __init__(self, shape: tuple[int, ...], strides: tuple[int, ...], offset: int, dtype: DType) -> None:
        self.shape = shape
        self.strides = strides
        self.offset = offset
        self.dtype = dtype
        self.size = prod(shape)
        dense = zip(shape, strides, _dense_strides(shape, dtype), strict=True)
        self.contiguous = not self.size or all(length == 1 or own == wanted for length, own, wanted in dense)
        #: From three axes on, the last holds the channels.
        self.pixels, self.channels = (shape[:-1], shape[-1]) if len(shape) >= 3 else (shape, 1)

    @property
    def nbytes(self) -> int:
        return self.size * self.dtype.itemsize

    def span(self) -> tuple[int, int]:
        """The first byte, and the one after the last."""
        reaches = [(length - 1) * stride for length, stride in zip(self.shape, self.strides, strict=True)]
        low, high = sum(min(reach, 0) for reach in reaches), sum(max(reach, 0) for reach in reaches)
        return self.offset + low, self.offset + high + self.dtype.itemsize

    def over(self, memory: HostArray, start: int = 0) -> HostArray:
        """The array that this layout describes in `memory`, which holds its block from byte `start` on."""
        if not self.size:
            return np.empty(self.shape, self.dtype)
        return np.ndarray(self.shape, self.dtype, memory, self.offset - start, self.strides)

    def indexed(self, key: Any) -> Layout:
        """The view that NumPy's basic indexing gives."""
        parts = key if isinstance(key, tuple) else (key,)
        if not any(part is Ellipsis for part in parts):
            parts = (*parts, Ellipsis)  # keeps NumPy from reading out a scalar
        try:
            return self._described(self._stand_in()[parts])
        except (IndexError, TypeError, ValueError) as failure:
            raise BadIndex(f"{failure} (the UMat's shape is {self.shape})") from None

    def transposed(self, axes: Any) -> Layout:
        try:
            return self._described(self._stand_in().transpose(axes))
        except (TypeError, ValueError) as failure:
            raise BadArgument(f"{failure} (the UMat's shape is {self.shape})") from None

    def broadcast(self, shape: tuple[int, ...]) -> Layout:
        """The view that repeats this one along missing axes and axes of one."""
        if shape == self.shape:
            return self
        try:
            return self._described(np.broadcast_to(self._stand_in(), shape))
        except ValueError:
            raise BadArgument(f"an array of shape {self.shape} does not fit the shape {shape}") from None

    def reshaped(self, shape: tuple[int, ...]) -> Layout | None:
        """The view with another shape of the same size, or None if that takes a copy."""
        if self.contiguous:
            return dense_layout(shape, self.dtype, self.offset)
        runs = [(length, stride) for length, stride in zip(self.shape, self.strides, strict=True) if length != 1]
        left, stride, strides = 1, self.dtype.itemsize, []
        for length in reversed(shape):
            while left % length:
                more, next_stride = runs.pop()
                if left > 1 and next_stride != stride * left:
                    return None
                left, stride = left * more, stride if left > 1 else next_stride
            strides.append(stride)
            left, stride = left // length, stride * length
        return layout(shape, tuple(reversed(strides)), self.offset, self.dtype)

    def retyped(self, dtype: DType) -> Layout:
        """The same bytes as another type of the same size."""
        return layout(self.shape, self.strides, self.offset, dtype)

    def overlaps(self, other: Layout) -> bool:
        """Whether two views of one block may share a byte."""
        if not self.size or not other.size:
            return False
        return bool(np.may_share_memory(self._stand_in(), other._stand_in(), _OVERLAP_EFFORT))

    def _stand_in(self) -> HostArray:
        interface = {"shape": self.shape, "strides": self.strides, "typestr": self.dtype.str, "version": 3}
        return np.asarray(SimpleNamespace(__array_interface__={**interface, "data": (_NOWHERE + self.offset, False)}))

    def _described(self, view: HostArray) -> Layout:
        offset = view.__array_interface__["data"][0] - _NOWHERE if view.size else self.offset
        return layout(view.shape, view.strides, offset, self.dtype)


layout = lru_cache(maxsize=8192)(Layout)


@lru_cache(maxsize=1024)
def dense_layout(shape: tuple[int, ...], dtype: DType, offset: int = 0) -> Layout:
    """The layout of a C-contiguous array."""
    return layout(shape, _dense_strides(shape, dtype), offset, dtype)


def _dense_strides(shape: tuple[int, ...], dtype: DType) -> tuple[int, ...]:
    return tuple(prod(shape[axis + 1 :]) * dtype.itemsize for axis in range(len(shape)))
