"""Compiled programs on disk. Whatever goes wrong here costs a rebuild and nothing more.

An entry is `_MAGIC`, the SHA-256 of its key and payload, and the payload.
"""

from __future__ import annotations

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from . import settings

_MAGIC = b"lucidcv program 1\n"
_DEFAULT_LIMIT = 256 << 20
_STORES_BETWEEN_TRIMS = 32


class _Stores:
    count = 0


def folder() -> Path:
    """Where the entries lie."""
    chosen = os.environ.get("OPENCV_OPENCL_CACHE_DIR")
    return Path(chosen, "lucidcv") if chosen else platformdirs.user_cache_path("lucidcv", appauthor=False) / "programs"


def load(key: str) -> bytes | None:
    """The payload stored under `key`, if it is whole and the user's own."""
    if not _enabled():
        return None
    path = folder() / f"{key}.bin"
    try:
        with path.open("rb") as file:
            if not _private(os.fstat(file.fileno())):  # a binary is code, so trust nobody else's
                return None
            entry = file.read()
    except OSError:
        return None
    payload = entry[len(_header(key, b"")) :]
    if not entry.startswith(_header(key, payload)):
        return None
    with suppress(OSError):
        path.touch()
    return payload


def writable() -> bool:
    """Whether the user lets us store entries."""
    return _enabled() and settings.flag("OPENCV_OPENCL_CACHE_WRITE", True)


def store(key: str, payload: bytes) -> None:
    """Write an entry, so that readers see all of it or none."""
    with suppress(OSError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(suffix=".bin", dir=folder())
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(_header(key, payload) + payload)
            os.replace(draft, folder() / f"{key}.bin")
        except OSError:
            os.unlink(draft)
        limit = settings.size("LUCIDCV_CACHE_LIMIT", _DEFAULT_LIMIT)
        if _Stores.count % _STORES_BETWEEN_TRIMS == 0 or len(payload) * _STORES_BETWEEN_TRIMS > limit // 4:
            _trim(limit)
        _Stores.count += 1


def _enabled() -> bool:
    switched_off = os.environ.get("OPENCV_OPENCL_CACHE_DIR") == "disabled"
    return settings.flag("OPENCV_OPENCL_CACHE_ENABLE", True) and not switched_off


def _header(key: str, payload: bytes) -> bytes:
    return _MAGIC + hashlib.sha256(key.encode() + payload).digest()


def _private(status: os.stat_result) -> bool:
    return not hasattr(os, "geteuid") or (status.st_uid == os.geteuid() and not status.st_mode & 0o022)


def _trim(limit: int) -> None:
    """Keep the most recently used entries, leaving a quarter of the limit for the next stores."""
    entries = []
    for path in folder().glob("*.bin"):
        with suppress(OSError):
            status = path.stat()
            entries.append((status.st_mtime, status.st_size, path))
    total = 0
    for _, size, path in sorted(entries, reverse=True):
        total += size
        if total > limit * 3 // 4:
            path.unlink(missing_ok=True)
