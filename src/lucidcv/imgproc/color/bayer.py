"""From Bayer mosaics, by bilinear interpolation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...dispatch.images import read_image
from ...expression.nodes import literal, merge
from ...runtime import Source, current_device, launch
from ...types import S16, S32, U8, U16
from ...umat import Array, evaluate
from .checks import check_source, colour_channels
from .linear import opaque

_BAYER = Source(__file__, "bayer.cl")
_GPU_SPAN_BYTES = 16
_CPU_SPAN = 32
_GPU_GROUP, _CPU_GROUP = (32, 4, 1), (1, 16, 1)


class FromMosaic(NamedTuple):
    #: Where the result's first colour lies in a 2x2 cell, counted row by row.
    place: int
    channels: int

    def __call__(self, src: Array, dst: Array | None, wanted_channels: int) -> Any:
        image = read_image(src)
        check_source(image, (U8, U16), (1,))
        channels = colour_channels(wanted_channels, self.channels) if self.channels > 1 else 1
        out = image.output(dst, channels=channels)
        if min(image.rows, image.cols) < 3:  # no pixel has all its neighbours, and cv2 gives black
            black = literal(0, image.dtype)
            pixel = [black, black, black, opaque(image.dtype) if image.rows >= 3 else black]
            evaluate(merge(pixel[:channels]), out.umat, shape=out.umat.shape)
            return out.deliver()
        on_cpu = current_device().cpu_shaped
        span = _CPU_SPAN if on_cpu else _GPU_SPAN_BYTES // image.dtype.itemsize
        sums = S16 if on_cpu and image.dtype == U8 else S32
        kernel = _BAYER.kernel("demosaic", D=image.dtype, SUM=sums, CN=channels, SPAN=span)
        # On a GPU, a row may start and end with part of a span.
        row_items, group = (1, _CPU_GROUP) if on_cpu else (image.cols // span + 2, _GPU_GROUP)
        args = image, out, image.cols, image.rows, image.count, self.place % 2, self.place // 2
        launch(kernel, (row_items, image.rows, image.count), *args, group=group)
        return out.deliver()


def conversions() -> Iterator[tuple[str, FromMosaic]]:
    """Each conversion, under its code's name without COLOR_."""
    for cell in ("RGGB", "GRBG", "BGGR", "GBRG"):
        for target in ("BGR", "BGRA"):  # the codes for RGB are those for BGR from the opposite cell
            yield f"Bayer{cell}2{target}", FromMosaic(cell.index("B"), len(target))
        yield f"Bayer{cell}2GRAY", FromMosaic(cell.index("B"), 1)
