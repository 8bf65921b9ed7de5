"""The sizes and arrangements of the benchmark's images."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ..errors import BadArgument
from ..types import HostArray
from .photograph import photograph

# Where a view lies in its parent: no row of it starts on an aligned address.
_TOP, _LEFT, _RIGHT = 2, 3, 13


@dataclass(frozen=True)
class Layout:
    name: str
    cols: int
    rows: int
    is_view: bool = False
    #: The number of images in a batch, or 0 for a single image.
    batch: int = 0

    def image(self, kind: str, number: int = 0) -> HostArray:
        """Tiles of the photograph as "8UC3", "8U", "32F" or "mask". Each `number` starts at another place in it."""
        return _tiled(self.cols, self.rows, self.batch, kind, number)

    def parent_of(self, image: HostArray) -> tuple[HostArray, tuple[slice, slice]]:
        """A larger image, and the slices of it that hold `image`."""
        margins = [(_TOP, _TOP), (_LEFT, _RIGHT), (0, 0)][: image.ndim]
        return np.pad(image, margins), (slice(_TOP, _TOP + self.rows), slice(_LEFT, _LEFT + self.cols))


# All but 1080p hold about as many pixels, so their times compare directly.
LAYOUTS = {
    layout.name: layout
    for layout in (
        Layout("4k", 3840, 2160),
        Layout("1080p", 1920, 1080),
        Layout("odd", 3839, 2161),
        Layout("view", 3840, 2160, is_view=True),
        Layout("batch", 480, 270, batch=64),
    )
}


def parse_layout(text: str) -> Layout:
    """A layout by its name, or a size such as 640x480."""
    if text.lower() in LAYOUTS:
        return LAYOUTS[text.lower()]
    size = re.fullmatch(r"([1-9][0-9]{0,5})x([1-9][0-9]{0,5})", text.lower())
    if size is None:
        raise BadArgument(f"{text!r} is not a layout; choose {', '.join(LAYOUTS)}, all, or a size such as 640x480")
    return Layout(size[0], int(size[1]), int(size[2]))


@lru_cache(maxsize=6)
def _tiled(cols: int, rows: int, batch: int, kind: str, number: int) -> HostArray:
    source: Any = photograph() if kind == "8UC3" else photograph()[..., 1]
    if kind == "32F":
        source = source / np.float32(255)
    if kind == "mask":
        source = np.where(source > np.median(source), np.uint8(255), np.uint8(0))

    def tiles(shift: int) -> HostArray:
        down, across = np.arange(rows) + 37 * shift, np.arange(cols) + 101 * shift
        return source.take(down, 0, mode="wrap").take(across, 1, mode="wrap")

    if batch:
        return np.stack([np.atleast_3d(tiles(number + 2 * index)) for index in range(batch)])
    return tiles(number)
