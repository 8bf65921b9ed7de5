"""How NPP does the cases on images that it has a function for.

NPP's conventions are not all cv2's, so each job names the call of cv2's that is nearest to NPP's, and is checked
loosely against that. NPP gets its best conditions: aligned rows, and its result and scratch memory made beforehand.
Its Canny is left out, as it keeps weak edges that touch no strong one.
"""

from __future__ import annotations

from collections.abc import Callable
from ctypes import c_double, c_float, c_uint8
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ...types import HostArray
from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import NPP, Absent, Library, host_cv2
from ..npp import CudaImage, Npp, Pair
from .images import Maker, calls, homography, resize_to_two_thirds, rotation

# Values of NPP's enums.
_LINEAR, _REPLICATE, _MASK_3X3, _MASK_5X5 = 2, 2, 200, 201
#: The mean error that passes, as a share of the right result's mean distance from its own mean.
_LOOSE = 0.1
_SQUARE = np.ones((5, 5), np.uint8)

Call = Callable[[], None]


class _Job(NamedTuple):
    kinds: str
    in_cv2: Maker
    #: Takes NPP, the layout, the result and then the images.
    bind: Callable[..., Call]


def _pixelwise(name: str, *rest: Any) -> Callable[..., Call]:
    def bind(npp: Npp, _: Layout, out: CudaImage, *images: CudaImage) -> Call:
        rows = [part for image in (*images, out) for part in (image, image.step)]
        return npp.bind(f"{name}_Ctx", *rows, images[0].size, *rest)

    return bind


def _filter(npp: Npp, name: str, out: CudaImage, image: CudaImage, *rest: Any) -> Call:
    return npp.bind(f"{name}_Ctx", image, image.step, image.size, Pair(), out, out.step, out.size, *rest)


def _warp(name: str, matrix_for: Callable[[Layout], HostArray]) -> Callable[..., Call]:
    def bind(npp: Npp, layout: Layout, out: CudaImage, image: CudaImage) -> Call:
        matrix = (c_double * 9)(*matrix_for(layout).flat)
        source = image, image.size, image.step, image.whole
        return npp.bind(f"{name}_8u_C3R_Ctx", *source, out, out.step, out.whole, matrix, _LINEAR)

    return bind


def _warp_in_cv2(matrix_for: Callable[[Layout], HostArray]) -> Maker:
    return lambda cv, layout: calls("warpPerspective", matrix_for(layout), (layout.cols, layout.rows))(cv, layout)


def _resize(npp: Npp, _: Layout, out: CudaImage, image: CudaImage) -> Call:
    sides = [part for one in (image, out) for part in (one, one.step, one.size, one.whole)]
    return npp.bind("Resize_8u_C3R_Ctx", *sides, _LINEAR)


def _gaussian_5(npp: Npp, _: Layout, out: CudaImage, image: CudaImage) -> Call:
    return _filter(npp, "FilterGaussBorder_8u_C3R", out, image, _MASK_5X5, _REPLICATE)


def _gaussian_21(npp: Npp, _: Layout, out: CudaImage, image: CudaImage) -> Call:
    weights = CudaImage(host_cv2().getGaussianKernel(21, 0).ravel().astype(np.float32))
    return _filter(npp, "FilterGaussAdvancedBorder_8u_C3R", out, image, 21, weights, _REPLICATE)


def _sobel(npp: Npp, _: Layout, out: CudaImage, image: CudaImage) -> Call:
    return _filter(npp, "FilterSobelVertBorder_8u16s_C1R", out, image, _MASK_3X3, _REPLICATE)


def _median(npp: Npp, _: Layout, out: CudaImage, image: CudaImage) -> Call:
    scratch = npp.scratch("FilterMedianBorderGetBufferSize_8u_C1R_Ctx", out.size, Pair(5, 5), after=(_REPLICATE,))
    return _filter(npp, "FilterMedianBorder_8u_C1R", out, image, Pair(5, 5), Pair(2, 2), scratch, _REPLICATE)


