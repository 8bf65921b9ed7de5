"""Moving one 3840x2160 colour image, 25 MB, to the device and back. cv2.UMat has only the plain way."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from ... import ocl
from ...runtime import Device
from ...types import HostArray
from ...umat import UMat
from ..case import Case, Entry
from ..layouts import LAYOUTS, Layout
from ..libraries import CV2_UMAT, OURS, Library
from .images import SAME


def _image() -> HostArray:
    return LAYOUTS["4k"].image("8UC3")


def _pinned_image() -> HostArray:
    image = _image()
    pinned = ocl.pinned_empty(image.shape, image.dtype)
    pinned[...] = image
    return pinned


def _upload(library: Library, _: Layout) -> Entry:
    return Entry(partial(library.put, _image()), lambda uploaded: SAME(uploaded.get(), _image()))


def _download(library: Library, _: Layout) -> Entry:
    return Entry(library.put(_image()).get, lambda downloaded: SAME(downloaded, _image()))


def _upload_pinned(_library: Library, _layout: Layout) -> Entry:
    return Entry(partial(UMat, _pinned_image()), lambda uploaded: SAME(uploaded.get(), _image()))


def _download_pinned(_library: Library, _layout: Layout) -> Entry:
    image = _image()
    source, out = UMat(image), ocl.pinned_empty(image.shape, image.dtype)
    return Entry(lambda: ocl.download_async(source, out).wait(), lambda downloaded: SAME(downloaded, image))


def _upload_shared(_library: Library, _layout: Layout) -> Entry:
    image = _pinned_image()
    return Entry(partial(ocl.as_umat, image), lambda shared: _is_no_copy(ocl.as_numpy(shared), image))


def _download_shared(_library: Library, _layout: Layout) -> Entry:
    source = UMat(_image())
    return Entry(partial(ocl.as_numpy, source), lambda shown: _is_no_copy(shown, ocl.as_numpy(source)))


def _is_no_copy(array: HostArray, original: HostArray) -> str:
    return SAME(array, _image()) if np.shares_memory(array, original) else "the pixels were copied"


def _both_ways(
    way: str,
    up: Callable[[Library, Layout], Entry],
    down: Callable[[Library, Layout], Entry],
    suits: Callable[[Device], bool] = lambda _: True,
) -> tuple[Case, Case]:
    return (
        Case("transfer", f"25 MB up, {way}", {OURS: up, CV2_UMAT: _upload}, suits=suits),
        Case("transfer", f"25 MB down, {way}", {OURS: down, CV2_UMAT: _download}, suits=suits),
    )


CASES = (
    *_both_ways("plain", _upload, _download),
    *_both_ways("pinned", _upload_pinned, _download_pinned, lambda device: not device.shares_host_memory),
    *_both_ways("shared", _upload_shared, _download_shared, lambda device: device.shares_host_memory),
)
