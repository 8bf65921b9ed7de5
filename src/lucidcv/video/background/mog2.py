"""The background as a mixture of Gaussians for each pixel."""

from __future__ import annotations

from functools import partial
from typing import Any

from ...dispatch import Image
from ...dispatch.arguments import real, whole
from ...runtime import Source
from ...types import F32, DType
from . import support
from .settings import Setting, single
from .subtractor import SHARED_SETTINGS, BackgroundSubtractor, Model, apply_method

_MOG2 = Source(__file__, "mog2.cl")

_N_MIXTURES = Setting("NMixtures", "nmixtures", 5, partial(whole, low=1, high=255))
_BACKGROUND_RATIO = Setting("BackgroundRatio", "ratio", single(0.9, ""), single)
_VAR_THRESHOLD = Setting("VarThreshold", "varThreshold", 16.0, real)
_VAR_THRESHOLD_GEN = Setting("VarThresholdGen", "varThresholdGen", 9.0, single)
_VAR_INIT = Setting("VarInit", "varInit", 15.0, single)
_VAR_MIN = Setting("VarMin", "varMin", 4.0, single)
_VAR_MAX = Setting("VarMax", "varMax", 75.0, single)
_COMPLEXITY = Setting("ComplexityReductionThreshold", "ct", single(0.05, ""), single)


class BackgroundSubtractorMOG2(BackgroundSubtractor):
    """Tells what moves from a fixed camera's background. `createBackgroundSubtractorMOG2` makes one."""

    _NAME, _SIZE_SETTING = "BackgroundSubtractorMOG2", _N_MIXTURES.name
    _SETTINGS = (
        *SHARED_SETTINGS, _N_MIXTURES, _BACKGROUND_RATIO, _VAR_THRESHOLD, _VAR_THRESHOLD_GEN,
        _VAR_INIT, _VAR_MIN, _VAR_MAX, _COMPLEXITY,
    )  # fmt: skip

    apply = apply_method(_NAME, support.MOG2)
    getNMixtures, setNMixtures = _N_MIXTURES.accessors()
    getBackgroundRatio, setBackgroundRatio = _BACKGROUND_RATIO.accessors()
    getVarThreshold, setVarThreshold = _VAR_THRESHOLD.accessors()
    getVarThresholdGen, setVarThresholdGen = _VAR_THRESHOLD_GEN.accessors()
    getVarInit, setVarInit = _VAR_INIT.accessors()
    getVarMin, setVarMin = _VAR_MIN.accessors()
    getVarMax, setVarMax = _VAR_MAX.accessors()
    getComplexityReductionThreshold, setComplexityReductionThreshold = _COMPLEXITY.accessors()

    def __init__(self, history: int = 500, varThreshold: float = 16, detectShadows: bool = True) -> None:
        super().__init__(history, _VAR_THRESHOLD, varThreshold, detectShadows)

    def _fields_for(self, channels: int) -> tuple[int, DType]:
        return 1 + self.getNMixtures() * (2 + channels), F32

    def _learn(self, model: Model, frame: tuple[Any, ...], rate: float) -> None:
        rates = rate, rate * self.getComplexityReductionThreshold()
        thresholds = self.getVarThreshold(), self.getVarThresholdGen(), self.getBackgroundRatio()
        variances = self.getVarInit(), *sorted((self.getVarMin(), self.getVarMax())), 0
        settings = self.getNMixtures(), *rates, *thresholds, variances, *self._shadow_arguments()
        model.launch(_MOG2, "apply_mixture", frame, *settings)

    def _draw(self, model: Model, out: Image) -> None:
        model.launch(_MOG2, "draw_background", (out,), self.getNMixtures(), self.getBackgroundRatio())


def createBackgroundSubtractorMOG2(
    history: int = 500, varThreshold: float = 16, detectShadows: bool = True
) -> BackgroundSubtractorMOG2:
    """A subtractor that remembers about `history` frames. Foreground lies beyond `varThreshold` variances."""
    return BackgroundSubtractorMOG2(history, varThreshold, detectShadows)
