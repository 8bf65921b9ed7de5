"""distanceTransform."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...constants import CV_8U, CV_32F, DIST_C, DIST_L1, DIST_L2, DIST_MASK_3, DIST_MASK_5, DIST_MASK_PRECISE
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import one_of, whole
from ...errors import Unsupported
from ...integers import ceil_div, rounded_up
from ...runtime import Device, Source, launch, planned
from ...types import F32, S32, U8, U16, U32, DType
from ...umat import Array, empty
from . import support

_COLUMNS = Source(__file__, "column_distances.cl")
_ROWS = Source(__file__, "row_distances.cl")
_SWEEPS = Source(__file__, "path_sweeps.cl")

# Tuned on an H100. The fan-out is a multiple of the lanes.
_BAND_ROWS, _FAN_OUT, _SEARCH_GROUP = 32, 16, (16, 8, 1)
# The lanes of path_sweeps.cl, and the rows of its margins.
_SWEEP_LANES, _SWEEP_MARGINS = 16, 4


class _Metric(NamedTuple):
    """The costs of a path's steps, in whole `unit`s. A step of cost 0 is not used; the precise distance uses none."""

    straight: int
    diagonal: int
    knight: int = 0
    unit: float = 1.0

    def macros(self) -> dict[str, int]:
        return {"STRAIGHT": self.straight, "DIAGONAL": self.diagonal, "KNIGHT": self.knight}

    def endless(self, dtype: DType) -> float:
        """The distance that cv2 gives in an image without zeros."""
        if dtype == U8:
            return 255.0
        return float(np.finfo(F32).max) if self.straight else 2.0**16


def _in_fixed_point(*steps: float) -> _Metric:
    return _Metric(*(round(step * 2**16) for step in steps), unit=2**-16)  # type: ignore[misc]


_CITY_BLOCK, _CHESSBOARD, _PRECISE = _Metric(1, 2), _Metric(1, 1), _Metric(0, 0)
_MASKS = {
    DIST_MASK_PRECISE: _PRECISE,
    DIST_MASK_3: _in_fixed_point(0.955, 1.3693),
    DIST_MASK_5: _in_fixed_point(1, 1.4, 2.1969),
}


@operation(support.DISTANCE_TRANSFORM)
def distanceTransform(
    src: Array, distanceType: int, maskSize: int, dst: Array | None = None, dstType: int = CV_32F
) -> Array:
    """Each pixel's distance from the nearest zero. It is float32, unless `dstType` asks DIST_L1 for CV_8U."""
    kind, size = whole(distanceType, "distanceType"), whole(maskSize, "maskSize")
    if whole(dstType, "dstType") == CV_8U and kind == DIST_L1:
        metric, dtype = _CITY_BLOCK, U8
    else:
        metric, dtype = _metric_for(kind, size), F32
    image = read_image(src)
    if max(image.rows, image.cols) > support.LONGEST_SIDE:
        raise Unsupported(f"the device takes sides of up to {support.LONGEST_SIDE:,} pixels")
    out = image.output(dst, dtype=dtype)
    plan = _plan_sweeps if image.device.cpu_shaped and metric is not _PRECISE else _plan_search
    plan(image.device, metric, dtype)(image, out)
    return out.deliver()


def _metric_for(kind: int, size: int) -> _Metric:
    euclidean = one_of(size, "maskSize", _MASKS, "DIST_MASK_3, DIST_MASK_5 or DIST_MASK_PRECISE")
    metrics = {DIST_L1: _CITY_BLOCK, DIST_C: _CHESSBOARD, DIST_L2: euclidean}
    if euclidean is _PRECISE:  # cv2 takes any other type for DIST_L2 then
        return metrics.get(kind, euclidean)
    return one_of(kind, "distanceType", metrics, "DIST_L1, DIST_L2 or DIST_C")


@planned
def _plan_sweeps(_: Device, metric: _Metric, dtype: DType) -> Callable[[Image, Image], None]:
    kernel, endless = _SWEEPS.kernel("sweep_paths", **metric.macros(), D=dtype), metric.endless(dtype)

    def run(image: Image, out: Image) -> None:
        pitch = rounded_up(image.cols, _SWEEP_LANES) + 2 * _SWEEP_LANES
        costs = empty((image.count, image.rows + _SWEEP_MARGINS, pitch), U32)
        launch(
            kernel, (image.count,), image, image.cols, image.rows, costs, pitch, metric.unit, endless, out, group=(1,)
        )

    return run


@planned
def _plan_search(device: Device, metric: _Metric, dtype: DType) -> Callable[[Image, Image], None]:
    """First down the columns, and then along the rows."""
    lanes = device.tuning.pixel_lanes
    find_ends, down_columns = (_COLUMNS.kernel(name, LANES=lanes) for name in ("find_band_ends", "column_distances"))
    narrow, write = (
        _ROWS.kernel(name, **metric.macros(), D=dtype, LANES=lanes, FAN_OUT=_FAN_OUT)
        for name in ("find_nearest_columns", "write_distances")
    )
    endless = metric.endless(dtype)

    def run(image: Image, out: Image) -> None:
        count, cols, rows = image.count, image.cols, image.rows
        bands, pitch = ceil_div(rows, _BAND_ROWS), rounded_up(cols, lanes)
        ends = empty((count, bands, pitch), S32), empty((count, bands, pitch), S32)
        distances = empty((count, rows, pitch), U16)
        items, banded = (pitch // lanes, bands, count), (image, cols, rows, _BAND_ROWS, bands, pitch, *ends)
        launch(find_ends, items, *banded)
        launch(down_columns, items, *banded, distances)

        spacing, coarser, known = 1, (None, 0), (distances, pitch, cols, rows)
        while spacing * _FAN_OUT < cols:
            spacing *= _FAN_OUT
        while spacing > 1:
            points = rounded_up(ceil_div(cols, spacing), lanes)
            findings = empty((count, rows, points), U16), points
            launch(narrow, (points // lanes, rows, count), *known, *coarser, spacing, *findings, group=_SEARCH_GROUP)
            spacing, coarser = spacing // _FAN_OUT, findings
        launch(write, (pitch // lanes, rows, count), *known, *coarser, metric.unit, endless, out, group=_SEARCH_GROUP)

    return run
