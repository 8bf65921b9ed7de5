"""Each function at the arguments that programs usually give it, where no other group has that call."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ...constants import MORPH_ELLIPSE
from ...dispatch.support import RECORDS
from ...imgproc.filters import getStructuringElement
from ..case import Case
from ..layouts import Layout
from .images import ROUNDED, Judge, Maker, calls, image_case, rotation, same_warp, within

_SHARPEN = np.array([[0, -1, 0], [-1, 5, -1], [0, -1, 0]], np.float32)
_GAMMA = (255 * (np.arange(256) / 255) ** 0.6).astype(np.uint8)
_SEPIA = np.array([[0.131, 0.534, 0.272], [0.168, 0.686, 0.349], [0.189, 0.769, 0.393]], np.float32)
_TENT = np.array([1, 2, 3, 4, 3, 2, 1], np.float32) / 16


def _case(name: str, kinds: str, make: Maker, judge: Judge | None = None) -> Case:
    """`name` starts with the function's, whose record then gives the tolerance."""
    judge = judge or within(RECORDS[name.partition(" ")[0]].tolerance)
    return image_case("ordinary", f"{name} {kinds.split()[0]}", kinds, make, judge)


def _call(name: str, kinds: str, *arguments: Any, **keywords: Any) -> Case:
    """For a function that takes its images first."""
    return _case(name, kinds, calls(name.partition(" ")[0], *arguments, **keywords))


def _written(name: str, kinds: str, function: Callable[..., Any]) -> Case:
    """For any other call: `function` takes the module and then the images."""
    return _case(name, kinds, lambda cv, _: lambda *images: function(cv, *images))


def _resize(name: str, kinds: str, scale: float, interpolation: str) -> Case:
    return _call(f"resize {name}", kinds, None, None, scale, scale, interpolation)


def _warp(name: str, kinds: str, interpolation: str) -> Case:
    def make(cv: Any, layout: Layout) -> Callable[..., Any]:
        return calls("warpAffine", rotation(layout)[:2], (layout.cols, layout.rows), flags=interpolation)(cv, layout)

    return _case(f"warpAffine {name}", kinds, make, same_warp)


def _remap(cv: Any, layout: Layout) -> Callable[..., Any]:
    down, across = np.indices((layout.rows, layout.cols), np.float32)
    maps = across + 8 * np.sin(down / 50), down + 8 * np.sin(across / 50)
    host, device = maps, cache(lambda: [cv.UMat(one) for one in maps])
    return lambda image: cv.remap(image, *(host if isinstance(image, np.ndarray) else device()), cv.INTER_LINEAR)


def _clahe(cv: Any, _: Layout) -> Callable[..., Any]:
    apply: Callable[..., Any] = cv.createCLAHE(2.0, (8, 8)).apply
    return apply


def _ellipse(side: int) -> Any:
    return getStructuringElement(MORPH_ELLIPSE, (side, side))


