"""The fundamental matrix and the homography of a thousand pairs, from matches on the host to inliers there."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from ...features.verification.problem import USUAL
from ...runtime import current_device
from ...types import F32, F64, HostArray
from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import CV2, OURS, PYCOLMAP, Library

_PICTURES, _PARTNERS, _POINTS = 100, 10, 4000
_PAIRS = _PICTURES * _PARTNERS
_SIZE, _FOCAL, _NOISE = (1600, 1200), 1400, 0.7
_MATCH_COUNTS, _WRONG_SHARES = (100, 1500), (0.05, 0.55)
#: The peers, and lucidcv on a CPU, do so many pairs for each core, and their time is scaled to all.
_PAIRS_PER_CORE = 25
_LEAST_KEPT, _MOST_WRONG = 0.95, 0.05


class _Pair(NamedTuple):
    numbers: tuple[int, int]
    matches: HostArray
    is_true: HostArray


@cache
def _collection() -> tuple[list[HostArray], list[_Pair]]:
    """Cameras on a circle around a cloud of points, each matched with the next few."""
    rng = np.random.default_rng(0)
    cloud, points, pairs = rng.uniform(-1, 1, (_POINTS, 3)), [], []
    for first, angle in enumerate(np.linspace(0, 2 * np.pi, _PICTURES, endpoint=False)):
        cos, sin = np.cos(angle), np.sin(angle)
        seen = cloud @ np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]]) + (0, 0, 4)
        exact = _FOCAL * seen[:, :2] / seen[:, 2:] + np.divide(_SIZE, 2)
        points.append(rng.normal(exact, _NOISE).astype(F32))
        for second in range(first + 1, first + 1 + _PARTNERS):
            rows = np.sort(rng.permutation(_POINTS)[: rng.integers(*_MATCH_COUNTS)])
            is_true = rng.random(len(rows)) > rng.uniform(*_WRONG_SHARES)
            partners = np.where(is_true, rows, rng.integers(0, _POINTS, len(rows)))
            pairs.append(_Pair((first, second % _PICTURES), np.column_stack([rows, partners]).astype("i4"), is_true))
    return points, pairs


def _share() -> list[_Pair]:
    return _collection()[1][: _PAIRS_PER_CORE * (os.cpu_count() or 1)]


def _judge(pairs: Sequence[_Pair], masks: Sequence[HostArray]) -> str:
    is_true, is_kept = np.concatenate([pair.is_true for pair in pairs]), np.concatenate(masks).ravel() > 0
    kept, wrong = is_kept[is_true].mean(), is_kept[~is_true].mean()
    is_right = kept >= _LEAST_KEPT and wrong <= _MOST_WRONG
    return "" if is_right else f"kept {kept:.1%} of the true matches and {wrong:.1%} of the wrong ones"


def _ours(library: Library, _: Layout) -> Entry:
    points, pairs = _collection()
    pairs = _share() if current_device().kind == "cpu" else pairs
    matches = [(pair.numbers, pair.matches) for pair in pairs]
    return Entry(
        lambda: [geometry.mask for _, geometry in library.module.verify_pairs(points, matches)],
        partial(_judge, pairs),
        scale=_PAIRS / len(pairs),
    )


def _on_all_cores(verify: Callable[[_Pair], Any], mask_of: Callable[[_Pair, Any], HostArray]) -> Entry:
    pairs = _share()

    def call() -> list[Any]:
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            return list(threads.map(verify, pairs))

    return Entry(call, lambda found: _judge(pairs, list(map(mask_of, pairs, found))), scale=_PAIRS / len(pairs))


def _magsac(library: Library, _: Layout) -> Entry:
    cv2, points = library.module, _collection()[0]

    def verify(pair: _Pair) -> Any:
        ends = [points[number][rows] for number, rows in zip(pair.numbers, pair.matches.T, strict=True)]
        # With cv2's own bound on the homography's samples, which is lower than COLMAP's and takes less time.
        cv2.findHomography(*ends, cv2.USAC_MAGSAC, USUAL.threshold, confidence=USUAL.confidence)
        return cv2.findFundamentalMat(*ends, cv2.USAC_MAGSAC, USUAL.threshold, USUAL.confidence, USUAL.max_iterations)

    return _on_all_cores(verify, lambda _, found: found[1])


def _colmap(library: Library, _: Layout) -> Entry:
    pycolmap, points = library.module, [side.astype(F64) for side in _collection()[0]]
    # Without a known focal length, so that it too leaves out the essential matrix.
    camera = pycolmap.Camera(model="SIMPLE_PINHOLE", width=_SIZE[0], height=_SIZE[1], params=[_FOCAL, 0, 0])

    def verify(pair: _Pair) -> Any:
        first, second = (points[number] for number in pair.numbers)
        return pycolmap.estimate_two_view_geometry(camera, first, camera, second, pair.matches.view("u4"))

    return _on_all_cores(verify, lambda pair, found: np.isin(pair.matches[:, 0], found.inlier_matches[:, 0]))


CASES = (Case("verify", f"F and H of {_PAIRS:,} pairs", {OURS: _ours, CV2: _magsac, PYCOLMAP: _colmap}),)
