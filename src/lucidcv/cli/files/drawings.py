"""Encodes the picture of `match --draw`, and tells an earlier one from a photograph."""

from __future__ import annotations

from io import BytesIO
from pathlib import Path
from typing import Any

from ...dispatch.host import require_cv2
from ...types import HostArray
from . import cv2_codecs
from .access import BadFile, reading
from .photographs import pillow, read_header

_SOFTWARE_TAG, _SIGNATURE = 305, "lucidcv match"
# Pillow writes these, as the older versions of cv2 cannot add the signature.
_SIGNED_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".tif": "TIFF", ".tiff": "TIFF", ".webp": "WEBP"}
_OPTIONS: dict[str, dict[str, Any]] = {"PNG": {"compress_level": 1}, "TIFF": {"compression": "tiff_lzw"}}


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
