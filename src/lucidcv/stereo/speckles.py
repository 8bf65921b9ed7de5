"""filterSpeckles, which the matchers use too. See speckles.cl."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..dispatch import Image, operation, read_image
from ..dispatch.arguments import check_ordinary, real, whole
from ..errors import Unsupported
from ..integers import ceil_div
from ..runtime import Source, launch
from ..types import U8, U32
from ..umat import Array, empty
from ..umat.destination import deliver, fitting
from ..umat.writes import before_writing
from . import support

_SPECKLES = Source(__file__, "speckles.cl")

_SPAN = 32
_WORDS_OF_SPAN = 4


@operation(support.FILTER_SPECKLES)
def filterSpeckles(
    img: Array, newVal: float, maxSpeckleSize: int, maxDiff: float, buf: Array | None = None
) -> tuple[Array, Array]:
    """Paint `newVal` over each region of up to `maxSpeckleSize` pixels, in place.

    Neighbours belong to one region if they differ by at most `maxDiff`. `buf` is given back unused.
    """
    image, most_pixels = read_image(img, "img"), whole(maxSpeckleSize, "maxSpeckleSize")
    numbers = real(newVal, "newVal"), real(maxDiff, "maxDiff")
    check_ordinary(numbers, "newVal or maxDiff")
    blank, most_step = map(round, numbers)
    fitting(buf, (), U8)  # refuses what is no array
    if most_pixels > 0:
        # A plain array may be read where it lies, but must not be written there.
        image = image if image.umat is img else Image(image.umat.copy())
        before_writing(image.umat)
        paint_speckles(image, blank, most_pixels, most_step)
    return deliver(image.umat, img), buf  # type: ignore[return-value]


def paint_speckles(image: Image, blank: int, most_pixels: int, most_step: int) -> None:
    limits = np.iinfo(image.dtype)
    # Beyond these, cv2's result depends on whether it was built with IPP.
    if not all(limits.min <= number <= limits.max for number in (blank, most_step)):
        raise Unsupported(f"the device takes a value and a range for speckles that {image.dtype} can hold")
    if image.rows * image.cols >= 2**32:
        raise Unsupported("the device filters speckles in images of fewer than 2^32 pixels")
    tuning, across = image.device.tuning, ceil_div(image.cols, _SPAN)
    spans = empty((image.count, image.rows, across, _WORDS_OF_SPAN), U32)
    parents, sizes = (empty((image.count, image.rows, image.cols), U32) for _ in range(2))

    def run(name: str, *arguments: Any) -> None:
        kernel = _SPECKLES.kernel(name, T=image.dtype, LANES=tuning.stereo_pixels)
        shared = spans, parents, sizes, image.cols, image.rows
        launch(kernel, (across, image.rows, image.count), *shared, *arguments, group=tuning.speckle_group)

    run("find_spans", image, blank, most_step)
    run("join_runs")
    run("count_regions", most_pixels)
    run("paint_speckles", most_pixels, image, blank)
