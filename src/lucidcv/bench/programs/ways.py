"""Runs a program the four ways, and times each way whose results are cv2's."""

from __future__ import annotations

import itertools
import os
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ... import FallbackWarning, profile
from ...errors import NoHost
from ..libraries import CV2, CV2_UMAT, OURS, Library, host_cv2
from ..runner import WrongResult, describe_failure
from ..timing import seconds_per_call
from .program import Inputs, Program

#: lucidcv with only the import changed, and with each input wrapped in a UMat.
ARRAYS, UMATS = "arrays", "UMats"
PEER_WAYS, OUR_WAYS = (CV2, CV2_UMAT), (ARRAYS, UMATS)


@dataclass
class Timings:
    """One program, run every way."""

    name: str
    #: "ok", "failed" if one of our ways did, or "skipped" where there is no cv2 to check them against.
    status: str = "ok"
    #: The time of one turn, by way.
    milliseconds: dict[str, float] = field(default_factory=dict)
    #: Why a way has no time.
    errors: dict[str, str] = field(default_factory=dict)
    #: The functions that each of our ways ran on the host.
    left_to_cv2: dict[str, list[str]] = field(default_factory=dict)


def run_program(program: Program, libraries: Mapping[str, Library], seconds: float) -> Timings:
    """A failure of any kind goes into the result, and costs only its own way its time."""
    timings = Timings(program.name)
    try:
        inputs = program.inputs(program.size)
        reference = start(program, inputs, host_cv2(), np.asarray)
        expected = [reference() for _ in range(program.checked_turns)]
    except Exception as failure:
        timings.status = "skipped" if isinstance(failure, NoHost) else "failed"
        timings.errors[CV2] = describe_failure(failure)
        return timings
    if CV2 in libraries:
        timings.milliseconds[CV2] = 1e3 * seconds_per_call(reference, libraries[CV2].wait, seconds)
    ways = {CV2_UMAT: libraries.get(CV2_UMAT), ARRAYS: replace(libraries[OURS], put=np.asarray), UMATS: libraries[OURS]}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FallbackWarning)  # `left_to_cv2` lists them instead
        for way, library in ways.items():
            if library is None:
                continue
            try:
                with _without_strict_mode() if way == ARRAYS else nullcontext():
                    next_turn = start(program, inputs, library.module, library.put)
                    host_calls = _check(program, next_turn, expected)
                    for _ in range(program.warming_turns):
                        next_turn()
                    timings.milliseconds[way] = 1e3 * seconds_per_call(next_turn, library.wait, seconds)
            except Exception as failure:
                timings.errors[way] = describe_failure(failure)
            else:
                if way in OUR_WAYS:
                    timings.left_to_cv2[way] = host_calls
    if timings.errors.keys() & OUR_WAYS:
        timings.status = "failed"
    return timings


def start(program: Program, inputs: Inputs, cv: Any, put: Callable[[Any], Any]) -> Callable[[], Any]:
    """Start the program afresh. Each call of the result is its next turn, uploads included."""

    def wrapped(arguments: Sequence[Any]) -> list[Any]:
        return [put(argument) if isinstance(argument, np.ndarray) else argument for argument in arguments]

    turn, rotation = program.start(cv, *wrapped(inputs.setup)), itertools.cycle(inputs.turns)
    return lambda: turn(*wrapped(next(rotation)))


@contextmanager
def _without_strict_mode() -> Iterator[None]:
    """Strict mode would force plain arrays onto the device, which is not what users get."""
    setting = os.environ.pop("LUCIDCV_STRICT", None)
    try:
        yield
    finally:
        if setting is not None:
            os.environ["LUCIDCV_STRICT"] = setting


def _check(program: Program, next_turn: Callable[[], Any], expected: Sequence[Any]) -> list[str]:
    """Check the first turns against cv2's. Gives the functions that lucidcv ran on the host in the very first."""
    # A profile waits for each kernel, so the later turns are checked without one, as they are timed.
    with profile() as recorded:
        results = [next_turn()]
    results += [next_turn() for _ in expected[1:]]
    for number, (result, wanted) in enumerate(zip(results, expected, strict=True), 1):
        if fault := program.judge(result, wanted):
            raise WrongResult(f"turn {number}: {fault}")
    return list(dict.fromkeys(call.name for call in recorded.calls if call.where == "host"))
