"""The picture of `match --draw`. It is signed in its EXIF, so that a later run can tell it from a photograph."""

from __future__ import annotations

from io import BytesIO
from pathlib import Path
from typing import Any

from ...dispatch.host import require_cv2
from ...types import HostArray
from . import cv2_codecs
from .access import BadFile, reading
from .photographs import pillow, read_header, read_photograph

MOST_DRAWN = 100
# Lines grow a pixel thicker with every so many pixels of the longer side.
_SIDE_PER_THICKNESS = 1500
_SOFTWARE_TAG, _SIGNATURE = 305, "lucidcv match"
# Pillow writes these, as the older versions of cv2 cannot add the signature.
_SIGNED_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".tif": "TIFF", ".tiff": "TIFF", ".webp": "WEBP"}
_OPTIONS: dict[str, dict[str, Any]] = {"PNG": {"compress_level": 1}, "TIFF": {"compression": "tiff_lzw"}}


def draw_matches(a: Path, b: Path, ends: HostArray) -> HostArray:
    """The photographs side by side, with lines for an even sample of the matches, so that wrong ones show too."""
    cv2 = require_cv2("drawing")
    pictures = [read_photograph(path, colour=True) for path in (a, b)]
    shown = ends[:: len(ends) // MOST_DRAWN + 1].tolist()
    left, right = ([cv2.KeyPoint(row[column], row[column + 1], 1) for row in shown] for column in (0, 2))
    lines = [cv2.DMatch(index, index, 0) for index in range(len(shown))]
    thickness = max(pictures[0].shape[:2]) // _SIDE_PER_THICKNESS + 1
    return cv2.drawMatches(pictures[0], left, pictures[1], right, lines, None, matchesThickness=thickness)


def check_format(path: Path) -> None:
    suffix = path.suffix
    if not (suffix and suffix.isascii() and require_cv2("drawing").haveImageWriter(suffix)):
        raise BadFile(path, "OpenCV cannot write this format; end the name in .png or .jpg")


def check_no_photograph(path: Path, drawing: HostArray) -> None:
    """A picture is replaced only if it is an earlier drawing: one that is signed, or of the very same size."""
    if not path.is_file():
        return
    with reading(path) as file:
        header = read_header(file)
    if header and header.size != drawing.shape[1::-1] and header.exif.get(_SOFTWARE_TAG) != _SIGNATURE:
        raise BadFile(path, "is a picture that --draw would replace; name a new file after --draw, or delete it first")


def encode(path: Path, drawing: HostArray) -> bytes:
    """The bytes of a BGR picture in the format that `path` names."""
    signed = _SIGNED_FORMATS.get(path.suffix.lower())
    encoded = _encode_signed(signed, drawing) if signed else cv2_codecs.encode(path.suffix, drawing)
    if encoded is None:
        raise BadFile(path, f"this format cannot hold a {drawing.shape[1]}x{drawing.shape[0]} colour picture; use .png")
    return encoded


def _encode_signed(format_name: str, drawing: HostArray) -> bytes | None:
    images, file = pillow(), BytesIO()
    exif = images.Exif()
    exif[_SOFTWARE_TAG] = _SIGNATURE
    try:
        images.fromarray(drawing[..., ::-1]).save(
            file, format_name, exif=exif, **_OPTIONS.get(format_name, {"quality": 95})
        )
    except (OSError, ValueError):
        return None
    return file.getvalue()
