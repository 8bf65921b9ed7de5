"""applyColorMap.

color_maps.npy holds the 256 BGR colours of each of OpenCV's maps. Among them, magma, inferno, plasma and viridis are by
Nathaniel Smith, Stefan van der Walt and Eric Firing; cividis by Jamie Nuñez, Christopher Anderton and Ryan Renslow;
twilight by Bastian Bechtold; and turbo by Anton Mikhailov.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, overload

import numpy as np

from ...constants import COLOR_BGR2GRAY
from ...dispatch import Example, Support, elementwise_operation
from ...dispatch.arguments import whole
from ...dispatch.support import Route
from ...errors import BadArgument, BadType
from ...expression.nodes import Node, each_lane, merge, spread
from ...expression.ops import cast
from ...types import U8, U32, HostArray
from ...umat import Array, Table, UMat, as_umat, evaluate, host_array
from .convert import cvtColor

APPLY_COLOR_MAP = Support(
    (U8,),
    (1, 3),
    [
        Example(lambda cv, s: cv.applyColorMap(s.image(), cv.COLORMAP_JET)),
        Example(lambda cv, s: cv.applyColorMap(s.image(), np.resize(np.arange(251, dtype=U8), (256, 1, 3)))),
    ],
    modes="every COLORMAP_ constant, or a table of 256 colours or grays",
    route=Route(parameters=("src", "colormap", "dst")),
)


@overload
def applyColorMap(src: Array, colormap: int, dst: Array | None = None) -> Array: ...
@overload
def applyColorMap(src: Array, userColor: Array, dst: Array | None = None) -> Array: ...
@elementwise_operation(APPLY_COLOR_MAP)  # type: ignore[misc]
def applyColorMap(src: Array, colormap: Any = None, dst: Array | None = None, *, userColor: Any = None) -> Array:
    """Each gray level replaced by its colour in a named map, or in a table of the shape (256, 1) or (256, 1, 3)."""
    if colormap is not None and userColor is not None:
        raise BadType("give either colormap or userColor")
    gray = as_umat(src, "src")
    gray = gray[None] if gray.ndim == 1 else gray
    if gray.ndim < 2:
        raise BadArgument(f"src has the shape {gray.shape}; give an image with pixels")
    if gray._layout.channels == 3:
        gray = cvtColor(gray, COLOR_BGR2GRAY)
    if userColor is None and not isinstance(colormap, UMat | np.ndarray):
        maps = _packed_maps()
        number = 0 if colormap is None else whole(colormap, "colormap", 0, len(maps) - 1)
        return evaluate(_unpacked, gray, Table(maps[number]), dst=dst)
    table = colormap if userColor is None else userColor
    table = table if isinstance(table, UMat) else host_array(table, "userColor")
    if table.dtype != U8 or table.shape not in ((256,), (256, 1), (256, 1, 1), (256, 1, 3)):
        raise BadArgument(f"userColor must be uint8 (256, 1) or (256, 1, 3), not {table.dtype} {table.shape}")
    return evaluate(_looked_up, gray, Table(table), dst=dst, channels=table.size // 256)


@cache
def _packed_maps() -> HostArray:
    """A colour is one word, and so one load."""
    colours = np.load(Path(__file__).with_suffix(".npy")).astype(U32)
    return colours[..., 0] | colours[..., 1] << 8 | colours[..., 2] << 16


def _unpacked(gray: Node, colours: Node) -> Node:
    colour = each_lane("{1}[{0}]", U32, gray, colours)
    return merge([cast(colour >> shift, U8) for shift in (0, 8, 16)])


def _looked_up(gray: Node, entries: Node, *, channels: int) -> Node:
    return each_lane(f"{{1}}[{{0}} * {channels} + {{C}}]", U8, spread(gray, channels), entries)
