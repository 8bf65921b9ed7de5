"""VariationalRefinement, which improves a dense flow."""

from __future__ import annotations

from typing import Any

from ...core.elementwise import merge, split
from ...dispatch import Image, operation
from ...dispatch.arguments import whole
from ...errors import BadArgument
from ...umat import Array, UMat, replayed
from ...umat.destination import deliver
from ..algorithm import DenseOpticalFlow, accessors, real32
from .frames import as_output, read_field, read_frames
from .refinement import Refinement, refined
from .support import REFINEMENT_CALC, REFINEMENT_CALC_UV
from .twins import is_small, on_twin, small_frames_to_cv2


class VariationalRefinement(DenseOpticalFlow):
    """Moves a flow towards one that keeps brightness and gradients constant, and is smooth."""

    _NAME = "VariationalRefinement"

    getFixedPointIterations, setFixedPointIterations = accessors("FixedPointIterations", whole)
    getSorIterations, setSorIterations = accessors("SorIterations", whole)
    getOmega, setOmega = accessors("Omega", real32)
    getAlpha, setAlpha = accessors("Alpha", real32)
    getDelta, setDelta = accessors("Delta", real32)
    getGamma, setGamma = accessors("Gamma", real32)
    getEpsilon, setEpsilon = accessors("Epsilon", real32)

    def __init__(self) -> None:
        self._start_with(FixedPointIterations=5, SorIterations=5, Omega=1.6, Alpha=20, Delta=5, Gamma=10, Epsilon=0.001)

    @small_frames_to_cv2
    @operation(REFINEMENT_CALC, "VariationalRefinement.calc", host=on_twin("calc"), replay=False)
    def calc(self, I0: Array, I1: Array, flow: Array) -> Any:
        """Refine `flow` in place."""
        before, after = _read_frames(I0, I1)
        result = _refine(before.umat, after.umat, read_field(flow, "flow", before), self._refinement())
        return deliver(result, as_output(flow))

    @small_frames_to_cv2
    @operation(REFINEMENT_CALC_UV, "VariationalRefinement.calcUV", host=on_twin("calcUV"), replay=False)
    def calcUV(self, I0: Array, I1: Array, flow_u: Array, flow_v: Array) -> tuple[Any, Any]:
        """As `calc`, for a flow in two planes."""
        before, after = _read_frames(I0, I1)
        flow: Any = merge([read_field(flow_u, "flow_u", before, 1), read_field(flow_v, "flow_v", before, 1)])
        across, down = split(_refine(before.umat, after.umat, flow, self._refinement()))
        return deliver(across, as_output(flow_u)), deliver(down, as_output(flow_v))

    def _refinement(self) -> Refinement:
        counts = max(self.getFixedPointIterations(), 0), max(self.getSorIterations(), 0)
        weights = self.getAlpha(), self.getDelta(), self.getGamma()
        settings = Refinement(*counts, self.getOmega(), *weights, self.getEpsilon())
        settings.check()
        return settings

    def _suits_cv2(self, cols: int, rows: int) -> bool:
        return is_small(cols * rows, on_gpu=4000, on_cpu=30_000)


VariationalRefinement_create = VariationalRefinement.create


def _read_frames(first: Any, second: Any) -> tuple[Image, Image]:
    before, after = read_frames(REFINEMENT_CALC, I0=first, I1=second)
    if before.dtype != after.dtype:
        raise BadArgument(f"I0 is {before.dtype} and I1 {after.dtype}; give two of one type")
    return before, after


@replayed
def _refine(before: UMat, after: UMat, flow: UMat, settings: Refinement) -> UMat:
    return refined(Image(before), Image(after), Image(flow), settings)