_ELEMENTWISE = (
    *(_call(name, "8UC3 8UC3") for name in ("absdiff", "subtract", "max", "bitwise_and")),
    *(_call(name, "32F 32F") for name in ("multiply", "divide", "magnitude", "phase", "cartToPolar", "polarToCart")),
    *(_call(name, "32F") for name in ("sqrt", "log")),
    _call("bitwise_not", "8UC3"),
    _call("pow 2.2", "32F", 2.2),
    _call("compare", "8U 8U", "CMP_GT"),
    _call("inRange", "8UC3", (30, 40, 50), (180, 200, 220)),
    _call("LUT", "8UC3", _GAMMA),
    _call("transform", "8UC3", _SEPIA),
    _call("applyColorMap", "8U", "COLORMAP_JET"),
    _call("blendLinear", "8UC3 8UC3 32F 32F"),
    _written("bitwise_and masked", "8UC3 mask", lambda cv, image, mask: cv.bitwise_and(image, image, mask=mask)),
    _call("copyTo", "8UC3 mask"),
    # An accumulator is written in place, so these start a new one in each call.
    _written("accumulate after a copy", "8U 32F", lambda cv, a, b: cv.accumulate(a, cv.flip(b, 0))),
    _written(
        "accumulateWeighted after a copy", "8U 32F", lambda cv, a, b: cv.accumulateWeighted(a, cv.flip(b, 0), 0.05)
    ),
)
_REARRANGING = (
    _call("flip", "8UC3", 1),
    _call("rotate", "8UC3", "ROTATE_90_CLOCKWISE"),
    _call("transpose", "8U"),
    _call("split", "8UC3"),
    _call("extractChannel", "8UC3", 1),
    _call("copyMakeBorder", "8UC3", 16, 16, 16, 16, "BORDER_REFLECT_101"),
    _written("merge", "8U 8U 8U", lambda cv, *planes: cv.merge(planes)),
    _written("hconcat", "8UC3 8UC3", lambda cv, *images: cv.hconcat(images)),
    _written("vconcat", "8UC3 8UC3", lambda cv, *images: cv.vconcat(images)),
)
_STATISTICS = (
    _call("mean", "8UC3"),
    _call("meanStdDev", "8U"),
    _call("minMaxLoc", "8U"),
    _call("countNonZero", "mask"),
    _call("norm", "32F"),
    _call("PSNR", "8UC3 8UC3"),
    _call("moments", "mask"),
    _call("integral2", "8U"),
    _call("normalize to 0..255", "32F", None, 0, 255, "NORM_MINMAX", "CV_8U"),
    _call("reduce to a row", "8U", 0, "REDUCE_SUM", dtype="CV_32S"),
    _call("reduce to a column", "8U", 1, "REDUCE_SUM", dtype="CV_32S"),
    _written("calcHist", "8U", lambda cv, image: cv.calcHist([image], [0], None, [256], [0, 256])),
    _written("calcHist of two channels", "8UC3", lambda cv, a: cv.calcHist([a], [0, 1], None, [32, 32], [0, 256] * 2)),
    _written("threshold Otsu", "8U", lambda cv, image: cv.threshold(image, 0, 255, cv.THRESH_OTSU)),
    _call("adaptiveThreshold mean 11", "8U", 255, "ADAPTIVE_THRESH_MEAN_C", "THRESH_BINARY", 11, 2),
    _call("adaptiveThreshold Gaussian 31", "8U", 255, "ADAPTIVE_THRESH_GAUSSIAN_C", "THRESH_BINARY", 31, 15),
    _case("CLAHE.apply", "8U", _clahe),
)
_COLOURS = (
    *(
        _call(f"cvtColor {code}", "8UC3", f"COLOR_{code}")
        for code in ("BGR2RGB", "BGR2BGRA", "BGR2YCrCb", "BGR2Lab", "Lab2BGR")
    ),
    # cv2 rounds a row's last pixels differently from the others.
    _case("cvtColor HSV2BGR", "8UC3", calls("cvtColor", "COLOR_HSV2BGR"), ROUNDED),
    *(_call(f"cvtColor {code}", "8U", f"COLOR_{code}") for code in ("GRAY2BGR", "BayerBG2BGR")),
)
_FILTERS = (
    _call("blur 5", "8UC3", (5, 5)),
    _call("blur 31", "8U", (31, 31)),
    _call("GaussianBlur 5", "8U", (5, 5), 0),
    _call("GaussianBlur sigma 3", "32F", (0, 0), 3),
    *(_call(f"medianBlur {side}", kinds, side) for side, kinds in ((3, "8UC3"), (5, "8UC3"), (7, "8U"), (21, "8U"))),
    *(_call("bilateralFilter 9", kinds, 9, 75, 75) for kinds in ("8U", "8UC3")),
    _call("filter2D 3x3", "8UC3", -1, _SHARPEN),
    _call("sepFilter2D 7", "32F", -1, _TENT, _TENT),
    _call("Sobel to 64F", "8U", "CV_64F", 1, 0),
    _call("Scharr to 32F", "8U", "CV_32F", 1, 0),
    _call("Laplacian to 16S", "8U", "CV_16S"),
    _call("cornerHarris", "32F", 2, 3, 0.04),
    _call("cornerMinEigenVal", "8U", 3),
    _call("dilate 3x3 twice", "mask", None, iterations=2),
    *(_call(f"dilate ellipse {side}", "8U", _ellipse(side)) for side in (5, 15, 31)),
    _call("erode ellipse 7", "8UC3", _ellipse(7)),
    _call("erode 1x41", "8U", np.ones((1, 41), np.uint8)),
    _call("erode 41x1", "8U", np.ones((41, 1), np.uint8)),
    _call("morphologyEx open, ellipse 5", "mask", "MORPH_OPEN", _ellipse(5)),
    _call("morphologyEx top hat 15x15", "8U", "MORPH_TOPHAT", np.ones((15, 15), np.uint8)),
)
_GEOMETRY = (
    _call("pyrDown", "8UC3"),
    _call("pyrUp", "8U"),
    _resize("half, linear", "8UC3", 0.5, "INTER_LINEAR"),
    _resize("half, area", "8U", 0.5, "INTER_AREA"),
    _resize("to 0.3, area", "8UC3", 0.3, "INTER_AREA"),
    _resize("to 0.3, nearest", "8UC3", 0.3, "INTER_NEAREST"),
    _resize("to 1.5, cubic", "8UC3", 1.5, "INTER_CUBIC"),
    _resize("to 0.7, Lanczos", "8UC3", 0.7, "INTER_LANCZOS4"),
    _warp("linear", "8U", "INTER_LINEAR"),
    _warp("cubic", "8UC3", "INTER_CUBIC"),
    _warp("Lanczos", "8UC3", "INTER_LANCZOS4"),
    _case("remap", "8UC3", _remap, same_warp),
)
CASES = (*_ELEMENTWISE, *_REARRANGING, *_STATISTICS, *_COLOURS, *_FILTERS, *_GEOMETRY)
