"""Chooses among each pair's models by COLMAP's rules, and refuses those that chance would explain."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ...types import U8, HostArray
from .geometry import Configuration, TwoViewGeometry, unrelated
from .problem import (
    ESSENTIAL,
    FUNDAMENTAL,
    HOMOGRAPHY,
    SAMPLE_SIZES,
    Fits,
    Problem,
    Settings,
    View,
    camera_matrices,
    squared_errors,
)

# The shares of the fundamental matrix's inliers above which the cameras fit it, and a plane explains it.
_CALIBRATED_SHARE, _PLANAR_SHARE = 0.95, 0.8
# A watermark is this share of the inliers, shifted alike, within this share of the diagonal from the pictures' edges.
_WATERMARK_SHARE, _WATERMARK_BORDER = 0.7, 0.1
# So many inliers are beyond doubt, if they are at least this share of the matches, and at most this share of them
# would remain with swapped partners.
_SURE_COUNT, _SURE_SHARE = 64, 0.25
# How many matches are crossed with each other, and compared for repeats, to judge a doubtful model.
_MOST_CROSSED, _MOST_COMPARED = 48, 256


def choose_geometries(problems: Sequence[Problem], fits: Fits, settings: Settings) -> list[TwoViewGeometry]:
    """In arrays as far as it goes, as Python's time for a pair exceeds a GPU's."""
    totals = np.array([len(problem.matches) for problem in problems])
    spans = [slice(*span) for span in pairwise([0, *totals.cumsum().tolist()])]
    counts = np.where(fits.counts >= settings.min_inliers, fits.counts, 0)
    is_calibrated = counts[:, ESSENTIAL] > _CALIBRATED_SHARE * counts[:, FUNDAMENTAL]
    epipolar = np.where(is_calibrated, counts[:, ESSENTIAL], counts[:, FUNDAMENTAL])
    is_planar = counts[:, HOMOGRAPHY] > _PLANAR_SHARE * epipolar

    # The fundamental matrix fits any three matches beside a plane, so a small plane may convince where it does not.
    is_sure = counts >= np.maximum(_SURE_SHARE * totals[:, None], fits.swapped_counts / _SURE_SHARE).clip(_SURE_COUNT)
    best, standing = counts.argmax(axis=1), counts.copy()
    for number in np.flatnonzero(counts.any(axis=1) & ~is_sure[np.arange(len(best)), best]).tolist():
        while standing[number].any():
            model = best[number] = standing[number].argmax()
            inliers = np.flatnonzero(fits.flags[spans[number]] & (1 << model))
            if _beats_chance(problems[number], model, fits.matrices[number, model], inliers, settings):
                break
            standing[number, model] = 0

    masks = (fits.flags & (1 << best).astype(U8).repeat(totals)) != 0
    kinds = np.select(
        [~standing.any(axis=1), is_planar | (best == HOMOGRAPHY), is_calibrated],
        [Configuration.UNDEFINED, Configuration.PLANAR_OR_PANORAMIC, Configuration.CALIBRATED],
        Configuration.UNCALIBRATED,
    )
    may_be_shift = standing.any(axis=1) & (counts[:, HOMOGRAPHY] >= _WATERMARK_SHARE * counts.max(axis=1))
    for number in np.flatnonzero(may_be_shift).tolist():
        if _is_watermark(problems[number], masks[spans[number]], settings):
            kinds[number] = Configuration.WATERMARK
    by_number = {int(kind): kind for kind in Configuration}
    each = problems, kinds.tolist(), spans, *_matrices(problems, fits, counts > 0)
    return [
        TwoViewGeometry(by_number[kind], problem.matches, masks[span].copy(), fundamental, homography, essential)
        if kind
        else unrelated(problem.matches)
        for problem, kind, span, fundamental, homography, essential in zip(*each, strict=True)
    ]


def _matrices(problems: Sequence[Problem], fits: Fits, is_found: HostArray) -> list[list[HostArray | None]]:
    """A list for each model. A homography ends in 1, as cv2's does, and the others have the norm 1."""
    matrices, cameras = fits.matrices.copy(), camera_matrices(problems)
    matrices[:, ESSENTIAL] = cameras[:, 1].swapaxes(1, 2) @ matrices[:, ESSENTIAL] @ cameras[:, 0]
    scales = np.linalg.norm(matrices, axis=(2, 3))
    scales[:, HOMOGRAPHY] = matrices[:, HOMOGRAPHY, 2, 2]
    matrices /= np.where(scales == 0, 1, scales)[..., None, None]
    return [
        [of_model[number] if found else None for number, found in enumerate(founds)]
        for of_model, founds in zip(matrices.swapaxes(0, 1), is_found.T.tolist(), strict=True)
    ]


def _beats_chance(problem: Problem, model: int, matrix: HostArray, inliers: HostArray, settings: Settings) -> bool:
    """Whether a model has far more inliers than the same points would give it if they were matched at random.

    This is Moisan and Stival's number of false alarms, with the chance of an inlier measured, as points lie in clumps.
    """
    count, total = len(inliers), len(problem.matches)
    first, second = problem.ends(slice(None, None, total // _MOST_CROSSED + 1))
    agrees = squared_errors(model, matrix, first[:, None], second) <= settings.threshold**2
    chance = (np.count_nonzero(agrees) - agrees.trace() + 1) / (agrees.size - len(agrees) + 2)
    # Detectors find one spot several times, at other angles or scales, and that is no further evidence.
    ends = problem.ends(inliers[:_MOST_COMPARED])
    in_first, in_second = (abs(z[:, None] - z) <= settings.threshold for z in (e[:, 0] + 1j * e[:, 1] for e in ends))
    repeats = np.count_nonzero((in_first | in_second).argmax(axis=1) < np.arange(len(in_first)))
    size = SAMPLE_SIZES[model]
    hits, misses = count * (1 - repeats / len(in_first)) - size, total - count
    if hits <= max(chance * (hits + misses), 0):
        return False
    # The ways to deal the matches into a sample, its other inliers and the rest.
    ways = math.lgamma(size + hits + misses + 1) - sum(math.lgamma(part + 1) for part in (size, hits, misses))
    return bool(math.log(total) + ways + hits * math.log(chance) + misses * math.log1p(-chance) < 0)


def _is_watermark(problem: Problem, mask: HostArray, settings: Settings) -> bool:
    """A date or a logo matches between any two pictures that bear it."""
    if problem.first.size is None or problem.second.size is None:
        return False
    first, second = problem.ends(mask)
    if np.mean(_is_near_edge(problem.first, first) & _is_near_edge(problem.second, second)) < _WATERMARK_SHARE:
        return False
    shifts = second - first
    is_alike = np.linalg.norm(shifts - np.median(shifts, axis=0), axis=1) <= settings.threshold
    return bool(is_alike.mean() >= _WATERMARK_SHARE)


def _is_near_edge(view: View, points: HostArray) -> HostArray:
    assert view.size is not None
    border = _WATERMARK_BORDER * math.hypot(*view.size)
    return np.minimum(points, view.size - points).min(axis=1) < border
