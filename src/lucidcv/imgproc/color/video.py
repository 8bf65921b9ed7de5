"""The YUV formats of video, in which neighbouring pixels share their chroma.

Two pixels of a row count as one of twice the channels, and two rows as an axis that the chroma is
broadcast along. That makes each format an element-wise expression on views.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from ...dispatch.images import Image, read_image
from ...errors import BadArgument
from ...expression.nodes import Node, channel, merge, planes
from ...expression.ops import cast, maximum, minimum, reinterpret
from ...types import S32, U8, U32
from ...umat import Array, UMat, as_umat, empty, evaluate, evaluate_together, unchanged
from ...umat.base import relaid
from ...umat.destination import deliver
from ...umat.layout import layout
from .checks import check_source, colour_channels
from .linear import Planes, descaled, opaque

# BT.601 with luma from 16 to 235, in 20 binary places: the weights of Y, U and V in blue, green and red.
_BITS = 20
_BLACK, _NEUTRAL = 16, 128
_LUMA_WEIGHT = 1220542
_CHROMA_WEIGHTS = ((2116026, 0), (-409993, -852492), (0, 1673527))
# The other way: the weights of blue, green and red in Y, and in U and V.
_TO_LUMA = (102760, 528482, 269484)
_TO_CHROMA = ((460324, -305135, -155188), (-74448, -385875, 460324))


class Frame(NamedTuple):
    """A picture's rows, and views that each hold a part of every pair of its pixels."""

    rows: int
    views: Sequence[UMat]
    #: What the channels of the views hold, one after the other: Y twice, U and V.
    letters: str


@dataclass(frozen=True)
class FromVideo:
    read: Callable[[Image], Frame]
    red_first: bool
    channels: int

    def __call__(self, src: Array, dst: Array | None, wanted_channels: int) -> Any:
        image, channels = read_image(src), colour_channels(wanted_channels, self.channels)
        frame = self.read(image)
        out = image.output(dst, rows=frame.rows, channels=channels)
        pairs = out.umat.reshape(*frame.views[0].shape[:-1], -1)
        *strides, _ = pairs.strides
        # Eight channels of bytes would take a GPU twice as long to store as two of words.
        in_words = channels == 4 and not any(place % U32.itemsize for place in (pairs.offset, *strides))
        if in_words:
            pairs = relaid(pairs, layout((*pairs.shape[:-1], 2), (*strides, U32.itemsize), U32))
        modes: Any = {"letters": frame.letters, "red_first": self.red_first, "channels": channels, "in_words": in_words}
        evaluate(_decoded_pair, *frame.views, dst=pairs, **modes)
        return out.deliver()


