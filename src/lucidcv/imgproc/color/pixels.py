"""The conversions in which a pixel depends on itself alone. They are expressions, and so join `fuse`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...expression.nodes import Node, merge, planes
from ...types import F32, U8, U16, DType
from ...umat import Array, as_umat, evaluate
from . import hue, lab, linear
from .checks import check_source, colour_channels
from .linear import Planes

Formula = Callable[[Planes], Planes]

_ALL_DEPTHS = (U8, U16, F32)


@dataclass(frozen=True, eq=False)
class FromColour:
    """From blue, green and red, with any alpha ignored."""

    formula: Formula
    red_first: bool
    depths: Sequence[DType] = _ALL_DEPTHS

    def __call__(self, src: Array, dst: Array | None, _: int) -> Any:
        image = as_umat(src, "src")
        check_source(image, self.depths, (3, 4))
        return evaluate(self._converted, image, dst=dst)

    def _converted(self, image: Node) -> Node:
        colours = planes(image)[:3]
        return merge(self.formula(colours[::-1] if self.red_first else colours))


@dataclass(frozen=True, eq=False)
class ToColour:
    """To blue, green and red, with the source's alpha or an opaque one if there is a fourth channel."""

    formula: Formula
    red_first: bool
    depths: Sequence[DType] = _ALL_DEPTHS
    source_channels: Sequence[int] = (3,)
    channels: int = 3

    def __call__(self, src: Array, dst: Array | None, wanted_channels: int) -> Any:
        image = as_umat(src, "src")
        if len(image.shape) == 1:  # a row, whose channels would else become columns
            image = image[None]
        check_source(image, self.depths, self.source_channels)
        return evaluate(self._converted, image, dst=dst, channels=colour_channels(wanted_channels, self.channels))

    def _converted(self, image: Node, *, channels: int) -> Node:
        given = planes(image)
        colours = self.formula(given[:3])
        result = [*(colours[::-1] if self.red_first else colours), *given[3:], linear.opaque(image.dtype)]
        return merge(result[:channels])


# The names of the colour side and of the space, the formulas there and back, and the depths.
# cv2's full hue has 256 steps one way and 255 the other, and it truncates only the bytes from plain HSV.
_SPACES: list[tuple[str, str, Formula, Formula, Sequence[DType]]] = [
    ("", "XYZ", linear.to_xyz, linear.from_xyz, _ALL_DEPTHS),
    ("", "YCrCb", linear.YCRCB.encode, linear.YCRCB.decode, _ALL_DEPTHS),
    ("", "YUV", linear.YUV.encode, linear.YUV.decode, _ALL_DEPTHS),
    ("", "HSV", partial(hue.to_hsv, turn=180), partial(hue.from_hsv, turn=180, truncate=True), (U8, F32)),
    ("", "HSV_FULL", partial(hue.to_hsv, turn=256), partial(hue.from_hsv, turn=255), (U8, F32)),
    ("", "HLS", partial(hue.to_hls, turn=180), partial(hue.from_hls, turn=180), (U8, F32)),
    ("", "HLS_FULL", partial(hue.to_hls, turn=256), partial(hue.from_hls, turn=255), (U8, F32)),
    ("", "Lab", partial(lab.to_lab, gamma=True), partial(lab.from_lab, gamma=True), (U8, F32)),
    ("L", "Lab", partial(lab.to_lab, gamma=False), partial(lab.from_lab, gamma=False), (U8, F32)),
]


def conversions() -> Iterator[tuple[str, FromColour | ToColour]]:
    """Each conversion, under its code's name without COLOR_."""
    for name in ("BGR2BGRA", "BGRA2BGR", "BGR2RGBA", "BGRA2RGB", "BGR2RGB", "BGRA2RGBA", "GRAY2BGR", "GRAY2BGRA"):
        source, target = name.split("2")
        yield (
            name,
            ToColour(linear.to_bgr, "RGB" in target, _ALL_DEPTHS, (1,) if source == "GRAY" else (1, 3, 4), len(target)),
        )
    for order, red_first in (("BGR", False), ("RGB", True)):
        yield f"{order}2GRAY", FromColour(linear.to_gray, red_first)
        yield f"{order}A2GRAY", FromColour(linear.to_gray, red_first)
        for prefix, space, there, back, depths in _SPACES:
            stem, *suffix = space.partition("_")
            yield f"{prefix}{order}2{space}", FromColour(there, red_first, depths)
            yield f"{stem}2{prefix}{order}{''.join(suffix)}", ToColour(back, red_first, depths)
