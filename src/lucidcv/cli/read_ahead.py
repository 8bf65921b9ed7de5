"""Decodes photographs in a few threads, while the device works on an earlier one."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

#: The pixels that are decoded or wait at a time. A larger photograph is read when no other is held.
MOST_PIXELS_AHEAD = 128_000_000
_MOST_THREADS = 8


def read_ahead(
    items: Iterable[Item], read: Callable[[Item], Result], pixels_of: Callable[[Item], float]
) -> Generator[Future[Result], None, None]:
    """A future of each item's result, in order. Its pixels count as held until the next is asked for."""
    count = min(os.cpu_count() or 1, _MOST_THREADS)
    threads = ThreadPoolExecutor(count)
    ahead: deque[tuple[Future[Result], float]] = deque()
    try:
        for item in items:
            pixels = pixels_of(item)
            while ahead and (len(ahead) > count or pixels + sum(held for _, held in ahead) > MOST_PIXELS_AHEAD):
                yield ahead.popleft()[0]
            ahead.append((threads.submit(read, item), pixels))
        while ahead:
            yield ahead.popleft()[0]
    finally:
        threads.shutdown(cancel_futures=True)
