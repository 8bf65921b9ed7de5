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
    seconds = 0.0
    announced = False


@contextmanager
def compiling(device_name: str, is_kept: bool) -> Iterator[None]:
    """Around each build, one at a time. The notice comes from a timer, as a single build may be the long one."""
    if _Compiling.announced or not _is_watched():
        yield
        return
    timer = threading.Timer(_PATIENCE - _Compiling.seconds, _announce, (device_name, is_kept))
    start = perf_counter()
    with suppress(RuntimeError):  # no thread can start while Python exits
        timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if timer.is_alive():
            timer.join()
        _Compiling.seconds += perf_counter() - start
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
    if not _Compiling.announced:
        _Compiling.announced = True
        later = "later runs load them from the cache" if is_kept else "they are not cached, so every run does this"
        with suppress(OSError, ValueError):
            print(f"lucidcv: building kernels for {device_name}; {later}", file=sys.stderr, flush=True)
