"""dft, dct and their inverses."""

from __future__ import annotations

from typing import Any

from ...constants import (
    DCT_INVERSE,
    DCT_ROWS,
    DFT_COMPLEX_INPUT,
    DFT_COMPLEX_OUTPUT,
    DFT_INVERSE,
    DFT_REAL_OUTPUT,
    DFT_ROWS,
    DFT_SCALE,
)
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import whole
from ...errors import BadArgument
from ...umat import Array
from ...umat.destination import deliver
from . import support
from .planes import along_rows, backward, down_pairs, forward
from .recipes import Kind
from .spectra import read_plane, repack


@operation(support.DFT)
def dft(src: Array, dst: Array | None = None, flags: int = 0, nonzeroRows: int = 0) -> Array:
    """The discrete Fourier transform of a real or a complex image, or of each row."""
    return _fourier(src, dst, whole(flags, "flags"), nonzeroRows)


@operation(support.IDFT)
def idft(src: Array, dst: Array | None = None, flags: int = 0, nonzeroRows: int = 0) -> Array:
    """`dft` with DFT_INVERSE. It undoes `dft` only if one of the two has DFT_SCALE."""
    return _fourier(src, dst, whole(flags, "flags") | DFT_INVERSE, nonzeroRows)


@operation(support.DCT)
def dct(src: Array, dst: Array | None = None, flags: int = 0) -> Array:
    """The orthonormal cosine transform (DCT-II) of an image, or of each row."""
    return _cosine(src, dst, whole(flags, "flags"))


@operation(support.IDCT)
def idct(src: Array, dst: Array | None = None, flags: int = 0) -> Array:
    """`dct` with DCT_INVERSE."""
    return _cosine(src, dst, whole(flags, "flags") | DCT_INVERSE)


def _fourier(src: Any, dst: Any, flags: int, nonzero_rows: Any) -> Any:
    image, inverse = read_image(src), bool(flags & DFT_INVERSE)
    if flags & DFT_COMPLEX_INPUT and image.channels != 2:
        raise BadArgument("src has one channel; give it two, or leave out DFT_COMPLEX_INPUT")
    rows = _read_rows(nonzero_rows, image)
    each_row = bool(flags & DFT_ROWS)
    scale = 1 / (image.cols * (1 if each_row else image.rows)) if flags & DFT_SCALE else 1
    packs = inverse and image.channels == 2 and flags & DFT_REAL_OUTPUT
    unpacks = not inverse and image.channels == 1 and flags & DFT_COMPLEX_OUTPUT
    stays_flat = image.umat.ndim == 1
    out = image.output(None if stays_flat else dst, channels=1 if packs else 2 if unpacks else None)

    if packs:
        repack(image, out, each_row=each_row)
    source, target = out if packs else image, image.output() if unpacks else out
    if each_row:
        along_rows(source, target, rows, apart=True, inverse=inverse, scale=scale)
    elif not inverse or target.channels == 2:
        forward(source, target, rows=rows, scale=scale, inverse=inverse)
    else:
        backward(source, target, rows=rows, scale=scale)
    if rows < image.rows and (each_row or (inverse and target.channels == 1)):
        (target.umat[:, rows:] if target.batched else target.umat[rows:])[...] = 0
    if unpacks:
        repack(target, out, each_row=each_row)
    return deliver(out.umat[0], dst) if stays_flat else out.deliver()


def _read_rows(nonzero_rows: Any, image: Image) -> int:
    rows = whole(nonzero_rows, "nonzeroRows")
    if rows > 0 and image.cols == 1:
        raise BadArgument("nonzeroRows must be 0 for a single column")
    return rows if 0 < rows < image.rows else image.rows


def _cosine(src: Any, dst: Any, flags: int) -> Any:
    image, inverse, each_row = read_plane(src, "src"), bool(flags & DCT_INVERSE), bool(flags & DCT_ROWS)
    out = image.output(dst)
    along_rows(image, out, image.rows, kind=Kind.COSINE, apart=each_row, inverse=inverse)
    if image.rows > 1 and not each_row:
        down_pairs(out, out, range(image.cols), image.rows, Kind.COSINE, inverse=inverse)
    return out.deliver()
