"""From Bayer mosaics, by bilinear interpolation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...dispatch.images import read_image
from ...errors import BadArgument
from ...expression.nodes import Node, literal, merge
from ...runtime import Source, current_device, launch
from ...types import S32, U8, U16, DType
from ...umat import Array, evaluate
from .checks import check_source, colour_channels
from .linear import opaque

_BAYER = Source(__file__, "bayer.cl")


class FromMosaic(NamedTuple):
    #: Where the result's first colour lies in a 2x2 cell, counted row by row.
    place: int
    channels: int

    def __call__(self, src: Array, dst: Array | None, wanted_channels: int) -> Any:
        image = read_image(src)
        check_source(image.umat, (U8, U16), (1,))
        if self.channels == 1 and wanted_channels > 1:
            raise BadArgument(f"dstCn must be 1 or 0 for a gray result, not {wanted_channels}")
        channels = colour_channels(wanted_channels, self.channels) if self.channels > 1 else 1
        out = image.output(dst, channels=channels)
        if min(image.rows, image.cols) < 3:  # no pixel has all its neighbours, and cv2 gives black
            modes: Any = {"dtype": image.dtype, "channels": channels, "is_opaque": image.rows >= 3}
            evaluate(_black, dst=out.umat, shape=out.umat.shape, **modes)
            return out.deliver()
        device = current_device()
        span = device.tuning.mosaic_span[image.dtype.itemsize]
        sums = device.tuning.mosaic_byte_sum if image.dtype == U8 else S32
        kernel = _BAYER.kernel("demosaic", D=image.dtype, SUM=sums, CN=channels, SPAN=span)
        # A CPU's work-item takes a row. On a GPU, a row may start and end with part of a span.
        row_items = 1 if device.tuning.whole_rows else image.cols // span + 2
        args = image, out, image.cols, image.rows, image.count, self.place % 2, self.place // 2
        launch(kernel, (row_items, image.rows, image.count), *args, group=device.tuning.mosaic_group)
        return out.deliver()


def _black(*, dtype: DType, channels: int, is_opaque: bool) -> Node:
    black = literal(0, dtype)
    return merge([black, black, black, opaque(dtype) if is_opaque else black][:channels])


def conversions() -> Iterator[tuple[str, FromMosaic]]:
    """Each conversion, under its code's name without COLOR_."""
    for cell in ("RGGB", "GRBG", "BGGR", "GBRG"):
        for target in ("BGR", "BGRA"):  # the codes for RGB are those for BGR from the opposite cell
            yield f"Bayer{cell}2{target}", FromMosaic(cell.index("B"), len(target))
        yield f"Bayer{cell}2GRAY", FromMosaic(cell.index("B"), 1)
