"""Calls whose numbers or sizes never repeat. The images are small, to show what that costs in Python."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from ...dispatch.host import require_cv2
from ...umat.calls import to_host
from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import CV2, CV2_UMAT, OURS, Library
from .images import ROUNDED

#: Given a module with cv2's names, gives a function of two images and the number of the call.
Maker = Callable[[Any], Callable[[Any, Any, int], Any]]

_SMALL = Layout("64x64", 64, 64)
# Far more than the calls that a function remembers. A power of two, so that weights are exact.
_PERIOD = 4096


def _case(name: str, make: Maker) -> Case:
    def entry(library: Library, _: Layout) -> Entry:
        images = _SMALL.image("8UC3"), _SMALL.image("8UC3", 1)
        first, second = map(library.put, images)
        function, turns = make(library.module), itertools.cycle(range(_PERIOD))

        def call() -> tuple[int, Any]:
            turn = next(turns)
            return turn, function(first, second, turn)

        def check(outcome: tuple[int, Any]) -> str:
            turn, result = outcome
            return ROUNDED(to_host(result), make(require_cv2("checking results"))(*images, turn))

        return Entry(call, check if library.name == OURS else None)

    return Case("changing", name, dict.fromkeys((OURS, CV2, CV2_UMAT), entry))


def _fade(cv: Any) -> Callable[..., Any]:
    return lambda first, second, turn: cv.addWeighted(first, turn / _PERIOD, second, 1 - turn / _PERIOD, 0)


def _fused_fade(cv: Any) -> Callable[..., Any]:
    fade = _fade(cv)

    def chain(first: Any, second: Any, turn: int) -> Any:
        return cv.absdiff(fade(first, second, turn), second)

    return cv.fuse(chain) if cv.__name__ == OURS else chain


def _shift(cv: Any) -> Callable[..., Any]:
    def shift(image: Any, _: Any, turn: int) -> Any:
        down, across = divmod(turn, _SMALL.cols)
        return cv.warpAffine(image, np.array([[1.0, 0, across], [0, 1, down]]), (_SMALL.cols, _SMALL.rows))

    return shift


def _crop(cv: Any) -> Callable[..., Any]:
    def crop(image: Any, _: Any, turn: int) -> Any:
        top, left, bottom, right = (turn >> shift & 7 for shift in (0, 3, 6, 9))
        rows, cols = (top, _SMALL.rows - bottom), (left, _SMALL.cols - right)
        part = image[slice(*rows), slice(*cols)] if isinstance(image, np.ndarray) else cv.UMat(image, rows, cols)
        return cv.resize(part, (32, 32))

    return crop


CASES = (
    _case("new weights for addWeighted", _fade),
    _case("a new number for a fused chain", _fused_fade),
    _case("a new matrix for warpAffine", _shift),
    _case("a new crop for resize", _crop),
)
