"""Fits the models of many pairs in one launch."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ...integers import ceil_div
from ...runtime import Source, alone, build_ahead, current_device, launch
from ...runtime.results import result_array
from ...types import F32, F64, S32, U8, HostArray
from ...umat import UMat, download, empty, upload
from .problem import ESSENTIAL, FARTHEST, FUNDAMENTAL, HOMOGRAPHY, MODELS, Fits, Problem, Settings, camera_matrices

_FIT_MODELS = Source(__file__, "ransac.cl").kernel("fit_models", FARTHEST=FARTHEST)
# A work-item for each sample of a round.
_MOST_ITEMS = 128
_BLOCK = 8
# Rough operations: for a sample, for each match that scores it, and for each match in all of a pair's refits.
_SOLVING, _SCORING, _REFITTING = 1500, 60, 20_000
_MOST_SCORED = 512


def expect_fitting() -> None:
    """For a caller that has other work to do first, as this kernel is slow to build."""
    build_ahead(alone(_FIT_MODELS))


def fit_on_device(problems: Sequence[Problem], settings: Settings) -> Callable[[], Fits]:
    """Start the search, and give what waits for it. Each problem has at least seven matches, all within its points."""
    firsts, seconds, matches = zip(*problems, strict=True)
    views = dict(zip(map(id, firsts + seconds), firsts + seconds, strict=True))
    starts = dict(zip(views, np.cumsum([0, *(len(view.points) for view in views.values())]).tolist(), strict=False))
    counts = np.fromiter(map(len, matches), int)
    blocks = -(-counts // _BLOCK)
    ends = counts.cumsum()
    places = [[starts[id(view)] for view in side] for side in (firsts, seconds)]
    jobs = np.column_stack([ends - counts, counts, blocks.cumsum() - blocks, *places]).astype(S32)
    rows = _uploaded(matches)
    points = _uploaded([view.points for view in views.values()])
    lenses = camera_matrices(problems)[..., [0, 1, 0, 1], [0, 1, 2, 2]].astype(F32, order="C")  # fx, fy, cx and cy

    fits, flags = empty((len(problems), len(MODELS), 16), F32), empty((len(rows),), U8)
    items, longest = min(current_device().tuning.cooperating_items, _MOST_ITEMS), int(counts.max())
    work = settings.max_iterations * (_SOLVING + _SCORING * min(longest, _MOST_SCORED)) + _REFITTING * longest
    launch(
        _FIT_MODELS,
        (1, len(problems)),  # which is rounded up to a whole group for each
        *(upload(jobs), upload(lenses), rows, points),
        empty((int(blocks.sum()), 4 * _BLOCK), F32),
        *(settings.threshold, math.log1p(-settings.confidence), settings.max_iterations, settings.seed, fits, flags),
        group=(items, 1),
        tiled=True,
        work=ceil_div(work, items),
    )
    return partial(_downloaded, fits, flags)


def _downloaded(fits: UMat, flags: UMat) -> Fits:
    found = download(fits).astype(F64)
    return Fits(_in_pixels(found), found[..., 9].astype(int), found[..., 10].astype(int), download(flags))


def _uploaded(pieces: Sequence[HostArray]) -> UMat:
    """They are joined in pinned memory, which spares fresh pages and a second copy."""
    joined = result_array(current_device(), (sum(map(len, pieces)), 2), pieces[0].dtype)
    return upload(np.concatenate(pieces, out=joined))


def _in_pixels(found: HostArray) -> HostArray:
    """The kernel's matrices, which are for centred and scaled coordinates."""
    centres, scales = found[:, 0, 11:15].reshape(-1, 2, 2), found[:, 0, 15, None]
    frames = np.zeros((len(found), 2, 3, 3))
    frames[..., 0, 0] = frames[..., 1, 1] = 1
    frames[..., :2, 2], frames[..., 2, 2] = -centres, 1 / scales
    matrices = found[..., :9].reshape(-1, len(MODELS), 3, 3) @ frames[:, :1]
    to_pixels = frames[:, 1].copy()  # the second frame's inverse
    to_pixels[:, :2, 2], to_pixels[:, 2, 2:] = centres[:, 1] * scales, scales
    matrices[:, HOMOGRAPHY] = to_pixels @ matrices[:, HOMOGRAPHY]
    epipolar = [FUNDAMENTAL, ESSENTIAL]
    matrices[:, epipolar] = frames[:, 1:].swapaxes(2, 3) @ matrices[:, epipolar]
    return matrices
