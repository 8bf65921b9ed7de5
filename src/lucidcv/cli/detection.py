"""A photograph's features: as cv2's detectors give them, or as COLMAP reconstructs best from them."""

from __future__ import annotations

import os
from enum import StrEnum
from pathlib import Path
from typing import Any

import numpy as np

import lucidcv

from ..dispatch.host import require_cv2
from ..errors import DriverError, OutOfMemory
from ..features.detection.keypoints import records_of
from ..types import F32, U8, HostArray
from .console import complain
from .files.access import BadFile

# cv2's SIFT holds two pyramids for each layer, and five more. Each has floats of 4 bytes for 4 times the picture's
# pixels, and a third as many again in its smaller octaves.
_PYRAMID_BYTES_PER_PIXEL, _USUAL_LAYERS = 4 * 4 * 4 / 3, 3
# cv2's usual doubling of the picture moves every point by a quarter of a pixel. The lower threshold and a fourth layer
# gave more points than COLMAP's own features on each of three scenes: a building, a poster and a rendered yard.
_SIFT_FOR_COLMAP: dict[str, Any] = {"nOctaveLayers": 4, "contrastThreshold": 0.01, "enable_precise_upscale": True}
# COLMAP's own limit. In a larger picture SIFT spends its features on fine detail, which matches worst.
_LONGEST_SIFT_SIDE = 3200
# The Euclidean length of a SIFT descriptor that is stored as bytes.
_SIFT_NORM = 512
_ORB_SCALE_FACTOR = 1.2


class Detector(StrEnum):
    ORB = "orb"
    SIFT = "sift"


def shrunk_for_colmap(image: HostArray, detector: Detector) -> HostArray:
    scale = _LONGEST_SIFT_SIDE / max(image.shape)
    if detector is Detector.ORB or scale >= 1:
        return image
    cv2 = require_cv2("scaling a photograph")
    return cv2.resize(image, [max(round(side * scale), 1) for side in image.shape[::-1]], interpolation=cv2.INTER_AREA)


def detect(path: Path, image: HostArray, detector: Detector, count: int, on_host: bool) -> tuple[HostArray, HostArray]:
    """The points and the descriptors."""
    records, descriptors = _detect_and_compute(path, image, detector, on_host, nfeatures=count)
    return records["pt"], descriptors


def detect_for_colmap(
    path: Path, image: HostArray, detector: Detector, count: int, size: tuple[int, int]
) -> tuple[HostArray, HostArray]:
    """As `detect`, with each point at its true place in the picture of `size` that `image` was scaled from."""
    seen = np.array(image.shape[::-1], F32)
    if detector is Detector.SIFT:
        records, descriptors = _detect_and_compute(path, image, detector, nfeatures=count, **_SIFT_FOR_COLMAP)
        points, descriptors = records["pt"], _root_sift(descriptors)
    else:
        # ORB multiplies a level's pixel numbers by its nominal scale, although its size is rounded.
        records, descriptors = _detect_and_compute(
            path, image, detector, nfeatures=count, scaleFactor=_ORB_SCALE_FACTOR
        )
        scales = (float(F32.type(_ORB_SCALE_FACTOR)) ** records["octave"][:, None]).astype(F32)
        points, seen = records["pt"] / scales, np.rint(seen * (1 / scales))
    return ((points + 0.5) * (np.array(size) / seen) - 0.5).astype(F32), descriptors


def _root_sift(descriptors: HostArray) -> HostArray:
    """RootSIFT: the Euclidean distance then compares histograms as Hellinger's does, which matches better."""
    shares = descriptors / descriptors.sum(axis=1, keepdims=True, dtype=F32).clip(1)
    return np.rint(np.sqrt(shares) * _SIFT_NORM).clip(max=255).astype(U8)


def _detect_and_compute(
    path: Path, image: HostArray, detector: Detector, on_host: bool = False, **options: Any
) -> tuple[HostArray, HostArray]:
    name, cv2 = detector.name, require_cv2(detector.name)

    def run_in(library: Any) -> Any:
        return getattr(library, f"{name}_create")(**options).detectAndCompute(image, None)

    if detector is Detector.SIFT:
        pyramids = 2 * options.get("nOctaveLayers", _USUAL_LAYERS) + 5
        _check_memory(path, image.size * pyramids * _PYRAMID_BYTES_PER_PIXEL)
    try:
        try:
            keypoints, descriptors = run_in(cv2 if on_host else lucidcv)
        except (OutOfMemory, DriverError) as failure:  # some drivers run out only when a kernel starts
            complain(f"{path}: finding its features on the host, as the device could not ({failure})")
            keypoints, descriptors = run_in(cv2)
    except (cv2.error, MemoryError) as failure:
        cause = getattr(failure, "err", None) or str(failure) or "out of memory"
        raise BadFile(path, f"{name} fails on it ({cause}); scale it down") from failure
    # SIFT's floats are whole numbers below 256.
    return records_of(keypoints), np.empty((0, 0), U8) if descriptors is None else descriptors.astype(U8, copy=False)


def _check_memory(path: Path, needed: float) -> None:
    """Linux grants memory that it does not have, and then kills the process without a word."""
    if hasattr(os, "sysconf") and needed > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") > 0:
        raise BadFile(path, f"SIFT needs {needed / 1e9:.1f} GB for it, more than this machine has; scale it down")
