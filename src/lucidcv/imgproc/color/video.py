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
from ...umat import Array, UMat, empty, evaluate, load
from ...umat.destination import deliver
from ...umat.layout import Layout
from ...umat.storage import view_of
from ...umat.store import View, store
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
    """The rows of a picture, and for each pair of pixels in it the two lumas, U and V."""

    rows: int
    lumas: Planes
    chroma: Planes


@dataclass(frozen=True)
class FromVideo:
    read: Callable[[Image], Frame]
    red_first: bool
    channels: int

    def __call__(self, src: Array, dst: Array | None, wanted_channels: int) -> Any:
        image, channels = read_image(src), colour_channels(wanted_channels, self.channels)
        frame = self.read(image)
        out = image.output(dst, rows=frame.rows, channels=channels)
        pixels = [_decoded(luma, frame.chroma)[:: -1 if self.red_first else 1] for luma in frame.lumas]
        block, layout = view_of(out.umat.reshape(*frame.lumas[0].pixels, -1))
        *strides, _ = layout.strides
        if channels == 4 and not any(place % U32.itemsize for place in (layout.offset, *strides)):
            # Eight channels of bytes would take a GPU twice as long to store as two of words.
            parts = [reinterpret(first | second << 8 | third << 16 | -1 << 24, U32) for first, second, third in pixels]
            layout = Layout((*layout.pixels, 2), (*strides, U32.itemsize), layout.offset, U32)
        else:
            parts = [
                part for pixel in pixels for part in [*(cast(plane, U8) for plane in pixel), opaque(U8)][:channels]
            ]
        store([merge(parts)], [View(block, layout)])
        return out.deliver()


@dataclass(frozen=True)
class ToThreePlanes:
    """To I420 if `order` is 1, and to YV12 if it is -1. As in cv2, a block's chroma is that of its first pixel."""

    red_first: bool
    order: int

    def __call__(self, src: Array, dst: Array | None, _: int) -> Any:
        image = read_image(src)
        check_source(image, (U8,), (3, 4))
        count, rows, cols = image.count, image.rows, image.cols
        if rows % 2 or cols % 2:
            raise BadArgument(f"src is {cols}x{rows}, but a 4:2:0 frame has an even width and height; crop it")
        out = image.output(dst, rows=rows // 2 * 3, channels=1)
        # Two rows of chroma share a row of the frame, so gaps between its rows would leave them unevenly spaced.
        frames = out.umat if out.step == cols else empty(out.umat.shape, U8)
        flat, pixels = frames.reshape(count, -1), image.umat.reshape(count, rows, cols, -1)
        luma = self._encoded(pixels, _TO_LUMA, _BLACK)
        store([luma], [view_of(flat[:, : rows * cols].reshape(luma.shape))])
        pairs = pixels[:, ::2].reshape(count, rows // 2, cols // 2, -1)
        chroma = [self._encoded(pairs, weights, _NEUTRAL) for weights in _TO_CHROMA[:: self.order]]
        both = flat[:, rows * cols :].reshape(count, 2, rows // 2, cols // 2, 1)
        store(chroma, [view_of(both[:, 0]), view_of(both[:, 1])])
        return deliver(frames, dst)

    def _encoded(self, pixels: UMat, weights: Sequence[int], level: int) -> Node:
        colours = planes(load(pixels))[:3]
        return cast(descaled(colours[::-1] if self.red_first else colours, weights, _BITS, level << _BITS), U8)


def conversions() -> Iterator[tuple[str, Callable[[Array, Array | None, int], Any]]]:
    """Each conversion, under its code's name without COLOR_."""
    readers = {
        "NV12": partial(_two_planes, order=1),
        "NV21": partial(_two_planes, order=-1),
        "I420": partial(_three_planes, order=1),
        "YV12": partial(_three_planes, order=-1),
        **{name: partial(_packed, layout=name) for name in ("YUYV", "UYVY", "YVYU")},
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


def _decoded(luma: Node, chroma: Planes) -> Planes:
    above_black = cast(maximum(luma, _BLACK), S32) * _LUMA_WEIGHT
    colours = []
    for weights in _CHROMA_WEIGHTS:
        offset = -_BLACK * _LUMA_WEIGHT - _NEUTRAL * sum(weights)
        colours.append(maximum(minimum(descaled([*chroma, above_black], [*weights, 1], _BITS, offset), 255), 0))
    return colours


def _picture_rows(image: Image) -> int:
    check_source(image, (U8,), (1,))
    if image.rows % 3 or image.cols % 2:
        raise BadArgument(
            f"src is {image.cols}x{image.rows}, but a 4:2:0 frame of w x h pixels, both even, is w wide and 3h/2 high"
        )
    return image.rows // 3 * 2


def _split_planes(image: Image) -> tuple[int, Planes, UMat]:
    """The picture's rows, its lumas, and the rows that hold its chroma."""
    rows, frames = _picture_rows(image), image.umat.reshape(image.count, image.rows, image.cols)
    return rows, planes(load(frames[:, :rows].reshape(image.count, rows // 2, 2, -1, 2))), frames[:, rows:]


def _two_planes(image: Image, order: int) -> Frame:
    rows, lumas, chroma = _split_planes(image)
    return Frame(rows, lumas, planes(load(chroma.reshape(image.count, rows // 2, 1, -1, 2)))[::order])


def _three_planes(image: Image, order: int) -> Frame:
    rows, lumas, chroma = _split_planes(image)
    both = chroma.reshape(image.count, 2, rows // 2, 1, -1, 1)
    return Frame(rows, lumas, [load(both[:, 0]), load(both[:, 1])][::order])


def _packed(image: Image, layout: str) -> Frame:
    check_source(image, (U8,), (2,))
    if image.cols % 2:
        raise BadArgument(f"src is {image.cols} pixels wide, but a 4:2:2 frame has an even width")
    given = planes(load(image.umat.reshape(image.count, image.rows, -1, 4)))
    return Frame(image.rows, given[layout.index("Y") :: 2], [given[layout.index(name)] for name in "UV"])


def _planar_gray(src: Array, dst: Array | None, _: int) -> Any:
    image = read_image(src)
    rows = _picture_rows(image)
    return evaluate(load(image.umat[:, :rows] if image.batched else image.umat[:rows]), dst)


def _packed_gray(luma_channel: int, src: Array, dst: Array | None, _: int) -> Any:
    image = load(src, "src")
    check_source(image, (U8,), (2,))
    return evaluate(channel(image, luma_channel), dst)
