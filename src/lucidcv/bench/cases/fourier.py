"""Fourier transforms and what is built on them. On NVIDIA's cards, those of PyTorch and CuPy are cuFFT."""

from __future__ import annotations

import importlib
import importlib.util
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ...dispatch import Tolerance
from ...dispatch.support import RECORDS
from ...runtime import current_device
from ...types import HostArray
from ..case import Case, Entry
from ..layouts import LAYOUTS, Layout
from ..libraries import TORCH, Absent, Library
from .images import image_case, within

_GROUP, _CUPY = "fourier", "cupy"
# The benchmark waits only for our own device, so an entry of CuPy's makes this many calls and waits itself.
_CUPY_CALLS = 50
_FILTER_SIDE, _TEMPLATE_SIDE = 101, 256
_CLOSE = within(Tolerance(relative=2e-6))


def _planes(layout: Layout) -> HostArray:
    image = layout.image("32F")
    return image[..., 0] if layout.batch else image


def _in_torch(library: Library, layout: Layout) -> Entry:
    return Entry(partial(library.module.fft.rfft2, library.put(_planes(layout))))


def _in_cupy(_: Library, layout: Layout) -> Entry:
    if current_device().vendor != "nvidia":
        raise Absent("it would run on another device")
    cupy = importlib.import_module(_CUPY)
    planes = cupy.asarray(_planes(layout))

    def calls() -> None:
        for _ in range(_CUPY_CALLS):
            cupy.fft.rfft2(planes)
        cupy.cuda.Device().synchronize()

    return Entry(calls, scale=1 / _CUPY_CALLS)


def _beside_cufft(case: Case) -> Case:
    peers = {TORCH: _in_torch} | ({_CUPY: _in_cupy} if importlib.util.find_spec(_CUPY) else {})
    return replace(case, entries={**case.entries, **peers})


def _there_and_back(cv: Any, _: Layout) -> Callable[..., Any]:
    return lambda image: cv.idft(cv.dft(image, flags=cv.DFT_COMPLEX_OUTPUT), flags=cv.DFT_SCALE)


def _filter(cv: Any, _: Layout) -> Callable[..., Any]:
    weights = np.random.default_rng(0).random((_FILTER_SIDE, _FILTER_SIDE), np.float32)
    weights /= weights.sum()
    return lambda image: cv.filter2D(image, -1, weights)


def _match(cv: Any, _: Layout) -> Callable[..., Any]:
    def match(image: Any) -> Any:
        side = (100, 100 + _TEMPLATE_SIDE)
        template = image[slice(*side), slice(*side)] if hasattr(image, "shape") else cv.UMat(image, side, side)
        return cv.matchTemplate(image, template, cv.TM_CCOEFF_NORMED)

    return match


CASES = (
    _beside_cufft(image_case(_GROUP, "real dft 32F", "32F", lambda cv, _: cv.dft, _CLOSE)),
    image_case(_GROUP, "complex dft and idft 32F", "32F", _there_and_back, _CLOSE),
    image_case(_GROUP, "dct 32F", "32F", lambda cv, _: cv.dct, _CLOSE, fixed=LAYOUTS["4k"]),
    *(
        image_case(
            _GROUP, f"filter2D 101 {kind}", kind, _filter, within(RECORDS["filter2D"].tolerance), fixed=LAYOUTS["4k"]
        )
        for kind in ("32F", "8U")
    ),
    image_case(
        _GROUP, "matchTemplate 256 8U", "8U", _match, within(RECORDS["matchTemplate"].tolerance), fixed=LAYOUTS["1080p"]
    ),
)