def _erode(npp: Npp, _: Layout, out: CudaImage, image: CudaImage) -> Call:
    element = CudaImage(_SQUARE.ravel())
    return _filter(npp, "ErodeBorder_8u_C1R", out, image, element, Pair(5, 5), Pair(2, 2), _REPLICATE)


def _binary(cv: Any, _: Layout) -> Callable[..., Any]:
    return lambda image: cv.threshold(image, 127, 255, cv.THRESH_BINARY)[1]


# Below 128 becomes 0, and above 127 becomes 255.
_THRESHOLDS = [(c_uint8 * 3)(value, value, value) for value in (128, 0, 127, 255)]
_GRAY_WEIGHTS = (c_float * 3)(0.114, 0.587, 0.299)
_JOBS = {
    "add 8UC3": _Job("8UC3 8UC3", calls("add"), _pixelwise("Add_8u_C3RSfs", 0)),
    "threshold 8UC3": _Job("8UC3", _binary, _pixelwise("Threshold_LTValGTVal_8u_C3R", *_THRESHOLDS)),
    "exp 32F": _Job("32F", calls("exp"), _pixelwise("Exp_32f_C1R")),
    "cvtColor BGR2GRAY": _Job(
        "8UC3", calls("cvtColor", "COLOR_BGR2GRAY"), _pixelwise("ColorToGray_8u_C3C1R", _GRAY_WEIGHTS)
    ),
    "cvtColor BGR2HSV": _Job("8UC3", calls("cvtColor", "COLOR_RGB2HSV_FULL"), _pixelwise("RGBToHSV_8u_C3R")),
    "resize to 2/3 8UC3": _Job("8UC3", resize_to_two_thirds, _resize),
    "warpAffine 8UC3": _Job("8UC3", _warp_in_cv2(rotation), _warp("WarpAffine", rotation)),
    "warpPerspective 8UC3": _Job("8UC3", _warp_in_cv2(homography), _warp("WarpPerspective", homography)),
    "GaussianBlur 5 8UC3": _Job("8UC3", calls("GaussianBlur", (5, 5), 0), _gaussian_5),
    "GaussianBlur 21 8UC3": _Job("8UC3", calls("GaussianBlur", (21, 21), 0), _gaussian_21),
    "Sobel 8U to 16S": _Job("8U", calls("Sobel", "CV_16S", 1, 0), _sobel),
    "medianBlur 5 8U": _Job("8U", calls("medianBlur", 5), _median),
    "erode 5x5 8U": _Job("8U", calls("erode", _SQUARE), _erode),
    "integral": _Job("8U", calls("integral"), _pixelwise("Integral_8u32s_C1R", 0)),
}


def beside_npp(case: Case) -> Case:
    """The case with an entry for NPP, if NPP can do it."""
    job = _JOBS.get(case.name)
    return replace(case, entries={**case.entries, NPP: partial(_entry, job)}) if job else case


def _entry(job: _Job, library: Library, layout: Layout) -> Entry:
    if layout.batch or layout.is_view:
        raise Absent("it is timed on whole, single images")
    images = [layout.image(kind, number) for number, kind in enumerate(job.kinds.split())]
    expected = job.in_cv2(host_cv2(), layout)(*images)
    out = library.put(np.zeros_like(expected))
    call = job.bind(library.module, layout, out, *map(library.put, images))
    return Entry(call, lambda _: roughly(out.get(), expected))


def roughly(actual: HostArray, expected: HostArray) -> str:
    """What is wrong with a result that may differ from cv2's in rounding, at its border and in a few pixels, or ""."""
    wanted = expected.astype(np.float32)
    error, spread = np.abs(actual - wanted).mean(), np.abs(wanted - wanted.mean()).mean()
    return "" if error <= _LOOSE * spread else f"its mean error is {error:.3g}, where the values spread by {spread:.3g}"
