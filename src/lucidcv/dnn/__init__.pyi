"""Network input. The rest of `cv2.dnn` passes through to cv2."""

# Written by stubs/generate.py from the source's annotations and docstrings. Change those, and run it again.
# mypy: disable-error-code="override, overload-overlap, overload-cannot-match"
# ruff: noqa
# fmt: off
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self, TypeAlias, overload

import cv2 as _cv2
from lucidcv.types import HostArray
from lucidcv.umat.array import UMatLike

_Array: TypeAlias = UMatLike | HostArray

from lucidcv.dnn.cv2_names import *
from lucidcv.dnn.params import Image2BlobParams as Image2BlobParams
from lucidcv.umat.array import UMat

DNN_PMODE_CROP_CENTER: int; DNN_PMODE_LETTERBOX: int; DNN_PMODE_NULL: int;

@overload
def blobFromImage(image: UMatLike, scalefactor: float = 1.0, size: Sequence[int] | None = None, mean: float | Sequence[float] = 0, swapRB: bool = False, crop: bool = False, ddepth: int = 5, interpolation: int = 1) -> UMat:
    """An NCHW blob of `(image - mean) * scalefactor`, stretched to `size` or with `crop` cut from the middle."""
@overload
def blobFromImage(image: HostArray, scalefactor: float = 1.0, size: Sequence[int] | None = None, mean: float | Sequence[float] = 0, swapRB: bool = False, crop: bool = False, ddepth: int = 5, interpolation: int = 1) -> HostArray: ...
@overload
def blobFromImageWithParams(image: UMatLike, blob: _Array | Image2BlobParams | None = None, param: Image2BlobParams | None = None) -> UMat:
    """A blob as `param` describes it, which may also stand in place of `blob`."""
@overload
def blobFromImageWithParams(image: HostArray, blob: UMatLike, param: Image2BlobParams | None = None) -> UMat: ...
@overload
def blobFromImageWithParams(image: HostArray, blob: HostArray | Image2BlobParams | None = None, param: Image2BlobParams | None = None) -> HostArray: ...
@overload
def blobFromImages(images: Sequence[UMatLike] | UMatLike, scalefactor: float = 1.0, size: Sequence[int] | None = None, mean: float | Sequence[float] = 0, swapRB: bool = False, crop: bool = False, ddepth: int = 5, interpolation: int = 1) -> UMat:
    """As blobFromImage, for a batch or a list of images. Without `size`, all take that of the first."""
@overload
def blobFromImages(images: Sequence[HostArray] | HostArray, scalefactor: float = 1.0, size: Sequence[int] | None = None, mean: float | Sequence[float] = 0, swapRB: bool = False, crop: bool = False, ddepth: int = 5, interpolation: int = 1) -> HostArray: ...
@overload
def blobFromImagesWithParams(images: Sequence[UMatLike] | UMatLike, blob: _Array | Image2BlobParams | None = None, param: Image2BlobParams | None = None) -> UMat:
    """As blobFromImageWithParams, for a batch or a list of images."""
@overload
def blobFromImagesWithParams(images: Sequence[HostArray] | HostArray, blob: UMatLike, param: Image2BlobParams | None = None) -> UMat: ...
@overload
def blobFromImagesWithParams(images: Sequence[HostArray] | HostArray, blob: HostArray | Image2BlobParams | None = None, param: Image2BlobParams | None = None) -> HostArray: ...
