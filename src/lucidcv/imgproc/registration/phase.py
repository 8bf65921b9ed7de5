"""Phase correlation."""

from __future__ import annotations

from functools import partial
from operator import mul
from typing import Any

import numpy as np

from ...core.fourier.planes import backward, forward
from ...core.fourier.recipes import smooth_lengths
from ...core.fourier.spectra import Operation, combine, read_plane
from ...core.reductions.totals import extremes
from ...dispatch import Image, operation
from ...dispatch.images import check_alike
from ...runtime import Source, launch
from ...types import F64, HostArray
from ...umat import Array, Readback, UMat, empty, evaluate, is_absent
from . import support

_PEAK = Source(__file__, "peak.cl")

# The side of the square around the peak whose centre of mass is the shift.
_PATCH = 5
_OFFSETS = np.arange(_PATCH) - _PATCH // 2


@operation(support.PHASE_CORRELATE)
def phaseCorrelate(src1: Array, src2: Array, window: Array | None = None) -> tuple[tuple[float, float], float]:
    """How far `src2` is shifted against `src1`, as (x, y), and the share of the signal that agrees with that.

    Either may be a batch.
    """
    images = [read_plane(src1, "src1"), read_plane(src2, "src2")]
    longer = int(images[1].count > images[0].count)  # the other may be one image that serves this whole batch
    check_alike(images[longer], images[not longer], ("src2", "src1") if longer else ("src1", "src2"))
    batched = any(image.batched for image in images)
    if not is_absent(window):
        weights = read_plane(window, "window")
        check_alike(images[longer], weights, ("src2" if longer else "src1", "window"))
        images = [Image(evaluate(mul, _as_batch(image), _as_batch(weights))) for image in images]

    rows, cols = (smooth_lengths(side)[0] for side in (images[0].rows, images[0].cols))
    first, second, surface = (image.output(rows=rows, cols=cols) for image in (*images, images[longer]))
    forward(images[0], first)
    forward(images[1], second)
    combine(Operation.PHASE, first, second, surface, conjugates=True)
    backward(surface, surface, centred=True)

    records, patches = extremes(surface, None), empty((surface.count, _PATCH**2 + 2), F64)
    kernel = _PEAK.kernel("around_peak", T=surface.dtype, SIDE=_PATCH)
    launch(kernel, patches.shape[::-1], surface, records, patches, cols, rows, records.shape[1], group=(32, 1))
    return Readback(patches, partial(_shifts, (cols, rows), batched))  # type: ignore[return-value]


def _as_batch(image: Image) -> UMat:
    return image.umat.reshape(image.count, image.rows, image.cols, 1)


@np.errstate(all="ignore")
def _shifts(size: tuple[int, int], batched: bool, patches: HostArray) -> tuple[Any, Any]:
    masses, peaks = patches[:, :-2].reshape(-1, _PATCH, _PATCH), patches[:, -2:]
    totals = masses.sum(axis=(1, 2))[:, None]
    moments = np.stack([masses.sum(axis=1), masses.sum(axis=2)], axis=1) @ _OFFSETS + peaks * totals
    shifts, responses = np.divide(size, 2) - moments / (totals + np.finfo(F64).eps), totals[:, 0] / (size[0] * size[1])
    return (shifts, responses) if batched else (tuple(shifts[0].tolist()), float(responses[0]))
