"""ORB: oriented FAST corners with rotated binary descriptors."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ...constants import CV_8U, NORM_HAMMING, NORM_HAMMING2, ORB_HARRIS_SCORE
from ...dispatch import Image, operation
from ...dispatch.arguments import flag
from ...errors import BadArgument
from ...types import F32, HostArray
from ...umat import UMat
from ...umat.defaults import none_is_default
from ...umat.destination import deliver
from .feature2d import Feature2D, also_plural, detect_each, is_batch, on_twin, one_each, read_gray, unzipped
from .keypoints import KeyPoints, no_keypoints, records_of
from .orb_pattern import DESCRIPTOR_BYTES, LEARNED_PATCH
from .orb_stages import MOST_LEVELS, Features, OrbSettings, describe_records, find_features
from .support import ORB_COMPUTE, ORB_DETECT, ORB_DETECT_AND_COMPUTE


class ORB(Feature2D[OrbSettings]):
    """Finds corners at several scales, and describes each in 32 bytes whatever its rotation."""

    __module__ = "lucidcv"
    _NAME = "ORB"
    _GETTERS = (
        *("getMaxFeatures", "getScaleFactor", "getNLevels", "getEdgeThreshold", "getFirstLevel"),
        *("getWTA_K", "getScoreType", "getPatchSize", "getFastThreshold"),
    )

    @none_is_default
    def __init__(
        self,
        nfeatures: int = 500,
        scaleFactor: float = 1.2,
        nlevels: int = 8,
        edgeThreshold: int = 31,
        firstLevel: int = 0,
        WTA_K: int = 2,
        scoreType: int = ORB_HARRIS_SCORE,
        patchSize: int = LEARNED_PATCH,
        fastThreshold: int = 20,
    ) -> None:
        self._configure(
            OrbSettings,
            *(nfeatures, scaleFactor, nlevels, edgeThreshold, firstLevel, WTA_K, scoreType, patchSize, fastThreshold),
        )
        self._set(scaleFactor=float(F32.type(scaleFactor)))  # cv2's constructor rounds it, and its setter does not

    @also_plural
    @operation(ORB_DETECT, "ORB.detect", host=on_twin("detect"), replay=False)
    def detect(self, image: Any, mask: Any = None) -> Any:
        """The keypoints, by level and then in reading order, or a tuple of those for a list or batch of images."""
        return detect_each(self._keypoints, image, mask)

    @also_plural
    @operation(ORB_COMPUTE, "ORB.compute", host=on_twin("compute"), replay=False)
    def compute(self, image: Any, keypoints: Any, descriptors: Any = None) -> Any:
        """Those of `keypoints` that are clear of the edge, by level, and their descriptors."""
        if is_batch(image):
            pairs = zip(image, one_each(keypoints, len(image), "keypoints"), strict=True)
            return unzipped([self.compute(*pair) for pair in pairs])
        gray = read_gray(image)
        if not gray.umat.size:
            return KeyPoints(records_of(keypoints)), None
        records = _describable(records_of(keypoints), gray, self._settings.edgeThreshold)
        if not len(records):
            return no_keypoints(), None
        settings = replace(self._settings, nlevels=int(records["octave"][-1]) + 1)
        return _delivered((KeyPoints(records), describe_records(gray, records, settings)), descriptors)

    @operation(ORB_DETECT_AND_COMPUTE, "ORB.detectAndCompute", host=on_twin("detectAndCompute"), replay=False)
    def detectAndCompute(
        self, image: Any, mask: Any = None, descriptors: Any = None, useProvidedKeypoints: bool = False
    ) -> Any:
        """The keypoints and their descriptors, which are None if there are none, or a tuple of each for several."""
        # As in cv2, where this call has no way to take them either.
        if flag(useProvidedKeypoints, "useProvidedKeypoints"):
            return self.compute(image, None)
        find = partial(find_features, settings=self._settings, described=True)
        found = detect_each(find, image, mask, nothing=(no_keypoints(), None))
        return unzipped(found) if is_batch(image) else _delivered(found, descriptors)

    def _keypoints(self, image: Image, mask: UMat | None) -> list[KeyPoints]:
        return [keypoints for keypoints, _ in find_features(image, mask, self._settings, described=False)]

    def descriptorSize(self) -> int:
        return DESCRIPTOR_BYTES

    def descriptorType(self) -> int:
        return CV_8U

    def defaultNorm(self) -> int:
        return NORM_HAMMING if self._settings.WTA_K == 2 else NORM_HAMMING2

    def getMaxFeatures(self) -> int:
        return self._settings.nfeatures

    def setMaxFeatures(self, maxFeatures: int) -> None:
        self._set(nfeatures=maxFeatures)

    def getScaleFactor(self) -> float:
        return self._settings.scaleFactor

    def setScaleFactor(self, scaleFactor: float) -> None:
        self._set(scaleFactor=scaleFactor)

    def getNLevels(self) -> int:
        return self._settings.nlevels

    def setNLevels(self, nlevels: int) -> None:
        self._set(nlevels=nlevels)

    def getEdgeThreshold(self) -> int:
        return self._settings.edgeThreshold

    def setEdgeThreshold(self, edgeThreshold: int) -> None:
        self._set(edgeThreshold=edgeThreshold)

    def getFirstLevel(self) -> int:
        return self._settings.firstLevel

    def setFirstLevel(self, firstLevel: int) -> None:
        self._set(firstLevel=firstLevel)

    def getWTA_K(self) -> int:
        return self._settings.WTA_K

    def setWTA_K(self, wta_k: int) -> None:
        self._set(WTA_K=wta_k)

    def getScoreType(self) -> int:
        return self._settings.scoreType

    def setScoreType(self, scoreType: int) -> None:
        self._set(scoreType=scoreType)

    def getPatchSize(self) -> int:
        return self._settings.patchSize

    def setPatchSize(self, patchSize: int) -> None:
        self._set(patchSize=patchSize)

    def getFastThreshold(self) -> int:
        return self._settings.fastThreshold

    def setFastThreshold(self, fastThreshold: int) -> None:
        self._set(fastThreshold=fastThreshold)


ORB_create = ORB


def _describable(records: HostArray, image: Image, margin: int) -> HostArray:
    """Those that lie `margin` inside the image, sorted by level."""
    octaves = records["octave"]
    if len(records) and not 0 <= octaves.min() <= octaves.max() < MOST_LEVELS:
        raise BadArgument(
            f"a keypoint's octave must be a pyramid level from 0 to {MOST_LEVELS - 1}; "
            "SIFT packs other things there, so set its keypoints' octave to 0"
        )
    if not np.isfinite(records["angle"]).all():
        raise BadArgument("a keypoint's angle must be finite")
    pixels = np.rint(records["pt"])
    inside = (
        (pixels >= margin) & (pixels < (image.cols - margin, image.rows - margin)) if margin else np.isfinite(pixels)
    )
    kept = records[inside.all(axis=1)]
    return kept[np.argsort(kept["octave"], kind="stable")]


def _delivered(features: Features, dst: Any) -> Any:
    keypoints, descriptors = features
    return keypoints, None if descriptors is None else deliver(descriptors, dst)
