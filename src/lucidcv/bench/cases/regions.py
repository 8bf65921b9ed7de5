"""Regions of a mask, distances within them, and background subtraction."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...dispatch import Tolerance
from ...dispatch.host import require_cv2
from ...types import HostArray
from ...umat.calls import to_host
from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import CV2, CV2_UMAT, OURS, Library
from .images import SAME, Judge, image_case, placed, within

_FRAMES = 6
# From this rate on, KNN samples every frame and so gives cv2's very masks.
_CHECKED_RATE, _TIMED_RATE = 0.25, 0.005


def spiral(rows: int, cols: int) -> HostArray:
    """One line that winds from the rim to the middle, a pixel apart from itself."""
    down, across = np.ogrid[:rows, :cols]
    ring = np.minimum(np.minimum(down, rows - 1 - down), np.minimum(across, cols - 1 - across))
    # Each ring is opened below its first corner, and led on into the next.
    return ((ring % 2 == 0) ^ ((down == across + 1) & (ring == across))).astype(np.uint8)


def _lone_zeros(image: HostArray) -> HostArray:
    mask = np.ones_like(image)
    mask.flat[np.random.default_rng(0).integers(mask.size, size=20)] = 0
    return mask


_MASKS: dict[str, Callable[[HostArray], Any]] = {
    "photograph": lambda image: image > 110,
    "noise": lambda image: np.random.default_rng(0).integers(0, 2, image.shape),
    "spiral": lambda image: spiral(*image.shape),
    "full": np.ones_like,
    "lone zeros": _lone_zeros,
}


@dataclass(frozen=True)
class _MaskLayout(Layout):
    """Its kinds of images are the masks above, with "_" for a space."""

    def image(self, kind: str, number: int = 0) -> HostArray:
        make, gray = _MASKS[kind.replace("_", " ")], super().image("8U", number)
        return (np.stack([make(one[..., 0]) for one in gray])[..., None] if self.batch else make(gray)).astype(np.uint8)


def _mask_case(name: str, mask: str, call: Callable[[Any, Any], Any], judge: Judge = SAME, **options: Any) -> Case:
    case = image_case("regions", "", mask.replace(" ", "_"), lambda cv, _: lambda m: call(cv, m), judge, **options)

    def entry(library: Library, layout: Layout) -> Entry:
        return case.entries[OURS](library, _MaskLayout(**vars(layout)))

    return Case(case.group, f"{name}, {mask}", dict.fromkeys(case.entries, entry), has_layout=True)


def _each_image(result: Any) -> Any:
    counts, labels, *tables = result
    return zip(counts.tolist(), labels[..., 0], *tables, strict=True)


def _background_case(kind: str) -> Case:
    def entry(library: Library, layout: Layout) -> Entry:
        create = f"createBackgroundSubtractor{kind}"
        frames = [layout.image("8UC3").copy() for _ in range(_FRAMES)]
        for number, frame in enumerate(frames):  # a band of another colour moves across
            np.array_split(frame, 2 * _FRAMES, axis=-2)[number][...] ^= 128
        is_split = layout.batch and library.name != OURS
        turns = [[placed(library, layout, one) for one in (frame if is_split else [frame])] for frame in frames]
        subtractor, rotation = getattr(library.module, create)(), itertools.cycle(turns)

        def judge(_: Any) -> str:
            ours, theirs = (getattr(cv, create)() for cv in (library.module, require_cv2("checking results")))
            for (given,), frame in zip(turns, frames, strict=True):
                actual = to_host(ours.apply(given, learningRate=_CHECKED_RATE))
                expected = [
                    theirs.apply(one, learningRate=_CHECKED_RATE) for one in frame.reshape(-1, *frame.shape[-3:])
                ]
            return SAME(actual, np.reshape(expected, actual.shape))

        def call() -> list[Any]:
            return [subtractor.apply(frame, learningRate=_TIMED_RATE) for frame in next(rotation)]

        return Entry(call, judge if library.name == OURS else None)

    # At 4K, cv2.UMat's KNN faults on NVIDIA's cards, which then fail every later case of the process.
    libraries = (OURS, CV2) if kind == "KNN" else (OURS, CV2, CV2_UMAT)
    return Case("regions", f"{kind} 8UC3", dict.fromkeys(libraries, entry), has_layout=True)


_ROUNDED, _PATHS = within(Tolerance(relative=3e-7)), within(Tolerance(relative=5e-5))

CASES = (
    *(
        _mask_case("connectedComponents", mask, lambda cv, image: cv.connectedComponents(image))
        for mask in ("photograph", "noise", "spiral", "full")
    ),
    _mask_case("connectedComponents 4", "noise", lambda cv, image: cv.connectedComponents(image, connectivity=4)),
    *(
        _mask_case("components' statistics", mask, lambda cv, m: cv.connectedComponentsWithStats(m), split=_each_image)
        for mask in ("photograph", "noise")
    ),
    *(
        _mask_case("distanceTransform precise", mask, lambda cv, m: cv.distanceTransform(m, cv.DIST_L2, 0), _ROUNDED)
        for mask in ("photograph", "lone zeros")
    ),
    _mask_case("distanceTransform L2 5", "photograph", lambda cv, m: cv.distanceTransform(m, cv.DIST_L2, 5), _PATHS),
    _mask_case("distanceTransform L1", "photograph", lambda cv, m: cv.distanceTransform(m, cv.DIST_L1, 3)),
    _background_case("MOG2"),
    _background_case("KNN"),
)
