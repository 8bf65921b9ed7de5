"""Calls cv2's codecs, whose C libraries report on stderr."""

from __future__ import annotations

import mmap
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import IO, Any

import numpy as np

from ...dispatch.host import require_cv2
from ...types import U8, HostArray
from .access import BadFile
from .pixels import check_size, eight_bit

_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
_stderr_lock = threading.Lock()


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
            image, messages = _with_stderr_captured(cv2.imdecode, encoded, flags | channels)
        except cv2.error as failure:
            raise BadFile(path, f"OpenCV refuses to decode it ({failure.err})") from failure
        if "premature end" in messages.lower():  # libjpeg fills in the rest with gray
            raise BadFile(path, "is truncated: part of the picture is missing")
        if image is not None:
            check_size(path, image.shape[1], image.shape[0])
            return eight_bit(image)
    return None


def encode(suffix: str, image: HostArray) -> bytes | None:
    """The bytes of a file with this suffix, or None if its format cannot hold `image`."""
    cv2 = require_cv2("drawing")
    try:
        (is_encoded, encoded), _ = _with_stderr_captured(cv2.imencode, suffix, image)
    except cv2.error:
        return None
    return bytes(encoded) if is_encoded else None


def _content(file: IO[bytes]) -> Any:
    """Mapped where that is possible, so that cv2 refuses a wrong file of any size by its first bytes."""
    if not isinstance(file, BytesIO):
        with suppress(OSError, ValueError):
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    file.seek(0)
    return file.read()


def _with_stderr_captured(function: Callable[..., Any], *args: Any) -> tuple[Any, str]:
    """A codec's result, and what it printed meanwhile. That goes through a pipe, which works on a full disk too."""
    source, sink = os.pipe()
    with _stderr_lock, open(source, "rb") as log, ThreadPoolExecutor(1) as listener:
        sys.stderr.flush()
        original = os.dup(2)
        os.dup2(sink, 2)
        os.close(sink)
        try:
            messages = listener.submit(log.read)
            result = function(*args)
        finally:
            os.dup2(original, 2)
            os.close(original)
        return result, messages.result().decode(errors="replace")
