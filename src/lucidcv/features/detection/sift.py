"""SIFT: blobs at every scale, described by the directions of the gradients around them."""

from __future__ import annotations

from functools import partial
from typing import Any, overload

from ...constants import CV_32F
from ...dispatch import Image, operation, read_image
from ...dispatch.arguments import flag
from ...dispatch.host import find_cv2
from ...errors import BadArgument, BadType
from ...umat import UMat
from ...umat.defaults import none_is_default, with_defaults
from ...umat.destination import deliver
from .atlas import as_batch
from .feature2d import Feature2D, also_plural, detect_each, is_batch, on_twin, one_each, read_gray, unzipped
from .keypoints import KeyPoints, no_keypoints, records_of
from .sift_stages import DESCRIPTOR_SIZE, SiftSettings, describe_records, find_features
from .support import SIFT_COMPUTE, SIFT_DETECT, SIFT_DETECT_AND_COMPUTE


class _CountsCv2s(type):
    """Makes cv2's own detector an instance of ours."""

    def __instancecheck__(cls, instance: object) -> bool:
        return super().__instancecheck__(instance) or (cls is SIFT and type(instance) is _cv2_class())


class SIFT(Feature2D[SiftSettings], metaclass=_CountsCv2s):
    """Finds blobs at every scale, and describes each in 128 numbers whatever its rotation and size."""

    __module__ = "lucidcv"
    _NAME = "SIFT"
    _GETTERS = (
        *("getNFeatures", "getNOctaveLayers", "getContrastThreshold", "getEdgeThreshold", "getSigma"),
        "descriptorType",
    )

    @overload
    def __init__(
        self,
        nfeatures: int = 0,
        nOctaveLayers: int = 3,
        contrastThreshold: float = 0.04,
        edgeThreshold: float = 10.0,
        sigma: float = 1.6,
        enable_precise_upscale: bool = False,
    ) -> None: ...
    @overload
    def __init__(
        self,
        nfeatures: int = 0,
        nOctaveLayers: int = 3,
        contrastThreshold: float = 0.04,
        edgeThreshold: float = 10.0,
        sigma: float = 1.6,
        descriptorType: int = CV_32F,
        enable_precise_upscale: bool = False,
    ) -> None: ...
    def __init__(
        self,
        nfeatures: int = 0,
        nOctaveLayers: int = 3,
        contrastThreshold: float = 0.04,
        edgeThreshold: float = 10.0,
        sigma: float = 1.6,
        *last: Any,
        **named: Any,
    ) -> None:
        """After `sigma` comes `enable_precise_upscale`, or `descriptorType` and then that, as in cv2."""
        is_typed = len(last) + len(named) > 1 or "descriptorType" in named
        try:
            ending = _ending(*last, **named) if is_typed else _ending(CV_32F, *last, **named)
        except TypeError:
            raise BadType("SIFT: after sigma, it takes only descriptorType and enable_precise_upscale") from None
        first: tuple[Any, ...] = (nfeatures, nOctaveLayers, contrastThreshold, edgeThreshold, sigma)
        if is_typed:  # cv2's form with a type has no defaults, so None is 0 there
            first = tuple(0 if value is None else value for value in first)
        (_, *settings), _ = with_defaults(SIFT.__init__, (self, *first), {})
        self._configure(SiftSettings, *settings, *ending)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        """Makes this an instance of cv2's class too."""
        return _cv2_class() or type(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """The usual way would go by `__class__`."""
        return object.__new__, (type(self),), self.__getstate__()

    @also_plural
    @operation(SIFT_DETECT, "SIFT.detect", host=on_twin("detect"), replay=False)
    def detect(self, image: Any, mask: Any = None) -> Any:
        """The keypoints from left to right, or a tuple of those for a list or batch of images."""
        return detect_each(partial(self._find, described=False), image, _cropped(mask, image))

    @also_plural
    @operation(SIFT_COMPUTE, "SIFT.compute", host=on_twin("compute"), replay=False)
    def compute(self, image: Any, keypoints: Any, descriptors: Any = None) -> Any:
        """`keypoints`, all of them and in their order, and their descriptors."""
        if is_batch(image):
            pairs = zip(image, one_each(keypoints, len(image), "keypoints"), strict=True)
            return unzipped([self.compute(*pair) for pair in pairs])
        gray, records = read_gray(image), records_of(keypoints)
        if not gray.umat.size:
            return KeyPoints(records), None
        return KeyPoints(records), deliver(describe_records(gray, records, self._settings), descriptors)

    @operation(SIFT_DETECT_AND_COMPUTE, "SIFT.detectAndCompute", host=on_twin("detectAndCompute"), replay=False)
    def detectAndCompute(
        self, image: Any, mask: Any = None, descriptors: Any = None, useProvidedKeypoints: bool = False
    ) -> Any:
        """The keypoints and their descriptors, or a tuple of each for several images."""
        # As in cv2, where this call has no way to take them either.
        if flag(useProvidedKeypoints, "useProvidedKeypoints"):
            return self.compute(image, None)
        find = partial(self._find, described=True)
        found = detect_each(find, image, _cropped(mask, image), nothing=(no_keypoints(), None))
        if is_batch(image):
            return unzipped(found)
        keypoints, described = found
        if described is None:  # cv2 refuses it here, though not in `detect`
            raise BadArgument("image is empty; give an image with pixels")
        return keypoints, deliver(described, descriptors)

    def _find(self, images: Image, mask: UMat | None, *, described: bool) -> list[Any]:
        """One image after the other, as a single pyramid fills a device."""
        results: list[Any] = []
        masks = None if mask is None else as_batch(mask)
        for number, image in enumerate(as_batch(images.umat)):
            own_mask = None if masks is None else read_image(masks[number % len(masks)])
            records, descriptors = find_features(read_image(image), own_mask, self._settings, described=described)
            results.append((KeyPoints(records), descriptors) if described else KeyPoints(records))
        return results

    def descriptorSize(self) -> int:
        return DESCRIPTOR_SIZE

    def descriptorType(self) -> int:
        return self._settings.descriptorType

    def getNFeatures(self) -> int:
        return self._settings.nfeatures

    def setNFeatures(self, maxFeatures: int) -> None:
        self._set(nfeatures=maxFeatures)

    def getNOctaveLayers(self) -> int:
        return self._settings.nOctaveLayers

    def setNOctaveLayers(self, nOctaveLayers: int) -> None:
        self._set(nOctaveLayers=nOctaveLayers)

    def getContrastThreshold(self) -> float:
        return self._settings.contrastThreshold

    def setContrastThreshold(self, contrastThreshold: float) -> None:
        self._set(contrastThreshold=contrastThreshold)

    def getEdgeThreshold(self) -> float:
        return self._settings.edgeThreshold

    def setEdgeThreshold(self, edgeThreshold: float) -> None:
        self._set(edgeThreshold=edgeThreshold)

    def getSigma(self) -> float:
        return self._settings.sigma

    def setSigma(self, sigma: float) -> None:
        self._set(sigma=sigma)


SIFT_create = SIFT


def _cv2_class() -> Any:
    return getattr(find_cv2(), "SIFT", None)


@none_is_default
def _ending(descriptorType: int, enable_precise_upscale: bool = False) -> tuple[int, bool]:
    return descriptorType, enable_precise_upscale


def _cropped(mask: Any, image: Any) -> Any:
    """cv2's SIFT takes a mask that is larger than the image."""
    if getattr(mask, "ndim", 0) in (2, 3) and getattr(image, "ndim", 0) in (2, 3):
        return mask[: image.shape[0], : image.shape[1]]
    return mask
