"""One level of Farneback's method: the frames' polynomials, and the flow that explains how they differ.

Each step is our filters and a kernel of farneback.cl, or a single launch where a GPU's local memory holds its tile.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...constants import BORDER_REPLICATE
from ...dispatch import Image
from ...imgproc.filters import sepFilter2D
from ...integers import ceil_div
from ...runtime import Budget, Kernel, Plan, Source, constant, launch_planned
from ...types import F32, HostArray
from ...umat import UMat, empty
from .frames import new_field
from .rows import launch_on_rows

_ROWS = Source(__file__, "farneback.cl")
_TILES = Source(__file__, "farneback_tiles.cl")

#: The coefficients of a polynomial without its constant, and also the distinct terms of a pixel's equations.
_TERMS = 5
#: The side of a tile, its work-items, and the largest radius for which it beats the filters. Timed on an H100.
_TILE, _TILE_GROUP, _MOST_TILED_RADIUS = 32, 256, 8


def gaussian_weights(radius: int, sigma: float) -> HostArray:
    """Gaussian weights that add up to 1."""
    weights = np.exp(-((np.arange(-radius, radius + 1) / sigma) ** 2) / 2)
    return weights / weights.sum()


def fit_polynomials(frames: UMat, radius: int, sigma: float) -> Image:
    """A plane for each of the coefficients of x, y, x², y² and xy, and within that for each frame.

    Under Gaussian weights, 1, x and x² less its mean are orthogonal. So a least-squares fit is separable filters.
    """
    x, level = np.arange(-radius, radius + 1), gaussian_weights(radius, sigma)
    slope, curve = (level * basis / (level @ basis**2) for basis in (x, x**2 - level @ x**2))
    image, count = Image(frames), len(frames)
    planes = Image(empty((_TERMS * count, *frames.shape[1:]), F32))
    if _fits_tiles(image, radius, planes=4):
        _launch_tiles("fit_tiles", np.array([level, slope, curve]), image, planes)
        return planes
    for term, filters in enumerate([(slope, level), (level, slope), (curve, level), (level, curve), (slope, slope)]):
        sepFilter2D(frames, -1, *filters, planes.umat[term * count : (term + 1) * count], borderType=BORDER_REPLICATE)
    return planes


def improve_flow(flow: Image, polynomials: Image, window: HostArray, iterations: int) -> UMat:
    """Each iteration sets up every pixel's equations, averages them over its window and solves them.

    `flow` is overwritten, whether or not it ends up holding the result.
    """
    if _fits_tiles(flow, len(window) // 2, planes=_TERMS):
        spare = new_field(flow)
        for _ in range(iterations):
            _launch_tiles("iterate_tiles", window, flow, polynomials, spare)
            flow, spare = spare, flow
        return flow.umat
    equations, averaged = (Image(empty((_TERMS * flow.count, flow.rows, flow.cols, 1), F32)) for _ in range(2))
    items = flow.cols, flow.rows, flow.count
    for _ in range(iterations):
        launch_on_rows(_for_rows("set_up_equations"), items, flow, polynomials, equations, *items)
        sepFilter2D(equations.umat, -1, window, window, averaged.umat, borderType=BORDER_REPLICATE)
        launch_on_rows(_for_rows("solve_equations"), items, averaged, flow, *items)
    return flow.umat


def _for_rows(name: str) -> Callable[[int], Kernel]:
    return lambda lanes: _ROWS.kernel(name, LANES=lanes)


def _fits_tiles(image: Image, radius: int, planes: int) -> bool:
    span, device = _TILE + 2 * radius, image.device
    fits = planes * span * (span + 1) * F32.itemsize <= device.local_bytes
    return fits and radius <= _MOST_TILED_RADIUS and not device.cpu_shaped


def _launch_tiles(name: str, taps: HostArray, source: Image, *others: Any) -> None:
    args = source, *others, source.cols, source.rows, source.count, constant(taps.astype(F32))

    def planner(budget: Budget) -> Plan:
        group = min(budget.group, _TILE_GROUP)
        kernel = _TILES.kernel(name, LANES=1, TILE=_TILE, RADIUS=taps.shape[-1] // 2, GROUP_X=group)
        items = ceil_div(source.cols, _TILE) * group, ceil_div(source.rows, _TILE), source.count
        return Plan(kernel, items, (group, 1, 1), args)

    launch_planned(planner)
