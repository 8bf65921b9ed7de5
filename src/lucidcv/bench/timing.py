"""How a call is timed: rounds of many calls back to back and one wait, and the median of the warm rounds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from statistics import geometric_mean, median
from time import perf_counter
from typing import Any

_USUAL_ROUNDS = 7
_FEWEST_ROUNDS = 3


def seconds_per_call(call: Callable[[], Any], wait: Callable[[], Any], budget: float) -> float:
    """The time of a call that has run before, from about `budget` seconds of rounds."""

    def one_round(calls: int) -> float:
        start = perf_counter()
        for _ in range(calls):
            call()
        wait()
        return (perf_counter() - start) / calls

    def calls_for(seconds: float) -> int:
        return max(int(budget / _USUAL_ROUNDS / max(seconds, 1e-7)), 1)

    wait()
    first = one_round(1)
    calls = calls_for(first)
    # A longer round warms the clocks and the pools. A call that fills a round by itself needs none.
    rounds = [first] if calls == 1 else []
    if calls > 1:
        calls = calls_for(one_round(calls))
    while len(rounds) < _FEWEST_ROUNDS or sum(rounds) * calls < budget:
        rounds.append(one_round(calls))
    return median(rounds)


def averages(speedups: Sequence[float]) -> tuple[float, float, float] | tuple[None, None, None]:
    """The geometric mean, the median and the least. A few huge speed-ups lift the first, but not the second."""
    return (geometric_mean(speedups), median(speedups), min(speedups)) if speedups else (None, None, None)
