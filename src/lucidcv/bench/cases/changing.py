"""Calls whose numbers, crops or sizes keep changing, against the same call repeated.

The images are small and the arguments are made beforehand, so the time is the library's, on the calling thread.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import CV2, CV2_UMAT, OURS, Library, host_cv2
from .images import ROUNDED, SAME, Judge, same_warp

REPEATED = "repeated"

#: Given a module with cv2's names and an image, gives the call as a function of what changes.
Maker = Callable[[Any, Any], Callable[[Any], Any]]
#: Top, bottom, left and right.
Crop = tuple[int, int, int, int]

_SIDE = 64
# A crop has this many tops, lefts, heights or widths. So many first calls are a warm-up, which sees each of them.
_STEPS = 256
# An argument comes back after this many calls, which is far more than a cache of whole calls could hold.
_PERIOD = _STEPS * _STEPS
_SMALL = Layout("small", _SIDE, _SIDE)
_PARENT = Layout("parent", _SIDE + _STEPS, _SIDE + _STEPS)


def numbers(least: float, most: float, count: int = _PERIOD) -> list[float]:
    """Evenly spaced, and shuffled so that a result for the previous one fails the check."""
    return np.random.default_rng(0).permutation(np.linspace(least, most, count, endpoint=False)).tolist()


def changing_entry(
    library: Library, make: Callable[[Library], Callable[[Any], Any]], arguments: Sequence[Any], judge: Judge
) -> Entry:
    """Each call takes the next of `arguments`. Ours is checked against cv2's for the same one."""
    function, rotation = make(library), itertools.cycle(arguments)

    def call() -> tuple[Any, Any]:
        argument = next(rotation)
        return argument, function(argument)

    def check(outcome: tuple[Any, Any]) -> str:
        argument, result = outcome
        return judge(result.get(), make(Library(CV2, host_cv2(), "the reference"))(argument))

    # cv2 keeps no tables, and cv2.UMat may build a kernel for each argument.
    if library.name != OURS:
        return Entry(call)
    for _ in arguments[:_STEPS]:
        call()
    return Entry(call, check)


def _case(
    name: str, layout: Layout, arguments: Callable[[], Sequence[Any]], make: Maker, judge: Judge, repeat: Maker | None
) -> Case:
    def entry(maker: Maker, count: int, library: Library, _: Layout) -> Entry:
        image = layout.image("8UC3")
        return changing_entry(library, lambda one: maker(one.module, one.put(image)), arguments()[:count], judge)

    entries = dict.fromkeys((OURS, CV2, CV2_UMAT), partial(entry, make, _PERIOD))
    return Case("changing", name, entries | ({REPEATED: partial(entry, repeat, 1)} if repeat else {}))


def _argument_case(name: str, arguments: Callable[[], Sequence[Any]], make: Maker, judge: Judge) -> Case:
    return _case(name, _SMALL, arguments, make, judge, repeat=make)


def _crop_case(name: str, crops: Callable[[], Sequence[Crop]], apply: Callable[[Any, Any], Any], judge: Judge) -> Case:
    """Slicing is part of each changing call. The repeated call is given a view that was sliced once."""

    def make(cv: Any, image: Any) -> Callable[[Crop], Any]:
        view_of = _slicer(cv, image)
        return lambda crop: apply(cv, view_of(crop))

    def repeat(cv: Any, image: Any) -> Callable[[Crop], Any]:
        view = _slicer(cv, image)(crops()[0])
        return lambda _: apply(cv, view)

    return _case(name, _PARENT, crops, make, judge, repeat)


def _slicer(cv: Any, image: Any) -> Callable[[Crop], Any]:
    if hasattr(image, "__getitem__"):
        return lambda crop: image[crop[0] : crop[1], crop[2] : crop[3]]
    return lambda crop: cv.UMat(image, crop[:2], crop[2:])


def _pairs_of_steps() -> list[tuple[int, int]]:
    """Every pair once. Each run of `_STEPS` pairs has every step on both sides."""
    steps = np.random.default_rng(0).permutation(_STEPS).tolist()
    return [pair for shift in range(_STEPS) for pair in zip(steps, steps[shift:] + steps[:shift], strict=True)]


def _places() -> list[Crop]:
    return [(top, top + _SIDE, left, left + _SIDE) for top, left in _pairs_of_steps()]


def _sizes() -> list[Crop]:
    return [(0, _SIDE + taller, 0, _SIDE + wider) for taller, wider in _pairs_of_steps()]


def _rotations() -> list[Any]:
    cv2 = host_cv2()
    return [cv2.getRotationMatrix2D((_SIDE / 2, _SIDE / 2), degrees, 1) for degrees in numbers(-30, 30)]


CASES = (
    _argument_case(
        "arguments, the gain of convertScaleAbs",
        partial(numbers, 0.5, 1.5),
        lambda cv, image: lambda gain: cv.convertScaleAbs(image, alpha=gain),
        ROUNDED,
    ),
    _crop_case("arguments, the crop for flip", _places, lambda cv, view: cv.flip(view, 1), SAME),
    _crop_case("arguments, the size for resize", _sizes, lambda cv, view: cv.resize(view, (48, 48)), ROUNDED),
    _argument_case(
        "arguments, the matrix of warpAffine",
        _rotations,
        lambda cv, image: lambda matrix: cv.warpAffine(image, matrix, (_SIDE, _SIDE)),
        same_warp,
    ),
    _argument_case(
        "arguments, the sigma of GaussianBlur",
        partial(numbers, 1.5, 3.5),
        lambda cv, image: lambda sigma: cv.GaussianBlur(image, (11, 11), sigma),
        SAME,
    ),
    _case("slicing a UMat", _PARENT, _places, _slicer, SAME, repeat=None),
)
