"""Dense optical flow by Farneback's method, which compares quadratic polynomials fitted around each pixel."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...constants import INTER_AREA, OPTFLOW_FARNEBACK_GAUSSIAN, OPTFLOW_USE_INITIAL_FLOW
from ...dispatch import Image, operation
from ...dispatch.algorithm import accessors
from ...dispatch.arguments import flag, real, whole
from ...dispatch.host import fallback_to
from ...dispatch.naming import named
from ...errors import BadArgument, Unsupported
from ...expression.nodes import Node
from ...expression.ops import cast
from ...imgproc.filters import GaussianBlur
from ...imgproc.geometry import resize
from ...types import F32, HostArray
from ...umat import Array, UMat, empty, evaluate, replayed
from ...umat.destination import deliver
from ..bases import DenseOpticalFlow
from .frames import as_output, new_field, read_field, read_frames, refusing_colour, scaled_vectors
from .polynomials import fit_polynomials, gaussian_weights, improve_flow
from .support import FARNEBACK, MOST_ITERATIONS, POLY_RADII, POLY_SIGMAS, WINDOW_SIZES

_SMALLEST_SIDE = 32
# cv2's sigma for each pixel of a radius.
_SIGMA_PER_RADIUS = 0.3


@dataclass(frozen=True)
class _Settings:
    #: The size of each level as a share of the frame's, from the smallest to 1.
    scales: tuple[float, ...]
    pyr_scale: float
    winsize: int
    is_gaussian: bool
    iterations: int
    poly_n: int
    poly_sigma: float

    def __post_init__(self) -> None:
        for name, value, (low, high) in (
            ("winsize", self.winsize, WINDOW_SIZES),
            ("poly_n", self.poly_n, POLY_RADII),
            ("poly_sigma", self.poly_sigma, POLY_SIGMAS),
            ("the iterations of all levels", len(self.scales) * self.iterations, (0, MOST_ITERATIONS)),
        ):
            if not low <= value <= high:
                raise Unsupported(f"the device takes {name} from {low} to {high}, not {value}")


@operation(FARNEBACK, host=refusing_colour(fallback_to("calcOpticalFlowFarneback", batches=True)), replay=False)
def calcOpticalFlowFarneback(
    prev: Array,
    next: Array,
    flow: Array | None,
    pyr_scale: float,
    levels: int,
    winsize: int,
    iterations: int,
    poly_n: int,
    poly_sigma: float,
    flags: int,
) -> Array:
    """How far each pixel of `prev` moves to its place in `next`, across and down."""
    before, after = read_frames(FARNEBACK, prev=prev, next=next)
    if not (pyr_scale := real(pyr_scale, "pyr_scale")) < 1:
        raise BadArgument(f"pyr_scale must be below 1, not {pyr_scale}")
    flags, poly_n, poly_sigma = whole(flags, "flags"), whole(poly_n, "poly_n", 0), real(poly_sigma, "poly_sigma")
    settings = _Settings(
        _scales(before, pyr_scale, whole(levels, "levels")),
        pyr_scale,
        whole(winsize, "winsize", 0),
        bool(flags & OPTFLOW_FARNEBACK_GAUSSIAN),
        max(whole(iterations, "iterations"), 0),
        poly_n,
        poly_n * _SIGMA_PER_RADIUS if poly_sigma < np.finfo(F32).eps else poly_sigma,
    )
    initial = read_field(flow, "flow", before) if flags & OPTFLOW_USE_INITIAL_FLOW else None
    return deliver(_estimate(before.umat, after.umat, initial, settings), as_output(flow))


class FarnebackOpticalFlow(DenseOpticalFlow):
    """`calcOpticalFlowFarneback` with its settings kept. As in cv2's CPU code, `fastPyramids` changes nothing."""

    _NAME = "FarnebackOpticalFlow"
    _DEFAULT_NAME = f"DenseOpticalFlow.{_NAME}"

    getNumLevels, setNumLevels = accessors("NumLevels")
    getPyrScale, setPyrScale = accessors("PyrScale", real)
    getFastPyramids, setFastPyramids = accessors("FastPyramids", flag)
    getWinSize, setWinSize = accessors("WinSize")
    getNumIters, setNumIters = accessors("NumIters")
    getPolyN, setPolyN = accessors("PolyN")
    getPolySigma, setPolySigma = accessors("PolySigma", real)
    getFlags, setFlags = accessors("Flags")

    @named
    def __init__(
        self,
        numLevels: int = 5,
        pyrScale: float = 0.5,
        fastPyramids: bool = False,
        winSize: int = 13,
        numIters: int = 10,
        polyN: int = 5,
        polySigma: float = 1.1,
        flags: int = 0,
    ) -> None:
        pyramid = {"NumLevels": numLevels, "PyrScale": pyrScale, "FastPyramids": fastPyramids}
        self._start_with(**pyramid, WinSize=winSize, NumIters=numIters, PolyN=polyN, PolySigma=polySigma, Flags=flags)

    @named
    def calc(self, I0: Array, I1: Array, flow: Array | None) -> Array:
        """How far each pixel of `I0` moves to its place in `I1`, across and down."""
        names = "PyrScale", "NumLevels", "WinSize", "NumIters", "PolyN", "PolySigma", "Flags"
        return calcOpticalFlowFarneback(I0, I1, flow, *(self._settings[name] for name in names))


