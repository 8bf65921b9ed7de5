"""The background as past samples of each pixel."""

from __future__ import annotations

import math
from functools import partial
from typing import Any, NamedTuple

from ...dispatch import Image
from ...dispatch.algorithm import accessors
from ...dispatch.arguments import real32, whole
from ...dispatch.naming import named
from ...integers import INT_MAX
from ...runtime import Source
from ...types import U16, U32, U64, DType
from . import support
from .apply import apply_method
from .subtractor import BackgroundSubtractor, Model, threshold_or

_KNN = Source(__file__, "knn.cl")

#: By the channels: room for a byte of each, and one more.
_SAMPLE_TYPES = {1: U16, 2: U32, 3: U32, 4: U64}
#: Each ring reaches back to the frames whose weight, decaying at the learning rate, has fallen to this.
_RING_WEIGHTS = (0.7, 0.4, 0.1)


class _Ring(NamedTuple):
    """Where one of the rings stands in its period. See knn.cl."""

    frame: int
    #: The length that the period had when it began, among whose frames each pixel's turn is drawn.
    period: int
    draw: int

    def advanced(self, period: int) -> _Ring:
        if self.frame + 1 < period:
            return _Ring(self.frame + 1, self.period, self.draw)
        return _Ring(0, period, (self.draw + len(_RING_WEIGHTS)) % 2**32)


_FIRST_RINGS = tuple(_Ring(0, 1, draw) for draw in range(len(_RING_WEIGHTS)))


class BackgroundSubtractorKNN(BackgroundSubtractor):
    """Tells what moves from a fixed camera's background. `createBackgroundSubtractorKNN` makes one."""

    _NAME, _SIZE_SETTING = "BackgroundSubtractorKNN", "NSamples"

    apply = apply_method(_NAME, support.KNN)
    getNSamples, setNSamples = accessors("NSamples", partial(whole, low=1, high=255), "_nN")
    getkNNSamples, setkNNSamples = accessors("kNNSamples", whole, "_nkNN")
    getDist2Threshold, setDist2Threshold = accessors("Dist2Threshold", real32, "_dist2Threshold")

    @named
    def __init__(self, history: int = 500, dist2Threshold: float = 400.0, detectShadows: bool = True) -> None:
        threshold = threshold_or(400, dist2Threshold, "dist2Threshold")
        super().__init__(history, detectShadows, NSamples=7, kNNSamples=2, Dist2Threshold=threshold)

    def _fields_for(self, channels: int) -> tuple[int, DType]:
        return len(_RING_WEIGHTS) * (1 + self.getNSamples()), _SAMPLE_TYPES[channels]

    def _learn(self, model: Model, frame: tuple[Any, ...], rate: float) -> tuple[_Ring, ...]:
        rings, samples = model.progress or _FIRST_RINGS, self.getNSamples()
        schedule = zip(*rings, (0, 0, 0), strict=True)  # padded to vectors of four
        settings = samples, *schedule, self.getDist2Threshold(), self.getkNNSamples(), *self._shadow_arguments()
        model.launch(_KNN, "apply_neighbours", frame, *settings, SAMPLE=model.fields.dtype)
        return tuple(map(_Ring.advanced, rings, _periods(rate, samples)))

    def _draw(self, model: Model, out: Image) -> None:
        model.launch(_KNN, "draw_samples", (out,), self.getNSamples(), SAMPLE=model.fields.dtype)


@named
def createBackgroundSubtractorKNN(
    history: int = 500, dist2Threshold: float = 400.0, detectShadows: bool = True
) -> BackgroundSubtractorKNN:
    """A subtractor that remembers about `history` frames. A sample is near within a squared `dist2Threshold`."""
    return BackgroundSubtractorKNN(history, dist2Threshold, detectShadows)


def _periods(rate: float, samples: int) -> list[int]:
    """The frames between two samples of each ring. As in cv2, a rate of 0 samples every frame."""
    if not 0 < 1 - rate < 1:
        return [1] * len(_RING_WEIGHTS)
    periods, covered = [], 0
    for weight in _RING_WEIGHTS:
        reach = int(math.log(weight) / math.log(1 - rate)) + 1
        periods.append(min((reach - covered) // samples + 1, INT_MAX))
        covered = reach
    return periods
