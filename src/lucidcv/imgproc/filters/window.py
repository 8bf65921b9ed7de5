"""A filter's window: its size, its anchor, and what it sees beyond the image."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...core.padding import pad
from ...dispatch import Image
from ...dispatch.arguments import pair
from ...errors import BadArgument
from ...integers import ceil_div, rounded_up
from ...runtime import current_device
from ...types import C_NAMES, DType
from ...umat import empty

#: The longest side of a window.
LONGEST_WINDOW = 2**20
#: The elements in a span of a CPU kernel, and the most in that of a GPU kernel. See spans.cl.
WIDE_SPAN = 64
#: The most elements in a row of a CPU's strip, with its halo. See strips.cl.
LINE_LENGTH = 4096
#: The work-group of the kernels on patch.cl, whose work-items need many registers.
PATCH_GROUP = 32, 4, 1


class Window(NamedTuple):
    """Sizes and positions are (x, y), in pixels."""

    size: tuple[int, int]
    anchor: tuple[int, int]
    border: int
    #: The pixel of BORDER_CONSTANT.
    fill: tuple[float, ...] = (0, 0, 0, 0)


def centred(size: tuple[int, int], border: int) -> Window:
    return Window(size, (size[0] // 2, size[1] // 2), border)


def read_anchor(value: Any, size: tuple[int, int]) -> tuple[int, int]:
    """A point within a window of `size`, where -1 stands for the centre."""
    given = x, y = (-1, -1) if value is None else pair(value, "anchor")
    x, y = size[0] // 2 if x == -1 else x, size[1] // 2 if y == -1 else y
    if not (0 <= x < size[0] and 0 <= y < size[1]):
        raise BadArgument(f"anchor {given} lies outside the {size[0]}x{size[1]} kernel; (-1, -1) is its centre")
    return x, y


def span_for(on_gpu: int, itemsize: int = 1) -> int:
    """How many neighbouring elements a work-item owns. A kernel with many values gives their `itemsize`."""
    return current_device().tuning.span_bytes // itemsize or on_gpu


def strips(
    image: Image, most_elements: int, most_rows: int, unit: int = WIDE_SPAN
) -> tuple[tuple[int, int, int], tuple[int, int]]:
    """A CPU's work-items for even strips within these limits, and a strip's elements (in whole units) and rows."""
    units = ceil_div(image.cols * image.channels, unit)
    across, down = ceil_div(units, most_elements // unit), ceil_div(image.rows, most_rows)
    width, rows = ceil_div(units, across), ceil_div(image.rows, down)
    return (ceil_div(units, width), ceil_div(image.rows, rows), image.count), (width * unit, rows)


def patch_defines(dtype: DType, channels: int, size: tuple[int, int], anchor: tuple[int, int]) -> dict[str, Any]:
    """The macros of patch.cl and pairs.cl, apart from SPAN and DEPTH."""
    window = dict(zip(("SIZE_X", "SIZE_Y", "ANCHOR_X", "ANCHOR_Y"), size + anchor, strict=True))
    pixels = {"T": dtype, "T4": f"{C_NAMES[dtype]}4", "CN": channels}
    return {**window, **pixels, "NVIDIA_GENERATION": current_device().nvidia_generation}


def padded(image: Image, window: Window) -> Image:
    """`image` with its border around it, as rows of single elements that have room for a whole last span."""
    length = sum(rounded_up(pixels * image.channels, WIDE_SPAN) for pixels in (image.cols, window.size[0] - 1))
    out = Image(empty((image.count, image.rows + window.size[1] - 1, length, 1), image.dtype))
    pad(image, out, window.anchor, window.border, window.fill)
    return out


def planes_of(image: Image) -> Image:
    """A batch that has an image for each channel."""
    if image.channels == 1:
        return image
    pixels = image.umat if image.batched else image.umat[None]
    return Image(pixels.transpose(0, 3, 1, 2)[..., None].copy().reshape(-1, image.rows, image.cols, 1))