FarnebackOpticalFlow_create = FarnebackOpticalFlow


def _scales(frame: Image, pyr_scale: float, levels: int) -> tuple[float, ...]:
    scales = [1.0]
    while len(scales) <= levels and min(frame.cols, frame.rows) * (scales[-1] * pyr_scale) >= _SMALLEST_SIDE:
        scales.append(scales[-1] * pyr_scale)
        if len(scales) > MOST_ITERATIONS:
            raise Unsupported(f"the device takes up to {MOST_ITERATIONS} levels")
    return tuple(reversed(scales))


@replayed
def _estimate(before: UMat, after: UMat, initial: UMat | None, settings: _Settings) -> UMat:
    frame = Image(before)
    frames = empty((2 * frame.count, frame.rows, frame.cols, 1), F32)
    for half, source in ((frames[: frame.count], before), (frames[frame.count :], after)):
        evaluate(_as_float, source.reshape(half.shape), dst=half)

    flow: Any = None
    for scale in settings.scales:
        size = round(frame.cols * scale), round(frame.rows * scale)
        if flow is not None:
            flow = resize(scaled_vectors(flow, 1 / settings.pyr_scale), size)
        elif initial is not None:
            flow = scaled_vectors(resize(initial, size, interpolation=INTER_AREA), scale)
        else:
            flow = new_field(frame, size).umat
            flow[...] = 0
        if settings.iterations:
            polynomials = fit_polynomials(_shrunk(frames, scale, size), settings.poly_n, settings.poly_sigma)
            flow = improve_flow(Image(flow), polynomials, _window(settings), settings.iterations)
    return flow


def _as_float(pixel: Node) -> Node:
    return cast(pixel, F32)


def _shrunk(frames: UMat, scale: float, size: tuple[int, int]) -> Any:
    """Every level comes from the full frames, and even the largest is blurred."""
    sigma = (1 / scale - 1) / 2
    side = max(round(5 * sigma) | 1, 3)
    blurred = GaussianBlur(frames, (side, side), sigma)
    return blurred if scale == 1 else resize(blurred, size)


def _window(settings: _Settings) -> HostArray:
    """The weights along each axis. As in cv2, a box of an even size adds up winsize + 1 pixels."""
    radius = settings.winsize // 2
    if settings.is_gaussian:
        return gaussian_weights(radius, radius * _SIGMA_PER_RADIUS)
    return np.full(2 * radius + 1, 1 / settings.winsize)
