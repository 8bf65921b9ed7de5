"""Network input. The rest of `cv2.dnn` passes through to cv2."""

# Written by stubs/generate.py from the source's annotations and docstrings. Change those, and run it again.
# mypy: disable-error-code="override, overload-overlap, overload-cannot-match"
# ruff: noqa
# fmt: off
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self, overload

import cv2 as _cv2
from lucidcv.types import HostArray
from lucidcv.umat.array import UMatLike

from lucidcv.dnn.cv2_names import *
from lucidcv.dnn.params import Image2BlobParams as Image2BlobParams
from lucidcv.umat.array import UMat

DNN_PMODE_CROP_CENTER: int; DNN_PMODE_LETTERBOX: int; DNN_PMODE_NULL: int;

@overload
def blobFromImage(image: UMatLike, scalefactor: float = 1.0, size: Sequence[int] | None = None, mean: float | Sequence[float] = 0, swapRB: bool = False, crop: bool = False, ddepth: int = 5, interpolation: int = 1) -> UMat:
    """An NCHW blob of `(image - mean) * scalefactor`, stretched to `size` or with `crop` cut from the middle.

    Parameters:
        image: The image, as a UMat or a NumPy array.
        scalefactor: A factor that is applied after `mean` is subtracted.
        size: The blob's (width, height). None or zeros keep the image's.
        mean: What is subtracted from each channel.
        swapRB: Whether the first and third channels change places.
        crop: Whether the image keeps its proportions and loses its margins.
        ddepth: The blob's depth: CV_32F or CV_8U.
        interpolation: An INTER_ constant, such as INTER_LINEAR.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F).
        Channels: 1, 2, 3, 4.
        Modes: 1 to 4 channels; stretch, crop, letterbox; NCHW, NHWC; 32F, 8U; resize's modes, with its
          tolerance.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        - UMats give a UMat, and a batch `(n, h, w, c)` is taken wherever an image or a list is.
        - Every layout takes 1 to 4 channels, and a letterbox is at least a pixel thick.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def blobFromImage(image: HostArray, scalefactor: float = 1.0, size: Sequence[int] | None = None, mean: float | Sequence[float] = 0, swapRB: bool = False, crop: bool = False, ddepth: int = 5, interpolation: int = 1) -> HostArray: ...

@overload
def blobFromImageWithParams(image: UMatLike, blob: UMatLike | HostArray | Image2BlobParams | None = None, param: Image2BlobParams | None = None) -> UMat:
    """A blob as `param` describes it, which may also stand in place of `blob`.

    Parameters:
        image: The image, as a UMat or a NumPy array.
        blob: An array to write the result to. If it does not fit, a new one is returned.
        param: An Image2BlobParams.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F).
        Channels: 1, 2, 3, 4.
        Modes: 1 to 4 channels; stretch, crop, letterbox; NCHW, NHWC; 32F, 8U; resize's modes, with its
          tolerance.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        - UMats give a UMat, and a batch `(n, h, w, c)` is taken wherever an image or a list is.
        - Every layout takes 1 to 4 channels, and a letterbox is at least a pixel thick.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def blobFromImageWithParams(image: HostArray, blob: UMatLike, param: Image2BlobParams | None = None) -> UMat: ...
@overload
def blobFromImageWithParams(image: HostArray, blob: HostArray | Image2BlobParams | None = None, param: Image2BlobParams | None = None) -> HostArray: ...

@overload
def blobFromImages(images: Sequence[UMatLike] | UMatLike, scalefactor: float = 1.0, size: Sequence[int] | None = None, mean: float | Sequence[float] = 0, swapRB: bool = False, crop: bool = False, ddepth: int = 5, interpolation: int = 1) -> UMat:
    """As blobFromImage, for a batch or a list of images. Without `size`, all take that of the first.

    Parameters:
        images: A list of images.
        scalefactor: A factor that is applied after `mean` is subtracted.
        size: The blob's (width, height). None or zeros keep the image's.
        mean: What is subtracted from each channel.
        swapRB: Whether the first and third channels change places.
        crop: Whether the image keeps its proportions and loses its margins.
        ddepth: The blob's depth: CV_32F or CV_8U.
        interpolation: An INTER_ constant, such as INTER_LINEAR.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F).
        Channels: any number.
        Modes: 1 to 4 channels; stretch, crop, letterbox; NCHW, NHWC; 32F, 8U; resize's modes, with its
          tolerance.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        - UMats give a UMat, and a batch `(n, h, w, c)` is taken wherever an image or a list is.
        - Every layout takes 1 to 4 channels, and a letterbox is at least a pixel thick.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def blobFromImages(images: Sequence[HostArray] | HostArray, scalefactor: float = 1.0, size: Sequence[int] | None = None, mean: float | Sequence[float] = 0, swapRB: bool = False, crop: bool = False, ddepth: int = 5, interpolation: int = 1) -> HostArray: ...

@overload
def blobFromImagesWithParams(images: Sequence[UMatLike] | UMatLike, blob: UMatLike | HostArray | Image2BlobParams | None = None, param: Image2BlobParams | None = None) -> UMat:
    """As blobFromImageWithParams, for a batch or a list of images.

    Parameters:
        images: A list of images.
        blob: An array to write the result to. If it does not fit, a new one is returned.
        param: An Image2BlobParams.

    On the device:
        Depths: uint8 (8U), uint16 (16U), int16 (16S), float32 (32F).
        Channels: any number.
        Modes: 1 to 4 channels; stretch, crop, letterbox; NCHW, NHWC; 32F, 8U; resize's modes, with its
          tolerance.
        Other types and modes run in cv2 if it takes them, with a FallbackWarning.

    Tolerance:
        Results are identical to cv2's for integers, and within 1e-06 of the largest magnitude for floats.

    Differences from cv2:
        - UMats give a UMat, and a batch `(n, h, w, c)` is taken wherever an image or a list is.
        - Every layout takes 1 to 4 channels, and a letterbox is at least a pixel thick.
        A few hold throughout the library: see docs/differences.md.
    """
@overload
def blobFromImagesWithParams(images: Sequence[HostArray] | HostArray, blob: UMatLike, param: Image2BlobParams | None = None) -> UMat: ...
@overload
def blobFromImagesWithParams(images: Sequence[HostArray] | HostArray, blob: HostArray | Image2BlobParams | None = None, param: Image2BlobParams | None = None) -> HostArray: ...
