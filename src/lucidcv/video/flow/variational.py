"""VariationalRefinement, which improves a dense flow."""

from __future__ import annotations

from functools import partial
from typing import Any

from ...core.elementwise import merge, split
from ...dispatch import Image, operation
from ...dispatch.algorithm import accessors, on_twin
from ...dispatch.arguments import real32, whole
from ...dispatch.images import as_image, check_alike
from ...umat import Array, UMat, as_umat, replayed
from ...umat.destination import deliver
from ..bases import DenseOpticalFlow
from .frames import as_output, read_field, read_frames, refusing_colour
from .refinement import Refinement, refined
from .support import REFINEMENT_CALC, REFINEMENT_CALC_UV

_accessors = partial(accessors, keyword="val")


class VariationalRefinement(DenseOpticalFlow):
    """Moves a flow towards one that keeps brightness and gradients constant, and is smooth."""

    _NAME = "VariationalRefinement"

    getFixedPointIterations, setFixedPointIterations = _accessors("FixedPointIterations", whole)
    getSorIterations, setSorIterations = _accessors("SorIterations", whole)
    getOmega, setOmega = _accessors("Omega", real32)
    getAlpha, setAlpha = _accessors("Alpha", real32)
    getDelta, setDelta = _accessors("Delta", real32)
    getGamma, setGamma = _accessors("Gamma", real32)
    getEpsilon, setEpsilon = _accessors("Epsilon", real32)

    def __init__(self) -> None:
        self._start_with(FixedPointIterations=5, SorIterations=5, Omega=1.6, Alpha=20, Delta=5, Gamma=10, Epsilon=0.001)

    @operation(REFINEMENT_CALC, "VariationalRefinement.calc", host=refusing_colour(on_twin("calc")), replay=False)
    def calc(self, I0: Array, I1: Array, flow: Array) -> Array:
        """Refine `flow` in place."""
        before, after = _read_frames(I0, I1)
        result = _refine(before.umat, after.umat, read_field(flow, "flow", before), self._refinement())
        return deliver(result, as_output(flow))

    @operation(
        REFINEMENT_CALC_UV, "VariationalRefinement.calcUV", host=refusing_colour(on_twin("calcUV")), replay=False
    )
    def calcUV(self, I0: Array, I1: Array, flow_u: Array, flow_v: Array) -> tuple[Array, Array]:
        """As `calc`, for a flow in two planes."""
        before, after = _read_frames(I0, I1)
        planes = {"flow_u": flow_u, "flow_v": flow_v}
        flow: Any = merge([as_image(read_field(plane, name, before, 1), name) for name, plane in planes.items()])
        across, down = map(as_umat, split(_refine(before.umat, after.umat, flow, self._refinement())))
        return deliver(across, as_output(flow_u)), deliver(down, as_output(flow_v))

    def _refinement(self) -> Refinement:
        counts = max(self.getFixedPointIterations(), 0), max(self.getSorIterations(), 0)
        weights = self.getAlpha(), self.getDelta(), self.getGamma()
        settings = Refinement(*counts, self.getOmega(), *weights, self.getEpsilon())
        settings.check()
        return settings


VariationalRefinement_create = VariationalRefinement


def _read_frames(first: Any, second: Any) -> tuple[Image, Image]:
    before, after = read_frames(REFINEMENT_CALC, I0=first, I1=second)
    check_alike(before, after, ("I0", "I1"))
    return before, after


@replayed
def _refine(before: UMat, after: UMat, flow: UMat, settings: Refinement) -> UMat:
    return refined(Image(before), Image(after), Image(flow), settings)
