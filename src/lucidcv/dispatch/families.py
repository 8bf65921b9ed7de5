"""Imports each family of functions when one of its names is first used. Importing all would double a short run."""

from __future__ import annotations

import importlib
import os
import pkgutil
import re
import sys
import threading
from functools import cache
from typing import Any

from .help_text import complete_docstrings

#: The packages whose `__all__` are names of lucidcv itself. Each writes it as one plain list.
FAMILIES = (
    "core.elementwise",
    "core.fourier",
    "core.matrices",
    "core.random",
    "core.reductions",
    "core.thresholding",
    "dispatch.profiling",
    "features.detection",
    "features.matching",
    "features.verification",
    "imgproc.color",
    "imgproc.filters",
    "imgproc.geometry",
    "imgproc.lines",
    "imgproc.regions",
    "imgproc.registration",
    "imgproc.statistics",
    "photo",
    "stereo",
    "video",
    "video.background",
    "video.flow",
)
_PACKAGES = frozenset({"dnn", "ocl", *(family.partition(".")[0] for family in FAMILIES)})
#: cv2's flat spellings, which would otherwise lead to its own classes.
_FLAT_NAMES = ("dnn_Image2BlobParams", "ocl_Device")
_ALL = re.compile(r"^__all__ = \[(.*?)\]", re.MULTILINE | re.DOTALL)

# Families share modules, and two threads that imported them at once could each wait for the other's.
_lock = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_lock._at_fork_reinit)  # type: ignore[attr-defined]


def load(name: str) -> None:
    """Put `name` into the module `lucidcv`, if it is one of ours."""
    namespace = vars(sys.modules["lucidcv"])
    if name in _PACKAGES or name in _FLAT_NAMES:
        package, _, member = name.partition("_")
        module = importlib.import_module(f"lucidcv.{package}")
        namespace.setdefault(name, getattr(module, member) if member else module)
    elif not name.startswith("_") and (family := _family_by_name().get(name)):
        with _lock:
            namespace.setdefault(name, _contents(family)[name])


@cache
def load_all() -> None:
    """For whatever lists lucidcv's names, or the support records."""
    for name in (*_family_by_name(), *_PACKAGES, *_FLAT_NAMES):
        load(name)


@cache
def _family_by_name() -> dict[str, str]:
    return {name: family for family in FAMILIES for name in names_in(family)}


def names_in(family: str) -> list[str]:
    """A family's `__all__`, from its source, so that it need not be imported."""
    try:
        source = pkgutil.get_data("lucidcv", f"{family.replace('.', '/')}/__init__.py") or b""
    except OSError:  # a frozen program has no sources
        source = b""
    listed = _ALL.search(source.decode())
    return re.findall(r'"(\w+)"', listed[1]) if listed else importlib.import_module(f"lucidcv.{family}").__all__


@cache
def _contents(family: str) -> dict[str, Any]:
    module = importlib.import_module(f"lucidcv.{family}")
    contents = {name: getattr(module, name) for name in module.__all__}
    complete_docstrings(contents)
    return contents
