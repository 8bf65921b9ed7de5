"""The background as a mixture of Gaussians for each pixel."""

from __future__ import annotations

from functools import partial
from typing import Any

from ...dispatch import Image
from ...dispatch.algorithm import accessors
from ...dispatch.arguments import real, real32, whole
from ...dispatch.naming import named
from ...runtime import Source
from ...types import F32, DType
from . import support
from .apply import apply_method
from .subtractor import BackgroundSubtractor, Model, threshold_or

_MOG2 = Source(__file__, "mog2.cl")


class BackgroundSubtractorMOG2(BackgroundSubtractor):
    """Tells what moves from a fixed camera's background. `createBackgroundSubtractorMOG2` makes one."""

    _NAME, _SIZE_SETTING = "BackgroundSubtractorMOG2", "NMixtures"

    apply = apply_method(_NAME, support.MOG2)
    getNMixtures, setNMixtures = accessors("NMixtures", partial(whole, low=1, high=255), "nmixtures")
    getBackgroundRatio, setBackgroundRatio = accessors("BackgroundRatio", real32, "ratio")
    getVarThreshold, setVarThreshold = accessors("VarThreshold", real)
    getVarThresholdGen, setVarThresholdGen = accessors("VarThresholdGen", real32)
    getVarInit, setVarInit = accessors("VarInit", real32)
    getVarMin, setVarMin = accessors("VarMin", real32)
    getVarMax, setVarMax = accessors("VarMax", real32)
    getComplexityReductionThreshold, setComplexityReductionThreshold = accessors(
        "ComplexityReductionThreshold", real32, "ct"
    )

    @named
    def __init__(self, history: int = 500, varThreshold: float = 16, detectShadows: bool = True) -> None:
        mixture = {"NMixtures": 5, "BackgroundRatio": 0.9, "ComplexityReductionThreshold": 0.05}
        thresholds = {"VarThreshold": threshold_or(16, varThreshold, "varThreshold"), "VarThresholdGen": 9}
        super().__init__(history, detectShadows, **mixture, **thresholds, VarInit=15, VarMin=4, VarMax=75)

    def _fields_for(self, channels: int) -> tuple[int, DType]:
        return 1 + self.getNMixtures() * (2 + channels), F32

    def _learn(self, model: Model, frame: tuple[Any, ...], rate: float) -> None:
        rates = rate, rate * self.getComplexityReductionThreshold()
        thresholds = self.getVarThreshold(), self.getVarThresholdGen(), self.getBackgroundRatio()
        variances = self.getVarInit(), *sorted((self.getVarMin(), self.getVarMax())), 0
        settings = self.getNMixtures(), *rates, *thresholds, variances, *self._shadow_arguments()
        model.launch(_MOG2, "apply_mixture", frame, *settings)

    def _draw(self, model: Model, out: Image) -> None:
        model.launch(_MOG2, "draw_means", (out,), self.getNMixtures(), self.getBackgroundRatio())


@named
def createBackgroundSubtractorMOG2(
    history: int = 500, varThreshold: float = 16, detectShadows: bool = True
) -> BackgroundSubtractorMOG2:
    """A subtractor that remembers about `history` frames. Foreground lies beyond `varThreshold` variances."""
    return BackgroundSubtractorMOG2(history, varThreshold, detectShadows)
