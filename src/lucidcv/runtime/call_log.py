"""The profile of a whole program: every thread of every process appends its calls to a file in one folder."""

from __future__ import annotations

import os
import pickle
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from .profile import Call, Recorder, Span
from .state import record_all_threads

#: The environment variable by which `lucidcv run --profile` names the folder, which is the user's alone.
FOLDER_VARIABLE = "LUCIDCV_PROFILE_FOLDER"


def log_calls_if_asked() -> None:
    """From now on, log the calls of all threads, except while a `profile()` runs."""
    if folder := os.environ.get(FOLDER_VARIABLE):
        record_all_threads(Recorder(partial(_append, folder)))


def logged_calls(folder: str) -> Iterator[Call]:
    """The calls of all processes, thread by thread."""
    for path in Path(folder).iterdir():
        # A process may have been killed while it wrote.
        with path.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
            while True:
                yield from pickle.load(file)


def _append(folder: str, calls: list[Call], _spans: list[Span]) -> None:
    """Write each call as it ends, because a pool's workers are killed without running exit handlers."""
    path = os.path.join(folder, f"{os.getpid()}-{threading.get_ident()}")
    # A worker may outlive the command, which removes the folder.
    with suppress(FileNotFoundError), open(path, "ab") as file:
        file.write(pickle.dumps(calls))
