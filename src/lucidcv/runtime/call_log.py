"""The profile of a whole program: every thread of every process appends its calls to a file in one folder."""

from __future__ import annotations

import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .profile import Call, Profile, Recorder
from .state import ThreadState

#: The environment variable by which `lucidcv run --profile` names the folder.
FOLDER_VARIABLE = "LUCIDCV_PROFILE_FOLDER"
_FIELDS = ("name", "where", "reason", "seconds", "uploaded", "downloaded")


def log_calls(folder: str) -> None:
    """From now on, log the calls of all threads, except within a `profile()` of their own."""
    ThreadState.profile = _Logger(folder)


def logged_calls(folder: str) -> Iterator[Call]:
    """The calls of all processes, without their launches."""
    for path in Path(folder).iterdir():
        with path.open(encoding="ascii") as lines:
            for line in lines:
                if line.endswith("\n"):  # else its process was killed while writing it
                    yield Call(**dict(zip(_FIELDS, json.loads(line), strict=True)))


class _Logger(Recorder, threading.local):
    """Writes each call as it ends, because a pool's workers are killed without running exit handlers."""

    def __init__(self, folder: str) -> None:
        super().__init__(Profile())
        self._folder, self._depth = folder, 0

    @contextmanager
    def call(self, *args: Any, **kwargs: Any) -> Iterator[Call]:
        with self._writing_afterwards(), super().call(*args, **kwargs) as row:
            yield row

    @contextmanager
    def attempt(self, *args: Any, **kwargs: Any) -> Iterator[None]:
        with self._writing_afterwards(), super().attempt(*args, **kwargs):
            yield

    @contextmanager
    def _writing_afterwards(self) -> Iterator[None]:
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            if not self._depth:
                self._write()

    def _write(self) -> None:
        calls, self._profile = self._profile.calls, Profile()
        path = os.path.join(self._folder, f"{os.getpid()}-{threading.get_ident()}")
        # A worker may outlive the command, which removes the folder.
        with suppress(FileNotFoundError), open(path, "a", encoding="ascii") as file:
            file.writelines(json.dumps([getattr(call, field) for field in _FIELDS]) + "\n" for call in calls)
