"""What the matching functions take, and the calls that compare them with cv2."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...dispatch import Example, Support, Tolerance
from ...dispatch.samples import Samples
from ...types import F32, U8, HostArray

_DEPTHS = (U8, F32)
_NORMS = "NORM_L1, NORM_L2, NORM_L2SQR; for 8U also NORM_HAMMING, NORM_HAMMING2"
_TOLERANCE = Tolerance(relative=1e-5)
_TRAIN_ROWS = 150


def _train(s: Samples) -> Any:
    return s.image(size=(s.cols, _TRAIN_ROWS))


def _mask(s: Samples) -> Any:
    return s.present(s.rng.integers(0, 2, (s.rows, _TRAIN_ROWS), U8))


def _table(s: Samples, matches: Any) -> tuple[HostArray, HostArray]:
    """The matches as arrays. Rows are compared only for bytes: floats that are nearly tied may swap."""
    places = [(m.queryIdx, m.imgIdx, m.trainIdx) if s.dtype == U8 else (m.queryIdx,) for m in matches]
    return np.array(places, np.int32), np.array([m.distance for m in matches], F32)


def _knn(cv: Any, s: Samples, norm: int, k: int, masked: bool = False) -> Any:
    rows = cv.BFMatcher(norm).knnMatch(s.image(), _train(s), k, _mask(s) if masked else None)
    return _table(s, [match for row in rows for match in row])


def _radius(cv: Any, s: Samples, norm: int, radius: float) -> Any:
    rows = cv.BFMatcher(norm).radiusMatch(s.image(), _train(s), radius)
    return _table(s, [match for row in rows for match in sorted(row, key=lambda m: (m.distance, m.trainIdx))])


def _few(cv: Any, s: Samples) -> Any:
    return _table(s, cv.BFMatcher(cv.NORM_L2).match(s.image(size=(s.cols, 2)), _train(s)))


def _all_distances(cv: Any, s: Samples) -> Any:
    """cv2 gives the whole matrix only in sorted rows."""
    k = 0 if hasattr(cv, "match_pairs") else _TRAIN_ROWS
    return np.sort(cv.batchDistance(s.image(), _train(s), cv.CV_32F, K=k)[0])


def _pairs(cv: Any, s: Samples, norm: int) -> Any:
    """With cv2, the loop that match_pairs replaces."""
    sets, pairs, ratio = [s.image(), _train(s)], [(0, 1), (1, 0)], 0.99
    if hasattr(cv, "match_pairs"):
        results = cv.match_pairs(sets, pairs, norm=norm, ratio=ratio, cross_check=True)
        return [_table(s, matches) for _, matches in results]
    tables = []
    for i, j in pairs:
        mutual = {m.queryIdx for m in cv.BFMatcher(norm, True).match(sets[i], sets[j])}
        rows = cv.BFMatcher(norm).knnMatch(sets[i], sets[j], 2)
        tables.append(_table(s, [m for m, n in rows if m.distance < ratio * n.distance and m.queryIdx in mutual]))
    return tables


MATCH = Support(
    _DEPTHS,
    (1,),
    [
        Example(_few, [F32]),
        Example(lambda cv, s: _table(s, cv.BFMatcher(cv.NORM_L2).match(s.image(), _train(s))), [F32]),
        Example(lambda cv, s: _table(s, cv.BFMatcher(cv.NORM_HAMMING, True).match(s.image(), _train(s))), [U8]),
    ],
    modes=f"{_NORMS}; masks, crossCheck, collections",
    tolerance=_TOLERANCE,
    differences=[
        "crossCheck honours a mask, and works over several train images.",
        "None stands for a set without rows, and an empty set gives an empty result.",
        "A row that holds NaN or infinity matches nothing.",
        "Images have no limit of 2^18 rows, and collections none of 8191 images.",
    ],
    batches=False,
)

KNN_MATCH = Support(
    _DEPTHS,
    (1,),
    [
        Example(lambda cv, s: _knn(cv, s, cv.NORM_L2, 2)),
        Example(lambda cv, s: _knn(cv, s, cv.NORM_L1, 5, masked=True), [F32]),
        Example(lambda cv, s: _knn(cv, s, cv.NORM_HAMMING2, 40), [U8]),
    ],
    modes=f"{_NORMS}; any k, masks, compactResult, collections",
    tolerance=_TOLERANCE,
    differences=["An image with fewer than k rows gives no invented matches."],
    batches=False,
)

RADIUS_MATCH = Support(
    _DEPTHS,
    (1,),
    [
        Example(lambda cv, s: _radius(cv, s, cv.NORM_HAMMING, 3.8 * s.cols), [U8]),
        Example(lambda cv, s: _radius(cv, s, cv.NORM_L2, 0.35 * s.cols**0.5), [F32]),
    ],
    modes=f"{_NORMS}; masks, compactResult, collections",
    tolerance=_TOLERANCE,
    differences=[
        "compactResult drops empty rows, where cv2 moves them to the end.",
        "Ties are ordered by image and row, masked pairs stay out even at an infinite radius, and a radius may be 0.",
    ],
    batches=False,
)

BATCH_DISTANCE = Support(
    _DEPTHS,
    (1,),
    [
        Example(lambda cv, s: cv.batchDistance(s.image(), _train(s), -1, normType=cv.NORM_HAMMING, K=3), [U8]),
        Example(_all_distances, [F32]),
    ],
    modes=f"{_NORMS}; any K, mask, update, crosscheck",
    tolerance=_TOLERANCE,
    differences=[
        "K=0 gives the whole distance matrix and None, where cv2's Python binding raises.",
        "Where the row is -1, the distance is always the type's largest value; cv2's crosscheck leaves stray values.",
        "The Hamming norms also give CV_32F, and crosscheck honours a mask.",
    ],
    batches=False,
)

MATCH_PAIRS = Support(
    _DEPTHS,
    (1,),
    [
        Example(lambda cv, s: _pairs(cv, s, cv.NORM_HAMMING), [U8]),
        Example(lambda cv, s: _pairs(cv, s, cv.NORM_L2), [F32]),
    ],
    modes=f"{_NORMS}; ratio test, cross-check",
    tolerance=_TOLERANCE,
    differences=["Not in cv2: it replaces a loop over BFMatcher."],
    batches=False,
)
