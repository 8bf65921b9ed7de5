"""Copies large arrays on the host with several threads, as one core cannot keep a fast bus busy.

A frame's copy lasts a few hundred microseconds, so the threads run as little Python as can be. With the futures of a
`ThreadPoolExecutor`, they spent what they gained in waiting for the interpreter's lock.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from threading import Thread

from .integers import ceil_div
from .types import HostArray

_CORES = os.cpu_count() or 1
#: Tuned on a Xeon with 16 cores, where a thread takes about 40 microseconds to wake. A second thread halves the time
#: even on two cores. Beyond that, half the cores stay free.
_THREADS = min(_CORES, max(_CORES // 2, 2), 6)
_SMALLEST_SHARE = 1 << 20

_Pair = tuple[HostArray, HostArray]
#: The pieces of a copy that no thread has taken yet, and where a helping thread reports each that it took.
_Job = tuple[deque[_Pair], SimpleQueue[Exception | None]]


class Limit:
    #: The cores that `setNumThreads` allows. `runtime/cores.py` sets it.
    cores = _CORES


def threads_for(size: int) -> int:
    """How many threads a copy of so many bytes is worth."""
    return min(_THREADS, Limit.cores, size // _SMALLEST_SHARE)


def copy_each(pairs: Sequence[_Pair]) -> None:
    """`target[...] = source` for each pair of arrays of one shape and type. None may overlap another."""
    size = sum([target.nbytes for target, _ in pairs])
    if (shares := threads_for(size)) < 2:
        for target, source in pairs:
            target[...] = source
        return
    pieces: deque[_Pair] = deque()
    for target, source in pairs:
        if target.flags.c_contiguous and source.flags.c_contiguous:  # so that a batch of one is shared out too
            target, source = target.reshape(-1), source.reshape(-1)
        rows = ceil_div(len(target) * size, target.nbytes * shares) if target.size else 1
        pieces += [(target[top : top + rows], source[top : top + rows]) for top in range(0, len(target), rows)]
    jobs, unfinished = _jobs(os.getpid()), len(pieces)
    outcomes: SimpleQueue[Exception | None] = SimpleQueue()
    for _ in range(shares - 1):
        jobs.put((pieces, outcomes))
    # The caller works too, so the copy ends even where the other threads never run, as while Python exits.
    while piece := _next(pieces):
        piece[0][...] = piece[1]
        unfinished -= 1
    for _ in range(unfinished):
        if failure := outcomes.get():
            raise failure


def _next(pieces: deque[_Pair]) -> _Pair | None:
    try:
        return pieces.popleft()
    except IndexError:
        return None


def _help(pieces: deque[_Pair], outcomes: SimpleQueue[Exception | None]) -> None:
    while piece := _next(pieces):
        try:
            piece[0][...] = piece[1]
        except Exception as failure:
            outcomes.put(failure)
        else:
            del piece  # the caller's arrays must not outlive its call
            outcomes.put(None)


@cache
def _jobs(_process: int) -> SimpleQueue[_Job]:
    """The queue that this process's helping threads serve. A forked child starts its own."""
    jobs: SimpleQueue[_Job] = SimpleQueue()

    def serve() -> None:
        while True:
            _help(*jobs.get())

    with suppress(RuntimeError):  # Python starts no thread once it is exiting
        for _ in range(_THREADS - 1):
            Thread(target=serve, name="lucidcv-copy", daemon=True).start()
    return jobs
