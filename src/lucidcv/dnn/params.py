"""Image2BlobParams, and where it puts an image within a blob."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..constants.depths import CV_8U, CV_32F
from ..constants.flags import DATA_LAYOUT_NCHW, DATA_LAYOUT_NHWC, INTER_LINEAR
from ..dispatch.arguments import one_of, optional_flag, pair, scalar, whole
from ..dispatch.host import require_cv2
from ..dispatch.naming import named
from ..errors import BadArgument, BadType
from ..imgproc.geometry.interpolation import read_interpolation
from ..imgproc.geometry.taps import Axis, stretched
from ..types import F32, S32, U8, DType, HostArray

DNN_PMODE_NULL = 0
DNN_PMODE_CROP_CENTER = 1
DNN_PMODE_LETTERBOX = 2

Scalar = float | Sequence[float]

_FIELDS = (
    "scalefactor",
    "size",
    "mean",
    "swapRB",
    "ddepth",
    "datalayout",
    "paddingmode",
    "borderValue",
    "interpolation",
)


class Image2BlobParams:
    """How images become a blob: `(resized image - mean) * scalefactor`, after any swap of red and blue.

    As in cv2, a bare number stands for the first channel alone and leaves the others 0, even as `scalefactor`.
    """

    __slots__ = _FIELDS

    @named
    def __init__(
        self,
        scalefactor: Scalar | None = (1.0, 1.0, 1.0, 1.0),
        size: Sequence[int] | None = (0, 0),
        mean: Scalar = 0,
        swapRB: bool = False,
        ddepth: int = CV_32F,
        datalayout: int = DATA_LAYOUT_NCHW,
        mode: int = DNN_PMODE_NULL,
        borderValue: Scalar = 0,
        interpolation: int = INTER_LINEAR,
    ) -> None:
        self.scalefactor: Scalar = 0 if scalefactor is None else scalefactor  # cv2 requires it beside any other
        self.size = size
        self.mean: Scalar = mean
        self.swapRB = swapRB
        self.ddepth = ddepth
        self.datalayout = datalayout
        self.paddingmode = mode
        self.borderValue: Scalar = borderValue
        self.interpolation = interpolation

    def __setattr__(self, name: str, value: Any) -> None:
        """As in cv2, a scalar reads back as four floats and the size as a tuple."""
        if name in ("scalefactor", "mean", "borderValue"):
            value = scalar(0 if value is None and name != "scalefactor" else value, name)
        elif name == "size":
            value = (0, 0) if value is None else pair(value, name)
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"<Image2BlobParams {', '.join(f'{name}={getattr(self, name)}' for name in _FIELDS)}>"

    @named
    def blobRectToImageRect(self, rBlob: Sequence[int], size: Sequence[int]) -> tuple[int, ...]:
        """A rectangle (x, y, width, height) in the blob as one in the image, which had `size`."""
        return tuple(self.blobRectsToImageRects([rBlob], size)[0].tolist())

    @named
    def blobRectsToImageRects(self, rBlob: Sequence[Sequence[int]], size: Sequence[int]) -> HostArray | tuple[Any, ...]:
        """Rectangles in the blob as rectangles in the image, which had `size`."""
        settings, size = read_settings(fields_of(self)), pair(size, "size", 1)
        if not len(rBlob):
            return ()
        rects = np.asarray(rBlob)
        if rects.shape[1:] != (4,) or rects.dtype.kind not in "iu":
            raise BadType(f"a rectangle must be four whole numbers, not {rBlob[0]!r}")
        rects, target = rects.reshape(-1, 2, 2).astype(F32), settings.size or size
        if settings.mode == DNN_PMODE_NULL or target == size:
            return (rects * np.array(size, F32) / np.array(target, F32)).astype(S32).reshape(-1, 4)
        zoom = settings.zoom(size, target)
        if settings.mode == DNN_PMODE_CROP_CENTER:
            corners = (rects[:, 0] + 0.5 * (np.array(size, F32) * zoom - np.array(target, F32)).astype(float)) / zoom
        else:
            corners = (rects[:, 0] - np.array([start for _, start in settings.place(size, target)], F32)) / zoom
        return np.hstack([corners, rects[:, 1] / zoom]).astype(S32)

    def _for_cv2(self) -> Any:
        params = require_cv2("the host to take over").dnn.Image2BlobParams()
        for name, value in zip(_FIELDS, fields_of(self), strict=True):
            if hasattr(params, name):  # older versions lack the last two
                setattr(params, name, value)
        return params


class Settings(NamedTuple):
    """An Image2BlobParams, checked."""

    scale: tuple[float, ...]
    size: tuple[int, int] | None
    mean: tuple[float, ...]
    swaps: bool
    dtype: DType
    is_planar: bool
    mode: int
    border_value: Any
    interpolation: int

    def zoom(self, size: tuple[int, int], target: tuple[int, int]) -> np.float32:
        """The magnification that fills the blob when cropping, or that fits it as a letterbox."""
        pick = max if self.mode == DNN_PMODE_CROP_CENTER else min
        return np.float32(pick(target[0] / size[0], target[1] / size[1]))

    def place(self, size: tuple[int, int], target: tuple[int, int]) -> list[tuple[Axis, int]]:
        """Across and down: how an image of `size` is resized, and where it then starts in a blob of `target`."""
        if self.mode == DNN_PMODE_NULL or size == target:
            return [(stretched(*sides), 0) for sides in zip(size, target, strict=True)]
        zoom = self.zoom(size, target)
        if self.mode == DNN_PMODE_CROP_CENTER:
            axes = [Axis(side, round(side * float(zoom)), float(zoom)) for side in size]
        else:
            axes = [stretched(side, max(int(np.float32(side) * zoom), 1)) for side in size]
        return [(axis, int((side - axis.result) / 2)) for axis, side in zip(axes, target, strict=True)]


def fields_of(param: Any) -> tuple[Any, ...]:
    """The fields of our Image2BlobParams or of cv2's, as plain values that can key a replay."""
    if not hasattr(param, "paddingmode"):
        raise BadType(f"param must be an Image2BlobParams, not {type(param).__name__}")
    return tuple([getattr(param if hasattr(param, name) else _DEFAULTS, name) for name in _FIELDS])


def read_settings(fields: Sequence[Any]) -> Settings:
    """Check the fields of an Image2BlobParams."""
    scale, size, mean, swaps, ddepth, layout, mode, border_value, interpolation = fields
    size = (0, 0) if size is None else pair(size, "size", 0)
    if min(size) == 0 < max(size):
        raise BadArgument(f"size must have both sides above 0, or be (0, 0) for the first image's, not {size}")
    settings = Settings(
        scalar(scale, "scalefactor"),
        size if max(size) else None,
        scalar(0 if mean is None else mean, "mean"),
        optional_flag(swaps, "swapRB"),
        one_of(ddepth, "ddepth", {CV_32F: F32, CV_8U: U8}, "CV_32F or CV_8U"),
        one_of(layout, "datalayout", {DATA_LAYOUT_NCHW: True, DATA_LAYOUT_NHWC: False}, "DATA_LAYOUT_NCHW or _NHWC"),
        whole(mode, "paddingmode", DNN_PMODE_NULL, DNN_PMODE_LETTERBOX),
        border_value,
        read_interpolation(interpolation),
    )
    if settings.dtype == U8 and (any(settings.mean) or set(settings.scale) != {1}):
        raise BadArgument("a CV_8U blob takes no mean and no scalefactor; leave them out, or use CV_32F")
    return settings


_DEFAULTS = Image2BlobParams()
