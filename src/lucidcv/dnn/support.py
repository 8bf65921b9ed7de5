"""What the blob functions take, and how closely they follow cv2."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..constants import INTER_LINEAR
from ..dispatch import Example, Route, Support, Tolerance
from ..dispatch.support import IMAGE_DEPTHS, UP_TO_FOUR, Arguments
from ..types import F32, U8

_MEAN = (104, 117.5, 123, 9)
# Where resize may be a step from cv2's in an integer image, so may the blob.
_TYPES: dict[str, Any] = {"depths": [U8, F32], "channels": [3, 1, 4]}
# From about this many elements on, cv2's float copies no longer fit the caches, and each takes several times as long.
_LARGE_BLOB = 3_000_000


def _saves(call: Arguments) -> tuple[float, float]:
    """The time goes into the blob's elements, which may be far fewer than those of the images."""
    given = call["images"] if "images" in call else call["image"]
    images = given if isinstance(given, list | tuple) else [given]
    cols, rows = call["size"] or images[0].shape[1::-1]
    elements = len(images) * rows * cols * (images[0].shape[2] if images[0].ndim == 3 else 1)
    on_gpu, on_cpu = (3, 2) if elements > _LARGE_BLOB else (0.8, 0)
    share = elements / sum(image.size for image in images)
    return on_gpu * share, on_cpu * share


_ROUTE = Route(lambda call: call["interpolation"] == INTER_LINEAR and min(call["size"] or (1,)) > 0, _saves)


def _support(
    examples: Sequence[Example], channels: Sequence[int] | None = UP_TO_FOUR, route: Route | None = None
) -> Support:
    return Support(
        IMAGE_DEPTHS,
        channels,
        examples,
        modes="1 to 4 channels; stretch, crop, letterbox; NCHW, NHWC; 32F, 8U; resize's modes, with its tolerance",
        tolerance=Tolerance(relative=1e-6),
        differences=[
            "UMats give a UMat, and a batch `(n, h, w, c)` is taken wherever an image or a list is.",
            "Every layout takes 1 to 4 channels, and a letterbox is at least a pixel thick.",
        ],
        batches=False,
        route=route,
    )


def _letterbox(cv: Any, layout: int) -> Any:
    mode = cv.dnn.DNN_PMODE_LETTERBOX
    return cv.dnn.Image2BlobParams((0.5, 0.25, 2, 1), (48, 48), _MEAN, True, cv.CV_32F, layout, mode, (114, 7, 60.5))


BLOB_FROM_IMAGE = _support(
    [
        Example(lambda cv, s: cv.dnn.blobFromImage(s.image(), 1 / 255, (40, 30), _MEAN, swapRB=True), **_TYPES),
        Example(lambda cv, s: cv.dnn.blobFromImage(s.image(), size=(32, 32), crop=True, ddepth=cv.CV_8U), [U8], [3]),
        Example(lambda cv, s: cv.dnn.blobFromImage(s.image()), channels=[3, 1, 4]),
    ],
    route=_ROUTE,
)
BLOB_FROM_IMAGES = _support(
    [
        Example(
            lambda cv, s: cv.dnn.blobFromImages([s.image(), s.image(size=(31, 50))], 2, (40, 30), crop=True), **_TYPES
        )
    ],
    channels=None,  # the last of three axes is no channel here
    route=_ROUTE,
)
BLOB_FROM_IMAGE_WITH_PARAMS = _support(
    [Example(lambda cv, s: cv.dnn.blobFromImageWithParams(s.image(), _letterbox(cv, cv.DATA_LAYOUT_NCHW)), **_TYPES)]
)
BLOB_FROM_IMAGES_WITH_PARAMS = _support(
    [
        Example(
            lambda cv, s: cv.dnn.blobFromImagesWithParams(
                [s.image(), s.image(size=(31, 50))], param=_letterbox(cv, cv.DATA_LAYOUT_NHWC)
            ),
            [U8, F32],
            [3],
        )
    ],
    channels=None,
)
