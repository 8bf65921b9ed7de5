"""The steps from a stereo rig's frames to points in space."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...dispatch import Tolerance
from ...dispatch.host import require_cv2
from ...types import HostArray
from ...umat.calls import to_host
from ..case import Case, Entry
from ..layouts import Layout
from ..libraries import CV2, OURS, Library
from .images import SAME, Judge, Maker, image_case, within

_LENS = np.array([-0.2, 0.1, 0.001, -0.002, 0.03])
_TO_SPACE = np.array([[1, 0, 0, -640], [0, 1, 0, -360], [0, 0, 0, 1000], [0, 0, 8, 0.5]])
_MODES = ("SGBM", "HH", "SGBM_3WAY", "HH4")
_FLOATS = within(Tolerance(relative=2e-7))


def _from_the_right(left: HostArray) -> HostArray:
    """The view of a floor, which comes nearer from each band of rows to the next."""
    bands = np.array_split(left, 12)
    return np.concatenate([np.roll(band, -2 * number - 3, axis=1) for number, band in enumerate(bands)])


def _disparities(left: HostArray) -> HostArray:
    return require_cv2("the benchmark").StereoBM_create(32, 7).compute(left, _from_the_right(left))


@dataclass(frozen=True)
class _RigLayout(Layout):
    """Its kinds of images are "left", "right" and "disparities", with "C3" after the first two for colour."""

    def image(self, kind: str, number: int = 0) -> HostArray:  # noqa: ARG002 - all show one scene
        view, colour, _ = kind.partition("C3")
        make: Callable[[HostArray], HostArray] = {"right": _from_the_right, "disparities": _disparities}.get(
            view, np.copy
        )
        left = super().image("8U" + colour, 0)
        return np.stack([np.atleast_3d(make(one)) for one in left]) if self.batch else make(left)


def _case(name: str, kinds: str, make: Maker, judge: Judge = SAME) -> Case:
    case = image_case("depth", name, kinds, make, judge)

    def entry(library: Library, layout: Layout) -> Entry:
        return case.entries[OURS](library, _RigLayout(**vars(layout)))

    return Case(case.group, name, dict.fromkeys(case.entries, entry), has_layout=True)


def _semi_global(mode: str, kinds: str = "left right") -> Case:
    def make(cv: Any, _: Layout) -> Any:
        return cv.StereoSGBM_create(0, 64, 5, 200, 800, 1, 0, 10, mode=getattr(cv, f"STEREO_SGBM_MODE_{mode}")).compute

    return _case(f"SGBM 64, {mode}{', colour' * ('C3' in kinds)}", kinds, make)


def _camera(layout: Layout) -> HostArray:
    return np.array([[layout.cols, 0, layout.cols / 2], [0, layout.cols, layout.rows / 2], [0, 0, 1]])


def _maps(name: str, judge: Judge) -> Case:
    """The camera is given as the library's own array, so that the maps stay where it keeps those."""

    def entry(library: Library, layout: Layout) -> Entry:
        camera = _camera(layout)
        given, rest = library.put(camera), (_LENS, None, camera, (layout.cols, layout.rows))

        def maps(cv: Any, first: Any) -> Any:
            return cv.initUndistortRectifyMap(first, *rest, getattr(cv, name))

        return Entry(
            lambda: maps(library.module, given),
            lambda found: judge(to_host(found), maps(require_cv2("checking results"), camera)),
        )

    return Case("depth", f"initUndistortRectifyMap {name}", dict.fromkeys((OURS, CV2), entry), has_layout=True)


CASES = (
    *map(_semi_global, _MODES),
    _semi_global("SGBM", "leftC3 rightC3"),
    _case("BM 64, 21x21", "left right", lambda cv, _: cv.StereoBM_create(64, 21).compute),
    _case("BM 128, 9x9", "left right", lambda cv, _: cv.StereoBM_create(128, 9).compute),
    # It works in place, so each call gets a copy.
    _case(
        "filterSpeckles", "disparities", lambda cv, _: lambda d: cv.filterSpeckles(cv.copyTo(d, None), -16, 100, 32)[0]
    ),
    _case("reprojectImageTo3D", "disparities", lambda cv, _: lambda d: cv.reprojectImageTo3D(d, _TO_SPACE), _FLOATS),
    _case("undistort 8UC3", "leftC3", lambda cv, layout: lambda image: cv.undistort(image, _camera(layout), _LENS)),
    _maps("CV_32FC1", _FLOATS),
    _maps("CV_16SC2", SAME),
)
