"""Moving one 3840x2160 colour image, 25 MB, to the device and back."""

from __future__ import annotations

from functools import partial

from ..case import Case, Entry
from ..layouts import LAYOUTS, Layout
from ..libraries import CV2_UMAT, OURS, Library
from .images import SAME


def _upload(library: Library, _: Layout) -> Entry:
    image = LAYOUTS["4k"].image("8UC3")
    return Entry(partial(library.put, image), lambda uploaded: SAME(uploaded.get(), image))


def _download(library: Library, _: Layout) -> Entry:
    image = LAYOUTS["4k"].image("8UC3")
    return Entry(library.put(image).get, lambda downloaded: SAME(downloaded, image))


CASES = (
    Case("transfer", "25 MB up, plain", dict.fromkeys((OURS, CV2_UMAT), _upload)),
    Case("transfer", "25 MB down, plain", dict.fromkeys((OURS, CV2_UMAT), _download)),
)
