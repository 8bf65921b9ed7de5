"""Work on each frequency of a spectrum: products and quotients, and packing."""

from __future__ import annotations

from enum import IntEnum
from typing import Any

from ...constants import DFT_ROWS
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import optional_flag, whole
from ...dispatch.images import check_alike
from ...integers import ceil_div
from ...runtime import Source, launch
from ...umat import Array
from . import support

_SPECTRA = Source(__file__, "spectra.cl")


class Operation(IntEnum):
    """What `combine` makes of two numbers."""

    PRODUCT = 0
    QUOTIENT = 1
    #: Their product, scaled to the length 1.
    PHASE = 2


@operation(support.MUL_SPECTRUMS)
def mulSpectrums(a: Array, b: Array, flags: int, c: Array | None = None, conjB: bool = False) -> Array:
    """The product of two packed or complex spectra. With `conjB` it is that of a correlation, not a convolution."""
    return _combined(Operation.PRODUCT, a, b, flags, c, conjB)


@operation(support.DIV_SPECTRUMS)
def divSpectrums(a: Array, b: Array, flags: int, c: Array | None = None, conjB: bool = False) -> Array:
    """The quotient of two packed or complex spectra. As in cv2, the type's epsilon is added to each divisor."""
    return _combined(Operation.QUOTIENT, a, b, flags, c, conjB)


def read_plane(value: Any, name: str) -> Image:
    """As `read_image`, where a flat array is a row that keeps its two axes."""
    image = read_image(value, name)
    return Image(image.umat[None]) if image.umat.ndim == 1 else image


def combine(what: Operation, a: Image, b: Image, out: Image, *, conjugates: bool, each_row: bool = False) -> None:
    _launch("combine", out, (a, b, out, out.cols, out.rows, out.channels == 1, each_row, conjugates), what)


def repack(src: Image, out: Image, *, each_row: bool) -> None:
    """Copy a packed spectrum to a complex image, or the other way."""
    _launch("pack_half" if out.channels == 1 else "unpack", out, (src, out, out.cols, out.rows, each_row))


def _combined(what: Operation, a: Any, b: Any, flags: Any, c: Any, conjugates: Any) -> Any:
    first, second = read_plane(a, "a"), read_plane(b, "b")
    check_alike(first, second, ("a", "b"))
    each_row, conjugates = bool(whole(flags, "flags") & DFT_ROWS), optional_flag(conjugates, "conjB")
    out = first.output(c, avoid=[second])
    combine(what, first, second, out, conjugates=conjugates, each_row=each_row)
    return out.deliver()


def _launch(name: str, out: Image, args: tuple[Any, ...], what: Operation = Operation.PRODUCT) -> None:
    lanes, span, group = out.device.tuning.spectrum_rows
    kernel = _SPECTRA.kernel(name, T=out.dtype, LANES=lanes, SPAN=span, OPERATION=int(what))
    numbers = out.cols if name == "combine" and out.channels == 2 else ceil_div(out.cols, 2)
    launch(kernel, (ceil_div(numbers, span), out.rows, out.count), *args, group=group)
