"""The inputs of the examples in support records."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..types import DType, HostArray


@dataclass
class Samples:
    """Makes an example's arrays: the same values for lucidcv and for cv2, each in the form under test."""

    dtype: DType
    channels: int
    rows: int
    cols: int
    rng: np.random.Generator
    #: Gives an array its form: a UMat, a view, a batch, or itself.
    present: Callable[[HostArray], Any]
    #: A uint8 photograph of three channels to take images from; without one they are noise.
    photograph: HostArray | None = None

    def image(self, dtype: Any = None, channels: int | None = None, size: tuple[int, int] | None = None) -> Any:
        """An image of the case's type and size, or as given. Integers span their type, and floats 0 to 1."""
        return self.present(self.values(dtype, channels, size))

    def mask(self) -> Any:
        """A mask that selects about half the pixels, with various non-zero values."""
        values = self.rng.integers(1, 256, (self.rows, self.cols), np.uint8)
        return self.present(values * self.rng.integers(0, 2, values.shape, np.uint8))

    def values(self, dtype: Any = None, channels: int | None = None, size: tuple[int, int] | None = None) -> HostArray:
        """What `image` would hold, to be reworked on the host and then given to `present`. `size` is (w, h)."""
        dtype = np.dtype(dtype or self.dtype)
        channels = channels or self.channels
        cols, rows = size or (self.cols, self.rows)
        levels = self._levels(rows, cols, channels)
        if dtype.kind in "iu":
            limits = np.iinfo(dtype)
            levels = np.floor(limits.min + levels * (float(limits.max) - limits.min + 1))
        elif dtype.kind == "b":
            levels = levels > 0.5
        return levels.astype(dtype).reshape((rows, cols, channels) if channels > 1 else (rows, cols))

    def _levels(self, rows: int, cols: int, channels: int) -> HostArray:
        if self.photograph is None:
            return self.rng.random((rows, cols, channels))
        height, width, _ = self.photograph.shape
        top, left = (self.rng.integers(max(whole - part, 1)) for whole, part in ((height, rows), (width, cols)))
        crop = np.ix_((top + np.arange(rows)) % height, (left + np.arange(cols)) % width, np.arange(channels) % 3)
        levels: HostArray = (self.photograph[crop] + 0.5) / 256
        return levels
