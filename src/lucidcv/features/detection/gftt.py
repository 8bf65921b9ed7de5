"""Good features to track, as a function and as a detector."""

from __future__ import annotations

from typing import Any, overload

import numpy as np

from ...dispatch import Image, operation, read_image, read_mask
from ...umat import Array, UMat, is_absent
from ...umat.defaults import none_is_default, with_defaults
from ...umat.destination import deliver
from .feature2d import Feature2D, also_plural, detect_each, on_twin
from .gftt_stages import GfttSettings, find_good_features
from .keypoints import KeyPoints, keypoints_at
from .support import GFTT_DETECT, GOOD_FEATURES_TO_TRACK


@overload
def goodFeaturesToTrack(
    image: Array,
    maxCorners: int,
    qualityLevel: float,
    minDistance: float,
    corners: Array | None = None,
    mask: Array | None = None,
    blockSize: int = 3,
    useHarrisDetector: bool = False,
    k: float = 0.04,
) -> Array: ...
@overload
def goodFeaturesToTrack(
    image: Array,
    maxCorners: int,
    qualityLevel: float,
    minDistance: float,
    mask: Array | None,
    blockSize: int,
    gradientSize: int,
    corners: Array | None = None,
    useHarrisDetector: bool = False,
    k: float = 0.04,
) -> Array: ...
@operation(GOOD_FEATURES_TO_TRACK, replay=False)
def goodFeaturesToTrack(
    image: Array, maxCorners: int, qualityLevel: float, minDistance: float, *args: Any, **kwargs: Any
) -> Any:
    """The strongest corners that lie `minDistance` apart, as n x 1 x 2, or None. A batch gives a tuple of those."""
    mask_first = len(args) > 1 and isinstance(args[1], int | np.integer)
    bind = _mask_first if mask_first or "gradientSize" in kwargs else _corners_first
    corners, mask, rest = bind(*args, **kwargs)
    settings = GfttSettings(maxCorners, qualityLevel, minDistance, *rest)
    source = read_image(image, "image", allow_empty=is_absent(mask))
    found = [points for points, _ in corners_of_each(source, mask, settings)]
    if source.batched:
        return tuple(found)
    # A copy does not keep the room that all the candidates took.
    return None if found[0] is None else deliver(found[0].copy(), corners)


def corners_of_each(source: Image, mask: Any, settings: GfttSettings) -> list[tuple[Any, Any]]:
    """For each image, views of its corners and of their strengths, or None twice."""
    if not source.umat.size:
        return [(None, None)] * source.count
    chosen = read_mask(mask, source)
    found = find_good_features(source, None if chosen is None else chosen.umat, settings)
    return [
        (found.points[part], found.qualities[part, None]) if part.stop > part.start else (None, None)
        for part in found.parts()
    ]


@none_is_default
def _mask_first(
    mask: Any = None,
    blockSize: int = 3,
    gradientSize: int | None = 3,
    corners: Any = None,
    useHarrisDetector: bool = False,
    k: float = 0.04,
) -> tuple[Any, Any, tuple[int, int, bool, float]]:
    # cv2 requires gradientSize in this order, and so reads None as 0.
    return corners, mask, (blockSize, 0 if gradientSize is None else gradientSize, useHarrisDetector, k)


@none_is_default
def _corners_first(
    corners: Any = None, mask: Any = None, blockSize: int = 3, useHarrisDetector: bool = False, k: float = 0.04
) -> tuple[Any, Any, tuple[int, int, bool, float]]:
    return _mask_first(mask, blockSize, 3, corners, useHarrisDetector, k)


class GFTTDetector(Feature2D[GfttSettings]):
    """`goodFeaturesToTrack` as a detector."""

    __module__ = "lucidcv"
    _NAME = "GFTTDetector"
    _GETTERS = (
        *("getMaxFeatures", "getQualityLevel", "getMinDistance", "getBlockSize"),
        *("getGradientSize", "getHarrisDetector", "getK"),
    )

    @overload
    def __init__(
        self,
        maxCorners: int = 1000,
        qualityLevel: float = 0.01,
        minDistance: float = 1,
        blockSize: int = 3,
        useHarrisDetector: bool = False,
        k: float = 0.04,
    ) -> None: ...
    @overload
    def __init__(
        self,
        maxCorners: int = 1000,
        qualityLevel: float = 0.01,
        minDistance: float = 1,
        blockSize: int = 3,
        gradientSize: int = 3,
        useHarrisDetector: bool = False,
        k: float = 0.04,
    ) -> None: ...
    @none_is_default
    def __init__(
        self,
        maxCorners: int = 1000,
        qualityLevel: float = 0.01,
        minDistance: float = 1,
        blockSize: int = 3,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        # cv2 tries the order without gradientSize first, and there any whole number passes for a bool.
        is_k = len(args) < 2 or not isinstance(args[1], bool | np.bool_)
        if 0 < len(args) < 3 and is_k and "useHarrisDetector" not in kwargs:
            args = (3, *args)
        args, kwargs = with_defaults(GfttSettings, (maxCorners, qualityLevel, minDistance, blockSize, *args), kwargs)
        self._configure(GfttSettings, *args, **kwargs)

    @also_plural
    @operation(GFTT_DETECT, "GFTTDetector.detect", host=on_twin("detect"), replay=False)
    def detect(self, image: Any, mask: Any = None) -> Any:
        """The keypoints with the strongest first, or a tuple of those for a list or batch of images."""
        return detect_each(self._detect, image, mask)

    def _detect(self, image: Image, mask: UMat | None) -> list[KeyPoints]:
        found = find_good_features(image, mask, self._settings)
        return [
            keypoints_at(found.points[part].get()[:, 0], self.getBlockSize(), found.qualities[part].get())
            for part in found.parts()
        ]

    def getMaxFeatures(self) -> int:
        return self._settings.maxCorners

    def setMaxFeatures(self, maxFeatures: int) -> None:
        self._set(maxCorners=maxFeatures)

    def getQualityLevel(self) -> float:
        return self._settings.qualityLevel

    def setQualityLevel(self, qlevel: float) -> None:
        self._set(qualityLevel=qlevel)

    def getMinDistance(self) -> float:
        return self._settings.minDistance

    def setMinDistance(self, minDistance: float) -> None:
        self._set(minDistance=minDistance)

    def getBlockSize(self) -> int:
        return self._settings.blockSize

    def setBlockSize(self, blockSize: int) -> None:
        self._set(blockSize=blockSize)

    def getGradientSize(self) -> int:
        return self._settings.gradientSize

    def setGradientSize(self, gradientSize_: int) -> None:
        self._set(gradientSize=gradientSize_)

    def getHarrisDetector(self) -> bool:
        return bool(self._settings.useHarrisDetector)

    def setHarrisDetector(self, val: bool) -> None:
        self._set(useHarrisDetector=val)

    def getK(self) -> float:
        return self._settings.k

    def setK(self, k: float) -> None:
        self._set(k=k)


GFTTDetector_create = GFTTDetector
