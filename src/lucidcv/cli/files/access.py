"""Opening users' files, with one line about each failure."""

from __future__ import annotations

import importlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, BytesIO
from pathlib import Path
from typing import IO, Any

from ...errors import BadArgument, error

#: What comes through a pipe is held in memory, as its readers go back and forth.
MOST_PIPED_BYTES = 1 << 30
_PIECE = 1 << 20


class BadFile(BadArgument):
    """A file that cannot be used. The message starts with its path."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path}: {reason}")


@contextmanager
def explaining(path: Path, action: str) -> Iterator[None]:
    """Turn the system's refusals into one line about `path`."""
    try:
        yield
    except OSError as failure:
        raise BadFile(path, f"cannot {action} it: {failure.strerror or failure}") from failure
    except MemoryError as failure:
        raise BadFile(path, f"cannot {action} it: it does not fit in memory") from failure


@contextmanager
def parsing(path: Path) -> Iterator[None]:
    """The libraries that parse files raise a dozen kinds of exception for a damaged one."""
    try:
        yield
    except (BadFile, MemoryError):
        raise
    except Exception as failure:
        raise BadFile(path, f"is truncated or damaged ({str(failure)[:100] or type(failure).__name__})") from failure


@contextmanager
def reading(path: Path) -> Iterator[BufferedReader | BytesIO]:
    """The file, which can always seek."""
    with explaining(path, "read"), path.open("rb") as file:
        yield file if file.seekable() else _drained(path, file)


def size_of(file: IO[bytes]) -> int:
    """The bytes of a file, which is left at its start."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    return size


def import_optional(name: str, purpose: str, command: str) -> Any:
    """A module that only some files need."""
    try:
        return importlib.import_module(name)
    except ImportError:
        raise error(f"for {purpose}, run {command}") from None


def _drained(path: Path, pipe: IO[bytes]) -> BytesIO:
    content = BytesIO()
    while content.write(pipe.read(_PIECE)):
        if content.tell() > MOST_PIPED_BYTES:
            raise BadFile(path, f"is a pipe of more than {MOST_PIPED_BYTES:,} bytes; save it as a file first")
    content.seek(0)
    return content
