"""Copies an image into a larger one with its border around it, for `copyMakeBorder` and for the filters."""

from __future__ import annotations

import struct
from collections.abc import Sequence

from ..dispatch import Image
from ..expression.numbers import nearest_bytes
from ..integers import ceil_div
from ..runtime import Source, launch
from ..types import DType, unsigned_like

_PADDING = Source(__file__, "padding.cl")

_VECTOR_BYTES = 16
# The rows that a CPU's work-item copies, tuned on Zen 3, and a GPU's work-group.
_CPU_ROWS, _GPU_GROUP = 16, (64, 4, 1)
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
    sizes = image.cols, image.rows, image.channels, corner, (length, out.rows)
    args = image, out, *sizes, border, _colour_vectors(image.dtype, colour[: image.channels])
    vectors = {"T": unsigned_like(image.dtype), "LANES": lanes}
    if image.device.cpu_shaped:
        kernel = _PADDING.kernel("pad_rows", **vectors, ROWS=_CPU_ROWS)
        launch(kernel, (1, ceil_div(out.rows, _CPU_ROWS), out.count), *args, streams, group=(1, 1, 1))
    else:
        # A row that starts between two vectors takes one more.
        launch(_PADDING.kernel("pad", **vectors), (length // lanes + 2, out.rows, out.count), *args, group=_GPU_GROUP)


def _colour_vectors(dtype: DType, colour: Sequence[float]) -> tuple[int, ...]:
    """The words of four vectors of the colour, which start at the first channel, the second, and so on."""
    size = dtype.itemsize
    row = b"".join(map(nearest_bytes(dtype), colour)) * (_VECTOR_BYTES + _COLOUR_CHANNELS)
    starts = range(0, _COLOUR_CHANNELS * size, size)
    return _COLOUR_WORDS.unpack(b"".join([row[start : start + _VECTOR_BYTES] for start in starts]))
