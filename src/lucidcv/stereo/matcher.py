"""What StereoBM and StereoSGBM share: their settings, their input, and the way to cv2."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from ..dispatch import Image, Support, operation, read_image
from ..dispatch.arguments import whole
from ..dispatch.host import REFERENCE_CV2, find_cv2, require_cv2, run_in_cv2
from ..dispatch.naming import errors_of
from ..dispatch.routing import CV2_IS_FASTER, cv2_version
from ..errors import BadArgument, Unsupported, error
from ..runtime import current_device
from ..runtime.fallback import is_strict
from ..runtime.profile import HOST
from ..runtime.state import thread
from ..types import S16, U8
from ..umat import Array
from ..video.background.settings import Algorithm, Setting
from .volume import Search

#: Sixteenths of a pixel fit an int16 up to here.
_LARGEST_DISPARITY = 2048


def integer(name: str, default: int = 0) -> Setting[int]:
    """A setting whose keyword follows from its name. As in cv2, only `compute` checks its range."""
    return Setting(name, name if len(name) == 2 else name[0].lower() + name[1:], default, whole)


class _ReadyTwin(NamedTuple):
    """A matcher of cv2's that is kept for small images, as making one takes as long as matching them."""

    shape: tuple[int, ...]
    settings: dict[str, Any]
    matcher: Any


class StereoMatcher(Algorithm):
    """Finds how far to the left each pixel of the left image lies in the right one, in sixteenths of a pixel."""

    #: cv2 is through with this many costs before the kernels and their transfers would be, on a GPU and on a CPU.
    _FEW_COSTS: ClassVar[tuple[int, int]]
    _ready: _ReadyTwin | None = None
    #: cv2's matcher, once one of cv2's functions has been given this one. It then holds the settings, as such a
    #: function may change them: ximgproc's filter turns the checks off.
    _lent: Any = None

    getMinDisparity, setMinDisparity = integer("MinDisparity").accessors()
    getNumDisparities, setNumDisparities = integer("NumDisparities").accessors()
    getBlockSize, setBlockSize = integer("BlockSize").accessors()
    getDisp12MaxDiff, setDisp12MaxDiff = integer("Disp12MaxDiff").accessors()
    getPreFilterCap, setPreFilterCap = integer("PreFilterCap").accessors()
    getUniquenessRatio, setUniquenessRatio = integer("UniquenessRatio").accessors()
    getSpeckleWindowSize, setSpeckleWindowSize = integer("SpeckleWindowSize").accessors()
    getSpeckleRange, setSpeckleRange = integer("SpeckleRange").accessors()

    @classmethod
    def create(cls, *args: Any, **kwargs: Any) -> Self:
        """A new matcher, from the arguments of the class."""
        return cls(*args, **kwargs)

    def getDefaultName(self) -> str:
        return "my_object"

    def __repr__(self) -> str:
        return f"{self._NAME}({', '.join(f'{name}={value}' for name, value in self._settings.items())})"

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_own_settings": self._settings, "_lent": None, "_ready": None}

    @property
    def _settings(self) -> dict[str, Any]:
        if self._lent is None:
            return self._own_settings
        return {name: getattr(self._lent, f"get{name}")() for name in self._own_settings}

    @_settings.setter
    def _settings(self, settings: dict[str, Any]) -> None:
        self._own_settings = settings
        if self._lent is not None:
            _configured(self._lent, settings)

    def _start_with(self, *values: Any) -> None:
        """Take the first settings from a constructor's arguments, where None means the default."""
        with errors_of(f"{self._NAME}_create"):
            for setting, value in zip(self._SETTINGS, values, strict=False):
                if value is not None:
                    self._change(setting.name, setting.read(value, setting.keyword))

    def _twin(self, purpose: str) -> Any:
        return _configured(getattr(require_cv2(purpose), self._NAME).create(), self._settings)

    def _for_cv2(self) -> Any:
        self._lent = self._lent or self._twin("its functions")
        return self._lent

    def _compute_in_cv2(self, left: Any, right: Any, disparity: Any) -> Any:
        return run_in_cv2(self._twin("the host to take over").compute, (left, right, disparity), {}, batches=True)

    def _is_small_and_plain(self, left: Any, right: Any, disparity: Any) -> bool:
        if not (type(left) is type(right) is np.ndarray and disparity is None and left.ndim in (2, 3)):
            return False
        if left.shape != right.shape or not left.dtype == right.dtype == U8 or is_strict():
            return False
        costs, (few_for_gpu, few_for_cpu) = left.size * self.getNumDisparities(), self._FEW_COSTS
        try:
            return 0 < costs <= few_for_cpu and (costs <= few_for_gpu or current_device().kind == "cpu")
        except error:  # the call's frame falls back, or raises
            return False

    def _take_ready_twin(self, shape: tuple[int, ...]) -> _ReadyTwin | None:
        """cv2's matcher, if it gives our result for such images. It serves one thread at a time, hence the taking."""
        ready, settings = vars(self).pop("_ready", None), self._settings
        if ready is not None and ready.shape == shape and ready.settings == settings:
            return ready
        try:
            agrees = self._cv2_agrees(shape[1], shape[0], math.prod(shape[2:]))
        except error:  # the device words it
            return None
        if not agrees or find_cv2() is None or cv2_version() < REFERENCE_CV2:
            return None
        return _ReadyTwin(shape, settings, self._twin("small images"))

    def _cv2_agrees(self, cols: int, rows: int, channels: int) -> bool:
        """Whether none of the record's differences can show for such images."""
        raise NotImplementedError


def _configured(twin: Any, settings: dict[str, Any]) -> Any:
    for name, value in settings.items():
        getattr(twin, f"set{name}")(value)
    return twin


def compute_method(class_name: str, support: Support, match: Callable[..., Array]) -> Callable[..., Array]:
    """The `compute` of a matcher, whose method `match` does the work on the device."""
    name = f"{class_name}.compute"
    on_device = operation(support, name, host=StereoMatcher._compute_in_cv2, replay=False)(match)

    def compute(self: StereoMatcher, left: Array, right: Array, disparity: Array | None = None) -> Array:
        """The int16 disparities of a rectified pair, times 16. A pixel without a match has `minDisparity - 1`."""
        if not (self._is_small_and_plain(left, right, disparity) and (ready := self._take_ready_twin(left.shape))):
            return on_device(self, left, right, disparity)
        with thread.profile.call(name, HOST, CV2_IS_FASTER) if thread.profile else nullcontext():
            found = ready.matcher.compute(left, right)
        self._ready = ready
        return found

    return compute


def read_pair(left: Any, right: Any) -> tuple[Image, Image]:
    one, other = read_image(left, "left"), read_image(right, "right")
    forms = [(image.count, image.rows, image.cols, image.channels, image.dtype) for image in (one, other)]
    if forms[0] != forms[1]:
        raise BadArgument(
            f"left is {one.dtype} {one.umat.shape} and right {other.dtype} {other.umat.shape}; "
            "give two images of one size and type"
        )
    return one, other


def search_for(cols: int, rows: int, least: int, count: int, radius: int) -> Search:
    if count > _LARGEST_DISPARITY or not -_LARGEST_DISPARITY < least <= _LARGEST_DISPARITY - count:
        raise Unsupported(f"the device takes up to {_LARGEST_DISPARITY} disparities, none further than that from 0")
    return Search(cols, rows, least, count, radius)


def unmatched(left: Image, dst: Any, search: Search) -> Any:
    """The result where no pixel can be searched for."""
    out = left.output(dst, channels=1, dtype=S16)
    out.umat.fill(search.no_match)
    return out.deliver()
