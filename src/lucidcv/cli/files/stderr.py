"""Captures what C libraries print. A process has one stderr, so threads that decode at once share one capture."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from io import StringIO
from queue import SimpleQueue

STDOUT, STDERR = 1, 2
# Written after what is to be read, so that the reader knows when it has all.
_MARK = b"\0\n"


class _Pipe:
    """Stands in for stderr until it is closed. Unlike a file, it works on a full disk."""

    def __init__(self) -> None:
        source, sink = os.pipe()
        self._pieces: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._listen, args=(source,), daemon=True).start()
        self._original = os.dup(STDERR)
        os.dup2(sink, STDERR)
        os.close(sink)

    def read(self) -> str:
        """All that was printed since the last call."""
        os.write(STDERR, _MARK)
        return self._pieces.get().decode(errors="replace")

    def close(self) -> None:
        os.dup2(self._original, STDERR)
        os.close(self._original)

    def _listen(self, source: int) -> None:
        piece = b""
        with open(source, "rb") as lines:
            for line in lines:
                piece += line
                if piece.endswith(_MARK):
                    self._pieces.put(piece.removesuffix(_MARK))
                    piece = b""


class _Capture:
    def __init__(self) -> None:
        self._logs: list[StringIO] = []
        self._entrance, self._changed = threading.Lock(), threading.Condition()

    @contextmanager
    def __call__(self, *, alone: bool = False) -> Iterator[StringIO]:
        """The log has, once this ends, what any thread printed meanwhile. With `alone`, other captures wait."""
        log = StringIO()
        with ExitStack() as entrance:
            entrance.enter_context(self._entrance)
            with self._changed:
                self._changed.wait_for(lambda: not (alone and self._logs))
                if not self._logs:
                    self._pipe = _Pipe()
                self._logs.append(log)
            try:
                if not alone:
                    entrance.close()
                yield log
            finally:
                self._leave(log)

    def _leave(self, log: StringIO) -> None:
        with self._changed:
            try:
                text = self._pipe.read()
                for listening in self._logs:
                    listening.write(text)
            finally:
                self._logs.remove(log)
                if not self._logs:
                    self._pipe.close()
                    self._changed.notify_all()


captured_stderr = _Capture()


@contextmanager
def python_stderr_apart() -> Iterator[None]:
    """Give `sys.stderr` a descriptor of its own, so that our messages show while another thread captures."""
    if sys.__stderr__ is None or sys.stderr is not sys.__stderr__:
        yield
        return
    own = open(os.dup(STDERR), "w", 1, sys.__stderr__.encoding, "backslashreplace")  # noqa: SIM115
    try:
        with redirect_stderr(own):
            yield
    finally:
        with suppress(OSError):  # there is nowhere left to say that stderr is full
            own.close()
