"""What StereoBM and StereoSGBM share: their settings."""

from __future__ import annotations

import math
from typing import Any

from ..dispatch import Image
from ..dispatch.algorithm import Creatable, accessors, configured, settings_in
from ..errors import Unsupported
from ..types import S16
from .volume import Search

#: Sixteenths of a pixel fit an int16 up to here.
_LARGEST_DISPARITY = 2048


class StereoMatcher(Creatable):
    """Finds how far to the left each pixel of the left image lies in the right one, in sixteenths of a pixel."""

    #: The last shape and settings for which cv2 agreed, as finding out takes as long as matching small images.
    _agreed: tuple[tuple[int, ...], dict[str, Any]] | None = None
    #: cv2's matcher, once one of cv2's functions has been given this one. It then holds the settings, as such a
    #: function may change them: ximgproc's filter turns the checks off.
    _lent: Any = None

    # As in cv2, only `compute` checks the ranges.
    getMinDisparity, setMinDisparity = accessors("MinDisparity")
    getNumDisparities, setNumDisparities = accessors("NumDisparities")
    getBlockSize, setBlockSize = accessors("BlockSize")
    getDisp12MaxDiff, setDisp12MaxDiff = accessors("Disp12MaxDiff")
    getPreFilterCap, setPreFilterCap = accessors("PreFilterCap")
    getUniquenessRatio, setUniquenessRatio = accessors("UniquenessRatio")
    getSpeckleWindowSize, setSpeckleWindowSize = accessors("SpeckleWindowSize")
    getSpeckleRange, setSpeckleRange = accessors("SpeckleRange")

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_own_settings": self._settings, "_lent": None}

    @property
    def _settings(self) -> dict[str, Any]:
        return self._own_settings if self._lent is None else settings_in(self._lent, self._own_settings)

    @_settings.setter
    def _settings(self, settings: dict[str, Any]) -> None:
        self._own_settings = settings
        if self._lent is not None:
            configured(self._lent, settings)

    def _for_cv2(self) -> Any:
        self._lent = self._lent or super()._for_cv2()
        return self._lent

    def _cv2_agrees_on(self, shape: tuple[int, ...]) -> bool:
        asked = shape, self._settings
        if asked != self._agreed and self._cv2_agrees(shape[1], shape[0], math.prod(shape[2:])):
            self._agreed = asked
        return asked == self._agreed

    def _cv2_agrees(self, cols: int, rows: int, channels: int) -> bool:
        """Whether none of the record's differences can show for such images."""
        raise NotImplementedError


def search_for(cols: int, rows: int, least: int, count: int, radius: int) -> Search:
    if count > _LARGEST_DISPARITY or not -_LARGEST_DISPARITY < least <= _LARGEST_DISPARITY - count:
        raise Unsupported(f"the device takes up to {_LARGEST_DISPARITY} disparities, none further than that from 0")
    return Search(cols, rows, least, count, radius)


def unmatched(left: Image, dst: Any, search: Search) -> Any:
    """The result where no pixel can be searched for."""
    out = left.output(dst, channels=1, dtype=S16)
    out.umat.fill(search.no_match)
    return out.deliver()
