"""How an array's elements lie relative to its first. Knows nothing of devices, nor of where that first one is."""

from __future__ import annotations

import operator
from enum import IntEnum
from functools import lru_cache
from math import prod
from types import SimpleNamespace
from typing import Any, TypeAlias

import numpy as np

from ..errors import BadArgument, BadIndex
from ..types import DType, HostArray

#: The bytes between channels, the bytes between the pixels of a row, and the `Axis` of each axis of pixels.
Arrangement: TypeAlias = tuple[int, ...]

#: In an `Arrangement`, any distance that is too long for one vector to reach across.
FAR = 1 << 62

# The longest distance that is not, in elements.
_NEAR = 8
_KEPT_LAYOUTS = 8192
_OVERLAP_EFFORT: Any = 1000  # NumPy's stubs admit only -1 and 0
_ANY_ADDRESS = 1 << 30


class Axis(IntEnum):
    """How an axis of pixels follows on from the axes within it."""

    SINGLE = 0  # it has the length 1
    APART = 1
    RUNS_ON = 2


_SINGLE, _APART, _RUNS_ON = map(int, Axis)


class Layout:
    """A shape, byte strides and a dtype. `layout` gives one object for equal ones, so that they hash quickly."""

    __slots__ = ("_arrangement", "_contiguous", "channels", "dtype", "pixel_type", "pixels", "shape", "size", "strides")

    def __init__(self, shape: tuple[int, ...], strides: tuple[int, ...], dtype: DType) -> None:
        self.shape = shape
        self.strides = strides
        self.dtype = dtype
        self.size = prod(shape)
        #: From three axes on, the last holds the channels.
        self.pixels, self.channels = (shape[:-1], shape[-1]) if len(shape) >= 3 else (shape, 1)
        self.pixel_type = dtype, self.channels
        self._arrangement: Arrangement = ()
        self._contiguous: bool | None = None

    @property
    def nbytes(self) -> int:
        return self.size * self.dtype.itemsize

    @property
    def contiguous(self) -> bool:
        if self._contiguous is None:
            gap, pixel, *axes = self._arrangement or self.arrangement()
            is_dense = gap == self.dtype.itemsize and pixel == gap * self.channels
            self._contiguous = not self.size or (is_dense and axes.count(_APART) <= 1)
        return self._contiguous

    def arrangement(self) -> Arrangement:
        """All that an element-wise kernel depends on. Images of one type and any size share it, as do their crops."""
        if not self._arrangement:
            pixels, strides = self.pixels, self.strides
            gap = strides[-1] if self.channels > 1 else self.dtype.itemsize
            found, reach = [gap, gap * self.channels] + [_SINGLE] * len(pixels), None
            for axis in range(len(pixels) - 1, -1, -1):
                if (length := pixels[axis]) != 1:
                    stride = strides[axis]
                    if reach is None:
                        found[1] = stride
                    found[2 + axis], reach = _RUNS_ON if stride == reach else _APART, stride * length
            near = self.dtype.itemsize * (_NEAR if self.channels < _NEAR else self.channels)
            if not -near <= gap <= near:
                found[0] = FAR
            if not -near <= found[1] <= near:
                found[1] = FAR
            self._arrangement = tuple(found)
        return self._arrangement

    def span(self, offset: int) -> tuple[int, int]:
        """The first byte, and the one after the last, of such an array at `offset`."""
        if self.size and self.contiguous:
            return offset, offset + self.size * self.dtype.itemsize
        reaches = [(length - 1) * stride for length, stride in zip(self.shape, self.strides, strict=True)]
        low, high = sum(min(reach, 0) for reach in reaches), sum(max(reach, 0) for reach in reaches)
        return offset + low, offset + high + self.dtype.itemsize

    def over(self, memory: HostArray, offset: int) -> HostArray:
        """Such an array at `offset` in `memory`."""
        if not self.size:
            return np.empty(self.shape, self.dtype)
        return np.ndarray(self.shape, self.dtype, memory, offset, self.strides)

    def indexed(self, key: Any) -> tuple[Layout, int] | None:
        """What NumPy's basic indexing gives, and how far its first element moves. None for any other kind of index."""
        parts = key if type(key) is tuple else (key,)
        shape, strides, shift, axis = [*self.shape], [*self.strides], 0, 0
        try:
            for part in parts:
                if type(part) is slice:
                    start, stop, step = part.indices(shape[axis])
                    shift += start * strides[axis]
                    if step == 1:
                        shape[axis] = stop - start if stop > start else 0
                    else:
                        shape[axis] = len(range(start, stop, step))
                        strides[axis] *= step
                    axis += 1
                elif type(part) is int:
                    length = shape.pop(axis)
                    if not -length <= part < length:
                        raise ValueError(f"the index {part} is out of bounds for an axis of {length}")
                    shift += part % length * strides.pop(axis)
                elif part is None:
                    shape.insert(axis, 1)
                    strides.insert(axis, 0)
                    axis += 1
                elif part is Ellipsis:
                    if sum(other is Ellipsis for other in parts) > 1:
                        raise ValueError("an index can only have a single ellipsis")
                    axis += max(len(self.shape) + 1 - sum(other is not None for other in parts), 0)
                else:
                    return None
        except (IndexError, TypeError, ValueError) as failure:
            cause = "too many indices" if isinstance(failure, IndexError) else failure
            raise BadIndex(f"{cause} (the UMat's shape is {self.shape})") from None
        view = layout(tuple(shape), tuple(strides), self.dtype)
        return view, shift if view.size else 0

    def transposed(self, axes: Any) -> Layout:
        count = len(self.shape)
        try:
            given = range(count)[::-1] if axes is None else axes if np.ndim(axes) else [axes]
            order = [range(count)[operator.index(axis)] for axis in given]
        except (IndexError, TypeError, ValueError):
            order = [-1]
        if sorted(order) != list(range(count)):
            raise BadArgument(f"the axes {axes!r} are no order of the axes of the shape {self.shape}")
        return layout(*(tuple(part[axis] for axis in order) for part in (self.shape, self.strides)), self.dtype)

    def broadcast(self, shape: tuple[int, ...]) -> Layout:
        """The view that repeats this one along missing axes and axes of one."""
        if shape == self.shape:
            return self
        missing = len(shape) - len(self.shape)
        axes = list(zip(self.shape, self.strides, shape[missing:], strict=False))
        if missing < 0 or any(own not in (1, wanted) for own, _, wanted in axes):
            raise BadArgument(f"an array of shape {self.shape} does not fit the shape {shape}")
        return layout(shape, (0,) * missing + tuple(stride * (own != 1) for own, stride, _ in axes), self.dtype)

    def reshaped(self, shape: tuple[int, ...]) -> Layout | None:
        """The view with another shape of the same size, or None if that takes a copy."""
        if shape == self.shape:
            return self
        if self.contiguous:
            return dense_layout(shape, self.dtype)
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
        return layout(shape, tuple(reversed(strides)), self.dtype)

    def overlaps(self, other: Layout, distance: int) -> bool:
        """Whether this array may share a byte with one whose first element lies `distance` bytes further on."""
        if not self.size or not other.size:
            return False
        return bool(np.may_share_memory(self.without_memory(0), other.without_memory(distance), _OVERLAP_EFFORT))

    def without_memory(self, offset: int) -> HostArray:
        """An array at an address without memory, for NumPy to do the arithmetic on."""
        interface = {"shape": self.shape, "strides": self.strides, "typestr": self.dtype.str, "version": 3}
        interface["data"] = _ANY_ADDRESS + offset, False
        return np.asarray(SimpleNamespace(__array_interface__=interface))


layout = lru_cache(_KEPT_LAYOUTS)(Layout)


@lru_cache(_KEPT_LAYOUTS)
def dense_layout(shape: tuple[int, ...], dtype: DType) -> Layout:
    """The layout of a C-contiguous array."""
    strides: tuple[int, ...] = ()
    stride = dtype.itemsize
    for length in reversed(shape):
        strides, stride = (stride, *strides), stride * length
    return layout(shape, strides, dtype)


def image_shape(pixels: tuple[int, ...], channels: int) -> tuple[int, ...]:
    """The shape that cv2 gives such a result: a single image drops a single channel's axis."""
    return pixels if channels == 1 and len(pixels) <= 2 else (*pixels, channels)
