"""Dense optical flow by inverse search (DIS): patches descend to their matches, from coarse scales to fine ones."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...constants import (
    DISOPTICAL_FLOW_PRESET_FAST,
    DISOPTICAL_FLOW_PRESET_MEDIUM,
    DISOPTICAL_FLOW_PRESET_ULTRAFAST,
    INTER_AREA,
)
from ...dispatch import Image, operation, read_image
from ...dispatch.algorithm import accessors, on_twin, settings_in
from ...dispatch.arguments import flag, real32, whole
from ...dispatch.naming import named
from ...errors import BadArgument, Unsupported
from ...imgproc.geometry import resize
from ...types import U8
from ...umat import Array, UMat, empty, replayed
from ..bases import DenseOpticalFlow
from .frames import as_output, field_if_fitting, new_field, read_frames, refusing_colour, scaled_vectors
from .patches import Search, match_patches
from .refinement import Refinement, refined
from .support import DIS_CALC, LARGEST_PATCH, MOST_DESCENT_STEPS

#: The finest scale, the patches' stride, and the iterations of descent and of refinement.
_PRESETS = {
    DISOPTICAL_FLOW_PRESET_ULTRAFAST: (2, 4, 12, 0),
    DISOPTICAL_FLOW_PRESET_FAST: (2, 4, 16, 5),
    DISOPTICAL_FLOW_PRESET_MEDIUM: (1, 3, 25, 5),
}
#: If frames are too small for the finest scale, cv2 chooses by that scale a patch size and a number of finer scales.
_FOR_SMALL_FRAMES, _USUAL_FOR_SMALL_FRAMES = {3: (12, 4), 4: (12, 5)}, (8, 2)
_AUTOMATIC = -1
#: The settings of the refinement that cv2 does not let users change.
_SWEEPS, _OMEGA = 5, 1.6

_accessors = partial(accessors, keyword="val")


@dataclass(frozen=True)
class _Settings:
    coarsest: int
    finest: int
    search: Search
    refinement: Refinement


class DISOpticalFlow(DenseOpticalFlow):
    """Dense inverse search. Scale n is the frame halved n times."""

    _NAME = "DISOpticalFlow"

    getFinestScale, setFinestScale = _accessors("FinestScale", whole)
    getCoarsestScale, setCoarsestScale = _accessors("CoarsestScale", whole)
    getPatchSize, setPatchSize = _accessors("PatchSize", whole)
    getPatchStride, setPatchStride = _accessors("PatchStride", whole)
    getGradientDescentIterations, setGradientDescentIterations = _accessors("GradientDescentIterations", whole)
    getUseMeanNormalization, setUseMeanNormalization = _accessors("UseMeanNormalization", flag)
    getUseSpatialPropagation, setUseSpatialPropagation = _accessors("UseSpatialPropagation", flag)
    getVariationalRefinementIterations, setVariationalRefinementIterations = _accessors(
        "VariationalRefinementIterations", whole
    )
    getVariationalRefinementAlpha, setVariationalRefinementAlpha = _accessors("VariationalRefinementAlpha", real32)
    getVariationalRefinementDelta, setVariationalRefinementDelta = _accessors("VariationalRefinementDelta", real32)
    getVariationalRefinementGamma, setVariationalRefinementGamma = _accessors("VariationalRefinementGamma", real32)
    getVariationalRefinementEpsilon, setVariationalRefinementEpsilon = _accessors(
        "VariationalRefinementEpsilon", real32
    )

    @named
    def __init__(self, preset: int = DISOPTICAL_FLOW_PRESET_FAST) -> None:
        finest, stride, descent, refinement = _PRESETS.get(
            whole(preset, "preset"), _PRESETS[DISOPTICAL_FLOW_PRESET_FAST]
        )
        self._start_with(
            FinestScale=finest,
            CoarsestScale=_AUTOMATIC,
            PatchSize=8,
            PatchStride=stride,
            GradientDescentIterations=descent,
            UseMeanNormalization=True,
            UseSpatialPropagation=True,
            VariationalRefinementIterations=refinement,
            VariationalRefinementAlpha=20,
            VariationalRefinementDelta=5,
            VariationalRefinementGamma=10,
            VariationalRefinementEpsilon=0.01,
        )

    @operation(DIS_CALC, "DISOpticalFlow.calc", host=refusing_colour(on_twin("calc")), replay=False)
    def calc(self, I0: Array, I1: Array, flow: Array | None) -> Array:
        """How far each pixel of `I0` moves to its place in `I1`. A `flow` that fits is also tried as a first guess."""
        before, after = read_frames(DIS_CALC, I0=I0, I1=I1)
        settings = self._settings_for(before.cols, before.rows)
        small = _estimate(before.umat, after.umat, field_if_fitting(flow, "flow", before), settings)
        result = resize(small, (before.cols, before.rows), as_output(flow))
        # As in cv2, what was chosen for small frames stays.
        self._settings = self._settings | {"FinestScale": settings.finest, "PatchSize": settings.search.size}
        return result

    def _settings_for(self, cols: int, rows: int) -> _Settings:
        coarsest, finest, size = self._scales(cols, rows)
        stride, steps = whole(self.getPatchStride(), "the patch stride", 1), self.getGradientDescentIterations()
        if size > LARGEST_PATCH or steps > MOST_DESCENT_STEPS:
            raise Unsupported(
                f"the device takes patches of up to {LARGEST_PATCH} and {MOST_DESCENT_STEPS:,} steps of descent, "
                f"not {size} and {steps:,}"
            )
        search = Search(size, stride, max(steps, 0), self.getUseMeanNormalization(), self.getUseSpatialPropagation())
        terms = (self._settings[f"VariationalRefinement{name}"] for name in ("Alpha", "Delta", "Gamma", "Epsilon"))
        refinement = Refinement(max(self.getVariationalRefinementIterations(), 0), _SWEEPS, _OMEGA, *terms)
        refinement.check()
        return _Settings(coarsest, finest, search, refinement)

    def _scales(self, cols: int, rows: int) -> tuple[int, int, int]:
        """The coarsest and the finest scale, and the patch size, by cv2's rules."""
        size = whole(self.getPatchSize(), "the patch size", 1)
        finest = whole(self.getFinestScale(), "the finest scale", 0)
        wanted = whole(self.getCoarsestScale(), "the coarsest scale", _AUTOMATIC)
        # At the coarsest scale a patch spans about a quarter of the longer side, and still fits the shorter one.
        coarsest = min(int(math.log2(max(cols, rows) / (4 * size)) + 0.5), (min(cols, rows) // size).bit_length() - 1)
        coarsest = coarsest if wanted == _AUTOMATIC else min(coarsest, wanted)
        if 0 <= coarsest < finest:
            size, span = _FOR_SMALL_FRAMES.get(finest, _USUAL_FOR_SMALL_FRAMES)
            coarsest = max((2 * cols // (5 * size)).bit_length() - 1, 0)
            finest = max(coarsest - span, 0)
        if coarsest < 0 or min(cols, rows) >> coarsest < size:
            raise BadArgument(
                f"frames of {cols}x{rows} are too small or too narrow for patches of {size}; "
                "give larger ones, or set a lower finest scale or patch size"
            )
        return coarsest, finest, size

    def _keep(self, settings: dict[str, Any], twin: Any) -> None:
        """Keep what cv2 chose for small frames, but not the twin, which would try its first guess again next time."""
        self._settings = settings | settings_in(twin, {"FinestScale": None, "PatchSize": None})


DISOpticalFlow_create = DISOpticalFlow


@replayed
def _estimate(before: UMat, after: UMat, guess: UMat | None, settings: _Settings) -> UMat:
    """The flow at the finest scale, in the pixels of the frames."""
    frame = Image(before)
    count, cols, rows = frame.count, frame.cols >> settings.finest, frame.rows >> settings.finest
    pyramid: list[Any] = [empty((2 * count, rows, cols, 1), U8)]
    for half, source in ((pyramid[0][:count], before), (pyramid[0][count:], after)):
        resize(source.reshape(count, frame.rows, frame.cols, 1), (cols, rows), half, interpolation=INTER_AREA)
    for _ in range(settings.finest, settings.coarsest):
        cols, rows = cols // 2, rows // 2
        pyramid.append(resize(pyramid[-1], (cols, rows), interpolation=INTER_AREA))

    flow: Any = None
    for scale in range(settings.coarsest, settings.finest - 1, -1):
        frames = pyramid.pop()
        size = frames.shape[2], frames.shape[1]
        coarser, guessed = (None if field is None else read_image(resize(field, size)) for field in (flow, guess))
        dense = new_field(frame, size)
        match_patches(Image(frames), coarser, guessed, 0.5**scale, dense, settings.search)
        flow = dense.umat
        if settings.refinement.iterations:
            flow = refined(Image(frames[:count]), Image(frames[count:]), dense, settings.refinement)
    return scaled_vectors(flow, 2**settings.finest)
