"""Calls cv2's codecs, whose C libraries report on stderr."""

from __future__ import annotations

import mmap
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, Any

import numpy as np

from ...dispatch.host import require_cv2
from ...types import U8, HostArray
from .access import BadFile
from .pixels import check_size, eight_bit
from .stderr import captured_stderr

_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"


def decode(path: Path, file: IO[bytes], *, colour: bool, upright: bool) -> HostArray | None:
    """The picture as gray or BGR uint8, or None if cv2 cannot decode it."""
    cv2 = require_cv2(f"reading {path} as a photograph")
    content = _content(file)
    if content[:3] == _JPEG_START and content[-2:] != _JPEG_END:
        content = content[:] + _JPEG_END  # cv2 4 notices a missing part only when it meets the end marker
    encoded = np.frombuffer(content, U8)
    flags = cv2.IMREAD_ANYDEPTH | (0 if upright else cv2.IMREAD_IGNORE_ORIENTATION)
    # Gray decodes faster, but some formats come only in their own channels.
    for channels in (cv2.IMREAD_ANYCOLOR,) if colour else (cv2.IMREAD_GRAYSCALE, cv2.IMREAD_ANYCOLOR):
        try:
            image = _decode_whole(path, partial(cv2.imdecode, encoded, flags | channels))
        except cv2.error as failure:
            raise BadFile(path, f"OpenCV refuses to decode it ({failure.err})") from failure
        if image is not None:
            check_size(path, image.shape[1], image.shape[0])
            return eight_bit(image)
    return None


def encode(suffix: str, image: HostArray) -> bytes | None:
    """The bytes of a file with this suffix, or None if its format cannot hold `image`."""
    cv2 = require_cv2("drawing")
    try:
        with captured_stderr():
            is_encoded, encoded = cv2.imencode(suffix, image)
    except cv2.error:
        return None
    return bytes(encoded) if is_encoded else None


def _decode_whole(path: Path, imdecode: Callable[[], Any]) -> Any:
    """libjpeg fills in a missing part with gray, and only prints a warning. That may have been another thread's."""
    for alone in (False, True):
        with captured_stderr(alone=alone) as log:
            image = imdecode()
        if "premature end" not in log.getvalue().lower():
            return image
    raise BadFile(path, "is truncated: part of the picture is missing")


def _content(file: IO[bytes]) -> Any:
    """Mapped where that is possible, so that cv2 refuses a wrong file of any size by its first bytes."""
    if not isinstance(file, BytesIO):
        with suppress(OSError, ValueError):
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    file.seek(0)
    return file.read()
