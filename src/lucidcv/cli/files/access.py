"""Opening users' files, and replacing them all or nothing."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path

from ...errors import BadArgument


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
def reading(path: Path) -> Iterator[BufferedReader]:
    with explaining(path, "read"), path.open("rb") as file:
        yield file


def check_outputs(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Refuse, before any work, the outputs that could not be written or would replace an input."""
    for number, path in enumerate(outputs):
        with explaining(path, "write"):
            if path.is_dir():
                raise BadFile(path, "is a folder; name a file")
            if not path.parent.is_dir():
                raise BadFile(path, f"there is no folder {path.parent}; make it first")
            if any(_is_same(path, other) for other in (*inputs, *outputs[:number])):
                raise BadFile(path, "is already an input or an output of this command; choose another name")


def write_atomically(contents: Mapping[Path, bytes]) -> None:
    """Write every file beside its place, and only then move them in, so that a failure leaves the old ones."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            with explaining(path, "write"):
                if path.exists() and not path.is_file():  # a pipe or a terminal, which must not be replaced
                    path.write_bytes(content)
                    continue
                draft = drafts[path] = path.resolve().with_name(f".lucidcv-{secrets.token_hex(8)}.tmp")
                with draft.open("xb") as file:
                    if path.exists():
                        shutil.copymode(path, draft)
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
        for path, draft in drafts.items():
            with explaining(path, "write"):
                draft.replace(path.resolve())
    finally:
        for draft in filter(Path.exists, drafts.values()):
            draft.unlink()


def _is_same(one: Path, other: Path) -> bool:
    return one.samefile(other) if one.exists() and other.exists() else one.resolve() == other.resolve()
