"""Runs the examples of support records with lucidcv and with cv2, and compares the results."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np

from ..types import DType, HostArray, depth_name
from ..umat import UMat
from ..umat.calls import to_host
from .families import load_all
from .host import stack_results
from .samples import Samples
from .support import RECORDS, Example, Tolerance

# What is tried of "any number of channels".
_SOME_CHANNELS = (1, 2, 3, 4)
_BATCH = 3


class Form(Enum):
    """How arrays are handed to lucidcv."""

    UMAT = "umat"
    ARRAY = "array"
    VIEW = "view"  # at an odd offset within a larger image of other values
    STRIDED = "strided"  # upside down, and every second column
    BATCH = "batch"


@dataclass(frozen=True)
class Case:
    """One example at one type."""

    name: str
    number: int
    example: Example
    dtype: DType
    channels: int

    def __str__(self) -> str:
        return f"{self.name}-{self.number}-{depth_name(self.dtype)}C{self.channels}"

    @property
    def tolerance(self) -> Tolerance:
        return self.example.tolerance or RECORDS[self.name].tolerance


def cases(name: str, *, exhaustive: bool = False) -> Iterator[Case]:
    """A function's cases: every type for every example, or few that still use every example, depth and count."""
    load_all()
    support = RECORDS[name]
    seen: set[Any] = set()
    for number, example in enumerate(support.examples):
        counts = example.channels or support.channels or _SOME_CHANNELS
        types = [(dtype, count) for dtype in example.depths or support.depths for count in counts]
        if exhaustive:
            yield from (Case(name, number, example, *pair) for pair in types)
            continue
        turn = number * (len(counts) + 1) % len(types)
        types = types[turn:] + types[:turn]
        is_last = number == len(support.examples) - 1
        while True:
            chosen = max(types, key=lambda pair: (pair[0].str not in seen) + (pair[1] not in seen))
            seen |= {chosen[0].str, chosen[1]}
            yield Case(name, number, example, *chosen)
            if not is_last or all(dtype.str in seen and count in seen for dtype, count in types):
                break


def compare(
    case: Case,
    ours: Any,
    reference: Any,
    form: Form = Form.UMAT,
    size: tuple[int, int] = (67, 45),
    seed: int = 0,
    photograph: HostArray | None = None,
) -> str:
    """What is wrong with the result of a case, or "". `ours` and `reference` are the two modules."""

    def run(module: Any, present: Callable[[HostArray], Any], image: int = 0) -> Any:
        rng = np.random.default_rng([seed, image])
        return case.example.call(module, Samples(case.dtype, case.channels, size[1], size[0], rng, present, photograph))

    if form is not Form.BATCH:
        actual, expected = run(ours, _FORMS[form]), run(reference, np.copy)
    else:
        inputs: list[list[HostArray]] = [[] for _ in range(_BATCH)]
        results = [run(reference, lambda a, kept=kept: _keep(a, kept), i) for i, kept in enumerate(inputs)]  # type: ignore[misc]
        batches = iter([np.stack([np.atleast_3d(array) for array in arrays]) for arrays in zip(*inputs, strict=True)])
        actual, expected = run(ours, lambda _: UMat(next(batches))), stack_results(results)
    if case.example.judge is not None:
        return case.example.judge(to_host(actual), expected)
    return difference(to_host(actual), expected, case.tolerance, loose_channel=form is Form.BATCH)


def difference(actual: Any, expected: Any, tolerance: Tolerance, *, loose_channel: bool = False) -> str:
    """How two results of any structure differ beyond `tolerance`, or ""."""
    if isinstance(expected, dict):
        if not isinstance(actual, dict) or actual.keys() != expected.keys():
            return f"gave {actual!r}, not a dict with the keys {list(expected)}"
        actual, expected = [actual[key] for key in expected], list(expected.values())
    if isinstance(expected, tuple | list):
        if not isinstance(actual, tuple | list) or len(actual) != len(expected):
            return f"gave {actual!r}, not {len(expected)} results"
        parts = (
            difference(*pair, tolerance, loose_channel=loose_channel) for pair in zip(actual, expected, strict=True)
        )
        return next((f"result {index}: {fault}" for index, fault in enumerate(parts) if fault), "")
    if expected is None or actual is None:
        return "" if actual is expected else f"gave {actual!r}, not {expected!r}"
    if isinstance(actual, np.ndarray) != isinstance(expected, np.ndarray):
        return f"gave a {type(actual).__name__}, not a {type(expected).__name__}"
    actual, expected = np.asarray(actual), np.asarray(expected)
    if loose_channel and expected.shape == (*actual.shape, 1) and not _is_image(actual):
        expected = expected[..., 0]
    if (actual.shape, actual.dtype) != (expected.shape, expected.dtype):
        return f"gave {actual.dtype} {actual.shape}, not {expected.dtype} {expected.shape}"
    return _value_difference(actual, expected, tolerance)


def _is_image(batch: HostArray) -> bool:
    return batch.ndim == 3 and min(batch.shape[1:]) > 4


def _value_difference(actual: HostArray, expected: HostArray, tolerance: Tolerance) -> str:
    wide, wanted = actual.astype(np.float64), expected.astype(np.float64)
    allowed: float = tolerance.steps
    if expected.dtype.kind == "f":
        allowed = tolerance.relative * np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
    with np.errstate(invalid="ignore", over="ignore"):
        right = (actual == expected) | (np.isnan(wide) & np.isnan(wanted))
        wrong = ~(right | (np.abs(wide - wanted) <= allowed)) if allowed else ~right
    if not wrong.any():
        return ""
    first = tuple(map(int, np.argwhere(np.atleast_1d(wrong))[0]))[: wrong.ndim]
    return f"{wrong.sum()} of {wrong.size} values differ; at {first}: {actual[first]}, not {expected[first]}"


def _keep(array: HostArray, kept: list[HostArray]) -> HostArray:
    kept.append(array)
    return array.copy()


def _as_view(array: HostArray) -> UMat:
    margins = [(2, 3), (3, 2), (0, 0)][: array.ndim]
    parent = np.pad(array[::-1], margins, mode="wrap") if array.size else np.pad(array, margins)
    inside = tuple(slice(before, before + length) for (before, _), length in zip(margins, array.shape, strict=True))
    parent[inside] = array
    return UMat(parent)[inside]


def _as_strided(array: HostArray) -> UMat:
    return UMat(np.repeat(array[::-1], 2, axis=1))[::-1, ::2] if array.ndim > 1 else UMat(array[::-1])[::-1]


_FORMS: dict[Form, Callable[[HostArray], Any]] = {
    Form.UMAT: UMat,
    Form.ARRAY: np.copy,
    Form.VIEW: _as_view,
    Form.STRIDED: _as_strided,
}