@dataclass(frozen=True)
class ToThreePlanes:
    """To I420 if `order` is 1, and to YV12 if it is -1. As in cv2, a block's chroma is that of its first pixel."""

    red_first: bool
    order: int

    def __call__(self, src: Array, dst: Array | None, _: int) -> Any:
        image = read_image(src)
        check_source(image.umat, (U8,), (3, 4))
        count, rows, cols = image.count, image.rows, image.cols
        if rows % 2 or cols % 2:
            raise BadArgument(f"src is {cols}x{rows}, but a 4:2:0 frame has an even width and height; crop it")
        out = image.output(dst, rows=rows // 2 * 3, channels=1)
        # Two rows of chroma share a row of the frame, so gaps between its rows would leave them unevenly spaced.
        frames = out.umat if out.step == cols else empty(out.umat.shape, U8)
        flat, pixels = frames.reshape(count, -1), image.umat.reshape(count, rows, cols, -1)
        evaluate(_luma, pixels, dst=flat[:, : rows * cols].reshape(count, rows, cols, 1), red_first=self.red_first)
        pairs = pixels[:, ::2].reshape(count, rows // 2, cols // 2, -1)
        both = flat[:, rows * cols :].reshape(count, 2, rows // 2, cols // 2, 1)
        evaluate_together(_chroma, pairs, dsts=(both[:, 0], both[:, 1])[:: self.order], red_first=self.red_first)
        return deliver(frames, dst)


def conversions() -> Iterator[tuple[str, Callable[[Array, Array | None, int], Any]]]:
    """Each conversion, under its code's name without COLOR_."""
    readers = {
        "NV12": partial(_two_planes, letters="YYUV"),
        "NV21": partial(_two_planes, letters="YYVU"),
        "I420": partial(_three_planes, letters="YYUV"),
        "YV12": partial(_three_planes, letters="YYVU"),
        **{name: partial(_packed, letters=name) for name in ("YUYV", "UYVY", "YVYU")},
    }
    for name, read in readers.items():
        for target in ("BGR", "RGB", "BGRA", "RGBA"):
            yield f"YUV2{target}_{name}", FromVideo(read, "RGB" in target, len(target))
    for source in ("BGR", "RGB", "BGRA", "RGBA"):
        yield f"{source}2YUV_I420", ToThreePlanes("RGB" in source, 1)
        yield f"{source}2YUV_YV12", ToThreePlanes("RGB" in source, -1)
    yield "YUV2GRAY_420", _planar_gray
    yield "YUV2GRAY_YUYV", partial(_packed_gray, 0)
    yield "YUV2GRAY_UYVY", partial(_packed_gray, 1)


def _luma(pixel: Node, *, red_first: bool) -> Node:
    return _encoded(pixel, red_first, _TO_LUMA, _BLACK)


def _chroma(pair: Node, *, red_first: bool) -> list[Node]:
    return [_encoded(pair, red_first, weights, _NEUTRAL) for weights in _TO_CHROMA]


def _encoded(pixel: Node, red_first: bool, weights: Sequence[int], level: int) -> Node:
    colours = planes(pixel)[:3]
    return cast(descaled(colours[::-1] if red_first else colours, weights, _BITS, level << _BITS), U8)


def _decoded_pair(*views: Node, letters: str, red_first: bool, channels: int, in_words: bool) -> Node:
    given = [plane for view in views for plane in planes(view)]
    chroma = [given[letters.index(letter)] for letter in "UV"]
    lumas = [plane for plane, letter in zip(given, letters, strict=True) if letter == "Y"]
    pixels = [_decoded(luma, chroma)[:: -1 if red_first else 1] for luma in lumas]
    if in_words:
        return merge(
            [reinterpret(first | second << 8 | third << 16 | -1 << 24, U32) for first, second, third in pixels]
        )
    return merge([part for pixel in pixels for part in [*(cast(plane, U8) for plane in pixel), opaque(U8)][:channels]])


def _decoded(luma: Node, chroma: Planes) -> Planes:
    above_black = cast(maximum(luma, _BLACK), S32) * _LUMA_WEIGHT
    colours = []
    for weights in _CHROMA_WEIGHTS:
        offset = -_BLACK * _LUMA_WEIGHT - _NEUTRAL * sum(weights)
        colours.append(maximum(minimum(descaled([*chroma, above_black], [*weights, 1], _BITS, offset), 255), 0))
    return colours


def _picture_rows(image: Image) -> int:
    check_source(image.umat, (U8,), (1,))
    if image.rows % 3 or image.cols % 2:
        raise BadArgument(
            f"src is {image.cols}x{image.rows}, but a 4:2:0 frame of w x h pixels, both even, is w wide and 3h/2 high"
        )
    return image.rows // 3 * 2


def _split_planes(image: Image) -> tuple[int, UMat, UMat]:
    """The picture's rows, its lumas, and the rows that hold its chroma."""
    rows, frames = _picture_rows(image), image.umat.reshape(image.count, image.rows, image.cols)
    return rows, frames[:, :rows].reshape(image.count, rows // 2, 2, -1, 2), frames[:, rows:]


def _two_planes(image: Image, letters: str) -> Frame:
    rows, lumas, chroma = _split_planes(image)
    return Frame(rows, (lumas, chroma.reshape(image.count, rows // 2, 1, -1, 2)), letters)


def _three_planes(image: Image, letters: str) -> Frame:
    rows, lumas, chroma = _split_planes(image)
    both = chroma.reshape(image.count, 2, rows // 2, 1, -1, 1)
    return Frame(rows, (lumas, both[:, 0], both[:, 1]), letters)


def _packed(image: Image, letters: str) -> Frame:
    check_source(image.umat, (U8,), (2,))
    if image.cols % 2:
        raise BadArgument(f"src is {image.cols} pixels wide, but a 4:2:2 frame has an even width")
    return Frame(image.rows, [image.umat.reshape(image.count, image.rows, -1, 4)], letters)


def _planar_gray(src: Array, dst: Array | None, _: int) -> Any:
    image = read_image(src)
    rows = _picture_rows(image)
    return evaluate(unchanged, image.umat[:, :rows] if image.batched else image.umat[:rows], dst=dst)


def _packed_gray(luma_channel: int, src: Array, dst: Array | None, _: int) -> Any:
    image = as_umat(src, "src")
    check_source(image, (U8,), (2,))
    return evaluate(channel, image, dst=dst, index=luma_channel)
