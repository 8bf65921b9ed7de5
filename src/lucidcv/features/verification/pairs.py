"""Verifies the matches of many pairs of pictures, many to a launch."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from typing import Any

from ...dispatch.naming import errors_of
from ...dispatch.support import RECORDS
from ...errors import NoDevice
from ...runtime import Device
from ...runtime.state import thread
from ...umat.calls import device_for
from .batches import Batch, Verified, batches_of
from .inputs import read_settings, view_reader
from .problem import USUAL
from .support import VERIFY_PAIRS

_NAME = "verify_pairs"

RECORDS[_NAME] = VERIFY_PAIRS


def verify_pairs(
    points: Sequence[Any],
    matches: Iterable[tuple[Sequence[int], Any]],
    *,
    cameras: Sequence[Any] | None = None,
    sizes: Sequence[Any] | None = None,
    threshold: float = USUAL.threshold,
    confidence: float = USUAL.confidence,
    max_iterations: int = USUAL.max_iterations,
    min_inliers: int = USUAL.min_inliers,
    seed: int = USUAL.seed,
) -> Iterator[Verified]:
    """Find each pair's fundamental matrix and homography by RANSAC, and yield `(i, j), geometry` in the given order.

    `points` has each picture's keypoints, and `matches` yields `(i, j), matches` as `match_pairs` does. `cameras`, the
    camera matrices, add the essential matrix, and `sizes` let watermarks be recognised. Pairs are read and verified a
    batch at a time, so memory does not grow with their number.
    """
    with errors_of(_NAME):
        settings = read_settings(threshold, confidence, max_iterations, min_inliers, seed)
        view_of = view_reader(points, cameras, sizes)
        return verify_batches(batches_of(matches, len(points), view_of, settings), device_or_host(points))


def device_or_host(*arrays: Any) -> Device | None:
    try:
        return device_for(arrays, {})[0]
    except NoDevice:
        return None


def verify_batches(batches: Iterable[Batch], device: Device | None) -> Iterator[Verified]:
    with errors_of(_NAME):
        for batch in batches:
            with recorder.call(_NAME, device.name) if (recorder := thread.profile) and device else nullcontext():
                verified = batch.verify(device)
            yield from verified
