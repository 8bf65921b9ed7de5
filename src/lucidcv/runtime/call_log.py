"""The profile of a whole program: every thread of every process appends its calls to a file in one folder."""

from __future__ import annotations

import inspect
import json
import os
import threading
from collections.abc import Callable, Iterator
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

    def _write(self) -> None:
        calls, self._profile = self._profile.calls, Profile()
        path = os.path.join(self._folder, f"{os.getpid()}-{threading.get_ident()}")
        # A worker may outlive the command, which removes the folder.
        with suppress(FileNotFoundError), open(path, "a", encoding="ascii") as file:
            file.writelines(json.dumps([getattr(call, field) for field in _FIELDS]) + "\n" for call in calls)


def _writing_afterwards(block: Callable[..., Any]) -> Callable[..., Any]:
    @contextmanager
    def logged(self: _Logger, *args: Any, **kwargs: Any) -> Iterator[Any]:
        self._depth += 1
        try:
            with block(self, *args, **kwargs) as row:
                yield row
        finally:
            self._depth -= 1
            if not self._depth:
                self._write()

    return logged


# Any of a recorder's `with` blocks may still change or drop a row as it ends, so the outermost one writes.
for _name, _method in vars(Recorder).items():
    if inspect.isgeneratorfunction(getattr(_method, "__wrapped__", None)):
        setattr(_Logger, _name, _writing_afterwards(_method))
