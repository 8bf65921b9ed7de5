"""Fused functions against their own unfused calls, on images so small that fusing saves no time in the kernels."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import CV2, CV2_UMAT, OURS, Library
from .changing import changing_entry, numbers
from .images import SAME, five_steps

UNFUSED = "unfused"

#: Given a module with cv2's names, gives a function of two images and a gain.
Body = Callable[[Any], Callable[[Any, Any, float], Any]]

_TINY = Layout("32x32", 32, 32)
# With no more gains between 1 and 2, their products with a byte are exact in float32, and so have one right answer.
_EXACT_GAINS = 2**15


def _case(name: str, body: Body, gains: Callable[[], Sequence[float]] = lambda: [1.5]) -> Case:
    def make(library: Library, *, fused: bool) -> Callable[[float], Any]:
        function = body(library.module)
        if fused and library.name == OURS:
            function = library.module.fuse(function)
        return partial(function, *(library.put(_TINY.image("8UC3", number)) for number in range(2)))

    def entry(library: Library, _: Layout, *, fused: bool = True) -> Entry:
        return changing_entry(library, partial(make, fused=fused), gains(), SAME)

    entries = dict.fromkeys((OURS, CV2, CV2_UMAT), entry)
    return Case("changing", f"fuse, {name}", {**entries, UNFUSED: partial(entry, fused=False)})


def _one_step(cv: Any) -> Callable[[Any, Any, float], Any]:
    return lambda frame, background, _: cv.absdiff(frame, background)


def _two_steps(cv: Any) -> Callable[[Any, Any, float], Any]:
    return lambda frame, background, gain: cv.convertScaleAbs(cv.absdiff(frame, background), alpha=gain)


def _between_filters(cv: Any) -> Callable[[Any, Any, float], Any]:
    """No two element-wise steps are neighbours, so there is nothing to fuse."""

    def body(frame: Any, background: Any, gain: float) -> Any:
        change = cv.GaussianBlur(cv.absdiff(frame, background), (3, 3), 0)
        smooth = cv.GaussianBlur(cv.convertScaleAbs(change, alpha=gain), (3, 3), 0)
        return cv.max(smooth, frame)

    return body


CASES = (
    _case("one step", _one_step),
    _case("two steps", _two_steps),
    _case("five steps", five_steps),
    _case("five steps and a changing number", five_steps, partial(numbers, 1, 2, _EXACT_GAINS)),
    _case("steps between filters", _between_filters),
)
