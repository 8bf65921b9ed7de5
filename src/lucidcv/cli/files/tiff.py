"""Decodes TIFF through tifffile, as cv2 misreads or refuses much of what scientific and GIS programs write."""

from __future__ import annotations

import logging
import math
from pathlib import Path
from typing import IO

import numpy as np

from ...types import U8, HostArray
from .access import BadFile, import_optional, parsing, size_of
from .pixels import check_size, eight_bit

#: Classic TIFF and BigTIFF, in either byte order.
SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
#: All bands are decoded together, so their bytes have a limit of their own.
MOST_BYTES = 4 << 30
_INSTALL = "`pip install tifffile imagecodecs` (the `tiff` extra)"


class Tiff:
    """The first page of a file."""

    def __init__(self, path: Path, file: IO[bytes]) -> None:
        self._path = path
        import_optional("imagecodecs", f"reading {path}", _INSTALL)
        self._tifffile = import_optional("tifffile", f"reading {path}", _INSTALL)
        logging.getLogger("tifffile").disabled = True  # it logs what it then raises, or gets past
        length = size_of(file)
        with parsing(path):
            page = self._page = self._tifffile.TiffFile(file, name=path.name).pages.first
            self.orientation = int(page.tags.valueof("Orientation", 1))
            self.is_tiled = bool(page.is_tiled)
            #: How the samples are stored, in the specification's words.
            self.kind = ", ".join(getattr(code, "name", str(code)) for code in (page.photometric, page.compression))
            self._check(length)

    def decode(self) -> HostArray | None:
        """The picture as it is stored, as gray or BGR uint8. None for a rare colour space or compression."""
        page, colours = self._page, self._tifffile.PHOTOMETRIC
        is_jpeg = page.compression in (self._tifffile.COMPRESSION.JPEG, self._tifffile.COMPRESSION.OJPEG)
        known = (colours.MINISBLACK, colours.MINISWHITE, colours.RGB, colours.PALETTE, colours.SEPARATED)
        is_known = page.photometric in known or (page.photometric == colours.YCBCR and is_jpeg)
        if not is_known or page.compression not in self._tifffile.TIFF.DECOMPRESSORS:
            return None
        with parsing(self._path):
            # The axes are (band, depth, y, x, band), and the file's planar configuration uses one of the two for bands.
            samples = np.moveaxis(page.asarray(squeeze=False)[:, 0], 0, 2)
            samples = samples.reshape(*samples.shape[:2], -1)
            if page.photometric == colours.PALETTE:
                palette = page.colormap >> (8 if page.colormap.max() > 255 else 0)
                return palette.T.astype(U8)[samples[..., 0].astype(np.intp), ::-1]
            if page.photometric == colours.SEPARATED and samples.shape[2] >= 4:
                light = 255 - eight_bit(samples[..., :4])
                return (light[..., 2::-1] * light[..., 3:].astype(np.uint16) // 255).astype(U8)
            shown = samples[..., 2::-1] if self._colour_bands() >= 3 else samples[..., 0]
            if page.bitspersample in range(2, 8):
                shown = shown * np.uint8(255 // (2**page.bitspersample - 1))
            image = eight_bit(shown, self._no_data())
        return 255 - image if page.photometric in (colours.MINISWHITE, colours.SEPARATED) else image

    def _no_data(self) -> float | None:
        """From the tag, as tifffile's own `nodata` is 0 for some values that fit the type."""
        try:
            return float(self._page.tags.valueof("GDAL_NODATA"))
        except (TypeError, ValueError):
            return None

    def _colour_bands(self) -> int:
        alphas = (self._tifffile.EXTRASAMPLE.ASSOCALPHA, self._tifffile.EXTRASAMPLE.UNASSALPHA)
        return int(self._page.samplesperpixel - sum(extra in alphas for extra in self._page.extrasamples))

    def _check(self, length: int) -> None:
        page = self._page
        check_size(self._path, page.imagewidth, page.imagelength)
        if page.dtype is None or page.dtype.kind not in "biuf":
            raise BadFile(self._path, "its samples are neither integers nor real floats; convert them to either")
        size = max(math.prod(page.shaped), math.prod(page.chunks)) * page.dtype.itemsize
        if size > MOST_BYTES:
            raise BadFile(self._path, f"has {size:,} bytes of samples, and the limit is {MOST_BYTES:,}; cut it up")
        ends = [start + count for start, count in zip(page.dataoffsets, page.databytecounts, strict=False)]
        if not page.size or len(ends) < math.prod(page.chunked) or max(ends) > length:
            raise BadFile(self._path, "is truncated or damaged: part of the picture is missing")
