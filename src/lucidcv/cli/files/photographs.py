"""Reads a photograph of any format as 8 bits. Pillow reads the header, and tifffile or cv2 the pixels."""

from __future__ import annotations

import os
import threading
import warnings
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from ...dispatch.host import require_cv2
from ...types import HostArray
from . import cv2_codecs, tiff
from .access import BadFile, import_optional, reading
from .pixels import check_size, turned, turned_back

#: What counts as a photograph in a folder. cv2 cannot decode HEIC, which is listed so that it is reported.
SUFFIXES = (
    ".avif", ".bmp", ".exr", ".heic", ".heif", ".jfif", ".jp2", ".jpe", ".jpeg", ".jpg",
    ".pgm", ".png", ".pnm", ".ppm", ".tif", ".tiff", ".webp",
)  # fmt: skip
_HEADER_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "JPEG2000", "PPM", "SUN", "AVIF")
# cv2 misses their orientation when it is in a rotation box, or in EXIF with JPEG's prefix.
_TURNED_BY_US = ("WEBP", "AVIF")
_ORIENTATION_TAG, _EXPOSURE_TAGS = 274, 34665
# Python's filters of warnings are shared by all threads.
_warnings_lock = threading.Lock()


class Header(NamedTuple):
    format: str
    #: The width and height as stored.
    size: tuple[int, int]
    #: The EXIF tags that come before the pixels, by their numbers.
    exif: dict[int, Any]


def read_photograph(path: Path, *, colour: bool = False, upright: bool = True) -> HostArray:
    """The picture as uint8, gray or BGR. With `upright`, it is turned as its orientation says."""
    cv2 = require_cv2(f"reading {path} as a photograph")
    with reading(path) as file:
        signature = file.read(4)
        if not signature:
            raise BadFile(path, "is empty")
        read = _read_tiff if signature in tiff.SIGNATURES else _read_other
        image = np.ascontiguousarray(read(path, file, colour, upright))
    if colour != (image.ndim == 3):
        image = cv2.cvtColor(image, cv2.COLOR_GRAY2BGR if colour else cv2.COLOR_BGR2GRAY)
    return image


def read_header(file: IO[bytes]) -> Header | None:
    """None unless the file starts as a picture of a format that Pillow knows."""
    images = pillow()
    file.seek(0)
    try:
        with (
            _warnings_lock,
            warnings.catch_warnings(action="ignore"),
            images.open(file, formats=_HEADER_FORMATS) as picture,
        ):
            # A PNG's own getexif decodes the pixels, to look behind them.
            exif = images.Image.getexif(picture)
            tags: dict[int, Any] = {}
            for tag in exif:
                with suppress(Exception):  # one damaged tag leaves the others
                    tags.update(exif.get_ifd(tag) if tag == _EXPOSURE_TAGS else {tag: exif[tag]})
            return Header(picture.format, picture.size, tags)
    except Exception:  # damage raises a dozen kinds, and the decoder has the last word on it
        return None


def header_of(path: Path) -> Header | None:
    """As `read_header`. A pipe, which can be read only once, and an unreadable file have none."""
    if os.path.isfile(path):
        with suppress(BadFile), reading(path) as file:
            return read_header(file)
    return None


def pillow() -> Any:
    images = import_optional("PIL.Image", "photographs", "`pip install pillow`")
    images.MAX_IMAGE_PIXELS = None  # `check_size` has a higher limit
    return images


def _read_tiff(path: Path, file: IO[bytes], colour: bool, upright: bool) -> HostArray:
    page = tiff.Tiff(path, file)
    if (stored := page.decode()) is not None:
        return turned(stored, page.orientation) if upright else stored
    # cv2 knows a few more kinds. It turns them whatever it is told, and scrambles their tiles in doing so.
    is_scrambled = page.is_tiled and page.orientation != 1
    if is_scrambled or (shown := cv2_codecs.decode(path, file, colour=colour, upright=True)) is None:
        raise BadFile(path, f"is a kind of TIFF that cannot be decoded ({page.kind}); save it as RGB or gray, with LZW")
    return shown if upright else turned_back(shown, page.orientation)


def _read_other(path: Path, file: IO[bytes], colour: bool, upright: bool) -> HostArray:
    orientation = None
    if header := read_header(file):
        check_size(path, *header.size)
        if upright and header.format in _TURNED_BY_US:
            orientation = header.exif.get(_ORIENTATION_TAG, 1)
    image = cv2_codecs.decode(path, file, colour=colour, upright=upright and orientation is None)
    if image is None:
        raise BadFile(
            path,
            "is truncated, damaged or in a format that OpenCV cannot decode; "
            "give a photograph such as a JPEG, or descriptors as .npy, .npz, .fvecs or .bvecs",
        )
    return image if orientation is None else turned(image, orientation)
