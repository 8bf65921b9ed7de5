"""Decodes and encodes pictures through cv2."""

from __future__ import annotations

import os
import struct
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from ...dispatch.host import require_cv2
from ...types import F32, F64, U8, HostArray
from .access import BadFile, reading

#: What counts as a photograph in a folder. cv2 cannot decode HEIC, which is listed so that it is reported.
SUFFIXES = (
    ".avif", ".bmp", ".exr", ".heic", ".heif", ".jfif", ".jp2", ".jpe", ".jpeg", ".jpg",
    ".pgm", ".png", ".pnm", ".ppm", ".tif", ".tiff", ".webp",
)  # fmt: skip
# The share of a deep picture's values that may become black, and white.
_OUTLIERS = 1e-4
_TIFF_BYTE_ORDERS = {b"II*\0": "<", b"MM\0*": ">"}
_ORIENTATION_TAG = 274


def read_photograph(path: Path, *, colour: bool = False, upright: bool = True) -> HostArray:
    """The picture as uint8, gray or BGR. With `upright`, it is turned as its EXIF orientation says."""
    with reading(path) as file:
        content = bytearray(file.read())
    if not content:
        raise BadFile(path, "is empty")
    if not upright:
        _clear_tiff_orientation(content)
    encoded = np.frombuffer(content, U8)
    cv2 = require_cv2(f"reading {path} as a photograph")
    flags = cv2.IMREAD_ANYDEPTH | (0 if upright else cv2.IMREAD_IGNORE_ORIENTATION)
    # Gray decodes faster, but some formats come only in their own channels.
    for channels in (cv2.IMREAD_ANYCOLOR,) if colour else (cv2.IMREAD_GRAYSCALE, cv2.IMREAD_ANYCOLOR):
        try:
            image, messages = _with_stderr_captured(cv2.imdecode, encoded, flags | channels)
        except cv2.error as failure:
            raise BadFile(path, f"OpenCV refuses to decode it ({failure.err})") from failure
        if "premature end" in messages.lower():  # libjpeg fills in the rest with gray
            raise BadFile(path, "is truncated: part of the picture is missing")
        if image is not None:
            break
    else:
        raise BadFile(
            path,
            "is truncated, damaged or in a format that OpenCV cannot decode; "
            "give a photograph such as a JPEG, or descriptors as .npy, .npz, .fvecs or .bvecs",
        )
    image = _eight_bit(image)
    if colour != (image.ndim == 3):
        image = cv2.cvtColor(image, cv2.COLOR_GRAY2BGR if colour else cv2.COLOR_BGR2GRAY)
    return image


def check_picture_format(path: Path) -> None:
    suffix = path.suffix
    if not (suffix and suffix.isascii() and require_cv2("drawing").haveImageWriter(suffix)):
        raise BadFile(path, "OpenCV cannot write this format; end the name in .png or .jpg")


def encode_picture(path: Path, image: HostArray) -> bytes:
    """The bytes of `image` in the format that `path` names."""
    cv2 = require_cv2("drawing")
    try:
        (is_encoded, encoded), _ = _with_stderr_captured(cv2.imencode, path.suffix, image)
    except cv2.error:
        is_encoded = False
    if not is_encoded:
        raise BadFile(path, f"this format cannot hold a {image.shape[1]}x{image.shape[0]} colour picture; use .png")
    return bytes(encoded)


def _clear_tiff_orientation(content: bytearray) -> None:
    """cv2 turns a TIFF even with IMREAD_IGNORE_ORIENTATION, so mark its first page as upright."""
    order = _TIFF_BYTE_ORDERS.get(bytes(content[:4]))
    if order is None:
        return
    with suppress(struct.error):  # the decoder reports a damaged file
        (page,) = struct.unpack_from(f"{order}I", content, 4)
        (count,) = struct.unpack_from(f"{order}H", content, page)
        for entry in range(page + 2, page + 2 + 12 * count, 12):
            if struct.unpack_from(f"{order}H", content, entry) == (_ORIENTATION_TAG,):
                struct.pack_into(f"{order}HIH", content, entry + 2, 3, 1, 1)  # one SHORT, of 1


def _eight_bit(image: HostArray) -> HostArray:
    if image.dtype == U8:
        return image
    levels = np.nan_to_num(image.astype(F32 if image.itemsize <= 2 else F64), copy=False, posinf=0, neginf=0)
    # Cameras fill only a part of the range, and a few hot pixels must not flatten the rest.
    low, high = np.quantile(levels, (_OUTLIERS, 1 - _OUTLIERS))
    if low == high:
        low, high = levels.min(), levels.max()
    levels -= low
    levels *= 255 / (high - low or 1)
    return np.rint(levels, out=levels).clip(0, 255, out=levels).astype(U8)


def _with_stderr_captured(function: Callable[..., Any], *args: Any) -> tuple[Any, str]:
    """A codec's result, and what its C library printed meanwhile."""
    sys.stderr.flush()
    with tempfile.TemporaryFile() as log:
        original = os.dup(2)
        os.dup2(log.fileno(), 2)
        try:
            result = function(*args)
        finally:
            os.dup2(original, 2)
            os.close(original)
        log.seek(0)
        return result, log.read().decode(errors="replace")
