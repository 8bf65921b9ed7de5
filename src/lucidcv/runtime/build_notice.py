"""Tells someone at a terminal, once, why a first run is slow."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import perf_counter

#: The seconds of compiling that pass in silence.
_PATIENCE = 1.0


class _Compiling:
    """Builds may overlap, so time is counted from when the first starts until none is left."""

    lock = threading.Lock()
    builds = 0
    since = 0.0
    seconds = 0.0
    #: Gives the notice in the midst of a build, as a single one may be the long one.
    timer: threading.Timer
    #: Taken for good by whoever gives the notice.
    announced = threading.Lock()


@contextmanager
def compiling(device_name: str, is_kept: bool) -> Iterator[None]:
    """Around each build."""
    if _Compiling.announced.locked() or not _is_watched():
        yield
        return
    with _Compiling.lock:
        _Compiling.builds += 1
        if _Compiling.builds == 1:
            _Compiling.since = perf_counter()
            _Compiling.timer = threading.Timer(_PATIENCE - _Compiling.seconds, _announce, (device_name, is_kept))
            with suppress(RuntimeError):  # no thread can start while Python exits
                _Compiling.timer.start()
    try:
        yield
    finally:
        with _Compiling.lock:
            _Compiling.builds -= 1
            if not _Compiling.builds:
                _Compiling.timer.cancel()
                _Compiling.seconds += perf_counter() - _Compiling.since
        if _Compiling.seconds > _PATIENCE:
            _announce(device_name, is_kept)


def _is_watched() -> bool:
    """Whether stderr is a terminal, and this is not one of a pool's workers, which would each say the same."""
    workers = sys.modules.get("multiprocessing.process")
    try:
        return sys.stderr.isatty() and not (workers and workers.parent_process())
    except (AttributeError, ValueError):  # there is no stderr, or it is closed
        return False


def _announce(device_name: str, is_kept: bool) -> None:
    if _Compiling.announced.acquire(blocking=False):
        later = "later runs load them from the cache" if is_kept else "they are not cached, so every run does this"
        with suppress(OSError, ValueError):
            print(f"lucidcv: building kernels for {device_name}; {later}", file=sys.stderr, flush=True)
