"""Operands that make OpenCV drop to scalar code, against an aligned add that moves as many bytes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ...dispatch.host import require_cv2
from ...types import HostArray
from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import OURS, Library
from .images import SAME, placed

ALIGNED = "aligned"

# Large enough that memory decides the time, and neither a cache nor the launch.
_COLS, _ROWS = 7680, 4320
_WHOLE = Layout("whole", _COLS, _ROWS)


def _case(name: str, layout: Layout, bytes_per_pixel: int, operands: Callable[[Layout], dict[str, Any]]) -> Case:
    def ours(library: Library, _: Layout) -> Entry:
        given = operands(layout)
        on_device = {
            key: value if isinstance(value, tuple) else placed(library, layout, value) for key, value in given.items()
        }
        reference = require_cv2("checking results").add
        return Entry(partial(library.module.add, **on_device), lambda result: SAME(result.get(), reference(**given)))

    def aligned(library: Library, _: Layout) -> Entry:
        arrays = [library.put(image.reshape(_ROWS, -1)) for image in _two_images(_WHOLE).values()]
        share = bytes_per_pixel * layout.cols * layout.rows / (3 * arrays[0].nbytes)
        return Entry(partial(library.module.add, *arrays), scale=share)

    return Case("width", f"add, {name}", {OURS: ours, ALIGNED: aligned})


def _two_images(layout: Layout) -> dict[str, HostArray]:
    return {"src1": layout.image("8UC3"), "src2": layout.image("8UC3", 1)}


CASES = (
    _case("three channels", _WHOLE, 9, _two_images),
    _case("a scalar", _WHOLE, 6, lambda layout: {"src1": layout.image("8UC3"), "src2": (10, 20, 30)}),
    _case("a mask", _WHOLE, 10, lambda layout: _two_images(layout) | {"mask": layout.image("8U", 2) & 1}),
    _case("an odd width", Layout("odd", _COLS - 1, _ROWS + 1), 9, _two_images),
    _case("an unaligned view", Layout("view", _COLS, _ROWS, is_view=True), 9, _two_images),
    _case("an odd unaligned view", Layout("odd view", _COLS - 1, _ROWS + 1, is_view=True), 9, _two_images),
)
