"""The state of the random numbers. As in cv2, each thread has its own, and starts with the same seed."""

from __future__ import annotations

import threading

from ...dispatch.arguments import whole
from ...dispatch.host import find_cv2
from ...dispatch.naming import named
from ...runtime.state import forbid_replay

_WORD = 2**32


class _State(threading.local):
    seed = 0
    #: How many arrays were filled since the seed was set.
    fills = 0


_state = _State()


@named
def setRNGSeed(seed: int) -> None:
    """Start this thread's random numbers afresh, on the device and in cv2."""
    _state.seed, _state.fills = 0 if seed is None else whole(seed, "seed"), 0
    if (cv2 := find_cv2()) is not None:
        cv2.setRNGSeed(_state.seed)


def next_stream() -> tuple[int, int, int, int]:
    """The `stream` of random.cl for one array, which no other gets until the seed is set again."""
    forbid_replay()
    high, low = divmod(_state.fills, _WORD)
    _state.fills += 1
    return _state.seed % _WORD, 0, low, high
