"""Verifies the matches of many pairs of pictures, many to a launch."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ...dispatch.naming import errors_of
from ...dispatch.support import RECORDS
from ...errors import NoDevice
from ...runtime import Device
from ...runtime.state import thread
from ...umat.calls import device_for
from .batches import Batch, Verified, batches_of
from .inputs import read_settings, view_reader
from .problem import USUAL, Fits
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
    """The device works on each batch while the host judges the one before it and reads the one after."""
    with errors_of(_NAME):
        waiting = iter(batches)
        if (batch := next(waiting, None)) is None:
            return
        wait = _start(batch, device)
        for following in waiting:
            fits = wait()  # first, as the download would queue behind the next launch
            wait = _start(following, device)
            yield from batch.judge(fits)
            batch = following
        yield from batch.judge(wait())


def _start(batch: Batch, device: Device | None) -> Callable[[], Fits | None]:
    if not ((recorder := thread.profile) and device):
        return batch.start(device)
    with recorder.call(_NAME, device.name):  # its row has the download too
        fits = batch.start(device)()
    return lambda: fits
