"""Writing users' files: all or nothing, and never over what they did not mean to lose."""

from __future__ import annotations

import os
import secrets
import shutil
import stat
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from .access import BadFile, explaining
from .stderr import STDERR, STDOUT

_ANYONE_WRITES = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def check_outputs(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Refuse, before any work, the outputs that could not be written or would replace an input."""
    for number, path in enumerate(outputs):
        with explaining(path, "write"):
            if not os.path.isdir(path.parent):
                raise BadFile(path, f"there is no folder {path.parent}; make it first")
            with suppress(FileNotFoundError):
                mode = path.stat().st_mode
                if stat.S_ISDIR(mode):
                    raise BadFile(path, "is a folder; name a file")
                # Replacing a file needs only its folder's permission, so the system would not object.
                if descriptor_of(path) is None and not (mode & _ANYONE_WRITES and os.access(path, os.W_OK)):
                    raise BadFile(path, "is write-protected; choose another name, or allow writing to it")
            if any(_is_same(path, other) for other in (*inputs, *outputs[:number])):
                raise BadFile(path, "is already an input or an output of this command; choose another name")


def descriptor_of(path: Path) -> int | None:
    """The number of the stream that the shell has opened on `path`, such as 1 for /dev/stdout."""
    named = [int(path.name)] if path.parent.name == "fd" and path.name.isdecimal() else []
    for descriptor in (STDOUT, STDERR, *named):
        with suppress(OSError, OverflowError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def write_atomically(contents: Mapping[Path, Iterable[bytes]]) -> None:
    """Write every file beside its place, and only then move them in, so that a failure leaves the old ones."""
    drafts: dict[Path, Path] = {}
    try:
        for path, pieces in contents.items():
            with explaining(path, "write"):
                descriptor = descriptor_of(path)
                if descriptor is not None or (path.exists() and not path.is_file()):  # a stream is never replaced
                    with open(path if descriptor is None else os.dup(descriptor), "wb") as stream:
                        stream.writelines(pieces)
                    continue
                draft = drafts[path] = path.resolve().with_name(f".lucidcv-{secrets.token_hex(8)}.tmp")
                with draft.open("xb") as file:
                    if path.exists():
                        shutil.copymode(path, draft)
                    file.writelines(pieces)
                    file.flush()
                    os.fsync(file.fileno())
        for path, draft in drafts.items():
            with explaining(path, "write"):
                draft.replace(path.resolve())
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)
