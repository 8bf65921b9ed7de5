"""Copies an image into a larger one with its border around it, for `copyMakeBorder` and for the filters."""

from __future__ import annotations

import struct
from collections.abc import Sequence

from ..dispatch import Image
from ..expression.numbers import saturated
from ..runtime import Source, current_device, launch
from ..types import unsigned_like

_PADDING = Source(__file__, "padding.cl")

_VECTOR_BYTES = 16
_COLOUR_CHANNELS = 4
_COLOUR_WORDS = struct.Struct("=16I")


def pad(
    image: Image, out: Image, corner: tuple[int, int], border: int, colour: Sequence[float], *, streams: bool = False
) -> None:
    """Put `image` at `corner`, which is (x, y), and fill the rest of `out` as the mode `border` says.

    `out` may instead have rows of single elements, of any length. `colour` is the pixel of BORDER_CONSTANT: four
    numbers, which must be equal for more than four channels. Where it `streams`, a CPU stores past its caches.
    """
    lanes, length = _VECTOR_BYTES // image.dtype.itemsize, out.cols * out.channels
    kernel = _PADDING.kernel("pad", T=unsigned_like(image.dtype), LANES=lanes)
    # A row that starts between two vectors takes one more.
    items, group = (1, (1, 8, 1)) if current_device().cpu_shaped else (length // lanes + 2, (64, 4, 1))
    sizes = image.cols, image.rows, image.channels, corner, (length, out.rows)
    args = image, out, *sizes, border, _colour_vectors(image, colour), streams
    launch(kernel, (items, out.rows, out.count), *args, group=group)


def _colour_vectors(image: Image, colour: Sequence[float]) -> tuple[int, ...]:
    """The words of four vectors of the colour, which start at the first channel, the second, and so on."""
    size = image.dtype.itemsize
    row = saturated(colour[: image.channels], image.dtype).tobytes() * (_VECTOR_BYTES + _COLOUR_CHANNELS)
    starts = range(0, _COLOUR_CHANNELS * size, size)
    return _COLOUR_WORDS.unpack(b"".join(row[start : start + _VECTOR_BYTES] for start in starts))
